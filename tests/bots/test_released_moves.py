"""A teacher's computer replays a pupil's tournament, so these bots must move as they did."""

import json

import pytest

from places import RELEASED
from readings import READINGS

RELEASED_MOVES = json.loads((RELEASED / "9af0c88/bot-moves.json").read_bytes())


@pytest.mark.parametrize("name", RELEASED_MOVES)
def test_beginner_and_steady_move_as_released(name):
    assert READINGS[name]() == RELEASED_MOVES[name]
