"""A position as a short code: the deal, the moves so far, and whose hands are shown.

A code is one number in mixed radix. `_position` walks through its digits both to write and to read,
so the two cannot drift apart. The order of every list here is part of version 1.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence
from typing import Any

from cardlib import records
from cardlib.cards import PACK, Hand, parse
from cardlib.game import shuffled, split_moves
from cardlib.message import BadInput, Message, quoted

VERSION = "1"
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no I, L, O or U
LONGEST = 300

_FLAG = (False, True)
_KINDS = (None, "rufer", "farbgeier", "geier", "farbwenz", "wenz", "solo")
_TARIFF = {
    "rufer": 10,
    "lone": 50,
    "schneider": 10,
    "runner": 10,
    "runners_from": 3,
    "wenz_runners_from": 2,
}
_LIMITS = {"min_stake": 1, "max_raise": 4, "max_raises": 3}
_CONTRACTS = (
    *("plus", "minus", "bad_neighbor", "red_ruffians"),
    *("first_three_and_last", "no_hearts", "queens_and_jacks", "bribe"),
    *("open_trousers", "good_hunting", "quadrature", "snack"),
)


class _Digits:
    """Without a number it writes the values that it is given; with one it reads them from that."""

    def __init__(self, number: int | None = None) -> None:
        self.reading, self.number, self._place = number is not None, number or 0, 1

    def pick(self, options: Sequence[Any], value: Any) -> Any:
        if self.reading:
            self.number, index = divmod(self.number, len(options))
            return options[index]
        self.number += self._place * options.index(value)
        self._place *= len(options)
        return value

    def rarely(self, usual: int, value: Any) -> int:
        differs = self.pick(_FLAG, value != usual)
        return int(self.pick(range(1_000_001), value)) if differs else usual

    def cards(self, pool: list[Any], count: int, text: str | None) -> str:
        """Cards in their order, taken out of the pool."""
        known: Sequence[Any] = parse(text) if text else [None] * count
        return str(Hand(pool.pop(pool.index(self.pick(pool, card))) for card in known))

    def hands(self, hands: Sequence[str] | None, places: int = 4) -> list[str]:
        """Each card's seat; the order within a hand is not kept."""
        known = {card: seat for seat, hand in enumerate(hands or ()) for card in parse(hand)}
        seats = {card: self.pick(range(places), known.get(card, 4)) for card in PACK}
        return [str(Hand(card for card in PACK if seats[card] == seat)) for seat in range(places)]


