"""What a learner has done, as small independent entries. docs/formats.md lists them."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from cardlib import files
from cardlib.files import Json
from cardlib.message import BadInput, Message, quoted
from cardlib.scene.activity import Activity
from cardlib.text import PACKS

VERSION = 3
LONGEST_TYPED = 5000
MOST_DRILLS = 20
MOST_NOTED = 500  # answers of one assignment
MISSED, MASTERED = -1, 5  # the range of a skill's level
Changes = Mapping[str, Json]  # None removes an entry


def _between(low: int, high: int) -> Callable[[Json], bool]:
    return lambda value: type(value) is int and low <= value <= high


def _is_text(value: Json) -> bool:
    return isinstance(value, str) and len(value) <= 2000 and value.isprintable()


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


def is_id(value: Json) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[0-9a-f]{8,32}", value))


def _is_noted(answer: Json) -> bool:
    match answer:
        case [own_id, topic, bool()]:
            return is_id(own_id) and _is_text(topic)
    return False


def _is_homework(value: Json) -> bool:
    match value:
        case {"id": work, "name": name, "answers": list(answers), "deals": list(deals), **rest}:
            fits = len(answers) <= MOST_NOTED and all(map(_is_noted, answers))
            return not rest and fits and is_id(work) and all(map(_is_text, (name, *deals)))
    return False


def _version(key: str, value: Json) -> int:
    """A file gets the lowest version that holds its entries, so that older releases open it."""
    if key.startswith("homework/"):
        return 3
    long_match = key.startswith("game/") and len(value["deals"]) > 1000
    return 2 if key == "check" or key.startswith(("form/", "drill/")) or long_match else 1


_KINDS: dict[str, Callable[[Json], bool]] = {
    "stars/.+": _between(0, 3),
    "skill/.+": _between(MISSED, MASTERED),
    "belief/.+": _between(-99, 99),
    "game/.+": _is_game,
    "pack": lambda value: value in PACKS,
    "place": _is_text,
    "practice": _is_text,
    "form/.+": _is_form,
    "check": _is_check,
    "drill/.+": _is_drill,
    "homework/.+": _is_homework,
}


def is_entry(key: object, value: object) -> bool:
    return _is_text(key) and any(
        re.fullmatch(kind, str(key)) and fits(value) for kind, fits in _KINDS.items()
    )


def read_stored(key: str, text: Json) -> Json:
    """An entry as the browser keeps it. A damaged one counts as absent, and spoils no other."""
    try:
        value = json.loads(text)
    except (TypeError, ValueError, RecursionError):
        return None
    return value if is_entry(key, value) else None


@dataclass(frozen=True)
class Progress:
    entries: Mapping[str, Json] = field(default_factory=dict)
    changes: Changes = field(default_factory=dict)  # not yet stored

    def get(self, key: str, default: Json = None) -> Json:
        return self.entries.get(key, default)

    def put(self, changes: Changes) -> Progress:
        new = {key: value for key, value in changes.items() if value != self.get(key)}
        entries = {k: value for k, value in {**self.entries, **new}.items() if value is not None}
        return Progress(entries, {**self.changes, **new})

    def as_stored(self, keys: Iterable[str]) -> dict[str, str | None]:
        return {key: json.dumps(self.entries[key]) if key in self.entries else None for key in keys}

    def renaming(self, keys: Mapping[str, str]) -> Changes:
        """The changes that move entries to their new keys. The better stars stand."""
        changes: dict[str, Json] = {}
        for former in sorted(keys.keys() & self.entries.keys()):
            key, value = keys[former], self.entries[former]
            present = changes[key] if key in changes else self.get(key, value)
            changes[key] = max(value, present) if key.startswith("stars/") else present
            changes[former] = None
        return changes

    def with_stars(self, exercise: str, stars: int | None) -> Progress:
        """The best result stands."""
        if not exercise or stars is None:
            return self
        return self.put({f"stars/{exercise}": max(stars, self.get(f"stars/{exercise}", 0))})

    def stars_in(self, lesson: str) -> list[int]:
        return [n for key, n in self.entries.items() if key.startswith(f"stars/{lesson}/")]

    def level(self, skill: str) -> int | None:
        """None for a skill that the learner has not met."""
        level: int | None = self.get(f"skill/{skill}")
        return level

    def mastery(self, skill: str) -> float:
        return max(self.level(skill) or 0, 0) / MASTERED

    def with_answer(self, skill: str, right: bool) -> Progress:
        level = self.level(skill) or 0
        level = min(max(level, 0) + 1, MASTERED) if right else max(level - 3, MISSED)
        return self.put({f"skill/{skill}": level}) if skill else self

    def erased(self) -> Progress:
        return self.put(dict.fromkeys(self.entries))

    def exported(self) -> str:
        version = max((_version(*entry) for entry in self.entries.items()), default=1)
        return files.write("progress", version, {"entries": dict(sorted(self.entries.items()))})

    def imported(self, data: str | bytes) -> Progress:
        """A file joins what is here: the better stars and skills stand, and so do open games."""
        entries = files.read(data, "progress", VERSION).get("entries")
        if not isinstance(entries, dict):
            raise BadInput(Message("file.bad_field", name="entries"))
        drills = {key: entries.pop(key) for key in list(entries) if key.startswith("drill/")}
        for key, value in entries.items():
            if not is_entry(key, value):
                raise BadInput(Message("file.bad_field", name=quoted(key)))
            if key.startswith(("stars/", "skill/")):
                entries[key] = max(value, self.get(key, value))
            elif key.startswith(("game/", "form/", "check", "homework/")):
                entries[key] = self.get(key, value)
        return self.put(entries)._with_drills(drills)

    def _with_drills(self, drills: Changes) -> Progress:
        """As many as there is room for. A damaged one is not worth refusing a file."""
        room = max(MOST_DRILLS - sum(key.startswith("drill/") for key in self.entries), 0)
        new = [each for each in drills.items() if is_entry(*each) and each[0] not in self.entries]
        return self.put(dict(new[:room]))


@dataclass(frozen=True)
class Remembering(Activity):
    """An activity that reads or adds to progress. Its board keeps it up to date."""

    progress: Progress = field(default=Progress(), kw_only=True, compare=False, repr=False)

    def recall(self, progress: Progress) -> Self:
        return replace(self, progress=progress)

    def resume(self, progress: Progress) -> Self:
        """Like `recall`, but between clicks, so what is on show may change with it."""
        return self.recall(progress)

    def changes(self) -> Changes:
        return self.progress.changes
