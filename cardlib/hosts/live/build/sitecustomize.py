"""Keeps what only Pyodide's event loop and package loader need out of the snapshot.

A page uses neither, and they would add a fifth to its size. A cell can still import these modules.
"""

import sys
from types import ModuleType

SPARED = ("asyncio", "shutil", "ssl", "tempfile", "zipfile")


class Inert(Exception):
    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __class_getitem__(cls, _: object) -> type:
        return cls


class Placeholder(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (Inert,), {})


def undo() -> None:
    for name in SPARED:
        del sys.modules[name]


sys.modules.update({name: Placeholder(name) for name in SPARED})
