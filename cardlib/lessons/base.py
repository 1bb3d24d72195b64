"""What every game's lessons share."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial, wraps
from inspect import signature
from typing import Concatenate, ParamSpec, TypeVar

from cardlib.bots import Player
from cardlib.bots.choosing import check_player
from cardlib.cards import Cards, Hand, distinct, parse, parse_card
from cardlib.dealing import fresh_seed, plain_seed
from cardlib.game import AnyState, Move, game_named, replay, split_moves
from cardlib.host import HOST, Control, Host, Shown
from cardlib.lessons.arguments import explain_arguments
from cardlib.lessons.cell_ids import cell_id, cell_ids
from cardlib.message import BadInput, Message, quoted
from cardlib.scene.activity import Activity
from cardlib.scene.gallery import Gallery
from cardlib.scene.parts import Face, Row, Scene, Text
from cardlib.scene.plot import Numbers, line_chart
from cardlib.scene.settings import Setting, SettingsForm
from cardlib.session import Board, Session
from cardlib.table.ending import AnyEnding
from cardlib.table.goal import Goal, set_goal
from cardlib.table.play import Play
from cardlib.table.record_desk import RecordDesk
from cardlib.table.saved_game import SavedGame
from cardlib.table.stage import stage_of
from cardlib.table.walkthrough import Walkthrough
from cardlib.text import PACKS, Voice, note
from cardlib.tutor.card_questions import FindCard
from cardlib.tutor.course import NOTEBOOKS, chapters
from cardlib.tutor.course_map import CourseMap
from cardlib.tutor.exercise import NO_SYLLABUS, Exercise
from cardlib.tutor.own_questions import Note as Note
from cardlib.tutor.own_questions import QuestionKind, checked_note, multiple_choice, own_question
from cardlib.tutor.question import Question
from cardlib.tutor.syllabus import syllabus_of

_Lesson = TypeVar("_Lesson", bound="Lesson")
_Cell = ParamSpec("_Cell")


Bots = Player | Sequence[Player]
Listed = str | Sequence[object]  # several things, or one text with commas between them


def listed(items: Listed) -> list[str]:
    return split_moves(items) if isinstance(items, str) else [str(item) for item in items]


def some_cards(cards: Cards, low: int, high: int) -> Hand:
    hand = parse(cards)
    if not low <= len(hand) <= high:
        key = "input.exact_count" if low == high else "input.card_count"
        raise BadInput(Message(key, count=len(hand), size=low, low=low, high=high))
    return hand


def kept(
    method: Callable[Concatenate[_Lesson, _Cell], Exercise | Goal | Play],
) -> Callable[Concatenate[_Lesson, _Cell], Shown]:
    """A cell whose stars or game are part of the learner's progress."""

    @wraps(method)
    def cell(lesson: _Lesson, /, *given: _Cell.args, **named: _Cell.kwargs) -> Shown:
        activity = method(lesson, *given, **named)
        ids = cell_ids(method.__name__, signature(method).bind(lesson, *given, **named))
        return lesson._kept(activity, [f"{lesson._name}/{each}" for each in ids])

    # `wraps` would have Shift+Tab promise the activity, but the caller gets its board.
    cell.__annotations__ = method.__annotations__ | {"return": Shown}
    vars(cell)["__signature__"] = signature(method).replace(return_annotation="Shown")
    return cell


def _host() -> Host:
    """A notebook's cells run in a kernel, unless a program has named another host."""
    if host := HOST.get():
        return host
    from cardlib.hosts.jupyter.host import JupyterHost

    return JupyterHost()


