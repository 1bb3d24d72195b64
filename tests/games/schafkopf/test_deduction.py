from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from cardlib import BadInput
from cardlib.cards import Card
from cardlib.games import schafkopf
from cardlib.games.schafkopf.analysis.deduction import Deduction
from games import rufer
from support import play, playout


def replayable(state, seat):
    """By brute force: every deal on which the engine accepts the call and the same cards."""
    known = Deduction(state.view(seat))
    a, b, c = known.others
    for first in combinations(known.unseen, len(state.hands[a])):
        rest = [card for card in known.unseen if card not in first]
        for second in combinations(rest, len(state.hands[b])):
            now = {seat: state.hands[seat], a: first, b: second, c: set(rest) - set(second)}
            dealt = [[*now[s], *(x for x, by in known.played.items() if by == s)] for s in range(4)]
            try:
                twin = schafkopf.position(
                    dealt,
                    "rufer",
                    state.contract.suit,
                    state.declarer,
                    state.terms.auction.forehand,
                )
                for card in known.played:
                    twin = twin.play(card)
            except BadInput:
                continue
            yield tuple(frozenset(now[s]) for s in range(4))


def test_the_deals_are_exactly_those_that_the_rules_allow():
    deals = [playout(rufer(seed), seed) for seed in range(150)]
    ran = [
        s
        for s in deals
        if any(
            not x.bound_ace
            and x.view(x.declarer).partner is not None
            and any(x.contract.called_ace in h for h in x.hands)
            for x in s
        )
    ]
    unled = [states for states in deals if states[23].bound_ace]
    assert ran
    assert unled
    for number, states in enumerate(ran[:4] + unled[:6] + deals[:10]):
        state = states[23 + number % 3]
        for seat in range(4):
            known, expected = Deduction(state.view(seat)), set(replayable(state, seat))
            assert {tuple(map(frozenset, hands)) for hands in known.deals()} == expected
            assert known.count == len(expected)
            for card in known.unseen:
                holders = Counter(s for hands in expected for s in range(4) if card in hands[s])
                assert known.chances[card] == {s: n / len(expected) for s, n in holders.items()}


def test_running_away_proves_the_ace_and_two_more_cards():
    hands = [
        "EO GO HO SO EU GU E7 G7",
        "EA EK E9 E8 G8 G9 S7 S8",
        "HA HX HK H9 H8 H7 HU SU",
        "EX GA GX GK SA SX SK S9",
    ]
    state = play(schafkopf.position(hands, "rufer", "E", declarer=0, forehand=1), "E8 H7 EX E7")
    known = Deduction(state.view(0))
    assert all(known.chances[Card(code)] == {1: 1} for code in ("EA", "EK", "E9"))
    assert str(known.proofs[Card("EA"), 3]) == str(known.proofs[Card("EK"), 2]) == "✗ trick\u00a01"


def test_samples_are_uniform_over_the_deals_that_fit():
    state = next(
        s
        for seed in range(99)
        if 30 < Deduction((s := playout(rufer(seed), seed)[22]).view(0)).count < 200 and s.bound_ace
    )
    known = Deduction(state.view(0))
    rows = known.sample(200 * known.count, np.random.default_rng(1))
    drawn = Counter(known.hands(row) for row in rows.tolist())
    assert drawn.keys() == set(known.deals())
    chi_square = sum((count - 200) ** 2 / 200 for count in drawn.values())
    assert chi_square == pytest.approx(known.count, abs=4 * (2 * known.count) ** 0.5)
