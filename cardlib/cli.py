"""The `cardlib` command."""

from __future__ import annotations

import argparse
import io
import math
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from cardlib import __version__
from cardlib.importing import quick_imports
from cardlib.message import BadInput
from cardlib.text import LANGUAGES, Voice

_COMMANDS = {
    "lab": "cardlib.publish.lab.command",
    "serve": "cardlib.publish.served.command",
    "export": "cardlib.publish.export.command",
}


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {low} to {high}")
        return int(text)

    return read


def _minutes(text: str) -> float:
    if not re.fullmatch(r"\d+(\.\d+)?", text) or not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of minutes above 0")
    return float(text)


def _for_a_link(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_~/-]*", text):
        raise argparse.ArgumentTypeError("use only letters, digits, - and _, and / in a path")
    return text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="cardlib", description="Learn old 32-card games.")
    parser.add_argument("--version", action="version", version=f"cardlib {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser("lab", help="open the course in JupyterLab")
    serve = commands.add_parser("serve", help="serve the course as read-only pages with Voila")
    export = commands.add_parser("export", help="write a static site, with pages to print")
    for command in (lab, serve, export):
        command.add_argument(
            "--language", choices=LANGUAGES, default="en", help="of the first page"
        )
    for command, port in ((lab, 8888), (serve, 8866)):
        command.add_argument("--port", type=_whole(1, 65535), default=port, help=f"default: {port}")
        command.add_argument(
            "--no-browser", dest="browser", action="store_false", help="do not open a browser"
        )
    lab.add_argument("--folder", type=Path, help="for your notebooks (default: ~/cardlib-course)")

    add = serve.add_argument
    add("folder", nargs="?", type=Path, help="your own notebooks, not the course")
    add("--lesson", help="the first page, by name or number")
    add("--class-size", type=_whole(1, 500), default=0, help="preheat it for this many learners")
    add("--results", type=Path, metavar="DIR", help="open a class, and keep its results here")
    add("--new-key", action="store_true", help="replace the secret link to the teacher's page")
    add("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network, with a token")
    add("--token", type=_for_a_link, help="default: a new one on a network; '' for none")
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a further name of a server without a token, such as its proxy's",
    )
    add("--max-visitors", type=_whole(1, 1000), help="open tabs (default: 40, or the class and 10)")
    add(
        "--idle-minutes", type=_minutes, default=60, help="end an unused tab's kernel (default: 60)"
    )
    add("--base-url", type=_for_a_link, default="/", help="the path under a proxy, such as /cards/")

    export.add_argument("target", metavar="DIR", type=Path, help="new, empty, or an earlier export")
    export.add_argument("--folder", type=Path, help="your own notebooks, not the course")
    export.add_argument("--live", action="store_true", help="playable, with Python in the browser")
    return parser


def _write_files_in_utf8() -> None:
    """Windows would write redirected output in a code page that lacks many letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def main(argv: Sequence[str] | None = None) -> None:
    _write_files_in_utf8()
    options = vars(_parser().parse_args(argv))
    try:
        # Each command takes a second to import, so only the wanted one is.
        with quick_imports():
            command = import_module(_COMMANDS[options.pop("command")])
        command.run(**options)
    except BadInput as error:
        sys.exit(f"cardlib: {Voice(options['language'])(error.reason)}")
    except OSError as error:
        sys.exit(f"cardlib: {error}")
