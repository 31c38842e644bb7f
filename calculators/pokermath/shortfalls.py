"""The scores behind the leak test, and the worst score that luck alone would give.

`weights` and `luck` are unit vectors with a value for each session. Input is trusted.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .checks import Floats, Ints

SHUFFLES = 999
BUCKETS = 512
_BATCH = 50  # draws between two looks at whether more are needed

Singles = NDArray[np.float32]


@dataclass(frozen=True)
class Members:
    """Which counted sessions are in which groups of one grouping, and the groups to compare."""

    sessions: Ints
    groups: Ints
    compared: Ints

    def totals(self, values: Floats) -> Floats:
        return np.bincount(self.groups, values[self.sessions])[self.compared].astype(np.float64)

    def table(self, values: Floats, rows: Ints, height: int) -> Floats:
        """Totals with a column for each compared group, and each session's value in its row."""
        width = len(self.compared) + 1
        column = np.zeros(self.groups.max() + 1, dtype=np.int64)
        column[self.compared] = np.arange(1, width)
        cells = rows[self.sessions] * width + column[self.groups]
        table = np.bincount(cells, values[self.sessions], height * width)
        return table.reshape(height, width)[:, 1:].astype(np.float64)


def observed(
    members: list[Members], weights: Floats, luck: Floats, least_variance: float
) -> Floats:
    """Each group's score in the real log, from sums over the group, with no contrast matrix."""
    squared = weights**2
    share = np.concatenate([each.totals(squared) for each in members])

    def contrast(power: int, values: Floats) -> Floats:
        inside = np.concatenate([each.totals(values) for each in members])
        outside = values.sum() - inside
        sums: Floats = (1 - share) ** power * inside + (-share) ** power * outside
        return sums

    weighted = weights * luck
    sums = (contrast(1, weighted), contrast(2, weighted**2), contrast(3, weighted * squared))
    return _scores(
        *sums, share * (1 - share), contrast(4, squared**2), 1, len(luck), least_variance
    )


def worst_when_shuffled(
    members: list[Members],
    weights: Floats,
    luck: Floats,
    least_variance: float,
    random: np.random.Generator,
) -> NDArray[Any]:
    """The worst score of any group, for each of SHUFFLES shuffles of the log."""
    size = len(luck)
    contrasts = _contrasts(members, weights, weights, np.arange(size), size)
    orders = random.permuted(np.tile(np.arange(size), (SHUFFLES, 1)), axis=1)
    shuffled = luck.astype(np.float32)[orders]
    overall = shuffled @ weights.astype(np.float32)
    shuffled -= np.outer(overall, weights.astype(np.float32))
    squares = contrasts**2
    sums = (shuffled @ contrasts, shuffled**2 @ squares, shuffled @ (squares * contrasts))
    scores = _scores(
        *sums, 1, (squares**2).sum(axis=0), 1 - overall[:, None] ** 2, size, least_variance
    )
    worst: NDArray[Any] = scores.max(axis=1)
    return worst


def worst_in_the_limit(
    members: list[Members],
    weights: Floats,
    random: np.random.Generator,
    score: float = np.inf,
    level: float = 1,
) -> NDArray[Any]:
    """Samples of the worst score, from the normal distribution that a long log's scores have.

    Only the scores' correlations matter then. Summing sessions into a few buckets, each session
    with a random sign, nearly preserves them. Sampling stops early once so many samples reach
    `score` that its p-value must end above `level`, as in most logs it soon does.
    """
    signed = weights * (2 * random.integers(2, size=len(weights)) - 1)
    contrasts = _contrasts(members, weights, signed, np.arange(len(weights)) % BUCKETS, BUCKETS)
    worst = np.empty(0, np.float32)
    for _ in range((SHUFFLES + 1) // _BATCH):
        scores = random.standard_normal((_BATCH, BUCKETS), dtype=np.float32) @ contrasts
        worst = np.concatenate([worst, scores.max(axis=1), -scores.min(axis=1)])
        if np.count_nonzero(worst >= score) > level * (2 * SHUFFLES + 3):
            break
    return worst


def _contrasts(
    members: list[Members], weights: Floats, values: Floats, rows: Ints, height: int
) -> Singles:
    """A unit column vector for each group, contrasting it with the sessions outside it."""
    squared = weights**2
    share = np.concatenate([each.totals(squared) for each in members])
    inside = np.hstack([each.table(values, rows, height) for each in members])
    columns = inside - np.outer(np.bincount(rows, values, height), share)
    contrasts: Floats = columns / np.maximum(np.linalg.norm(columns, axis=0), 1e-30)
    return contrasts.astype(np.float32)


def _scores(
    first: NDArray[Any],
    second: NDArray[Any],
    third: NDArray[Any],
    length: Floats | float,
    fourth: NDArray[Any],
    total: NDArray[Any] | float,
    size: int,
    least_variance: float,
) -> Floats:
    """Shortfalls in standard errors, for contrasts d and luck e.

    The arguments are Σde, Σd²e², Σd³e, Σd², Σd⁴ and Σe². The error is the larger of the whole
    log's and the group's own, so that neither a wild game nor a run with no big score is a leak.
    """
    effect = first / np.maximum(length, 1e-12)
    pooled = length * np.maximum((total - effect * first) / (size - 2), least_variance)
    own = second - 2 * effect * third + effect**2 * fourth
    scores: Floats = -first / np.sqrt(np.maximum(np.maximum(pooled, own), 1e-18))
    return scores
