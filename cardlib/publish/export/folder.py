"""Puts a site into its folder, in the place of an earlier export and of nothing else."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from cardlib.message import BadInput, Message
from cardlib.publish.export.unlisted import recognised

LIST, VERSION = ".cardlib-export", 1  # the files that an export wrote; released ones left it empty
ASIDE = ".cardlib-export-aside"  # within the folder, since only there is a move certain to be whole


def check(target: Path) -> None:
    others = target.exists() and any(path.name != ASIDE for path in target.iterdir())
    if others and not (target / LIST).exists():
        raise BadInput(Message("cli.not_empty", folder=str(target)))


def replace_export(target: Path, site: Mapping[str, bytes]) -> list[str]:
    """Gives the files that have left the site, but stay because somebody has changed them."""
    earlier, now = _earlier(target), {name: _digest(content) for name, content in site.items()}
    gone = earlier.keys() - now.keys()
    changed = {name for name in gone if _digest((target / name).read_bytes()) != earlier[name]}
    aside = target / ASIDE
    shutil.rmtree(aside, ignore_errors=True)  # of an export that was killed
    aside.mkdir(parents=True)
    # The first list has both exports, so that the next one can tidy up if this one is killed.
    steps = [(LIST, _listed(earlier | now)), *site.items(), (LIST, _listed(now))]
    try:
        for number, (_, content) in enumerate(steps):
            (aside / f"new-{number}").write_bytes(content)
        _swap(target, [name for name, _ in steps], gone - changed, {LIST, *earlier})
    finally:
        shutil.rmtree(aside, ignore_errors=True)
    _remove_empty_folders(target, gone)
    return sorted(changed)


def _swap(target: Path, names: list[str], gone: Iterable[str], ours: set[str]) -> None:
    """File by file, as the folder may be a repository or a mount. A failure undoes every move."""
    aside = target / ASIDE
    spare = (aside / f"old-{number}" for number in count())
    with ExitStack() as undo:

        def move(source: Path, destination: Path) -> None:
            source.replace(destination)
            undo.callback(destination.replace, source)

        undo.callback(_remove_empty_folders, target, names)
        for name in gone:
            move(target / name, next(spare))
        for number, name in enumerate(names):
            if os.path.lexists(path := target / name):
                if name not in ours:
                    raise BadInput(Message("cli.in_the_way", path=str(path)))
                move(path, next(spare))
            path.parent.mkdir(parents=True, exist_ok=True)
            move(aside / f"new-{number}", path)
        undo.pop_all()


def _digest(content: bytes) -> str:
    """Git may change the line ends of a site that is kept in it."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _listed(digests: Mapping[str, str]) -> bytes:
    return json.dumps({"version": VERSION, "files": digests}, indent=1, sort_keys=True).encode()


def _earlier(target: Path) -> dict[str, str]:
    """The files of the earlier export that are still there, with their digests as written."""
    if not (target / LIST).exists():
        return {}
    try:
        listed = dict(json.loads((target / LIST).read_bytes())["files"])
    except (ValueError, KeyError, TypeError):
        listed = {name: _digest((target / name).read_bytes()) for name in recognised(target)}
    return {
        name: digest
        for name, digest in listed.items()
        if ".." not in Path(name).parts and not Path(name).anchor and (target / name).is_file()
    }


def _remove_empty_folders(target: Path, names: Iterable[str]) -> None:
    folders = {folder for name in names for folder in Path(name).parents[:-1]}
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):  # it holds something
            (target / folder).rmdir()
