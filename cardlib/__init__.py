"""Rules that explain themselves, and lessons built on them, for old 32-card games."""

from cardlib import games, text  # noqa: F401  (the games, and English for every Message)
from cardlib.game import IllegalMove
from cardlib.message import BadInput

__version__ = "0.2.0"  # CHANGELOG.md says what it means
__all__ = ["BadInput", "IllegalMove"]
