"""The course as a list of chapters, read from the notebooks themselves."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
IN_CHECKOUT = not (_PACKAGE / "notebooks").is_dir()
NOTEBOOKS = (_PACKAGE.parent if IN_CHECKOUT else _PACKAGE) / "notebooks"


@dataclass(frozen=True)
class Chapter:
    name: str  # the file name without .ipynb
    title: str


def chapters(folder: Path) -> tuple[Chapter, ...]:
    return tuple(Chapter(path.stem, _title(path)) for path in sorted(folder.glob("*.ipynb")))


def _title(path: Path) -> str:
    """The first heading. One damaged notebook must not take the others' navigation down."""
    try:
        cells = json.loads(path.read_text(encoding="utf-8-sig"))["cells"]
        prose = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
        lines = (line for text in prose for line in text.splitlines())
        return next(line[2:].strip() for line in lines if line.startswith("# "))
    except (OSError, ValueError, KeyError, TypeError, StopIteration):
        return path.stem
