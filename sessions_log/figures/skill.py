"""Estimates of the player's true win rate, from results before backers.

All are after the sessions' expenses, as the bankroll is.
Cash games and tournaments are never pooled: one big score would look like a steady hourly.
Estimates are in whole currency, big blinds or buy-ins, not in cents.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from calculators.pokermath import evidence
from calculators.pokermath.errors import MathsError
from calculators.pokermath.winrate import Estimate
from sessions_log.figures.hours import counted_seconds, spans
from sessions_log.figures.ledger import Ints, Mask, Table

T = TypeVar("T")
LIKELY = 0.75  # below the winner's chance that "affordable" needs at the highest risk on offer


class Unit(StrEnum):
    HOUR = "hour"
    SESSION = "session"  # for a log that has few hours
    HUNDRED = "hundred"  # hands, with results in big blinds
    ENTRY = "entry"  # with results in buy-ins


class Withheld(StrEnum):
    """Why there is no estimate, although there are enough sessions."""

    LEFT_OUT = "left out"  # those left out turn a likely winner into a loser, or the reverse
    ONE_SCORE = "one score"


@dataclass(frozen=True)
class Measure:
    """Every page takes its range, its chance and its words from this one estimate."""

    unit: Unit
    sessions: int  # how many the estimate could use
    estimate: Estimate | None  # None while it is too early, or if withheld
    left_out: int = 0  # sessions with no hours, or tournaments with only a result
    left_out_result: float = 0
    withheld: Withheld | None = None

    def without_estimate(self, why: Withheld) -> "Measure":
        return replace(self, estimate=None, withheld=why)


def _measure(
    unit: Unit, sessions: int, estimate: Estimate | None, of: Table, used: Mask
) -> Measure:
    results = table_results(of)
    left_out = results[~used]
    measure = Measure(unit, sessions, estimate, len(left_out), float(left_out.sum()))
    if not (estimate and measure.left_out):
        return measure
    winner = estimate.winner_chance
    is_reversed = winner > LIKELY if results.sum() <= 0 else winner < 1 - LIKELY
    return measure.without_estimate(Withheld.LEFT_OUT) if is_reversed else measure


def none_on_maths_error(work: Callable[[], T]) -> T | None:
    """The result of `work`, or None if the maths refuses an amount, such as a huge typo."""
    try:
        return work()
    except MathsError:
        return None


def at_least_half(known: Mask) -> bool:
    return bool(known.any() and 2 * known.sum() >= len(known))


def cash_unit(played: Table) -> Unit:
    return Unit.HOUR if at_least_half(played.seconds[~played.tournament] > 0) else Unit.SESSION


def table_results(played: Table) -> NDArray[Any]:
    return np.asarray(played.net - played.staking) / 100


def cash_rate(played: Table, periods: Ints, unit: Unit | None = None) -> Measure:
    """The cash win rate per hour, or per session if the timed ones are few or misleading."""
    if not unit:
        usual = cash_rate(played, periods, cash_unit(played))
        return cash_rate(played, periods, Unit.SESSION) if usual.withheld else usual
    cash = played[~played.tournament]
    used = (cash.seconds > 0) | (unit == Unit.SESSION)
    games = cash if used.all() else cash[used]
    volumes = counted_seconds(games, periods) / 3600 if unit == Unit.HOUR else np.ones(len(games))
    estimate = rate_of(games, periods, table_results(games), volumes)
    return _measure(unit, len(games), estimate, cash, used)


def _with_hands(played: Table) -> Table:
    return played[~played.tournament & (played.hands > 0) & (played.big_blind > 0)]


def blinds_per_hundred(played: Table) -> float | None:
    if not len(games := _with_hands(played)):
        return None
    return float(100 * (games.own_result / games.big_blind).sum() / games.hands.sum())


def blind_rate(played: Table, periods: Ints) -> Measure:
    games = _with_hands(played)
    results = games.own_result / games.big_blind
    return Measure(Unit.HUNDRED, len(games), rate_of(games, periods, results, games.hands / 100))


def tournament_roi(played: Table) -> Measure:
    every = played[played.tournament]
    events = every[~every.result_only]
    money = events.buy_in / 100, events.cash_out / 100
    sizes, expenses = (events.field_size, events.entries), events.expenses / 100
    paid, estimate = int((events.buy_in > 0).sum()), None
    if paid >= evidence.MIN_SESSIONS:
        estimate = none_on_maths_error(lambda: evidence.roi(*money, *sizes, expenses=expenses))
    measure = _measure(Unit.ENTRY, paid, estimate, every, ~every.result_only)
    if measure.estimate and evidence.rests_on_one_score(measure.estimate, *money):
        return measure.without_estimate(Withheld.ONE_SCORE)
    return measure


def rate_of(
    sessions: Table, periods: Ints, results: NDArray[Any], volumes: NDArray[Any]
) -> Estimate | None:
    """The win rate, or None if too early. Overlapping sessions share luck, so count as one."""
    if len(sessions) < evidence.MIN_SESSIONS:
        return None
    blocks = evidence.blocks(*spans(sessions, periods))
    return none_on_maths_error(lambda: evidence.rate(results, volumes, blocks))


def entry_cost(events: Table) -> float:
    """The average buy-in of the tournaments that had one, in whole currency."""
    paid = events[events.buy_in > 0]
    return float(paid.buy_in.sum() / max(paid.entries.sum(), 1) / 100)
