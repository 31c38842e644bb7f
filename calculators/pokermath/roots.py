"""Solving an equation in one unknown."""

from collections.abc import Callable


def crossing(rising: Callable[[float], float], low: float, high: float) -> float:
    """Where a rising function reaches zero between low and high, by bisection."""
    for _ in range(200):
        middle = (low + high) / 2
        if high - low <= 1e-14 * abs(middle):
            break
        if rising(middle) < 0:
            low = middle
        else:
            high = middle
    return (low + high) / 2
