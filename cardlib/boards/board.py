"""One board: a message goes in, and replies come out. No widget, and no input or output."""

from __future__ import annotations

import json
import logging
import secrets
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace

from markupsafe import Markup

from cardlib.boards.render import pad, paper
from cardlib.boards.render.frame import Frame, in_a_line, paint_frame
from cardlib.boards.reporting import report
from cardlib.boards.session import Reply, Session
from cardlib.bots import BotError
from cardlib.game import files
from cardlib.game.files import Json
from cardlib.message import BadInput, Message
from cardlib.teaching.classroom.answers import Answered, answer_between
from cardlib.teaching.classroom.assignment import noted
from cardlib.teaching.classroom.poll import Poll, Tally
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.activity import (
    Activity,
    Download,
    Effect,
    Mistakes,
    Printout,
    Spreadsheet,
)
from cardlib.teaching.scene.confirmation import Confirmation
from cardlib.teaching.scene.parts import PACES, Feedback, Form, Row, Scene, Tone, faces
from cardlib.teaching.scene.settings import SettingsForm
from cardlib.teaching.table.sharing import OPENING_PAGE, opening_page
from cardlib.teaching.tutor.accuracy import with_hand
from cardlib.teaching.tutor.browser import with_file_offered, with_other_learners
from cardlib.teaching.tutor.entries import LONGEST_TYPED
from cardlib.teaching.tutor.mistakes import with_mistakes
from cardlib.teaching.tutor.own_code import OwnCodeError, fault_of, tell_author
from cardlib.teaching.tutor.progress import Progress, Remembering
from cardlib.text import PACKS, Voice

