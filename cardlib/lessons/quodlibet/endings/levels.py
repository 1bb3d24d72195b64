"""Quodlibet endings for practice, from deals that `steady` bots have played."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from cardlib.games import quodlibet
from cardlib.games.quodlibet.bots import aims
from cardlib.games.quodlibet.contracts import SCORING
from cardlib.games.quodlibet.trick_deal import BLIND, OPEN, TrickState
from cardlib.lessons.quodlibet.endings import QuodlibetEnding
from cardlib.lessons.quodlibet.stage import STAGE
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.table.puzzles import Level, stored_for

LEVELS = {
    1: Level(cards=2, chance=(0.5, 0.5), by_thumb=1),
    2: Level(cards=3, chance=(0.25, 0.5), by_thumb=0.75),
    3: Level(cards=4, chance=(0.22, 0.34), by_thumb=0.5),
    4: Level(cards=4, chance=(0, 0.2), by_thumb=0.25),
    5: Level(cards=5, chance=(0, 0.13), by_thumb=0),
}
FOUND = Path(__file__).with_name("found.toml")
# With open cards Good Hunting is Minus, and the ideas say too little of Bad Neighbor.
CONTRACTS = tuple(name for name in SCORING if name not in (BLIND, OPEN, "bad_neighbor"))


def played_endings(seed: int, cards: int) -> dict[str, QuodlibetEnding]:
    """The four turns of one trick, by their short forms. Earlier tricks are off the score."""
    state = quodlibet.deal(seed, contract=CONTRACTS[seed % len(CONTRACTS)])
    assert isinstance(state, TrickState)
    endings = {}
    while (seat := state.to_act) is not None and len(state.tricks) <= 8 - cards:
        if len(state.tricks) == 8 - cards:
            start = replace(state, tricks=(), first_trick=9 - cards)
            endings[f"{seed}/{seat}"] = QuodlibetEnding(start, seat)
        state = state.play(aims.steady(state.view(seat)).move)
    return endings


def fresh_ending(level: int, seed: int, *, one_try: bool = False, position: str = "") -> Goal:
    """The goal is stored, since a search of five cards would make a learner wait."""
    deal, seat, target = stored_for(FOUND, level, seed).split("/")
    ending = played_endings(int(deal), LEVELS[level].cards)[f"{deal}/{seat}"]
    goal = Goal(STAGE, ending.start, ending.seat, seed, ending=ending, target=int(target))
    return replace(goal, topic="quodlibet_endings", level=level, one_try=one_try, position=position)
