"""Grobhäusern and Scherwenzel. Read in this order: combinations, betting, state."""

from cardlib.games.grobhaeusern.betting import Bet
from cardlib.games.grobhaeusern.combinations import Rules, Value, evaluate, kind_name
from cardlib.games.grobhaeusern.setup import Match, deal, position
from cardlib.games.grobhaeusern.state import Result, State, View

__all__ = [
    "Bet",
    "Match",
    "Result",
    "Rules",
    "State",
    "Value",
    "View",
    "deal",
    "evaluate",
    "kind_name",
    "position",
]