class Lesson:
    """The boards of one notebook. They share a language and a pack, and number themselves."""

    _game = ""  # its name, in the lessons of one game

    def __init_subclass__(cls) -> None:
        explain_arguments(cls)

    def __init__(
        self, name: str = "", language: str | None = None, pack: str | None = None
    ) -> None:
        """`name` is the key for its stars and games, so give each notebook its own.

        `language` is "en" or "de"; by default that of the notebook's folder, or else English.
        `pack` is "bavarian" or "french"; by default the game's usual one.
        """
        host = _host()
        usual_pack = game_named(self._game).usual_pack if self._game else PACKS[0]
        voice = Voice(language or host.language, pack or usual_pack)
        BadInput.in_a_notebook = voice
        resumable = name if "01" <= name[:2] <= "19" else ""
        self._name = name
        self._session = Session(voice, host, resumable, pack_is_set=bool(pack))
        self._numbers: dict[str, int] = {}

    def show(self, *rows: Cards) -> Shown:
        """Look at `rows` of cards with their names.

        >>> lesson.show("EO GO", "Herz Sau")
        [♦] EO GO | HA
        """
        named = [
            tuple(Face(card, caption=Message("ui.card_name", card=card)) for card in parse(row))
            for row in rows
        ]
        return self._look(Scene(blocks=tuple(map(Row, named))))

    def show_twins(self, cards: Cards) -> Shown:
        """The same cards in both packs."""
        rows = [tuple(Face(card, pack=pack) for card in parse(cards)) for pack in PACKS]
        return self._look(Scene(blocks=tuple(map(Row, rows))))

    @kept
    def find(self, card: str, among: Cards) -> Exercise:
        """Pick a `card` by its name from those `among` which it lies."""
        return self._find(card, among, twin=False)

    @kept
    def twin(self, card: str, among: Cards) -> Exercise:
        """Pick the Bavarian twin of a French-suited `card` from those `among` which it lies."""
        return self._find(card, among, twin=True)

    def _find(self, card: str, among: Cards, twin: bool) -> Exercise:
        target, cards = parse_card(card), some_cards(among, 2, 8)
        if target not in cards:
            raise BadInput(Message("author.not_among", card=target))
        return self._ask(FindCard(target, cards, twin))

    def course_map(self) -> Shown:
        """Every lesson with the learner's stars; export, import and erase."""
        listed = chapters(NOTEBOOKS / self._session.usual_voice.language)
        return self._show(CourseMap(listed), label=Message("map.prompt"))

    def open_record(self) -> Shown:
        """Open the record of a deal of any game."""
        return self._show(RecordDesk())

    def dashboard(self, cell: Callable[..., Shown], **controls: Control) -> Shown:
        """A board that follows stock ipywidgets `controls`: `cell` gets their values by name.

        >>> from ipywidgets import Text
        >>> lesson.dashboard(lambda cards: lesson.show(cards), cards=Text("EA HX"))
        [♦] EA HX
        """
        return self._session.host.follow(cell, controls)

    def ask(self, kind: QuestionKind, cards: Cards) -> Shown:
        """A question of your own `kind` about these `cards`. `QuestionKind` has an example."""
        if not isinstance(kind, QuestionKind):
            raise BadInput(Message("own_code.kind", text=quoted(kind)))
        hand = some_cards(cards, 1, 32)
        key = cell_id("ask", {"kind": kind.name, "cards": sorted(map(str, hand))})
        return self._kept(self._ask(own_question(kind, hand)), [f"{self._name}/{key}"])

    def multiple_choice(
        self,
        name: str,
        prompt: Note,
        options: Sequence[tuple[Note, Note]],
        right: int,
        cards: Cards = "",
        hints: Note | Sequence[Note] = (),
    ) -> Shown:
        """Pick one of the `options`, each a pair of its text and the feedback on it.

        `name` keeps its stars, so give each question its own. `right` counts from 0. `cards` lie
        below the `prompt`, and there may be two `hints`. A text is a str, or a dict by language.

        >>> options = [("The ten", "Yes: 10 points."), ("The King", "It has only 4.")]
        >>> lesson.multiple_choice("ten", "Which is worth more?", options, right=0, cards="EX EK")
        [1] Which is worth more? | EX EK
        """
        question = multiple_choice(name, prompt, options, right, parse(cards), hints)
        key = cell_id("multiple_choice", {"name": name})
        return self._kept(self._ask(question), [f"{self._name}/{key}"])

    def plot(
        self,
        title: Note,
        x: Numbers,
        lines: Mapping[str, Numbers],
        errors: Mapping[str, Numbers] | None = None,
    ) -> Shown:
        """A chart under a `title`: up to four `lines` over `x`, each under its label.

        `errors` draws a band that far above and below the lines that it names.

        >>> lesson.plot("Tricks", [1, 2, 3], {"South": [0, 1, 1]}, errors={"South": [1, 0.5, 0.2]})
        [♦] Tricks
        """
        chart = line_chart(checked_note("title", title), x, lines, errors or {})
        return self._look(Scene(blocks=(chart,)))

    def _ask(self, question: Question, aid: bool = True) -> Exercise:
        if not question.solutions():
            raise BadInput(Message("author.no_solution"))
        syllabus = syllabus_of(self._game) if self._game else NO_SYLLABUS
        topic = syllabus.topic_of(self._name, question)
        return Exercise(question, aid, fresh_seed(), syllabus=syllabus, topic=topic)

    def _goal(self, ending: AnyEnding) -> Goal:
        return set_goal(stage_of(ending.start), ending, fresh_seed())

    def _show(
        self,
        activity: Activity,
        number: int | None = None,
        label: Message | None = None,
        forms: Sequence[SettingsForm] = (),
    ) -> Shown:
        forms = [replace(f, key=f.key or f"form/{self._name}/{f.button}") for f in forms]
        return self._session.host.show(Board(self._session, activity, number, label, forms))

    def _kept(self, activity: Exercise | Goal | Play, keys: Sequence[str]) -> Shown:
        key, *former = keys
        kind = "game" if isinstance(activity, Play) else "stars"
        self._session.renamed |= {f"{kind}/{each}": f"{kind}/{key}" for each in former}
        if isinstance(activity, Play):

            def begin(settings: Mapping[str, str], seed: int) -> Play:
                return replace(activity, saved=SavedGame(f"game/{key}", begin))

            return self._show(begin({}, activity.seed))
        # A cell that is run again keeps its number.
        number = self._numbers.setdefault(key, len(self._numbers) + 1)
        return self._show(replace(activity, key=key), number)

    def _table(
        self,
        start: Callable[..., Play],
        seed: int | None,
        settings: Sequence[Setting],
        bots: Bots | None,
        **own: object,
    ) -> Shown:
        """A match that is kept in the progress, and the settings for the next one.

        `own` tells two tables of one notebook apart.
        """
        seed = plain_seed(seed)
        own = {name: value for name, value in own.items() if value is not None}
        if bots is not None:
            start = partial(start, level=self._opponents(bots))
            settings = [setting for setting in settings if setting.name != "level"]
            own["bots"] = True  # not their names: a game outlasts a change to a bot
        key = f"game/{self._name}/{cell_id(self._game, {'seed': seed, **own})}"

        def begin(chosen: Mapping[str, str], seed: int) -> Play:
            values = {
                each.name: each.read(chosen.get(each.name, each.formerly)) for each in settings
            }
            return replace(start(seed, **values), saved=SavedGame(key, begin, chosen))

        def new_game(**values: object) -> Play:
            chosen = {name: str(value) for name, value in values.items()}
            return begin(chosen, fresh_seed() if seed is None else seed)

        first = new_game(**{setting.name: setting.read(None) for setting in settings})
        form = SettingsForm(settings, "start", new_game, key)
        return self._show(first, label=Message(f"table.{self._game}"), forms=[form])

    def _opponents(self, bots: Bots) -> tuple[Player, ...]:
        players = (
            tuple(bots) if isinstance(bots, Sequence) and not isinstance(bots, str) else (bots,)
        )
        if not players:
            raise BadInput(Message("bot.none_given"))
        for player in players:
            check_player(game_named(self._game), player)
        return players

    def _look(self, scene: Scene) -> Shown:
        return self._tabs([("", scene)])

    def _tabs(self, pages: Sequence[tuple[Text, Scene]]) -> Shown:
        return self._show(Gallery(tuple(pages)))

    def _walk(
        self, start: AnyState, moves: Sequence[Move | str], notes: Mapping[int, Note] | None
    ) -> Shown:
        states = replay(start, moves)
        for step in notes or {}:
            if step not in range(len(states)):
                raise BadInput(Message("author.stray_note", step=step, steps=len(states) - 1))
        said = {step: note(text) for step, text in (notes or {}).items()}
        return self._show(Walkthrough(stage_of(start), states, said))


def hand_and_trick(hand: Cards, trick: Cards) -> tuple[Hand, Hand]:
    held, played = some_cards(hand, 1, 8), some_cards(trick, 0, 3)
    distinct(held + played)
    return held, played


explain_arguments(Lesson)
