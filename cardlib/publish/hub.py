"""A learner's server under JupyterHub: their own copy of the course, then JupyterLab."""

from __future__ import annotations

import os
import runpy
import signal
import sys
from pathlib import Path

from cardlib.importing import quick_imports

if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # learners share the cores
    with quick_imports():
        from cardlib.publish.lab.command import course_options, end_requests
        from cardlib.publish.navigation import USUAL_FOLDER

    options = course_options(Path.home() / USUAL_FOLDER, os.environ.get("CARDLIB_LANGUAGE", "en"))
    # Naming one extension on the command line drops the Hub's own, unless it is named too.
    sys.argv[1:1] = [*options, "--ServerApp.jpserver_extensions=jupyterhub=True"]
    # The Hub stops a server with SIGINT. Without a terminal, Jupyter tidies up only on SIGTERM.
    signal.signal(signal.SIGINT, lambda *_: signal.raise_signal(signal.SIGTERM))
    runpy.run_module("jupyterhub.singleuser", run_name="__main__")
    end_requests()
