"""A deal of any game as readable text: its rules, its cards and its moves."""

from __future__ import annotations

from typing import Any

from cardlib.game import AnyState, files, game_named, game_of, games, replay, split_moves
from cardlib.game.saving import Fields, Log, checked
from cardlib.message import BadInput, Message

__all__ = ["dumps", "loads", "read_log"]

VERSION = 3


def dumps(state: AnyState) -> str:
    """The record of a `state`, finished or not. It holds every card, the hidden ones too.

    >>> state = schafkopf.deal(seed=1).play("pass")
    >>> records.loads(records.dumps(state)) == state
    True
    """
    if not hasattr(state, "spectate"):
        raise BadInput(Message("record.needs_state"))
    saved = game_of(state).saved
    rules, deal = saved.write(state)
    moves = ", ".join(map(str, saved.moves(state)))
    body = {"game": state.game, "rules": rules, "deal": deal, "moves": moves}
    return files.write("record", saved.version(state), body)


def loads(text: str | bytes) -> Any:
    """Replay a record's `text` through the engine. What is wrong with it raises a ValueError.

    The type of the state depends on the game that the record names. A Schafkopf hand may also be
    one line, as other programs write it: "Rufspiel Blaue von 1: so h9 ha h8 …".
    """
    return history(text)[-1]


def read_log(data: str | bytes) -> Log[Any]:
    """The `data` of a NetSchafkopf log: its finished `deals`, and those `skipped` and why."""
    text = files.decode(data)
    if not text.strip():
        raise BadInput(Message("file.empty"))
    for game in games():
        if log := game.saved.read_log(text):
            return log
    raise BadInput(Message("log.foreign"))


def history(text: str | bytes) -> tuple[AnyState, ...]:
    """Every state of a record, from before its first move."""
    text = files.decode(text)
    for game in () if text.lstrip().startswith("{") else games():
        if states := game.saved.read_line(text):
            return states
    found: Fields = {"rules": {}}
    found |= files.read(text, "record", VERSION)
    body = checked(found, game=str, rules=dict, deal=dict, moves=(str, list))
    lines = [body["moves"]] if isinstance(body["moves"], str) else body["moves"]
    if not all(isinstance(line, str) for line in lines):
        raise BadInput(Message("file.bad_field", name="moves"))
    saved = game_named(body["game"]).saved
    try:
        start = saved.read(body["rules"], body["deal"])
    except BadInput as error:
        raise BadInput(Message("record.bad_deal", why=error.reason)) from None
    return replay(start, split_moves("\n".join(lines)), saved.read_move)
