"""Simulated players whose true rates are known, for the calibration and speed benchmarks."""

from dataclasses import dataclass

import numpy as np

from calculators.pokermath import tournaments
from calculators.pokermath.checks import Floats, Ints
from calculators.pokermath.leaks import Grouping

WIN_RATE = 5.0  # big blinds an hour
STD_DEV = 60.0  # big blinds in an hour
# The number of groups in each report, except that by tag.
REPORT_SIZES = (7, 4, 3, 5, 2, 4, 4, 12, 3, 4, 4)
TAGS = 5


@dataclass(frozen=True)
class CashLog:
    results: Floats
    hours: Floats  # counting shared time once
    starts: Floats
    ends: Floats
    true_hourly: float


def session_hours(random: np.random.Generator, sessions: int) -> Floats:
    return random.gamma(4, 1.25, sessions).clip(0.25, 20)


def cash_luck(random: np.random.Generator, hours: Floats) -> Floats:
    """Swings in big blinds: skewed upwards and heavier-tailed than the normal, as stacks are."""
    skewed = (random.gamma(8, 1, len(hours)) - 8) / np.sqrt(8)
    table = np.sqrt(random.gamma(6, 1 / 6, len(hours)))
    luck: Floats = STD_DEV * np.sqrt(hours) * skewed * table
    return luck


def cash_log(random: np.random.Generator, sessions: int, blinds: dict[float, float]) -> CashLog:
    """One table a day, at big blinds played in these proportions."""
    hours = session_hours(random, sessions)
    blind = random.choice(list(blinds), sessions, p=list(blinds.values()))
    starts = 24 * np.arange(sessions, dtype=np.float64)
    results = blind * (WIN_RATE * hours + cash_luck(random, hours))
    true_hourly = WIN_RATE * sum(size * share for size, share in blinds.items())
    return CashLog(results, hours, starts, starts + hours, true_hourly)


def live_and_online_log(random: np.random.Generator, sessions: int) -> CashLog:
    """Mostly one-hour sessions at a big blind of 0.5, and a fifth of eight hours at 5."""
    live = random.random(sessions) < 0.2
    hours = session_hours(random, sessions) * np.where(live, 1.6, 0.2)
    starts = 48 * np.arange(sessions, dtype=np.float64)
    results = np.where(live, 5, 0.5) * (WIN_RATE * hours + cash_luck(random, hours))
    true_hourly = WIN_RATE * (0.2 * 8 * 5 + 0.8 * 1 * 0.5) / (0.2 * 8 + 0.8 * 1)
    return CashLog(results, hours, starts, starts + hours, true_hourly)


def multi_table_log(random: np.random.Generator, sessions: int, tables: int = 4) -> CashLog:
    """Several tables each evening, a session for each, sharing that evening's form."""
    evenings = sessions // tables
    length = session_hours(random, evenings)
    hours, starts = np.repeat(length, tables), np.repeat(24.0 * np.arange(evenings), tables)
    form = np.repeat(cash_luck(random, length), tables)
    results = WIN_RATE * hours + np.sqrt(0.8) * cash_luck(random, hours) + np.sqrt(0.2) * form
    counted = hours * (np.arange(len(hours)) % tables == 0)
    return CashLog(results, counted, starts, starts + hours, WIN_RATE * tables)


def tournament_nets(random: np.random.Generator, entry: tournaments.Results, count: int) -> Floats:
    return random.choice(entry.nets, count, p=entry.chances)


def report_groups(random: np.random.Generator, sessions: int) -> list[Ints]:
    """Each session's group in each report, the groups being of uneven sizes."""
    return [
        random.choice(size, sessions, p=random.dirichlet(np.full(size, 6))) for size in REPORT_SIZES
    ]


def with_tags(random: np.random.Generator, groups: list[Ints]) -> list[Grouping]:
    tagged, tags = np.nonzero(random.random((len(groups[0]), TAGS)) < 0.12)
    return [*map(Grouping, groups), Grouping(tags, tagged)]
