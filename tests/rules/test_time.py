import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sessions_log.models import Period
from sessions_log.queries.selection import EVERYTHING
from sessions_log.rules import time
from tests.histories import new_player
from tests.logbook import Logbook, period

HOUR = 3600


def test_untimed_sessions_stay_out_of_both_sides_of_the_hourly(log):
    log.session(result=100, hours=2)
    log.session(result=900)
    summary = log.summary()

    assert (summary.net, summary.hourly, summary.untimed) == (1000_00, 50_00, 1)


def test_a_stated_duration_wins_over_the_clock(log):
    log.session(result=0, hours=4, periods=[period("2026-01-03 18:00", "2026-01-03 23:00")])

    assert log.summary().seconds == 4 * HOUR


@pytest.mark.parametrize(
    ("day", "end", "zone", "hours"),
    [
        ("2026-01-31", 3, "America/Sao_Paulo", 5),
        ("2025-11-01", 4, "America/New_York", 7),
        ("2025-03-08", 4, "America/New_York", 5),
    ],
)
def test_from_ten_at_night_past_midnight_and_clock_changes(day, end, zone, hours):
    start, stop = time.span(dt.date.fromisoformat(day), dt.time(22), dt.time(end), zone)

    assert stop - start == hours * HOUR


def test_a_session_belongs_to_the_day_it_started_where_it_was_played(log):
    zone = "America/Sao_Paulo"
    log.session(
        result=5, time_zone=zone, periods=[period("2026-01-31 22:00", "2026-02-01 03:00", zone)]
    )

    assert log.summary(EVERYTHING.between(None, dt.date(2026, 1, 31))).sessions == 1
    assert log.summary(EVERYTHING.between(dt.date(2026, 2, 1), None)).sessions == 0


def test_four_tables_at_once_count_once(log):
    for _ in range(4):
        evening = [period("2026-01-03 19:00", "2026-01-03 23:00")]
        log.tournament(buy_in=10, cash_out=60, periods=evening)
    summary = log.summary()

    assert (summary.seconds, summary.hourly) == (4 * HOUR, 50_00)


def test_groups_may_sum_to_more_than_the_total(log):
    log.tournament(result=0, periods=[period("2026-01-03 19:00", "2026-01-03 23:00")])
    log.session(result=0, periods=[period("2026-01-03 22:00", "2026-01-04 01:00")])
    summary = log.summary()

    assert (summary.seconds, summary.cash.seconds, summary.groups_overlap) == (
        6 * HOUR,
        3 * HOUR,
        True,
    )


def test_several_days_are_one_session(log):
    days = [("03 12:00", "03 20:30"), ("04 12:00", "04 19:45"), ("05 14:00", "05 16:45")]
    log.tournament(result=0, periods=[period(f"2026-01-{a}", f"2026-01-{b}") for a, b in days])
    summary = log.summary()

    assert (summary.sessions, summary.seconds) == (1, 19 * HOUR)


def test_a_time_is_never_guessed(log):
    session = log.session(result=0, hours=3)

    assert (session.start_time, session.began) == (None, 0)


@pytest.mark.django_db
@settings(max_examples=25)
@given(st.lists(st.lists(st.integers(0, 60), min_size=2, max_size=6, unique=True), max_size=6))
def test_hours_are_the_union_of_the_periods_plus_those_with_no_clock(sessions):
    log, played = Logbook(new_player()), set()
    log.session(result=0, hours=1)
    for ticks in map(sorted, sessions):
        spans = list(zip(ticks[::2], ticks[1::2], strict=False))
        periods = [Period(start=10**9 + start * 60, end=10**9 + end * 60) for start, end in spans]
        log.session(result=0, periods=periods)
        played.update(minute for start, end in spans for minute in range(start, end))

    assert log.summary().seconds == HOUR + 60 * len(played)
