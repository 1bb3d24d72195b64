"""Snack, the dealer's choice and the whole match."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import IllegalMove, bots
from cardlib.cards import DECK, parse
from cardlib.games import quodlibet
from cardlib.games.quodlibet import ROUNDS, Match, Rules
from cardlib.games.quodlibet.setup import draw_for_dealer
from games import quodlibet_cards
from support import codes, play, playout

STUCK = ["HU HX H9 H8", "EA EK E7 E8", "GA GK G7 G8", "SA SK S7 S8"]


def snack(piles="", hands=STUCK, **house):
    return quodlibet.position(hands, "snack", rules=Rules(**house), piles=piles)


def test_the_layout():
    assert quodlibet.deal(1, contract="snack").view(0).piles == (3, 3, 3, 3, 3, 1)


def test_jacks_in_a_drawn_pile_go_down_and_end_the_turn():
    state = play(snack("EU HO GU"), "HU draw")
    assert (codes(state.laid), state.to_act) == ({"HU", "EU", "GU"}, 2)
    assert codes(state.hands[1]) == {"EA", "EK", "E7", "E8", "HO"}


def test_without_a_jack_you_play_or_draw_again():
    state = play(snack("E9 G9 S9 HO HA EX"), "HU draw")
    assert (state.to_act, codes(state.legal_moves())) == (1, {"draw"})
    assert codes(state.play("draw").legal_moves()) == {"HO"}
    assert play(snack("E9 G9 S9", one_pile=True), "HU draw").to_act == 2


def test_the_one_card_pile_comes_last_and_then_you_pass():
    hands = ["EA EK E7 E8", "EU GU HU SU", "GA GK G7 G8", "SA SK S7 S8"]
    state = snack(hands=hands)
    for held in (7, 10, 13, 16, 19, 20):
        state = state.play("draw")
        assert len(state.hands[0]) == held
    with pytest.raises(IllegalMove, match="No pile is left"):
        state.play("draw")
    assert state.play("pass").to_act == 1


def test_the_three_stages_add_up():
    hands = ["EU EX E9 E8", "GU GX G9 G8", "HU HX H9 H8", "SU SX S9 S8"]
    state = play(snack(hands=hands), "EU GU HU SU EX GX HX SX E9 G9 H9 S9 E8 G8 H8")
    assert state.result().scores == (0, 10, 10 + 20, 10 + 20 + 30 * 17)


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        ("", "HX", "none in hearts yet"),
        ("", "draw", "must play if you can"),
        ("", "pass", "must play if you can"),
        ("HU", "pass", "must take a pile"),
        ("HU draw draw draw", "H9", "ten of hearts must come first"),
    ],
)
def test_snack_refusals(moves, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        play(snack("EU E9 G9 GU S9 EX SU GX SX"), moves).play(move)


@pytest.mark.parametrize(
    ("match", "contract", "cause"),
    [
        (Match(played=("plus",)), "plus", "has been played"),
        (Match(), "bribe", "belongs to round 2"),
        (Match(rounds=(3,)), "snack", "always the last deal"),
    ],
)
def test_refused_contracts(match, contract, cause):
    with pytest.raises(IllegalMove, match=cause):
        match.deal(1).play(contract)


def test_open_trousers_is_dealt_afresh():
    choosing = Match(rounds=(3,)).deal(1)
    assert (
        choosing.play("quadrature").hands == choosing.hands != choosing.play("open_trousers").hands
    )


def test_the_lowest_card_deals_first_and_ties_draw_again():
    results = [draw_for_dealer(seed) for seed in range(40)]
    assert any(len(draws) > 1 for _, draws in results)
    for dealer, draws in results:
        for draw, then in zip(draws, [*draws[1:], [dealer]], strict=True):
            heights = {seat: "789XUOKA".index(card.rank) for seat, card in draw.items()}
            assert list(then) == [seat for seat in draw if heights[seat] == min(heights.values())]


@pytest.mark.parametrize(
    ("before", "opener"), [((0, 500, 0, 0), 1), ((500, 500, 0, 0), 0), ((0, 0, 500, 500), 3)]
)
def test_the_highest_score_opens_the_next_round(before, opener):
    last = playout(quodlibet.deal(1, dealer=2, contract="minus"), 1)[-1]
    evened = tuple(total - score for total, score in zip(before, last.result().scores, strict=True))
    match = Match(dealer=2, played=("plus", "bad_neighbor", "red_ruffians"), rows=((None, evened),))
    assert match.after(last).dealer == opener


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(0, 10**6), st.builds(Rules, st.booleans(), st.booleans(), st.booleans()))
def test_a_whole_match(seed, rules):
    match, dealers = Match.drawn(seed, rules), []
    while not match.over:
        states = playout(match.deal(seed + len(dealers)), seed)
        assert all(sorted(map(str, quodlibet_cards(s))) == sorted(map(str, DECK)) for s in states)
        dealers.append(match.dealer)
        match = match.after(states[-1])
    assert match.played[-1] == "snack"
    for start, contracts in zip((0, 4, 8), ROUNDS, strict=True):
        assert sorted(match.played[start : start + 4]) == sorted(contracts)
        assert dealers[start : start + 4] == [(dealers[start] + step) % 4 for step in range(4)]
    assert all(match.totals[seat] == min(match.totals) for seat in match.winners)


@pytest.mark.parametrize(
    ("hand", "contract"),
    [("EA EK GA GK HA HO SA SK", "plus"), ("E7 E8 G7 G8 H9 H8 S7 SX", "minus")],
)
def test_bots_choose_by_their_hand(hand, contract):
    view = Match().deal(1).view(0)
    assert str(bots.choose(replace(view, hands=(parse(hand), *view.hands[1:]))).move) == contract
