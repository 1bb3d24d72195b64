"""In the browser: fetches the code that the snapshot lacks, when it is first imported."""

from __future__ import annotations

import gc
import json
import logging
import random
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from cardlib.catalogues import LANGUAGES, catalogue
from cardlib.game import game_named
from cardlib.message import BadInput, Message

# What the first lessons need is in the snapshot.
PRELOADED = ("cardlib.hosts.live.page", "cardlib.lessons.schafkopf.cells")


class NotFetched(BadInput):
    """No ImportError, which code would take for a package that does not exist."""


class _Fetcher:
    def __init__(self, packs: set[str], fetch: Callable[[str], None]) -> None:
        self.packs, self.fetch = packs, fetch

    def find_spec(self, name: str, *_: object) -> None:
        """Python's own finders come next, and find the files."""
        for pack in {name, name.rpartition(".")[0], name.partition(".")[0]} & self.packs:
            try:
                self.fetch(pack)
            except Exception as error:
                raise NotFetched(Message("live.part_missing")) from error
            self.packs.remove(pack)
            sys.path_importer_cache.clear()  # it remembers what the folders held


def _pack_of(file: Path) -> str:
    if file.suffix not in (".pyc", ".so"):
        return "" if file.suffix == ".toml" else "data"  # the catalogues have been read
    if file.parts[0] == "cardlib":
        return ".".join(file.parent.parts)
    return file.parts[0].partition(".")[0]


def prepare() -> str:
    """Before the snapshot. Returns the pack of each file that is still needed, as JSON."""
    for name in PRELOADED:
        import_module(name)
    game_named("schafkopf").teaching()
    for language in LANGUAGES:
        catalogue(language)
    library = Path(__file__).parents[3]
    loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}
    files = [p.relative_to(library) for p in library.rglob("*.*") if str(p) not in loaded]
    gc.collect()
    gc.freeze()  # so that no page spends time on scanning it all
    return json.dumps({str(file): _pack_of(file) for file in files})


def wake(packs: str, fetch: Callable[[str], None]) -> None:
    logging.basicConfig()  # the cause of a failed click goes to the browser's console
    random.seed()  # or every visitor would share the snapshot's numbers
    sys.meta_path.insert(0, _Fetcher(set(packs.split()) - {"wasm", "snapshot", "data"}, fetch))
