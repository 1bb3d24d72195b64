"""What the exported site needs both here and in the browser's Python, which has no Jupyter."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable

Runner = Callable[[str], list[object]]


def plain_runner(**given: object) -> Runner:
    """Like a kernel, it shows the value of a cell's last expression."""
    scope: dict[str, object] = {"__name__": "__main__", **given}

    def run(source: str) -> list[object]:
        body = ast.parse(source).body
        last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
        exec(compile(ast.Module(body, []), "<cell>", "exec"), scope)
        if not isinstance(last, ast.Expr):
            return []
        return [eval(compile(ast.Expression(last.value), "<cell>", "eval"), scope)]

    return run


def linked_to_pages(html: str) -> str:
    """Only links within the course change; one with a scheme leads elsewhere."""
    return re.sub(r'(href="[^":]*)\.ipynb(?=["#])', r"\1.html", html)
