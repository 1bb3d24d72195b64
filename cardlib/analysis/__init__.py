"""What can be worked out about a position: exact values, deductions and odds."""

from cardlib.games.schafkopf.analysis.solver import card_values, solve

__all__ = ["card_values", "solve"]
