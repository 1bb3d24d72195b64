"""Two states that a seat cannot tell apart give the same view, payload, hint and bot move."""

import gc
import random
import re
from itertools import pairwise

import pytest

from cardlib import IllegalMove, bots
from cardlib.cards import PACK
from cardlib.teach.play import Play
from cardlib.teach.scene import parts
from games import GAMES, rufer
from support import Driver, codes, playout

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def moves_of(states):
    return [next(m for m in a.legal_moves() if a.play(m) == b) for a, b in pairwise(states)]


def tabled(state):
    tricks = (*state.tricks, state.trick) if hasattr(state, "trick") else ()
    return [card for trick in tricks for card in trick.cards]


def seen_by(seat, states):
    """The cards that the seat has held or seen on the table."""
    shown = {card for state in states for hand in state.view(seat).hands for card in hand if card}
    return (
        shown
        | set(getattr(states[-1], "laid", ()))
        | {card for state in states for card in tabled(state)}
    )


def twins(game, seed):
    """A state, and another reached by the same moves with the unseen cards shuffled."""
    rng, states = random.Random(seed), playout(game.deal(seed), seed)
    states = states[: rng.randrange(1, len(states))]
    seat, moves = states[-1].to_act, moves_of(states)
    unseen = [card for card in PACK if card not in seen_by(seat, states)]
    for _ in range(60):
        some = rng.sample(unseen, rng.randint(min(2, len(unseen)), min(6, len(unseen))))
        twin = game.redeal(states[0], dict(zip(some, some[1:] + some[:1], strict=True)))
        try:
            for move in moves:
                twin = twin.play(move)
        except IllegalMove:
            continue
        if twin != states[-1]:
            return states[-1], twin
    return None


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
