"""Getting the course to people: JupyterLab, a hub, served pages with a class, and the export."""

from cardlib import lessons  # noqa: F401  (a class's server must know how each game is taught)
