"""`steady` against random play in each contract, `strong` against `steady`, and the coach."""

import random
import statistics
import time

from cardlib import bots
from cardlib.games import quodlibet
from cardlib.games.quodlibet.trick_deal import BLIND
from cardlib.lessons.quodlibet.coach import COACH
from playing import played
from report import arguments, interval, report


def penalty(contract: str, seed: int, steady: bool, times: list[float]) -> int:
    state, rng = quodlibet.deal(seed, dealer=seed % 4, contract=contract), random.Random(seed)
    while state.to_act is not None:
        move = rng.choice(state.legal_moves())
        if steady and state.to_act == 0:
            start = time.perf_counter()
            move = bots.choose(state.view(0), "steady", seed=f"{seed}/{len(times)}").move
            times.append(time.perf_counter() - start)
        state = state.play(move)
    return state.result().scores[0]


def match_total(seed: int, level: str, times: list[float]) -> int:
    """Seat 0's, against three `steady` players."""
    match = quodlibet.Match.drawn(seed)
    while not match.over:
        name = f"{seed}/{len(match.rows)}"
        states = played(match.deal(name), lambda seat: "steady" if seat else level, name, times)
        match = match.after(states[-1])
    return match.totals[0]


def coaching(matches: int) -> dict[str, object]:
    """Hints and reviews for a beginner. Open Trousers and forced moves do not count."""
    hints, mistakes, calls, reviews = [], [], [], []
    for seed in range(matches):
        match = quodlibet.Match.drawn(seed)
        while not match.over:
            name = f"{seed}/{len(match.rows)}"
            states = played(match.deal(name), lambda seat: "steady" if seat else "beginner", name)
            match = match.after(states[-1])
            reviews.append(0.0)
            for turn, state in enumerate(states):
                if state.to_act or len(state.legal_moves()) < 2 or state.contract == BLIND:
                    continue
                view, move = state.view(0), states[turn + 1].history[-1]
                hints.append(bool(COACH.judge(view, None, f"{name}/{turn}").idea))
                start = time.process_time()
                verdict = COACH.judge(view, move, f"{name}/{turn}")
                calls.append(time.process_time() - start)
                COACH.hindsight(states, turn, verdict)
                reviews[-1] += time.process_time() - start
                mistakes += [bool(verdict.idea)] if verdict.mistake else []
    return {
        "hints": len(hints),
        "hints_explained": round(statistics.fmean(hints), 3),
        "mistakes": len(mistakes),
        "mistakes_explained": round(statistics.fmean(mistakes), 3),
        "verdict_cpu_ms_max": round(1000 * max(calls)),
        "review_cpu_ms_max": round(1000 * max(reviews)),
    }


def main() -> None:
    options = arguments(__doc__, deals=3000, matches=50, reviewed=5)
    figures: dict[str, object] = {}
    times: list[float] = []
    for contract in (name for names in quodlibet.ROUNDS for name in names):
        saved = [
            penalty(contract, seed, False, times) - penalty(contract, seed, True, times)
            for seed in range(options.deals)
        ]
        figures[contract] = interval(saved)
    figures["move_ms_p99"] = round(1000 * statistics.quantiles(times, n=100)[-1], 2)
    figures["move_ms_max"] = round(1000 * max(times), 1)
    times = []
    figures["strong_gain_a_match"] = interval(
        [
            match_total(seed, "steady", times) - match_total(seed, "strong", times)
            for seed in range(options.matches)
        ]
    )
    figures["strong_move_ms_p95"] = round(1000 * statistics.quantiles(times, n=20)[-1])
    figures |= coaching(options.reviewed)
    report(figures, options.json)


if __name__ == "__main__":
    main()
