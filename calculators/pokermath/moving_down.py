"""Risk of ruin for a player who changes stakes as the bankroll rises and falls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from . import checks
from .errors import MathsError
from .risk import checked_player

MAX_STAKES = 20


@dataclass(frozen=True)
class Stake:
    """A rung of the ladder, played from the bankroll `start` (in money) up to the next rung's.

    The win rate and deviation are in big blinds; leave `big_blind` at 1 if they are in money.
    The lowest rung is played down to a bankroll of zero, whatever its `start`.
    """

    start: float
    win_rate: float
    std_dev: float
    big_blind: float = 1


@dataclass(frozen=True)
class LadderRisk:
    stake: int  # the rung that this bankroll plays, from 0
    moving_down: float
    staying: float  # at that rung for ever


def ladder_risk(stakes: Sequence[Stake], bankroll: float) -> LadderRisk:
    """The risk of ruin on a ladder of stakes, lowest first, beside that of never moving."""
    starts, decays = _rungs(stakes)
    bankroll = checks.not_negative("bankroll", bankroll)
    stake = sum(start <= bankroll for start in starts) - 1
    staying = math.exp(-max(decays[stake], 0) * bankroll)
    return LadderRisk(stake, _ruin(starts, decays, bankroll), staying)


def ladder_curve(
    stakes: Sequence[Stake], bankroll: float, points: int = 101
) -> tuple[list[float], list[float], list[float]]:
    """Bankrolls, their risks on the ladder, and their risks staying at this bankroll's stake."""
    starts, decays = _rungs(stakes)
    decay = max(decays[ladder_risk(stakes, bankroll).stake], 0)
    end = 1.5 * max(float(bankroll), starts[-1], 1)
    bankrolls = np.linspace(0, end, checks.whole("points", points, 2, 2000)).tolist()
    moving = [_ruin(starts, decays, amount) for amount in bankrolls]
    return bankrolls, moving, [math.exp(-decay * amount) for amount in bankrolls]


def _rungs(stakes: Sequence[Stake]) -> tuple[list[float], list[float]]:
    """Where each rung starts, and 2μ ÷ σ² on it in money."""
    given = checks.amounts("stakes", [stake.start for stake in stakes], 1, MAX_STAKES)
    starts = [0.0, *given[1:].tolist()]
    for rung, (below, above) in enumerate(pairwise(starts), start=2):
        if above <= below:
            raise MathsError("stakes_out_of_order", stake=rung)
    decays = []
    for stake in stakes:
        win_rate, std_dev = checked_player(stake.win_rate, stake.std_dev)
        decays.append(2 * win_rate / std_dev**2 / checks.positive("big_blind", stake.big_blind))
    return starts, decays


def _ruin(starts: list[float], decays: list[float], bankroll: float) -> float:
    """The share of the scale density exp(−∫ decay) that lies above the bankroll, in logarithms."""
    if decays[-1] <= 0:
        return 1.0
    above, everywhere, level = [], [], 0.0
    for start, end, decay in zip(starts, [*starts[1:], math.inf], decays, strict=True):
        everywhere.append(level + _log_area(decay, end - start))
        if end > bankroll:
            cut = max(start, bankroll)
            above.append(level - decay * (cut - start) + _log_area(decay, end - cut))
        level -= decay * (end - start)
    return math.exp(min(np.logaddexp.reduce(above) - np.logaddexp.reduce(everywhere), 0))


def _log_area(decay: float, width: float) -> float:
    """ln ∫ exp(−decay · x) dx from 0 to width."""
    if decay == 0:
        return math.log(width)
    area = math.log(-math.expm1(-abs(decay) * width) / abs(decay))
    return area if decay > 0 else area - decay * width
