import datetime as dt
from collections import defaultdict

import pytest

from sessions_log.models import Session
from sessions_log.queries.dimensions import DIMENSIONS
from tests import personas
from tests.logbook import period
from tests.pages import figure, text_of
from tests.reports.careers import cash, charts_of, opened, rows_of, tangled


def band(number, *edges):
    return sum(number >= edge for edge in edges)


def hour(session):
    return session.start_time.hour


# Each session's groups, worked out from its own fields.
ORACLES = {
    "stakes": lambda s: [s.stakes] if s.stakes else [],
    "game": lambda s: [s.game] if s.game else [],
    "venue": lambda s: [s.venue] if s.venue else [],
    "where": lambda s: [s.live],
    "weekday": lambda s: [s.date.weekday()],
    "time": lambda s: [] if s.start_time is None else [band(hour(s), 6, 12, 18, 22) % 4],
    "length": lambda s: [band(s.seconds / 3600, 2, 4, 6, 8)] if s.seconds else [],
    "month": lambda s: [(s.date.year, s.date.month)],
    "year": lambda s: [s.date.year],
    "buy_in": lambda s: (
        [band(s.home_buy_in / s.entries / 100, 0.01, 1, 2, 5, 10, 20, 50, 100, 200, 500)]
        if s.is_tournament and s.buy_in is not None
        else []
    ),
    "field": lambda s: [band(s.field_size, 11, 51, 201, 1001, 5001)] if s.field_size else [],
    "format": lambda s: [s.format] if s.format else [],
    "tag": lambda s: [tag.name for tag in s.tags.all()],
}


def ids(sessions):
    return sorted(session.pk for session in sessions)


def test_every_row_of_every_report_opens_exactly_its_sessions(site, log, strangers_log):
    tangled(log, 60)
    tangled(strangers_log, 20)
    finished = Session.objects.filter(owner=log.owner, state="finished").prefetch_related("tags")
    for key, dimension in DIMENSIONS.items():
        expected, missing = defaultdict(list), []
        for session in finished:
            for group in ORACLES[key](session):
                expected[group].append(session)
            if not ORACLES[key](session) and dimension.kind in ("", session.kind):
                missing.append(session)
        report = site.get("/reports/", {"by": key}).context
        found = [opened(site, line.link) for line in report["lines"]]

        assert sorted(map(ids, found)) == sorted(map(ids, expected.values())), key
        for line, sessions in zip(report["lines"], found, strict=True):
            results = line.figures.results
            assert results.sessions == len(sessions), key
            assert results.net == sum(each.home_net for each in sessions), key
        assert report["missing"] == len(missing), key
        assert ids(opened(site, report["missing_link"])) == ids(missing), key


@pytest.mark.parametrize(
    "query",
    ["by=where", "by=tag&tag=deep", "by=year&from=2024-12-25&no_venue=1", "by=game&weekday=tue"],
)
def test_rows_agree_with_the_dashboard_to_the_cent_under_any_filter(site, log, query):
    tangled(log)
    report = site.get(f"/reports/?{query}")

    assert report.context["lines"]
    for line, row in zip(report.context["lines"], rows_of(report, "report"), strict=False):
        dashboard = site.get(line.link.replace("/sessions/", "/"))
        assert [row[1], *row[3:5]] == [
            figure(dashboard, id) for id in ("sessions", "net", "hourly")
        ]
        assert line.figures.results.seconds == dashboard.context["summary"].seconds


def test_a_report_is_a_chart_and_a_table_of_the_same_figures(site, log):
    cash(log, [200, -100] * 10, venue="Aria")
    cash(log, [-30.5], hours=2, venue="Home")
    page = site.get("/reports/?by=venue")

    assert rows_of(page, "report") == [
        ["Aria", "20", "100 h", "+$1,000.00", "+$10.00", "−$4 to +$24"],
        ["Home", "1", "2h", "−$30.50", "−$15.25", "19 sessions to go"],
        ["Total", "21", "102 h", "+$969.50", "+$9.50", ""],
    ]
    # Zero is 30.5 ÷ 1,030.5 of the way across.
    assert [bar[1:] for bar in page.context["bars"]] == [("2.96%", "97.04%"), ("0.00%", "2.96%")]


