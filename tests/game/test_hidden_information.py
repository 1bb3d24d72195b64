"""Two states that a seat cannot tell apart give the same view, payload, hint and bot move."""

import gc
import re

import pytest

from cardlib import bots
from cardlib.teaching.scene.parts import parts
from cardlib.teaching.table.play import Play
from games import GAMES, any_table, rufer, schafkopf_game, seen_by, twins
from support import Driver, codes, playout

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


@pytest.mark.parametrize(
    "game", [g for g in GAMES if "hunting" not in g.name], ids=lambda g: g.name
)
def test_twin_states_look_the_same(game):
    pairs = list(filter(None, (twins(game, seed) for seed in range(30))))
    assert len(pairs) >= 15
    for pair in pairs:
        seat = pair[0].to_act
        assert pair[0].view(seat) == pair[1].view(seat)
        for level in ("beginner", "steady"):
            first, second = (bots.choose(state.view(seat), level, seed=5) for state in pair)
            assert first == second
        one, other = (Driver(Play(game.stage, state, seat)) for state in pair)
        assert one.board.get_state()["frame"] == other.board.get_state()["frame"]
        assert repr(one.board) == repr(other.board)
        assert one.click("hint").board.frame == other.click("hint").board.frame


@each_game
def test_no_unseen_card_is_in_a_view_or_a_page(game):
    for seed in range(6):
        states = playout(game.deal(seed), seed)[:-1]
        for count in range(1, len(states), 5):
            state, seen = states[count - 1], seen_by(0, states[:count])
            view = state.view(0)
            assert not any(isinstance(held, type(state)) for held in gc.get_referents(*parts(view)))
            html = Driver(Play(game.stage, state)).html
            assert set(re.findall(r'data-card="(..)"', html)) <= codes(seen)


def test_the_secret_partner_shows_only_once_the_cards_prove_it():
    for seed in range(40):
        states = playout(rufer(seed), seed)
        ace = states[0].contract.called_ace
        (partner,) = set(states[0].side) - {states[0].declarer}
        for state in states:
            led = any(
                t.cards[0].suit == ace.suit and t.cards[0].rank not in "OU" for t in state.tricks
            )
            public = led or ace not in state.hands[partner]
            for seat in range(4):
                assert state.view(seat).partner == (partner if public or seat == partner else None)


def test_no_mix_of_table_rules_shows_a_seat_more_than_it_may_see():
    table = schafkopf_game("tables", any_table)
    pairs = list(filter(None, (twins(table, seed) for seed in range(60))))
    assert len(pairs) >= 40
    for one, other in pairs:
        assert one.view(one.to_act) == other.view(one.to_act)
