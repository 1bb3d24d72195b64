"""What beginners get wrong about Schafkopf. Each function is a rule as they would apply it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from cardlib.cards import DECK, SUITS, Card
from cardlib.game.tricks import TRUMPS, Ranking
from cardlib.games.schafkopf import callable_aces
from cardlib.games.schafkopf.auction import PASS
from cardlib.games.schafkopf.contracts import ACES, PLAIN_ORDER, points, ranking
from cardlib.games.schafkopf.duties import companions, duty
from cardlib.games.schafkopf.scoring import runners
from cardlib.lessons.schafkopf import misreading
from cardlib.lessons.schafkopf.auction_questions import AuctionWinner, CallableAces, ChooseBid
from cardlib.lessons.schafkopf.misreading import Hand, by_printed_suit, calling, playing, reranked
from cardlib.lessons.schafkopf.play_questions import AtTheTable, MarkTrumps, PlayCard
from cardlib.lessons.schafkopf.score_questions import CountPoints, Outcome, Settle
from cardlib.message import Seat, Suit
from cardlib.teaching.tutor.beliefs import Answers, Beliefs, Prediction, misranked, predict
from cardlib.teaching.tutor.card_questions import FindCard, PickWinner, SortCards
from cardlib.teaching.tutor.question import Question, answer_of, marked

BELIEFS = Beliefs()


@BELIEFS.about("ober_for_unter", "cards", FindCard, elsewhere=misreading.swapping_courts)
def ober_for_unter(q: FindCard) -> Prediction | None:
    other = misreading.twin(q.target)
    return predict(answer_of(other), card=other) if other in q.cards else None


def _outranking(q: Question) -> Answers:
    if not (isinstance(q, PlayCard) and q.win):
        return ()
    strength = q.contract.ranking.strength
    return tuple(
        answer_of(card)
        for card in q.allowed
        if all(strength[card] > strength[other] for other in q.played)
    )


@BELIEFS.about("any_suit_wins", "cards", PickWinner, elsewhere=_outranking)
def any_suit_wins(q: PickWinner) -> Prediction:
    card = max(q.trick.cards, key=q.trick.ranking.strength.__getitem__)
    return predict(answer_of(card), card=card, led=q.trick.cards[0])


@BELIEFS.about("low_cards_score", "cards", CountPoints)
def low_cards_score(q: CountPoints) -> Prediction:
    low = tuple(card for card in q.cards if card.rank in "789")
    return predict(answer_of(points(q.cards) + sum(int(card.rank) for card in low)), cards=low)


@BELIEFS.about("sixty_is_enough", "cards", Outcome, Settle)
def sixty_is_enough(q: Outcome | Settle) -> Prediction | None:
    return predict(*replace(q, card_points=61).solutions()) if q.card_points == 60 else None


def _all_trumps(order: Ranking, rank: str) -> bool:
    return all(order.is_trump(Card(suit + rank)) for suit in SUITS)


def _reordering(name: str, ranks: str, plain: str = PLAIN_ORDER) -> None:
    """A belief that the trumps go in this order of ranks."""

    @cache
    def change(true: Ranking) -> Ranking:
        if not true.trumps:  # a Bettel has an order, and beliefs, of its own
            return true
        # A trump suit's own Ober or Unter, as in a Farbwenz, stays below its King.
        low = [c for c in true.trumps if c.rank in "OU" and not _all_trumps(true, c.rank)]
        trumps = sorted(true.trumps, key=lambda c: ranks.index("9" if c in low else c.rank))
        return Ranking(plain, tuple(trumps))

    @BELIEFS.about(name, "trumps", SortCards, PickWinner, elsewhere=reranked(change))
    def rule(q: SortCards | PickWinner) -> Prediction | None:
        true = q.setting.ranking
        # The cures take both Obers and Unters to be trumps.
        usual = _all_trumps(true, "O") and _all_trumps(true, "U")
        return misranked(q, change(true)) if usual else None


_reordering("unters_over_obers", "UOAXK987")
_reordering("trump_ace_highest", "AOUXK987")
_reordering("king_over_ten", "OUAKX987", plain="AKXOU987")
_reordering("strength_is_points", "AXKOU987")


def _playing(q: AtTheTable, believed: Iterable[Card], **facts: object) -> Prediction:
    """The answer of somebody who takes these cards to be the legal ones."""
    if not isinstance(q, PlayCard):
        return predict(marked(*believed), **facts)
    cards = [c for c in believed if c not in q.allowed or answer_of(c) in q.solutions()]
    return predict(*map(answer_of, cards), **facts)


def _rule(q: AtTheTable) -> str:
    return duty(q.hand, q.trick, q.bound_ace)[0]


def _without(cards: Iterable[Card], some: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card not in some]


def _trump_suit_led(q: AtTheTable) -> bool:
    return bool(q.played) and q.contract.ranking.is_trump(Card(q.played[0].suit + "7"))


def _unsupported(hand: Hand) -> list[Card]:
    return [ace for ace in ACES if ace.suit != "H" and not ranking("rufer").in_suit(hand, ace.suit)]


def _court_supported(hand: Hand) -> list[Card]:
    return [ace for ace in _unsupported(hand) if any(card.suit == ace.suit for card in hand)]


def _by_sign(q: Question) -> Answers:
    if isinstance(q, AtTheTable):
        return playing(q, by_printed_suit(q))
    return calling(_court_supported, printed=True)(q)


@BELIEFS.about("printed_suit", "follow", AtTheTable, elsewhere=_by_sign)
def printed_suit(q: AtTheTable) -> Prediction | None:
    # On a lead of the trump suit, the cure of `only_hearts_answer` has the better words.
    if not q.played or _trump_suit_led(q):
        return None
    led = q.played[0]
    printed = [card for card in (led, *q.hand) if card.suit == led.suit]
    misread = q.contract.ranking.in_suit(printed, TRUMPS)
    if not misread:
        return None
    return _playing(q, by_printed_suit(q), card=misread[0], suit=Suit(led.suit))


@BELIEFS.about("void_must_trump", "follow", AtTheTable)
def void_must_trump(q: AtTheTable) -> Prediction | None:
    trumps = q.contract.ranking.in_suit(q.hand, TRUMPS)
    if _rule(q) not in ("void", "keep_ace") or not trumps:
        return None
    return _playing(q, trumps, led=q.played[0], card=next(iter(_without(q.allowed, trumps)), None))


def _higher(q: AtTheTable) -> list[Card]:
    return [card for card in q.allowed if q.played and q.contract.ranking.beats(card, q.trick.best)]


def _overtrumping(q: Question) -> Answers:
    return playing(q, higher) if isinstance(q, AtTheTable) and (higher := _higher(q)) else ()


@BELIEFS.about("must_overtake", "follow", AtTheTable, elsewhere=_overtrumping)
def must_overtake(q: AtTheTable) -> Prediction | None:
    if _rule(q) != "follow":
        return None
    higher = _higher(q)
    lower = _without(q.allowed, higher)
    return _playing(q, higher, card=lower[0], best=q.trick.best) if higher and lower else None


@BELIEFS.about("only_hearts_answer", "follow", AtTheTable)
def only_hearts_answer(q: AtTheTable) -> Prediction | None:
    if not _trump_suit_led(q) or q.played[0].suit != "H" or _rule(q) != "follow":
        return None
    others = [card for card in q.allowed if card.suit != "H"]
    if not others:
        return None
    return _playing(q, by_printed_suit(q), led=q.played[0], card=others[0], suit=Suit("H"))


def _calls_too(name: str, extra: Callable[[Hand], list[Card]]) -> None:
    """A belief that these aces are callable too."""

    @BELIEFS.about(name, "calling", CallableAces, elsewhere=calling(extra))
    def rule(q: CallableAces) -> Prediction | None:
        return _calling(q, extra(q.hand))


def _calling(q: CallableAces, extra: list[Card], **facts: object) -> Prediction | None:
    if not extra:
        return None
    aces = marked(*callable_aces(q.hand), *extra)
    return predict(aces, ace=extra[0], suit=Suit(extra[0].suit), **facts)


def _own_aces(hand: Hand) -> list[Card]:
    return [ace for ace in ACES if ace.suit != "H" and ace in hand]


def _heart_ace(hand: Hand) -> list[Card]:
    hearts = [card.rank for card in hand if card.suit == "H" and card.rank not in "OU"]
    return [Card("HA")] if hearts and "A" not in hearts else []


_calls_too("own_ace_callable", _own_aces)
_calls_too("heart_ace_callable", _heart_ace)
_calls_too("void_callable", _unsupported)


def _by_called_sign(q: Question) -> Answers:
    if isinstance(q, AtTheTable):
        ace = q.contract.called_ace
        return playing(q, by_printed_suit(q, ace.suit)) if ace else ()
    return _by_sign(q)


@BELIEFS.about("ober_supports_call", "calling", CallableAces, elsewhere=_by_called_sign)
def ober_supports_call(q: CallableAces) -> Prediction | None:
    aces = _court_supported(q.hand)
    return _calling(q, aces, card=next((c for a in aces for c in q.hand if c.suit == a.suit), None))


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


def _still_trumps(name: str, kind: str, extra: list[Card]) -> None:
    """A belief that these cards are trumps in this kind of contract too."""
    suits = (None,) if kind == "wenz" else "EGS"

    @cache
    def change(true: Ranking) -> Ranking:
        if all(true != ranking(kind, suit) for suit in suits):
            return true
        trumps = [*true.trumps, *_without(extra, true.trumps)]
        # An Ober that is a trump only as a heart keeps its place below the King.
        ranks = "OUAXK987" if Card("EO") in trumps else "UAXKO987"
        return Ranking(PLAIN_ORDER, tuple(sorted(trumps, key=lambda c: ranks.index(c.rank))))

    answers = reranked(change)

    @BELIEFS.about(name, "lone", MarkTrumps, AtTheTable, PickWinner, elsewhere=answers)
    def rule(q: MarkTrumps | AtTheTable | PickWinner) -> Prediction | None:
        true = q.trick.ranking if isinstance(q, PickWinner) else q.contract.ranking
        order = change(true)
        if isinstance(q, PickWinner):
            seen: Hand = (order.best(q.trick.cards),)
        else:
            seen = (*q.played[:1], *q.hand) if isinstance(q, AtTheTable) else q.hand
        card = next((c for c in seen if order.is_trump(c) and not true.is_trump(c)), None)
        return predict(*answers(q), card=card) if card else None


_HEARTS = [card for card in DECK if card.suit == "H"]
_still_trumps("wenz_keeps_obers", "wenz", [card for card in DECK if card.rank == "O"])
_still_trumps("wenz_keeps_hearts", "wenz", _HEARTS)
_still_trumps("solo_keeps_hearts", "solo", _HEARTS)


@BELIEFS.about("later_bid_wins", "bidding", AuctionWinner, elsewhere=misreading.equalling)
def later_bid_wins(q: AuctionWinner) -> Prediction | None:
    top = max(q.wishes, key=lambda bid: bid.height)
    seats = [(q.forehand + place) % 4 for place, bid in enumerate(q.wishes) if bid == top != PASS]
    if not seats:
        return None
    return predict(answer_of(seats[-1]), first=Seat(seats[0]), bid=top.name)


@BELIEFS.about("points_make_strong", "bidding", ChooseBid)
def points_make_strong(q: ChooseBid) -> Prediction | None:
    bids = [bid for bid in q.auction.legal_moves(q.hand) if bid != PASS]
    return predict(*map(answer_of, bids), points=points(q.hand)) if points(q.hand) >= 40 else None


def _has_margins(q: Outcome | Settle) -> bool:
    return q.margins if isinstance(q, Outcome) else q.tariff is not None


@BELIEFS.about("both_need_31", "scoring", Outcome, Settle)
def both_need_31(q: Outcome | Settle) -> Prediction | None:
    if not _has_margins(q) or q.card_points != 90:
        return None
    return predict(*replace(q, card_points=91).solutions())


@BELIEFS.about("both_safe_at_30", "scoring", Outcome, Settle)
def both_safe_at_30(q: Outcome | Settle) -> Prediction | None:
    if not _has_margins(q) or q.card_points != 30:
        return None
    return predict(*replace(q, card_points=31).solutions())


@BELIEFS.about("no_points_is_schwarz", "scoring", Outcome, Settle)
def no_points_is_schwarz(q: Outcome | Settle) -> Prediction | None:
    if not _has_margins(q) or q.card_points not in (0, 120):
        return None
    return predict(*replace(q, tricks=8 if q.card_points else 0).solutions())


@BELIEFS.about("only_winners_run", "scoring", Settle)
def only_winners_run(q: Settle) -> Prediction | None:
    run = runners(q.contract, q.side_trumps)
    if q.tariff is None or (run[0] in q.side_trumps) == q.result.won:
        return None
    unpaid = replace(q, tariff=replace(q.tariff, runner=0))
    return predict(*unpaid.solutions(), count=len(run), top=run[0])
