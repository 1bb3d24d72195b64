"""The files that make an exported site playable: Python, scripts, licences, the offline list."""

from __future__ import annotations

import gzip
import io
import json
import shutil
import struct
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import charset_normalizer
import markupsafe
import segno

import cardlib
from cardlib.boards.render.assets import MODULES, asset, stylesheet
from cardlib.publish.launch import TEMPLATE
from cardlib.publish.live.runtime import Runtime
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from cardlib.text import LANGUAGES

HERE = Path(__file__).parent
WEB = HERE / "web"
FOLDER, OFFLINE, MANIFEST, LICENCES = "runtime", "offline.js", "manifest.json", "licences"
CARRIED = {
    "cardlib-tutor": cardlib,
    "charset-normalizer": charset_normalizer,
    "markupsafe": markupsafe,
    "segno": segno,
}
_NEEDED = (".py", ".toml", ".svg", ".css")
_WEIGHTS = "cardlib/games/schafkopf/coach/policy.npz"
_OTHER_HOSTS = ("export", "jupyter", "lab", "served", "share", "build", "notebooks", "hub.py")
Site = dict[str, bytes]


def _digest(*contents: bytes) -> str:
    return sha256(b"".join(contents)).hexdigest()[:12]


def named(name: str, content: bytes) -> str:
    """By its content, so that no cache is ever stale, and plainly, so that no host refuses it."""
    return f"{name}-{_digest(content)}.bin"


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)


def _archive(folder: Path, compression: int = zipfile.ZIP_STORED) -> bytes:
    """Without dates, so that the same files give the same archive."""
    with zipfile.ZipFile(written := io.BytesIO(), "w") as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.is_file() and ".dist-info/" not in name:
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), compression)
    return written.getvalue()


def _weights() -> bytes:
    """Those of the Schafkopf coach's policy, which most pages do without."""
    with zipfile.ZipFile(written := io.BytesIO(), "w") as archive:
        content = (Path(cardlib.__file__).parents[1] / _WEIGHTS).read_bytes()
        archive.writestr(zipfile.ZipInfo(_WEIGHTS), content)
    return written.getvalue()


def _copy_sources(library: Path) -> None:
    for package in CARRIED.values():
        home = Path(package.__path__[0])
        for path in home.rglob("*"):
            name = path.relative_to(home.parent)
            if path.suffix in _NEEDED and not {*name.parts} & {*_OTHER_HOSTS}:
                (library / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, library / name)
    for language in LANGUAGES:  # of the course, only what its map reads
        (folder := library / "cardlib/notebooks" / language).mkdir(parents=True)
        for chapter in chapters(NOTEBOOKS / language):
            outputs = [{"data": {"text/plain": "[1] "}}] * chapter.exercises
            cell = {"cell_type": "markdown", "source": f"# {chapter.title}", "outputs": outputs}
            notebook = {"cells": [cell], "metadata": {"cardlib": asdict(chapter)}}
            (folder / f"{chapter.name}.ipynb").write_text(json.dumps(notebook))


