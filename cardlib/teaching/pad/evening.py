"""An evening on the score pad. It stores what was answered, and works every score out from that."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

from cardlib.cards.words import fold, visible_name
from cardlib.game import equal_shares
from cardlib.game.files import Json
from cardlib.game.saving import checked
from cardlib.message import BadInput, Message, check_number, quoted
from cardlib.teaching.pad.scorer import Scorer, Settled, Standing
from cardlib.teaching.scene.interview import Answers, Ask, Interview, whole_number
from cardlib.teaching.scene.parts import Setting
from cardlib.teaching.subjects import teaching_of

VERSION = 1
MOST_ROWS = 300
LONGEST_NAME = 20
SHARED_OUT = "shared_out"  # a row with this answer shares out what is carried over


def scorer_of(game: str) -> type[Scorer]:
    scorer = teaching_of(game).scorer
    if scorer is None:
        raise BadInput(Message("pad.damaged"))
    return scorer


def read_names(text: str) -> tuple[str, ...]:
    """Parted by commas, lines or "and", or else by spaces."""
    parts = re.split(r"[,;/\r\n]|\s(?:and|und|&)\s", text)
    names = [name for name in map(visible_name, parts) if name]
    names = names[0].split() if len(names) == 1 else names
    for place, name in enumerate(names):
        if len(name) > LONGEST_NAME:
            raise BadInput(Message("pad.long_name", text=quoted(name), most=LONGEST_NAME))
        if fold(name) in map(fold, names[:place]):
            raise BadInput(Message("pad.same_name", text=name))
    if not names:
        raise BadInput(Message("pad.no_names"))
    return tuple(names)


def _value(setting: Setting, stored: str | None) -> object:
    if not setting.digits:
        return setting.read(stored)
    text = (stored or "").strip() or str(setting.default or "")
    if not text:
        return None
    if not re.fullmatch(r"[0-9]{1,6}", text):
        name = Message("pad.field", name=Message(f"setting.{setting.name}"))
        raise BadInput(Message("input.range", name=name, text=quoted(text), low=0, high=999_999))
    return int(text)


def read_settings(game: str, typed: Mapping[str, str]) -> dict[str, str]:
    """Each is spelled out, so that an evening never hangs on what is usual."""
    values = {each.name: _value(each, typed.get(each.name)) for each in scorer_of(game).settings}
    return {name: "" if value is None else str(value) for name, value in values.items()}


@dataclass(frozen=True)
class Evening:
    game: str
    names: tuple[str, ...]  # clockwise, from the first dealer
    settings: Mapping[str, str]
    rows: tuple[Answers, ...] = ()

    def __post_init__(self) -> None:
        if len(self.rows) > MOST_ROWS:
            raise BadInput(Message("pad.full", most=MOST_ROWS))
        _ = self.scorer, self.settled  # so that no evening exists that cannot be scored

    @cached_property
    def scorer(self) -> Scorer:
        kind = scorer_of(self.game)
        values = {each.name: _value(each, self.settings.get(each.name)) for each in kind.settings}
        return kind(len(self.names), values)

    @cached_property
    def settled(self) -> tuple[Settled, ...]:
        found: list[Settled] = []
        standing = Standing(0, (0,) * len(self.names))
        for number, row in enumerate(self.rows):
            try:
                found.append(self.settle(self._placed(standing, number), row))
            except BadInput as error:
                why = Message("pad.in_row", number=number + 1, why=error.reason)
                raise BadInput(why) from None
            standing = _after(standing, found[-1])
        return tuple(found)

    def _placed(self, standing: Standing, number: int) -> Standing:
        row = self.rows[number]
        dealer = whole_number(row.get("dealer", ""))
        check_number("dealer", dealer, 0, len(self.names) - 1)
        others = self.rows[:number] + self.rows[number + 1 :]
        return replace(standing, dealer=dealer, others=others, written=row)

    def standing(self, number: int) -> Standing:
        """Before the row of this number, which may be the next one to write."""
        standing = Standing(0, (0,) * len(self.names), others=self.rows)
        for settled in self.settled[:number]:
            standing = _after(standing, settled)
        if number < len(self.rows):
            return self._placed(standing, number)
        if not self.rows:
            return standing
        last = replace(standing, dealer=int(self.rows[-1]["dealer"]))
        if SHARED_OUT in self.rows[-1]:  # nobody has dealt for that
            return last
        return replace(last, dealer=self.scorer.dealer_after(last))

    def questions(self, standing: Standing, given: Answers) -> Iterator[Ask]:
        if SHARED_OUT not in standing.written:
            yield from self.scorer.questions(standing, given)

    def settle(self, standing: Standing, row: Answers) -> Settled:
        if SHARED_OUT in row:
            shares = equal_shares(standing.carried, len(self.names), standing.dealer)
            said = Message("pad.shared_equally", count=standing.carried)
            return Settled(Message("pad.shared"), shares, (said,))
        _, unanswered = Interview(row, None).follow(partial(self.questions, standing))
        if unanswered:
            raise BadInput(Message("pad.does_not_fit"))
        return self.scorer.settle(standing, row)

    def with_row(self, number: int, row: Answers | None) -> Evening:
        """Written, corrected or, for None, struck out."""
        rows = (*self.rows[:number], *([row] if row else []), *self.rows[number + 1 :])
        return replace(self, rows=rows)

    def stored(self) -> dict[str, Json]:
        rows = [dict(row) for row in self.rows]
        table = {"game": self.game, "names": list(self.names), "settings": dict(self.settings)}
        return {"version": VERSION, **table, "rows": rows}

    @staticmethod
    def from_stored(entry: Mapping[str, Json]) -> Evening:
        if entry["version"] > VERSION:
            raise BadInput(Message("pad.newer"))
        try:
            found = checked(
                dict(entry), version=int, game=str, names=list, settings=dict, rows=list
            )
            answers = (answer for row in found["rows"] for answer in row.values())
            texts = (*found["names"], *found["settings"].values(), *answers)
            if all(isinstance(text, str) for text in texts):
                names, rows = tuple(found["names"]), tuple(found["rows"])
                return Evening(found["game"], names, found["settings"], rows)
        except (ValueError, KeyError, AttributeError):
            pass
        raise BadInput(Message("pad.damaged"))


def _after(standing: Standing, settled: Settled) -> Standing:
    pairs = zip(standing.totals, settled.scores, strict=True)
    totals = tuple(total + (score or 0) for total, score in pairs)
    return Standing(standing.dealer, totals, settled.carried, standing.others)
