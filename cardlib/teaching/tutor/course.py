"""The course as a list of chapters, read from the notebooks themselves."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the notebooks inside the package; a checkout has them beside it.
IN_CHECKOUT = not (_PACKAGE / "notebooks").is_dir()
NOTEBOOKS = (_PACKAGE.parent if IN_CHECKOUT else _PACKAGE) / "notebooks"
HANDOUTS = (_PACKAGE.parent / "docs" if IN_CHECKOUT else _PACKAGE) / "handouts"

# The skills of each game, with the lesson that teaches each.
GAMES = {
    "schafkopf": {
        "cards": "01-cards-and-tricks",
        "trumps": "02-trump-ranking",
        "follow": "03-follow-suit",
        "calling": "04-partner-calling",
        "called_ace": "04-partner-calling",
        "lone": "05-wenz-and-solo",
        "bidding": "06-bidding",
        "scoring": "07-scoring",
        "doubling": "09a-table-rules",
        "table_contracts": "09a-table-rules",
        "evening": "09b-first-evening",
    },
    "grobhaeusern": {
        "combinations": "10-vying-combinations",
        "betting": "11-betting",
        "odds": "12-odds",
        "wenzels": "13-scherwenzel",
    },
    "quodlibet": {
        "round_one": "15-quodlibet-round-one",
        "round_two": "16-quodlibet-round-two",
        "round_three": "17-quodlibet-round-three",
    },
}
# Matters of judgement have no beliefs, so whole-game practice and the final check leave them out.
JUDGEMENT = {
    "schafkopf": {
        "hand_strength": "06-bidding",
        "tactics": "08-tactics",
        "middle_seats": "08-tactics",
        "endings": "08-tactics",
    },
    "grobhaeusern": {"raising": "12a-raising"},
    "quodlibet": {
        "quodlibet_tactics": "17a-quodlibet-tactics",
        "quodlibet_endings": "17a-quodlibet-tactics",
    },
}
# The topics that are played out, at a level that follows the learner.
ENDINGS = {"schafkopf": "endings", "quodlibet": "quodlibet_endings"}
ON_OFFER = {game: topics | JUDGEMENT.get(game, {}) for game, topics in GAMES.items()}
TOPICS = {topic: lesson for topics in ON_OFFER.values() for topic, lesson in topics.items()}
FRONT_PAGE = "00-start"
METADATA = ("part", "role", "summary", "way")
_NAMED = re.compile(r"""Lesson\(\s*(?:name\s*=\s*)?["']([^"'\n]{1,200})["']""")


@dataclass(frozen=True)
class Chapter:
    name: str  # the file name without .ipynb
    title: str  # the first heading
    exercises: int = 0  # going by the numbered boards among its stored outputs
    # The rest is what the notebook's metadata says under "cardlib".
    part: str = ""  # a game or "more"; without one it is not on the course map
    role: str = "core"  # or "extra", or "teachers" for teachers and programmers
    summary: str = ""
    way: str = ""  # on which the front page leads to it: "quick", "play", "daily" or "table"

    @property
    def link(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def for_learners(self) -> bool:
        return bool(self.part) and self.role != "teachers"


def chapters(folder: Path) -> tuple[Chapter, ...]:
    return tuple(map(chapter, sorted(folder.glob("*.ipynb"))))


def chapter(path: Path) -> Chapter:
    """One missing or damaged notebook must not take the others' navigation down."""
    try:
        return _read(path, path.stat().st_mtime_ns, path.stat().st_size)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return Chapter(path.stem, path.stem)


def lesson_names(folder: Path) -> set[str]:
    """The names under which this folder's notebooks keep their stars."""
    names = set()
    for path in folder.glob("*.ipynb"):
        names.add(path.stem)
        with suppress(OSError, ValueError, KeyError, TypeError):
            for cell in json.loads(path.read_bytes())["cells"]:
                names |= set(_NAMED.findall("".join(cell["source"])))
    return names


# Every served page lists the course, and its stored pictures are slow to read.
@lru_cache(256)
def _read(path: Path, changed: int, size: int) -> Chapter:
    notebook = json.loads(path.read_text(encoding="utf-8-sig"))
    cells, said = notebook["cells"], notebook.get("metadata", {}).get("cardlib", {})
    prose = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    lines = (line for text in prose for line in text.splitlines())
    title = next((line[2:].strip() for line in lines if line.startswith("# ")), path.stem)
    outputs = (output for cell in cells for output in cell.get("outputs", ()))
    texts = ("".join(output.get("data", {}).get("text/plain", "")) for output in outputs)
    exercises = sum(bool(re.match(r"\[\d+] ", text)) for text in texts)
    place = {key: str(said[key]) for key in METADATA if key in said}
    return Chapter(path.stem, title, exercises, **place)
