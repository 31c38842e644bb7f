"""What a stretch of play can look like: bands, sample paths and downswings.

Units are those of `risk`: a volume counts the units of play that the win rate is for.
"""

import math
from dataclasses import dataclass

import numpy as np

from . import checks, downswings
from .checks import Floats, Numbers
from .distributions import normal_cdf, normal_reach
from .risk import checked_player, downswing_chance
from .roots import crossing

MAX_POINTS = 2000
MAX_PATHS = 100
RAREST = 0.005  # the chance at which a table of downswings ends


@dataclass(frozen=True)
class Bands:
    """The result after each volume. The last of each array is the whole stretch."""

    volumes: Floats
    expected: Floats
    low_70: Floats
    high_70: Floats
    low_95: Floats
    high_95: Floats


@dataclass(frozen=True)
class DownswingRow:
    depth: float
    chance: float


def bands(win_rate: float, std_dev: float, volume: float, points: int = 101) -> Bands:
    win_rate, std_dev = checked_player(win_rate, std_dev)
    volumes = _volumes(volume, points)
    expected, spread = win_rate * volumes, std_dev * np.sqrt(volumes)
    inner, outer = normal_reach(0.7) * spread, normal_reach(0.95) * spread
    return Bands(
        volumes, expected, expected - inner, expected + inner, expected - outer, expected + outer
    )


def sample_paths(
    win_rate: float,
    std_dev: float,
    volume: float,
    points: int = 101,
    paths: int = 20,
    seed: int = 0,
) -> Floats:
    """Possible runs, one a row, at the volumes of `bands`. The same seed gives the same runs."""
    win_rate, std_dev = checked_player(win_rate, std_dev)
    steps = np.diff(_volumes(volume, points), prepend=0)
    random = np.random.default_rng(checks.whole("seed", seed, 0))
    luck = random.standard_normal((checks.whole("paths", paths, 1, MAX_PATHS), len(steps)))
    return np.cumsum(win_rate * steps + std_dev * np.sqrt(steps) * luck, axis=1)


def chance_behind(win_rate: float, std_dev: float, volume: float) -> float:
    """The chance of a loss at the end of this much play."""
    win_rate, std_dev = checked_player(win_rate, std_dev)
    return normal_cdf(-win_rate * math.sqrt(checks.positive("volume", volume)) / std_dev)


def seen_downswing_chance(
    win_rate: float, std_dev: float, depth: float, volume: float, sessions: int | None = None
) -> float:
    """The chance of a downswing this deep: at any moment, or as a log of `sessions` shows it."""
    if sessions is None:
        return downswing_chance(win_rate, std_dev, depth, volume)
    return downswings.chance(win_rate, std_dev, depth, volume, sessions)


def downswing_depth(
    win_rate: float, std_dev: float, volume: float, chance: float = 0.5, sessions: int | None = None
) -> float:
    """The downswing that this much play has this chance of reaching: by default the median.

    With `sessions`, it is the smaller depth that a log of that many sessions would show, since a
    log misses the highs and lows inside a session.
    """
    win_rate, std_dev = checked_player(win_rate, std_dev)
    volume, chance = checks.positive("volume", volume), checks.chance("chance", chance)
    deepest = min(max(-win_rate, 0) * volume + 8 * std_dev * math.sqrt(volume), checks.LARGEST)
    depth = crossing(
        lambda depth: chance - downswing_chance(win_rate, std_dev, depth, volume), 0, deepest
    )
    if sessions is None:
        return depth
    return max(depth - downswings.unseen(std_dev, volume, sessions), 0.0)


def downswing_table(
    win_rate: float,
    std_dev: float,
    volume: float,
    depths: Numbers | None = None,
    sessions: int | None = None,
) -> list[DownswingRow]:
    """The chance of each depth: by default up to ten round ones, down to about 1 in 200.

    With `sessions`, depths are as a log of that many sessions would show them.
    """
    if depths is None:
        depths = round_depths(downswing_depth(win_rate, std_dev, volume, RAREST, sessions))
    return [
        DownswingRow(depth, seen_downswing_chance(win_rate, std_dev, depth, volume, sessions))
        for depth in checks.amounts("depths", depths, most=100).tolist()
    ]


def round_depths(deepest: float) -> list[float]:
    """Up to ten multiples of 1, 2, 5, 10, 20… (or 0.1, 0.2…), the last reaching `deepest`."""
    least = max(deepest, checks.SMALLEST) / 10
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * digit for digit in (1, 2, 5, 10, 20) if power * digit >= least)
    return [step * k for k in range(1, math.ceil(deepest / step) + 1)]


def _volumes(volume: float, points: int) -> Floats:
    points = checks.whole("points", points, 2, MAX_POINTS)
    return np.linspace(0, checks.positive("volume", volume), points)
