"""Install cardlib into a new environment outside the checkout, and try its commands and types.

python tools/check_install.py [WHAT]    wheels or git URLs

By default it tries a wheel built from here, and then this clone's last commit by its git URL.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent


def served(command: list[str], path: str, home: Path) -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = {**os.environ, "HOME": str(home), "JUPYTER_TOKEN": "check"}
    server = subprocess.Popen(
        [*command, "--no-browser", f"--port={port}"], cwd=home, env=environment
    )
    try:
        for _ in range(120):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.5)
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{path}") as reply:
            return reply.read().decode()
    finally:
        server.terminate()
        server.wait()


def try_commands(programs: Path, home: Path) -> None:
    python, cardlib = programs / "python", str(programs / "cardlib")
    script = shutil.copy(ROOT / "tools/user_script.py", home)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", python, script]
    subprocess.run(mypy, cwd=home, check=True)
    subprocess.run([python, script], cwd=home, check=True)

    lesson = served([cardlib, "lab"], "api/contents/de/08-tactics.ipynb?token=check", home)
    assert "hidden_ending" in lesson
    assert "cardlib-autorun" in served([cardlib, "lab"], "lab?token=check", home)
    in_checkout = len(list(ROOT.glob("notebooks/*/*.ipynb")))
    assert len(list(home.glob("cardlib-course/*/*.ipynb"))) == in_checkout
    page = served([cardlib, "serve"], "voila/render/de/00-start.ipynb", home)
    assert page.count("data-model=") == 4
    for notebook in home.glob("cardlib-course/*/*.ipynb"):
        if not notebook.name.startswith("03"):  # the tests export them all
            notebook.unlink()
    subprocess.run(
        [cardlib, "export", "site", "--folder", "cardlib-course"],
        cwd=home,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    assert (home / "site/print/de/guide.html").is_file()
    (home / "cardlib-course/de/03-follow-suit.ipynb").unlink()
    live = [cardlib, "export", "site", "--folder", "cardlib-course", "--live"]
    said = subprocess.run(live, cwd=home, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert "cannot run" not in said, said
    assert 'data-action="choose:' in (home / "site/en/03-follow-suit.html").read_text("utf-8")
    assert "Permission" in (home / "site/licences/cardlib-tutor.txt").read_text("utf-8")


def main(sources: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if not sources:
            build = [sys.executable, "-m", "build", "-q", "-w", "-o", scratch, ROOT]
            subprocess.run(build, check=True)
            sources = [str(next(scratch.glob("*.whl"))), f"git+{ROOT.as_uri()}"]
        venv.create(scratch / "env", with_pip=True, symlinks=True)
        programs = scratch / "env/bin"
        install = [programs / "pip", "install", "-q", "--no-compile"]
        subprocess.run([*install, "pip>=25"], check=True)
        for source in sources:
            subprocess.run([*install, "-c", ROOT / "pins.txt", source], check=True)
            try_commands(programs, Path(tempfile.mkdtemp(dir=scratch)))
            print(f"lab, serve, export and export --live work from {source}", flush=True)
            subprocess.run([programs / "pip", "uninstall", "-qy", "cardlib-tutor"], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
