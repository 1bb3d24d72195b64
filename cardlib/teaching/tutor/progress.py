"""What a learner has done, as small independent entries. docs/formats.md lists them."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from cardlib.game import files
from cardlib.game.files import Json
from cardlib.message import BadInput, Message, quoted
from cardlib.teaching.scene.activity import Activity, Download
from cardlib.teaching.tutor.entries import ERASED, LATEST, MASTERED, erasure_of
from cardlib.teaching.tutor.history import Change, History, pooled, read_history, value

VERSION = 4
NEVER = -1
Changes = Mapping[str, Json]  # None removes an entry


def clock() -> int:
    return time.time_ns() // 1_000_000


def day_of(at: int) -> int:
    """In days since 1970, as the clock on the wall has it."""
    return (at // 1000 + time.localtime().tm_gmtoff) // 86_400


def today() -> int:
    return day_of(clock())


@dataclass(frozen=True)
class Progress:
    entries: Mapping[str, Json] = field(default_factory=dict)
    histories: Mapping[str, History] = field(default_factory=dict)  # also of removed entries
    latest: int = 0  # the time of the newest change

    @staticmethod
    def _holding(found: Mapping[str, History]) -> Progress:
        """Just these histories. An erasure among them takes effect when they are merged."""
        histories = {key: pooled(key, history, NEVER) for key, history in found.items()}
        values = {key: value(key, history) for key, history in histories.items()}
        latest = max((history[-1].at for history in histories.values()), default=0)
        return Progress({key: v for key, v in values.items() if v is not None}, histories, latest)

    def get(self, key: str, default: Json = None) -> Json:
        return self.entries.get(key, default)

    def history(self, key: str) -> History:
        if key in self.histories:
            return self.histories[key]
        return (Change(0, self.entries[key]),) if key in self.entries else ()

    def all_keys(self) -> list[str]:
        """Of removed entries too."""
        return list({**self.entries, **self.histories})

    def now(self) -> int:
        """After all that is known here, even if this device's clock or another's is wrong."""
        return min(max(clock(), self.latest + 1), LATEST)

    def _erased_at(self, key: str) -> int:
        erasures = () if key.startswith(ERASED) else self.history(erasure_of(key))
        return erasures[-1].at if erasures else NEVER

    def _pooled(self, more: Mapping[str, History]) -> Progress:
        """The one way in which progress changes."""
        entries, histories = dict(self.entries), dict(self.histories)
        latest = max((change.at for each in more.values() for change in each), default=0)
        after = Progress(entries, histories, max(self.latest, latest))
        erasures = [key for key in more if key.startswith(ERASED)]
        for key in dict.fromkeys([*erasures, *more, *(self.all_keys() if erasures else ())]):
            changes = (*self.history(key), *more.get(key, ()))
            histories[key] = history = pooled(key, changes, after._erased_at(key))
            entries[key] = value(key, history)
            if entries[key] is None:
                del entries[key]
            if not history:
                del histories[key]
        return after

    def differing(self, other: Progress) -> list[str]:
        """The keys of the entries in which two copies differ."""
        keys = dict.fromkeys([*self.all_keys(), *other.all_keys()])
        return [key for key in keys if self.history(key) != other.history(key)]

    def merged(self, other: Progress) -> Progress:
        """Both copies in one. What only one of them has stays, unless it was erased."""
        return self._pooled({key: other.history(key) for key in self.differing(other)})

    def only(self, wanted: Callable[[str], bool]) -> Progress:
        return Progress._holding({key: self.history(key) for key in self.all_keys() if wanted(key)})

    def noted(self, changes: Changes) -> Progress:
        """With changes that are made now, even if they leave a value as it is."""
        at = self.now()
        return self._pooled({key: (Change(at, each),) for key, each in changes.items()})

    def put(self, changes: Changes) -> Progress:
        new = {key: each for key, each in changes.items() if each != self.get(key)}
        return self.noted(new) if new else self

    def put_quietly(self, changes: Changes) -> Progress:
        """For what happens without the learner. It displaces nothing that they did elsewhere."""
        more = {}
        for key, each in changes.items():
            if each != self.get(key):
                last = max(0, self._erased_at(key), *(change.at for change in self.history(key)))
                more[key] = (Change(min(last + 1, LATEST), each),)
        return self._pooled(more)

    def renamed(self, keys: Mapping[str, str]) -> Progress:
        """With the entries under these former keys merged into their new ones."""
        progress = self
        for former in sorted(keys.keys() & self.entries.keys()):
            held = tuple(change for change in self.history(former) if change.value is not None)
            progress = progress._pooled({keys[former]: held}).put({former: None})
        return progress

    def with_stars(self, exercise: str, stars: int | None) -> Progress:
        """The best result stands."""
        return self.noted({f"stars/{exercise}": stars}) if exercise and stars is not None else self

    def stars_in(self, lesson: str) -> list[int]:
        return [n for key, n in self.entries.items() if key.startswith(f"stars/{lesson}/")]

    def level(self, skill: str) -> int | None:
        """None for a skill that the learner has not met."""
        level: int | None = self.get(f"skill/{skill}")
        return level

    def mastery(self, skill: str) -> float:
        return max(self.level(skill) or 0, 0) / MASTERED

    def with_answer(self, skill: str, right: bool, position: str = "") -> Progress:
        """A `position` counts once, also if it was answered on two devices."""
        return self.noted({f"skill/{skill}": [position, right]}) if skill else self

    def has_answered(self, skill: str, position: str) -> bool:
        answers = (change.value for change in self.history(f"skill/{skill}"))
        return any(isinstance(answer, list) and answer[0] == position for answer in answers)

    def erased(self, lessons: Iterable[str]) -> Progress:
        """These lessons' entries go, in every copy that this one meets. "" is what they share."""
        return self.noted(dict.fromkeys(ERASED + lesson for lesson in lessons))

    def restored(self, saved: Progress) -> Progress:
        """A saved copy is brought back on purpose: it erases nothing, and no erasure stops it."""
        more = {}
        for key in saved.all_keys():
            history, erased = saved.history(key), self._erased_at(key)
            if key.startswith("stars/"):  # they are removed only when their exercise is renamed
                erased = max([erased, *(at for at, held in self.history(key) if held is None)])
            if history[-1].at <= erased:
                history = (Change(min(erased + 1, LATEST), saved.get(key)),)
            elif history[0].at <= erased:
                history = (Change(history[-1].at, saved.get(key)),)
            if not key.startswith(ERASED):
                more[key] = history
        return self._pooled(more)

    def as_stored(self, keys: Iterable[str]) -> dict[str, str | None]:
        histories = {key: self.history(key) for key in keys}
        return {key: json.dumps(each) if each else None for key, each in histories.items()}

    @staticmethod
    def from_stored(stored: Mapping[str, Json]) -> Progress:
        """As a browser or a class keeps it. A damaged entry is left out, and spoils no other."""
        found = {}
        for key, text in stored.items():
            try:
                history = read_history(key, json.loads(text))
            except (TypeError, ValueError, RecursionError):
                continue
            if history:
                found[key] = history
        return Progress._holding(found)

    def as_saved(self) -> dict[str, Json]:
        """For a file: the values, and beside them each one's time or history."""
        times: dict[str, Json] = {}
        for key in sorted(self.all_keys()):
            history = self.history(key)
            if not key.startswith(ERASED):
                is_plain = key in self.entries and history == ((history[0].at, self.get(key)),)
                times[key] = history[0].at if is_plain else history
        return {"entries": dict(sorted(self.entries.items())), "times": times}

    @staticmethod
    def from_saved(body: Mapping[str, Json]) -> Progress:
        entries, times, found = body.get("entries"), body.get("times", {}), {}
        if not (isinstance(entries, dict) and isinstance(times, dict)):
            name = "times" if isinstance(entries, dict) else "entries"
            raise BadInput(Message("file.bad_field", name=name))
        for key in {**entries, **times}:
            held, when = entries.get(key), times.get(key, 0)
            history = read_history(key, when if isinstance(when, list) else [[when, held]])
            if history and value(key, pooled(key, history, NEVER)) != held:  # edited by hand
                history = read_history(key, [[history[-1].at, held]])
            if history and (held is not None or key not in entries):
                found[key] = history
            elif not key.startswith("drill/"):  # which is not worth refusing a file
                raise BadInput(Message("file.bad_field", name=quoted(key)))
        return Progress._holding(found)

    def exported(self) -> str:
        return files.write("progress", VERSION, self.as_saved())

    def download(self) -> Download:
        return Download("cardlib-progress.json", self.exported())

    def imported(self, data: str | bytes) -> Progress:
        return self.restored(Progress.from_saved(files.read(data, "progress", VERSION)))


@dataclass(frozen=True)
class Remembering(Activity):
    """An activity that reads or adds to progress. Its board keeps it up to date."""

    progress: Progress = field(default=Progress(), kw_only=True, compare=False, repr=False)

    def recall(self, progress: Progress) -> Self:
        return replace(self, progress=progress)

    def resume(self, progress: Progress) -> Self:
        """Like `recall`, but between clicks, so what is on show may change with it."""
        return self.recall(progress)

    def bookmark(self) -> Changes:
        """The entries from which `resume` takes it up again."""
        return {}

    @property
    def personal(self) -> bool:
        """Whether it shows whose progress this is, so that somebody else may say that it is not."""
        return False
