"""One move by one bot. Somebody's own bot is checked, and named when it fails."""

from __future__ import annotations

import random
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cardlib.cards import Card, Hand, parse_card
from cardlib.cards.words import fold
from cardlib.game import AnyGame, AnyState, AnyView, Choice, Move, game_of
from cardlib.game.dealing import Seed, seeded
from cardlib.message import BadInput, Message, Seat, quoted
from cardlib.text import LANGUAGES, Voice, from_outside, said_of

OwnBot = Callable[[Any, random.Random], Move | str | Choice]
Player = str | OwnBot


class BotError(BadInput):
    """A bot of your own has raised an error, or has answered with no legal move.

    `view` is what it saw. After `compare`, `state` is the whole deal at that moment.
    `fault` says what went wrong and betrays no card; `reason` adds the details and the position.
    """

    def __init__(
        self, reason: Message, fault: Message, view: AnyView, state: AnyState | None = None
    ) -> None:
        super().__init__(reason)
        self.fault, self.view, self.state = fault, view, state


def choose(view: AnyView, level: Player = "steady", seed: Seed = None) -> Choice:
    """A move for the seat of `view`, with the reason. One view and `seed` give one move.

    `level` is "beginner", "steady", "strong", or a function of your own. That gets the view and
    a `random.Random`, and returns a move or its text.

    >>> def last_move(view, rng):
    ...     return view.legal_moves()[-1]
    >>> print(bots.choose(schafkopf.deal(seed=1).view(0), last_move).move)
    solo
    """
    if not hasattr(view, "game") or not hasattr(view, "objection"):
        raise BadInput(Message("bot.needs_view"))
    game = game_of(view)
    check_player(game, level)
    if not view.legal_moves():
        raise BadInput(Message("bot.not_to_act", number=view.seat))
    if isinstance(level, str):
        return game.bots[level](view, seeded(seed))
    return _own_choice(level, view, seeded(seed))


def check_player(game: AnyGame, player: object) -> None:
    if not callable(player) and not (isinstance(player, str) and player in game.bots):
        raise BadInput(Message("bot.unknown", text=quoted(player), known=tuple(game.bots)))


def name_of(player: Player) -> str:
    inner = getattr(player, "func", player)  # of a functools.partial
    return inner if isinstance(inner, str) else getattr(inner, "__name__", type(inner).__name__)


def _own_choice(bot: OwnBot, view: AnyView, rng: random.Random) -> Choice:
    name, seat = name_of(bot), Seat(view.seat)
    try:
        answer = bot(view, rng)
    except Exception as error:
        fault = Message("bot.raised", name=name, seat=seat, error=type(error).__name__)
        raise _failure(fault, _cause(error), view) from error
    if not isinstance(answer, Choice):
        answer = Choice(answer, Message("bot.own_reason", name=name))  # type: ignore[arg-type]
    if (move := _legal_move(view, answer.move)) is not None:
        return Choice(move, answer.reason)
    fault = Message("bot.illegal", name=name, seat=seat)
    detail = Message("bot.answered", text=quoted(answer.move), why=_objection(view, answer.move))
    raise _failure(fault, detail, view)


def _legal_move(view: AnyView, answer: object) -> Move | None:
    legal = view.legal_moves()
    if not isinstance(answer, str):
        return next((move for move in legal if type(move) is type(answer) and move == answer), None)
    for move in legal:
        names = [] if isinstance(move, Card) else [Voice(each)(move.name) for each in LANGUAGES]
        if fold(answer.strip()) in map(fold, (str(move), *names)):
            return move
    with suppress(BadInput):
        return _legal_move(view, parse_card(answer))
    return None


def _objection(view: AnyView, answer: object) -> Message:
    with suppress(BadInput):
        if isinstance(answer, Card | str) and (objection := view.objection(answer)):
            return said_of(objection, view.seat)
    return Message("bot.return_a_move")


def _cause(error: Exception) -> Message:
    """A notebook shows no traceback for bad input, so the message names the bot's own line."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    if not own:
        return Message("bot.call_failed", text=str(error))
    return Message("bot.in_line", text=str(error), line=str(own[-1].lineno), name=own[-1].name)


def _failure(fault: Message, detail: Message, view: AnyView) -> BotError:
    hand = " ".join(str(card or "?") for card in view.hands[view.seat])
    trick = Hand(card for card in getattr(getattr(view, "trick", None), "cards", ()) if card)
    reason = Message(
        "bot.failed",
        fault=fault,
        detail=detail,
        number=view.seat,
        hand=hand,
        trick=Message("bot.trick", cards=str(trick)) if trick else "",
        legal=", ".join(map(str, view.legal_moves())),
    )
    return BotError(from_outside(reason, len(view.hands)), fault, view)
