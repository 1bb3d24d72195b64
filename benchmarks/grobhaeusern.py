"""`strong` against `steady`, in chips a deal, and how often the coach names an idea.

`strong` plays each match once from every seat. With `steady` in its place those results would add
up to exactly 0, so their mean is the paired gain.
"""

import statistics
import time

from cardlib import bots
from cardlib.game.dealing import seeded
from cardlib.games.grobhaeusern import Match, Rules, deal
from cardlib.games.grobhaeusern.coach.verdicts import judge
from report import arguments, interval, report

DEALS_A_MATCH = 4
VARIANTS = (
    Rules(),
    Rules(wild="jacks"),
    Rules(krikelkrakel=True, wild="jacks_and_nines"),
    Rules(faerbeln=True),
    Rules(cards=5),
)


def winnings(players: int, seat: int, seed: int, times: list[float]) -> float:
    match = Match(players, deals=DEALS_A_MATCH)
    while not match.over:
        name = f"{seed}/{len(match.rows)}"
        state = match.deal(name)
        while state.to_act is not None:
            level, start = "strong" if state.to_act == seat else "steady", time.process_time()
            choice = bots.choose(state.view(state.to_act), level, f"{name}/{len(state.history)}")
            if level == "strong" and len(state.legal_moves()) > 1:
                times.append(time.process_time() - start)
            state = state.play(choice.move)
        match = match.after(state)
    return match.totals[seat] / DEALS_A_MATCH


def explained(seed: int) -> list[bool]:
    """For the hints and mistakes of a learner who bets at random every other time."""
    rules, rng, named = VARIANTS[seed % len(VARIANTS)], seeded(seed), []
    state = deal(seed, rng.randint(2, rules.most_players), rules, held=rng.choice([0, 0, 0, 8]))
    while state.to_act is not None:
        view = state.view(state.to_act)
        move = bots.choose(view, "steady", rng.getrandbits(32)).move
        if view.seat == 1 and len(view.legal_moves()) > 1:
            move = rng.choice([move, rng.choice(view.legal_moves())])
            hint, verdict = judge(view, seeded(seed)), judge(view, seeded(seed), move)
            named += [bool(hint.idea)] + [bool(verdict.idea)] * verdict.mistake
        state = state.play(move)
    return named


def main() -> None:
    options = arguments(__doc__, deals=1440, reviews=200, seed=0)
    figures: dict[str, object] = {}
    times: list[float] = []
    for players in (2, 4, 6):
        seeds = range(options.seed, options.seed + options.deals // DEALS_A_MATCH // players)
        gains = [
            statistics.fmean(winnings(players, seat, seed, times) for seat in range(players))
            for seed in seeds
        ]
        figures[f"strong_gain_{players}"] = interval(gains)
    figures["move_ms_p95"] = round(1000 * statistics.quantiles(times, n=20)[-1], 1)
    figures["move_ms_max"] = round(1000 * max(times), 1)
    named = [each for seed in range(options.reviews) for each in explained(seed)]
    figures["explained_rate"] = round(statistics.fmean(named), 3)
    figures["hints_and_mistakes"] = len(named)
    report(figures, options.json)


if __name__ == "__main__":
    main()