def test_months_are_a_chart_from_the_earliest(site, log):
    for month, result in enumerate([10, -20, 30, 40], 1):
        log.session(f"2025-0{month}-01", result=result)
    [chart] = charts_of(site.get("/reports/?by=month"))

    assert chart["x"]["names"] == ["Jan 2025", "Feb 2025", "Mar 2025", "Apr 2025"]
    assert chart["series"][0]["values"] == [10, -20, 30, 40]


def test_a_newcomer_sees_only_what_they_have(site, player):
    personas.newcomer(player)
    page = site.get("/reports/?by=year")

    assert [str(each.label) for each in page.context["table"].head] == ["Year", "Sessions", "Net"]
    assert figure(page, "sessions-left").startswith("18 more sessions")
    assert "Leaks" not in text_of(page)


def test_a_grouping_is_offered_if_it_tells_sessions_apart(site, log):
    log.session(result=1, venue="Aria", game="PLO", tags=["tired"])
    log.session(result=2, venue="Wynn", game="PLO")

    assert [each.key for each in site.get("/reports/").context["dimensions"]] == ["venue", "tag"]


def test_tournaments_have_an_roi_by_the_cost_of_one_entry(site, log):
    log.tournament(buy_in=327, entries=3, cash_out=250, hours=5)
    log.tournament(buy_in=0, cash_out=5)

    assert [row[:1] + row[5:6] for row in rows_of(site.get("/reports/?by=buy_in"), "report")] == [
        ["Freeroll", ""],
        ["$100 to under $200", "−23.5%"],
        ["Total", "−22.0%"],
    ]


def test_weekday_time_and_month_are_those_of_the_place(site, log):
    zone = "America/Sao_Paulo"  # where 22:00 on Saturday 31 January is Sunday, February, in UTC
    night = period("2026-01-31 22:00", "2026-02-01 03:00", zone)
    log.session(result=10, time_zone=zone, periods=[night])

    for key, label in {
        "weekday": "Saturday",
        "time": "Late night (22–6)",
        "month": "Jan 2026",
    }.items():
        assert [row[0] for row in rows_of(site.get(f"/reports/?by={key}"), "report")] == [label]


def test_a_session_with_only_a_date_is_in_no_time_of_day(site, log):
    log.session(result=900, hours=3)
    log.session(result=10, hours=1, start_time=dt.time(0))
    page = site.get("/reports/?by=time")

    assert [row[:4] for row in rows_of(page, "report")] == [
        ["Late night (22–6)", "1", "1h", "+$10.00"]
    ]
    assert figure(page, "missing").startswith("1 session does not have this recorded")


def test_it_says_so_where_the_rows_hours_sum_to_more_than_the_total(site, log):
    for venue in ("A", "B"):
        log.session(
            result=100, venue=venue, periods=[period("2026-01-03 19:00", "2026-01-03 23:00")]
        )
    by_venue, by_month = (site.get(f"/reports/?by={key}") for key in ("venue", "month"))

    assert [row[2] for row in rows_of(by_venue, "report")] == ["4h", "4h", "4h"]
    assert "add up to more than the total" in text_of(by_venue)
    assert "add up to more than the total" not in text_of(by_month)


def test_a_long_report_has_pages_and_one_total(site, log):
    for number in range(40):
        cash(log, [1], venue=f"Club {number}")
    pages = [rows_of(site.get(f"/reports/?by=venue&page={at}"), "report") for at in (1, 2)]

    assert len({row[0] for rows in pages for row in rows[:-1]}) == 40
    assert [rows[-1][3] for rows in pages] == ["+$40.00", "+$40.00"]


def test_a_rows_filter_shows_in_the_log_as_a_chip(site, log):
    log.session(result=1)

    assert "Weekday: Saturday" in text_of(site.get("/sessions/?weekday=sat"))
    assert "Venue: not recorded" in text_of(site.get("/sessions/?no_venue=1"))
    assert "The filter “Weekday” was left out" in text_of(site.get("/sessions/?weekday=8"))
