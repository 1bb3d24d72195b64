"""`cardlib serve`: the course as read-only pages, through Voila's extension points."""

from __future__ import annotations

import asyncio
import os
import secrets
import tempfile
import webbrowser
from functools import partial
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from jinja2 import DictLoader, Environment
from jupyter_server.utils import url_path_join
from tornado.httpclient import AsyncHTTPClient
from tornado.ioloop import IOLoop
from tornado.web import RedirectHandler
from traitlets.config import Config
from voila.app import Voila

from cardlib.boards.jupyter.host import IN_CLASS, ORIGIN, TOKEN
from cardlib.boards.jupyter.shared_assets import SERVED
from cardlib.message import BadInput, Message
from cardlib.publish import launch
from cardlib.publish.launch import TEMPLATES
from cardlib.publish.navigation import (
    course_folder,
    find_lesson,
    first_page,
    navigation,
    read_notebook,
)
from cardlib.publish.prose import prose, written_output
from cardlib.publish.served import forking, handlers
from cardlib.publish.served.assets import assets_for_template
from cardlib.publish.served.foreign_hosts import ForeignHost, ForeignHostHandler
from cardlib.publish.served.room import Room, WarmPage
from cardlib.publish.served.school.group import Group
from cardlib.publish.served.school.guards import templates
from cardlib.publish.served.school.overview import overview
from cardlib.publish.served.school.routes import class_routes, class_settings
from cardlib.publish.served.school.store import Store
from cardlib.publish.served.voila_internals import (
    compile_templates_once,
    execute_quietly,
    own_handlers,
)
from cardlib.publish.served.window import hide_harmless_warnings
from cardlib.publish.steps import Steps, asks_for_steps, is_for_lab
from cardlib.text import Voice

SPARE_PLACES, USUAL_CAP = 10, 40
WARMING_S = 600  # for one page
LONGEST_SOCKET_FOLDER = 30  # a socket's whole path may have about 100 characters


class CourseServer(Voila):  # type: ignore[misc]
    home: str
    capacity: int
    idle_minutes: float
    allowed_hosts: list[str]
    school: dict[str, Any]  # the settings of its class; `group` is None without one

    def init_settings(self) -> dict[str, Any]:
        settings = super().init_settings()
        return {
            **settings,
            **self.school,
            "home": self.home,
            "room": Room(self.kernel_manager, self.capacity, 60 * self.idle_minutes),
            "warming_secret": secrets.token_hex(),
            "compress_response": True,
            # Jupyter's own error page needs files that Voila lacks, and ends in a traceback.
            "jinja2_env": Environment(loader=DictLoader({"error.html": "{{ status_code }}"})),
        }

    def init_handlers(self) -> list[Any]:
        first = url_path_join(self.base_url, "voila/render", quote(self.home))
        home = {"url": first, "permanent": False}
        routes: list[Any] = [
            (self.base_url + "?(?:voila/tree.*)?", RedirectHandler, home),
            (url_path_join(self.base_url, "login"), handlers.JoinHandler),
            (url_path_join(self.base_url, r"voila/cardlib/\w+/(.+)"), handlers.KitHandler),
        ]
        if not self.token:
            routes.insert(0, (ForeignHost(self.ip, self.allowed_hosts), ForeignHostHandler))
        if self.school["group"]:
            routes += class_routes(self.base_url)
        return routes + own_handlers(super().init_handlers())


def _config(root: Path, host: str, port: int, base_url: str, token: str, say: Voice) -> Config:
    def add_navigation(page: dict[str, Any], notebook_path: str, **_: object) -> dict[str, Any]:
        nav = navigation(root, PurePosixPath(notebook_path))
        folder = (root / notebook_path).parent
        text = {
            "prose": partial(prose, folder),
            "written": partial(written_output, folder),
            "steps": Steps,
            "asks_for_steps": asks_for_steps,
            "is_for_lab": is_for_lab,
        }
        own = {"nav": nav, "assets": assets_for_template(), "in_class": bool(os.environ[IN_CLASS])}
        return {**page, "cardlib": own | text}

    def tell_teacher(cell_index: int, **_: object) -> None:
        """The cause stands above it already."""
        failed = Message(
            "cli.served_cell_failed", number=cell_index + 1, path=handlers.LESSON.get()
        )
        print(say(failed), flush=True)

    config = Config()
    config.Voila.root_dir, config.Voila.base_url = str(root), base_url
    config.Voila.ip, config.Voila.port, config.Voila.port_retries = host, port, 0
    config.Voila.token = token
    if token:  # whoever has joined stays in after a restart, until the token changes
        config.Voila.cookie_secret = sha256(f"cardlib cookie {token}".encode()).digest()
    config.Voila.open_browser = False
    config.Voila.log_level = "WARN"
    config.Voila.tornado_settings = {
        "websocket_compression_options": {"compression_level": 1},
    }
    # A restarted kernel would be an empty one; its page offers a reload instead.
    config.KernelManager.autorestart = False
    if os.name == "posix" and len(tempfile.gettempdir()) <= LONGEST_SOCKET_FOLDER:
        config.KernelManager.transport = "ipc"  # kernels that start together can race for ports
    if forking.CAN_FORK:
        config.KernelProvisionerFactory.default_provisioner_name = forking.PROVISIONER
    config.VoilaConfiguration.template = "cardlib"
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    config.VoilaConfiguration.page_config_hook = add_navigation
    config.VoilaConfiguration.multi_kernel_manager_class = handlers.Kernels
    config.VoilaConfiguration.http_keep_alive_timeout = 20
    config.VoilaExecutor.allow_errors = True
    config.VoilaExecutor.on_cell_error = tell_teacher
    config.VoilaExporter.default_preprocessors = []  # each would validate the notebook again
    return config


