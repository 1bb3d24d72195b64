"""The kinds of entry in a learner's progress: what each may hold, and how two of them merge.

A rule combines an older value with a newer one. docs/formats.md gives each in words.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from cardlib.game.files import Json
from cardlib.teaching.scene.parts import PACES
from cardlib.text import PACKS

LONGEST_TYPED = 5000
LONGEST_PAD = 200_000
MOST_NOTED = 500  # answers of one assignment
MOST_HANDS = 20  # reviewed ones that are kept of each game
MISSED, MASTERED = -1, 5  # the range of a skill's level
TOP_RUNG = 9  # on the way through the levels of endings
LATEST = 2**52  # in milliseconds; scripts still count exactly beyond it
ERASED = "erased/"  # with a lesson's name, or without for what the lessons share


def _between(low: int, high: int) -> Callable[[Json], bool]:
    return lambda value: type(value) is int and low <= value <= high


is_time, _is_percent = _between(0, LATEST), _between(0, 100)
_is_level, _is_weight = _between(MISSED, MASTERED), _between(-99, 99)


def is_id(value: Json) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[0-9a-f]{8,32}", value))


def _is_text(value: Json) -> bool:
    return isinstance(value, str) and len(value) <= 2000 and value.isprintable()


def _is_skill(value: Json) -> bool:
    """An answer on a position, or a level as versions 1 to 3 stored it."""
    match value:
        case [position, bool()]:
            return position == "" or is_id(position)
    return _is_level(value)


def _is_evidence(value: Json) -> bool:
    match value:
        case {"at_least": weight, **rest} if not rest:
            return _is_weight(weight)
    return _is_weight(value)


def _is_attempt(value: Json) -> bool:
    match value:
        case {"slips": slips, "hints": hints, "solved": bool(), **rest} if not rest:
            return _between(0, 3)(slips) and _between(0, 3)(hints)
    return False


def _is_game(value: Json) -> bool:
    match value:
        case {"seed": int(), "settings": dict(settings), "deals": list(deals), **rest} if not rest:
            texts = (*settings, *settings.values(), *deals)
            return bool(deals) and all(map(_is_text, texts))
    return False


def _is_form(value: Json) -> bool:
    match value:
        case {"settings": dict(typed), **rest} if not rest:
            return all(
                isinstance(text, str) and len(text) <= LONGEST_TYPED for text in typed.values()
            )
    return False


def _is_pad(value: Json) -> bool:
    """The pad checks the rest, so that it can leave an evening of a later version as it is."""
    match value:
        case {"version": int()}:
            return len(json.dumps(value)) <= LONGEST_PAD
    return False


def _is_check(value: Json) -> bool:
    match value:
        case {"game": str(), "seed": int(), "results": list(results), **rest} if not rest:
            return all(type(right) is bool for right in results)
    return False


def _is_drill(value: Json) -> bool:
    """Its record is checked when it is replayed."""
    match value:
        case {"record": dict(record), "seed": seed, "right": 0 | 1, "place": int(), **rest}:
            text = json.dumps(record, ensure_ascii=False)
            printable = "".join(text.split()).isprintable()  # any kind of space parts cards
            return not rest and _is_text(seed) and len(text) <= LONGEST_TYPED and printable
    return False


def _is_noted(answer: Json) -> bool:
    match answer:
        case [position, topic, bool(), *time] if len(time) <= 1:
            return is_id(position) and _is_text(topic) and all(map(is_time, time))
    return False


def _is_homework(value: Json) -> bool:
    match value:
        case {"id": work, "name": name, "answers": list(answers), "deals": list(deals), **rest}:
            fits = len(answers) <= MOST_NOTED and all(map(_is_noted, answers))
            begun = is_time(rest.pop("begun", 0)) and not rest
            return fits and begun and is_id(work) and all(map(_is_text, (name, *deals)))
    return False


def _is_error(error: Json) -> bool:
    match error:
        case [idea, loss, drill]:
            return _is_text(idea) and _is_percent(loss) and _is_text(drill)
    return False


def _is_hand(hand: Json) -> bool:
    match hand:
        case {"id": name, "accuracy": accuracy, "errors": list(errors), **rest} if not rest:
            return is_id(name) and _is_percent(accuracy) and all(map(_is_error, errors))
    return False


def _is_hands(value: Json) -> bool:
    return isinstance(value, list) and 0 < len(value) <= MOST_HANDS and all(map(_is_hand, value))


def _is_days_set(value: Json) -> bool:
    match value:
        case {"day": day, "plan": list(plan), "results": list(results), **rest} if not rest:
            answered = len(results) <= len(plan) and all(type(each) is bool for each in results)
            return is_time(day) and answered and all(map(_is_text, plan))
    return False


def _newer(older: Json, newer: Json) -> Json:
    return newer


def _each_higher(older: Json, newer: Json) -> Json:
    return {name: max(older[name], newer[name]) for name in newer}


def _evidence(older: Json, newer: Json) -> Json:
    """An answer that speaks for a belief never weakens what another copy knows of it."""
    if not isinstance(newer, dict):
        return newer
    if isinstance(older, dict):
        return {"at_least": max(older["at_least"], newer["at_least"])}
    return max(older, newer["at_least"])


def _last_hands(older: Json, newer: Json) -> Json:
    again = {hand["id"] for hand in newer}
    return [*(hand for hand in older if hand["id"] not in again), *newer][-MOST_HANDS:]


def _given_at(answer: Json) -> int:
    return int(answer[3]) if answer[3:] else 0


def _all_answers(older: Json, newer: Json) -> Json:
    """Of two answers on one position, the earlier is the first try."""
    answers = {answer[0]: answer for answer in newer["answers"]}
    for answer in older["answers"]:
        answers[answer[0]] = min(answers.get(answer[0], answer), answer, key=_given_at)
    return {**newer, "answers": list(answers.values())[:MOST_NOTED]}


def _further(older: Json, newer: Json) -> Json:
    """There is one try. So of two that have got equally far, the earlier stands."""

    def standing(work: Json) -> tuple[object, ...]:
        answers, deals = work["answers"], work["deals"]
        moves = len("".join(deals[-1:]).split())
        earlier = [-work.get("begun", 0), *(-_given_at(answer) for answer in answers)]
        return len(answers), len(deals), moves, earlier, work["id"], answers, deals

    return {**max(older, newer, key=standing), "name": newer["name"]}


class Kind(NamedTuple):
    holds: Callable[[Json], bool]
    combine: Callable[[Json, Json], Json] = _newer
    of_a_lesson: bool = False  # its key is KIND/LESSON/CELL


SKILL = Kind(_is_skill)  # `history.value` works its level out from the answers
# By how a key begins.
_KINDS = {
    "stars/": Kind(_between(0, 3), max, of_a_lesson=True),
    "attempt/": Kind(_is_attempt, _each_higher, of_a_lesson=True),
    "game/": Kind(_is_game, of_a_lesson=True),
    "form/": Kind(_is_form, of_a_lesson=True),
    "pad/": Kind(_is_pad, of_a_lesson=True),
    "skill/": SKILL,
    "rung/": Kind(_between(0, TOP_RUNG)),
    "belief/": Kind(_is_evidence, _evidence),
    "drill/": Kind(_is_drill),
    "hands/": Kind(_is_hands, _last_hands),
    "today": Kind(_is_days_set),
    "homework/lessons-": Kind(_is_homework, _all_answers),
    "homework/": Kind(_is_homework, _further),
    "pack": Kind(lambda value: value in PACKS),
    "pace": Kind(lambda value: value in PACES),
    "place": Kind(_is_text),
    "practice": Kind(_is_text),
    "check": Kind(_is_check),
    ERASED: Kind(lambda value: False),  # it is only ever removed, and that says when
}


def kind_of(key: str) -> Kind | None:
    start, slash, rest = key.partition("/")
    if not _is_text(key) or (slash and not rest and key != ERASED):
        return None
    return _KINDS.get(key[: len("homework/lessons-")]) or _KINDS.get(start + slash)


def erasure_of(key: str) -> str:
    """The entry that says when this one's lesson was last erased."""
    kind = kind_of(key)
    lesson = key.partition("/")[2].rpartition("/")[0] if kind and kind.of_a_lesson else ""
    return ERASED + lesson
