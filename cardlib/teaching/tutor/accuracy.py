"""How well the learner's last reviewed hands went, and the idea that cost them most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardlib.game.files import Json
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.activity import Reviewed
from cardlib.teaching.scene.parts import Menu, Tile
from cardlib.teaching.tutor.course import GAMES, Chapter
from cardlib.teaching.tutor.mistakes import drill_key
from cardlib.teaching.tutor.progress import Progress
from cardlib.text import catalogue

FEWEST_TO_COMPARE = 6  # hands


class Costliest(NamedTuple):
    game: str
    idea: str
    drills: tuple[str, ...]  # the keys of the kept mistakes that went against it


def with_hand(progress: Progress, hand: Reviewed) -> Progress:
    """A hand counts once, however often it is reviewed or tried again."""
    key = f"hands/{hand.game}"
    if any(known["id"] == hand.id for known in progress.get(key, ())):
        return progress
    errors = [[idea, loss, record and drill_key(record)] for idea, loss, record in hand.errors]
    return progress.noted({key: [{"id": hand.id, "accuracy": hand.accuracy, "errors": errors}]})


def _halves(progress: Progress, game: str) -> tuple[list[Json], list[Json]]:
    """The earlier hands and the last ones. A few are not worth comparing."""
    hands = progress.get(f"hands/{game}", [])
    middle = len(hands) // 2 if len(hands) >= FEWEST_TO_COMPARE else 0
    return hands[:middle], hands[middle:]


def costliest(progress: Progress) -> Costliest | None:
    """By the accuracy that it cost in the last hands, since each game scores in its own units."""
    errors = [
        (game, idea, loss, drill)
        for game in GAMES
        for hand in _halves(progress, game)[1]
        for idea, loss, drill in hand["errors"]
        if f"idea.{idea}" in catalogue("en")  # another version's coach may have named it
    ]
    losses: Counter[tuple[str, str]] = Counter()
    for game, idea, loss, _ in errors:
        losses[game, idea] += loss
    if not losses:
        return None
    ((game, idea), _), *_ = losses.most_common()
    drills = (drill for _, name, _, drill in errors if name == idea and progress.get(drill))
    return Costliest(game, idea, tuple(drills))


def your_play(course: Sequence[Chapter], progress: Progress) -> tuple[Menu, ...]:
    """Nothing, until a hand has been reviewed."""
    tables = (each for each in course if each.way == "play")
    tiles = [_accuracy(table, progress) for table in tables if progress.get(f"hands/{table.part}")]
    if worst := costliest(progress):
        title = Message("accuracy.costliest", game=Message(f"game.{worst.game}"))
        idea, how = Message(f"idea.{worst.idea}"), Message("accuracy.practise")
        tiles.append(Tile(title, Action(Verb.CURE), note=idea, figure=how))
    return (Menu(Message("accuracy.title"), tuple(tiles), wordy=True),) if tiles else ()


def _mean(hands: list[Json]) -> float:
    return sum(int(hand["accuracy"]) for hand in hands) / len(hands) / 100


def _accuracy(table: Chapter, progress: Progress) -> Tile:
    earlier, last = _halves(progress, table.part)
    note = Message("accuracy.last", count=len(last))
    if earlier:
        note = Message("accuracy.compared", last=note, count=len(earlier), share=_mean(earlier))
    title = Message("accuracy.of", game=Message(f"game.{table.part}"), share=_mean(last))
    return Tile(title, link=table.link, note=note, share=_mean(last))
