"""ICM's time and memory beside its peers. `python -m benchmarks.icm_speed`

It needs `pip install -r benchmarks/requirements.txt`.
"""

import tracemalloc
from collections.abc import Callable
from functools import partial
from importlib import import_module

import numpy as np

from calculators.pokermath import bubble, icm
from calculators.pokermath.checks import Floats

from .icm_oracles import by_recursion, ladder
from .scorecard import Scorecard, best_seconds, milliseconds

Peer = Callable[[list[float], list[float]], object]


def field(players: int) -> Floats:
    return np.random.default_rng(players).lognormal(10, 1, players)


def pokerkit(stacks: list[float], payouts: list[float]) -> object:
    return list(import_module("pokerkit").calculate_icm(payouts, stacks))


def compare_with_peer(
    card: Scorecard, name: str, peer: Peer, players: int, paid: int, target: int
) -> None:
    stacks, payouts = field(players).tolist(), ladder(paid).tolist()
    np.testing.assert_allclose(icm.equities(stacks, payouts), np.array(peer(stacks, payouts)), 1e-9)
    ours = best_seconds(partial(icm.equities, stacks, payouts), 50)
    theirs = best_seconds(partial(peer, stacks, payouts), 2 if target else 50)
    cells = milliseconds(ours), name, milliseconds(theirs), f"{theirs / ours:,.1f}×"
    goal = f"{target}×" if target else "none"
    card.row(f"{players}, {paid} paid", *cells, goal, met=theirs >= target * ours)


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def large(card: Scorecard, name: str, stacks: Floats, paid: int) -> tuple[float, float]:
    work = partial(icm.equities, stacks, ladder(paid))
    seconds, memory = best_seconds(work, 7), peak_megabytes(work)
    estimate = milliseconds(icm.cost(stacks, ladder(paid)))
    card.row(f"{name}, {paid:,} paid", milliseconds(seconds), estimate, f"{memory:.0f} MB")
    return seconds, memory


def main() -> None:
    card = Scorecard()
    card.table("Players", "Ours", "Peer", "Its time", "Ours is quicker by", "Target")
    compare_with_peer(card, "memoised recursion", by_recursion, 20, 20, 300)
    compare_with_peer(card, "PokerKit", pokerkit, 9, 9, 50)
    compare_with_peer(card, "PokerKit", pokerkit, 9, 3, 0)

    card.table("Distinct stacks", "Time", "`cost` estimate", "Peak memory")
    thousand, _ = large(card, "1,000", field(1000), 150)
    ten_thousand, memory = large(card, "10,000", field(10_000), 1500)
    large(card, "20,000", field(20_000), 20_000)
    large(card, "20,000 spread over 10¹²", np.geomspace(1, 1e12, 20_000), 19_999)
    # As many bands as are allowed, each just too thin to be interpolated.
    thin = np.concatenate([np.geomspace(1, 1e12, 1300), np.full(18_700, 1e6)])
    large(card, "20,000 chosen to be slow", thin, 19_999)
    table = field(10), ladder(10)
    seconds = best_seconds(partial(bubble.bubble_factors, *table))
    card.row("Bubble factors of 10", milliseconds(seconds), milliseconds(bubble.cost(*table)), "")

    card.table("10,000 against 1,000", "Measured", "Target")
    ratio = ten_thousand / thousand
    card.row("Time", f"{ratio:.1f}×", "at most 10×", met=ratio <= 10)
    card.row("Memory", f"{memory:.0f} MB", "under 200 MB", met=memory < 200)
    card.finish()


if __name__ == "__main__":
    main()
