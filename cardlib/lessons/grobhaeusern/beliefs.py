"""What beginners get wrong about Grobhäusern. Each function is a rule as they would apply it."""

from __future__ import annotations

from collections.abc import Callable

from cardlib.cards import RANKS
from cardlib.games.grobhaeusern.combinations import LEVEL, POINTS
from cardlib.games.grobhaeusern.odds import frequencies
from cardlib.games.schafkopf.contracts import points as schafkopf_count
from cardlib.lessons.grobhaeusern.betting_questions import CallCost, HowItEnds, WhoMayRaise
from cardlib.lessons.grobhaeusern.hand_questions import HandPoints, NameHand, Showdown
from cardlib.message import Rank, Seat
from cardlib.tutor.beliefs import Beliefs, Prediction, predict
from cardlib.tutor.question import answer_of, marked

BELIEFS = Beliefs()


def _judging(q: Showdown, worth: Callable[[int], tuple[int, ...]]) -> Prediction:
    """The winner by a faulty measure of each seat's hand."""
    chosen, best = max(q.values, key=worth), max(q.values, key=q.values.__getitem__)
    return predict(answer_of(chosen), low=q.values[chosen].name, high=q.values[best].name)


@BELIEFS.about("pair_of_a_rank", "combinations", NameHand)
def pair_of_a_rank(q: NameHand) -> Prediction | None:
    twins = [(a, b) for a in q.hand for b in q.hand if a.rank == b.rank and a is not b]
    if q.value.kind != "nothing" or not twins:
        return None
    return predict(("pair",), one=twins[0][0], other=twins[0][1])


@BELIEFS.about("prial_over_four_flush", "combinations", Showdown)
def prial_over_four_flush(q: Showdown) -> Prediction:
    swap = {"prial": "four_flush", "four_flush": "prial"}
    kinds = {seat: swap.get(value.kind, value.kind) for seat, value in q.values.items()}
    return _judging(q, lambda seat: (LEVEL[kinds[seat]], q.values[seat].measure))


@BELIEFS.about("schafkopf_points", "combinations", HandPoints)
def schafkopf_points(q: HandPoints) -> Prediction | None:
    cards = [card for _, card in q.value.reading]
    odd = next((card for card in cards if card.rank not in "AX"), None)
    if odd is None:
        return None
    return predict(answer_of(schafkopf_count(cards)), card=odd, points=POINTS[odd.rank])


@BELIEFS.about("kickers_decide", "combinations", Showdown)
def kickers_decide(q: Showdown) -> Prediction:
    totals = [sum(POINTS[card.rank] for card in hand) for hand in q.hands]
    return _judging(q, lambda seat: (q.values[seat].strength, totals[seat]))


@BELIEFS.about("pots_are_split", "combinations", Showdown)
def pots_are_split(q: Showdown) -> Prediction | None:
    best, second, *_ = sorted(q.values.values(), reverse=True)
    return predict(("split",), high=best.name) if best == second else None


@BELIEFS.about("anyone_may_raise", "betting", WhoMayRaise)
def anyone_may_raise(q: WhoMayRaise) -> Prediction:
    return predict(marked(*q.betting.live), seat=Seat(q.betting.to_act or 0))


@BELIEFS.about("call_costs_it_all", "betting", CallCost)
def call_costs_it_all(q: CallCost) -> Prediction:
    stakes = q.betting.stakes
    return predict(answer_of(max(stakes)), highest=max(stakes), own=stakes[q.view.seat])


@BELIEFS.about("showdown_without_raise", "betting", HowItEnds)
def showdown_without_raise(q: HowItEnds) -> Prediction | None:
    return predict(("showdown",), count=len(q.betting.live)) if len(q.betting.live) > 1 else None


@BELIEFS.about("any_run_counts", "wenzels", NameHand)
def any_run_counts(q: NameHand) -> Prediction | None:
    ranks = "".join(sorted((card.rank for card in q.hand), key=RANKS.index))
    alike = [(a, b) for a in q.hand for b in q.hand if a.suit == b.suit and a is not b]
    if not (q.rules.krikelkrakel and len(ranks) == 4 and ranks in RANKS and alike):
        return None
    return predict(("krikelkrakel",), top=Rank(ranks[-1]), one=alike[0][0], other=alike[0][1])


@BELIEFS.about("rarer_is_higher", "wenzels", Showdown)
def rarer_is_higher(q: Showdown) -> Prediction | None:
    if any(value.kind == "nothing" for value in q.values.values()):
        return None
    counts = frequencies(q.rules)
    return _judging(q, lambda seat: (-counts[q.values[seat].kind], q.values[seat].measure))
