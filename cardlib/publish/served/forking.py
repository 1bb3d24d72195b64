"""Kernels forked from one process that has imported everything, which makes every lesson quick."""

from __future__ import annotations

import atexit
import json
import multiprocessing
import os
import sys
import threading
from multiprocessing.process import BaseProcess
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

# Windows cannot fork, and on macOS a forked process may crash inside a system library.
CAN_FORK = sys.platform == "linux"
PROVISIONER = "cardlib-fork"  # its entry point in pyproject.toml
_USUAL_KERNEL = [sys.executable, "-m", "ipykernel_launcher"]


def warm_up() -> None:
    """Returns once the process to fork from is ready."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["cardlib.publish.served.preloaded"])
    probe = context.Process(target=int)
    probe.start()
    probe.join()
    atexit.register(_end_kernels)


def _end_kernels() -> None:
    """Python would wait for ever for one that was starting or stopping as the server ended."""
    for kernel in multiprocessing.active_children():
        kernel.kill()


def _run_kernel(arguments: list[str], folder: str, environment: str) -> None:
    from ipykernel.kernelapp import IPKernelApp

    os.setsid()  # Ctrl+C is for the server, which then ends its kernels in order
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(json.loads(environment))
    multiprocessing.set_start_method(None, force=True)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    sys.argv = ["ipykernel_launcher", *arguments]
    own = [
        f"--IPKernelApp.parent_handle={os.getppid()}",  # or it would print a banner
        "--ext=ipywidgets",  # imported before there was a kernel to register with
        "--HistoryManager.enabled=False",  # thirty kernels would queue for one file
    ]
    IPKernelApp.launch_instance([*arguments, *own])


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


class _AsPopen:
    """As much of `subprocess.Popen` as a provisioner uses."""

    stdin = stdout = stderr = None

    def __init__(self, process: BaseProcess) -> None:
        self._process = process
        self.kill, self.terminate = process.kill, process.terminate

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self) -> int | None:
        self._process.join()
        return self._process.exitcode

    def send_signal(self, number: int) -> None:
        if self._process.pid and self._process.is_alive():
            os.kill(self._process.pid, number)


class ForkingProvisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **options: Any) -> KernelConnectionInfo:
        command = [part for part in cmd if part != "-Xfrozen_modules=off"]
        if command[:3] != _USUAL_KERNEL:  # a teacher's notebook may name another kernel
            return await super().launch_kernel(cmd, **options)
        # As text: pickled, Voila's enums among its names would make each kernel import Voila.
        setting = (command[3:], options["cwd"], json.dumps(options["env"]))
        process = multiprocessing.get_context("forkserver").Process(
            target=_run_kernel, args=setting
        )
        process.start()
        self.process = _AsPopen(process)  # type: ignore[assignment]
        self.pid = self.pgid = process.pid
        return self.connection_info
