"""A notebook's text and rich outputs as HTML that needs no script and no other file."""

from __future__ import annotations

import mimetypes
import re
from base64 import b64encode
from collections.abc import Mapping
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from cardlib.boards.render.markup import tag

Bundle = Mapping[str, Any]  # one thing in several forms, by their media types
_PICTURE = re.compile(
    r"""(<img\b(?:(?!<img)[^>])*?\ssrc=)("[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE
)


def _typeset(latex: str, display: str) -> str:
    try:
        return convert(latex, display=display)
    except Exception:  # its errors share no base class
        return str(tag("code", latex))


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _typeset(body, "inline")

    def block_math(self, body: str) -> str:
        return _typeset(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """As it stands, since nbconvert would give up the whole page over a lost attachment."""
        return str(tag("img", src=unescape(url), alt=Markup(text).striptags(), title=title))


def markdown(text: str) -> Markup:
    html = MarkdownWithMath(_Renderer(escape=False)).render(text)
    return Markup(re.sub(r'<a class="anchor-link"[^<]*</a>', "", html))


def _data_url(bundle: Bundle) -> str | None:
    kind = next((kind for kind in bundle if kind.startswith("image/")), None)
    if kind is None:
        return None
    data = bundle[kind]
    if isinstance(data, str) and data.lstrip().startswith("<"):  # SVG may come as it is
        data = data.encode()
    return f"data:{kind};base64,{b64encode(data).decode() if isinstance(data, bytes) else data}"


def _with_pictures(html: str, folder: Path, attachments: Mapping[str, Bundle]) -> Markup:
    """Pasted and local pictures go into the page. One that is not found keeps its address."""

    def find(name: str) -> Bundle:
        if name.startswith("attachment:"):
            return attachments.get(name.removeprefix("attachment:"), {})
        kind = mimetypes.guess_type(name)[0] or ""
        try:
            return {kind: (folder / name).read_bytes()} if kind.startswith("image/") else {}
        except (OSError, ValueError):
            return {}

    def embed(found: re.Match[str]) -> str:
        url = _data_url(find(unquote(unescape(found[2].strip("\"'")))))
        return f'{found[1]}"{url}"' if url else found[0]

    return Markup(_PICTURE.sub(embed, str(html)))


def prose(folder: Path, text: str, attachments: Mapping[str, Bundle] | None = None) -> Markup:
    return tag("div.prose", _with_pictures(markdown(text), folder, attachments or {}))


def written_output(folder: Path, bundle: Bundle) -> Markup | None:
    """An output whose richest form is Markdown or LaTeX."""
    text = bundle.get("text/markdown") or bundle.get("text/latex")
    return prose(folder, text) if text and "text/html" not in bundle else None


def still_output(folder: Path, bundle: Bundle) -> Markup:
    if html := bundle.get("text/html"):
        return _with_pictures(html, folder, {})
    if url := _data_url(bundle):
        return tag("div.prose", tag("img", src=url, alt=""))
    return written_output(folder, bundle) or tag("pre", bundle.get("text/plain"))
