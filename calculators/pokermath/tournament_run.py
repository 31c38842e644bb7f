"""Variance over a run of tournaments, from their real payouts rather than the normal model.

In large fields most runs end below the average and a few far above it, and none can lose more than
its buy-ins. Amounts are in buy-ins.
"""

import math
from functools import cached_property

import numpy as np

from . import checks
from .checks import Floats
from .tournaments import Results
from .variance import MAX_PATHS, RAREST, Bands, DownswingRow, round_depths

MAX_ENTRIES = 10_000
CELLS = 2**15  # of the grid that holds a total's distribution
POINTS = 26  # along the bands
SIMULATED_ENTRIES = 8_000_000  # in all the runs behind the downswing figures
MAX_RUNS = 20_000


class TournamentRun:
    """Totals come from convolving the payouts. Downswings come from `runs` seeded simulations."""

    def __init__(self, entry: Results, entries: int) -> None:
        self.entry = entry
        self.entries = checks.whole("entries", entries, 1, MAX_ENTRIES)
        self.runs = min(SIMULATED_ENTRIES // self.entries, MAX_RUNS)
        self._volumes = np.unique(np.linspace(0, self.entries, POINTS).round().astype(np.int64))

    def bands(self) -> Bands:
        shares = [0.15, 0.85, 0.025, 0.975]
        ends = [np.zeros(len(shares))]
        for volume in self._volumes[1:].tolist():
            totals, below = self._distribution(volume)
            ends.append(totals[np.searchsorted(below, shares)])
        volumes = self._volumes.astype(np.float64)
        return Bands(volumes, self.entry.roi * volumes, *np.transpose(ends))

    def chance_behind(self) -> float:
        """A run that ends exactly level counts as half."""
        totals, below = self._distribution(self.entries)
        return float(np.interp(-(totals[1] - totals[0]) / 2, totals, below).clip(0, 1))

    def sample_paths(self, paths: int = 20, seed: int = 0) -> Floats:
        """Possible runs, one a row, at the volumes of `bands`."""
        random = np.random.default_rng(checks.whole("seed", seed, 0))
        return self._curves(random, checks.whole("paths", paths, 1, MAX_PATHS))[:, self._volumes]

    def downswing_chance(self, depth: float) -> float:
        return float(np.mean(self._worst_falls >= checks.not_negative("depth", depth) - 1e-9))

    def downswing_depth(self, chance: float = 0.5) -> float:
        return float(np.quantile(self._worst_falls, 1 - checks.chance("chance", chance)))

    def downswing_table(self) -> list[DownswingRow]:
        depths = round_depths(self.downswing_depth(RAREST))
        return [DownswingRow(depth, self.downswing_chance(depth)) for depth in depths]

    def _distribution(self, volume: int) -> tuple[Floats, Floats]:
        """A grid of totals after this many entries, and the chance of each or less."""
        worst = float(self.entry.nets.min())
        prizes, chances = self.entry.nets - worst, self.entry.chances
        # No band is past 40 times the mean (Markov), so capping prizes there only refines the grid.
        prizes = prizes.clip(max=50 * volume * max(float(chances @ prizes), -worst))
        mean = volume * float(chances @ prizes)
        spread = math.sqrt(volume * float(chances @ (prizes - mean / volume) ** 2))
        low = max(mean - 8 * spread, 0)
        step = max(mean + 8 * spread + 3 * float(prizes.max()) - low, 1e-6) / (CELLS - 2)
        # Splitting each prize between the two cells around it keeps the mean exact.
        above, cell = np.modf(prizes / step)
        cells = np.concatenate([cell, cell + 1]).astype(np.int64)
        one = np.bincount(cells, np.concatenate([chances * (1 - above), chances * above]), CELLS)
        # The transform wraps totals around the grid, so roll the likely ones back into order.
        first = int(low / step)
        many = np.roll(np.fft.irfft(np.fft.rfft(one) ** volume), -first)
        totals = volume * worst + step * (first + np.arange(CELLS, dtype=np.float64))
        return totals, np.cumsum(many.clip(min=0))

    def _curves(self, random: np.random.Generator, count: int) -> Floats:
        # Most entries end in the likeliest result, and only the others need looking up.
        order = np.argsort(-self.entry.chances, kind="stable")
        nets, edges = self.entry.nets[order], np.cumsum(self.entry.chances[order])[:-1]
        draws = random.random((count, self.entries + 1))
        results = np.full(draws.shape, nets[0])
        others = np.flatnonzero(draws >= self.entry.chances[order[0]])
        results.put(others, nets[np.searchsorted(edges, draws.take(others), side="right")])
        results[:, 0] = 0
        return np.cumsum(results, axis=1)

    @cached_property
    def _worst_falls(self) -> Floats:
        random, batch = np.random.default_rng(0), 200_000 // self.entries
        falls = []
        for done in range(0, self.runs, batch):
            curves = self._curves(random, min(batch, self.runs - done))
            falls.append((np.maximum.accumulate(curves, axis=1) - curves).max(axis=1))
        return np.concatenate(falls)
