"""Draws a scene as HTML: the one renderer behind widgets and static output."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from markupsafe import Markup

from cardlib.boards import art
from cardlib.boards.render import charts, classroom, menus
from cardlib.boards.render.markup import join, tag
from cardlib.cards import Card, Hand
from cardlib.message import Message, Seat
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.parts import (
    Ballot,
    Bars,
    Block,
    Button,
    Chips,
    Face,
    Fold,
    Grid,
    Ladder,
    Lines,
    Mark,
    Menu,
    Place,
    Row,
    Scene,
    Share,
    Table,
    Text,
    Tone,
)
from cardlib.text import Voice

# These are set on a line of their own, which also breaks a long verdict up.
_ASIDES = (
    "note",
    "tutor.named",
    "tutor.overcome",
    "goal.idea",
    "ending_trick.opening",
    "drill.kept",
)
_MOST_IN_A_NARROW_FAN = 10
_TONE_SIGNS = {Tone.RIGHT: "✓", Tone.WRONG: "✗", Tone.HINT: "?"}


class Painter:
    def __init__(self, scene: Scene, voice: Voice, live: bool = True) -> None:
        """Unless `live`, nothing can be clicked."""
        self.scene, self.live = scene, live
        self.voice = voice.seated(scene.audience.you, scene.audience.seats, scene.audience.names)
        self.proof = {card for message in scene.feedback.said for card in message.cards}

    def say(self, text: Text) -> str:
        return text if isinstance(text, str) else self.voice(text)

    def bare_prompt(self) -> str:
        """For a place that has no Check to click."""
        ending = self.voice(Message("paper.screen_only")) + r"(?=\.$)"
        return re.sub(ending, "", self.say(self.scene.prompt), flags=re.I)

    def inline(self, text: Text) -> list[str]:
        """Several cards as small pictures, anything else in words."""
        return list(map(self.chip, text)) if isinstance(text, Hand) else [self.say(text)]

    def word(self, key: str, **arguments: object) -> str:
        return self.voice(Message(f"ui.{key}", **arguments))

    def spoken(self) -> str:
        """What a screen reader should hear of this scene."""
        scene, feedback = self.scene, self.scene.feedback
        prompt = (scene.prompt,) if feedback.announced and scene.wait is None else ()
        return " ".join(
            map(self.say, (*feedback.announced, *self._verdict(), *feedback.said, *prompt))
        )

    def _verdict(self) -> tuple[Message, ...]:
        tone = self.scene.feedback.tone
        return (Message(f"ui.{tone}"),) if tone in (Tone.RIGHT, Tone.WRONG) else ()

    def board(
        self, number: int | None = None, switch: bool = False, notice: Message | None = None
    ) -> Markup:
        scene = self.scene
        controls = (
            tag("div.controls", *map(self.button, scene.controls)) if scene.controls else None
        )
        foot = (
            tag("div.foot", self._feedback(), controls) if controls or scene.feedback.said else None
        )
        below = tag("div.below", *map(self.block, scene.below)) if scene.below else None
        head = self._head(number) if scene.prompt else None
        listed = tag("div.menus", *map(self.block, scene.menus)) if scene.menus else None
        warning = tag("p.notice", self.say(notice)) if notice else None
        return join(head, listed or self._felt(switch), foot, warning, below)

    def _head(self, number: int | None) -> Markup:
        badge = tag("span.number", str(number)) if number else None
        stars = self.scene.stars
        shown = None
        if stars is not None:
            label = self.word("stars", stars=stars)
            shown = tag("span.stars", "★" * stars + "☆" * (3 - stars), role="img", aria_label=label)
        heading = tag("span.heading", self.say(self.scene.heading)) if self.scene.heading else None
        prompt = (
            self.bare_prompt() if self.scene.audience.projector else self.say(self.scene.prompt)
        )
        return tag(
            "div.head",
            badge,
            tag("p.prompt", heading, prompt),
            shown,
            *map(self.button, self.scene.tools),
        )

    def _felt(self, switch: bool) -> Markup:
        scene = self.scene
        context = tag("span.context", self.say(scene.context)) if scene.context else None
        toggle = Button(Message(f"ui.leave_{self.voice.pack}"), Action(Verb.PACK), Mark.QUIET)
        strip = tag("div.strip", self.button(toggle) if switch else None, context)
        answers = [*map(self.button, scene.choices), self._entry()]
        choices = tag("div.choices", *answers) if any(answers) else None
        main = tag("div.main", *map(self.block, scene.blocks), choices)
        side = self._ladder(scene.ladder) if scene.ladder else None
        if scene.beside:
            side = tag("div.beside", *map(self.block, scene.beside))
        return tag("div.felt", strip, tag("div.cloth", main, side))

    def _entry(self) -> Markup | None:
        button = self.scene.entry
        if button is None:
            return None
        # With a name it is a field for words.
        label = self.say(button.name) if button.name else self.word("your_answer")
        field = tag(
            "input.words" if button.name else "input",
            type="text",
            maxlength=60 if button.name else 12,
            autocomplete="off",
            aria_label=label,
            placeholder=label,
            data_enter=button.action or "",
            disabled=not button.action,
        )
        return tag("span.entry", field, self.button(replace(button, name=None)))

    def _feedback(self) -> Markup:
        working = None
        if (busy := self.scene.wait) and busy.label:
            bar = tag("progress", value=busy.share, aria_label=self.say(busy.label))
            if busy.share is None or not self.scene.feedback.said:
                return tag("div.feedback", tag("p", self.say(busy.label), bar))
            working = tag("span.aside", self.say(busy.label), bar)
        tone = self.scene.feedback.tone
        sign = tag("span.sign", _TONE_SIGNS[tone], aria_hidden=True) if tone else None
        verdict = [tag("strong", self.say(message) + " ") for message in self._verdict()]
        text = (
            tag("span.aside", self.say(said)) if said.key in _ASIDES else self.say(said) + " "
            for said in self.scene.feedback.said
        )
        return tag(f"div.feedback.{tone}", sign, tag("p", *verdict, *text, working))

    def button(self, button: Button) -> Markup:
        if not self.live:
            return tag("span.button", self.say(button.label))
        return tag(
            f"button.button.{button.mark}",
            self.say(button.label),
            type="button",
            data_action=button.action,
            data_key=button.key or None,
            data_upload=button.upload,
            aria_label=button.name and self.say(button.name),
            aria_pressed=str(bool(button.mark)).lower() if button.toggle else None,
            disabled=not button.action,
        )

    def block(self, block: Block) -> Markup:
        match block:
            case Row():
                label = tag("p.label", self.say(block.label)) if block.label else None
                return tag(
                    f"div.row.{block.style}-row", label, self.cards(block.faces, block.style)
                )
            case Table():
                return self._table(block)
            case Grid():
                return self._grid(block)
            case Fold():
                title = tag("summary", self.say(block.title))
                return tag("details.fold", title, tag("div.below", *map(self._grid, block.grids)))
            case Bars():
                return charts.bars(block, self.say)
            case Lines():
                return charts.lines(block, self.say)
            case Menu():
                return menus.menu(block, self.say)
            case Ballot():
                return classroom.ballot(block, self)
            case Share():
                return classroom.share(block, self)

    def cards(self, faces: tuple[Face, ...], style: str) -> Markup:
        apart = [False, *(a.trump and not b.trump for a, b in pairwise(faces))]
        cards = (
            self.card(face, f"--i:{index - (len(faces) - 1) / 2}", "apart" if apart[index] else "")
            for index, face in enumerate(faces)
        )
        hidden = bool(faces) and not any(
            face.card or face.action or face.mark or face.caption for face in faces
        )
        kind = "hidden" if hidden else "many" if len(faces) > _MOST_IN_A_NARROW_FAN else ""
        return tag(
            f"div.cards.{style}.{kind}",
            *cards,
            style=f"--n:{len(faces)}",
            role="img" if hidden else None,
            aria_label=self.word("hidden_cards", count=len(faces)) if hidden else None,
        )

    def card(self, face: Face, style: str | None = None, extra: str = "", **data: object) -> Markup:
        action = face.action if self.live else None
        refused = action and action.subject == self.scene.feedback.refused
        return _card(
            face.card,
            face.pack or self.voice.pack,
            self.voice.language,
            action=action and str(action),
            mark=face.mark,
            classes=f"{Mark.WRONG if refused else face.mark}.{self._proof(face.card)}.{extra}",
            trump=face.trump,
            caption=None if face.caption is None else self.say(face.caption),
            toggle=face.toggle,
            style=style,
            **data,
        )

    def _proof(self, card: Card | None) -> str:
        return "proof" if card in self.proof else ""

    def _ring(self, table: Table, middle: tuple[Chips | Row, ...]) -> Markup:
        """Two to eight seats: up the left side, along the top and down the right."""
        own, *others = (self._place(place, min(spot, 1)) for spot, place in enumerate(table.places))
        side = 0 if len(others) == 1 else 1 if len(others) < 6 else 2
        end = len(others) - side
        centre = (
            self._chips(part.count, part.label) if isinstance(part, Chips) else self.block(part)
            for part in middle
        )
        return tag(
            "div.ring",
            tag("div.left", *others[:side]),
            tag("div.top", *others[side:end]),
            tag("div.right", *others[end:]),
            tag("div.centre", *centre),
            own,
        )

    def _chips(self, count: int, label: Text | None = None) -> Markup:
        discs = (tag("i") for _ in range(min(count, 6)))
        words = self.say(label) if label else None
        unit = tag("span.unseen", self.word("chips", count=count))
        return tag("span.chips", words, tag("span.stack", *discs), tag("strong", str(count)), unit)

    def _table(self, table: Table) -> Markup:
        if table.centre is not None:
            return self._ring(table, table.centre)
        played = [
            self.card(
                place.played, extra=f"at-{spot}", data_from=place.seat, data_to=table.collector
            )
            for spot, place in enumerate(table.places)
            if place.played
        ]
        places = [self._place(place, spot) for spot, place in enumerate(table.places)]
        is_open = any(face.card for place in table.places[1:] for face in place.hand)
        centre = tag("div.trick", *played)
        return tag(f"div.table.{'open' if is_open else ''}", *places[1:], centre, places[0])

    def _place(self, place: Place, spot: int) -> Markup:
        team = place.team if place.seat != self.scene.audience.you else None
        plate = tag(
            f"div.plate.{place.team or ''}.{'active' if place.active else ''}",
            tag("strong", self.say(Seat(place.seat))),
            *(tag("span.tag", self.say(text)) for text in place.tags),
            tag("span.tag.team", self.word(team)) if team else None,
            self._chips(place.chips) if place.chips else None,
            tag("span.marker", self.say(place.marker), data_token="marker")
            if place.marker
            else None,
            data_seat=place.seat,
        )
        hand = self.cards(place.hand, "fan") if place.hand else None
        return tag(f"div.place.spot-{spot}.{'out' if place.out else ''}", plate, hand)

    def chip(self, card: Card, mark: str = "") -> Markup:
        return _chip(card, self.voice.pack, self.voice.language, f"{mark}.{self._proof(card)}")

    def _ladder(self, ladder: Ladder) -> Markup:
        def rung(text: Text) -> Markup:
            mark = "held" if text in ladder.held else ""
            shown = (
                self.chip(text, mark)
                if isinstance(text, Card)
                else tag(f"span.rung.{mark}", self.say(text))
            )
            return tag("li", shown)

        rungs = map(rung, ladder.rungs)
        title = tag("p.label", self.say(ladder.title))
        return tag("div.ladder", title, tag("ol", *rungs), tag("p.note", self.say(ladder.note)))

    def _grid(self, grid: Grid) -> Markup:
        def line(cells: tuple[Text, ...]) -> Markup:
            first = tag("th", *self.inline(cells[0]), scope="row")
            return tag("tr", first, *(tag("td", *self.inline(cell)) for cell in cells[1:]))

        head = tag("tr", *(tag("th", self.say(cell), scope="col") for cell in grid.head))
        table = tag(
            "table",
            tag("caption", self.say(grid.title)) if grid.title else None,
            tag("thead", head) if grid.head else None,
            tag("tbody", *map(line, grid.rows)),
            tag("tfoot", line(grid.foot)) if grid.foot else None,
        )
        return tag(
            f"div.grid.{'wordy' if grid.wordy else 'crowded' if len(grid.head) > 5 else ''}",
            table,
            tag("p.note", self.say(grid.note)) if grid.note else None,
            tabindex=0 if len(grid.head) > 4 else None,
        )


# Most cards look as they did in the frame before. These two know nothing but their arguments.
@lru_cache(2048, typed=True)
def _card(
    card: Card | None,
    pack: str,
    language: str,
    *,
    action: str | None,
    mark: Mark,
    classes: str,
    trump: bool,
    caption: str | None,
    toggle: bool,
    style: str | None,
    **data: object,
) -> Markup:
    voice = Voice(language, pack)
    if card:
        picture, name = art.face(card, pack, language), voice(card, "bare")
    else:
        picture = "" if mark in (Mark.SLOT, Mark.GONE) else art.back()
        name = voice(Message("ui.face_down"))
    label = ", ".join(filter(None, (name, voice(Message("ui.trump")) if trump else None, caption)))
    named = bool(card or action)
    return tag(
        f"{'button' if action else 'span'}.card.{classes}.{'trump' if trump else ''}",
        tag("span.picture", Markup(picture)),
        caption and tag("span.caption", caption),
        type="button" if action else None,
        role="img" if named and not action else None,
        aria_label=label if named else None,
        aria_pressed=str(bool(mark)).lower() if toggle and action else None,
        data_card=card,
        data_action=action,
        style=style,
        **data,
    )


@lru_cache(1024)
def _chip(card: Card, pack: str, language: str, classes: str) -> Markup:
    picture, name = Markup(art.chip(card, pack, language)), Voice(language, pack)(card, "bare")
    return tag(f"span.chip.{classes}", picture, role="img", aria_label=name)
