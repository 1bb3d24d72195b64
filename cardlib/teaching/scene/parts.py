"""What is on screen, as data. `cardlib.boards.render` draws it and knows nothing of any game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import chain
from typing import Literal

from cardlib.cards import Card, Hand
from cardlib.message import Message, Seat
from cardlib.teaching.scene.actions import Action, Verb

Text = Message | Card | Hand | Seat | str | int
# past: an earlier trick; pack: all 32; line and piles: a Snack layout; slip: a hand on paper
RowStyle = Literal["spread", "fan", "past", "pack", "line", "piles", "slip"]
Team = Literal["ally", "rival"]
Options = Mapping[object, Text]  # what to call each value
PACES = ("slow", "steady", "quick")
FOLDED = ("further_rules", "prices")  # the groups of settings that a beginner need not see


class Mark(StrEnum):
    NONE = ""
    SELECTED = "selected"
    RIGHT = "right"
    WRONG = "wrong"
    GONE = "gone"  # the gap that a card has left
    SLOT = "slot"  # an empty place for a card
    PRIMARY = "primary"  # the button that leads on
    FAINT = "faint"  # an illegal or poor move, which can be tried all the same

    def when(self, condition: bool) -> Mark:
        return self if condition else Mark.NONE


class Tone(StrEnum):
    NONE = ""
    RIGHT = "right"
    WRONG = "wrong"
    HINT = "hint"


@dataclass(frozen=True)
class Face:
    """A card on the table: face down if `card` is None, clickable if it has an action."""

    card: Card | None
    action: Action | None = None
    mark: Mark = Mark.NONE
    trump: bool = False
    caption: Text | None = None
    pack: str | None = None  # drawn in this pack, whichever the learner chose
    toggle: bool = False


@dataclass(frozen=True)
class Button:
    label: Text
    action: Action | None  # None: shown, but disabled
    mark: Mark = Mark.NONE
    key: str = ""  # keyboard keys that press it; such a button may be pressed in quick succession
    toggle: bool = False
    upload: bool = False  # asks for a file, whose text is the action's value
    name: Text | None = None  # for screen readers, where the label is only a sign
    digits: bool = False  # as a scene's `entry`, it brings up a phone's number keys


@dataclass(frozen=True)
class Row:
    faces: tuple[Face, ...]
    label: Text | None = None
    style: RowStyle = "spread"


@dataclass(frozen=True)
class Place:
    """One seat at the table."""

    seat: int
    hand: tuple[Face, ...] = ()
    played: Face | None = None
    tags: tuple[Text, ...] = ()
    team: Team | None = None  # once that is known
    active: bool = False
    chips: int = 0  # its stake
    marker: Text | None = None  # a token that moves from seat to seat
    out: bool = False


@dataclass(frozen=True)
class Chips:
    label: Text
    count: int


@dataclass(frozen=True)
class Table:
    places: tuple[Place, ...]  # clockwise, from the seat at the bottom
    collector: int | None = None  # where the played cards go when they leave
    centre: tuple[Chips | Row, ...] | None = None  # what lies in the middle instead of a trick
    leader: int = 0


@dataclass(frozen=True)
class Grid:
    """A score sheet or an itemised result."""

    title: Text
    rows: tuple[tuple[Text, ...], ...]
    head: tuple[Text, ...] = ()
    foot: tuple[Text, ...] = ()
    wordy: bool = False  # its cells hold sentences, not numbers
    note: Text | None = None


@dataclass(frozen=True)
class Sheet:
    """A score pad's page, with a column for each player. Its head and foot stay in sight."""

    grid: Grid
    opens: tuple[Action, ...] = ()  # what a tap on each row's name does


@dataclass(frozen=True)
class Stepper:
    label: Text
    figure: Text
    fewer: Action | None
    more: Action | None


@dataclass(frozen=True)
class Ladder:
    """The order of cards or combinations, highest first, beside the table."""

    title: Text
    rungs: tuple[Text, ...]
    note: Text
    held: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Bar:
    label: Text
    share: float
    figure: Text
    exact: float | None = None  # drawn as a mark that a simulated bar should settle on
    marked: bool = False


