"""What all games share: a state is one deal, a view is what one seat knows of it."""

from __future__ import annotations

import random
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar, cast

from cardlib.cards import BY_CODE, Card, Drawable, Hand
from cardlib.cards.typed import read_codes, rows, without_labels
from cardlib.game.dealing import Seed
from cardlib.message import BadInput, Message, Seat, check_number, quoted
from cardlib.text import catalogue, from_outside, said_of

if TYPE_CHECKING:
    from cardlib.game.advice import Verdict
    from cardlib.game.saving import SavedForms

# A hand as one seat sees it: None stands for a card that it cannot see.
SeenHand = tuple[Card | None, ...]
# A score sheet: what was played, and each seat's score for it.
Rows = tuple[tuple[Message, tuple[int, ...]], ...]
SPECTATOR = -1  # the seat of a view that belongs to nobody at the table
_T = TypeVar("_T")


class IllegalMove(BadInput):
    """A well-formed move that the rules forbid. `reason` names the rule and its proof."""


@dataclass(frozen=True)
class Item:
    """One line of a result: the `reason` for it, and its `value`."""

    reason: Message
    value: int


class Result(Protocol):
    @property
    def scores(self) -> tuple[int, ...]: ...


class Spoken(Protocol):
    """A move that is no card, such as a bid. `str` gives the text that `play` takes."""

    @property
    def name(self) -> Message: ...


Move = Card | Spoken
M_co = TypeVar("M_co", bound=Move, covariant=True)


class View(Protocol[M_co]):
    """All that one seat may know. It holds no reference to the state."""

    @property
    def game(self) -> str:
        """The name under which its game is registered."""

    @property
    def seat(self) -> int:
        """The seat whose view it is."""

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None when the deal is over."""

    @property
    def hands(self) -> tuple[SeenHand, ...]:
        """The cards of each seat, with None for one that this seat cannot see."""

    def legal_moves(self) -> tuple[M_co, ...]:
        """This seat's moves; none while another seat is to act."""

    def objection(self, move: Move | str) -> Message | None:
        """Why this seat may not make the `move` now, or None if it may."""


AnyView = View[Move]
V_co = TypeVar("V_co", bound=AnyView, covariant=True)


class State(Protocol[M_co, V_co]):
    """One deal. It never changes: `play` returns the next state."""

    @property
    def game(self) -> str:
        """The name under which its game is registered."""

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None when the deal is over."""

    @property
    def hands(self) -> Sequence[Sequence[Card]]:
        """The cards that each seat holds."""

    @property
    def history(self) -> tuple[M_co, ...]:
        """The moves that led to it."""

    def legal_moves(self) -> tuple[M_co, ...]:
        """The moves of the seat to act. `str(move)` is a text that `play` takes."""

    def play(self, move: Move | str) -> State[M_co, V_co]:
        """The state after a `move`, or its text. This state stays as it is.

        A move that the rules forbid raises `IllegalMove`, which names the rule.

        >>> schafkopf.deal(seed=1).play("pass").play("weiter").to_act
        2
        """

    def view(self, seat: int) -> V_co:
        """What a `seat` knows: its own cards, and all that happened in the open."""

    def spectate(self, shown: Container[int] = ()) -> V_co:
        """What everybody knows, and the hands of the seats `shown`, but nothing that follows."""

    def result(self) -> Result | None:
        """None until the deal is over; then its `scores` have a number for each seat."""

    def __hash__(self) -> int: ...


AnyState = State[Move, AnyView]
S = TypeVar("S", bound=AnyState)
V = TypeVar("V", bound=AnyView)


class Match(Protocol[S]):
    """A score sheet that can deal its next deal."""

    @property
    def rows(self) -> Rows:
        """What was played in each deal, and each seat's score for it."""

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's score so far."""

    @property
    def length(self) -> int | None:
        """Its number of deals, if that is fixed."""

    @property
    def over(self) -> bool:
        """Whether its last deal has been written down."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the best total."""

    def deal(self, seed: Seed = None) -> S:
        """The next deal, shuffled by `seed`."""

    def after(self, state: S) -> Self:
        """The sheet with this finished `state` written down."""


@dataclass(frozen=True)
class Choice:
    """What a bot answers with: its `move`, and the `reason` for it."""

    move: Move
    reason: Message  # may betray the bot's cards: show it only once the deal is over


Bot = Callable[[V, random.Random], Choice]


@dataclass(frozen=True)
class Game(Generic[S, V]):
    """All that shared code knows of a game. mypy checks here that its parts fit each other."""

    name: str
    deal: Callable[[Seed], S]
    saved: SavedForms[S]
    bots: Mapping[str, Bot[V]]  # by level
    usual_pack: str = "bavarian"
    low_wins: bool = False  # its scores are penalties
    # The verdict on a move, or without one the hint.
    judge: Callable[[V, random.Random, Move | str | None], Verdict] | None = None


# Shared code holds games of unknown types, and hands each only its own states and views.
AnyGame = Game[Any, Any]
AnyMatch = Match[Any]
_LOADERS: dict[str, Callable[[], AnyGame]] = {}


def register(
    name: str, load: Callable[[], AnyGame], texts: Mapping[str, Mapping[str, str]] | None = None
) -> None:
    """Make a game known. `load` runs once, when the game is first needed.

    A game outside this package brings its message templates as `texts`, by language and key.
    """
    _LOADERS[name] = cache(load)
    for language, templates in (texts or {}).items():
        catalogue(language).update(templates)


