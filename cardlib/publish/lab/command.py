"""`cardlib lab`: the course in JupyterLab, in a folder that the learner may edit."""

from __future__ import annotations

import asyncio
import os
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp

from cardlib.boards.render.assets import asset
from cardlib.publish.lab.course_copy import copy_course
from cardlib.publish.launch import LOOPBACK, free_port, prefer_this_python
from cardlib.publish.navigation import lab_folder, read_notebook
from cardlib.teaching.tutor.course import NOTEBOOKS
from cardlib.text import LANGUAGES

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_text_of_widgets(model: dict[str, Any], **_: object) -> None:
    """A saved board would reopen as "model not found", so a lesson keeps its text form instead."""
    if model.get("type") != "notebook":
        return
    cells = model.get("content", {}).get("cells", [])
    if not any("cardlib" in "".join(cell.get("source", "")) for cell in cells):
        return
    for cell in cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)


def shipped_code() -> dict[str, list[str]]:
    """The code cells of each lesson, which are the same in every language."""
    return {
        path.name: [cell.source for cell in read_notebook(path).cells if cell.cell_type == "code"]
        for path in (NOTEBOOKS / "en").glob("*.ipynb")
    }


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """Tells extensions/cardlib-autorun which code may run by itself."""
    server.contents_manager.register_pre_save_hook(keep_text_of_widgets)  # beside any other
    page = server.web_app.settings.setdefault("page_config_data", {})
    page["buildCheck"] = False  # it would start Node.js at every visit
    page["cardlib"] = {
        "languages": LANGUAGES,
        "lessons": shipped_code(),
        "compat": asset("compat.js"),
    }


def course_options(folder: Path, language: str) -> list[str]:
    """Put the course into the folder, and give JupyterLab's options for it."""
    copy_course(folder)
    prefer_this_python()
    options = {
        "ServerApp.root_dir": folder,
        "LabApp.default_url": f"/lab/tree/{language}/00-start.ipynb",
        "LabApp.expose_app_in_browser": True,  # the course map opens lessons through it
        "LabApp.app_settings_dir": Path(__file__).parent / "settings",
        "LabApp.extra_labextensions_path": Path(__file__).parent / "extensions",
        "ServerApp.jpserver_extensions": f"{__name__}=True",
        # JupyterLab would otherwise ask the internet for updates and extensions.
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    return [f"--{name}={value}" for name, value in options.items()]


def end_requests() -> None:
    """Jupyter stops in the middle of them, and Python would wait for their threads for ever."""
    with asyncio.Runner(loop_factory=asyncio.get_event_loop) as runner:  # it cancels what is left
        runner.run(ServerApp.instance().http_server.close_all_connections())


def run(folder: Path | None, language: str, port: int, browser: bool) -> None:
    server = {
        "ip": LOOPBACK,
        "port": free_port(port),
        "port_retries": 0,
        "open_browser": browser,
        "allow_root": hasattr(os, "geteuid") and os.geteuid() == 0,
    }
    folder = (folder or lab_folder()).resolve()
    options = course_options(folder, language)
    print(f"Your notebooks are in {folder}", flush=True)
    LabApp.launch_instance(argv=options + [f"--ServerApp.{k}={v}" for k, v in server.items()])
    end_requests()
