"""Copy the code cells from the English notebooks to the other languages, and store fresh outputs.

    python tools/refresh_notebooks.py [NAME ...]

Only the text form and the sketch of each output are kept: nbval compares against both.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from cardlib.teaching.tutor.course import NOTEBOOKS
from cardlib.text import LANGUAGES

KEPT = ("text/plain", "image/svg+xml")


def code_cells(notebook: nbformat.NotebookNode) -> list[nbformat.NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def refresh(path: Path, sources: list[str]) -> None:
    notebook = nbformat.read(path, as_version=4)
    if len(code_cells(notebook)) != len(sources):
        sys.exit(f"{path} needs {len(sources)} code cells, like the English notebook")
    for cell, source in zip(code_cells(notebook), sources, strict=True):
        cell.source = source
    NotebookClient(
        notebook,
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
    ).execute()
    notebook.metadata.language_info = {"name": "python"}
    for cell in code_cells(notebook):
        for output in cell.outputs:
            if "data" in output:
                output.data = {kind: output.data[kind] for kind in KEPT if kind in output.data}
    nbformat.write(notebook, path)


def main(names: list[str]) -> None:
    for english in sorted((NOTEBOOKS / "en").glob("*.ipynb")):
        if not names or english.name.startswith(tuple(names)):
            sources = [cell.source for cell in code_cells(nbformat.read(english, as_version=4))]
            for language in LANGUAGES:
                refresh(NOTEBOOKS / language / english.name, sources)
            print(english.name)


if __name__ == "__main__":
    main(sys.argv[1:])
