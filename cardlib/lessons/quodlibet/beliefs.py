"""What beginners get wrong about Quodlibet. Each function is a rule as they would apply it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlib.cards import RANKS, Card
from cardlib.game.tricks import Ranking
from cardlib.games.quodlibet.contracts import CARD_PRICES, RANKING, lowest_card
from cardlib.games.quodlibet.snack import DRAW, PASS, STAGE_PRICES
from cardlib.games.quodlibet.trick_deal import BLIND
from cardlib.games.schafkopf.contracts import PLAIN_ORDER, ranking
from cardlib.lessons.quodlibet.play_questions import Follow
from cardlib.lessons.quodlibet.score_questions import (
    AboutTrick,
    MatchWinner,
    PriceDeal,
    PriceTrick,
    WhoPays,
)
from cardlib.lessons.quodlibet.snack_questions import AboutRows, SnackFits, SnackStages
from cardlib.message import Seat
from cardlib.teaching.tutor.beliefs import Answers, Beliefs, Prediction, misranked, predict
from cardlib.teaching.tutor.card_questions import PickWinner, SortCards
from cardlib.teaching.tutor.question import Question, answer_of, marked

BELIEFS = Beliefs()


@BELIEFS.about("high_score_wins", "round_one", MatchWinner)
def high_score_wins(q: MatchWinner) -> Prediction:
    seat = q.totals.index(max(q.totals))
    return predict(answer_of(seat), seat=Seat(seat), total=q.totals[seat])


_WITH_TRUMPS = Ranking(RANKING.plain, ranking("rufer").trumps)
_TEN_HIGH = Ranking(PLAIN_ORDER)


def _reranked(q: Question, order: Ranking) -> Answers:
    """Another card takes the trick, so another seat pays."""
    if not isinstance(q, AboutTrick):
        return ()
    trick = replace(q.trick, ranking=order)
    if q.contract != "bribe":
        return replace(q, trick=trick).solutions()
    lowest = min(trick.cards, key=lambda card: -order.plain.index(card.rank))
    if isinstance(q, WhoPays):
        return (marked(*{trick.winner, trick.seat_of(lowest)}),)
    return (answer_of(150 if lowest is trick.best else 30),)


def _with_trumps(q: Question) -> Answers:
    if isinstance(q, SortCards):
        return (answer_of(*_WITH_TRUMPS.sort(q.cards)),)
    if isinstance(q, Follow) and q.contract != BLIND:
        followers = _WITH_TRUMPS.in_suit(q.hand, _WITH_TRUMPS.suit_of[q.played[0]])
        return (marked(*(followers or q.hand)),)
    return _reranked(q, _WITH_TRUMPS)


@BELIEFS.about("there_are_trumps", "round_one", PickWinner, elsewhere=_with_trumps)
def there_are_trumps(q: PickWinner) -> Prediction | None:
    return misranked(q, _WITH_TRUMPS)


def _laying(q: AboutRows, cards: Sequence[Card]) -> Answers:
    """The answers of somebody who takes these cards to fit."""
    if isinstance(q, SnackFits):
        return (marked(*cards),)
    if set(cards) == set(q.fits):
        return q.solutions()
    return tuple(map(answer_of, cards or (DRAW, PASS)))


def _fitting(q: AboutRows, ranks: str, first: str) -> list[Card]:
    """The cards that fit rows which run in this order and start with this rank."""

    def fits(card: Card) -> bool:
        row = [ranks.index(laid.rank) for laid in q.view.laid if laid.suit == card.suit]
        near = any(abs(ranks.index(card.rank) - place) == 1 for place in row)
        return near if row else card.rank == first

    return list(filter(fits, q.view.hand))


def _with_ten_high(q: Question) -> Answers:
    if isinstance(q, AboutRows):
        return _laying(q, _fitting(q, PLAIN_ORDER, "U"))
    return _reranked(q, _TEN_HIGH)


@BELIEFS.about("ten_over_king", "round_one", SortCards, PickWinner, elsewhere=_with_ten_high)
def ten_over_king(q: SortCards | PickWinner) -> Prediction | None:
    return misranked(q, _TEN_HIGH)


def _as_minus(q: Question) -> Answers:
    if isinstance(q, PriceTrick | PriceDeal) and q.contract == "bad_neighbor":
        return replace(q, contract="minus").solutions()
    return ()


@BELIEFS.about("taker_pays_neighbor", "round_one", WhoPays, elsewhere=_as_minus)
def taker_pays_neighbor(q: WhoPays) -> Prediction | None:
    taker = q.trick.winner
    if q.contract != "bad_neighbor":
        return None
    return predict(marked(taker), taker=Seat(taker), payer=Seat((taker + 1) % 4))


def _card_prices(q: PriceTrick) -> dict[Card, int]:
    prices = CARD_PRICES.get(q.contract, {})
    return {card: prices[card] for card in q.trick.cards if card in prices}


def _causes(q: PriceTrick) -> set[str]:
    return {item.reason.key.removeprefix("penalty.") for item in q.items}


@BELIEFS.about("high_hearts_cost_more", "round_two", PriceTrick)
def high_hearts_cost_more(q: PriceTrick) -> Prediction | None:
    prices = _card_prices(q)
    if q.contract != "no_hearts" or _causes(q) != {"card"}:
        return None
    card = next(iter(prices))
    return predict(answer_of(sum(30 - n for n in prices.values())), card=card, price=prices[card])


def _all_eight_on_top(q: Question) -> Answers:
    if isinstance(q, PriceDeal) and any(i.reason.key == "penalty.all_eight" for i in q.items):
        return (answer_of(100 + (-80 if q.contract == BLIND else 80)),)
    return ()


@BELIEFS.about("extra_for_instead", "round_two", PriceTrick, elsewhere=_all_eight_on_top)
def extra_for_instead(q: PriceTrick) -> Prediction | None:
    each = sum(_card_prices(q).values())
    if not _causes(q) & {"both_ruffians", "four_hearts"}:
        return None
    return predict(answer_of(100 + each), each=each, cause=q.items[0].reason)


@BELIEFS.about("instead_for_extra", "round_two", PriceTrick)
def instead_for_extra(q: PriceTrick) -> Prediction | None:
    if not _causes(q) & {"queen_with_jack", "lowest_wins"}:
        return None
    return predict(answer_of(100), cause=q.items[-1].reason)


def _trick_alone(q: Question) -> Answers:
    return (answer_of(30),) if isinstance(q, PriceTrick) and q.contract == "bribe" else ()


@BELIEFS.about("lowest_card_is_safe", "round_two", WhoPays, elsewhere=_trick_alone)
def lowest_card_is_safe(q: WhoPays) -> Prediction | None:
    card = lowest_card(q.trick.cards)
    if q.contract != "bribe":
        return None
    return predict(marked(q.trick.winner), card=card, seat=Seat(q.trick.seat_of(card)))


@BELIEFS.about("follow_in_trousers", "round_three", Follow)
def follow_in_trousers(q: Follow) -> Prediction | None:
    if q.contract != BLIND:
        return None
    return predict(*replace(q, contract="plus").solutions(), led=q.played[0])


def _from_seven(q: Question) -> Answers:
    """A believer may extend the rows that are there at both ends, or only upwards."""
    if not isinstance(q, AboutRows):
        return ()
    upwards = [
        card
        for card in q.view.hand
        if card.rank == "7" or Card(card.suit + RANKS[RANKS.index(card.rank) - 1]) in q.view.laid
    ]
    return tuple(dict.fromkeys(_laying(q, _fitting(q, RANKS, "7")) + _laying(q, upwards)))


@BELIEFS.about("rows_start_at_seven", "round_three", SnackFits, elsewhere=_from_seven)
def rows_start_at_seven(q: SnackFits) -> Prediction | None:
    sevens = [card for card in _fitting(q, RANKS, "7") if card.rank == "7" and card not in q.fits]
    return predict(*_from_seven(q), card=sevens[0]) if sevens else None


@BELIEFS.about("snack_charges_once", "round_three", SnackStages)
def snack_charges_once(q: SnackStages) -> Prediction | None:
    stages = [count * price for count, price in zip(q.counts, STAGE_PRICES, strict=False)]
    return predict(*map(answer_of, dict.fromkeys((stages[-1], stages[0]))), first=stages[0])