def game_named(name: str) -> AnyGame:
    if name not in _LOADERS:
        raise BadInput(Message("input.one_of", text=quoted(name), known=tuple(_LOADERS)))
    return _LOADERS[name]()


def games() -> Iterator[AnyGame]:
    """Each is loaded only when its turn comes."""
    return map(game_named, _LOADERS)


def game_of(thing: AnyState | AnyView) -> AnyGame:
    return game_named(thing.game)


def _share_docstrings(protocol: type, kind: type) -> None:
    """A method or property without words of its own gets the protocol's."""
    for name, told in vars(protocol).items():
        member = getattr(kind, name, None)
        if isinstance(member, FunctionType | property) and name[0] != "_" and not member.__doc__:
            member.__doc__ = told.__doc__


class BaseState(Drawable, Generic[V_co]):
    """What the states of all games have in common."""

    __slots__ = ()
    hands: Sequence[Sequence[Card]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _share_docstrings(State, cls)

    def view(self, seat: int) -> V_co:
        check_number("seat", seat, 0, len(self.hands) - 1)
        return self._view(seat, [seat])

    def spectate(self, shown: Container[int] = ()) -> V_co:
        return self._view(SPECTATOR, shown)

    def _view(self, seat: int, visible: Container[int]) -> V_co:
        raise NotImplementedError


class SeatView(Drawable):
    """What the views of all games have in common."""

    seat: int
    hands: tuple[SeenHand, ...]

    def __init_subclass__(cls) -> None:
        _share_docstrings(View, cls)

    @property
    def hand(self) -> Hand:
        """The seat's own cards, as far as it may see them."""
        own = () if self.seat == SPECTATOR else self.hands[self.seat]
        return Hand(card for card in own if card)

    @property
    def bottom(self) -> int:
        """The seat that is drawn nearest."""
        return 0 if self.seat == SPECTATOR else self.seat


class BaseMatch:
    """What the matches of all games have in common."""

    rows: Rows
    players = 4
    low_wins = False

    def __init_subclass__(cls) -> None:
        _share_docstrings(Match, cls)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(scores[seat] for _, scores in self.rows) for seat in range(self.players))

    @property
    def winners(self) -> tuple[int, ...]:
        best = min(self.totals) if self.low_wins else max(self.totals)
        return tuple(seat for seat, total in enumerate(self.totals) if total == best)


def as_seen(
    hands: Sequence[Sequence[Card]],
    visible: Container[int],
    arrange: Callable[[Sequence[Card]], Hand] = Hand,
) -> tuple[SeenHand, ...]:
    """The hands of the visible seats, and of the others only their sizes."""
    return tuple(arrange(h) if s in visible else (None,) * len(h) for s, h in enumerate(hands))


def turn_objection(seat: int, to_act: int | None) -> Message | None:
    if to_act is None:
        return Message("move.deal_over")
    return None if seat == to_act else Message("move.not_your_turn", seat=Seat(to_act))


def equal_shares(total: int, players: int, first: int) -> tuple[int, ...]:
    """Points do not split, so odd ones go one each from the seat `first` on."""
    each, odd = divmod(total, players)
    return tuple(each + ((seat - first) % players < odd) for seat in range(players))


def replaced(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def after_move(state: S, move: Move | str) -> S:
    """`state.play(move)`, for code that is generic in the game: a deal never changes its game."""
    return cast(S, state.play(move))


def replay(
    start: S,
    moves: Iterable[Move | str],
    read: Callable[[S, str], str] = lambda _, move: move,
) -> tuple[S, ...]:
    """The state before each move, and the last one. A refusal names the move and its seat."""
    states = [start]

    def play(move: str) -> None:
        state = states[-1]
        try:
            states.append(after_move(state, read(state, move)))
        except BadInput as error:
            raise type(error)(_refused(state, len(states), move, error.reason)) from None

    for move in map(str, moves):
        try:
            play(move)
        except IllegalMove:
            raise
        except BadInput as unreadable:
            # It may be several moves with only spaces between them: "wenz pass pass pass".
            try:
                for word in move.split() or [move]:
                    play(word)
            except BadInput as error:
                raise error if isinstance(error, IllegalMove) else unreadable from None
    return tuple(states)


def _refused(state: AnyState, number: int, move: str, why: Message) -> Message:
    if state.to_act is None:
        return Message("walk.bad_move", number=number, move=quoted(move), why=why)
    seat, why = Seat(state.to_act), said_of(why, state.to_act)
    refusal = Message("walk.bad_move_of", number=number, move=quoted(move), seat=seat, why=why)
    return from_outside(refusal, len(state.hands))


def split_moves(text: str) -> list[str]:
    """Moves parted by commas or lines. Cards need only spaces, and a trick may have a label."""
    moves: list[str] = []
    for row in rows(text):
        for part in without_labels(row)[1].split(","):
            moves += _cards_in(part.strip())
    return [move for move in moves if move]


def _cards_in(text: str) -> list[str]:
    """Several cards as their codes, and anything else as it is."""
    with suppress(BadInput):
        if text not in BY_CODE and len(codes := read_codes(text)) > 1:
            return codes
    return [text]


def finished_result(result: _T | None) -> _T:
    if result is None:
        raise BadInput(Message("move.deal_not_over"))
    return result
