"""Endings solved over the deals that fit a view."""

import random

import numpy as np
import pytest

from cardlib import analysis
from cardlib.cards import Card
from cardlib.games import schafkopf
from cardlib.games.schafkopf.analysis import engines
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.analysis.solver import OpenDeal
from cardlib.games.schafkopf.coach.proofs import final_points, large_errors
from cardlib.games.schafkopf.coach.sampling import dealt_by
from cardlib.message import BadInput
from support import play

CONTRACTS = ["rufer G", "solo H", "rufer E", "wenz", "rufer S", "farbgeier E"]


def ending(seed):
    """After random cards, with two to four in hand."""
    rng, rules = random.Random(seed), schafkopf.Rules(short=seed % 5 == 0)
    while True:
        hands = schafkopf.deal(rng.getrandbits(32), rules).hands
        try:
            state = schafkopf.position(hands, CONTRACTS[seed % 6], rules=rules)
        except BadInput:
            continue
        for _ in range(4 * rules.hand_size - 16 + seed % 12):
            state = state.play(rng.choice(state.legal_moves()))
        return state


@pytest.mark.parametrize("seed", range(36))
def test_the_values_are_those_of_the_solver(seed):
    state = ending(seed + seed // 12)
    view, cards = state.view(state.to_act), state.legal_moves()
    known = Deduction(view)
    owners = known.sample(8, np.random.default_rng(seed))
    found = final_points(view, dealt_by(known, owners), cards)
    for row, each in enumerate(owners):
        holders = known.played | dict(zip(known.unseen, each, strict=True))
        holders |= dict.fromkeys(view.hand, view.seat)
        side = {view.declarer, holders.get(state.contract.called_ace, view.declarer)}
        values = OpenDeal(view, known.hands(each), tuple(side), engines.PLAIN).values(cards)
        for card, value in values.items():
            assert found[card][row] == (value if view.seat in side else 120 - value)


def test_a_card_that_loses_in_all_thirty_deals_is_found():
    hands = [
        "SO EX E9 GA GX GK S9 S8",
        "GO HO EU SU H9 G7 SA SK",
        "EO GU HA HX H7 EA G8 SX",
        "HU HK H8 EK E8 E7 G9 S7",
    ]
    played = "SO H9 HA H8 GA G7 G8 G9 S8 SA SX S7 EU H7 HU EX GO EO HK S9 GU E7 E9 HO"
    view = play(schafkopf.position(hands, "rufer G", declarer=1), played).view(1)
    (proof,) = large_errors(view, view.legal_moves())[Card("SK")]
    assert (proof.better, proof.least, proof.deals, proof.certain) == (Card("SU"), 18, 30, True)
    verdict = analysis.judge(view, Card("SK"))
    assert (verdict.mistake, verdict.best) == (True, Card("SU"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_hint_is_not_a_card_that_loses_in_every_deal(seed):
    hands = [
        "GU EA EX E8 G9 G8 S9 S8",
        "EU HU HX H9 H7 E9 GK SX",
        "SO H8 EK E7 GX G7 SK S7",
        "EO GO HO SU HA HK GA SA",
    ]
    played = "S8 SX S7 SA GO GU H7 H8 EO S9 H9 SO HO G8 HU G7"
    view = play(schafkopf.position(hands, "solo H", declarer=3), played).view(3)
    assert max(proof.least for proof in large_errors(view, view.legal_moves())[Card("HA")]) == 7
    assert analysis.judge(view, seed=seed).best is not Card("HA")
    assert analysis.judge(view, Card("HA"), seed).mistake
