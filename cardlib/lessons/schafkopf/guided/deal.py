"""A set deal that says each rule when it first matters, and answers a slip with an exercise."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, replace

from cardlib.games.schafkopf import Bid, View
from cardlib.games.schafkopf.auction import PASS
from cardlib.games.schafkopf.bots import bidding, maxims
from cardlib.lessons.schafkopf.guided.cures import cure_for, skill_of
from cardlib.lessons.schafkopf.guided.rules import SUBJECTS
from cardlib.lessons.schafkopf.topics import SYLLABUS
from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.parts import Button, Face, Mark, Scene, Tone, control, map_faces
from cardlib.teaching.table.play import Play
from cardlib.teaching.tutor.attempt import position_id
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.progress import Remembering
from cardlib.teaching.tutor.question import Question

HELP = ("card", "legal", "hint", "none")  # from most to least


@dataclass(frozen=True)
class GuidedDeal(Play):
    teach: str = "nothing"
    help: str = "hint"

    @property
    def _view(self) -> View:
        view: View = self.stage.view(self.state, self.seat)
        return view

    def new_rules(self) -> tuple[Message, ...]:
        """Those that matter now, and did not earlier in this deal. So undo and reload agree."""
        at_a_turn, after_a_trick = SUBJECTS[self.teach]
        views: list[View] = [self.stage.view(state, self.seat) for state in self.states]
        if self.trick_on_table:
            rules, moments = after_a_trick, [v for v in views if v.tricks and not v.trick.cards]
        elif self.my_turn:
            rules, moments = at_a_turn, [view for view in views if view.to_act == self.seat]
        else:
            return ()
        said = {rule.key for view in moments[:-1] for rule in rules(view)}
        return tuple(rule for rule in rules(moments[-1]) if rule.key not in said)

    def act(self, action: Action, value: str = "") -> Activity:
        if action.verb is Verb.ONWARD:
            return super().act(Action(Verb.TICK))
        if action.verb is Verb.CURE and self._cure:
            return self._detour(self._cure)
        if action.verb is Verb.MOVE and (doubt := self._doubt(action.subject)):
            return replace(self, feedback=doubt, tone=Tone.WRONG, tried=action.subject)
        return super().act(action, value)

    def _doubt(self, move: str) -> tuple[Message, ...]:
        """A poor bid is turned down too, since the deal would lose its point."""
        view = self._view
        bids = {str(bid): bid for bid in view.legal_moves() if isinstance(bid, Bid)}
        if self.help == "none" or move not in bids:
            return ()
        sound = bidding.accepted(view.hand, list(bids.values()))
        if bids[move] in sound:
            return ()
        if bids[move] == PASS:
            return (Message("guide.too_modest", bid=sound[0].name),)
        return (Message("guide.too_bold", bid=bids[move].name),)

    @property
    def _cure(self) -> Question | None:
        if self.tone is not Tone.WRONG:
            return None
        return cure_for(self.feedback[0].key, self._view.contract)

    def _detour(self, question: Question) -> Detour:
        topic, position = skill_of(question), position_id(question)
        seen = self.progress.has_answered(topic, position)
        exercise = Exercise(question, syllabus=SYLLABUS, topic=topic, position=position)
        table = replace(self, feedback=(), tone=Tone.NONE)
        return Detour(replace(exercise, repeated=seen), table, progress=self.progress)

    def scene(self) -> Scene:
        scene = super().scene()
        if self.over:
            return self._finished(scene)
        if self._cure:
            cure = control(Verb.CURE, primary=True)
            return replace(scene, controls=(*scene.controls[:2], cure))
        if self.tone or self.peeking:
            return scene
        rules = self.new_rules()
        if rules:
            scene = replace(scene, feedback=replace(scene.feedback, said=rules, tone=Tone.HINT))
        if self.trick_on_table and (rules or self.help == "card"):  # there is something to read
            onward = Button(Message("guide.next_trick"), Action(Verb.ONWARD), Mark.PRIMARY)
            return replace(scene, wait=None, controls=(*scene.controls[:2], onward))
        view = self._view
        if not (self.my_turn and view.contract) or self.help not in ("card", "legal"):
            return scene
        if self.help == "legal":
            return _with_only(view.legal_moves(), scene)
        choice = maxims.choose(view)
        lit = [card for card in view.hand if card == choice.move]
        said = (*(rules or [choice.reason]), Message("guide.card", lit, card=choice.move))
        return _with_only(lit, replace(scene, feedback=replace(scene.feedback, said=said)))

    def _finished(self, scene: Scene) -> Scene:
        """The lesson leads on, so no button of the table's is the loud one."""
        if self.real_game:
            return scene
        review = scene.controls[:-1] if self.help == "none" else ()
        return replace(scene, controls=(*review, control(Verb.REPLAY)), below=(), solved=True)


def _with_only(bright: Container[object], scene: Scene) -> Scene:
    """The learner's other cards are dimmed. They can be tried all the same."""

    def dimmed(face: Face) -> Face:
        return replace(face, mark=Mark.FAINT) if face.action and face.card not in bright else face

    return replace(scene, blocks=tuple(map_faces(block, dimmed) for block in scene.blocks))


@dataclass(frozen=True)
class Detour(Remembering):
    """One exercise, while the table waits."""

    exercise: Exercise
    table: GuidedDeal

    def act(self, action: Action, value: str = "") -> Activity:
        if action.verb is Verb.CLOSE:
            return self.table.resume(self.progress)
        exercise = self.exercise.recall(self.progress).act(action, value)
        return replace(self, exercise=exercise, progress=exercise.progress)

    def scene(self) -> Scene:
        scene = self.exercise.scene()
        mark = Mark.PRIMARY.when(self.exercise.solved)
        back = Button(Message("button.resume"), Action(Verb.CLOSE), mark)
        controls = (*scene.controls[:2], back)
        return replace(scene, heading=Message("guide.detour"), controls=controls, stars=None)
