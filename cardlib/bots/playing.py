"""Bots play a deal to its end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from cardlib.bots.choosing import BotError, Player, choose
from cardlib.game import AnyState, AnyView, Move
from cardlib.game.dealing import plain_seed
from cardlib.message import BadInput, Message, quoted


def _turns(
    state: AnyState, players: Sequence[Player], seed: str
) -> Iterator[tuple[AnyView, Move, AnyState]]:
    """Each view, its move and the state after that. The `players` take the seats in turn."""
    if not hasattr(state, "play"):
        raise BadInput(Message("bot.not_a_state", text=quoted(state)))
    moves: list[str] = []
    while (seat := state.to_act) is not None:
        view = state.view(seat)
        try:
            move = choose(view, players[seat % len(players)], f"{seed}/{len(moves)}").move
        except BotError as error:
            reason = Message("bot.in_deal", why=error.reason, seed=seed, moves=", ".join(moves))
            raise BotError(reason, error.fault, error.view, state) from error.__cause__
        state = state.play(move)
        moves.append(str(move))
        yield view, move, state


def played_out(state: AnyState, players: Sequence[Player], seed: str) -> AnyState:
    states = [state, *(after for _, _, after in _turns(state, players, seed))]
    return states[-1]


def play_out(state: AnyState, bot: Player = "steady", seed: int | str = 0) -> Any:
    """The finished deal, with the `bot` on every seat from this `state` on. `seed` is for its luck.

    >>> len(bots.play_out(quodlibet.deal(seed=1, contract="minus")).tricks)
    8
    """
    return played_out(state, [bot], str(plain_seed(seed)))


def decisions(
    state: AnyState, bot: Player = "steady", seed: int | str = 0
) -> list[tuple[AnyView, Move]]:
    """As `play_out` of this `state`, `bot` and `seed`: each view with a choice, and its move.

    >>> view, move = bots.decisions(schafkopf.deal(seed=1))[0]
    >>> view.seat, move in view.legal_moves()
    (0, True)
    """
    played = _turns(state, [bot], str(plain_seed(seed)))
    return [(view, move) for view, move, _ in played if len(view.legal_moves()) > 1]
