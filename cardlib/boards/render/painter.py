"""Draws a scene as HTML: the one renderer behind widgets and static output."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from markupsafe import Markup

from cardlib.boards import art
from cardlib.boards.render import charts, classroom, menus, pad, seats
from cardlib.boards.render.markup import classes, join, tag
from cardlib.cards import Card, Hand
from cardlib.message import Message
from cardlib.teaching.scene.parts import (
    Ballot,
    Bars,
    Block,
    Button,
    Face,
    Fold,
    Grid,
    Ladder,
    Lines,
    Mark,
    Menu,
    Outcome,
    Row,
    Scene,
    Share,
    Sheet,
    Stepper,
    Table,
    Text,
    Tone,
    parts,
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
    "guide.card",
)
_MOST_IN_A_NARROW_FAN = 10
_TONE_SIGNS = {Tone.RIGHT: "✓", Tone.WRONG: "✗", Tone.HINT: "?"}


def _is_evidence(block: Block) -> bool:
    """Whether it is drawn with the verdict. Flat lines would show nothing."""
    if isinstance(block, Lines):
        return not block.is_flat
    return not isinstance(block, Menu)


class Painter:
    def __init__(self, scene: Scene, voice: Voice, live: bool = True) -> None:
        """Unless `live`, nothing can be clicked."""
        self.scene, self.live = scene, live
        self.voice = voice.seated(scene.audience.you, scene.audience.seats, scene.audience.names)
        self.proof = {card for message in scene.feedback.said for card in message.cards}
        first = scene.choices[0].action if scene.choices else None
        self.choice = first.verb if first else "none"  # what kind of choices it offers

    def say(self, text: Text) -> str:
        return text if isinstance(text, str) else self.voice(text)

    def inline(self, text: Text) -> list[str]:
        """Several cards as small pictures, anything else in words."""
        return list(map(self.chip, text)) if isinstance(text, Hand) else [self.say(text)]

    def word(self, key: str, **arguments: object) -> str:
        return self.voice(Message(f"ui.{key}", **arguments))

    def spoken(self) -> str:
        """What a screen reader should hear of this scene."""
        scene, feedback = self.scene, self.scene.feedback
        prompt = (scene.prompt,) if feedback.announced and scene.wait is None else ()
        outcome = (Message("ui.sentence", text=scene.outcome.title),) if scene.outcome else ()
        said = (*feedback.announced, *outcome, *self._verdict(), *feedback.said, *prompt)
        return " ".join(map(self.say, said))

    def _verdict(self) -> tuple[Message, ...]:
        tone = self.scene.feedback.tone
        return (Message(f"ui.{tone}"),) if tone in (Tone.RIGHT, Tone.WRONG) else ()

    def board(self, number: int | None = None, notice: Message | None = None) -> Markup:
        """A `Menu` below the cards is not part of it: `screen` adds that."""
        scene = self.scene
        head = self._head(number) if scene.prompt else None
        listed = tag("div.menus", *map(self.block, scene.menus)) if scene.menus else None
        warning = tag("p.notice", self.say(notice)) if notice else None
        return join(head, listed or self._felt(), self._foot(), warning)

    def _foot(self) -> Markup | None:
        """The buttons come first, so that nothing lies between them and the hand."""
        scene = self.scene
        buttons = [self.button(each) for each in scene.controls]
        if buttons and any(isinstance(block, Table) for block in scene.blocks):
            buttons += [tag("button.read", self.word("read"), type="button", data_read=True)]
        feedback = self._feedback() if buttons or scene.feedback.said else None
        blocks = [self.block(block) for block in scene.below if _is_evidence(block)]
        if not (feedback or blocks):
            return None
        told = tag("div.told", feedback, tag("div.below", *blocks) if blocks else None)
        return tag("div.foot", tag("div.controls", *buttons) if buttons else None, told)

    def _head(self, number: int | None) -> Markup:
        badge = tag("span.number", str(number)) if number else None
        stars = self.scene.stars
        shown = None
        if stars is not None:
            label = self.word("stars", stars=stars)
            shown = tag("span.stars", "★" * stars + "☆" * (3 - stars), role="img", aria_label=label)
        heading = tag("span.heading", self.say(self.scene.heading)) if self.scene.heading else None
        prompt = self.say(self.scene.prompt)
        return tag(
            "div.head",
            badge,
            tag("p.prompt", heading, prompt, role="heading", aria_level=3),
            shown,
            *map(self.button, self.scene.tools),
            data_solved=self.scene.solved,
        )

    def _felt(self) -> Markup:
        scene = self.scene
        context = tag("span.context", self.say(scene.context)) if scene.context else None
        answers = [*map(self.button, scene.choices), self._entry()]
        last = tag(f"div.choices.of-{self.choice}", *answers) if any(answers) else None
        if scene.outcome:
            last = self._outcome(scene.outcome)
        match scene.blocks:
            case (Table() as table,):
                main = tag("div.main.seated", seats.table(table, self, last))
            case _:
                fans = sum(isinstance(each, Row) and each.style == "fan" for each in scene.blocks)
                blocks = map(self.block, scene.blocks)
                is_pad = any(isinstance(each, Sheet | Stepper) for each in scene.blocks)
                main = tag(f"div.main{classes(hands=fans > 2, pad=is_pad)}", *blocks, last)
        aid = self._aid()
        shows_proof = scene.feedback.tone is Tone.WRONG and any(
            isinstance(part, Face) and part.card in self.proof for part in parts(scene.blocks)
        )
        kinds = classes(aided=aid, refuted=shows_proof)
        return tag(f"div.felt{kinds}", tag("div.strip", context), tag("div.cloth", aid, main))

    def _aid(self) -> Markup | None:
        """What lies beside the cards, and is read first. It folds, unless it is in words."""
        scene = self.scene
        if scene.beside:
            first, blocks = scene.beside[0], map(self.block, scene.beside)
            if (
                not (self.live and isinstance(first, Grid))
                or first.wordy
                or scene.audience.projector
            ):
                return tag("div.beside", *blocks)
            return tag(
                "details.beside.aid",
                tag("summary", self.word("notes")),
                tag("div.notes", *blocks),
                open=True,
            )
        return self._ladder(scene.ladder) if scene.ladder else None

    def _outcome(self, outcome: Outcome) -> Markup:
        total = outcome.total is not None and self.word("total", total=outcome.total)
        return tag(
            "div.outcome",
            tag("strong", self.say(outcome.title)),
            tag("b", self.say(outcome.score)),
            tag("span", total) if total else None,
            data_tone=outcome.tone,
        )

    def _entry(self) -> Markup | None:
        button = self.scene.entry
        if button is None:
            return None
        # With a name it is a field for words.
        label = self.say(button.name) if button.name else self.word("your_answer")
        field = tag(
            "input.words" if button.name else "input",
            type="text",
            inputmode="numeric" if button.digits else None,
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
                return seats.table(block, self)
            case Grid():
                return self._grid(block)
            case Sheet():
                return pad.sheet(block, self)
            case Stepper():
                return pad.stepper(block, self)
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

    def cards(self, faces: tuple[Face, ...], style: str, name: str | None = None) -> Markup:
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
            f"div.cards.{style}.{kind}{classes(live=any(face.action for face in faces))}",
            *cards,
            style=f"--n:{len(faces)}",
            role="img" if hidden else name and "group",
            aria_label=self.word("hidden_cards", count=len(faces)) if hidden else name,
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
            looks=f"{Mark.WRONG if refused else face.mark}.{self._proof(face.card)}.{extra}",
            trump=face.trump,
            caption=None if face.caption is None else self.say(face.caption),
            toggle=face.toggle,
            style=style,
            **data,
        )

    def _proof(self, card: Card | None) -> str:
        return "proof" if card in self.proof else ""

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
        return tag(
            "details.ladder.aid",
            tag("summary", self.word("ladder")),
            tag("p.label", self.say(ladder.title)),
            tag("ol", *rungs),
            tag("p.note", self.say(ladder.note)),
            open=True,
        )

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
        columns = max(map(len, (grid.head, *grid.rows)))
        return tag(
            f"div.grid.{'wordy' if grid.wordy else 'crowded' if columns > 5 else ''}",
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
    looks: str,
    trump: bool,
    caption: str | None,
    toggle: bool,
    style: str | None,
    player: str = "",
    **data: object,
) -> Markup:
    voice = Voice(language, pack)
    if card:
        picture, name = art.face(card, pack, language), voice(card, "bare")
    else:
        picture = "" if mark in (Mark.SLOT, Mark.GONE) else art.back()
        name = voice(Message("ui.face_down"))
    label = ", ".join(filter(None, (name, voice(Message("ui.trump")) if trump else None, caption)))
    label = f"{player}: {label}" if player else label
    kinds = classes(trump=trump, captioned=caption)
    named = bool(card or action)
    return tag(
        f"{'button' if action else 'span'}.card.{looks}{kinds}",
        tag("span.picture", Markup(picture), aria_hidden=True),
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
def _chip(card: Card, pack: str, language: str, looks: str) -> Markup:
    picture, name = Markup(art.chip(card, pack, language)), Voice(language, pack)(card, "bare")
    return tag(f"span.chip.{looks}", picture, role="img", aria_label=name)
