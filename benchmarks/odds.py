"""Vectorised Grobhäusern showdowns against a loop over `evaluate`; the odds widgets' replies."""

import random
import resource
import statistics
import time
import tracemalloc

from cardlib.cards import DECK, parse
from cardlib.games.grobhaeusern import Rules, evaluate, odds
from report import arguments, report

VARIANTS = [
    Rules(runs, wild) for runs in (False, True) for wild in ("none", "jacks", "jacks_and_nines")
]


def vectorised(deals: int) -> float:
    """Shuffle, deal four hands, value them and find the winner."""
    start = time.perf_counter()
    odds.deal_strengths(deals, players=4, seed=1).argmax(axis=0)
    return deals / (time.perf_counter() - start)


def looped(deals: int) -> float:
    rng, start = random.Random(1), time.perf_counter()
    for _ in range(deals):
        cards = rng.sample(DECK, 16)
        max(range(4), key=lambda seat: evaluate(cards[4 * seat : 4 * seat + 4]))
    return deals / (time.perf_counter() - start)


def slowest_widget_ms() -> float:
    """From a click to the finished frame, each variant's first use of its tables included."""
    from cardlib.boards.board import Board
    from cardlib.boards.session import Session
    from cardlib.lessons.grobhaeusern.explorers import HandBuilder, Simulation
    from cardlib.lessons.grobhaeusern.odds_questions import GuessWin
    from cardlib.teaching.scene.actions import Action, Verb
    from cardlib.teaching.tutor.exercise import Exercise
    from cardlib.text import Voice

    hand = parse("EA EK G9 HU")
    board, times = Board(Session(Voice()), HandBuilder(tuple(VARIANTS))), []
    for number, rules in enumerate(VARIANTS):
        for rivals in (7, 1):
            clicks = [
                (HandBuilder(tuple(VARIANTS), hand[:n], number, rivals), Action(Verb.CARD, "HU"))
                for n in (1, 3)
            ]
            clicks += [
                (Simulation(rules, 1, hand=hand, opponents=rivals, step=3), Action(Verb.MORE))
            ]
            clicks += [(Exercise(GuessWin(hand[:2], rivals, rules)), Action(Verb.CHOOSE, "5"))]
            for activity, action in clicks:
                start = time.perf_counter()
                board.show(activity.act(action))
                times.append(time.perf_counter() - start)
    return 1000 * max(times)


def main() -> None:
    options = arguments(__doc__, deals=1_000_000)
    tracemalloc.start()
    vectorised(options.deals)
    allocated = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    rounds = [(vectorised(options.deals), looped(3000)) for _ in range(5)]
    figures = {
        "showdowns_per_s": round(statistics.median(fast for fast, _ in rounds)),
        "loop_showdowns_per_s": round(statistics.median(slow for _, slow in rounds)),
        "speedup": round(statistics.median(fast / slow for fast, slow in rounds)),
        "allocated_mb": round(allocated / 1e6),
        "process_mb": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000),
        "widget_ms_max": round(slowest_widget_ms()),
    }
    report(figures, options.json)


if __name__ == "__main__":
    main()
