"""Telling browsers apart, so that a kernel answers only the one that it was started for."""

from __future__ import annotations

import secrets
from typing import Any

from jupyter_server.services.kernels.handlers import KernelHandler
from tornado.web import HTTPError, RequestHandler
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler

COOKIE = "cardlib-visitor-"


def _marks(handler: RequestHandler) -> list[str]:
    return sorted(each.value for name, each in handler.cookies.items() if name.startswith(COOKIE))


def visitor_of(handler: RequestHandler) -> str:
    """A new browser is given a cookie."""
    if marks := _marks(handler):
        return marks[0]
    # Tabs that open together each get one, and must not overwrite each other's.
    name, mark = COOKIE + secrets.token_hex(4), secrets.token_hex(16)
    handler.set_cookie(name, mark, path=handler.settings["base_url"], httponly=True, samesite="Lax")
    return mark


class OwnKernelOnly(RequestHandler):
    """To anybody else, the kernel in the address does not exist."""

    async def prepare(self) -> None:
        preparing: Any = super().prepare()
        await preparing
        (kernel_id,) = (*self.path_args, *self.path_kwargs.values())
        if self.settings["room"].visitor_with(kernel_id) not in _marks(self):
            raise HTTPError(404, "Kernel does not exist")


class OwnKernelHandler(OwnKernelOnly, KernelHandler):  # type: ignore[misc]
    pass


class OwnShutdownHandler(OwnKernelOnly, VoilaShutdownKernelHandler):  # type: ignore[misc]
    pass
