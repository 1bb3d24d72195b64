"""Who won, and what the hand is worth by tally or tariff."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from cardlib.cards import Card
from cardlib.game import Item
from cardlib.games.schafkopf.contracts import ALL_KINDS, SUITLESS_KINDS, Aim, Contract, Tariff
from cardlib.message import Message

TO_WIN = 61
SCHNEIDER_WON, SCHNEIDER_LOST = 91, 30


@dataclass(frozen=True)
class Result:
    """A finished hand: each seat's `scores`, the `reason`, and the `items` of the price.

    `card_points` and `won` are those of the declaring `side`. `carried` is the Stock after the
    hand, and `stock_news` says what became of it.
    """

    scores: tuple[int, ...]
    card_points: int  # of the declaring side
    reason: Message
    won: bool = False  # by the declaring side
    side: tuple[int, ...] = ()  # the declaring seats; none after four passes
    items: tuple[Item, ...] = ()  # they add up to what one loser pays one winner
    carried: int = 0  # the Stock after this hand
    stock_news: Message | None = None

    def doubled(self, reason: Message) -> Result:
        """With all scores doubled for this `reason`."""
        scores = tuple(2 * score for score in self.scores)
        return replace(self, scores=scores, items=(*self.items, Item(reason, self.value)))

    @property
    def value(self) -> int:
        """What one loser pays one winner."""
        return sum(item.value for item in self.items)


PASSED_OUT = Result((0, 0, 0, 0), 0, Message("score.passed_out"))


def runners(contract: Contract, side_cards: Collection[Card]) -> tuple[Card, ...]:
    """The unbroken run of top trumps dealt to one side, whichever side that is."""
    trumps = contract.ranking.trumps
    top_is_ours = bool(trumps) and trumps[0] in side_cards
    gap = next((i for i, card in enumerate(trumps) if (card in side_cards) != top_is_ours), None)
    return trumps[:gap]


def settle(
    contract: Contract,
    side: tuple[int, ...],
    card_points: int,
    tricks: int,
    side_cards: Collection[Card],
    tariff: Tariff | None,
) -> Result:
    """Score a hand from the card points, tricks and dealt cards of the declaring side."""
    if contract.aim is Aim.SHOWN:
        card_points, tricks = 120, contract.tricks
    wording, won = {
        Aim.MOST_POINTS: ("", card_points >= TO_WIN),
        Aim.ALL_TRICKS: ("tout_", tricks == contract.tricks),
        Aim.NO_TRICK: ("bettel_", tricks == 0),
        Aim.SHOWN: ("sie_", True),
    }[contract.aim]
    facts = {"points": card_points, "rest": 120 - card_points, "tricks": tricks}
    reason = Message(f"score.{wording}{'won' if won else 'lost'}", **facts)
    margins = [Message("score.schwarz")] if tricks in (0, contract.tricks) else []
    if schneider := why_schneider(card_points):
        margins.insert(0, schneider)
    run = runners(contract, side_cards)
    ends = {"first": run[0], "last": run[-1]} if run else {}
    why_runners = Message("score.runners", run, count=len(run), **ends)
    items = price_items(contract, margins, len(run), why_runners, tariff)
    return Result(seat_scores(items, side, won, tariff), card_points, reason, won, side, items)


def why_schneider(card_points: int) -> Message | None:
    if SCHNEIDER_LOST < card_points < SCHNEIDER_WON:
        return None
    key = "score.schneider_won" if card_points >= TO_WIN else "score.schneider_lost"
    return Message(key, points=card_points)


def price_items(
    contract: Contract,
    margins: Sequence[Message],
    run: int,
    why_runners: Message,
    tariff: Tariff | None,
) -> tuple[Item, ...]:
    """`margins` are the reasons for Schneider and Schwarz, and `run` is the number of runners."""
    if tariff is None:
        return (Item(Message("score.tally"), 1),)
    if contract.tout and tariff.tout is not None:
        return (Item(Message("score.tout_price"), tariff.tout),)
    base = base_price(contract, tariff)
    items = [Item(Message("score.base", name=Message(f"kind.{contract.kind}")), base)]
    if contract.aim is Aim.NO_TRICK:
        return tuple(items)
    if contract.aim is Aim.SHOWN:
        items.append(Item(Message("score.sie_runners", count=run), run * tariff.runner))
        return (*items, Item(Message("score.sie"), 3 * sum(item.value for item in items)))
    if not contract.tout:
        items += [Item(margin, tariff.schneider) for margin in margins]
    if run and run >= runners_needed(contract, tariff):
        items.append(Item(why_runners, run * tariff.runner))
    if contract.tout:
        items.append(Item(Message("score.tout"), sum(item.value for item in items)))
    return tuple(items)


def seat_scores(
    items: Sequence[Item], side: Sequence[int], won: bool, tariff: Tariff | None
) -> tuple[int, ...]:
    """Each seat's score. A lone player settles with all three."""
    if tariff is None:
        return tuple(int((seat in side) == won) for seat in range(4))
    gain = sum(item.value for item in items) * (1 if won else -1)
    share = 3 if len(side) == 1 else 1
    return tuple(gain * share if seat in side else -gain for seat in range(4))


def runners_needed(contract: Contract, tariff: Tariff) -> int:
    return tariff.wenz_runners_from if contract.kind in SUITLESS_KINDS else tariff.runners_from


def base_price(contract: Contract, tariff: Tariff) -> int:
    return int(getattr(tariff, ALL_KINDS[contract.kind].price))
