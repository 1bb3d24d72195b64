"""Whether a board can be seen and tapped without scrolling."""

from pathlib import Path

SIZES = [(390, 664), (360, 560), (750, 340), (1024, 768)]
CHECK = Path(__file__).with_name("on_screen.js").read_text("utf-8")


def off_screen(board):
    """The cards, moves and verdicts that are out of sight, and what is too small for a finger."""
    return board.evaluate(f"board => {{ {CHECK}; return faultsOf(board) }}")
