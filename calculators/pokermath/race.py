"""ICM as a race, which turns a sum over every finishing order into one integral.

Give each player a clock that rings after an exponential time, at a rate equal to their share of
the chips. The order of ringing has exactly the Malmuth-Harville law, so

    equity = ∫ rate · exp(−rate · t) · E[prize for the number of other clocks rung by t] dt

docs/maths.md explains each step. Input is trusted here: `icm` checks it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import chebyshev, legendre

from .checks import Floats, Ints

STAND_INS = 16  # Chebyshev nodes that replace the stacks of a crowded band
CROWDED = 48  # a band with more distinct stacks than this is crowded
POINTS = 32  # Gauss-Legendre points in each stretch of time
STRETCH_LOG_TIME = 4.0  # a stretch spans at most this much of ln t,
STRETCH_DEVIATIONS = 12.0  # and sees the count of rung clocks move by at most this many σ
OPENING = 4.0  # the first stretch, from t = 0, is integrated in t rather than ln t

_ABSCISSAS, _WEIGHTS = legendre.leggauss(POINTS)
_NODES = chebyshev.chebpts1(STAND_INS)
_TO_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(_NODES, STAND_INS - 1))


@dataclass(frozen=True)
class _Band:
    """Stacks within a factor of e, and the clocks that run for them."""

    rates: Floats
    counts: Floats
    interpolation: Floats | None = None

    def per_stack(self, per_clock: Floats) -> Floats:
        return per_clock if self.interpolation is None else self.interpolation @ per_clock


class Race:
    """A field of positive stacks playing for `paid` places."""

    def __init__(self, stacks: Floats, paid: int) -> None:
        distinct, self._of_player, counts = np.unique(
            stacks, return_inverse=True, return_counts=True
        )
        self._players = len(stacks)
        self._bands = _bands(distinct / stacks.sum(), counts.astype(np.float64))
        self._rates = np.concatenate([band.rates for band in self._bands])
        self._counts = np.concatenate([band.counts for band in self._bands])
        self._times, self._weights = self._schedule(paid)

    @property
    def work(self) -> int:
        """The number of clocks times the quadrature points. Running time is proportional to it."""
        return (len(self._rates) + 25) * self._times.size

    def equities(self, prizes: Floats) -> Floats:
        padded = np.zeros(self._players + 1)
        padded[: len(prizes)] = prizes
        per_clock = np.zeros(len(self._rates))
        for times, weights in zip(self._times, self._weights, strict=True):
            per_clock += weights @ self._integrand(times, padded)
        parts = np.split(per_clock, np.cumsum([len(band.rates) for band in self._bands])[:-1])
        per_stack = [band.per_stack(part) for band, part in zip(self._bands, parts, strict=True)]
        return np.concatenate(per_stack).clip(0, prizes[0])[self._of_player]

    def _clocks(self, times: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """Each clock's chance of having rung and of not, then the count's mean and deviation."""
        exposure = np.minimum(np.outer(times, self._rates), 200)
        rung, silent = -np.expm1(-exposure), np.exp(-exposure)
        deviation = np.sqrt(np.abs((rung * silent) @ self._counts))
        return rung, silent, rung @ self._counts, deviation

    def _schedule(self, paid: int) -> tuple[Floats, Floats]:
        """Quadrature times and weights, a row for each stretch, dense where places go quickly."""
        log_times = np.arange(np.log(OPENING), np.log(40 / self._rates.min()) + 0.125, 0.125)
        rung, silent, mean, deviation = self._clocks(np.exp(log_times))
        over = np.flatnonzero(mean - _reach(deviation) > paid)
        end = over[0] + 1 if len(over) else len(log_times)
        # The root of the Fisher information bounds the σ moved in a unit of ln t.
        pace = np.sqrt(np.abs((np.log(silent) ** 2 * silent / rung) @ self._counts))[:end]
        density = 1 / STRETCH_LOG_TIME + (pace[1:] + pace[:-1]) / 2 / STRETCH_DEVIATIONS
        progress = np.append(0, np.cumsum(density * 0.125))
        marks = np.linspace(0, progress[-1], int(progress[-1]) + 2)
        edges = np.interp(marks, progress, log_times[:end])
        halves = np.diff(edges)[:, None] / 2
        times = np.exp(edges[:-1, None] + halves * (_ABSCISSAS + 1))
        return (
            np.vstack([OPENING / 2 * (_ABSCISSAS + 1), times]),
            np.vstack([OPENING / 2 * _WEIGHTS, halves * _WEIGHTS * times]),
        )

    def _integrand(self, times: Floats, prizes: Floats) -> Floats:
        """The density of ringing at each time, times the prize expected then, for each clock."""
        rung, silent, mean, deviation = self._clocks(times)
        length = min(2 * int(_reach(deviation).max()) + 3, self._players) | 1
        starts = (mean.astype(np.int64) - length // 2).clip(0, max(self._players - length, 0))
        harmonics = _harmonics(length, float(deviation.min()))
        angles = 2 * np.pi / length * harmonics
        roots = np.exp(-2j * np.pi / length * np.arange(length))

        # The generating function Π(silent + rung · z), as a modulus and a phase at each root z.
        shortfall = (rung * silent)[:, None, :] * (-4 * np.sin(angles / 2) ** 2)[:, None]
        phases = np.arctan2(
            rung[:, None, :] * np.sin(angles)[:, None],
            rung[:, None, :] * np.cos(angles)[:, None] + silent[:, None, :],
        )
        everyone = np.exp(np.log1p(shortfall) @ self._counts / 2 + 1j * (phases @ self._counts))

        window = prizes[starts[:, None] + np.arange(length)]
        spectrum = np.fft.rfft(window)[:, harmonics] * roots[np.outer(starts, harmonics) % length]
        terms = everyone * spectrum * np.where(harmonics, 2 / length, 1 / length)

        # Dividing by a player's own factor leaves them out. An odd length keeps it from zero.
        sums = np.stack([terms.real, (terms * roots[harmonics]).real], axis=1) @ (
            1 / (1 + shortfall)
        )
        integrand: Floats = self._rates * silent * (silent * sums[:, 0] + rung * sums[:, 1])
        return integrand


def _reach(deviation: Floats) -> Floats:
    """How far from its mean the count of rung clocks can stray, but for about 1 in 10¹²."""
    return 7 * deviation + 10


def _harmonics(length: int, deviation: float) -> Ints:
    """The frequencies at which the generating function is not negligible."""
    highest = int(length / np.pi * np.arcsin(3.9 / max(deviation, 3.9))) + 1
    return np.arange(min(highest, length // 2) + 1)


def _bands(rates: Floats, counts: Floats) -> list[_Band]:
    if len(rates) <= CROWDED:
        return [_Band(rates, counts)]
    cuts = np.flatnonzero(np.diff(np.floor(np.log(rates / rates[0])))) + 1
    return [
        _band(*part) for part in zip(np.split(rates, cuts), np.split(counts, cuts), strict=True)
    ]


def _band(rates: Floats, counts: Floats) -> _Band:
    if len(rates) <= CROWDED:
        return _Band(rates, counts)
    logs = np.log(rates / rates[0])
    half = logs[-1] / 2
    interpolation = chebyshev.chebvander(logs / half - 1, STAND_INS - 1) @ _TO_COEFFICIENTS
    return _Band(rates[0] * np.exp(half * (_NODES + 1)), counts @ interpolation, interpolation)
