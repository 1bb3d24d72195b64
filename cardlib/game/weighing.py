"""A seat's options, played out on the same sampled deals and set against each other."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardlib.game import Move
from cardlib.game.advice import Estimate

M = TypeVar("M", bound=Move)
Floats = NDArray[np.float64]


def estimate(samples: Floats) -> Estimate:
    return Estimate(float(samples.mean()), float(samples.std() / len(samples) ** 0.5))


def typical(gaps: Floats, among: NDArray[np.bool_]) -> int | None:
    """Of the deals that are flagged, one with the middle gap."""
    deals = np.flatnonzero(among)
    if not len(deals):
        return None
    return int(deals[np.argsort(gaps[deals], kind="stable")[len(deals) // 2]])


@dataclass(frozen=True, eq=False)
class Weighing(Generic[M]):
    worth: Mapping[M, Floats]  # of each option in each deal; more is better

    def gaps(self, move: M, other: M) -> Floats:
        return self.worth[move] - self.worth[other]

    def gain(self, move: M, other: M) -> Estimate:
        return estimate(self.gaps(move, other))

    def ranked(self, among: Iterable[M] = ()) -> list[M]:
        """These options, or all of them, from the best on average down."""
        return sorted(tuple(among) or self.worth, key=lambda move: -self.worth[move].mean())

    def estimates(self) -> dict[Move, Estimate]:
        return {move: estimate(worth) for move, worth in self.worth.items()}

    def advised(self, usual: M, rivals: Iterable[M], hurdle: Callable[[M, float], float]) -> M:
        """The usual move, unless a rival's gain clears its hurdle; then the clearest such rival.

        `hurdle` gets a rival and the standard error of its gain. So the advice stays with what
        the course teaches where the difference is small, or may be chance.
        """

        def clearance(move: M) -> float:
            gain = self.gain(move, usual)
            return 0 if move == usual else gain.mean - hurdle(move, gain.error)

        return max((usual, *rivals), key=clearance)