def run(
    folder: Path | None,
    language: str,
    port: int,
    browser: bool,
    host: str,
    token: str | None,
    allow_host: list[str],
    base_url: str,
    lesson: str | None,
    class_size: int,
    max_visitors: int | None,
    idle_minutes: float,
    results: Path | None,
    new_key: bool,
) -> None:
    root, say = course_folder(folder), Voice(language)
    home = find_lesson(root, language, lesson) if lesson else first_page(root, language)
    read_notebook(root / home)
    capacity = max_visitors or max(USUAL_CAP, class_size + SPARE_PLACES)
    if class_size > capacity:
        raise BadInput(Message("cli.over_cap", size=class_size, cap=capacity))
    port, base_url = launch.free_port(port, host), f"/{base_url.strip('/')}/".replace("//", "/")
    if new_key and not results:
        raise BadInput(Message("cli.key_needs_class"))
    group = Group(Store(results.expanduser(), new_key), root) if results else None
    if group and token is None and not launch.is_loopback(host):
        token = group.store.get("token")  # so that the class stays in after a restart
    token = launch.token_for(host, token)
    origins = [f"http://{address}:{port}" for address in launch.addresses(host)]
    links = [origin + base_url + (f"?token={token}" if token else "") for origin in origins]

    launch.prefer_this_python()
    launch.allow_open_files(256 + 40 * capacity)
    # Kernels share the cores, where numpy's threads would make a hint cost four times as much.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    paths = (str(TEMPLATES), os.environ.get("JUPYTER_PATH"))
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
    # The projector puts these into the link that it shows to the class.
    os.environ.update({ORIGIN: origins[0], TOKEN: token, SERVED: "1"})
    os.environ[IN_CLASS] = "1" if group else ""
    compile_templates_once()
    execute_quietly()
    if forking.CAN_FORK:
        forking.warm_up()
    asyncio.set_event_loop(asyncio.SelectorEventLoop())  # Windows's usual loop lacks what zmq needs
    server = CourseServer.instance(config=_config(root, host, port, base_url, token, say))
    server.home, server.capacity, server.idle_minutes = home, capacity, idle_minutes
    server.allowed_hosts = allow_host
    server.school = {"group": group, **class_settings(language, token)}
    server.initialize([])
    hide_harmless_warnings(server.log)

    async def warm_page() -> WarmPage:
        """The server asks itself for the lesson, as a visitor would, and keeps the page."""
        reply = await AsyncHTTPClient().fetch(
            f"{origins[0]}{base_url}voila/render/{quote(home)}?token={token}",
            headers={handlers.WARMING: server.app.settings["warming_secret"]},
            request_timeout=WARMING_S,
        )
        return WarmPage(home, reply.headers[handlers.KERNEL], reply.body)

    async def open_doors() -> None:
        room = server.app.settings["room"]
        if class_size:
            print(say(Message("cli.warming", size=class_size, lesson=home)), flush=True)
            await room.preheat(warm_page, class_size)
        first = links[0]
        if group:
            # Every game's beliefs and the class's pages are loaded now, not in the lesson.
            overview(group, language)
            for name in templates().list_templates(["html"]):
                templates().get_template(name)
            own = launch.LOOPBACK if host in ("", "0.0.0.0") else launch.addresses(host)[0]
            first = f"http://{own}:{port}{base_url}class/teacher?key={group.key}"
            print(say(Message("class.opened", path=str(group.store.path))), first, sep="\n  ")
        print(say(Message("cli.ready", cap=capacity)), *links, sep="\n  ", flush=True)
        # A class has a page for that. Projecting this window would show the teacher's link.
        if not group and (token or not launch.is_loopback(host)):
            launch.print_qr_code(links[0])
        if browser:
            IOLoop.current().run_in_executor(None, webbrowser.open, first)
        await room.watch(warm_page, class_size)

    IOLoop.current().add_callback(open_doors)
    server.start()
