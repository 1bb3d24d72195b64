"""How one faulty rule carries over to every kind of Schafkopf question that it bears on."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import cache

from cardlib.cards import SUITS, Card
from cardlib.game.tricks import TRUMPS, Ranking
from cardlib.games.schafkopf import Bid, callable_aces
from cardlib.games.schafkopf.auction import PASS, RUFER
from cardlib.games.schafkopf.bots.bidding import judge
from cardlib.games.schafkopf.contracts import ACES, points
from cardlib.games.schafkopf.duties import CARDS_TO_RUN, duty
from cardlib.games.schafkopf.scoring import runners_needed
from cardlib.lessons.schafkopf.auction_questions import (
    AboutBids,
    BestCall,
    CallableAces,
    ChooseBid,
    LegalBids,
)
from cardlib.lessons.schafkopf.play_questions import AtTheTable, MarkTrumps, PlayCard
from cardlib.lessons.schafkopf.score_questions import CountPoints, CountRunners, Settle
from cardlib.teaching.tutor.beliefs import Answers
from cardlib.teaching.tutor.card_questions import PickWinner, SortCards
from cardlib.teaching.tutor.question import Question, answer_of, marked

Elsewhere = Callable[[Question], Answers]
Reranking = Callable[[Ranking], Ranking]
Hand = tuple[Card, ...]


def playing(q: AtTheTable, legal: Iterable[Card], order: Ranking | None = None) -> Answers:
    """The answers of somebody who takes these cards to be the legal ones."""
    if not isinstance(q, PlayCard):
        return (marked(*legal),)
    best = (order or q.contract.ranking).best
    return tuple(answer_of(c) for c in legal if not q.win or best((*q.played, c)) is c)


def by_printed_suit(q: AtTheTable, signs: Container[str] = SUITS) -> Sequence[Card]:
    """The legal cards if every card with one of these signs belonged to that suit."""

    def suit(card: Card) -> str:
        return card.suit if card.suit in signs else q.contract.ranking.suit_of[card]

    ace = q.bound_ace if q.bound_ace in q.hand else None
    if not q.played:
        others = [card for card in q.hand if ace and suit(card) == ace.suit and card is not ace]
        return q.hand if len(others) >= CARDS_TO_RUN else q.allowed
    if ace and ace.suit == suit(q.played[0]):
        return [ace]
    followers = [card for card in q.hand if suit(card) == suit(q.played[0])]
    return followers or [card for card in q.hand if card is not ace] or q.hand


def ranking_of(q: Question) -> Ranking | None:
    if isinstance(q, SortCards | PickWinner):
        return q.setting.ranking
    if isinstance(q, MarkTrumps | AtTheTable | CountRunners | Settle):
        return q.contract.ranking
    return None


def reranked(change: Reranking) -> Elsewhere:
    """For a belief about which cards are trumps, or about their order."""

    def answers(q: Question) -> Answers:
        true = ranking_of(q)
        if true is None or (order := change(true)) == true:
            return ()
        match q:
            case SortCards():
                return (answer_of(*order.sort(q.cards)),)
            case PickWinner():
                return (answer_of(order.best(q.trick.cards)),)
            case MarkTrumps():
                return (marked(*order.in_suit(q.hand, TRUMPS)),)
            case AtTheTable():
                legal = duty(q.hand, replace(q.trick, ranking=order), q.bound_ace)[1]
                return playing(q, legal, order)
            case CountRunners():
                return (answer_of(_run(order, q.side_trumps)),)
            case Settle() if q.tariff and not q.contract.tout:
                runs = [_run(each, q.side_trumps) for each in (order, true)]
                seen, due = (n * (n >= runners_needed(q.contract, q.tariff)) for n in runs)
                return settled(q, (seen - due) * q.tariff.runner)
        return ()

    return answers


def _run(order: Ranking, held: Hand) -> int:
    ours = [card in held for card in order.trumps]
    return [*ours, not ours[0]].index(not ours[0])


def settled(q: Settle, more: int) -> Answers:
    """The declarer's score if the hand were worth this much more."""
    result = q.result
    return (answer_of(result.scores[0] // result.value * (result.value + more)),)


def twin(card: Card) -> Card:
    return Card(card.suit + {"O": "U", "U": "O"}.get(card.rank, card.rank))


@cache
def _twinned(true: Ranking) -> Ranking:
    return Ranking(true.plain.replace("OU", "UO"), tuple(map(twin, true.trumps)))


def swapping_courts(q: Question) -> Answers:
    """For somebody who takes each Ober for the Unter, and each Unter for the Ober."""
    if isinstance(q, CountPoints):
        return (answer_of(points(map(twin, q.cards))),)
    if isinstance(q, ChooseBid):
        return replace(q, hand=tuple(map(twin, q.hand))).solutions()
    return reranked(_twinned)(q)


def calling(extra: Callable[[Hand], Sequence[Card]], printed: bool = False) -> Elsewhere:
    """For somebody who takes more aces to be callable; with `printed`, who counts suits by sign."""

    def length(hand: Hand, ace: Card) -> int:
        return sum(card.suit == ace.suit and (printed or card.rank not in "OU") for card in hand)

    def answers(q: Question) -> Answers:
        if not isinstance(q, CallableAces | BestCall | LegalBids):
            return ()
        aces = [ace for ace in ACES if ace in (*callable_aces(q.hand), *extra(q.hand))]
        if isinstance(q, LegalBids):
            may = aces and q.auction.standing == PASS
            return (marked(*{*q.solutions()[0], str(RUFER)}),) if may else ()
        if isinstance(q, CallableAces):
            return (marked(*aces),)
        least = min((length(q.hand, ace) for ace in aces), default=0)
        return tuple(answer_of(ace) for ace in aces if length(q.hand, ace) == least)

    return answers


def equalling(q: Question) -> Answers:
    """For somebody who thinks that the standing bid may be made again."""
    if not isinstance(q, AboutBids):
        return ()
    bid: Bid = q.auction.standing
    if bid == PASS or (bid == RUFER and not callable_aces(q.hand)):
        return ()
    if isinstance(q, LegalBids):
        return (marked(*q.solutions()[0], bid),)
    return (answer_of(bid),) if judge(q.hand, bid)[0] and answer_of(PASS) in q.solutions() else ()
