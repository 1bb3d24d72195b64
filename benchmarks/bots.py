"""Schafkopf levels against each other on the same deals: points, pay, conventions and bids."""

import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice, pairwise

import coaching
import table_rules
from cardlib.games import schafkopf
from playing import played
from report import arguments, interval, report

PAYING = schafkopf.Rules(tariff=schafkopf.Tariff())
EVENING = 8  # deals
# In recorded online Rufers: on lead in the first three tricks, before the search, with a choice.
PEOPLE = {"defender_searches": 0.95, "defender_leads_trump": 0.01, "declarer_searches": 0.08}


def after_auction(seed, level="steady", times=None):
    start = schafkopf.deal(seed, PAYING, seed % 4)
    return played(start, lambda _: level, seed, times, lambda state: state.contract)[-1]


def leads(states, seats):
    """Whether these seats made each lead of `PEOPLE`, wherever they had the choice."""
    for state, after in pairwise(states):
        seat, ace, order = state.to_act, state.bound_ace, state.trick.ranking
        if seat not in seats or not ace or state.trick.cards or len(state.tricks) >= 3:
            continue
        wanted = {"defender_searches": ace.suit, "defender_leads_trump": "T"}
        if seat in state.side:
            wanted = {"declarer_searches": ace.suit} if seat == state.declarer else {}
        suits = {order.suit_of[card] for card in state.legal_moves()}
        for name, suit in wanted.items():
            if suit in suits and len(suits) > 1:
                yield name, order.suit_of[after.history[-1]] == suit


def gain(start, level, others, seed, times):
    """Card points a hand that a side of `level` takes over a side of `others` in its seats."""
    points, made = [], []
    for seats in (set(start.side), {0, 1, 2, 3} - set(start.side)):
        levels = [level if seat in seats else others for seat in range(4)]
        states = played(start, levels.__getitem__, seed, times)
        points.append(states[-1].result().card_points)
        made += leads(states, seats)
    # Each side's gain is taken against `others` on both sides, and that baseline cancels out.
    return (points[0] - points[1]) / 2, made


def one_deal(seed):
    start, times = after_auction(seed), []
    strong, made = gain(start, "strong", "steady", seed, times)
    return strong, gain(start, "steady", "random", seed, times)[0], made, times


def evening(number):
    """What one seat earns as `strong` over what it earns as `steady`, among three `steady`."""

    def total(level):
        levels = [level if seat == number % 4 else "steady" for seat in range(4)]
        match = schafkopf.Match(PAYING, deals=EVENING)
        while not match.over:
            seed = f"evening {number}/{len(match.rows)}"
            match = match.after(played(match.deal(seed), levels.__getitem__, seed)[-1])
        return match.totals[number % 4]

    return total("strong") - total("steady")


def bids_won(seed):
    """Every seat bids at one level; `steady` plays the cards, so only the bids differ."""
    won, times = {}, []
    for level in ("beginner", "steady", "strong"):
        if (start := after_auction(seed, level, times)).contract:
            kind = "rufer" if start.contract.kind == "rufer" else "lone"
            won[level, kind] = played(start, lambda _: "steady", seed)[-1].result().won
    return won, times


def lead_rates(made):
    counts, rates = Counter(made), {}
    for name, people in PEOPLE.items():
        chances = counts[name, True] + counts[name, False]
        rate = round(counts[name, True] / max(chances, 1), 3)
        rates[name] = {"rate": rate, "of": chances, "people": people}
    return rates


def main() -> None:
    options = arguments(__doc__, deals=200, evenings=100, reviews=100, processes=2)
    seeds = list(islice((seed for seed in count() if after_auction(seed).contract), options.deals))
    with ProcessPoolExecutor(options.processes) as pool:
        strong, steady, made, card_times = zip(*pool.map(one_deal, seeds), strict=True)
        bids, bid_times = zip(*pool.map(bids_won, range(options.deals)), strict=True)
        evenings = interval(list(pool.map(evening, range(options.evenings))))
    times = [each for some in (*card_times, *bid_times) for each in some]
    figures = {
        "deals": len(seeds),
        "strong_gain": interval(strong)["mean"],
        "strong_gain_low": interval(strong)["low"],
        "steady_over_random": interval(steady),
        "evening_gain": evenings["mean"],
        "evening_gain_low": evenings["low"],
        **lead_rates(each for some in made for each in some),
        "move_ms_p95": round(1000 * statistics.quantiles(times, n=20)[-1]),
        "move_ms_max": round(1000 * max(times)),
        **coaching.figures(options.reviews),
    }
    for key in sorted({key for won in bids for key in won}):
        results = [won[key] for won in bids if key in won]
        figures["{}_{}_won".format(*key)] = {"won": sum(results), "of": len(results)}
    report(figures | table_rules.figures(options.deals), options.json)


if __name__ == "__main__":
    main()
