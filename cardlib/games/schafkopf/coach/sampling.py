"""Deals that fit a view, the more often the better they explain what the others said and played."""

from __future__ import annotations

import math
import random

import numpy as np

from cardlib.cards import Card
from cardlib.games.schafkopf import Contract, View
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.auction import PASS, Bid
from cardlib.games.schafkopf.calls import PLAY
from cardlib.games.schafkopf.coach.masks import Floats, Masks, only_if, pack_of
from cardlib.games.schafkopf.coach.players import usual_cards
from cardlib.games.schafkopf.coach.playouts import Playouts, Turn
from cardlib.games.schafkopf.contracts import ALL_KINDS, SUITLESS_KINDS

CANDIDATES = 3000
SHORT_SHARE = 0.85  # of the usual strength, for six cards
# How likely a card is where the maxims would have played another: one like it, a lead that
# speaks for the other side, or a card that smears or overtakes when they would not.
SIMILAR, ODD_LEAD, ODD_ANSWER = 0.6, 0.05, 0.15


def card_strength(card: Card, contract: Contract) -> float:
    """A rough count of what a card adds to a declarer's hand."""
    if contract.kind == "bettel":
        return {"7": 1.5, "8": 1.3, "9": 1, "X": 0.6, "U": 0.3}.get(card.rank, 0)
    if contract.ranking.is_trump(card):
        return {0: 1.5, 1: 1.15}.get(ALL_KINDS[contract.kind].trump_ranks.find(card.rank), 1)
    plain = {"A": 1, "X": 0.4} if contract.kind in SUITLESS_KINDS else {"A": 0.5}
    return plain.get(card.rank, 0)


def usual_strength(contract: Contract) -> float:
    """From here it is bid. Sampled lone players then win about as often as people do: 70%."""
    if contract.kind == "bettel" and contract.short:
        return 3.5
    paired = contract.kind in ("rufer", "hochzeit")
    usual = 6.5 if contract.kind in SUITLESS_KINDS else 5.8 if paired else 8.2
    return usual * SHORT_SHARE if contract.short else usual


def likely_deals(view: View, rng: random.Random, count: int) -> Masks:
    """The hands as they were before the first card, by seat and deal."""
    generator = np.random.default_rng(rng.getrandbits(64))
    dealt, weights = _candidates(view, generator)
    weights *= _fit_to_words(view, dealt)
    if view.contract:
        weights *= _fit_to_cards(view, dealt)
    # Evenly spaced picks waste fewer candidates than independent ones.
    picks = (np.arange(count) + generator.random()) / count * weights.sum()
    return dealt[:, np.searchsorted(weights.cumsum()[:-1], picks)]


def _strong_seat(view: View) -> int | None:
    return view.couple.partner if view.couple else view.declarer


def _candidates(view: View, generator: np.random.Generator) -> tuple[Masks, Floats]:
    """A declarer's hand is rare, so the draw leans towards it, and the weights undo that."""
    known, pack, seat = Deduction(view), pack_of(view.trick.ranking), _strong_seat(view)
    lean = {}
    if view.contract and seat is not None:
        slope = 0.6 if view.contract.kind == "rufer" else 1.4
        lean = {(c, seat): math.exp(slope * card_strength(c, view.contract)) for c in known.unseen}
    owners = Deduction(view, lean).sample(CANDIDATES, generator)
    unseen = np.array([pack.bit[card] for card in known.unseen], np.int64)
    dealt = np.array([(owners == each) @ unseen for each in range(4)])
    dealt[view.seat] = pack.mask(view.hand)
    for card, player in known.played.items():
        dealt[player] |= pack.bit[card]
    leaning = np.log([lean.get((card, seat or 0), 1.0) for card in known.unseen])
    return dealt, np.exp(-((owners == seat) @ leaning))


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
    """So a trump lead points to the partner, and a smear to an ally of the trick's winner."""
    deals, weights = Playouts(view, dealt), np.ones(dealt.shape[1])
    pack = deals.pack
    for trick in (*view.tricks, view.trick):
        for card in trick.cards:
            bit = pack.bit[card]
            if trick.seat_of(card) != view.seat:
                usual = usual_cards(Turn(deals))
                kinds: list[Masks | int]
                if deals.place:
                    kinds, odd = [deals.winning(), pack.fat], ODD_ANSWER
                else:
                    kinds, odd = [pack.trumps, only_if(deals.ace != 0, deals.called_suit)], ODD_LEAD
                alike = np.all([(usual & kind != 0) == (bit & kind != 0) for kind in kinds], axis=0)
                weights *= np.where(usual == bit, 1, np.where(alike, SIMILAR, odd))
            deals.lay_all(bit)
    return weights
