"""What beginners get wrong about Schafkopf. Each function is a rule as they would apply it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from cardlib.cards import PACK, Card
from cardlib.games.schafkopf import Tariff, callable_aces
from cardlib.games.schafkopf.auction import PASS
from cardlib.games.schafkopf.contracts import ACES, PLAIN_ORDER, POINTS, points
from cardlib.games.schafkopf.duties import companions, duty
from cardlib.games.schafkopf.scoring import runners
from cardlib.lessons.schafkopf.auction_questions import AuctionWinner, CallableAces, ChooseBid
from cardlib.lessons.schafkopf.play_questions import AtTheTable, MarkTrumps, PlayCard
from cardlib.lessons.schafkopf.score_questions import CountPoints, Outcome, Settle
from cardlib.message import Seat, Suit
from cardlib.tricks import TRUMPS, Ranking
from cardlib.tutor.beliefs import Beliefs, Prediction, misranked, predict
from cardlib.tutor.card_questions import FindCard, PickWinner, SortCards
from cardlib.tutor.question import answer_of, marked

BELIEFS = Beliefs()
Ranked = SortCards | PickWinner


@BELIEFS.about("ober_for_unter", "cards", FindCard)
def ober_for_unter(q: FindCard) -> Prediction | None:
    other = Card(q.target.suit + {"O": "U", "U": "O"}.get(q.target.rank, q.target.rank))
    return predict(answer_of(other), card=other) if other in q.cards else None


@BELIEFS.about("any_suit_wins", "cards", PickWinner)
def any_suit_wins(q: PickWinner) -> Prediction:
    card = max(q.trick.cards, key=q.trick.ranking.strength.__getitem__)
    return predict(answer_of(card), card=card, led=q.trick.cards[0])


@BELIEFS.about("low_cards_score", "cards", CountPoints)
def low_cards_score(q: CountPoints) -> Prediction:
    low = tuple(card for card in q.cards if card.rank in "789")
    return predict(answer_of(points(q.cards) + sum(int(card.rank) for card in low)), cards=low)


@BELIEFS.about("sixty_is_enough", "cards", Outcome)
def sixty_is_enough(q: Outcome) -> Prediction | None:
    return predict(("won",)) if q.card_points == 60 else None


def _reordered(q: Ranked, ranks: str, plain: str = PLAIN_ORDER) -> Prediction | None:
    """With the trumps in this order of ranks."""
    trumps = sorted(q.setting.ranking.trumps, key=lambda card: ranks.index(card.rank))
    return misranked(q, Ranking(plain, tuple(trumps)))


def _has_obers(q: Ranked) -> bool:
    return {Card("SO"), Card("EO"), Card("SU"), Card("EU")} <= set(q.setting.ranking.trumps)


@BELIEFS.about("unters_over_obers", "trumps", SortCards, PickWinner)
def unters_over_obers(q: Ranked) -> Prediction | None:
    return _reordered(q, "UOAXK987") if _has_obers(q) else None


@BELIEFS.about("trump_ace_highest", "trumps", SortCards, PickWinner)
def trump_ace_highest(q: Ranked) -> Prediction | None:
    return _reordered(q, "AOUXK987") if _has_obers(q) else None


@BELIEFS.about("king_over_ten", "trumps", SortCards, PickWinner)
def king_over_ten(q: Ranked) -> Prediction | None:
    return _reordered(q, "OUAKX987", plain="AKXOU987") if _has_obers(q) else None


@BELIEFS.about("strength_is_points", "trumps", SortCards, PickWinner)
def strength_is_points(q: Ranked) -> Prediction | None:
    return _reordered(q, "".join(sorted(POINTS, key=lambda rank: -POINTS[rank])))


def _playing(q: AtTheTable, believed: Iterable[Card], **facts: object) -> Prediction:
    """The answer of somebody who takes these cards to be the legal ones."""
    if not isinstance(q, PlayCard):
        return predict(marked(*believed), **facts)
    cards = [c for c in believed if c not in q.allowed or answer_of(c) in q.solutions()]
    return predict(*map(answer_of, cards), **facts)


def _rule(q: AtTheTable) -> str:
    return duty(q.hand, q.trick, q.bound_ace)[0]


@BELIEFS.about("printed_suit", "follow", AtTheTable)
def printed_suit(q: AtTheTable) -> Prediction | None:
    if _rule(q) not in ("follow", "void"):
        return None
    order, led = q.contract.ranking, q.played[0]
    printed = [card for card in q.hand if card.suit == led.suit]
    misread = order.in_suit([led, *printed], TRUMPS)
    if not misread or order.is_trump(Card(led.suit + "7")):
        return None
    return _playing(q, printed or q.hand, card=misread[0], suit=Suit(led.suit))


@BELIEFS.about("void_must_trump", "follow", AtTheTable)
def void_must_trump(q: AtTheTable) -> Prediction | None:
    trumps = q.contract.ranking.in_suit(q.hand, TRUMPS)
    if _rule(q) not in ("void", "keep_ace") or not trumps:
        return None
    return _playing(q, trumps, led=q.played[0], card=next(iter(_without(q.allowed, trumps)), None))


@BELIEFS.about("must_overtake", "follow", AtTheTable)
def must_overtake(q: AtTheTable) -> Prediction | None:
    if _rule(q) != "follow":
        return None
    higher = [card for card in q.allowed if q.contract.ranking.beats(card, q.trick.best)]
    lower = _without(q.allowed, higher)
    return _playing(q, higher, card=lower[0], best=q.trick.best) if higher and lower else None


@BELIEFS.about("only_hearts_answer", "follow", AtTheTable)
def only_hearts_answer(q: AtTheTable) -> Prediction | None:
    if _rule(q) != "follow" or not q.contract.ranking.is_trump(Card(q.played[0].suit + "7")):
        return None
    led = q.played[0]
    printed = [card for card in q.hand if card.suit == led.suit]
    others = _without(q.allowed, printed)
    if not others:
        return None
    return _playing(q, printed or q.hand, led=led, card=others[0], suit=Suit(led.suit))


def _without(cards: Iterable[Card], some: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card not in some]


def _calling(q: CallableAces, extra: list[Card], **facts: object) -> Prediction | None:
    """The answer of somebody who takes these aces to be callable too."""
    if not extra:
        return None
    aces = marked(*callable_aces(q.hand), *extra)
    return predict(aces, ace=extra[0], suit=Suit(extra[0].suit), **facts)


def _unsupported(q: CallableAces) -> list[Card]:
    return [ace for ace in ACES if ace.suit != "H" and not q.support(ace)]


@BELIEFS.about("own_ace_callable", "calling", CallableAces)
def own_ace_callable(q: CallableAces) -> Prediction | None:
    return _calling(q, [ace for ace in ACES if ace.suit != "H" and ace in q.hand])


@BELIEFS.about("heart_ace_callable", "calling", CallableAces)
def heart_ace_callable(q: CallableAces) -> Prediction | None:
    hearts = [card.rank for card in q.hand if card.suit == "H" and card.rank not in "OU"]
    return _calling(q, [Card("HA")]) if hearts and "A" not in hearts else None


@BELIEFS.about("void_callable", "calling", CallableAces)
def void_callable(q: CallableAces) -> Prediction | None:
    return _calling(q, _unsupported(q))


@BELIEFS.about("ober_supports_call", "calling", CallableAces)
def ober_supports_call(q: CallableAces) -> Prediction | None:
    courts = {ace: card for ace in _unsupported(q) for card in q.hand if card.suit == ace.suit}
    return _calling(q, list(courts), card=next(iter(courts.values()), None))


@BELIEFS.about("ace_held_back", "called_ace", AtTheTable)
def ace_held_back(q: AtTheTable) -> Prediction | None:
    if _rule(q) != "play_ace":
        return None
    suit = q.contract.ranking.in_suit(q.hand, q.played[0].suit)
    return _playing(q, suit, ace=q.bound_ace, led=q.played[0])


@BELIEFS.about("ace_discarded", "called_ace", AtTheTable)
def ace_discarded(q: AtTheTable) -> Prediction | None:
    return _playing(q, q.hand, ace=q.bound_ace) if _rule(q) == "keep_ace" else None


@BELIEFS.about("three_to_run", "called_ace", AtTheTable)
def three_to_run(q: AtTheTable) -> Prediction | None:
    if _rule(q) != "lead_ace" or q.bound_ace is None:
        return None
    others = companions(q.hand, q.bound_ace, q.contract.ranking)
    return _playing(q, q.hand, ace=q.bound_ace, cards=others) if len(others) == 2 else None


Lone = MarkTrumps | AtTheTable | PickWinner


def _still_trumps(q: Lone, trumps: int, extra: Iterable[Card]) -> Prediction | None:
    """The answer if a contract with this many trumps had these cards as trumps too."""
    true = q.trick.ranking if isinstance(q, PickWinner) else q.contract.ranking
    if len(true.trumps) != trumps or Card("EU") not in true.trumps:
        return None
    extra = _without(extra, true.trumps)
    order = Ranking(
        PLAIN_ORDER, tuple(sorted([*true.trumps, *extra], key=lambda c: "OUAXK987".index(c.rank)))
    )
    if isinstance(q, PickWinner):
        return predict(answer_of(order.best(q.trick.cards)), card=order.best(q.trick.cards))
    if isinstance(q, MarkTrumps):
        card = next((card for card in q.hand if card in extra), None)
        return predict(marked(*order.in_suit(q.hand, TRUMPS)), card=card)
    card = next((card for card in (*q.played[:1], *q.hand) if card in extra), None)
    return _playing(q, duty(q.hand, replace(q.trick, ranking=order), None)[1], card=card)


_HEARTS = [card for card in PACK if card.suit == "H" and card.rank != "O"]


@BELIEFS.about("wenz_keeps_obers", "lone", MarkTrumps, AtTheTable, PickWinner)
def wenz_keeps_obers(q: Lone) -> Prediction | None:
    return _still_trumps(q, 4, (card for card in PACK if card.rank == "O"))


@BELIEFS.about("wenz_keeps_hearts", "lone", MarkTrumps, AtTheTable, PickWinner)
def wenz_keeps_hearts(q: Lone) -> Prediction | None:
    return _still_trumps(q, 4, _HEARTS)


@BELIEFS.about("solo_keeps_hearts", "lone", MarkTrumps, AtTheTable, PickWinner)
def solo_keeps_hearts(q: Lone) -> Prediction | None:
    order = q.trick.ranking if isinstance(q, PickWinner) else q.contract.ranking
    return None if order.is_trump(Card("HA")) else _still_trumps(q, 14, _HEARTS)


@BELIEFS.about("later_bid_wins", "bidding", AuctionWinner)
def later_bid_wins(q: AuctionWinner) -> Prediction | None:
    top = max(q.wishes, key=lambda bid: bid.height)
    seats = [(q.forehand + place) % 4 for place, bid in enumerate(q.wishes) if bid == top != PASS]
    if not seats:
        return None
    return predict(answer_of(seats[-1]), first=Seat(seats[0]), bid=top.name)


@BELIEFS.about("points_make_strong", "bidding", ChooseBid)
def points_make_strong(q: ChooseBid) -> Prediction | None:
    bids = [bid for bid in q.auction.legal_moves(q.hand) if bid != PASS]
    return predict(*map(answer_of, bids), points=points(q.hand)) if points(q.hand) >= 45 else None


@BELIEFS.about("both_need_31", "scoring", Outcome)
def both_need_31(q: Outcome) -> Prediction | None:
    return predict(("won_schneider",)) if q.margins and q.card_points == 90 else None


@BELIEFS.about("both_safe_at_30", "scoring", Outcome)
def both_safe_at_30(q: Outcome) -> Prediction | None:
    return predict(("lost",)) if q.margins and q.card_points == 30 else None


@BELIEFS.about("no_points_is_schwarz", "scoring", Outcome)
def no_points_is_schwarz(q: Outcome) -> Prediction | None:
    side = {0: "lost", 120: "won"}.get(q.card_points)
    return predict((f"{side}_schwarz",)) if side and q.margins else None


@BELIEFS.about("only_winners_run", "scoring", Settle)
def only_winners_run(q: Settle) -> Prediction | None:
    run = runners(q.contract, q.side_trumps)
    if q.tariff is None or (run[0] in q.side_trumps) == q.result.won:
        return None
    return predict(*replace(q, tariff=Tariff(runner=0)).solutions(), count=len(run), top=run[0])
