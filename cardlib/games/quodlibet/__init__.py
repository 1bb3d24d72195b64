"""Quodlibet. Scores are penalties. Read in this order: contracts, trick_deal, snack, setup."""

from cardlib.games.quodlibet.contracts import ROUNDS, Penalty, Result, Rules
from cardlib.games.quodlibet.setup import Match, State, View, deal, position

__all__ = ["ROUNDS", "Match", "Penalty", "Result", "Rules", "State", "View", "deal", "position"]
