"""The places where Voila has no hook. test_voila_internals.py fails when they change."""

from __future__ import annotations

from types import CodeType
from typing import Any, ClassVar

from jinja2 import Environment, FileSystemLoader, Template
from jupyter_server.auth.logout import LogoutHandler
from jupyter_server.services.kernels.handlers import KernelHandler
from nbformat.v4 import output_from_msg
from tornado.web import StaticFileHandler
from voila import notebook_renderer
from voila.execute import VoilaExecutor
from voila.exporter import VoilaExporter
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.contentshandler import VoilaContentsHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler
from voila.tornado.treehandler import TornadoVoilaTreeHandler
from voila.voila_identity_provider import VoilaLoginHandler

from cardlib.publish.launch import TEMPLATE
from cardlib.publish.served import handlers, visitors
from cardlib.publish.served.window import is_trouble, print_trouble

REPLACED = {
    TornadoVoilaHandler: handlers.LessonHandler,
    VoilaKernelWebsocketHandler: handlers.QuietSocket,
    KernelHandler: visitors.OwnKernelHandler,
    VoilaShutdownKernelHandler: visitors.OwnShutdownHandler,
}
DROPPED = (TornadoVoilaTreeHandler, VoilaContentsHandler)
LOGIN = (VoilaLoginHandler, LogoutHandler)  # only there with a token; the join page stands for them


def own_handlers(routes: list[Any]) -> list[Any]:
    """Voila's routes, with ours in place of some. Those that list files have no use here."""
    if missing := {*REPLACED, *DROPPED} - {handler for _, handler, *_ in routes}:
        # Serving on would leave a guard out.
        raise RuntimeError(f"this version of Voila does not use {missing}")
    own = []
    for pattern, handler, *rest in routes:
        if issubclass(handler, StaticFileHandler):
            own.append((pattern, handlers.compressing(handler), *rest))
        elif handler not in DROPPED + LOGIN:
            own.append((pattern, REPLACED.get(handler, handler), *rest))
    return own


class QuietExecutor(VoilaExecutor):  # type: ignore[misc]
    """Voila strips tracebacks and warnings from a cell, but not from an `Output` widget in it."""

    def output(self, outs: list[Any], msg: dict[str, Any], *rest: Any) -> Any:
        if is_trouble(msg["msg_type"], msg["content"]):
            print_trouble(handlers.LESSON.get(), msg["content"])
            outs.append(output_from_msg(msg))
            return None
        return super().output(outs, msg, *rest)


def execute_quietly() -> None:
    notebook_renderer.VoilaExecutor = QuietExecutor


class CompiledOnce(FileSystemLoader):
    """Shares compiled templates between the environments that Voila makes for each page."""

    _code: ClassVar[dict[str, CodeType]] = {}

    def load(self, environment: Environment, name: str, globals: Any = None) -> Template:
        if name not in self._code:
            source, path, _ = self.get_source(environment, name)
            self._code[name] = environment.compile(source, name, path)
        return environment.template_class.from_code(environment, self._code[name], globals or {})


def compile_templates_once() -> None:
    VoilaExporter.extra_loaders = [CompiledOnce(TEMPLATE)]
