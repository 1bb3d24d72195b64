"""Imported by the process that kernels are forked from. It must start no thread."""

import gc
import os
from importlib import import_module

from cardlib.boards.render.assets import version
from cardlib.text import LANGUAGES, catalogue

os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # a debugger's warning, in the teacher's window
gc.disable()
for module in (
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.core.oinspect",
    "tornado.platform.asyncio",
    "IPython.extensions.storemagic",
    "cardlib.boards.jupyter.host",
    "cardlib.lessons.schafkopf.cells",
    "cardlib.lessons.quodlibet.cells",
    "cardlib.publish.served.forking",
):
    import_module(module)
for language in LANGUAGES:
    catalogue(language)
version()
gc.freeze()  # or each kernel's collector would copy all the pages that they share
gc.enable()
