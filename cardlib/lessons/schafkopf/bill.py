"""Who pays whom when an evening ends."""

from __future__ import annotations

from collections.abc import Sequence

from cardlib.message import Message, Seat
from cardlib.teaching.scene.parts import Grid


def payments(totals: Sequence[int]) -> list[tuple[int, int, int]]:
    """Payer, payee and amount. The deepest in debt always pays the furthest ahead."""
    left, paid = list(totals), []
    while min(left) < 0:
        payer, payee = left.index(min(left)), left.index(max(left))
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        paid.append((payer, payee, amount))
    return paid


def bill(totals: Sequence[int]) -> Grid:
    rows = tuple(
        (Message("evening.pays", payer=Seat(payer), payee=Seat(payee)), amount)
        for payer, payee, amount in payments(totals)
    )
    return Grid(Message("evening.bill"), rows, note=None if rows else Message("evening.level"))