def _scripts(runtime: Runtime, downloads: Mapping[str, bytes]) -> Site:
    """What every page loads by a fixed name."""
    web = {path.name: path.read_bytes() for path in WEB.iterdir()}
    listed = {
        name: {"name": named(name, each), "size": len(each)} for name, each in downloads.items()
    }
    lock = json.loads((runtime.pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    head = f"const FILES = {json.dumps(listed)};\nconst LOCK = {json.dumps(lock)};\n".encode()
    page = {path.name: path.read_bytes() for path in (TEMPLATE / "static").iterdir()}
    return {name: asset(name).encode() for name in MODULES} | {
        "page.css": page["site.css"] + stylesheet().encode() + web["live.css"] + page["steps.css"],
        "page.js": page["site.js"] + page["steps.js"] + web["early.js"],
        "live.js": web["live.js"],
        "worker.js": head + web["download.js"] + web["install.js"] + web["worker.js"],
        "pyodide.js": (runtime.pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (runtime.pyodide / "pyodide.asm.mjs").read_bytes(),
    }


def build(runtime: Runtime, pages: list[dict[str, Any]]) -> tuple[Site, str, list[Any]]:
    """The files, the folder of the scripts, and what Pyodide made of each page."""
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        _copy_sources(work / "lib")
        runtime.run("compile.mjs", runtime.pyodide, work / "lib", "2")
        archives = {
            "stdlib": _archive(runtime.pyodide / "lib"),
            "cardlib": _archive(work / "lib"),
            "numpy": _archive(runtime.numpy, zipfile.ZIP_DEFLATED),
            "weights": _weights(),
        }
        for name, content in (archives | {"pages.json": json.dumps(pages).encode()}).items():
            (work / name).write_bytes(content)
        runtime.run("try.mjs", runtime.pyodide, work)
        tried = json.loads((work / "tried.json").read_bytes())
    downloads = {
        "wasm": compressed((runtime.pyodide / "pyodide.asm.wasm").read_bytes()),
        "stdlib": compressed(archives["stdlib"]),
        "cardlib": compressed(archives["cardlib"]),
        # These two are read during an import, which cannot wait for the browser.
        "numpy": archives["numpy"],
        "weights": archives["weights"],
    }
    scripts = _scripts(runtime, downloads)
    scripts_folder = f"{FOLDER}/{_digest(*scripts.values())}/"
    site = {f"{FOLDER}/{named(name, content)}": content for name, content in downloads.items()}
    site |= {scripts_folder + name: content for name, content in scripts.items()}
    return site | dict(_licences(runtime)) | _home_screen(), scripts_folder, tried


def _licences(runtime: Runtime) -> Iterator[tuple[str, bytes]]:
    for path in (HERE / "licences").iterdir():
        yield f"{LICENCES}/{path.name}", path.read_bytes()
    of_numpy = [path for path in sorted(runtime.numpy.glob("*/licenses/**/*")) if path.is_file()]
    yield f"{LICENCES}/numpy.txt", b"\n\n".join(path.read_bytes() for path in of_numpy)
    for name in CARRIED:
        found = [file for file in distribution(name).files or () if "LICENSE" in file.name]
        yield f"{LICENCES}/{name}.txt", b"\n\n".join(file.read_binary() for file in found)


def _icon(size: int) -> bytes:
    """A red heart as a PNG file, since a phone's home screen takes no SVG."""

    def in_heart(column: int, row: int) -> bool:
        x, y = 4 * column / size - 2, 2.1 - 4 * row / size
        return (x * x + y * y - 1) ** 3 <= x * x * y**3

    def chunk(content: bytes) -> bytes:
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    rows = b"".join(bytes([0, *(in_heart(x, y) for x in range(size))]) for y in range(size))
    header = b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0)
    chunks = (header, b"PLTE\xf6\xf1\xe6\xc9\x25\x25", b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def _home_screen() -> Site:
    manifest = {
        "name": "cardlib",
        "start_url": "index.html",
        "display": "standalone",
        "theme_color": "#154a31",
        "background_color": "#f6f1e6",
        "icons": [{"src": "icon.png", "sizes": "512x512", "type": "image/png"}],
    }
    return {MANIFEST: json.dumps(manifest).encode(), "icon.png": _icon(512)}


def offline_script(kept: Mapping[str, bytes], scripts_folder: str) -> bytes:
    """It changes with any file, which is how a browser learns of a new export."""
    hashes = {quote(name): b64encode(sha256(each).digest()).decode() for name, each in kept.items()}
    constants = {
        "VERSION": _digest(json.dumps(hashes).encode()),
        "KIT": scripts_folder,
        "HASHES": hashes,
    }
    head = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return head.encode() + (WEB / OFFLINE).read_bytes()
