"""Slow, plain ways to get ICM equities, sharing nothing with the package's method."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from calculators.pokermath.checks import Floats


def by_recursion(stacks: Sequence[float], payouts: Sequence[float]) -> Floats:
    """The usual recursion, memoised over the set of players already placed. It costs 2ⁿ."""
    players = range(len(stacks))
    equities = [0.0] * len(stacks)
    chances = {0: 1.0}
    for prize in payouts:
        following: dict[int, float] = {}
        for placed, chance in chances.items():
            left = [player for player in players if not placed >> player & 1]
            per_chip = chance / sum([stacks[player] for player in left])
            for player in left:
                takes_it, then = per_chip * stacks[player], placed | 1 << player
                equities[player] += takes_it * prize
                following[then] = following.get(then, 0) + takes_it
        chances = following
    return np.array(equities)


def by_three_sizes(sizes: Sequence[float], counts: Sequence[int], payouts: Floats) -> Floats:
    """The equity of each of three stack sizes, by a Markov chain on how many are placed."""
    totals, chances = np.zeros(3), np.ones((1, 1))
    for placed, prize in enumerate(payouts):
        first, second = np.ogrid[: chances.shape[0], : chances.shape[1]]
        taken = (first, second, placed - first - second)
        chips = [
            size * np.maximum(count - gone, 0)
            for size, count, gone in zip(sizes, counts, taken, strict=True)
        ]
        per_chip = chances / np.maximum(chips[0] + chips[1] + chips[2], min(sizes))
        flows = [per_chip * each for each in chips]
        totals += prize * np.array([flow.sum() for flow in flows])
        chances = np.pad(flows[2], ((0, 1), (0, 1)))
        chances[1:, :-1] += flows[0]
        chances[:-1, 1:] += flows[1]
        chances = chances[: counts[0] + 1, : counts[1] + 1]
        chances[chances < 1e-200] = 0  # subnormal numbers are slow
    return totals / np.array(counts, dtype=np.float64)


def by_top_three(stacks: Floats, payouts: Sequence[float], player: int) -> float:
    """One player's equity with three places paid, summed over who takes the first two."""
    mine, others = stacks[player], np.delete(stacks, player)
    # Chips left are built up from the small stacks: subtracting a giant would lose digits.
    giant = int(others.argmax())
    small = math.fsum(np.delete(others, giant)) + mine
    total = small + others[giant]
    is_giant = np.arange(len(others)) == giant
    after_one = np.where(is_giant, small, total - others)
    second = float(np.sum(others / total * mine / after_one))
    third = 0.0
    for winner, stack in enumerate(others):
        after_two = after_one[winner] - others
        after_two[giant] = small - stack
        after_two[winner] = np.inf
        third += stack / total * np.sum(others / after_two) * mine / after_one[winner]
    return float(np.dot(payouts, [mine / total, second, third]))


def by_counting(stacks: Floats, payouts: Floats, player: int) -> float:
    """One player's equity in any field, by the exponential-clocks model with no shortcuts.

    The distribution of how many clocks have rung is built one opponent at a time, on a fine even
    grid.
    """
    rates, step = stacks / stacks.sum(), min(0.1, 0.5 / math.sqrt(len(payouts)))
    times = np.exp(np.arange(-34, math.log(45 / rates[player]), step))
    counts = np.zeros((len(payouts), len(times)))
    counts[0] = 1
    for done, rate in enumerate(np.delete(rates, player)):
        moved = counts[:-1] * -np.expm1(-rate * times)
        counts *= np.exp(-rate * times)
        counts[1:] += moved
        if done % 4 == 0:
            counts[counts < 1e-100] = 0
    density = rates[player] * times * np.exp(-rates[player] * times)
    return float(step * density @ (payouts @ counts))


def by_sampling(stacks: Floats, payouts: Floats, random: np.random.Generator, runs: int) -> Floats:
    """Monte Carlo: the mean prize over random finishing orders."""
    clocks = random.standard_exponential((runs, len(stacks))) / stacks
    paid = np.argpartition(clocks, len(payouts) - 1, axis=1)[:, : len(payouts)]
    order = np.take_along_axis(paid, np.take_along_axis(clocks, paid, 1).argsort(axis=1), 1)
    return np.bincount(order.ravel(), np.tile(payouts, runs), len(stacks)) / float(runs)


@cache
def ladder(paid: int, flat: bool = False) -> Floats:
    """Payouts: a million divided by the place or, if `flat`, a satellite's equal prizes."""
    return np.full(paid, 1000.0) if flat else 1e6 / np.arange(1.0, paid + 1)
