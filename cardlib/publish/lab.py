"""`cardlib lab`: the course in JupyterLab, in a folder that the learner may edit."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp

from cardlib.publish.launch import LOOPBACK, free_port, prefer_this_python
from cardlib.teach.course import IN_CHECKOUT, NOTEBOOKS

WIDGET = "application/vnd.jupyter.widget-view+json"


def copy_course(folder: Path) -> list[Path]:
    """Copy the notebooks that are missing there. One that exists is the learner's, and stays."""
    copied = []
    for source in sorted(NOTEBOOKS.glob("*/*.ipynb")):
        target = folder / source.relative_to(NOTEBOOKS)
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
            copied.append(target)
    return copied


def keep_text_of_widgets(model: dict[str, Any], **_: object) -> None:
    """A saved widget would reopen as "model not found", so save its text form instead."""
    if model.get("type") != "notebook":
        return
    for cell in model.get("content", {}).get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)


def run(folder: Path | None, language: str, port: int | None, browser: bool) -> None:
    port = free_port(port, 8888)
    folder = (folder or (NOTEBOOKS if IN_CHECKOUT else Path.home() / "cardlib-course")).resolve()
    copy_course(folder)
    prefer_this_python()
    print(f"Your notebooks are in {folder}", flush=True)
    options = {
        "ServerApp.root_dir": folder,
        "ServerApp.ip": LOOPBACK,
        "ServerApp.port": port,
        "ServerApp.port_retries": 0,
        "ServerApp.open_browser": browser,
        "ServerApp.allow_root": hasattr(os, "geteuid") and os.geteuid() == 0,
        "LabApp.default_url": f"/lab/tree/{language}/00-start.ipynb",
        "LabApp.expose_app_in_browser": True,  # the course map opens lessons through it
        "LabApp.app_settings_dir": Path(__file__).parent / "lab_settings",
        "FileContentsManager.pre_save_hook": f"{__name__}.{keep_text_of_widgets.__name__}",
        # JupyterLab would otherwise ask the internet for updates and extensions.
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    LabApp.launch_instance(argv=[f"--{name}={value}" for name, value in options.items()])
