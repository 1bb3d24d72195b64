"""The playouts' player: small nets that give each legal card a score, from one seat's view.

tools/train_policy.py learns them by self-play, but for one pair that imitates the course's maxims.
Features are whole numbers and weights are multiples of a power of two, so sums are exact, and every
machine plays the same cards.
"""

from __future__ import annotations

import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardlib.cards import Card
from cardlib.games.schafkopf import Contract
from cardlib.games.schafkopf.coach.features import Features, Sight
from cardlib.games.schafkopf.coach.masks import BITS, Flags, Floats, Masks, each_card
from cardlib.games.schafkopf.coach.playouts import Playouts

WEIGHTS = Path(__file__).with_name("policy.npz")
FAMILIES = ("paired", "lone", "ramsch", "bettel", "maxims")
SCORE_IN_POINTS = 0.7  # what training makes a difference of one stand for
SURENESS, SLIPS = 0.4, 0.1


def family(contract: Contract) -> str:
    """A Tout has no nets of its own, so it is played out as if it were for points."""
    if contract.side_size == 2:
        return "paired"
    return contract.kind if contract.kind in FAMILIES else "lone"


def _product(inputs: Features, weights: Features) -> Features:
    if sys.platform == "emscripten":  # it has no BLAS, and this takes half the time
        return np.einsum("ij,kj->ik", inputs.copy(), weights.T.copy())
    return inputs @ weights


class Choices(NamedTuple):
    """The legal cards of those deals that have a choice, deal after deal."""

    deals: Masks  # their rows
    owner: Masks  # for each card, its deal's place in `deals`
    starts: Masks  # for each deal, where its cards start
    bit: Masks  # for each card, the number of its bit
    position: Features
    cards: Features

    @classmethod
    def of(cls, playouts: Playouts, legal: Masks) -> Choices:
        sight, deals = Sight(playouts), np.flatnonzero(legal & legal - 1)
        owner, index = each_card(legal[deals])
        starts = np.flatnonzero(np.diff(owner, prepend=-1))
        position = sight.of_position().T[deals]
        return cls(deals, owner, starts, index, position, sight.of_cards(deals[owner], index).T)

    def only(self, wanted: Flags) -> Choices:
        """Those of the deals that are flagged."""
        kept = wanted[self.deals]
        cards = np.flatnonzero(kept[self.owner])
        owner = (kept.cumsum(dtype=np.intp) - 1)[self.owner[cards]]
        starts = np.flatnonzero(np.diff(owner, prepend=-1))
        told = self.position[kept], self.cards[cards]
        return Choices(self.deals[kept], owner, starts, self.bit[cards], *told)

    def best(self, scores: Floats) -> Masks:
        """Where each deal's highest score is. Of equals it is the last."""
        is_best = scores == np.maximum.reduceat(scores, self.starts)[self.owner]
        return np.maximum.reduceat(is_best * np.arange(len(scores)), self.starts)

    def chances(self, scores: Floats) -> Floats:
        odds = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.owner])
        chances: Floats = odds / np.add.reduceat(odds, self.starts)[self.owner]
        return chances


class Net(NamedTuple):
    position: Features
    card: Features
    first_bias: Features
    middle: Features
    second_bias: Features
    last: Features

    def layers(self, choices: Choices) -> tuple[Features, Features, Floats]:
        """The two hidden layers, and the scores."""
        shared = _product(choices.position, self.position) + self.first_bias
        first = _product(choices.cards, self.card)
        first += shared.take(choices.owner, axis=0)
        np.maximum(first, 0, out=first)
        second = np.maximum(_product(first, self.middle) + self.second_bias, 0)
        return first, second, second.astype(np.float64) @ self.last.astype(np.float64)

    def scores(self, choices: Choices) -> Floats:
        return self.layers(choices)[-1]


class Policy(NamedTuple):
    """For one family of contracts."""

    lead: Net
    follow: Net

    def net(self, playouts: Playouts) -> Net:
        return self.follow if playouts.place else self.lead

    def cards(self, playouts: Playouts) -> Masks:
        """What it plays in each deal."""
        cards = playouts.legal()
        self.choose(playouts, Choices.of(playouts, cards), cards)
        return cards

    def choose(self, playouts: Playouts, choices: Choices, cards: Masks) -> None:
        """Writes its choices into `cards`."""
        best = choices.best(self.net(playouts).scores(choices))
        cards[choices.deals] = BITS[choices.bit[best]]

    def opinion(self, playouts: Playouts) -> dict[Card, float]:
        """Of each card of a choice, in card points, but only their differences mean anything."""
        choices = Choices.of(playouts, playouts.legal())
        worth = SCORE_IN_POINTS * self.net(playouts).scores(choices)
        cards = (playouts.pack.card[1 << int(bit)] for bit in choices.bit)
        return dict(zip(cards, worth, strict=True))

    def chance_of(self, card: Card, playouts: Playouts, choices: Choices) -> Floats:
        """That a person plays this card in each deal: one who is less sure, and may slip."""
        chances = np.ones(playouts.size)
        liked = choices.chances(SURENESS * self.net(playouts).scores(choices))
        at_random = choices.chances(np.zeros_like(liked))
        played = BITS[choices.bit] == playouts.pack.bit[card]
        rows = choices.deals[choices.owner[played]]
        chances[rows] = (1 - SLIPS) * liked[played] + SLIPS * at_random[played]
        return chances


def policy_for(contract: Contract) -> Policy:
    return _stored(family(contract))


def maxims_for(contract: Contract) -> Policy:
    """How one plays who keeps to the course. It has maxims only for taking points."""
    return _stored("maxims") if contract.for_points else policy_for(contract)


def mixed_cards(playouts: Playouts, by_maxims: Flags) -> Masks:
    """What is played if those seats of those deals that are flagged keep to the maxims."""
    cards, contract = playouts.legal(), playouts.contract
    choices = Choices.of(playouts, cards)
    flagged = by_maxims[playouts.seats[playouts.place], np.arange(playouts.size)]
    maxims_for(contract).choose(playouts, choices.only(flagged), cards)
    policy_for(contract).choose(playouts, choices.only(~flagged), cards)
    return cards


@cache
def _stored(name: str) -> Policy:
    with np.load(WEIGHTS) as stored:
        nets = [
            Net(*(stored[f"{name}.{turn}.{part}"].astype(np.float32) for part in Net._fields))
            for turn in Policy._fields
        ]
    return Policy(*nets)
