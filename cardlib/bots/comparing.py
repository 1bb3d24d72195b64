"""Many seeded deals between two bots, each played twice with the sides swapped."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypedDict

from cardlib.bots.choosing import Player, name_of
from cardlib.bots.playing import played_out
from cardlib.game import AnyState, game_named, game_of
from cardlib.game.dealing import plain_seed
from cardlib.message import BadInput, Message, check_number, quoted

BAR_WIDTH = 20


class Row(TypedDict):
    deal: int
    seed: str
    score: float
    other_score: float
    gain: float
    mean: float
    low: float
    high: float


class _Rows(list[Row]):
    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """In a notebook, the last row says it all, and a thousand would bury the page."""
        printer.text(f"[...,\n {self[-1]}]" if self[1:] else repr(self))


def compare(
    bot: Player,
    other: Player = "steady",
    deals: int = 100,
    game: str | Callable[[str], AnyState] = "schafkopf",
    seed: int | str = 0,
    progress: bool = True,
) -> list[Row]:
    """Play `deals` deals between `bot` and `other`, each a level or a function as in `choose`.

    Every deal is played twice: `bot` has the even seats, and then the odd ones. `game` is a game's
    name, or a function that makes a state from a seed. Each `seed` gives deals of its own.
    `progress` shows a bar.

    There is one dict for each deal, so `pandas.DataFrame` takes the list:

    deal, seed          its number from 1, and the seed that deals it again
    score, other_score  what each bot scored, on average over the seats
    gain                by how much `bot` did better; in Quodlibet, fewer points are better
    mean, low, high     the mean gain so far, and its 95% interval by Student's t; that is
                        infinite for as long as all gains are the same

    >>> last = bots.compare("steady", "beginner", 40, "quodlibet", progress=False)[-1]
    >>> last["deal"], last["low"] > 0
    (40, True)
    """
    check_number("deals", deals, 1, 10**7)
    deal = game if callable(game) else game_named(game).deal
    rows = _Rows()
    total = squares = 0.0
    for number in range(1, deals + 1):
        own_seed = f"{plain_seed(seed)}/{number}"
        start = deal(own_seed)
        if not hasattr(start, "play"):
            raise BadInput(Message("bot.needs_state", text=quoted(start)))
        score, other_score = _both_ways(start, bot, other, own_seed)
        gain = other_score - score if game_of(start).low_wins else score - other_score
        total, squares = total + gain, squares + gain**2
        mean, error = total / number, _error(number, total, squares)
        rows.append(
            Row(
                deal=number,
                seed=own_seed,
                score=score,
                other_score=other_score,
                gain=gain,
                mean=mean,
                low=mean - error,
                high=mean + error,
            )
        )
        if progress:
            _show_bar(f"{name_of(bot)} – {name_of(other)}", number, deals)
    return rows


def _both_ways(start: AnyState, bot: Player, other: Player, seed: str) -> tuple[float, float]:
    """Each bot plays each hand once, so the luck of the deal falls on both alike."""
    first, second = _scores(start, (bot, other), seed), _scores(start, (other, bot), seed)
    own, others = sum(first[::2]) + sum(second[1::2]), sum(first[1::2]) + sum(second[::2])
    return own / len(first), others / len(first)


def _scores(state: AnyState, players: Sequence[Player], seed: str) -> tuple[int, ...]:
    result = played_out(state, players, seed).result()
    assert result is not None
    return result.scores


def _error(count: int, total: float, squares: float) -> float:
    """Half the width of the mean's 95% interval. A few ties in a row must not look certain."""
    if math.isclose(squares, total**2 / count):
        return math.inf
    variance = (squares - total**2 / count) / (count - 1)
    return _student(count - 1) * math.sqrt(variance / count)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t: from the table, and then by Fisher's series."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    terms = (1.95996, 2.37227, 2.82250, 2.55585, 1.58953)
    return sum(term / freedom**power for power, term in enumerate(terms))


def _show_bar(label: str, done: int, deals: int) -> None:
    filled = BAR_WIDTH * done // deals
    if done == 1 or filled > BAR_WIDTH * (done - 1) // deals:
        line = f"\r{label} {'█' * filled:·<{BAR_WIDTH}} {done}/{deals}"
        print(line, end="\n" if done == deals else "", file=sys.stderr, flush=True)
