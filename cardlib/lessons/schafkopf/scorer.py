"""Schafkopf on the score pad."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from cardlib.games.schafkopf import Rules, Tariff
from cardlib.games.schafkopf.contracts import ALL_KINDS, KINDS, Aim
from cardlib.games.schafkopf.row import Row, check_points, contract_of, settle_row
from cardlib.games.schafkopf.scoring import runners_needed
from cardlib.message import BadInput, Message, Seat
from cardlib.teaching.pad.scorer import Extra, Scorer, Settled, Standing
from cardlib.teaching.scene.interview import Answers, Ask, NumberField, by_name, by_number
from cardlib.teaching.scene.parts import Setting, Text

_COMMONEST_FIRST = ("rufer", "solo", "wenz", "ramsch", "pass", "geier", "farbwenz", "farbgeier")
_PLAYED = (*_COMMONEST_FIRST, "hochzeit", "bettel", "sie")
_BY_POINTS = ("won", "lost", "won_schneider", "lost_schneider", "won_schwarz", "lost_schwarz")
# By the name of the setting, which is stored: the field of a `Tariff`.
_PRICES = {
    **{f"{name}_price": name for name in ("rufer", "lone", "schneider", "runner")},
    **{name: name for name in ("runners_from", "wenz_runners_from")},
    **{f"{name}_price": name for name in ("ramsch", "bettel", "tout")},
}


def _price_setting(name: str) -> Setting:
    usual = getattr(Tariff(), _PRICES[name])
    return Setting(name, default=usual, example=str(usual or "× 2"), group="prices", digits=True)


def _name(kind: str) -> Message:
    return Message("pad.all_passed" if kind == "pass" else f"kind.{kind}")


def _outcomes(*names: str) -> dict[str, Text]:
    return {name: Message(f"pad.{name}") for name in names}


def _row(answers: Answers, seats: list[int]) -> Row:
    """`seats` are the four who play."""
    kind, outcome = answers["contract"], answers.get("outcome", "")
    words = outcome.split("_")
    side = (answers[name] for name in ("player", "partner") if name in answers)
    jungfrauen = answers.get("jungfrauen", "0")
    return Row(
        kind,
        side=tuple(seats.index(int(seat)) for seat in side),
        won="won" in words or jungfrauen == "durchmarsch",
        schneider="schneider" in words,
        schwarz="schwarz" in words or "schwarz" in answers,
        points=int(outcome) if outcome.isdigit() else None,
        tout="tout" in words,
        runners=int(answers.get("runners", 0)),
        jungfrauen=int(jungfrauen) if jungfrauen.isdigit() else 0,
        doublings=int(answers.get("doublings", 0)),
    )


class SchafkopfScorer(Scorer):
    settings = (
        Setting("stock"),
        Setting("short"),
        Setting("tariff", default=True, group="prices"),
        *map(_price_setting, _PRICES),
    )
    emblem = "EO GO HO SO"
    carries = "pad.stock"

    def __init__(self, players: int, values: Mapping[str, Any]) -> None:
        if players not in (4, 5):
            raise BadInput(Message("pad.four_or_five", count=players))
        tariff = Tariff(**{field: values[name] for name, field in _PRICES.items()})
        self.players = players
        self.rules = Rules(
            tariff if values["tariff"] else None,
            short=values["short"],
            all_pass="stock" if values["stock"] else "redeal",
        )

    def sits_out(self, standing: Standing) -> bool:
        return self.players == 5

    def _seats(self, standing: Standing) -> list[int]:
        return [s for s in range(self.players) if self.players == 4 or s != standing.dealer]

    def questions(self, standing: Standing, given: Answers) -> Iterator[Ask]:
        yield Ask("contract", Message("pad.ask_contract"), {kind: _name(kind) for kind in _PLAYED})
        kind, seats = given["contract"], self._seats(standing)
        if kind == "ramsch":
            yield Ask("player", Message("pad.ask_most"), by_name(seats))
            trickless = by_number(range(3)) | _outcomes("durchmarsch")
            yield Ask("jungfrauen", Message("pad.ask_jungfrauen"), trickless)
        elif kind != "pass":
            yield Ask("player", Message("pad.ask_player", name=_name(kind)), by_name(seats))
            player = Seat(given["player"])
            if ALL_KINDS[kind].side_size == 2:
                others = by_name(seat for seat in seats if seat != player)
                yield Ask("partner", Message("pad.ask_partner", seat=player), others)
            yield from self._outcome(kind, given)

    def _outcome(self, kind: str, given: Answers) -> Iterator[Ask]:
        side = [Seat(given[name]) for name in ("player", "partner") if name in given]
        prompt = Message("pad.ask_outcome", side=side)
        if kind == "bettel":
            yield Ask("outcome", prompt, _outcomes("won", "lost"))
        elif kind != "sie":
            touts = ("won_tout", "lost_tout") if kind in KINDS and len(side) == 1 else ()
            points = NumberField(Message("pad.card_points"), check_points)
            yield Ask("outcome", prompt, _outcomes(*_BY_POINTS, *touts), points)

    def extras(self, given: Answers) -> tuple[Extra, ...]:
        if given["contract"] == "pass":
            return ()
        row, tariff = _row(given, list(range(self.players))), self.rules.tariff
        contract, extras = contract_of(row, self.rules), []
        if tariff and row.points is not None:
            extras.append(Extra("schwarz", is_switch=True))
        has_own_price = tariff and row.tout and tariff.tout is not None
        has_runners = ALL_KINDS[row.kind].aim is Aim.MOST_POINTS and not has_own_price
        if tariff and tariff.runner and has_runners:
            extras.append(Extra("runners", first=max(runners_needed(contract, tariff), 1)))
        return (*extras, Extra("doublings"))

    def settle(self, standing: Standing, row: Answers) -> Settled:
        seats = self._seats(standing)
        hand = _row(row, seats)
        result, name = settle_row(hand, self.rules, standing.carried), _name(hand.kind)
        name = Message("contract.tout", name=name) if hand.tout else name
        said = [result.reason, *filter(None, [result.stock_news])]
        if hand.side:
            said.insert(
                0, Message("pad.played", name=name, side=[Seat(seats[s]) for s in hand.side])
            )
        scores = dict(zip(seats, result.scores, strict=True))
        return Settled(
            name,
            tuple(map(scores.get, range(self.players))),
            tuple(said),
            tuple((item.reason, item.value) for item in result.items),
            Message("result.value"),
            result.carried,
        )
