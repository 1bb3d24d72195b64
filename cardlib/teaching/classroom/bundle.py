"""A zip of hand-ins, as a learning platform gives it to a teacher."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath

from cardlib.game import files
from cardlib.message import BadInput, Message

MOST_BYTES, MOST_FILES = 20_000_000, 500  # packed or unpacked
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def files_in(data: bytes) -> list[tuple[str, Callable[[], bytes]]]:
    """Each file's name, and how to read it. What a system has added is left out."""
    too_big = Message("class.zip_too_big", megabytes=MOST_BYTES // 10**6, most=MOST_FILES)
    if len(data) > MOST_BYTES:
        raise BadInput(too_big)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise BadInput(Message("class.zip_damaged")) from None
    listed = [each for each in archive.infolist() if not (each.is_dir() or _is_hidden(each))]
    size = sum(min(each.file_size, files.MOST_BYTES) for each in listed)
    if len(listed) > MOST_FILES or size > MOST_BYTES:
        raise BadInput(too_big)
    if not listed:
        raise BadInput(Message("class.zip_empty"))
    return [(each.filename, partial(_read, archive, each)) for each in listed]


def _is_hidden(file: zipfile.ZipInfo) -> bool:
    name = PurePosixPath(file.filename).name
    return name.startswith(".") or name in ("Thumbs.db", "desktop.ini")


def _read(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> bytes:
    if file.file_size > files.MOST_BYTES:
        raise BadInput(Message("file.too_big"))
    # The other methods are unpacked without a bound.
    if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput(Message("class.zip_damaged"))
    try:
        with archive.open(file) as opened:
            return opened.read(files.MOST_BYTES)
    except _DAMAGE:
        raise BadInput(Message("class.zip_damaged")) from None
