"""What starting either server involves."""

from __future__ import annotations

import errno
import ipaddress
import os
import secrets
import socket
import sys
from contextlib import suppress
from pathlib import Path

from cardlib.message import BadInput, Message

LOOPBACK = "127.0.0.1"
TEMPLATES = Path(__file__).parent / "share"
TEMPLATE = TEMPLATES / "voila" / "templates" / "cardlib"
TOKEN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that could be misread on a projector


def free_port(port: int, ip: str = LOOPBACK) -> int:
    """Never another in its place: a browser keeps progress apart by port."""
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    try:
        socket.create_server((ip, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(Message("cli.port_busy", port=port)) from None
        if error.errno == errno.EACCES:
            cause = str(error.strerror).partition(" (")[0]
            raise BadInput(Message("cli.port", port=port, cause=cause)) from None
        raise BadInput(Message("cli.host", host=ip)) from None
    return port


def prefer_this_python() -> None:
    """A kernel that the user installed elsewhere as "python3" would not have cardlib."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def addresses(host: str) -> list[str]:
    """What to type to reach a server that listens on this host, the likeliest first."""
    if host not in ("", "0.0.0.0", "::"):
        return [f"[{host}]" if ":" in host else host]
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    cards = (card for name, card in psutil.net_if_addrs().items() if name in up)
    found = [each.address for card in cards for each in card if each.family == socket.AF_INET]
    outside = [address for address in found if not is_loopback(address)]
    return sorted(outside, key=lambda a: not a.startswith(("192.168.", "10."))) or [LOOPBACK]


def token_for(host: str, wanted: str | None) -> str:
    if wanted is not None or is_loopback(host):
        return wanted or ""
    return "".join(secrets.choice(TOKEN_LETTERS) for _ in range(10))


def print_qr_code(link: str) -> None:
    import segno

    with suppress(UnicodeEncodeError):  # a terminal without block characters still has the link
        segno.make(link).terminal(compact=True)
    sys.stdout.flush()


def allow_open_files(wanted: int) -> None:
    """Each visitor takes about 15 file descriptors, and macOS allows 256 unless asked."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < most:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
