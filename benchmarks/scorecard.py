"""Timing, and printing results as Markdown tables that say when a target is missed."""

import sys
import time
from collections.abc import Callable


class Scorecard:
    def __init__(self) -> None:
        self.missed = 0

    def table(self, *headings: str) -> None:
        print()
        self.row(*headings)
        print("|---" * len(headings) + "|")

    def row(self, *cells: str, met: bool = True) -> None:
        self.missed += not met
        print("| " + " | ".join(cells) + (" |" if met else " **missed** |"), flush=True)

    def finish(self) -> None:
        print(f"\n{self.missed} missed." if self.missed else "\nEvery target is met.")
        sys.exit(bool(self.missed))


def best_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least processor time of several runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{2 if seconds < 0.01 else 0}f} ms"
