"""What every game must do. It runs in Pyodide too, which has neither widgets nor hypothesis."""

import random
import re
from itertools import pairwise

import pytest

from cardlib import IllegalMove, bots
from cardlib.cards import DECK
from cardlib.teaching.subjects import teaching_of
from cardlib.teaching.table.play import Play
from cardlib.text import Voice
from driving import PlainDriver, playout
from games import WITH_A_FOURTH

pytestmark = pytest.mark.parametrize("game", WITH_A_FOURTH, ids=lambda game: game.name)
seeded = pytest.mark.parametrize("seed", random.Random(0).sample(range(10**6), 12))


@seeded
def test_a_deal_ends_keeps_its_cards_and_never_changes(game, seed):
    states = playout(game.deal(seed), seed)
    assert states == playout(game.deal(seed), seed)
    for state in states:
        assert sorted(map(str, game.all_cards(state))) == sorted(map(str, DECK))
        assert (state.result() is None) == (state.to_act is not None) == bool(state.legal_moves())
    assert len(states[-1].result().scores) == len(states[-1].hands)
    with pytest.raises(AttributeError):
        states[0].to_act = 1


@seeded
def test_a_move_is_legal_exactly_when_the_view_has_no_objection(game, seed):
    states = playout(game.deal(seed), seed)
    moves = sorted({str(move) for state in states for move in state.legal_moves()})
    for state, after in random.Random(seed).choices(list(pairwise(states)), k=8):
        view, legal = state.view(state.to_act), set(map(str, state.legal_moves()))
        assert set(map(str, view.legal_moves())) == legal
        assert after in [state.play(text) for text in legal]
        for move in moves:
            objection = view.objection(move)
            assert (objection is None) == (move in legal)
            if objection:
                assert Voice("de")(objection) != str(objection)
                with pytest.raises(IllegalMove):
                    state.play(move)
        other = state.view((state.to_act + 1) % len(state.hands))
        assert other.legal_moves() == ()
        assert other.objection(min(legal))


@pytest.mark.parametrize("level", ["beginner", "steady"])
def test_bots_play_legal_moves_and_say_why(game, level):
    for seed in range(12):
        state = game.deal(seed)
        while state.to_act is not None:
            choice = bots.choose(state.view(state.to_act), level, seed)
            assert Voice("de", "french")(choice.reason) != str(choice.reason)
            state = state.play(choice.move)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("seed", range(2))
def test_a_deal_can_be_played_and_reviewed_on_a_board(game, seed, language):
    table = PlainDriver(Play(game.stage, game.deal(seed), seed=seed), language).wait()
    rng = random.Random(seed)
    while not table.activity.over:
        table.click("hint")
        table.click(rng.choice([a for a in table.actions if a.startswith("move:")])).wait()
    finished = table.activity
    table.click("reasons")
    while "next" in table.actions:
        table.click("next")
    assert table.click("close").activity == finished


def test_states_and_views_draw_themselves(game):
    states = playout(game.deal(3), 3)
    for thing in (states[0], states[len(states) // 2].view(0), states[-1]):
        bundle = thing._repr_mimebundle_()
        assert re.search(r'class="cl-felt[ "]', bundle["text/html"])
        assert " at 0x" not in bundle["text/plain"]


def test_a_state_knows_its_game_and_the_moves_that_led_to_it(game):
    states = playout(game.deal(5), 5)
    assert teaching_of(states[0].game).stage.__class__ is game.stage.__class__
    for before, after in pairwise(states):
        assert after.history[:-1] == before.history
        assert after.history[-1] in before.legal_moves()
        assert before.play(after.history[-1]) == after


def test_a_spectator_sees_what_every_seat_sees_and_the_hands_that_are_shown(game):
    for state in playout(game.deal(5), 5):
        seats, view = range(len(state.hands)), state.spectate()
        assert (view.legal_moves(), view.hand) == ((), ())
        for seat in seats:
            known_to_all = set.intersection(*(set(state.view(s).hands[seat]) for s in seats))
            assert set(view.hands[seat]) - {None} == known_to_all - {None}
            assert set(state.spectate([seat]).hands[seat]) == set(state.hands[seat])
