"""Where a tournament's lines parted, as the projector's link carries it: no name, only counts."""

from __future__ import annotations

import re
from urllib.parse import urlencode

from cardlib.game import AnyState, replay
from cardlib.message import BadInput, Message, quoted
from cardlib.records import position_code
from cardlib.teaching.classroom.tournament import Fork
from cardlib.teaching.scene.parts import Grid, Text
from cardlib.teaching.table.stage import stage_of


def query(start: AnyState, fork: Fork) -> str:
    code = position_code.encode(replay(start, fork.moves)[-1], frozenset({0}), undealt=True)
    lines = ",".join(f"{move}:{pupils}:{mean:.1f}" for move, pupils, mean in fork.branches)
    return urlencode({"code": code, "lines": lines})


def table(state: AnyState, lines: str) -> Grid:
    rows: list[tuple[Text, ...]] = []
    for branch in lines.split(","):
        found = re.fullmatch(r"(.+):(\d{1,4}):(-?\d{1,7}\.\d)", branch)
        if not found:
            raise BadInput(Message("code.mistyped", text=quoted(lines)))
        move = state.play(found[1]).history[-1]
        name = stage_of(state).move_name(state.view(state.to_act or 0), move)
        rows.append((name, int(found[2]), Message("homework.mean", mean=float(found[3]))))
    head = tuple(Message(f"homework.{column}") for column in ("move", "chosen_by", "mean_score"))
    return Grid(Message("homework.parted"), tuple(rows), head)
