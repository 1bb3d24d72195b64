"""The projector cell, for all three games."""

from __future__ import annotations

from cardlib.boards.host import Shown
from cardlib.game import replay, split_moves
from cardlib.lessons.base import Lesson
from cardlib.message import BadInput, Message, quoted
from cardlib.teaching.classroom.projector import Projector, from_code
from cardlib.teaching.scene.parts import Options, Setting
from cardlib.teaching.scene.settings import SettingsForm
from cardlib.teaching.subjects import teaching_of
from cardlib.teaching.tutor.course import GAMES

_EXAMPLES = {
    name: example for game in GAMES for name, example in teaching_of(game).examples.items()
}


def _example(example: str) -> Projector:
    if example not in _EXAMPLES:
        raise BadInput(Message("input.one_of", text=quoted(example), known=tuple(_EXAMPLES)))
    chosen = _EXAMPLES[example]
    played = split_moves(chosen.moves)
    states = replay(chosen.start, [*played, *split_moves(chosen.further)])
    return Projector(states, len(played), frozenset({states[len(played)].to_act or 0}))


def _typed(game: str, seed: str, terms: str, hands: str) -> Projector:
    seed, set_up = seed.strip(), teaching_of(game).set_up
    assert set_up is not None
    number = int(seed) if seed.isdecimal() and len(seed) < 30 else seed or None
    lines = [line for line in hands.splitlines() if line.strip()]
    return Projector((set_up(number, lines, terms.strip()),))


class ClassroomLesson(Lesson):
    """The teacher's page. It takes a `name`, a `language` and a `pack`, as every lesson does."""

    def projector(self, example: str = "follow") -> Shown:
        """Any deal, large, from an `example` on. Forms choose another by seed, cards or code."""
        examples: Options = {name: Message(f"example.{name}") for name in _EXAMPLES}
        deal = [
            Setting("game", {game: Message(f"game.{game}") for game in GAMES}),
            Setting("seed", example="7"),
            Setting("terms", example="Solo H"),
            Setting("hands", example="EO GO EU HA H9 EA G7 S8\nHO H7 GK G9 G8 SA SK S9\n…"),
        ]
        forms = [
            SettingsForm([Setting("code", example="1ABC-DEFG-…")], "show_code", from_code),
            SettingsForm([Setting("example", examples, example)], "show_example", _example),
            SettingsForm(deal, "show_deal", _typed),
        ]
        return self._show(_example(example), forms=forms)
