"""Grobhäusern on the score pad. Whoever has the highest stake has stayed in to the end."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from cardlib.games.grobhaeusern import Rules
from cardlib.games.grobhaeusern.combinations import WILD_RANKS, best_value
from cardlib.games.grobhaeusern.state import Result, held_over, pot_taken, showdown
from cardlib.message import BadInput, Message, Seat
from cardlib.teaching.pad.scorer import Scorer, Settled, Standing
from cardlib.teaching.scene.interview import (
    Answers,
    Ask,
    AskCards,
    NumberField,
    by_name,
    by_number,
    cards_of,
)
from cardlib.teaching.scene.parts import Setting, Text

MOST_CHIPS = 99_999
BY_CARDS = "cards"  # in place of a winner
VARIANTS = (
    Setting("wild", {wild: Message(f"variant.{wild}") for wild in WILD_RANKS}),
    Setting("krikelkrakel"),
    Setting("faerbeln"),
    Setting("cards", {count: str(count) for count in (4, 5)}),
)


def _ask_stake(name: str, prompt: Message, least: int) -> Ask:
    def check(chips: int) -> None:
        if not least <= chips <= MOST_CHIPS:
            raise BadInput(Message("pad.stake_range", low=least, high=MOST_CHIPS, number=chips))

    return Ask(name, prompt, by_number(range(least, 13)), NumberField(Message("pad.chips"), check))


class GrobhaeusernScorer(Scorer):
    settings = VARIANTS
    emblem = "EA EK EO EX"
    carries = "pad.held"

    def __init__(self, players: int, values: Mapping[str, Any]) -> None:
        self.players, self.rules = players, Rules(**values)
        if not 2 <= players <= self.rules.most_players:
            raise BadInput(Message("pad.two_or_more", count=players, most=self.rules.most_players))

    def _from_eldest(self, standing: Standing) -> list[int]:
        return [(standing.dealer + step) % self.players for step in range(1, self.players + 1)]

    def _stakes(self, given: Answers) -> list[int]:
        return [int(given[f"stake_{seat}"]) for seat in range(self.players)]

    def _live(self, standing: Standing, given: Answers) -> list[int]:
        stakes = self._stakes(given)
        return [seat for seat in self._from_eldest(standing) if stakes[seat] == max(stakes)]

    def questions(self, standing: Standing, given: Answers) -> Iterator[Ask]:
        endings = {ending: Message(f"pad.{ending}") for ending in ("taken", "abeyance")}
        yield Ask("ending", Message("pad.ask_ending"), endings)
        if given["ending"] == "abeyance":
            yield _ask_stake("stake", Message("pad.ask_highest_stake"), least=1)
            return
        for place, seat in enumerate(self._from_eldest(standing)):
            prompt = Message("pad.ask_stake", seat=Seat(seat))
            yield _ask_stake(f"stake_{seat}", prompt, least=0 if place else 1)  # eldest must stake
        live = self._live(standing, given)
        if len(live) == 1:
            return
        options = by_name(live) | {BY_CARDS: Message("pad.by_cards")}
        yield Ask("winner", Message("pad.ask_winner"), options)
        for place, seat in enumerate(live if given["winner"] == BY_CARDS else ()):
            gone = [card for other in live[:place] for card in cards_of(given[f"hand_{other}"])]
            prompt = Message("pad.ask_hand", seat=Seat(seat))
            yield AskCards(f"hand_{seat}", prompt, count=self.rules.cards, gone=gone)

    def _result(self, standing: Standing, row: Answers) -> tuple[str, Result]:
        held = standing.carried
        if row["ending"] == "abeyance":
            return "abeyance", held_over([int(row["stake"])] * self.players, held)
        stakes, live = self._stakes(row), self._live(standing, row)
        if len(live) == 1:
            return "unseen", pot_taken(stakes, held, live[0])
        if row["winner"] != BY_CARDS:
            return "showdown", pot_taken(stakes, held, int(row["winner"]), ())
        values = {seat: best_value(cards_of(row[f"hand_{seat}"]), self.rules) for seat in live}
        return "showdown", pot_taken(stakes, held, *showdown(values))

    def settle(self, standing: Standing, row: Answers) -> Settled:
        ending, result = self._result(standing, row)
        items: tuple[tuple[Text, int], ...] = tuple((i.reason, i.value) for i in result.items)
        name, pot = Message(f"pot.row_{ending}"), Message("pad.pot")
        return Settled(name, result.scores, result.reasons, items, pot, result.carried)
