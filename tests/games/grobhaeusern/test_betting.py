import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import IllegalMove, bots
from cardlib.games import grobhaeusern
from cardlib.games.grobhaeusern import Match, Rules
from cardlib.lessons.grobhaeusern.stage import STAGE
from cardlib.teaching.table.play import Play
from support import Driver, playout

HANDS = ["EK EO G7 H8", "GA GX G8 H7", "SU SX HA E7", "S7 S8 HK GK", "E8 E9 H9 GO"]


def bet(script, players=4, **options):
    """Each step is a seat and its bet; the seat must be the one to act."""
    state = grobhaeusern.position(HANDS[:players], **options)
    for step in filter(None, script.split(",")):
        seat, move = step.split(maxsplit=1)
        assert state.to_act == int(seat), step
        state = state.play(move)
    return state


LEVEL = "0 stake, 1 call, 2 call, 3 call, 3 decline"


def test_first_phase_the_last_caller_has_each_option():
    state = bet(
        "0 stake, 1 call, 2 call, 3 fold, 2 raise 2, 0 call, 1 call, 1 raise "
        "1, 2 call, 0 fold, 2 decline"
    )
    assert state.betting.stakes == (3, 4, 4, 0)
    assert [len(hand) for hand in state.hands] == [0, 4, 4, 0]
    assert state.to_act == 2  # eldest and the dealer are out, so the seat before the dealer


def test_three_raises_end_a_phase():
    raises = "1 raise 1, 0 call, 0 raise 1, 1 call, 1 raise 4, 0 call"
    state = bet(
        f"0 stake, 1 call, {raises}, 0 raise 1, 1 call, 1 raise 1, 0 call, 0 raise 1, 1 call", 2
    )
    assert state.result().scores == (-10, 10)


def test_second_phase_the_option_runs_backwards_and_calls_run_clockwise():
    state = bet(
        f"{LEVEL}, 0 decline, 3 raise 2, 0 call, 1 call, 2 fold, 1 raise 1, 3 "
        "call, 0 call, 0 decline, 3 decline"
    )
    assert state.result().scores == (-4, 9, -1, -4)
    assert "three flush worth 29 beats a pair worth 20" in str(state.result().reasons[1])


def test_another_dealer():
    state = bet(
        "2 stake, 3 call, 4 call, 0 call, 1 call, 1 decline, 2 decline, 1 "
        "decline, 0 decline, 4 decline",
        5,
        dealer=1,
    )
    assert state.to_act == 3


def test_an_abeyance_tops_up_the_first_phase_folders():
    script = (
        "0 stake, 1 fold, 2 call, 3 call, 3 raise 2, 0 call, 2 fold, 0 "
        "decline, 0 decline, 3 decline"
    )
    result = bet(script, held=5).result()
    assert (result.scores, result.carried, result.winner) == ((-3, -3, -3, -3), 17, None)
    assert [item.value for item in result.items] == [5, 7, 3, 2]


def test_the_last_one_in_takes_the_pot_unseen():
    state = bet("0 stake, 1 fold, 2 fold, 3 fold", held=6)
    assert state.result().scores == (6, 0, 0, 0)
    assert state.view(1).hands[0] == (None, None)


@pytest.mark.parametrize(
    ("dealer", "script", "winner"),
    [
        (2, "0 stake, 1 fold, 2 call, 2 decline, 0 raise 1, 2 call, 2 decline", 0),
        (
            0,
            "1 stake, 2 call, 0 call, 0 decline, 1 decline, 0 raise 1, 1 fold, 2 call, 2 decline",
            2,
        ),
    ],
)
def test_a_tie_goes_to_the_live_seat_earliest_from_eldest(dealer, script, winner):
    assert bet(script, 3, dealer=dealer).result().winner == winner


