"""What beginners get wrong about Grobhäusern. Each function is a rule as they would apply it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations

from cardlib.cards import RANKS, Card
from cardlib.games.grobhaeusern import Rules, Value
from cardlib.games.grobhaeusern.combinations import (
    FLUSHES,
    LEVEL,
    POINTS,
    WILD_RANKS,
    best_value,
    readings,
)
from cardlib.games.schafkopf.contracts import points as schafkopf_count
from cardlib.lessons.grobhaeusern.betting_questions import CallCost, HowItEnds, WhoMayRaise
from cardlib.lessons.grobhaeusern.hand_questions import (
    BeatHand,
    Hand,
    HandPoints,
    NameHand,
    Showdown,
)
from cardlib.message import Rank, Seat
from cardlib.teaching.tutor.beliefs import Answers, Beliefs, Prediction, predict
from cardlib.teaching.tutor.question import Question, answer_of, marked

BELIEFS = Beliefs()
# A hand as a believer sees it: its place on their ladder, its measure, any tie-break, its kind.
Worth = tuple[int, int, tuple[int, ...], str]
Valuing = Callable[[Hand, Rules], Worth]


def _worth(kind: str, measure: int, spare: tuple[int, ...] = ()) -> Worth:
    return LEVEL[kind], measure, spare, kind


def _true(hand: Hand, rules: Rules) -> Worth:
    value = best_value(hand, rules)
    return _worth(value.kind, value.measure)


def _valuing(*ways: Valuing) -> Callable[[Question], Answers]:
    """The answers of somebody who values every hand in one of these ways."""

    def answers(q: Question, worth: Valuing) -> Iterator[tuple[str, ...]]:
        match q:
            case NameHand():
                yield answer_of(worth(q.hand, q.rules)[3])
            case HandPoints() if (seen := worth(q.hand, q.rules))[3] in FLUSHES:
                yield answer_of(seen[1])
            case Showdown():
                worths = [worth(hand, q.rules) for hand in q.hands]
                yield answer_of(worths.index(max(worths)))
            case BeatHand():
                rival, hands = worth(q.rival, q.rules), combinations(q.offer, q.rules.cards)
                yield from (marked(*hand) for hand in hands if worth(hand, q.rules) > rival)

    return lambda q: tuple(dict.fromkeys(answer for way in ways for answer in answers(q, way)))


def _upset(q: Showdown, worth: Valuing) -> Prediction | None:
    """The winner by a faulty ladder, if the believer reads that hand as it truly is."""
    worths = [worth(hand, q.rules) for hand in q.hands]
    chosen, best = worths.index(max(worths)), max(q.values, key=q.values.__getitem__)
    if any(worths[seat][3] != q.values[seat].kind for seat in (chosen, best)):
        return None
    return predict(answer_of(chosen), low=q.values[chosen].name, high=q.values[best].name)


def _twins(hand: Hand) -> list[tuple[Card, Card]]:
    return [(one, other) for one, other in combinations(hand, 2) if one.rank == other.rank]


def _with_twins(hand: Hand, rules: Rules) -> Worth:
    pairs = (_worth("pair", 2 * POINTS[card.rank]) for card, _ in _twins(hand))
    return _true(hand, rules) if rules.faerbeln else max([_true(hand, rules), *pairs])


@BELIEFS.about("pair_of_a_rank", "combinations", NameHand, elsewhere=_valuing(_with_twins))
def pair_of_a_rank(q: NameHand) -> Prediction | None:
    twins = _twins(q.hand)
    if q.value.kind != "nothing" or not twins:
        return None
    return predict(("pair",), one=twins[0][0], other=twins[0][1])


def _on_ladder(ladder: dict[str, int], hand: Hand, rules: Rules) -> Worth:
    return max((ladder[v.kind], v.measure, (), v.kind) for v in readings(hand, rules))


def _prial_first(hand: Hand, rules: Rules) -> Worth:
    swap = {"prial": "four_flush", "four_flush": "prial"}
    levels = {kind: LEVEL[swap.get(kind, kind)] for kind in LEVEL}
    return _on_ladder(levels, hand, rules)


@BELIEFS.about("prial_over_four_flush", "combinations", Showdown, elsewhere=_valuing(_prial_first))
def prial_over_four_flush(q: Showdown) -> Prediction | None:
    return _upset(q, _prial_first)


def _count(value: Value) -> int:
    cards = (card for _, card in value.reading)
    return schafkopf_count(cards) if value.kind in FLUSHES else value.measure


def _counted(hand: Hand, rules: Rules) -> Worth:
    return max(_worth(value.kind, _count(value)) for value in readings(hand, rules))


@BELIEFS.about("schafkopf_points", "combinations", HandPoints, elsewhere=_valuing(_counted))
def schafkopf_points(q: HandPoints) -> Prediction | None:
    odd = next((card for _, card in q.value.reading if card.rank not in "AX"), None)
    if odd is None:
        return None
    counts = dict.fromkeys((_count(q.value), _counted(q.hand, q.rules)[1]))
    return predict(*map(answer_of, counts), card=odd, points=POINTS[odd.rank])


def _kicking(compare: Callable[[list[Card]], tuple[int, ...]]) -> Valuing:
    def worth(hand: Hand, rules: Rules) -> Worth:
        value = best_value(hand, rules)
        return _worth(value.kind, value.measure, compare([c for c in hand if c not in value.cards]))

    return worth


# By the sum of the spare cards, or by the highest of them.
_BY_KICKERS = _valuing(
    _kicking(lambda spare: (sum(POINTS[card.rank] for card in spare),)),
    _kicking(lambda spare: tuple(sorted((RANKS.index(c.rank) for c in spare), reverse=True))),
)


@BELIEFS.about(
    "kickers_decide",
    "combinations",
    Showdown,
    elsewhere=lambda q: _BY_KICKERS(q) if isinstance(q, BeatHand) else (),
)
def kickers_decide(q: Showdown) -> Prediction | None:
    best, second, *_ = sorted(q.values.values(), reverse=True)
    return predict(*_BY_KICKERS(q), high=best.name) if best == second else None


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


def _with_any_run(hand: Hand, rules: Rules) -> Worth:
    plain = [card.rank for card in hand if card.rank not in WILD_RANKS[rules.wild]]
    tops = [top for top in range(3, 8) if set(plain) <= set(RANKS[top - 3 : top + 1])]
    if rules.krikelkrakel and tops and len(set(plain)) == len(plain):
        return _worth("krikelkrakel", tops[-1])
    return _true(hand, rules)


def _any_run(q: Question) -> Answers:
    asked = isinstance(q, NameHand | Showdown | BeatHand) and q.rules.krikelkrakel
    return _valuing(_with_any_run)(q) if asked else ()


@BELIEFS.about("any_run_counts", "wenzels", NameHand, elsewhere=_any_run)
def any_run_counts(q: NameHand) -> Prediction | None:
    ranks = "".join(sorted((card.rank for card in q.hand), key=RANKS.index))
    alike = [(a, b) for a in q.hand for b in q.hand if a.suit == b.suit and a is not b]
    if not (q.rules.krikelkrakel and len(ranks) == 4 and ranks in RANKS and alike):
        return None
    return predict(("krikelkrakel",), top=Rank(ranks[-1]), one=alike[0][0], other=alike[0][1])


@cache
def _by_rarity(rules: Rules) -> dict[str, int]:
    """Commonest first. Nothing is no combination, so it stays lowest."""
    from cardlib.games.grobhaeusern.odds import frequencies  # numpy

    counts = frequencies(rules)
    ladder = (rules.kinds[0], *sorted(rules.kinds[1:], key=lambda kind: -counts[kind]))
    return {kind: level for level, kind in enumerate(ladder)}


def _rarest(hand: Hand, rules: Rules) -> Worth:
    return _on_ladder(_by_rarity(rules), hand, rules)


@BELIEFS.about("rarer_is_higher", "wenzels", Showdown, elsewhere=_valuing(_rarest))
def rarer_is_higher(q: Showdown) -> Prediction | None:
    return _upset(q, _rarest)
