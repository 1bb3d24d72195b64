"""Gives each learner the course: jupyterhub -f hub/jupyterhub_config.py

Learners log in with their accounts on this machine, and can run any code as themselves.
"""

import os
import sys

c = get_config()  # noqa: F821  (JupyterHub provides it)

language = os.environ.get("CARDLIB_LANGUAGE", "en")

# Put a proxy with HTTPS in front before opening this to a network.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.JupyterHub.active_server_limit = 40
c.JupyterHub.concurrent_spawn_limit = 40
c.PAMAuthenticator.allowed_groups = {"cardlib"}

c.Spawner.cmd = [sys.executable, "-m", "cardlib.publish.hub"]
c.Spawner.environment = {"CARDLIB_LANGUAGE": language}
c.Spawner.default_url = f"/lab/tree/{language}/00-start.ipynb"
c.Spawner.http_timeout = 120  # a whole class may log in at once
c.Spawner.args = [
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--MappingKernelManager.cull_connected=True",
    "--ServerApp.shutdown_no_activity_timeout=3600",
]
