"""`steady` against random play in each contract: one seat, the same deals, random opponents."""

import random
import statistics
import time

from cardlib import bots
from cardlib.games import quodlibet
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


def main() -> None:
    options = arguments(__doc__, deals=3000)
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
    report(figures, options.json)


if __name__ == "__main__":
    main()
