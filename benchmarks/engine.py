"""Random Schafkopf hands through the public API, against OpenSpiel's C++ Skat; import time."""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

from cardlib.games import schafkopf
from report import arguments, report

try:
    import pyspiel
except ImportError:
    sys.exit('This benchmark needs OpenSpiel: pip install ".[bench]"')

SKAT = pyspiel.load_game("skat")
ROUNDS = 7
TIME_IMPORT = """
import time
start = time.perf_counter()
import cardlib
from cardlib.games import schafkopf
print(time.perf_counter() - start)
"""


def schafkopf_hand(rng: random.Random) -> bool:
    """Deal, bid, play and score. False for a deal that was passed out."""
    state = schafkopf.deal(seed=rng.getrandbits(32))
    while state.to_act is not None:
        state = state.play(rng.choice(state.legal_moves()))
    return bool(state.result().side)


def skat_hand(rng: random.Random) -> bool:
    """The same, by the quickest route: Skat's chance moves are uniform, so they need no weights."""
    state = SKAT.new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    return any(state.returns()) or state.move_number() > 40


def rate(play: Callable[[random.Random], bool], hands: int, seed: int) -> float:
    rng = random.Random(seed)
    start = time.perf_counter()
    played = sum(play(rng) for _ in range(hands))
    return played / (time.perf_counter() - start)


def main() -> None:
    options = arguments(__doc__, hands=2000)
    rounds = [
        (rate(schafkopf_hand, options.hands, seed), rate(skat_hand, options.hands, seed))
        for seed in range(ROUNDS)
    ]
    imports = [
        float(subprocess.check_output([sys.executable, "-c", TIME_IMPORT])) for _ in range(ROUNDS)
    ]
    figures = {
        "hands_per_s": round(statistics.median(ours for ours, _ in rounds)),
        "skat_hands_per_s": round(statistics.median(theirs for _, theirs in rounds)),
        "ratio": round(statistics.median(ours / theirs for ours, theirs in rounds), 3),
        "import_ms": round(1000 * statistics.median(imports), 1),
    }
    report(figures, options.json)


if __name__ == "__main__":
    main()
