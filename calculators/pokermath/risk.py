"""Risk of ruin, treating results as a random walk with normal steps.

The win rate and deviation are for one unit of play (100 hands, a tournament, an hour), a volume
or sample counts those units, and the bankroll is in the win rate's money.
"""

import math
from dataclasses import dataclass

import numpy as np

from . import checks
from .distributions import mills_ratio, normal_cdf, normal_pdf
from .errors import MathsError
from .laplace import Complexes, invert
from .roots import crossing

CASH_BUY_IN = 100  # big blinds
REFERENCE_RISKS = (0.05, 0.01)


@dataclass(frozen=True)
class ReferenceRow:
    win_rate: float
    buy_ins: tuple[int, ...]  # one for each of REFERENCE_RISKS, to the nearest buy-in


def risk_of_ruin(win_rate: float, std_dev: float, bankroll: float) -> float:
    """The chance of ever losing the bankroll: 1 for anyone who does not win."""
    win_rate, std_dev = checked_player(win_rate, std_dev)
    bankroll = checks.not_negative("bankroll", bankroll)
    return math.exp(-2 * max(win_rate, 0) * bankroll / std_dev**2)


def bankroll_for_risk(win_rate: float, std_dev: float, risk: float) -> float:
    """The bankroll with this risk of ruin. Raises `losing_player` when none is enough."""
    win_rate, std_dev = checked_player(win_rate, std_dev)
    risk = checks.chance("risk", risk)
    if win_rate <= 0:
        raise MathsError("losing_player")
    return -(std_dev**2) * math.log(risk) / (2 * win_rate)


def risk_within(win_rate: float, std_dev: float, bankroll: float, volume: float) -> float:
    """The chance of losing the bankroll at some point in this much play."""
    win_rate, std_dev = checked_player(win_rate, std_dev)
    bankroll = checks.not_negative("bankroll", bankroll)
    return _first_passage(win_rate, std_dev, bankroll, checks.positive("volume", volume))


def risk_given_sample(win_rate: float, std_dev: float, bankroll: float, sample: float) -> float:
    """The risk of ruin, averaged over the true win rates that could have given this sample."""
    win_rate, std_dev = checked_player(win_rate, std_dev)
    bankroll = checks.not_negative("bankroll", bankroll)
    error = std_dev / math.sqrt(checks.positive("sample", sample))
    return _uncertain_risk(win_rate / error, 2 * bankroll / std_dev**2 * error)


def risk_floor(win_rate: float, std_dev: float, sample: float) -> float:
    """The risk that no bankroll removes: the chance that the sample came from a losing player."""
    win_rate, std_dev = checked_player(win_rate, std_dev)
    return normal_cdf(-win_rate * math.sqrt(checks.positive("sample", sample)) / std_dev)


def bankroll_given_sample(
    win_rate: float, std_dev: float, risk: float, sample: float
) -> float | None:
    """The bankroll at which `risk_given_sample` is this risk, or None at or below `risk_floor`."""
    win_rate, std_dev = checked_player(win_rate, std_dev)
    risk = checks.chance("risk", risk)
    error = std_dev / math.sqrt(checks.positive("sample", sample))

    def margin(log_cushion: float) -> float:
        return risk - _uncertain_risk(win_rate / error, math.exp(log_cushion))

    if margin(40) <= 0:
        return None
    return math.exp(crossing(margin, -150, 40)) * std_dev**2 / (2 * error)


def risk_curve(
    win_rate: float,
    std_dev: float,
    bankroll: float = 0,
    *,
    volume: float | None = None,
    sample: float | None = None,
    points: int = 101,
) -> tuple[list[float], list[float]]:
    """Bankrolls and their risks, from zero to past both this bankroll and the one for 1%.

    With a volume the risks are `risk_within`; otherwise, with a sample, `risk_given_sample`.
    """
    win_rate, std_dev = checked_player(win_rate, std_dev)
    bankroll = checks.not_negative("bankroll", bankroll)
    far = bankroll_for_risk(win_rate, std_dev, 0.005) if win_rate > 0 else 50 * std_dev
    end = min(max(1.25 * bankroll, far), checks.LARGEST)
    bankrolls = np.linspace(0, end, checks.whole("points", points, 2, 2000)).tolist()
    if volume is not None:
        return bankrolls, [risk_within(win_rate, std_dev, b, volume) for b in bankrolls]
    if sample is not None:
        return bankrolls, [risk_given_sample(win_rate, std_dev, b, sample) for b in bankrolls]
    return bankrolls, [risk_of_ruin(win_rate, std_dev, b) for b in bankrolls]


