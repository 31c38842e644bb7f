"""ICM against its oracles, and against Monte Carlo. `python -m benchmarks.icm_accuracy`"""

import time
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from calculators.pokermath import icm
from calculators.pokermath.checks import Floats

from . import icm_oracles as oracles
from .icm_oracles import ladder
from .scorecard import Scorecard, best_seconds, milliseconds

SIZES = (120_000, 30_000, 4000)
Comparison = tuple[Floats, Floats, float]  # ours, the oracle's, first prize


def small_fields() -> Iterator[Comparison]:
    random = np.random.default_rng(1)
    for _ in range(2000):
        players = random.integers(2, 13)
        stacks = 10 ** random.uniform(0, random.choice([1, 3, 6]), players)
        payouts = np.sort(random.uniform(1, 100, random.integers(1, players + 1)))[::-1]
        if random.random() < 0.25:
            payouts[:] = 100
        expected = oracles.by_recursion(stacks.tolist(), payouts.tolist())
        yield icm.equities(stacks, payouts), expected, payouts[0]


def three_sizes(players: int, flat: bool = False) -> tuple[Floats, Floats, Floats]:
    """Stacks, payouts and exact equities."""
    counts = [players // 10, players * 6 // 10, players * 3 // 10]
    payouts = ladder(players * 15 // 100, flat)
    exact = np.repeat(oracles.by_three_sizes(SIZES, counts, payouts), counts)
    return np.repeat(SIZES, counts).astype(np.float64), payouts, exact


def three_size_fields(players: int) -> Iterator[Comparison]:
    for flat in (False, True):
        stacks, payouts, exact = three_sizes(players, flat)
        yield icm.equities(stacks, payouts), exact, payouts[0]


def giants(paid: int) -> Iterator[Comparison]:
    small = np.sort(np.random.default_rng(2).uniform(1000, 50_000, 3000))
    checked = [0, 1500, 2999, 3000]
    for giant in (1e7, 1e9):
        stacks, payouts = np.append(small, giant), ladder(paid)
        if paid == 3:
            exact = [oracles.by_top_three(stacks, payouts.tolist(), each) for each in checked]
        else:
            exact = [oracles.by_counting(stacks, payouts, each) for each in checked]
        yield icm.equities(stacks, payouts)[checked], np.array(exact), payouts[0]


def distinct_stacks() -> Iterator[Comparison]:
    stacks = np.sort(10 ** np.random.default_rng(3).uniform(0, 6, 1000))
    checked = [0, 300, 800, 999]
    for payouts in (ladder(150), ladder(150, flat=True)):
        exact = [oracles.by_counting(stacks, payouts, each) for each in checked]
        yield icm.equities(stacks, payouts)[checked], np.array(exact), payouts[0]


def report(card: Scorecard, name: str, oracle: str, comparisons: Iterable[Comparison]) -> None:
    relative, of_first, met = 0.0, 0.0, True
    for ours, exact, first in comparisons:
        errors = np.abs(ours - exact)
        relative = max(relative, (errors / exact).max())
        of_first = max(of_first, errors.max() / first)
        met &= bool(np.all(errors <= np.maximum(1e-9 * exact, 1e-11 * first)))
    card.row(name, oracle, f"{relative:.1e}", f"{of_first:.1e}", met=met)


def against_sampling(card: Scorecard, players: int) -> None:
    stacks, payouts, exact = three_sizes(players)
    # A nudge in the last digits makes every stack distinct, as in a real field.
    stacks *= 1 + 5e-16 * np.arange(players)
    allowed = best_seconds(partial(icm.equities, stacks, payouts))
    random, batch, batches = np.random.default_rng(4), 20_000 // players, []
    start = time.process_time()
    while time.process_time() - start < allowed:
        batches.append(oracles.by_sampling(stacks, payouts, random, batch))
    ours, sampled = (
        np.abs(each / exact - 1) for each in (icm.equities(stacks, payouts), np.mean(batches, 0))
    )
    card.row(
        f"{players:,}",
        milliseconds(allowed),
        f"{ours.max():.1e}",
        f"{batch * len(batches):,}",
        f"{np.median(sampled):.0%}",
        f"{sampled.max():.0%}",
    )


def main() -> None:
    card = Scorecard()
    card.table("Field", "Oracle", "Worst relative error", "Worst error ÷ first prize")
    report(card, "2,000 random, 2–12 players, stacks up to 10⁶ apart", "recursion", small_fields())
    for players in (1000, 10_000):
        report(card, f"{players:,} of three sizes", "Markov chain", three_size_fields(players))
    report(card, "A giant among 3,000 distinct, 3 paid", "direct sum", giants(3))
    report(card, "A giant among 3,000 distinct, 100 paid", "plain integral", giants(100))
    report(card, "1,000 distinct, 10⁶ apart, 150 paid", "plain integral", distinct_stacks())
    card.table("Players", "Time", "Our worst error", "Monte Carlo runs", "Its median", "Its worst")
    for players in (1000, 10_000):
        against_sampling(card, players)
    card.finish()


if __name__ == "__main__":
    main()
