"""What beginners get wrong about Quodlibet. Each function is a rule as they would apply it."""

from __future__ import annotations

from dataclasses import replace

from cardlib.cards import RANKS, Card
from cardlib.games.quodlibet.contracts import CARD_PRICES, RANKING, lowest_card
from cardlib.games.quodlibet.snack import STAGE_PRICES
from cardlib.games.quodlibet.trick_deal import BLIND
from cardlib.games.schafkopf.contracts import PLAIN_ORDER, ranking
from cardlib.lessons.quodlibet.play_questions import Follow
from cardlib.lessons.quodlibet.score_questions import MatchWinner, PriceTrick, WhoPays
from cardlib.lessons.quodlibet.snack_questions import SnackFits, SnackStages
from cardlib.message import Seat
from cardlib.tricks import Ranking
from cardlib.tutor.beliefs import Beliefs, Prediction, misranked, predict
from cardlib.tutor.card_questions import PickWinner, SortCards
from cardlib.tutor.question import answer_of, marked

BELIEFS = Beliefs()


@BELIEFS.about("high_score_wins", "round_one", MatchWinner)
def high_score_wins(q: MatchWinner) -> Prediction:
    seat = q.totals.index(max(q.totals))
    return predict(answer_of(seat), seat=Seat(seat), total=q.totals[seat])


@BELIEFS.about("there_are_trumps", "round_one", PickWinner)
def there_are_trumps(q: PickWinner) -> Prediction | None:
    return misranked(q, Ranking(RANKING.plain, ranking("rufer").trumps))


@BELIEFS.about("ten_over_king", "round_one", SortCards, PickWinner)
def ten_over_king(q: SortCards | PickWinner) -> Prediction | None:
    return misranked(q, Ranking(PLAIN_ORDER))


@BELIEFS.about("taker_pays_neighbor", "round_one", WhoPays)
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


@BELIEFS.about("extra_for_instead", "round_two", PriceTrick)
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


@BELIEFS.about("lowest_card_is_safe", "round_two", WhoPays)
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


@BELIEFS.about("rows_start_at_seven", "round_three", SnackFits)
def rows_start_at_seven(q: SnackFits) -> Prediction | None:
    def fits(card: Card) -> bool:
        return (
            card.rank == "7" or Card(card.suit + RANKS[RANKS.index(card.rank) - 1]) in q.view.laid
        )

    sevens = [card for card in q.view.hand if card.rank == "7" and card not in q.fits]
    return predict(marked(*filter(fits, q.view.hand)), card=sevens[0]) if sevens else None


@BELIEFS.about("snack_charges_once", "round_three", SnackStages)
def snack_charges_once(q: SnackStages) -> Prediction | None:
    stages = [count * price for count, price in zip(q.counts, STAGE_PRICES, strict=False)]
    return predict(answer_of(stages[-1]), last=stages[-1], first=stages[0])
