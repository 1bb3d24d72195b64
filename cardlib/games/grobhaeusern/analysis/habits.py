"""How the coach expects people to bet: by the odds, but loosely, and with bluffs.

`raw` is a hand's chance against random hands, and `heard` the raises that others have made.
"""

from __future__ import annotations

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


def hope(raw: Floats, heard: Floats | float) -> Floats:
    return raw ** (1 + RESPECT * heard)


def edge(chance: Floats, rivals: Counts) -> Floats:
    """0 for a fair share of the wins, and 1 for all of them."""
    return (chance * (rivals + 1) - 1) / rivals


def price(cost: Counts, pot: Counts, owed: Counts, phase: int) -> Floats:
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
