"""Rules that explain themselves, and lessons built on them, for old 32-card games."""

from cardlib import text  # noqa: F401  (lets every Message print as English)
from cardlib.game import IllegalMove
from cardlib.message import BadInput

__all__ = ["BadInput", "IllegalMove"]
