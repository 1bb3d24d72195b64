"""Keeps what only Pyodide's event loop and package loader need out of the snapshot.

A page uses neither, and they would add a fifth to its size. A cell can still import these modules.
"""

import sys
from types import ModuleType

SPARED = ("asyncio", "shutil", "ssl", "tempfile", "zipfile", "pyodide.webloop")


class Placeholder(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (Exception,), {})


def undo() -> None:
    for name in SPARED:
        del sys.modules[name]


sys.modules.update({name: Placeholder(name) for name in SPARED})
