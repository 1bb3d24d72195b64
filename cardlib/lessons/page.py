"""How a notebook's activities become boards: numbered, and kept in the progress."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from cardlib.boards.board import Board
from cardlib.boards.host import HOST, Host, Shown
from cardlib.boards.session import Session
from cardlib.bots import Player
from cardlib.bots.choosing import check_player
from cardlib.game import AnyState, Move, game_named, replay
from cardlib.game.dealing import fresh_seed, plain_seed
from cardlib.lessons.arguments import explain_arguments
from cardlib.lessons.cell_ids import cell_id
from cardlib.message import BadInput, Message
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.gallery import Gallery
from cardlib.teaching.scene.parts import Scene, Setting, Text
from cardlib.teaching.scene.settings import SettingsForm
from cardlib.teaching.table.ending import AnyEnding
from cardlib.teaching.table.goal import Goal, set_goal
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.saved_game import SavedGame
from cardlib.teaching.table.stage import stage_of
from cardlib.teaching.table.walkthrough import Walkthrough
from cardlib.teaching.tutor.attempt import position_id
from cardlib.teaching.tutor.course import ENDINGS, FRONT_PAGE, NOTEBOOKS, TOPICS, chapter
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.own_questions import Note, checked_note
from cardlib.teaching.tutor.question import Question
from cardlib.teaching.tutor.syllabus import NO_SYLLABUS, syllabus_of
from cardlib.teaching.tutor.ways import with_greeting
from cardlib.text import PACKS, Voice, note

Bots = Player | Sequence[Player]
Words = Note | Message  # an author's, or the engine's


def words(name: str, text: object) -> Message:
    return text if isinstance(text, Message) else checked_note(name, text)


def _host() -> Host:
    """A notebook's cells run in a kernel, unless a program has named another host."""
    if host := HOST.get():
        return host
    from cardlib.boards.jupyter.host import JupyterHost

    return JupyterHost()


class Page:
    """What a lesson's cells are built on."""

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
        # The course itself is asked, since a learner's copy may be older than the metadata.
        self._chapter = chapter(NOTEBOOKS / "en" / f"{name}.ipynb")
        # The front page has a way of its own to the tables, real ones too, and to today's five.
        resumable = self._chapter.for_learners and self._chapter.way in ("", "quick")
        self._name = name
        self._session = Session(voice, host, name if resumable else "", pack_is_set=bool(pack))
        if name == FRONT_PAGE:
            self._session.greet = partial(with_greeting, NOTEBOOKS / voice.language)
        self._numbers: dict[str, int] = {}

    def say(self, text: Words) -> str:
        """A `text` of yours or a reason of the engine's, in the lesson's language.

        >>> lesson.say({"en": "Who has {EO}?", "de": "Wer hat {EO:acc}?"})
        'Who has the Ober of acorns?'
        """
        return self._session.voice(None)(words("text", text))

    def _ask(self, question: Question, aid: bool = True) -> Exercise:
        if not question.is_solvable():
            raise BadInput(Message("author.no_solution"))
        syllabus = syllabus_of(self._game) if self._game else NO_SYLLABUS
        topic = syllabus.topic_of(self._name, question)
        return Exercise(question, aid, fresh_seed(), syllabus=syllabus, topic=topic)

    def _goal(self, ending: AnyEnding) -> Goal:
        topic = ENDINGS.get(self._game, "")
        goal = set_goal(stage_of(ending.start), ending, fresh_seed())
        return replace(goal, topic=topic) if TOPICS.get(topic) == self._name else goal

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

            def begin(settings: Mapping[str, str], seed: int | None) -> Play:
                return replace(activity, saved=SavedGame(f"game/{key}", begin))

            return self._show(begin({}, activity.seed))
        # A cell that is run again keeps its number.
        number = self._numbers.setdefault(key, len(self._numbers) + 1)
        return self._show(replace(activity, key=key, position=position_id(key)), number)

    def _table(
        self,
        start: Callable[..., Play],
        seed: int | None,
        settings: Sequence[Setting],
        bots: Bots | None,
        new_seed: Callable[[Mapping[str, object]], int] = lambda values: fresh_seed(),
        **own: object,
    ) -> Shown:
        """A match that is kept in the progress, and the settings for the next one.

        Without a `seed`, `new_seed` draws one for the settings' values. `own` tells two tables of
        one notebook apart.
        """
        seed = plain_seed(seed)
        own = {name: value for name, value in own.items() if value is not None}
        if bots is not None:
            start = partial(start, level=self._opponents(bots))
            settings = [setting for setting in settings if setting.name != "level"]
            own["bots"] = True  # not their names: a game outlasts a change to a bot
        key = f"game/{self._name}/{cell_id(self._game, {'seed': seed, **own})}"

        def begin(chosen: Mapping[str, str], stored: int | None) -> Play:
            values = {
                each.name: each.read(chosen.get(each.name, each.formerly)) for each in settings
            }
            known = seed if stored is None else stored
            game = start(new_seed(values) if known is None else known, **values)
            return replace(game, saved=SavedGame(key, begin, chosen))

        def new_game(**values: object) -> Play:
            chosen = {name: str(value) for name, value in values.items()}
            return begin(chosen, None)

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
