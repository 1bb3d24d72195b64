"""Deals that fit a view, the more often the better they explain what the others said and played."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cardlib.cards import Card
from cardlib.games.schafkopf import Contract, View
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.auction import PASS, Bid
from cardlib.games.schafkopf.calls import PLAY
from cardlib.games.schafkopf.coach.masks import Flags, Floats, Masks, distinct, pack_of
from cardlib.games.schafkopf.coach.playouts import Playouts
from cardlib.games.schafkopf.coach.policy import Choices, maxims_for, policy_for
from cardlib.games.schafkopf.contracts import ALL_KINDS, SUITLESS_KINDS

CANDIDATES = 2000  # are weighed by what was said
READ_CARDS = 7000  # the policy reads so many cards of the others, over all deals
# From here a contract is bid. Sampled lone players then win about as often as people do: 70%.
USUAL_STRENGTH = {
    "solo": 8.2,
    "bettel": 8.2,
    "farbwenz": 7,
    "farbgeier": 7,
    "wenz": 6.2,
    "geier": 6.2,
}
PAIRED_STRENGTH, SHORT_BETTEL = 5.8, 3.5
TOUT_STRENGTH = 2  # on top
SHORT_SHARE = 0.85  # of the usual strength, for six cards


def card_strength(card: Card, contract: Contract) -> float:
    """A rough count of what a card adds to a declarer's hand."""
    if contract.kind == "bettel":
        return {"7": 1.5, "8": 1.3, "9": 1, "X": 0.6, "U": 0.3}.get(card.rank, 0)
    if contract.ranking.is_trump(card):
        return {0: 1.5, 1: 1.15}.get(ALL_KINDS[contract.kind].trump_ranks.find(card.rank), 1)
    plain = {"A": 1, "X": 0.4} if contract.kind in SUITLESS_KINDS else {"A": 0.5}
    return plain.get(card.rank, 0)


def usual_strength(contract: Contract) -> float:
    if contract.kind == "bettel" and contract.short:
        return SHORT_BETTEL
    usual = USUAL_STRENGTH.get(contract.kind, PAIRED_STRENGTH)
    return usual * SHORT_SHARE if contract.short else usual


def shortfall(hand: Iterable[Card], contract: Contract) -> float:
    """By how much it is weaker than the hands on which this contract is usually bid."""
    usual = usual_strength(contract) + TOUT_STRENGTH * contract.tout
    return usual - sum(card_strength(card, contract) for card in hand)


class Tables(NamedTuple):
    """Both are by seat and deal. A deal may come more than once."""

    dealt: Masks  # the hands as they were before the first card
    by_maxims: Flags  # whether the seat keeps to the maxims, rather than to the learned policy


def likely_deals(view: View, rng: random.Random, count: int) -> Masks:
    return likely_tables(view, rng, count).dealt


def likely_tables(view: View, rng: random.Random, count: int) -> Tables:
    """Each other seat is as likely to play in one way as in the other, until its cards tell."""
    generator = np.random.default_rng(rng.getrandbits(64))
    dealt, weights = _candidates(view, generator)
    weights *= _fit_to_words(view, dealt)
    keeps_maxims = np.full(dealt.shape, 0.5)
    if unread := 3 * len(view.tricks) + len(view.trick.cards):
        kept = _drawn(weights, min(READ_CARDS // unread, CANDIDATES // 2), generator)
        dealt, back = distinct(dealt[:, kept])
        learned, taught = _fit_to_cards(view, dealt)
        weights = np.bincount(back) * (learned + taught).prod(axis=0)
        keeps_maxims = taught / (learned + taught)
    rows = _drawn(weights, count, generator)
    by_maxims = generator.random((4, count)) < keeps_maxims[:, rows]
    by_maxims[view.seat] = False
    return Tables(dealt[:, rows], by_maxims)


def _drawn(weights: Floats, count: int, generator: np.random.Generator) -> Masks:
    """Evenly spaced picks waste fewer candidates than independent ones."""
    picks = (np.arange(count) + generator.random()) / count * weights.sum()
    return np.asarray(np.searchsorted(weights.cumsum()[:-1], picks))


def dealt_by(known: Deduction, owners: Masks) -> Masks:
    """The hands before the first card, from the seat of each unseen card in each deal."""
    view, pack = known.view, pack_of(known.order)
    unseen = np.array([pack.bit[card] for card in known.unseen], np.int64)
    dealt: Masks = np.array([(owners == seat) @ unseen for seat in range(4)])
    dealt[view.seat] = pack.mask(view.hand)
    for card, player in known.played.items():
        dealt[player] |= pack.bit[card]
    return dealt


def _strong_seat(view: View) -> int | None:
    return view.couple.partner if view.couple else view.declarer


def _candidates(view: View, generator: np.random.Generator) -> tuple[Masks, Floats]:
    """A declarer's hand is rare, so the draw leans towards it, and the weights undo that."""
    known, seat = Deduction(view), _strong_seat(view)
    lean = {}
    if view.contract and seat is not None:
        slope = 0.6 if view.contract.kind == "rufer" else 1.4
        lean = {(c, seat): math.exp(slope * card_strength(c, view.contract)) for c in known.unseen}
    owners = Deduction(view, lean).sample(CANDIDATES, generator)
    leaning = np.log([lean.get((card, seat or 0), 1.0) for card in known.unseen])
    return dealt_by(known, owners), np.exp(-((owners == seat) @ leaning))


def _fit_to_words(view: View, dealt: Masks) -> Floats:
    pack = pack_of(view.trick.ranking)

    def would_bid(seat: int, contract: Contract, share: float = 1) -> Floats:
        held = sum(card_strength(c, contract) * (dealt[seat] & b != 0) for c, b in pack.bit.items())
        chance: Floats = 1 / (1 + np.exp((share * usual_strength(contract) - held) / 0.35))
        return chance

    rufer, strong = Contract("rufer", short=view.rules.short), _strong_seat(view)
    weights, bid_before = np.ones(dealt.shape[1]), False
    for seat, word in view.said:
        bids = word == PLAY or (isinstance(word, Bid) and word != PASS)
        if bids and seat not in (view.seat, strong) and not view.couple:
            weights *= would_bid(seat, rufer)
        elif word == PASS and seat != view.seat and not bid_before:
            weights *= 1 - 0.8 * would_bid(seat, rufer)
        bid_before = bid_before or bids
    for seat in view.doublings.legen:
        weights *= would_bid(seat, rufer, 0.8)
    if view.contract and strong not in (None, view.seat):
        weights *= would_bid(strong or 0, view.contract)
    if view.contract and view.doublings.kontra is not None:
        share = 0.9 if view.contract.kind == "rufer" else 0.55
        weights *= would_bid(view.doublings.kontra, view.contract, share)
    return weights


def _fit_to_cards(view: View, dealt: Masks) -> Floats:
    """How likely each seat's cards are in each deal: by the learned policy, and by the maxims.

    So a trump lead points to the partner, and a smear to an ally of the trick's winner.
    """
    deals, fits = Playouts.of(view, dealt), np.ones((2, *dealt.shape))
    policies = policy_for(deals.contract), maxims_for(deals.contract)
    for trick in (*view.tricks, view.trick):
        for card in trick.cards:
            if (seat := trick.seat_of(card)) != view.seat:
                choices = Choices.of(deals, deals.legal())
                fits[:, seat] *= [policy.chance_of(card, deals, choices) for policy in policies]
            deals.lay_all(card)
    return fits
