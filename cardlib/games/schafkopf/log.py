"""The logs that the program NetSchafkopf writes. They name no bids, so a hand starts declared."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from cardlib.cards import Hand, parse
from cardlib.cards.words import check_length
from cardlib.game import IllegalMove, replay
from cardlib.game.saving import Log, LoggedDeal, Skipped
from cardlib.games.schafkopf.contracts import HOUSE_KINDS, Aim, Contract, Rules, read_contract
from cardlib.games.schafkopf.log_prices import Bill, LogPrices, read_bill
from cardlib.games.schafkopf.setup import position
from cardlib.games.schafkopf.state import State
from cardlib.message import BadInput, Message, quoted

_LONGEST_CARDS = 200  # characters; eight cards fit even when they are spelt out
_HELD = re.compile(r"(.+) hat: ?(.*)")
_TRICK = re.compile(r"(.+) spielt aus: ?(.*)")
_SCORE = re.compile(r"([0-9]{1,6}) [0-9]+ [-+]?[0-9].*")


class _Cards(NamedTuple):
    """A player's hand, or the trick that a player led."""

    line: int
    name: str
    text: str

    def read(self) -> Hand:
        try:
            check_length(self.text, _LONGEST_CARDS)
            return parse(self.text)
        except BadInput as error:
            raise BadInput(Message("log.unreadable", line=self.line, why=error.reason)) from None


@dataclass
class _Entry:
    """The lines of one hand."""

    held: list[_Cards] = field(default_factory=list)  # from forehand on
    tricks: list[_Cards] = field(default_factory=list)
    before: list[str] = field(default_factory=list)  # the other lines before the first trick
    after: list[str] = field(default_factory=list)
    number: int | None = None  # from its last line, the row of the score sheet

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.held)


def read_log(text: str) -> Log[State] | None:
    entries = _entries(text)
    if not any(entry.held for entry in entries):
        return None
    bills = [read_bill(" ".join(entry.after)) for entry in entries]
    prices = LogPrices(bills)
    played, skipped, number = [], [], 0
    for entry, bill in zip(entries, bills, strict=True):
        number = entry.number or number + 1
        try:
            played.append(LoggedDeal(number, entry.names, _states(entry, bill, prices)))
        except BadInput as error:
            skipped.append(Skipped(number, error.reason))
    return Log(tuple(played), tuple(skipped))


def _entries(text: str) -> list[_Entry]:
    entries: list[_Entry] = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(raw.split())
        held = _HELD.fullmatch(line)
        # A hand that has lost its first line must not spoil the one before it.
        closed = not entries or entries[-1].tricks or entries[-1].number
        if line.startswith("Geber:") or (closed and (held or line.startswith("Spielart:"))):
            entries.append(_Entry())
        if not entries or entries[-1].number:
            continue
        entry = entries[-1]
        if held:
            entry.held.append(_Cards(number, held[1], held[2]))
        elif trick := _TRICK.fullmatch(line):
            entry.tricks.append(_Cards(number, trick[1], trick[2]))
        elif score := _SCORE.fullmatch(line):
            entry.number = int(score[1])
        else:
            (entry.after if entry.tricks else entry.before).append(line)
    return entries


def _states(entry: _Entry, bill: Bill, prices: LogPrices) -> tuple[State, ...]:
    for line in entry.before:
        if line.startswith("Spielart: "):
            raise BadInput(Message("log.variant", name=quoted(line.removeprefix("Spielart: "))))
    if entry.number is None:
        raise BadInput(Message("log.cut_off"))
    if not len(entry.names) == len(set(entry.names)) == 4:
        raise BadInput(Message("log.four_hands"))
    hands = [each.read() for each in entry.held]
    short = all(len(hand) == 6 for hand in hands)
    if "Es wurde zusammengeworfen." in entry.before:
        start = position(hands, rules=Rules(prices.tariff("rufer", bill), short=short))
        return replay(start, ["pass"] * 4)
    contract, declarer = _contract(entry)
    rules = Rules(
        prices.tariff(contract.kind, bill),
        tout=contract.aim in (Aim.ALL_TRICKS, Aim.SHOWN),
        house_contracts=contract.kind in HOUSE_KINDS,
        short=short,
        all_pass="ramsch" if contract.aim is Aim.FEW_POINTS else "redeal",
        bettel=contract.aim is Aim.NO_TRICK,
    )
    start = position(hands, contract.kind, contract.suit, declarer, 0, contract.tout, rules)
    return _played(start, entry)


def _contract(entry: _Entry) -> tuple[Contract, int]:
    if "Es wurde Ramsch gespielt." in entry.before:
        return Contract("ramsch"), 0
    for line in entry.before:
        name, _, named = line.rpartition(" spielt ")
        if name not in entry.names:
            continue
        try:
            contract = read_contract(named)
        except BadInput:
            raise BadInput(Message("log.variant", name=quoted(named))) from None
        if contract.kind == "hochzeit":
            raise BadInput(Message("log.hochzeit"))
        return contract, entry.names.index(name)
    raise BadInput(Message("log.no_contract"))


def _played(start: State, entry: _Entry) -> tuple[State, ...]:
    states = [start]
    for trick in entry.tricks:
        leader, cards = states[-1].to_act, trick.read()
        if leader is None:  # a lost Bettel may have been played out
            break
        if len(cards) != 4:
            raise BadInput(Message("log.not_four", line=trick.line))
        if trick.name != entry.names[leader]:
            named, due = quoted(trick.name), quoted(entry.names[leader])
            raise BadInput(Message("log.wrong_leader", line=trick.line, named=named, due=due))
        for place, card in enumerate(cards):
            try:
                states.append(states[-1].play(card))
            except IllegalMove as error:
                key = "log.not_held" if error.reason.key == "move.not_held" else "log.illegal"
                name = quoted(entry.names[(leader + place) % 4])
                raise BadInput(Message(key, line=trick.line, name=name, card=card)) from None
    if states[-1].to_act is not None:
        raise BadInput(Message("log.tricks_missing", count=len(entry.tricks)))
    return tuple(states)
