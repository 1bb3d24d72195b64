"""Sets up a private environment in .venv, then runs the course or its tests.

python3 run.py [lab]        open the course in JupyterLab
python3 run.py serve        serve it as read-only pages
python3 run.py export DIR   write a static site, with pages to print; with --live, a playable one
python3 run.py test         run every test; --quick leaves out the slow ones

Further arguments go to `cardlib` or to pytest. Only the first start and the first --live need
the internet.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(target: str) -> None:
    """Install unless this target was installed from the same pins in the same place."""
    inputs = [(ROOT / name).read_bytes() for name in ("pins.txt", "pyproject.toml")]
    digest = hashlib.sha256(b"".join([*inputs, bytes(ROOT), target.encode()])).hexdigest()
    stamp = ENVIRONMENT / f"installed-{digest[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing into {ENVIRONMENT}; this takes a minute or two.", flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        pip = [str(PYTHON), "-m", "pip", "install", "-q", "--no-compile"]
        subprocess.run([*pip, "pip>=25"], check=True)  # an older one takes twice as long
        subprocess.run([*pip, "-c", "pins.txt", "-e", target], cwd=ROOT, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"The installation failed; it needs the internet and Python's venv module.\n{error}"
        )
    stamp.touch()


def cores() -> int:
    """In a container, fewer than the computer has."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def sharing(quick: bool) -> list[str]:
    """How pytest shares the tests out among its workers."""
    if quick:
        return ["-n", str(cores()), "--dist", "worksteal"]
    # A browser test often waits, so it takes three workers to fill two cores.
    # A file's tests share servers and exports, so they stay together, in the order of conftest.py.
    return ["-n", "3", "--dist", "loadscope", "--no-loadscope-reorder"]


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this script may meet any Python)
        sys.exit("cardlib needs Python 3.11 or newer.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments != ["--version"] and (not arguments or arguments[0].startswith("-")):
        arguments = ["lab", *arguments]
    # Modules are compiled on first use, as most never are used. No kernel should do that again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    testing = arguments[0] == "test"
    install(".[dev]" if testing else ".")
    if testing:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *sharing("--quick" in arguments), *arguments[1:]]
    else:
        command = [str(PYTHON), "-m", "cardlib", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that Ctrl+C and other signals reach the server itself
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
