"""A page of boards: a message goes in, and replies come out. No widget, and no input or output."""

from __future__ import annotations

import logging
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from cardlib import files
from cardlib.bots import BotError
from cardlib.classroom.answers import Answered, answer_between
from cardlib.classroom.assignment import noted
from cardlib.classroom.poll import Poll, Tally
from cardlib.files import Json
from cardlib.host import Host
from cardlib.message import BadInput, Message
from cardlib.render import paper
from cardlib.render.frame import Frame, in_a_line, paint_frame
from cardlib.reporting import report
from cardlib.scene.actions import Action, Verb
from cardlib.scene.activity import Activity, Download, Effect, Mistakes, Printout
from cardlib.scene.confirmation import Confirmation
from cardlib.scene.parts import Feedback, Row, Scene, Tone, faces
from cardlib.scene.settings import SettingsForm
from cardlib.text import PACKS, Voice
from cardlib.tutor.mistakes import with_mistakes
from cardlib.tutor.own_code import OwnCodeError, fault_of, tell_author
from cardlib.tutor.progress import LONGEST_TYPED, Changes, Progress, Remembering, read_stored

# It has no handler, so it writes to stderr. Each host takes that to whoever runs the course.
log = logging.getLogger("cardlib")
LONGEST_VALUE = 1000


def _reported(error: Exception) -> Message:
    """Logs what is not the learner's own slip, and returns what the learner may read of it."""
    if isinstance(error, OwnCodeError):
        tell_author(error)
        return Message("own_code.for_learner")
    if not isinstance(error, BadInput):
        log.error("A click could not be handled.", exc_info=error)
        return Message("ui.failed")
    if isinstance(bot := error.__cause__, BotError):  # whose own reason would show its cards
        tell_author(fault_of("bots", None, bot.__cause__ or BadInput(bot.fault)))
    return error.reason


class Reply(NamedTuple):
    """For one board in the browser. docs/architecture.md lists the messages."""

    board: Board
    message: dict[str, object]


@dataclass
class Session:
    """What the boards of one notebook share: a voice, and the progress kept in the browser."""

    usual_voice: Voice
    host: Host = field(default_factory=Host)
    lesson: str = ""  # the name that "continue where I stopped" leads to, if it should
    pack_is_set: bool = False  # by the author, for every game on the page
    boards: list[Board] = field(default_factory=list)
    progress: Progress = field(default_factory=Progress)
    renamed: dict[str, str] = field(default_factory=dict)  # entries, by their former keys
    kept: bool = True  # whether the browser's storage works
    address: str = ""  # of the page, once the browser has told it

    def voice(self, usual_pack: str | None) -> Voice:
        """In the pack that the learner has chosen, if they have."""
        if self.pack_is_set or not usual_pack:
            usual_pack = self.usual_voice.pack
        return replace(self.usual_voice, pack=self.progress.get("pack", usual_pack))

    def adopt(self, changes: Changes) -> list[str]:
        """Returns the keys of those that are new."""
        progress = self.progress.put(changes)
        self.progress = Progress(progress.entries)
        return list(progress.changes)

    def refresh(self) -> list[Reply]:
        return [reply for board in self.boards for reply in board.refresh()]

    def load(self, asker: Board, stored: Mapping[str, Json], whole: bool) -> list[Reply]:
        """Take in what the browser holds: all of it, or what other tabs have changed."""
        before = self.progress.entries
        if whole:
            self.progress = Progress()
        self.adopt({key: read_stored(key, text) for key, text in stored.items()})
        replies = []
        if moved := self.adopt(self.progress.renaming(self.renamed)):
            replies.append(Reply(asker, {"store": self.progress.as_stored(moved)}))
        if self.progress.entries != before:
            replies += self.refresh()
        if whole:
            # A later cell may have changed a board since its picture was taken.
            replies += [board.catch_up() for board in self.boards if board.turn]
            replies.append(Reply(asker, {"loaded": True}))
        return replies


