"""What starting either server involves."""

from __future__ import annotations

import os
import socket

from cardlib.message import BadInput, Message

LOOPBACK = "127.0.0.1"
PORTS_TRIED = 50


def free_port(wanted: int | None, usual: int, ip: str = LOOPBACK) -> int:
    """The port that was asked for, or else the first free one from the usual."""
    for port in [wanted] if wanted else range(usual, usual + PORTS_TRIED):
        try:
            socket.create_server((ip, port)).close()
        except OSError as error:
            cause = error.strerror
        else:
            return port
    raise BadInput(Message("cli.port", port=wanted or usual, cause=str(cause).partition(" (")[0]))


def prefer_this_python() -> None:
    """A kernel that the user installed elsewhere as "python3" would not have cardlib."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
