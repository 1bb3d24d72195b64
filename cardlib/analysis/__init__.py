"""What can be worked out about a position: verdicts, exact values and odds."""

from cardlib.analysis.judging import judge
from cardlib.games.schafkopf.analysis.solver import card_values, solve

__all__ = ["card_values", "judge", "solve"]
