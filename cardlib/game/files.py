"""The JSON files that people save and bring back: progress and records."""

from __future__ import annotations

import json
import operator
from collections.abc import Mapping
from typing import Any

from cardlib.message import BadInput, Message, quoted

Json = Any  # whatever a file or the browser holds, until it has been checked
MOST_BYTES = 1_000_000
_ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "utf_32_le",
    "utf_32_be",
    "cp1252",
]
KINDS = ("progress", "record", "result")


def write(kind: str, version: int, body: Mapping[str, object]) -> str:
    document = {"format": f"cardlib-{kind}", "version": version, **body}
    # `index` turns numpy's integers into Python's.
    return json.dumps(document, indent=1, ensure_ascii=False, default=operator.index) + "\n"


def decode(data: str | bytes) -> str:
    """Text as any editor saves it: UTF-8 or UTF-16, with or without a mark, or Windows-1252."""
    if not isinstance(data, str | bytes):
        raise BadInput(Message("file.not_text"))
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MOST_BYTES:
        raise BadInput(Message("file.too_big"))
    if isinstance(data, bytes):
        from charset_normalizer import from_bytes

        data = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=100).best() or "\ufffd")
    return data.lstrip("\ufeff")


def read(data: str | bytes, kind: str, version: int) -> dict[str, Json]:
    """The body of a file of this kind and of this version or an older one."""
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise BadInput(Message("file.empty"))
    try:
        # Not strict: people break a record's moves into lines, inside the quotation marks.
        document = json.loads(text, object_pairs_hook=_each_once, strict=False)
    except json.JSONDecodeError as error:
        raise BadInput(Message("file.damaged", line=error.lineno, column=error.colno)) from None
    except BadInput:
        raise
    except (ValueError, RecursionError):
        document = None
    found = document.pop("format", None) if isinstance(document, dict) else None
    if found != f"cardlib-{kind}":
        other = next((each for each in KINDS if found == f"cardlib-{each}"), "foreign")
        raise BadInput(Message(f"file.is_{other}", wanted=Message(f"file.{kind}")))
    made_by = document.pop("version", None)
    if type(made_by) is not int or made_by < 1:
        raise BadInput(Message("file.bad_field", name="version"))
    if made_by > version:
        raise BadInput(Message("file.newer", found=quoted(made_by), known=version))
    return dict(document)


def _each_once(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    """JSON would let a repeated name silently replace the first."""
    fields: dict[str, Json] = {}
    for name, value in pairs:
        if name in fields:
            raise BadInput(Message("file.twice", name=quoted(name)))
        fields[name] = value
    return fields