def _schafkopf(digits: _Digits, rules: Any, deal: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    tariff = rules.get("tariff") or {}
    table = {name: digits.pick(_FLAG, rules.get(name)) for name in ("tout", "house_contracts")}
    if digits.pick(_FLAG, bool(tariff)):
        table["tariff"] = {name: digits.rarely(n, tariff.get(name)) for name, n in _TARIFF.items()}
    dealt = {
        "hands": digits.hands(deal.get("hands")),
        "forehand": digits.pick(range(4), deal.get("forehand")),
    }
    if contract := digits.pick(_KINDS, deal.get("contract")):
        more = {"suit": (None, *"EGHS"), "tout": _FLAG, "declarer": range(4)}
        dealt.update(
            {name: digits.pick(more[name], deal.get(name)) for name in more}, contract=contract
        )
    return table, dealt


def _grobhaeusern(digits: _Digits, rules: Any, deal: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    table: dict[str, Any] = {name: digits.rarely(n, rules.get(name)) for name, n in _LIMITS.items()}
    table["krikelkrakel"] = digits.pick(_FLAG, rules.get("krikelkrakel"))
    table["wild"] = digits.pick(("none", "jacks", "jacks_and_nines"), rules.get("wild"))
    players, pool = digits.pick(range(2, 9), len(deal.get("hands", ()))), list(PACK)
    first = [digits.cards(pool, 2, hand) for hand in deal.get("hands", [None] * players)]
    later, pool = [], list(PACK)
    for hand in deal.get("promised", [None] * players):
        later.append(digits.cards(pool, 2, hand) if digits.pick(_FLAG, bool(hand)) else "")
    return table, {
        "hands": first,
        "promised": later,
        "stock": str(Hand(shuffled(str(first)))),
        "dealer": digits.pick(range(players), deal.get("dealer")),
        "held": digits.rarely(0, deal.get("held")),
        "balances": [],
    }


def _quodlibet(digits: _Digits, rules: Any, deal: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    table = {
        n: digits.pick(_FLAG, rules.get(n))
        for n in ("austrian_plus", "costly_trousers", "one_pile")
    }
    contract = digits.pick((None, *_CONTRACTS), deal.get("contract"))
    hands = digits.hands(deal.get("hands"), 5 if contract == "snack" else 4)
    dealt = {"dealer": digits.pick(range(4), deal.get("dealer")), "hands": hands[:4]}
    if contract is None:
        left = [c for c in _CONTRACTS if digits.pick(_FLAG, c in deal.get("choose_from", ()))]
        return table, {**dealt, "choose_from": left, "reshuffled": str(Hand(shuffled(str(hands))))}
    if contract == "snack":
        rest = list(parse(hands[4]))
        dealt["piles"] = digits.cards(rest, len(rest), deal.get("piles"))
    return table, {**dealt, "contract": contract}


_GAMES = {"schafkopf": _schafkopf, "grobhaeusern": _grobhaeusern, "quodlibet": _quodlibet}


def _position(
    digits: _Digits, record: dict[str, Any], shown: frozenset[int]
) -> tuple[tuple[Any, ...], frozenset[int]]:
    game = digits.pick(tuple(_GAMES), record.get("game"))
    rules, deal = _GAMES[game](digits, record.get("rules", {}), record.get("deal", {}))
    states = list(records.replayed({"game": game, "rules": rules, "deal": deal, "moves": ""}))
    seats = frozenset(s for s in range(len(states[0].hands)) if digits.pick(_FLAG, s in shown))
    moves = split_moves(record.get("moves", ""))
    for number in range(digits.pick(range(200), len(moves))):
        state = states[-1]
        if state.to_act is None:
            raise BadInput(Message("move.deal_over"))
        blind = getattr(state, "contract", None) == "open_trousers"
        options = sorted(map(str, state.hands[state.to_act] if blind else state.legal_moves()))
        move = digits.pick(options, None if digits.reading else moves[number])
        states.append(state.play(records.by_place(state, move)))
    return tuple(states), seats


def _check(text: str) -> str:
    first, second = divmod(zlib.crc32(text.encode()) % 1024, 32)
    return ALPHABET[first] + ALPHABET[second]


def encode(state: Any, shown: frozenset[int] = frozenset()) -> str:
    record, digits = records.written(state), _Digits()
    if record["game"] == "grobhaeusern":  # the cards that have been drawn stand in for the stock
        record["deal"]["promised"] = [str(Hand(hand[2:])) for hand in state.hands]
    _position(digits, record, shown)
    text, number = VERSION, digits.number
    while number:
        number, digit = divmod(number, 32)
        text += ALPHABET[digit]
    return "-".join(re.findall(".{1,4}", text + _check(text)))


def decode(code: str) -> tuple[tuple[Any, ...], frozenset[int]]:
    """Every state up to the position, and the seats whose hands are shown."""
    text = re.sub(r"[\s\-–—]", "", code.upper()).translate(str.maketrans("OIL", "011"))
    mistyped = BadInput(Message("code.mistyped", text=quoted(code)))
    if not 3 < len(text) < LONGEST or set(text) - set(ALPHABET) or _check(text[:-2]) != text[-2:]:
        raise mistyped
    if text[0] != VERSION:
        raise BadInput(Message("code.newer"))
    digits = _Digits(sum(ALPHABET.index(c) * 32**place for place, c in enumerate(text[1:-2])))
    try:
        position = _position(digits, {}, frozenset())
    except BadInput:
        raise mistyped from None
    if digits.number:
        raise mistyped
    return position