def buy_ins_needed(bankroll: float, buy_in: float = 1) -> int:
    """The bankroll in whole buy-ins, rounded up since it is a recommendation."""
    buy_ins = checks.not_negative("bankroll", bankroll) / checks.positive("buy_in", buy_in)
    return math.ceil(round(buy_ins, 9))


def cash_reference(std_dev: float = 90) -> list[ReferenceRow]:
    """Buy-ins of 100 big blinds needed at usual win rates in bb/100."""
    return [_reference_row(win_rate, std_dev, CASH_BUY_IN) for win_rate in (2, 5, 8, 12)]


def tournament_reference(std_dev: float = 7) -> list[ReferenceRow]:
    """Buy-ins needed at usual ROIs."""
    return [_reference_row(roi, std_dev, 1) for roi in (0.1, 0.2, 0.3, 0.5)]


def checked_player(win_rate: float, std_dev: float) -> tuple[float, float]:
    return checks.number("win_rate", win_rate), checks.positive("std_dev", std_dev)


def _first_passage(drift: float, std_dev: float, depth: float, time: float) -> float:
    """The chance that a walk falls `depth` below its start within `time`."""
    spread = std_dev * math.sqrt(time)
    return _with_reflection((-depth - drift * time) / spread, (-depth + drift * time) / spread)


def _uncertain_risk(score: float, cushion: float) -> float:
    """`score` is the win rate in standard errors, and `cushion` is 2B ÷ σ² times that error."""
    return _with_reflection(-score, score - cushion)


def _with_reflection(direct: float, mirrored: float) -> float:
    """Φ(direct) + exp((mirrored² − direct²) ÷ 2) · Φ(mirrored), without overflow."""
    if mirrored < 0:
        reflection = normal_pdf(direct) * mills_ratio(-mirrored)
    else:
        reflection = math.exp((mirrored - direct) * (mirrored + direct) / 2) * normal_cdf(mirrored)
    return min(normal_cdf(direct) + reflection, 1.0)


def downswing_chance(win_rate: float, std_dev: float, depth: float, volume: float) -> float:
    """The chance of falling `depth` from a peak at some point in this much play."""
    win_rate, std_dev = checked_player(win_rate, std_dev)
    depth, volume = checks.not_negative("depth", depth), checks.positive("volume", volume)
    if depth == 0:
        return 1.0
    drift, time = win_rate * depth / std_dev**2, volume * (std_dev / depth) ** 2
    if drift < -2000:
        # At so steep a loss the chance is nearly a step in time, which the inversion cannot
        # resolve. Use the fall from the start instead, matched in the time's mean and variance.
        return _first_passage(drift, math.sqrt(1 + 0.75 / drift), 1 + 0.5 / drift, time)
    return min(max(invert(lambda s: _downswing_transform(drift, s), time), 0.0), 1.0)


def _downswing_transform(drift: float, s: Complexes) -> Complexes:
    """The Laplace transform in time of the chance of a fall of 1, with a deviation of 1."""
    root = np.sqrt(drift**2 + 2 * s)
    # One of root ± drift would lose precision by cancellation, so get it from their product, 2s.
    large = root + abs(drift)
    plus, minus = (large, 2 * s / large) if drift >= 0 else (2 * s / large, large)
    transform: Complexes = 2 * root * np.exp(-plus) / (s * (minus + plus * np.exp(-2 * root)))
    return transform


def _reference_row(win_rate: float, std_dev: float, buy_in: float) -> ReferenceRow:
    bankrolls = (bankroll_for_risk(win_rate, std_dev, risk) for risk in REFERENCE_RISKS)
    return ReferenceRow(win_rate, tuple(round(bankroll / buy_in) for bankroll in bankrolls))
