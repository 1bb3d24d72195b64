"""A real `cardlib` server in a process of its own."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil


class Server:
    """`cardlib ARGUMENTS` on a free loopback port, with its Jupyter files in a scratch folder."""

    def __init__(
        self, arguments, folder, command=(sys.executable, "-m", "cardlib"), port=0, names_port=True
    ):
        with socket.create_server(("127.0.0.1", port)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "server.log"
        private = {
            f"JUPYTER_{name}_DIR": str(folder / name) for name in ("CONFIG", "DATA", "RUNTIME")
        }
        private |= {"HOME": str(folder), "USERPROFILE": str(folder)}
        told = ["--no-browser", "--port", str(self.port)] if names_port else []
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*command, *arguments, *told],
                env={**os.environ, **private, "JUPYTER_TOKEN": "test"},
                cwd=folder,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            assert self.process.poll() is None, self.log.read_text("utf-8")
            time.sleep(0.1)
        raise TimeoutError(self.log.read_text("utf-8"))

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(60)

    def wait_for(self, words):
        for _ in range(900):
            if words in (said := self.log.read_text(encoding="utf-8")):
                return said
            time.sleep(0.1)
        raise TimeoutError(said)

    def kernels(self):
        """A kernel, forked or not, is the leader of a session of its own."""
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error, OSError):
                if child.status() != psutil.STATUS_ZOMBIE and os.getsid(child.pid) == child.pid:
                    found.append(child)
        return found

    def kernel_of(self, page):
        own = page.locator("main").get_attribute("data-kernel")
        (kernel,) = (k for k in self.kernels() if own in str(k.net_connections("unix")))
        return kernel

    def lesson(self, name):
        return f"{self.url}/voila/render/{name}.ipynb"
