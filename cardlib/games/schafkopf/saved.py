"""Schafkopf in records and position codes. Never edit a released table, nor its order."""

from __future__ import annotations

from types import NoneType

from cardlib.cards import DECK
from cardlib.game.saving import (
    FLAG,
    Digits,
    Fields,
    Log,
    SavedForms,
    checked,
    hand_texts,
    read_rules,
    unusual_rules,
    write_rules,
)
from cardlib.games.schafkopf.contracts import Rules, Tariff
from cardlib.games.schafkopf.log import read_log
from cardlib.games.schafkopf.played import read_line
from cardlib.games.schafkopf.setup import position
from cardlib.games.schafkopf.state import State
from cardlib.message import BadInput, Message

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
    *map(str, DECK),
)

# Version 2 adds the table rules.
SWITCHES_2 = ("short", "legen", "kontra", "hochzeit", "bettel", "spoken_auction")
RULES_2: Fields = {**dict.fromkeys(SWITCHES_2, False), "all_pass": "redeal"}
ALL_PASS_2 = ("redeal", "ramsch", "stock")
TARIFF_2: Fields = {"ramsch": 10, "bettel": 30}
KINDS_2 = ("hochzeit", "bettel", "sie", "ramsch")
MOVES_2 = (
    *("hochzeit", "bettel", "sie", "legen", "wait", "play", "hold", "yield"),
    *("accept", "decline", "kontra", "re"),
)

# Version 3 adds a Tout's own price.
TARIFF_3: Fields = {"tout": None}


class Forms(SavedForms[State]):
    coded_moves = frozenset(MOVES)

    def known_moves(self, version: int) -> frozenset[str]:
        return self.coded_moves.union(MOVES_2 if version > 1 else ())

    def version(self, state: State) -> int:
        rules, deal = self.write(state)
        if "tout" in (rules["tariff"] or ()):
            return 3
        named = {*rules, *(rules["tariff"] or ()), deal.get("contract"), *map(str, state.history)}
        return 2 if named & {*RULES_2, *TARIFF_2, *KINDS_2} else 1

    def write(self, state: State) -> tuple[Fields, Fields]:
        terms, tariff = state.terms, state.rules.tariff
        played = sum(len(trick.cards) for trick in (*state.tricks, state.trick))
        if played + sum(map(len, state.hands)) != 4 * state.rules.hand_size:
            raise BadInput(Message("record.needs_whole_deal"))
        deal: Fields = {"hands": hand_texts(terms.dealt), "forehand": terms.auction.forehand}
        if terms.given:
            contract, declarer = terms.given
            deal.update(
                contract=contract.kind, suit=contract.suit, tout=contract.tout, declarer=declarer
            )
        if terms.stock:
            deal["stock"] = terms.stock
        prices = tariff and write_rules(tariff, TARIFF) | unusual_rules(tariff, TARIFF_2 | TARIFF_3)
        flags = write_rules(state.rules, RULES) | unusual_rules(state.rules, RULES_2)
        return {"tariff": prices, **flags}, deal

    def read(self, rules: Fields, deal: Fields) -> State:
        flags = dict(rules)
        prices = checked({"tariff": flags.pop("tariff", None)}, tariff=(dict, NoneType))["tariff"]
        tariff = None if prices is None else _read_tariff(prices)
        more: dict[str, type | tuple[type, ...]] = {"stock": int} if "stock" in deal else {}
        if "contract" in deal:
            more.update(contract=str, declarer=int, suit=(str, NoneType), tout=(bool, NoneType))
        given = checked(deal, hands=list, forehand=int, **more)
        return position(**given, rules=Rules(tariff, **read_rules(flags, RULES | RULES_2)))

    def read_log(self, text: str) -> Log[State] | None:
        return read_log(text)

    def read_line(self, text: str) -> tuple[State, ...] | None:
        return read_line(text)

    def spell(self, digits: Digits, rules: Fields, deal: Fields) -> tuple[Fields, Fields]:
        later = digits.version > 1
        table: Fields = {name: digits.pick(FLAG, rules.get(name)) for name in RULES}
        tariff = rules.get("tariff") or {}
        if digits.pick(FLAG, bool(tariff)):
            prices = TARIFF | TARIFF_2 if later else TARIFF
            table["tariff"] = {
                name: digits.rarely(n, tariff.get(name, n)) for name, n in prices.items()
            }
            if digits.version > 2:
                table["tariff"]["tout"] = digits.rarely(0, tariff.get("tout"))
        dealt: Fields = {}
        if later:
            table |= {name: digits.pick(FLAG, rules.get(name, False)) for name in SWITCHES_2}
            table["all_pass"] = digits.pick(ALL_PASS_2, rules.get("all_pass", "redeal"))
            dealt["stock"] = digits.rarely(0, deal.get("stock", 0))
        dealt["hands"] = _spell_hands(digits, table, deal.get("hands"))
        dealt["forehand"] = digits.pick(range(4), deal.get("forehand"))
        kinds = (None, "rufer", *LONE_KINDS, *(KINDS_2 if later else ()))
        if contract := digits.pick(kinds, deal.get("contract")):
            dealt["contract"] = contract
            dealt["suit"] = digits.pick((None, *"EGHS"), deal.get("suit"))
            dealt["tout"] = digits.pick(FLAG, deal.get("tout"))
            dealt["declarer"] = digits.pick(range(4), deal.get("declarer"))
        return table, dealt


def _read_tariff(prices: Fields) -> Tariff:
    earlier = {name: price for name, price in prices.items() if name not in TARIFF_3}
    return Tariff(**read_rules(earlier, TARIFF | TARIFF_2), tout=prices.get("tout"))


def _spell_hands(digits: Digits, rules: Fields, hands: list[str] | None) -> list[str]:
    """Legen needs the packets, so there the order within each hand is kept."""
    if not (rules.get("short") or rules.get("legen")):
        return digits.hands(hands)
    pool = [card for card in DECK if not (rules["short"] and card.rank in "78")]
    size = len(pool) // 4
    return [digits.cards(pool, size, hands[seat] if hands else None) for seat in range(4)]


FORMS = Forms()
