"""Bavarian Schafkopf. Read in this order: contracts, auction, duties, scoring, state, view.

The table rules are pieces of their own: doubling, spoken, hochzeit, ramsch and stock. `terms` puts
the phases before the first card in order. `row` scores a hand of which only the outcome is known.
"""

from cardlib.games.schafkopf.asking import chance_trumped, rule_of_play, why_not_call, why_not_play
from cardlib.games.schafkopf.auction import Bid, Naming
from cardlib.games.schafkopf.contracts import (
    Contract,
    Rules,
    Tariff,
    callable_aces,
    card_points,
    read_contract,
)
from cardlib.games.schafkopf.scoring import Result
from cardlib.games.schafkopf.setup import Match, deal, position
from cardlib.games.schafkopf.state import State
from cardlib.games.schafkopf.view import View

__all__ = [
    "Bid",
    "Contract",
    "Match",
    "Naming",
    "Result",
    "Rules",
    "State",
    "Tariff",
    "View",
    "callable_aces",
    "card_points",
    "chance_trumped",
    "deal",
    "position",
    "read_contract",
    "rule_of_play",
    "why_not_call",
    "why_not_play",
]
