"""The tariff of a NetSchafkopf log, from its sentences on what each hand cost."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from cardlib.games.schafkopf.contracts import Tariff

# "Das Rufspiel kostet 10 Punkte. Mit Schneider 20 Punkte. Ohne 3 Laufende 50 Punkte."
_BASE = re.compile(r"\b(\w+) kostet ([0-9]{1,6}) Punkt")
_EXTRA = re.compile(r"(?:Schneider|Schwarz|([1-9][0-9]?) Laufenden?) ([0-9]{1,6}) Punkt")
_DOUBLED = re.compile(r"([0-9]) mal (?:aufgedoppelt|gespritzt)")
_MOST_DOUBLINGS = 20  # these already take any price past what a tariff allows
_PRICED = {"Rufspiel": "rufer", "Ramsch": "ramsch", "Bettel": "bettel"}


class Bill(NamedTuple):
    prices: dict[str, int]  # those that it shows, by their names in a `Tariff`
    runners: int = 0  # how many were paid for
    doublings: int = 0


def read_bill(text: str) -> Bill:
    base = _BASE.search(text)
    if base is None:
        return Bill({})
    total, runners = int(base[2]), 0
    prices = {_PRICED.get(base[1], "lone"): total}
    for count, then in _EXTRA.findall(text):
        prices["runner" if count else "schneider"] = (int(then) - total) // int(count or 1)
        total, runners = int(then), int(count or runners)
    doublings = sum(map(int, _DOUBLED.findall(text)))
    return Bill(prices, runners, min(doublings, _MOST_DOUBLINGS))


class LogPrices:
    """A hand shows only the prices that it came to, so the other hands supply the rest."""

    def __init__(self, bills: Sequence[Bill]) -> None:
        self.prices = {name: price for bill in bills for name, price in bill.prices.items()}
        paid = [bill.runners for bill in bills if bill.runners]
        self.fewest_runners = min([Tariff.runners_from, *paid])

    def tariff(self, kind: str, bill: Bill) -> Tariff:
        """A log does not say who doubled, so a doubling goes into the hand's prices."""
        shown, usual = self.prices | bill.prices, Tariff()
        # A price that no hand shows stands to one that is shown as it usually does.
        scale = next((price / getattr(usual, name) for name, price in shown.items()), 1)
        prices = {
            name: shown.get(name, round(scale * getattr(usual, name))) * 2**bill.doublings
            for name in ("rufer", "lone", "schneider", "runner", "ramsch", "bettel")
        }
        # Some tables pay two runners in every Wenz and Geier, with a suit or without.
        fewest = self.fewest_runners
        runners_from = fewest if kind in ("farbwenz", "farbgeier") else usual.runners_from
        return Tariff(**prices, runners_from=runners_from, wenz_runners_from=fewest)
