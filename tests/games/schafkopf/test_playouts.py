"""The coach's copy of the rules against the engine, and what it reads from the others' play."""

import random
from itertools import pairwise

import numpy as np
import pytest

from cardlib import bots
from cardlib.cards import Card
from cardlib.games import schafkopf
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.coach.masks import pack_of
from cardlib.games.schafkopf.coach.playouts import Playouts
from cardlib.games.schafkopf.coach.policy import WEIGHTS, Choices, policy_for
from cardlib.games.schafkopf.coach.prospects import card_prospects
from cardlib.games.schafkopf.coach.sampling import Tables, dealt_by, likely_deals
from cardlib.games.schafkopf.coach.verdicts import judge
from cardlib.games.schafkopf.contracts import contract_from_text
from cardlib.lessons.schafkopf.tables import table_rules
from cardlib.lessons.schafkopf.typed_view import typed_view
from cardlib.text import Voice
from support import playout

TABLES = ["", "short, house_contracts, tout", "kontra, legen, ramsch, hochzeit, bettel", "stock"]


def declared(seed):
    """Random bids, mostly passes, so that every kind of contract comes up."""
    rng, rules = random.Random(seed), table_rules(TABLES[seed % 4])
    state = schafkopf.deal(seed, rules, seed % 3, stock=40 * (rules.all_pass == "stock"))
    while state.to_act is not None and not state.contract:
        moves = state.legal_moves()
        state = state.play(rng.choice(moves[: rng.choice((1, 1, 2, 3, 99))]))
    return state, rng


def as_masks(state):
    pack = pack_of(state.trick.ranking)
    return np.array([[pack.mask(hand)] for hand in state.terms.hands])


def test_legal_cards_and_scores_are_those_of_the_engine():
    kinds = set()
    for seed in range(100):
        state, rng = declared(seed)
        if state.to_act is None:
            continue
        kinds.add(state.contract.kind)
        dealt, before = as_masks(state), state
        deals = Playouts.of(state.view(0), dealt)
        while state.to_act is not None:
            cards = [move for move in state.legal_moves() if isinstance(move, Card)]
            assert deals.pack.mask(cards) == deals.legal()[0], seed
            move = rng.choice(state.legal_moves())
            if isinstance(move, Card):
                played = policy_for(state.contract).cards(deals)[0]
                assert played in map(deals.pack.bit.get, cards), seed
                deals.lay_all(move)
            before, state = state, state.play(move)
        for seat in range(4):
            tables = Tables(dealt, np.zeros_like(dealt, bool))
            (prospect,) = card_prospects(before.view(seat), tables, [move]).values()
            assert prospect.pays[0] == state.result().scores[seat], seed
    assert kinds >= {"rufer", "wenz", "solo", "ramsch", "bettel", "hochzeit", "geier"}


@pytest.mark.parametrize("seed", range(24))
def test_the_policy_is_told_the_same_in_every_deal_that_fits_the_view(seed):
    state, rng = declared(seed)
    while state.to_act is not None:
        if len(state.legal_moves()) > 1 and rng.random() < 0.3:
            known = Deduction(view := state.view(state.to_act))
            dealt = dealt_by(known, known.sample(20, np.random.default_rng(seed)))
            deals = Playouts.of(view, dealt).after(view)
            choices = Choices.of(deals, deals.legal())
            for told in (choices.position, choices.cards):
                by_deal = told.reshape(20, -1)
                assert (by_deal == by_deal[0]).all()
        state = state.play(rng.choice(state.legal_moves()))


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 500_000


def partner_chances(tricks, rules=""):
    """As South sees it, a defender against West's Rufer."""
    hand, contract = "SU H7 G7 EK E9 E8 SK S8", contract_from_text("rufer GA")
    view = typed_view(contract, 1, None, hand, tricks, table_rules(rules))
    dealt = likely_deals(view, random.Random(1), 500)
    return (dealt & pack_of(contract.ranking).bit[Card("GA")] != 0).mean(axis=1)


@pytest.mark.parametrize(
    ("tricks", "partner"),
    [("HO", 3), ("S7", 2), ("EO HA H8", 2), ("EO H8 HA", 3)],
    ids=["a trump lead", "a plain lead", "North smears", "East smears"],
)
def test_leads_and_smears_point_to_the_partner(tricks, partner):
    assert partner_chances(tricks)[partner] > 0.7


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_any_word_at_any_table_gets_a_verdict_that_can_be_read(seed):
    table = "spoken_auction, " * (seed % 2) + "kontra, legen, ramsch, hochzeit, tout, bettel"
    for state, after in pairwise(playout(schafkopf.deal(seed, table_rules(table)), seed)):
        if not state.contract:
            verdict = judge(state.view(state.to_act), random.Random(1), after.history[-1])
            assert verdict.best in state.legal_moves()
            assert all(map(Voice("de"), verdict.reasons or [""]))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_strong_gets_through_any_table_with_a_reason_for_every_move(seed):
    tables = ["spoken_auction, kontra, legen, ramsch, hochzeit, tout, bettel", "short, ramsch"]
    state = schafkopf.deal(seed, table_rules(tables[seed % 2]), seed % 4)
    while state.to_act is not None and len(state.tricks) < 1:
        choice = bots.choose(state.view(state.to_act), "strong", seed)
        assert str(choice.reason)
        state = state.play(choice.move)