@dataclass(frozen=True)
class Bars:
    title: Text
    bars: tuple[Bar, ...]
    upright: bool = False  # columns, as for a distribution


@dataclass(frozen=True)
class Line:
    label: Text
    points: tuple[tuple[float, float], ...]
    errors: tuple[float, ...] = ()  # drawn as a band
    dashed: bool = False


@dataclass(frozen=True)
class Lines:
    title: Text
    lines: tuple[Line, ...]
    x_ticks: tuple[tuple[float, Text], ...]
    y_ticks: tuple[tuple[float, Text], ...]  # the first and last also bound the chart

    @property
    def is_flat(self) -> bool:
        return len({y for line in self.lines for _, y in line.points}) < 2


@dataclass(frozen=True)
class Tile:
    """A lesson to open or a topic to choose, with how far the learner has come in it."""

    title: Text
    action: Action | None = None
    link: str = ""
    note: Text | None = None
    share: float | None = None
    figure: Text | None = None
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    title: Text
    tiles: tuple[Tile, ...]
    wordy: bool = False  # its tiles hold sentences
    large: bool = False  # the few ways on from the front page


@dataclass(frozen=True)
class Wait:
    """The browser sends a tick after a while. With a label, work is under way meanwhile."""

    ms: int = 0
    label: Text | None = None
    share: float | None = None  # of the work that is done, if that is known
    quick: int | None = None  # at the quick pace, if it is a pause in play

    def at(self, pace: str) -> int:
        if self.quick is None:
            return self.ms
        return {"slow": 2 * self.ms, "quick": self.quick}.get(pace, self.ms)


@dataclass(frozen=True)
class Option:
    """One answer in a show of hands, with the actions that count a hand more or fewer."""

    letter: str
    answer: Text
    votes: int
    more: Action | None = None
    fewer: Action | None = None
    mark: Mark = Mark.NONE
    notes: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Ballot:
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Share:
    code: str
    link: str  # also drawn as a QR code
    can_copy: bool = False  # for one person to send on, not for a room to read


@dataclass(frozen=True)
class Fold:
    """What only some readers want. The browser opens and closes it."""

    title: Text
    grids: tuple[Grid, ...]


Block = Row | Table | Grid | Sheet | Stepper | Bars | Lines | Menu | Ballot | Share | Fold


@dataclass(frozen=True, eq=False)
class Setting:
    """A tick box, a list of `options` that starts at `default`, or a field with an `example`."""

    name: str
    options: Options | None = None
    default: object = None
    example: str = ""
    group: str = ""  # the heading that it stands under
    formerly: str | None = None  # in a game that was stored without it, if not the default
    digits: bool = False  # its field takes a whole number

    def read(self, stored: str | None) -> object:
        """The option with this text. A game stored without the setting has the usual one."""
        if self.example:
            return stored or ""
        values: list[object] = list(self.options or (False, True))
        if stored is None:
            return values[0] if self.default is None else self.default
        return {str(value): value for value in values}[stored]


@dataclass(frozen=True)
class Form:
    settings: tuple[Setting, ...]
    values: tuple[str, ...]
    action: Action  # it comes with the fields' values; its subject names the button
    in_menu: bool
    mark: Mark = Mark.NONE  # of its button


@dataclass(frozen=True)
class Outcome:
    """How a deal has ended for the learner."""

    tone: Tone
    title: Message
    score: Text
    total: Text | None = None  # of the match so far


@dataclass(frozen=True)
class Feedback:
    said: tuple[Message, ...] = ()  # the cards that prove these are highlighted
    tone: Tone = Tone.NONE
    refused: str = ""  # the move that was just turned down
    announced: tuple[Message, ...] = ()  # for screen readers: what others see happen


