"""The board on which a hand is tapped in and reviewed. It also opens the link to a shared one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cardlib.lessons.schafkopf.tapped_deal import TappedDeal
from cardlib.message import BadInput, Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity, Effect
from cardlib.teaching.scene.interview import Answers, Ask, Interview
from cardlib.teaching.scene.parts import Audience, Button, Feedback, Mark, Scene, Tone, control
from cardlib.teaching.table import sharing
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.review import Review
from cardlib.teaching.table.stage import stage_of
from cardlib.teaching.tutor.progress import Changes, Progress, Remembering

_SWITCHES = ("tout", "short")
_ADDRESS = Button(Message("tap.address"), Action(Verb.ADDRESS))  # the browser presses it by itself
_UNDO = Button(Message("button.undo"), Action(Verb.RETURN), key="Backspace")


@dataclass(frozen=True)
class OwnHand(Remembering):
    key: str  # of its entry in the progress
    interview: Interview = field(default_factory=Interview)
    shown: Activity | None = None  # the finished hand, or its review
    is_shared: bool = False  # that has come by a link, and the learner's own waits behind it
    addressed: bool = False
    bad_link: Message | None = None

    def _deal(self, given: Answers) -> TappedDeal:
        tout, short = (bool(self.interview.answers.get(name)) for name in _SWITCHES)
        return TappedDeal(given, tout, short)

    def _questions(self, given: Answers) -> Iterator[Ask]:
        return self._deal(given).questions()

    def _at(self, interview: Interview) -> OwnHand:
        hand = replace(self, interview=interview, shown=None, is_shared=False, bad_link=None)
        given, ask = interview.follow(hand._questions)
        hand._deal(given).check()
        if ask:
            return hand
        states = hand._deal(given).states()
        return replace(hand, shown=Play.after(stage_of(states[0]), states))

    def bookmark(self) -> Changes:
        return {self.key: self.interview.stored()}

    def resume(self, progress: Progress) -> OwnHand:
        hand, stored = self.recall(progress), progress.get(self.key)
        if stored == self.interview.stored():
            return hand
        try:
            return hand._at(Interview.from_stored(stored))
        except BadInput:
            return hand._at(Interview())

    def act(self, action: Action, value: str = "") -> OwnHand:
        match action.verb:
            case Verb.ADDRESS:
                return replace(self, addressed=True)._following(sharing.code_in(value))
            case Verb.CLEAR:
                return self._at(self.interview if self.is_shared else Interview())
            case Verb.RETURN:
                return self._at(self.interview.back(self._questions))
            case _ if self.shown:
                return replace(self, shown=self.shown.act(action, value))
            case Verb.VARIANT:
                was_on = self.interview.answers.get(action.subject)
                return self._at(self.interview.changed(action.subject, "" if was_on else "1"))
            case Verb.CHOOSE | Verb.CARD:
                return self._at(self.interview.answered(self._questions, action, value))
        raise UnknownAction(action)

    def _following(self, code: str | None) -> OwnHand:
        if code is None:
            return self
        try:
            states, seat = sharing.opened(code)
        except BadInput as error:
            return replace(self, bad_link=error.reason)
        table = replace(Play.after(stage_of(states[0]), states, seat), borrowed=True)
        can_review = Action(Verb.REVIEW) in table.scene().actions()
        return replace(self, shown=Review(table) if can_review else table, is_shared=True)

    def effect(self, action: Action) -> Effect | None:
        return self.shown.effect(action) if self.shown else None

    def scene(self) -> Scene:
        scene = self._shown_scene(self.shown) if self.shown else self._question_scene()
        if self.bad_link:
            scene = replace(scene, feedback=Feedback((self.bad_link,), Tone.HINT))
        address = () if self.addressed else (_ADDRESS,)
        return replace(scene, extras=(*scene.extras, *address))

    def _shown_scene(self, shown: Activity) -> Scene:
        scene = shown.scene()
        leave = Button(Message("tap.own" if self.is_shared else "tap.another"), Action(Verb.CLEAR))
        if not (isinstance(shown, Play) and shown.over and not shown.real_game):
            return replace(scene, extras=(*scene.extras, leave))
        review = [each for each in scene.controls if each.action == Action(Verb.REVIEW)]
        controls = (
            *(replace(each, mark=Mark.PRIMARY) for each in review),
            control(Verb.LINK),
            leave,
        )
        # The table's own Undo would hand the game to the bots.
        left_out = (Action(Verb.UNDO), Action(Verb.LINK))
        extras = [each for each in scene.extras if each.action not in left_out]
        undo = () if self.is_shared else (_UNDO,)
        return replace(scene, controls=controls, extras=(*undo, *extras, control(Verb.REPLAY)))

    def _question_scene(self) -> Scene:
        given, ask = self.interview.follow(self._questions)
        assert ask is not None
        scene = replace(ask.scene(""), audience=Audience(you=0))
        if not given:
            switches = tuple(map(self._switch, _SWITCHES))
            return replace(scene, controls=switches, feedback=Feedback((Message("tap.how"),)))
        seats = Feedback((Message("tap.seats"),) if "0" in ask.options else ())
        again = Button(Message("button.reshuffle"), Action(Verb.CLEAR))
        return replace(scene, controls=(_UNDO,), extras=(again,), feedback=seats)

    def _switch(self, name: str) -> Button:
        mark = Mark.PRIMARY.when(bool(self.interview.answers.get(name)))
        return Button(Message(f"tap.{name}"), Action(Verb.VARIANT, name), mark, toggle=True)
