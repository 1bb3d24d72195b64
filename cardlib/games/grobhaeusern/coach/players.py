"""How the coach expects people to bet: by the odds, but loosely, and with bluffs.

`raw` is a hand's chance against random hands, and `heard` the raises that others have made.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardlib.games.grobhaeusern.odds import Ints

Floats = NDArray[np.float64]
Counts = Ints | int
WARNING = {1: 0.6, 2: 1.0}  # a raise on two cards says less than one on a whole hand
RESPECT = 0.5  # how much each raise lowers a player's hopes
OPTIMISM = 1.25  # people call a little more than the price allows
BLUFFS = 0.1  # the share of weak hands that raise anyway
WAITS = 0.08  # the share of strong hands that decline anyway
RAISING_EDGE = 0.25
OWN_RESPECT = 1.6  # in its later bets, the coached seat takes a raise more seriously than most do


def hope(raw: Floats, heard: Floats | float) -> Floats:
    return raw ** (1 + RESPECT * heard)


def edge(chance: Floats, rivals: Counts) -> Floats:
    """0 for a fair share of the wins, and 1 for all of them."""
    return (chance * (rivals + 1) - 1) / rivals


def call_price(cost: Counts, pot: Counts, owed: Counts, phase: int) -> Floats:
    """In the first phase, those behind are expected to pay what they owe too."""
    return np.asarray(cost / (pot + (owed if phase == 1 else cost)))


def calls(chance: Floats, price: Floats) -> Floats:
    """How often a player calls: half the time at the break-even point, and never surely."""
    worth = np.square(np.square(OPTIMISM * chance / price))
    return np.asarray(0.03 + 0.96 * worth / (1 + worth))


def raises(edge: Floats) -> Floats:
    keen = 1 / (1 + np.exp((RAISING_EDGE - edge) / 0.08))
    return np.asarray(BLUFFS + (1 - BLUFFS - WAITS) * keen)


def usual_size(edge: Floats, most: int) -> Ints:
    return np.maximum(1, np.rint(edge * most)).astype(np.int64)


def sized_by_strength(edge: Floats) -> Floats:
    """How often a raise has the usual size. Any other has a random one."""
    return np.where(edge > RAISING_EDGE, 0.5, 0.0)


class Turn(NamedTuple):
    """What the seat to bet knows, in each playout."""

    own: bool  # whether it is the coached seat
    deal: Ints
    raw: Floats  # against the rivals that are `counted`
    counted: Ints
    rivals: Ints
    heard: Floats

    @property
    def chance(self) -> Floats:
        if self.own:
            return np.asarray(self.raw ** (1 + OWN_RESPECT * self.heard / np.sqrt(self.counted)))
        return hope(self.raw, self.heard)


class Players(NamedTuple):
    most: int  # chips in a raise
    deals: int
    rng: np.random.Generator

    def _luck(self, turn: Turn) -> Floats:
        """The same for each option, so that their difference is not left to chance."""
        return self.rng.random((self.deals,))[turn.deal]

    def calls(self, turn: Turn, price: Floats) -> NDArray[np.bool_]:
        return turn.chance >= price if turn.own else self._luck(turn) < calls(turn.chance, price)

    def raises(self, turn: Turn) -> Ints:
        """The chips, or 0 to decline."""
        lead, most = edge(turn.chance, turn.rivals), self.most
        if turn.own:
            return np.where(lead > RAISING_EDGE, usual_size(1.5 * lead, most).clip(1, most), 0)
        any_size = 1 + (self._luck(turn) * most).astype(np.int64)
        size = np.where(
            self._luck(turn) < sized_by_strength(lead), usual_size(lead, most), any_size
        )
        return np.asarray(size * (self._luck(turn) < raises(lead)))
