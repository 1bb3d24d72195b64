"""Schafkopf in records and position codes. The tables and their order are version 1: never edit."""

from __future__ import annotations

from types import NoneType

from cardlib.cards import PACK, Card
from cardlib.games.schafkopf.contracts import Rules, Tariff
from cardlib.games.schafkopf.setup import position
from cardlib.games.schafkopf.state import State
from cardlib.message import BadInput, Message
from cardlib.saving import (
    FLAG,
    Digits,
    Fields,
    SavedForms,
    checked,
    hand_texts,
    read_rules,
    write_rules,
)

RULES: Fields = {"tout": False, "house_contracts": False}
TARIFF: Fields = {
    "rufer": 10,
    "lone": 50,
    "schneider": 10,
    "runner": 10,
    "runners_from": 3,
    "wenz_runners_from": 2,
}
LONE_KINDS = ("farbgeier", "geier", "farbwenz", "wenz", "solo")
MOVES = (
    *("pass", "rufer", *LONE_KINDS),
    *(f"{kind} tout" for kind in LONE_KINDS),
    *("call EA", "call GA", "call SA", "trumps E", "trumps G", "trumps H", "trumps S"),
    *map(str, PACK),
)


class Forms(SavedForms[State]):
    coded_moves = frozenset(MOVES)

    def write(self, state: State) -> tuple[Fields, Fields]:
        auction, contract, tariff = state.terms.auction, state.contract, state.rules.tariff
        played = sum(isinstance(move, Card) for move in state.history)
        if played + sum(map(len, state.hands)) != 32:
            raise BadInput(Message("record.needs_whole_deal"))
        deal: Fields = {"hands": hand_texts(state.terms.dealt), "forehand": auction.forehand}
        if contract and not auction.bids:
            deal.update(
                contract=contract.kind,
                suit=contract.suit,
                tout=contract.tout,
                declarer=state.declarer,
            )
        rules = {"tariff": tariff and write_rules(tariff, TARIFF)}
        return rules | write_rules(state.rules, RULES), deal

    def read(self, rules: Fields, deal: Fields) -> State:
        flags = dict(rules)
        prices = checked({"tariff": flags.pop("tariff", None)}, tariff=(dict, NoneType))["tariff"]
        tariff = None if prices is None else Tariff(**read_rules(prices, TARIFF))
        declared: dict[str, type | tuple[type, ...]] = {}
        if "contract" in deal:
            declared.update(contract=str, declarer=int, suit=(str, NoneType), tout=(bool, NoneType))
        given = checked(deal, hands=list, forehand=int, **declared)
        return position(**given, rules=Rules(tariff, **read_rules(flags, RULES)))

    def spell(self, digits: Digits, rules: Fields, deal: Fields) -> tuple[Fields, Fields]:
        table: Fields = {name: digits.pick(FLAG, rules.get(name)) for name in RULES}
        tariff = rules.get("tariff") or {}
        if digits.pick(FLAG, bool(tariff)):
            table["tariff"] = {
                name: digits.rarely(n, tariff.get(name)) for name, n in TARIFF.items()
            }
        dealt: Fields = {"hands": digits.hands(deal.get("hands"))}
        dealt["forehand"] = digits.pick(range(4), deal.get("forehand"))
        if contract := digits.pick((None, "rufer", *LONE_KINDS), deal.get("contract")):
            dealt["contract"] = contract
            dealt["suit"] = digits.pick((None, *"EGHS"), deal.get("suit"))
            dealt["tout"] = digits.pick(FLAG, deal.get("tout"))
            dealt["declarer"] = digits.pick(range(4), deal.get("declarer"))
        return table, dealt


FORMS = Forms()
