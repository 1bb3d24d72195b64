"""The solver on recorded Rufer, Wenz and Solo deals, compiled and not, and a kernel's memory."""

import json
import statistics
import sys
import time
from pathlib import Path

from jupyter_client.manager import start_new_kernel

from cardlib.analysis import solve
from cardlib.games import schafkopf
from cardlib.games.schafkopf.analysis import engines
from report import arguments, memory_mb, report

RECORDED = Path(__file__).parents[2] / "shared" / "schafkopf-games.jsonl"
IN_A_KERNEL = """
from cardlib import analysis
from cardlib.games import schafkopf
from cardlib.lessons import SchafkopfLesson
SchafkopfLesson().play()
for seed in range(50):
    analysis.solve(schafkopf.position(schafkopf.deal(seed).hands, "solo", "H"))
"""


def recorded_deals():
    games = map(json.loads, RECORDED.read_text(encoding="utf-8").splitlines())
    return [
        schafkopf.position(g["hands"], g["contract"], g["suit"], g["declarer"], g["forehand"])
        for g in games
        if g["contract"] in ("rufer", "wenz", "solo")
    ]


def timed(state, engine):
    start = time.perf_counter()
    value = solve(state, engine)
    return value, 1000 * (time.perf_counter() - start)


def kernel_memory():
    manager, client = start_new_kernel()
    try:
        assert client.execute_interactive(IN_A_KERNEL)["content"]["status"] == "ok"
        return memory_mb(manager.provisioner.pid)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def main() -> None:
    options = arguments(__doc__, uncompiled=60)
    if not RECORDED.exists():
        sys.exit(f"Skipped: the recorded games are not at {RECORDED}")
    deals, start = recorded_deals(), time.perf_counter()
    engine = engines.fastest()
    ready = time.perf_counter() - start
    fast = [timed(state, engine) for state in deals]
    step = max(len(deals) // options.uncompiled, 1)
    slow = [timed(state, engines.PLAIN) for state in deals[::step]]
    assert [value for value, _ in slow] == [value for value, _ in fast[::step]]
    times = [ms for _, ms in fast]
    figures = {
        "deals": len(deals),
        "median_ms": round(statistics.median(times), 2),
        "p95_ms": round(statistics.quantiles(times, n=20)[-1], 1),
        "speedup": round(sum(ms for _, ms in slow) / sum(times[::step]), 1),
        "ready_s": round(ready, 2),
        "kernel_mb": kernel_memory(),
    }
    report(figures, options.json)


if __name__ == "__main__":
    main()
