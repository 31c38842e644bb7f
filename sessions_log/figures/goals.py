"""How a month stands against its goals. Hours are in seconds."""

import datetime as dt
from dataclasses import dataclass
from fractions import Fraction

from sessions_log.figures.ledger import Ledger
from sessions_log.figures.summary import results_of
from sessions_log.rules.time import month_end


@dataclass(frozen=True)
class Month:
    hours: int
    sessions: int
    tournaments: int
    untimed: int  # sessions with no hours
    net: int


def month_of(ledger: Ledger) -> Month:
    results = results_of(ledger.played, ledger.periods)
    tournaments = int(ledger.played.tournament.sum())
    return Month(results.seconds, results.sessions, tournaments, results.untimed, results.net)


def days_in(day: dt.date) -> int:
    return month_end(day).day


def days_left(today: dt.date) -> int:
    """Today counts, since it can still be played."""
    return days_in(today) - today.day + 1


@dataclass(frozen=True)
class Pace:
    done: int
    goal: int
    today: dt.date

    @property
    def left(self) -> int:
        return max(self.goal - self.done, 0)

    @property
    def a_day(self) -> Fraction:
        return Fraction(self.left, days_left(self.today))

    @property
    def lead(self) -> int:
        """How far ahead of an even pace, or below zero behind it, in whole units.

        Today's share may or may not have been played yet, so anywhere within it is on pace.
        """
        share = Fraction(self.goal, days_in(self.today))
        by_tonight = share * self.today.day
        due = min(max(Fraction(self.done), by_tonight - share), by_tonight)
        return int(self.done - due)
