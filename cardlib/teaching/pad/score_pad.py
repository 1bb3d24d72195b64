"""The score pad as something to do: name the players, write rows, and correct them."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace

from cardlib.cards import parse
from cardlib.game import game_named
from cardlib.message import BadInput, Message
from cardlib.teaching.pad import sheets
from cardlib.teaching.pad.evening import Evening, read_names, read_settings, scorer_of
from cardlib.teaching.pad.open_row import OpenRow
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Effect
from cardlib.teaching.scene.interview import Interview
from cardlib.teaching.scene.parts import (
    Audience,
    Button,
    Form,
    Mark,
    Row,
    Scene,
    Setting,
    control,
    faces,
)
from cardlib.teaching.tutor.course import GAMES
from cardlib.teaching.tutor.progress import Changes, Progress, Remembering

_NAMES = Setting("names", example="Anna, Sepp, Resi, Max")
_EVENING = "evening"  # what may be erased, beside a row


def _button(key: str, verb: Verb, subject: str = "") -> Button:
    return Button(Message(f"pad.{key}"), Action(verb, subject))


@dataclass(frozen=True)
class ScorePad(Remembering):
    key: str  # LESSON/CELL
    game: str = "schafkopf"  # whose settings are on show while no evening has begun
    evening: Evening | None = None
    draft: Interview = field(default_factory=Interview)
    fault: Message | None = None  # why the stored evening cannot be opened. It stays as it is
    setting_up: bool = False
    erasing: str = ""

    def bookmark(self) -> Changes:
        evening = self.evening and self.evening.stored()
        entries = {f"pad/{self.key}": evening, f"form/{self.key}": self.draft.stored()}
        return {} if self.fault else entries

    def resume(self, progress: Progress) -> ScorePad:
        own = self.bookmark()
        if own and all(progress.get(key) == entry for key, entry in own.items()):
            return self.recall(progress)
        fresh, entry = (
            ScorePad(self.key, self.game, progress=progress),
            progress.get(f"pad/{self.key}"),
        )
        try:
            evening = entry and Evening.from_stored(entry)
        except BadInput as error:
            return replace(fresh, fault=error.reason)
        draft = Interview.from_stored(progress.get(f"form/{self.key}") if evening else None)
        return replace(fresh, evening=evening, draft=draft)

    def act(self, action: Action, value: str = "") -> ScorePad:
        pad = replace(self, setting_up=False, erasing="")
        match action.verb:
            case Verb.VARIANT:
                return replace(pad, game=action.subject)
            case Verb.SET_UP:
                return replace(pad, evening=self._set_up(json.loads(value)))
            case Verb.RENAME:
                return replace(pad, setting_up=True)
            case Verb.ERASE:
                return replace(pad, erasing=action.subject)
            case Verb.ERASE_ALL if self.erasing == _EVENING:
                game = self.evening.game if self.evening else self.game
                return ScorePad(self.key, game, progress=self.progress)
            case Verb.KEEP | Verb.PRINT | Verb.EXPORT:
                return pad
        if self.evening is None:
            raise UnknownAction(action)
        evening, draft = OpenRow(self.evening, self.draft).act(action, value)
        return replace(pad, evening=evening, draft=draft)

    def _set_up(self, typed: dict[str, str]) -> Evening:
        names, before = read_names(typed.get("names", "")), self.evening
        game, rows = (before.game, before.rows) if before else (self.game, ())
        if before and rows and len(names) != len(before.names):
            raise BadInput(Message("pad.same_players", count=len(before.names)))
        return Evening(game, names, read_settings(game, typed), rows)

    def effect(self, action: Action) -> Effect | None:
        if self.evening and action.verb is Verb.PRINT:
            return sheets.printout(self.evening)
        if self.evening and action.verb is Verb.EXPORT:
            return sheets.spreadsheet(self.evening)
        return None

    def scene(self) -> Scene:
        if self.erasing or self.fault:
            return self._erasing_scene()
        if self.evening is None or self.setting_up:
            return self._settings_scene()
        row = OpenRow(self.evening, self.draft)
        scene = row.scene()
        own = (_button("players", Verb.RENAME), _button("erase", Verb.ERASE, _EVENING))
        return replace(scene, extras=(*scene.extras, *own), audience=sheets.audience(self.evening))

    def _erasing_scene(self) -> Scene:
        blocks = (Row(faces([None] * 4), style="fan"),)
        if self.fault and not self.erasing:
            erase = _button("erase", Verb.ERASE, _EVENING)
            return Scene(self.fault, blocks=blocks, controls=(erase,))
        controls = (_button("erase_it", Verb.ERASE_ALL), control(Verb.KEEP, primary=True))
        return Scene(Message(f"pad.erase_{self.erasing}"), blocks=blocks, controls=controls)

    def _settings_scene(self) -> Scene:
        evening = self.evening
        game = evening.game if evening else self.game
        scorer, values = scorer_of(game), evening.settings if evening else read_settings(game, {})
        names = ", ".join(evening.names) if evening else ""
        form = Form(
            (_NAMES, *scorer.settings),
            (names, *(values.get(each.name, "") for each in scorer.settings)),
            Action(Verb.SET_UP, "keep_score"),
            in_menu=False,
            mark=Mark.PRIMARY,
        )
        games = tuple(
            Button(
                Message(f"game.{each}"),
                Action(Verb.VARIANT, each),
                Mark.SELECTED.when(each == game),
                toggle=True,
            )
            for each in (() if evening else GAMES)
        )
        return Scene(
            Message("pad.who_plays"),
            blocks=(Row(faces(parse(scorer.emblem)), style="fan"),),
            choices=games,
            controls=(_button("cancel", Verb.KEEP),) if evening else (),
            forms=(form,),
            audience=Audience(pack=game_named(game).usual_pack),
        )