class Board:
    """One activity on a page. Every method that changes it returns what the browser must hear."""

    def __init__(
        self,
        session: Session,
        activity: Activity,
        number: int | None = None,
        label: Message | None = None,
        forms: Sequence[SettingsForm] = (),
    ) -> None:
        """`label` is the text form of a board whose cards differ from run to run."""
        self.session, self.number, self.forms, self._label = session, number, forms, label
        self.place, self.turn = len(session.boards), 0
        self._written: list[str] = []  # the entries that the last click stored
        self._reported: dict[str, object] = {}  # what it told the class
        self._filled_in = [form.values({}) for form in forms]
        self.activity = self._resumed(activity)
        self._scene = self.activity.scene()
        self.frame = self._paint(self._scene, self.turn)
        session.boards.append(self)

    @property
    def voice(self) -> Voice:
        return self.session.voice(self._scene.audience.pack)

    @property
    def scene(self) -> Scene:
        return self._scene

    @property
    def lasting_scene(self) -> Scene:
        """For a saved notebook. Cards that differ from run to run lie face down."""
        if self._label:
            return Scene(self._label, blocks=(Row(faces([None] * 8)),))
        return self.activity.lasting_scene()

    def receive(self, message: Json) -> list[Reply]:
        return self.attempt(lambda: self._receive(message))

    def submit(self, form: SettingsForm, values: Mapping[str, object]) -> list[Reply]:
        def change() -> list[Reply]:
            wanted, present = form.start(**values), self.activity
            if question := present.at_stake():
                kept = present.present if isinstance(present, Confirmation) else present
                wanted = Confirmation(question, kept, wanted)
            return self.show(wanted)

        return self.attempt(change)

    def keep_text(self, form: SettingsForm, values: Mapping[str, object]) -> list[Reply]:
        """What has been typed into a form outlasts a reload, whether it was sent or not."""
        if not form.keeps_text or values == self._form_values()[self.forms.index(form)]:
            return []
        typed = {name: str(value)[:LONGEST_TYPED] for name, value in values.items()}
        replies = self._store({form.key: {"settings": typed}})
        self._filled_in = self._form_values()
        return replies

    def _form_values(self) -> list[dict[str, object]]:
        entries = (self.session.progress.get(form.key, {}) for form in self.forms)
        return [f.values(e.get("settings", {})) for f, e in zip(self.forms, entries, strict=True)]

    def _fill_forms_in(self) -> list[Reply]:
        before, self._filled_in = self._filled_in, self._form_values()
        return [] if self._filled_in == before else [Reply(self, {"forms": self._filled_in})]

    def attempt(self, change: Callable[[], list[Reply]]) -> list[Reply]:
        """If the change fails, say so on the board and leave the game as it was."""
        try:
            return change()
        except Exception as error:
            reason = _reported(error)
            self.turn += 1
            failed = replace(self._scene, feedback=Feedback((reason,), Tone.HINT), wait=None)
            self.frame = self._paint(failed, self.turn)
            return [Reply(self, {"frame": self.frame})]

    def show(
        self, activity: Activity, effect: Effect | None = None, answer: Answered | None = None
    ) -> list[Reply]:
        """Change to this activity, unless it cannot be drawn."""
        replies = (
            [Reply(self, self._perform(effect))] if isinstance(effect, Download | Printout) else []
        )
        self._adopt(activity, activity.scene(), self.turn + 1)
        self._written = []
        if isinstance(activity, Remembering):
            replies += self._store(activity.changes())
        if isinstance(effect, Mistakes):
            replies += self._store(with_mistakes(self.session.progress, effect).changes)
        replies += self._report(answer)
        return [*replies, *self._fill_forms_in(), Reply(self, {"frame": self.frame})]

    def _report(self, answer: Answered | None) -> list[Reply]:
        """Every answer passes here, on its way to open homework and to the class."""
        session, replies = self.session, []
        if answer:
            key = getattr(self.activity, "key", "")
            replies = self._store(noted(session.progress, answer, session.lesson, key))
        if session.host.in_class:
            told = report(self.activity, answer, self.voice)
            self._reported = {"report": told} if told else {}
        return [*replies, Reply(self, self._reported)] if self._reported else replies

    def _count_votes(self, poll_id: str, vote: str, voting: bool, tally: Tally) -> list[Reply]:
        """The turn stays if it can, so that the teacher's click is not lost to a pupil's vote."""
        before = self.activity
        if not isinstance(before, Poll) or before.id != poll_id:
            return []
        poll = before.with_tally(vote, voting, tally)
        if (poll.asking, poll.voting) != (before.asking, before.voting):
            return self.show(poll)
        self._adopt(poll, poll.scene(), self.turn)
        return [Reply(self, {"frame": self.frame})]

    def refresh(self) -> list[Reply]:
        """Follow the page's progress and pack. Clicks under way stay valid if they still can."""
        activity, frame = self._resumed(self.activity), self.frame
        scene = activity.scene()
        changed = scene.actions() != self._scene.actions() or scene.blocks != self._scene.blocks
        self._adopt(activity, scene, self.turn + changed)
        redrawn = [] if self.frame == frame else [Reply(self, {"frame": self.frame})]
        return self._fill_forms_in() + redrawn

    def next_turn(self) -> None:
        """For a browser that shows other cards than these."""
        self._adopt(self.activity, self._scene, self.turn + 1)

    def catch_up(self) -> Reply:
        """For a browser that is behind: the last reply was lost, or has crossed its message."""
        written = self.session.progress.as_stored(self._written)
        return Reply(self, {"store": written, **self._reported, "frame": self.frame})

    def _receive(self, message: Json) -> list[Reply]:
        match message:
            case {"stored": dict(stored), "whole": bool(whole)}:
                return self.session.load(self, stored, whole)
            case {"kept": False}:
                self.session.kept = False
                return self.session.refresh()
            case {
                "poll": poll,
                "vote": str(vote),
                "open": bool(voting),
                "tally": [int(present), int(cast), list(votes)],
            }:
                return self._count_votes(poll, vote, voting, Tally(present, cast, tuple(votes)))
            case {"action": Verb.PACK}:
                return self._store({"pack": next(p for p in PACKS if p != self.voice.pack)})
            case {"action": str(name), "turn": self.turn} if action := self._offered(name):
                return self._act(action, self._value(action, message))
            case {"missed": True} | {"action": str(), "turn": int()}:
                return [self.catch_up()]
        return []

    def _offered(self, name: str) -> Action | None:
        return next((action for action in self._scene.actions() if str(action) == name), None)

    def _value(self, action: Action, message: Json) -> str:
        if "file" in message:
            return files.decode(b64decode(message["file"]))
        typed = str(message.get("value", ""))[:LONGEST_VALUE]
        if action.verb is Verb.ADDRESS:
            self.session.address = typed
        if action.verb is Verb.SHARE:
            return self.session.host.address_for_others(self.session.address)
        return typed

    def _act(self, action: Action, value: str) -> list[Reply]:
        activity = self.activity
        if isinstance(activity, Remembering):
            activity = activity.recall(self.session.progress)
        after = activity.act(action, value)
        if not isinstance(activity, Remembering) and action.verb is not Verb.DISCARD:
            after = self._resumed(after)  # back from a review: its game may have been erased since
        replies = self.show(after, activity.effect(action), answer_between(activity, after))
        if self.session.lesson and action.verb is not Verb.TICK:
            replies += self._store({"place": f"{self.session.lesson}#{self.place}"})
        return replies

    def _perform(self, effect: Download | Printout) -> dict[str, object]:
        if isinstance(effect, Download):
            return {"download": asdict(effect)}
        return {"print": paper.printout(effect.scenes, self.voice)}

    def _resumed(self, activity: Activity) -> Activity:
        if isinstance(activity, Remembering):
            return activity.resume(self.session.progress)
        return activity

    def _adopt(self, activity: Activity, scene: Scene, turn: int) -> None:
        self.frame = self._paint(scene, turn)  # first, since it may fail
        self.activity, self._scene, self.turn = activity, scene, turn

    def _store(self, changes: Changes) -> list[Reply]:
        new = self.session.adopt(changes)
        if not new:
            return []
        self._written += new
        replies = [Reply(self, {"store": self.session.progress.as_stored(new)})]
        # An exercise changes only its own stars and the map; the map may change anything.
        everything = "pack" in new or self._scene.menus
        for board in self.session.boards:
            if everything or board._scene.menus:
                replies += board.refresh()
        return replies

    def _paint(self, scene: Scene, turn: int) -> Frame:
        unkept = not self.session.kept and bool(turn or scene.menus or not self.place)
        notice = Message("map.not_kept") if unkept else None
        voice = self.session.voice(scene.audience.pack)
        return paint_frame(scene, voice, self.place, turn, self.number, notice)

    def __repr__(self) -> str:
        """The task and its cards, without the answer: a saved notebook stores this."""
        if self._label:
            return f"[♦] {self.voice(self._label)}"
        return f"[{self.number or '♦'}] {in_a_line(self._scene, self.voice)}"
