"""Schafkopf levels against each other on the same deals, their bids, and the coach's times."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice

import table_rules
from cardlib.games import schafkopf
from cardlib.games.schafkopf.analysis import engines
from cardlib.lessons.schafkopf.stage import STAGE
from cardlib.scene.actions import Action, Verb
from cardlib.table.play import Play
from playing import played
from report import arguments, interval, report


def after_auction(seed, level="steady", times=None):
    start = schafkopf.deal(seed, forehand=seed % 4)
    return played(start, lambda _: level, seed, times, lambda state: state.contract)[-1]


def gain(start, level, others, seed, times):
    """Card points a hand that a side of `level` takes over a side of `others` in its seats."""

    def declaring_points(ours, theirs):
        last = played(start, lambda s: ours if s in start.side else theirs, seed, times)[-1]
        return last.result().card_points

    # Each side's gain is taken against `others` on both sides, and that baseline cancels out.
    return (declaring_points(level, others) - declaring_points(others, level)) / 2


def one_deal(seed):
    engines.fastest()
    start, times = after_auction(seed), []
    strong = gain(start, "strong", "steady", seed, times)
    return strong, gain(start, "steady", "random", seed, times), times


def bids_won(seed):
    """Every seat bids at one level; `steady` plays the cards, so only the bids differ."""
    won, times = {}, []
    for level in ("beginner", "steady", "strong"):
        if (start := after_auction(seed, level, times)).contract:
            kind = "rufer" if start.contract.kind == "rufer" else "lone"
            won[level, kind] = played(start, lambda _: "steady", seed)[-1].result().won
    return won, times


def review_time(seed):
    states = played(schafkopf.deal(seed, forehand=seed % 4), lambda _: "steady", seed)
    start, review = time.perf_counter(), Play.after(STAGE, states).act(Action(Verb.REVIEW))
    while review.scene().wait:
        review = review.act(Action(Verb.TICK))
    return time.perf_counter() - start


def main() -> None:
    options = arguments(__doc__, deals=300, reviews=20, processes=2)
    engines.fastest()
    seeds = list(islice((seed for seed in count() if after_auction(seed).contract), options.deals))
    with ProcessPoolExecutor(options.processes) as pool:
        strong, steady, card_times = zip(*pool.map(one_deal, seeds), strict=True)
        bids, bid_times = zip(*pool.map(bids_won, range(options.deals)), strict=True)
    times = [each for some in (*card_times, *bid_times) for each in some]
    figures = {
        "deals": len(seeds),
        "strong_gain": interval(strong)["mean"],
        "strong_gain_low": interval(strong)["low"],
        "steady_over_random": interval(steady),
        "move_ms_p95": round(1000 * statistics.quantiles(times, n=20)[-1]),
        "move_ms_max": round(1000 * max(times)),
        "review_s": round(max(map(review_time, seeds[: options.reviews])), 2),
    }
    for key in sorted({key for won in bids for key in won}):
        results = [won[key] for won in bids if key in won]
        figures["{}_{}_won".format(*key)] = {"won": sum(results), "of": len(results)}
    report(figures | table_rules.figures(options.deals), options.json)


if __name__ == "__main__":
    main()