# It has no handler, so it writes to stderr. Each host takes that to whoever runs the course.
log = logging.getLogger("cardlib")
LONGEST_VALUE = 1000
_PACE_OF = {str(Action(Verb.PACE, pace)): pace for pace in PACES}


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
        self.session, self.number, self._label = session, number, label
        self.forms = {str(form.action): form for form in forms}
        self.place, self.turn = len(session.boards), 0
        self._written: list[str] = []  # the entries that the last click stored
        self._reported: dict[str, object] = {}  # what it told the class
        self._first, self.activity = activity, self._resumed(activity)
        self.scene = self._scene_of(self.activity)
        self.frame = self._paint(self.scene, self.turn)
        session.boards.append(self)

    @property
    def voice(self) -> Voice:
        return self.session.voice(self.scene.audience.pack)

    @property
    def lasting_scene(self) -> Scene:
        """For a saved notebook. Cards that differ from run to run lie face down."""
        if self._label:
            return Scene(self._label, blocks=(Row(faces([None] * 8)),))
        return self.activity.lasting_scene()

    def receive(self, message: Json) -> list[Reply]:
        return self.attempt(lambda: self._receive(message))

    def attempt(self, change: Callable[[], list[Reply]]) -> list[Reply]:
        """If the change fails, say so on the board and leave the game as it was."""
        try:
            return change()
        except Exception as error:
            failure = Feedback((_reported(error),), Tone.HINT)
            failed = replace(self.scene, feedback=failure, wait=None)
            self._adopt(self.activity, failed, self.turn + 1)
            return [Reply(self, {"frame": self.frame})]

    def show(
        self,
        activity: Activity,
        effect: Effect | None = None,
        answer: Answered | None = None,
        unasked: bool = False,
    ) -> list[Reply]:
        """Change to this activity, unless it cannot be drawn. A bot's move comes `unasked`."""
        replies = self._perform(effect)
        self._adopt(activity, self._scene_of(activity), self.turn + 1)
        self._written = []
        if isinstance(activity, Remembering):
            progress = self.session.progress.merged(activity.progress)
            put = progress.put_quietly if unasked else progress.put
            replies += self._store(put(activity.bookmark()))
        if isinstance(effect, Mistakes):
            replies += self._store(with_mistakes(self.session.progress, effect))
        if isinstance(effect, Mistakes) and effect.hand:
            replies += self._store(with_hand(self.session.progress, effect.hand))
        self._fill_forms_in()  # a new game has stored its settings
        return [*replies, *self._report(answer), Reply(self, {"frame": self.frame})]

    def _report(self, answer: Answered | None) -> list[Reply]:
        """Every answer passes here, on its way to open homework and to the class."""
        session, replies = self.session, []
        if answer:
            key = getattr(self.activity, "key", "")
            replies = self._store(
                session.progress.put(noted(session.progress, answer, session.lesson, key))
            )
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
        self._adopt(poll, self._scene_of(poll), self.turn)
        return [Reply(self, {"frame": self.frame})]

    def refresh(self) -> list[Reply]:
        """Follow the page's progress and pack. Clicks under way stay valid if they still can."""
        activity, frame = self._resumed(self.activity), self.frame
        scene = self._scene_of(activity)
        changed = scene.actions() != self.scene.actions() or scene.blocks != self.scene.blocks
        self._adopt(activity, scene, self.turn + changed)
        return [] if self.frame == frame else [Reply(self, {"frame": self.frame})]

    def start_again(self) -> list[Reply]:
        """For another learner, who must see nothing of the last one's work."""
        if isinstance(self._first, Remembering):
            self.activity, self._written, self._reported = self._first, [], {}
            if self.session.address and Action(Verb.ADDRESS) in self._first.scene().actions():
                self.activity = self._first.act(Action(Verb.ADDRESS), self.session.address)
            self.turn += 1
        return self.refresh()

    def next_turn(self) -> None:
        """For a browser that shows other cards than these."""
        self._adopt(self.activity, self.scene, self.turn + 1)

    def catch_up(self) -> Reply:
        """For a browser that is behind: the last reply was lost, or has crossed its message."""
        written = self.session.to_store(self._written)
        return Reply(self, {**written, **self._reported, "frame": self.frame})

    def _receive(self, message: Json) -> list[Reply]:
        match message:
            case {"poll": poll, "vote": str(vote), "open": bool(voting), "tally": list(tally)}:
                present, cast, votes = tally
                return self._count_votes(poll, vote, voting, Tally(present, cast, tuple(votes)))
            case {"typed": str(name), "values": dict(values)}:
                return self._keep_typed(name, values)
            case {"action": Verb.PACK}:
                other = next(pack for pack in PACKS if pack != self.voice.pack)
                return self._store(self.session.progress.put({"pack": other}))
            case {"action": str(name)} if name in _PACE_OF:
                return self._store(self.session.progress.put({"pace": _PACE_OF[name]}))
            case {"action": str(name), "turn": self.turn} if name in self.forms:
                return self._set_up(self.forms[name], message.get("values", {}))
            case {"action": str(name), "turn": self.turn} if action := self._offered(name):
                return self._click(action, self._value(action, message))
            case {"missed": True} | {"action": str(), "turn": int()}:
                return [self.catch_up()]
        return self.session.hear_of_storage(self, message)

    def _set_up(self, form: SettingsForm, typed: Mapping[str, str]) -> list[Reply]:
        wanted, present = form.start(**form.values(typed)), self.activity
        if question := present.at_stake():
            kept = present.present if isinstance(present, Confirmation) else present
            wanted = Confirmation(question, kept, wanted)
        return self.show(wanted)

    def _keep_typed(self, name: str, values: Mapping[str, str]) -> list[Reply]:
        """What has been typed into a form outlasts a reload, whether it was sent or not."""
        form = self.forms.get(name)
        if not (form and form.keeps_text):
            return []
        typed = {name: str(value)[:LONGEST_TYPED] for name, value in form.values(values).items()}
        replies = self._store(self.session.progress.put({form.key: {"settings": typed}}))
        self._fill_forms_in()
        return [*replies, Reply(self, {"frame": self.frame})]

    def _offered(self, name: str) -> Action | None:
        return next((action for action in self.scene.actions() if str(action) == name), None)

    def _value(self, action: Action, message: Json) -> str:
        if "file" in message:
            return files.decode(b64decode(message["file"]))
        if action.verb is Verb.SET_UP:  # a form of the activity's own
            values = message.get("values", {}).items()
            return json.dumps({name: str(value)[:LONGEST_VALUE] for name, value in values})
        typed = str(message.get("value", ""))[:LONGEST_VALUE]
        if action.verb is Verb.ADDRESS:
            self.session.address = typed
        if action.verb is Verb.LINK:
            host = self.session.host
            return (
                opening_page(host.address_for_others(typed))
                if OPENING_PAGE in host.lessons()
                else ""
            )
        if action.verb is Verb.SHARE:
            return self.session.host.address_for_others(self.session.address)
        return typed

    def _click(self, action: Action, value: str) -> list[Reply]:
        """The session itself answers those that are about the browser's progress."""
        session, activity = self.session, self.activity
        if isinstance(activity, Remembering):
            activity = activity.recall(session.progress)
        if action.verb is Verb.SOMEONE_ELSE:  # the browser then sends that learner's progress
            wanted = Reply(self, {"become": action.subject or secrets.token_hex(4)})
            return [*self.show(activity), wanted]
        if action.verb is Verb.EXPORT and session.ends_work(activity):
            return self.show(activity, session.progress.download())
        return self._act(activity, action, value) + self._note_place(action)

    def _act(self, activity: Activity, action: Action, value: str) -> list[Reply]:
        after = activity.act(action, value)
        if not isinstance(activity, Remembering) and action.verb is not Verb.DISCARD:
            after = self._resumed(after)  # back from a review: its game may have been erased since
        answer = answer_between(activity, after)
        return self.show(after, activity.effect(action), answer, unasked=action.verb is Verb.TICK)

    def _note_place(self, action: Action) -> list[Reply]:
        """For "continue where I stopped"."""
        session = self.session
        if not session.lesson or action.verb in (Verb.TICK, Verb.ADDRESS):
            return []
        return self._store(session.progress.put({"place": f"{session.lesson}#{self.place}"}))

    def _scene_of(self, activity: Activity) -> Scene:
        """A class has its own way to change learners, and keeps their progress safe."""
        scene, browser = activity.scene(), self.session.browser
        scene = replace(scene, forms=self._forms()) if self.forms else scene
        if self.session.greet and not self.place:
            scene = self.session.greet(scene, self.session.progress)
        if not isinstance(activity, Remembering) or self.session.host.in_class:
            return scene
        if not browser.lasting and self.session.ends_work(activity):
            scene = with_file_offered(scene)
        if activity.personal and browser.keeps:
            scene = with_other_learners(scene, browser, activity.progress)
        return scene

    def _perform(self, effect: Effect | None) -> list[Reply]:
        if isinstance(effect, Printout):
            return [Reply(self, {"print": paper.printout(effect.scenes, self.voice)})]
        if isinstance(effect, Spreadsheet):
            effect = Download(effect.name, pad.csv_file(effect, self.voice))
        return [Reply(self, {"download": asdict(effect)})] if isinstance(effect, Download) else []

    def _resumed(self, activity: Activity) -> Activity:
        if isinstance(activity, Remembering):
            return activity.resume(self.session.progress)
        return activity

    def _adopt(self, activity: Activity, scene: Scene, turn: int) -> None:
        self.frame = self._paint(scene, turn)  # first, since it may fail
        self.activity, self.scene, self.turn = activity, scene, turn

    def _store(self, progress: Progress) -> list[Reply]:
        new = progress.differing(self.session.progress)
        if not new:
            return []
        self.session.progress = progress
        self._written += new
        replies = [Reply(self, self.session.to_store(new))]
        # An exercise changes only its own stars and the map; the map may change anything.
        everything = "pack" in new or "pace" in new or self.scene.menus
        for board in self.session.boards:
            if everything or board.scene.menus:
                replies += board.refresh()
        return replies

    def _fill_forms_in(self) -> None:
        if self.forms and (forms := self._forms()) != self.scene.forms:
            self._adopt(self.activity, replace(self.scene, forms=forms), self.turn)

    def _forms(self) -> tuple[Form, ...]:
        stored = self.session.progress.get
        forms = self.forms.values()
        return tuple(form.filled_in(stored(form.key, {}).get("settings", {})) for form in forms)

    def _paint(self, scene: Scene, turn: int) -> Frame:
        unkept = not self.session.browser.keeps and bool(turn or scene.menus or not self.place)
        notice = Message("map.not_kept") if unkept else None
        voice = self.session.voice(scene.audience.pack)
        pace = self.session.progress.get("pace", "steady")
        return paint_frame(
            scene,
            voice,
            place=self.place,
            turn=turn,
            number=self.number,
            notice=notice,
            pace=pace,
            steering=self._steering(voice),
        )

    def _steering(self, voice: Voice) -> Markup | None:
        """A dashboard's controls."""
        return None

    def __repr__(self) -> str:
        """The task and its cards, without the answer: a saved notebook stores this."""
        if self._label:
            return f"[♦] {self.voice(self._label)}"
        return f"[{self.number or '♦'}] {in_a_line(self.scene, self.voice)}"
