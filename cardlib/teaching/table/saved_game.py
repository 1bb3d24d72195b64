"""A game in progress is kept as its settings, seed and moves, so no hidden card is in the page."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from cardlib.game.files import Json

_Game = TypeVar("_Game")


@dataclass(frozen=True)
class SavedGame(Generic[_Game]):
    """Under which entry of the progress a game is kept, and how it is taken up again."""

    key: str
    # Deals the first deal again from settings and a seed. Without a seed it is a new game.
    begin: Callable[[Mapping[str, str], int | None], _Game] = field(compare=False)
    settings: Mapping[str, str] = field(default_factory=dict)
    earlier: tuple[str, ...] = ()  # the moves of each finished deal

    def entry(self, seed: int, moves: str) -> dict[str, Json]:
        return {"seed": seed, "settings": dict(self.settings), "deals": [*self.earlier, moves]}