@dataclass(frozen=True)
class Audience:
    """Whom a scene is worded and drawn for."""

    you: int | None = None
    seats: int = 4
    pack: str | None = None  # the game's usual one, on a page of several games
    projector: bool = False  # fills the window, takes its keys, and is told the page's address
    names: tuple[str, ...] = ()  # by seat, in place of the points of the compass


@dataclass(frozen=True)
class Scene:
    prompt: Text = ""
    context: Text | None = None  # the contract or rule in force
    blocks: tuple[Block, ...] = ()  # on the felt
    ladder: Ladder | None = None
    choices: tuple[Button, ...] = ()  # answers and moves that are not cards
    entry: Button | None = None  # a field for a number, and the button that sends it
    beside: tuple[Block, ...] = ()  # next to the table, in place of the ladder
    menus: tuple[Menu, ...] = ()  # instead of the felt
    greeting: Menu | None = None  # above the board
    heading: Text | None = None  # a small line above the prompt
    stars: int | None = None
    solved: bool = False  # just now, so the page may lead on
    tools: tuple[Button, ...] = ()  # small buttons beside the prompt
    feedback: Feedback = Feedback()
    controls: tuple[Button, ...] = ()
    below: tuple[Block, ...] = ()
    outcome: Outcome | None = None  # in place of the choices
    extras: tuple[Button, ...] = ()  # in the board's menu
    sheet: tuple[Block, ...] = ()  # in the menu too, where room is short
    paced: bool = False  # others take turns here, so the menu offers their pace
    forms: tuple[Form, ...] = ()
    wait: Wait | None = None
    audience: Audience = Audience()

    def actions(self) -> set[Action]:
        """All that the browser may send for the activity while this scene is shown."""
        blocks = (*self.blocks, *self.beside, *self.menus, *self.below)
        buttons = (*self.choices, self.entry, *self.tools, *self.controls, *self.extras)
        actions = (*chain(*map(_actions_in, blocks)), *(each.action for each in buttons if each))
        offered = {*filter(None, actions), *(form.action for form in self.forms)}
        if self.wait:
            offered.add(Action(Verb.TICK))
        if self.audience.projector:
            offered.add(Action(Verb.ADDRESS))
        return offered


def _actions_in(block: Block) -> list[Action | None]:
    match block:
        case Row():
            return [face.action for face in block.faces]
        case Table():
            held = (face for place in block.places for face in (*place.hand, place.played) if face)
            middle = (row for row in block.centre or () if isinstance(row, Row))
            return [*(face.action for face in held), *chain(*map(_actions_in, middle))]
        case Menu():
            return [tile.action for tile in block.tiles]
        case Sheet():
            return list(block.opens)
        case Stepper():
            return [block.fewer, block.more]
        case Ballot():
            return [action for option in block.options for action in (option.more, option.fewer)]
    return []


def parts(whole: object) -> Iterator[object]:
    """Everything in a scene, depth first."""
    waiting = [whole]
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, tuple):
            waiting += part[::-1]
        else:
            kind: type = type(part)
            for name in _fields_backwards(kind):
                waiting.append(getattr(part, name))


@cache
def _fields_backwards(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in reversed(fields(kind))) if is_dataclass(kind) else ()


def faces(cards: Iterable[Card | None]) -> tuple[Face, ...]:
    return tuple(Face(card) for card in cards)


def map_faces(block: Block, change: Callable[[Face], Face]) -> Block:
    if isinstance(block, Row):
        return replace(block, faces=tuple(map(change, block.faces)))
    if isinstance(block, Table):
        places = (
            replace(p, hand=tuple(map(change, p.hand)), played=p.played and change(p.played))
            for p in block.places
        )
        return replace(block, places=tuple(places))
    return block


def control(verb: Verb, enabled: bool = True, primary: bool = False, key: str = "") -> Button:
    action = Action(verb) if enabled else None
    return Button(Message(f"button.{verb}"), action, Mark.PRIMARY.when(primary), key)


def tab(label: Text, verb: Verb, number: int, chosen: bool, key: str = "") -> Button:
    return Button(label, Action(verb, str(number)), Mark.SELECTED.when(chosen), key, toggle=True)