@pytest.mark.parametrize(
    ("script", "move", "cause"),
    [
        ("", "fold", "South is eldest and must first stake 1"),
        ("0 stake", "raise 1", "West must call or fold.*last player who called"),
        (LEVEL, "raise 5", "option is with South, but a raise is 1 to 4"),
        (LEVEL, "raise 0", "not 0"),
        (LEVEL, "call", "option is with South"),
        (f"{LEVEL}, 0 raise 1", "raise 1", "next to East"),
    ],
)
def test_a_refused_bet_says_whose_option_it_is(script, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        bet(script).play(move)


def test_bad_input():
    assert "option is with South" in str(bet(LEVEL).view(2).objection("raise 1"))
    for players in (1, 9):
        with pytest.raises(ValueError, match="players must be a whole number from 2 to 8"):
            grobhaeusern.deal(1, players)
    with pytest.raises(ValueError, match="not a bet"):
        bet(LEVEL).play("all in")
    with pytest.raises(ValueError, match="seat 1 has 3 cards"):
        grobhaeusern.position([HANDS[0], "GA GX G8"])
    with pytest.raises(ValueError, match="“queens” is not known"):
        Rules(wild="queens")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 10**6), st.integers(2, 8))
def test_a_match_conserves_chips_and_cards_and_keeps_secrets(seed, players):
    match = Match(players, deals=3)
    while not match.over:
        states = playout(match.deal(seed + len(match.rows)), seed + len(match.rows))
        assert len(states) <= 1 + players + 2 * 4 * 2 * players
        for state in states:
            cards = [*state.undealt, *(card for hand in state.hands for card in hand)]
            assert len(cards) == len(set(cards)) == 32
            shown = state.betting.live if state.betting.ending == "showdown" else ()
            for seat, hand in enumerate(state.view(0).hands):
                assert seat == 0 or seat in shown or not any(hand)
        result = states[-1].result()
        assert sum(result.scores) + result.carried == match.held
        match = match.after(states[-1])
        assert sum(match.totals) + match.held == 0
    assert match.held == 0


def test_folded_cards_can_be_dealt_again():
    def redealt(seed):
        start = state = grobhaeusern.deal(seed, 8)
        for move in ["stake", "fold", *["call"] * 6, "decline"]:
            state = state.play(move)
        return any(start.hands[1][0] in hand for hand in state.hands)

    # Seven seats draw 14 of the 18 cards that are left.
    assert sum(map(redealt, range(400))) / 400 == pytest.approx(14 / 18, abs=0.07)


def test_a_pot_left_at_the_end_is_shared():
    state = bet(f"{LEVEL}, 0 decline, 3 decline, 2 decline, 1 decline", held=2)
    assert Match(4, deals=1, held=2).after(state).rows[-1][1] == (2, 2, 1, 1)


@pytest.mark.parametrize("players", range(2, 9))
def test_no_unshown_hand_reaches_the_browser_even_afterwards(players):
    for seed in range(3):
        table, rng, pages = (
            Driver(Play(STAGE, grobhaeusern.deal(seed, players))),
            random.Random(seed),
            [],
        )
        while not table.activity.over:
            moves = table.activity.state.legal_moves()
            pages.append(
                table.click(f"move:{rng.choice(moves)}" if table.activity.my_turn else "tick").html
            )
        last = table.activity.state
        allowed = {*last.layout.first[0], *(card for hand in last.view(0).hands for card in hand)}
        table.click("reasons")
        while "next" in table.actions:
            pages.append(table.click("next").html)
        for card in set(last.layout.order) - allowed:
            assert f'"{card}"' not in "".join(pages)


def test_bots_raise_good_hands_fold_bad_ones_and_sometimes_bluff():
    strong, weak = bet("0 stake, 1 call, 1 decline, 0 decline", 2), bet(f"{LEVEL}, 0 decline")
    assert bots.choose(strong.view(1), seed=1).move.action == "raise"
    reasons = [bots.choose(weak.view(3), seed=seed).reason.key for seed in range(100)]
    assert 2 <= reasons.count("wager.bluff") <= 25
    assert (
        str(bots.choose(bet(f"{LEVEL}, 0 raise 4, 1 call, 2 call").view(3), seed=1).move) == "fold"
    )
