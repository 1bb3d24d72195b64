"""`cardlib serve`: the course as read-only pages, through Voila's extension points."""

from __future__ import annotations

import os
from pathlib import Path, PurePosixPath
from typing import Any

from jupyter_server.utils import url_path_join
from tornado.web import RedirectHandler
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from cardlib.publish.launch import LOOPBACK, free_port, prefer_this_python
from cardlib.publish.navigation import first_page, navigation
from cardlib.teach.course import NOTEBOOKS

TEMPLATES = Path(__file__).parent / "share"


class LessonHandler(TornadoVoilaHandler):  # type: ignore[misc]
    async def get(self, path: str | None = None) -> None:
        # Reading the token sets its cookie; without that a closing tab cannot end its kernel.
        self.xsrf_token  # noqa: B018
        await super().get(path)


class CourseServer(Voila):  # type: ignore[misc]
    home = "en/00-start.ipynb"

    def init_handlers(self) -> list[Any]:
        home = {"url": url_path_join(self.base_url, "voila/render", self.home), "permanent": False}
        front_doors = url_path_join(self.server_url, "(?:voila/tree.*)?")
        handlers: list[Any] = [(front_doors, RedirectHandler, home)]
        for pattern, handler, *rest in super().init_handlers():
            handlers.append(
                (pattern, LessonHandler if handler is TornadoVoilaHandler else handler, *rest)
            )
        return handlers


def run(folder: Path | None, language: str, port: int | None, browser: bool) -> None:
    root = (folder or NOTEBOOKS).resolve()
    home = first_page(root, language)

    def add_navigation(
        page_config: dict[str, Any], notebook_path: str, **_: object
    ) -> dict[str, Any]:
        return {**page_config, "cardlib": navigation(root, PurePosixPath(notebook_path))}

    prefer_this_python()
    paths = (str(TEMPLATES), os.environ.get("JUPYTER_PATH"))
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
    config = Config()
    config.Voila.root_dir = str(root)
    config.Voila.ip = LOOPBACK
    config.Voila.port = free_port(port, 8866)
    config.Voila.port_retries = 0
    config.Voila.open_browser = browser
    config.VoilaConfiguration.template = "cardlib"
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    config.VoilaConfiguration.page_config_hook = add_navigation
    server = CourseServer.instance(config=config)
    server.home = home
    server.initialize([])
    server.start()
