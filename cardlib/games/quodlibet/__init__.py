"""Quodlibet. Scores are penalties. Read in this order: contracts, trick_deal, snack, setup."""

from cardlib.games.quodlibet.contracts import ROUNDS, Penalty, Result, Rules
from cardlib.games.quodlibet.setup import Match, deal, position

__all__ = ["ROUNDS", "Match", "Penalty", "Result", "Rules", "deal", "position"]
