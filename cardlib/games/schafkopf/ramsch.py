"""The Ramsch: everyone for themselves, and the most card points lose."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlib.cards import Card
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf.contracts import Contract, Tariff, points
from cardlib.games.schafkopf.scoring import Result, price_items, seat_scores
from cardlib.message import Message, Seat


def settle(
    tricks: Sequence[Trick], dealt: Sequence[Sequence[Card]], forehand: int, tariff: Tariff | None
) -> Result:
    taken = [[trick for trick in tricks if trick.winner == seat] for seat in range(4)]
    totals = [points(card for trick in own for card in trick.cards) for own in taken]
    order = tricks[0].ranking
    top_trumps = [
        max((order.strength[c] for c in hand if order.is_trump(c)), default=0) for hand in dealt
    ]
    seats = [(forehand + step) % 4 for step in range(4)]
    most = max(seats, key=lambda seat: (totals[seat], top_trumps[seat]))
    return outcome(most, totals, [len(own) for own in taken], tariff)


def outcome(
    most: int, totals: Sequence[int], tricks: Sequence[int], tariff: Tariff | None
) -> Result:
    """`most` has the most card points or, of equals, was dealt the higher trump."""
    swept = tricks[most] == sum(tricks)
    key = "durchmarsch" if swept else "tie" if totals.count(totals[most]) > 1 else "lost"
    reason = Message(f"ramsch.{key}", seat=Seat(most), points=totals[most])
    trickless = [Seat(seat) for seat in range(4) if not swept and not tricks[seat]]
    jungfrauen = [Message("ramsch.jungfrau", seat=seat) for seat in trickless]
    return replace(priced(most, swept, jungfrauen, reason, tariff), card_points=totals[most])


def priced(
    most: int, swept: bool, jungfrauen: Sequence[Message], reason: Message, tariff: Tariff | None
) -> Result:
    """`jungfrauen` has a reason for each seat without a trick."""
    items = price_items(Contract("ramsch"), (), 0, reason, tariff)
    result = Result(seat_scores(items, (most,), swept, tariff), 0, reason, items=items)
    for jungfrau in jungfrauen if tariff else ():
        result = result.doubled(jungfrau)
    return result
