"""What every benchmark shares: its flags, and its table or JSON output."""

import argparse
import json
import statistics

import psutil


def arguments(description: str | None, **sizes: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    for name, default in sizes.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    return parser.parse_args()


def report(figures: dict[str, object], as_json: bool) -> None:
    if as_json:
        print(json.dumps(figures))
        return
    width = max(map(len, figures))
    for name, value in figures.items():
        print(f"{name:<{width}}  {value}")


def interval(values: list[float]) -> dict[str, float]:
    """The mean with its 95% confidence interval."""
    mean, error = statistics.fmean(values), 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return {"mean": round(mean, 2), "low": round(mean - error, 2), "high": round(mean + error, 2)}


def memory_mb(pid: int) -> int:
    """Resident memory. psutil comes with ipykernel."""
    return round(psutil.Process(pid).memory_info().rss / 1e6)
