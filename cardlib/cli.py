"""The `cardlib` command."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from cardlib.message import BadInput
from cardlib.text import LANGUAGES


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="cardlib", description="Learn old 32-card games.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser("lab", help="open the course in JupyterLab")
    serve = commands.add_parser("serve", help="serve the course as read-only pages with Voila")
    for command in (lab, serve):
        command.add_argument("--port", type=_port, help="default: the first free one")
        command.add_argument(
            "--no-browser", dest="browser", action="store_false", help="do not open a browser"
        )
        command.add_argument(
            "--language", choices=LANGUAGES, default="en", help="of the first page"
        )
    lab.add_argument("--folder", type=Path, help="for your notebooks (default: ~/cardlib-course)")
    serve.add_argument("folder", nargs="?", type=Path, help="your own notebooks, not the course")
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    options = vars(_parser().parse_args(argv))
    command = options.pop("command")
    try:
        # Each server takes a second to import, so only the wanted one is.
        if command == "lab":
            from cardlib.publish import lab

            lab.run(**options)
        else:
            from cardlib.publish import serve

            serve.run(**options)
    except (BadInput, OSError) as error:
        sys.exit(f"cardlib: {error}")
