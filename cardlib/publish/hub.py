"""A learner's server under JupyterHub: their own copy of the course, then JupyterLab."""

from __future__ import annotations

import os
import runpy
import sys
from pathlib import Path

from cardlib.importing import quick_imports

if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # learners share the cores
    with quick_imports():
        from cardlib.publish.lab.command import course_options
        from cardlib.publish.navigation import USUAL_FOLDER

    options = course_options(Path.home() / USUAL_FOLDER, os.environ.get("CARDLIB_LANGUAGE", "en"))
    # Naming one extension on the command line drops the Hub's own, unless it is named too.
    sys.argv[1:1] = [*options, "--ServerApp.jpserver_extensions=jupyterhub=True"]
    runpy.run_module("jupyterhub.singleuser", run_name="__main__")
