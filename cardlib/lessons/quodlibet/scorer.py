"""Quodlibet on the score pad. What the earlier answers settle is not asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from functools import partial
from typing import Any

from cardlib.games.quodlibet import Match, Rules
from cardlib.games.quodlibet.choosing import Pick
from cardlib.games.quodlibet.contracts import CONTRACTS
from cardlib.games.quodlibet.row import Count, Counted, check_count, counts, settle_row
from cardlib.lessons.quodlibet.stage import rule_card
from cardlib.message import BadInput, Message, Seat
from cardlib.teaching.pad.scorer import Scorer, Settled, Standing
from cardlib.teaching.scene.interview import Answers, Ask, NumberField, by_name, by_number
from cardlib.teaching.scene.parts import Setting, Text

_MOST_KEYS = 12


def _who(count: Count, counted: Counted, given: Answers) -> Generator[Ask, None, list[int]]:
    yield Ask(count.name, Message(f"pad_count.{count.name}"), by_name(count.seats(counted)))
    return [int(str(seat) == given[count.name]) for seat in range(4)]


def _how_many(count: Count, counted: Counted, given: Answers) -> Generator[Ask, None, list[int]]:
    numbers: list[int] = []
    for seat in range(4):
        possible, name = count.possible(counted, numbers), f"{count.name}_{seat}"
        if len(possible) > 1:
            field = NumberField(Message("pad.cards"), partial(check_count, possible=possible))
            prompt = Message(f"pad_count.{count.name}", seat=Seat(seat))
            keys = by_number(possible[:_MOST_KEYS])
            yield Ask(name, prompt, keys, field if len(possible) > _MOST_KEYS else None)
        numbers.append(int(given[name]) if len(possible) > 1 else possible[0])
    return numbers


def _counting(given: Answers, counted: dict[str, list[int]]) -> Iterator[Ask]:
    """Fills `counted` in, as its questions are answered."""
    for count in counts(given["contract"]):
        asking = _who if count.total == 1 and count.is_exact else _how_many
        counted[count.name] = yield from asking(count, counted, given)


class QuodlibetScorer(Scorer):
    settings = (Setting("austrian_plus"), Setting("costly_trousers"))
    emblem = "HK SO EU GA"

    def __init__(self, players: int, values: Mapping[str, Any]) -> None:
        if players != 4:
            raise BadInput(Message("pad.four", count=players))
        self.rules = Rules(**values)

    def _match(self, standing: Standing) -> Match:
        played = tuple(row.get("contract", "") for row in standing.others)
        so_far = (Message("play.total"), standing.totals)
        return Match(self.rules, played=played, rows=(so_far,))

    def dealer_after(self, last: Standing) -> int:
        return self._match(last).dealer_after(last.dealer)

    def questions(self, standing: Standing, given: Answers) -> Iterator[Ask]:
        match, prompt = self._match(standing), Message("pad.ask_contract")
        left = [name for name in match.left if name != "snack"] or match.left  # Snack comes last
        offered = [name for name in CONTRACTS if name in (*left, standing.written.get("contract"))]
        if not offered:
            winners = tuple(map(Seat, match.winners))
            prompt = Message("play.match_won", seats=winners, total=min(standing.totals))
        yield Ask("contract", prompt, {name: Pick(name).name for name in offered})
        yield from _counting(given, {})

    def settle(self, standing: Standing, row: Answers) -> Settled:
        contract = row["contract"]
        counted: dict[str, list[int]] = {}
        list(_counting(row, counted))
        result = settle_row(contract, counted, self.rules)
        items: list[tuple[Text, int]] = []
        for penalty, times in Counter(sorted(result.items, key=lambda each: each.seat)).items():
            key = "pad.charged" if times == 1 else "pad.charged_times"
            reason = Message(key, seat=Seat(penalty.seat), reason=penalty.reason, times=times)
            items.append((reason, times * penalty.value))
        said = (rule_card(contract, self.rules),)
        return Settled(Pick(contract).name, result.scores, said, tuple(items))
