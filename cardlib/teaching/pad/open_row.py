"""The row that is being written or corrected: its questions, and then its price."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, partial

from cardlib.message import BadInput, Message, Seat
from cardlib.teaching.pad import sheets
from cardlib.teaching.pad.evening import SHARED_OUT, Evening
from cardlib.teaching.pad.scorer import Extra, Standing
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.figures import joined
from cardlib.teaching.scene.interview import Answers, Ask, Interview, Questions
from cardlib.teaching.scene.parts import Button, Feedback, Scene, Stepper, Tone, control

_CANCEL = Button(Message("pad.cancel"), Action(Verb.CLOSE))


@dataclass(frozen=True)
class OpenRow:
    """Beside the answers, the draft may name its `dealer` and the `row` that it corrects."""

    evening: Evening
    draft: Interview

    def _drafted(self, name: str, usual: int, most: int) -> int:
        text = self.draft.answers.get(name, "")
        return int(text) if text in map(str, range(most + 1)) else usual

    @cached_property
    def number(self) -> int:
        written = len(self.evening.rows)
        return self._drafted("row", written, written)

    @cached_property
    def standing(self) -> Standing:
        standing = self.evening.standing(self.number)
        dealer = self._drafted("dealer", standing.dealer, len(self.evening.names) - 1)
        return replace(standing, dealer=dealer)

    @property
    def questions(self) -> Questions:
        return partial(self.evening.questions, self.standing)

    def _extras(self) -> dict[Extra, int]:
        given, _ = self.draft.follow(self.questions)
        extras = self.evening.scorer.extras(given) if given else ()
        return {extra: self._drafted(extra.name, 0, 99) for extra in extras}

    def _row(self) -> Answers:
        given, _ = self.draft.follow(self.questions)
        extras = {extra.name: str(count) for extra, count in self._extras().items() if count}
        shared = {SHARED_OUT: "1"} if SHARED_OUT in self.standing.written else {}
        return {"dealer": str(self.standing.dealer), **given, **extras, **shared}

    def act(self, action: Action, value: str) -> tuple[Evening, Interview]:
        match action.verb:
            case Verb.WRITE:
                return self.evening.with_row(self.number, self._row()), Interview()
            case Verb.ERASE_ALL:
                return self.evening.with_row(self.number, None), Interview()
            case Verb.FINAL:
                row = {"dealer": str(self.standing.dealer), SHARED_OUT: "1"}
                return self.evening.with_row(self.number, row), Interview()
        return self.evening, self._draft_after(action, value)

    def _draft_after(self, action: Action, value: str) -> Interview:
        match action.verb:
            case Verb.CHOOSE | Verb.ENTER | Verb.CARD:
                return self.draft.answered(self.questions, action, value)
            case Verb.BACK:
                back = self.draft.back(self.questions)
                return back if back.step or self.standing.written else self._given_up()
            case Verb.MORE | Verb.FEWER:
                return self._stepped(action)
            case Verb.NEXT_SEAT:
                dealer = (self.standing.dealer + 1) % len(self.evening.names)
                return self.draft.changed("dealer", dealer)
            case Verb.SHOW:
                row = self.evening.rows[int(action.subject)]
                return Interview({**row, "row": action.subject}, None)
            case Verb.CLOSE:
                return self._given_up()
        raise UnknownAction(action)

    def _given_up(self) -> Interview:
        """A change of dealer holds for the next row all the same."""
        if self.standing.written or "dealer" not in self.draft.answers:
            return Interview()
        return Interview().changed("dealer", self.standing.dealer)

    def _stepped(self, action: Action) -> Interview:
        extra, count = next(e for e in self._extras().items() if e[0].name == action.subject)
        if action.verb is Verb.FEWER:
            return self.draft.changed(extra.name, count - 1 if count > extra.first else 0)
        draft = self.draft.changed(extra.name, max(count + 1, extra.first))
        self.evening.settle(self.standing, OpenRow(self.evening, draft)._row())  # or is refused
        return draft

    def scene(self) -> Scene:
        given, ask = self.draft.follow(self.questions)
        if ask is None:
            scene = self._price_scene(bool(given))
        elif given or self.standing.written:
            scene = ask.scene(self.draft.answers.get(ask.name, ""))
            scene = replace(scene, controls=(control(Verb.BACK, bool(given)), _CANCEL))
        else:
            scene = self._sheet_scene(ask)
        if ask and not (given or ask.options):  # the match is over
            return scene
        key = "pad.sits_out" if self.evening.scorer.sits_out(self.standing) else "pad.deals"
        deals = Message(key, seat=Seat(self.standing.dealer))
        heading = joined(Message("play.deal_number", number=self.number + 1), deals)
        extras = (Button(Message("pad.next_dealer"), Action(Verb.NEXT_SEAT)),)
        return replace(scene, heading=heading, extras=extras)

    def _sheet_scene(self, first: Ask) -> Scene:
        """The next row's first question stands below the sheet, which saves a tap."""
        evening, last = self.evening, self.evening.settled[-1:]
        controls = [
            Button(Message(f"pad.{verb}"), Action(verb) if evening.rows else None)
            for verb in (Verb.PRINT, Verb.EXPORT)
        ]
        if self.standing.carried:
            controls.append(Button(Message("pad.share_out"), Action(Verb.FINAL)))
        return replace(
            first.scene(""),
            context=sheets.carried(evening),
            blocks=(sheets.sheet(evening),),
            feedback=Feedback(last[0].said if last else (Message("pad.empty"),)),
            below=sheets.price(last[0]) if last else (),
            controls=tuple(controls),
        )

    def _price_scene(self, has_answers: bool) -> Scene:
        """An answer that was changed may no longer fit an extra. That is shown, to be put right."""
        controls = [Button(Message("pad.change"), Action(Verb.BACK) if has_answers else None)]
        if self.standing.written:
            controls.append(Button(Message("pad.strike_out"), Action(Verb.ERASE, "row")))
        steppers = tuple(_stepper(extra, count) for extra, count in self._extras().items())
        scene = Scene(Message("pad.check"), blocks=steppers, controls=(*controls, _CANCEL))
        try:
            settled = self.evening.settle(self.standing, self._row())
        except BadInput as error:
            return replace(scene, feedback=Feedback((error.reason,), Tone.HINT))
        return replace(
            scene,
            blocks=(*sheets.price(settled), sheets.row_scores(settled), *steppers),
            feedback=Feedback(settled.said),
            controls=(*scene.controls, control(Verb.WRITE, primary=True)),
        )


def _stepper(extra: Extra, count: int) -> Stepper:
    label = Message(f"pad.{extra.name}")
    fewer, more = (Action(verb, extra.name) for verb in (Verb.FEWER, Verb.MORE))
    figure = Message("pad.yes" if count else "pad.no") if extra.is_switch else count
    is_full = extra.is_switch and count
    return Stepper(label, figure, fewer if count else None, None if is_full else more)
