"""The learner's copy of the course: what is missing is added, and what nobody edited is renewed."""

from __future__ import annotations

import json
import subprocess
from hashlib import sha256
from pathlib import Path

from cardlib.teaching.tutor.course import NOTEBOOKS

COPIED, VERSION = ".cardlib-copied.json", 1  # the fingerprint of each notebook ever copied there
UNLISTED = Path(__file__).with_name("unlisted.json")  # the same, of versions that kept no list


def copy_course(folder: Path) -> list[Path]:
    """Gives the notebooks that were written."""
    if folder.resolve() == NOTEBOOKS.resolve():
        return _restore_from_git(folder)
    shipped = {source: fingerprint(source) for source in sorted(NOTEBOOKS.glob("*/*.ipynb"))}
    known = _listed(folder / COPIED)
    unedited = known | _listed(UNLISTED)
    if new := set(filter(None, shipped.values())) - unedited:
        listed = {"version": VERSION, "notebooks": sorted(known | new)}
        _write(folder / COPIED, json.dumps(listed).encode())
    copied = []
    for source, newest in shipped.items():
        target = folder / source.relative_to(NOTEBOOKS)
        if not target.exists() or fingerprint(target) in unedited - {newest}:
            _write(target, source.read_bytes())
            copied.append(target)
    return copied


def _restore_from_git(folder: Path) -> list[Path]:
    """In a clone the course is edited in place, so only git has a deleted lesson's original."""

    def git(*words: str) -> str:
        return subprocess.check_output(
            ["git", *words], cwd=folder, encoding="utf-8", stderr=subprocess.DEVNULL
        )

    try:
        missing = git("ls-files", "-z", "--deleted", "*.ipynb").split("\0")[:-1]
        if missing:
            git("checkout-index", "--", *missing)
    except (OSError, subprocess.CalledProcessError):
        return []  # no git, or no clone
    return [folder / name for name in missing]


def fingerprint(path: Path) -> str | None:
    """Of its place and what a person writes. Running adds outputs, and an empty cell at the end."""
    try:
        cells = [
            (
                cell["cell_type"],
                source,
                cell["metadata"].get("tags") or None,
                cell["metadata"].get("slideshow", {}).get("slide_type") or None,
                cell.get("attachments") or None,
            )
            for cell in json.loads(path.read_bytes())["cells"]
            if (source := "".join(cell["source"]).strip())
        ]
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None  # whatever it is, it is not ours to replace
    return sha256(json.dumps([path.parts[-2:], cells]).encode()).hexdigest()[:12]


def _listed(path: Path) -> set[str]:
    try:
        return set(map(str, json.loads(path.read_bytes())["notebooks"]))
    except (OSError, ValueError, KeyError, TypeError):
        return set()


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all: half a notebook would pass for an edited one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(".cardlib-aside")
    aside.write_bytes(content)
    aside.replace(path)
