"""The calendar and the statement."""

from decimal import Decimal

from sessions_log.models import Stake
from tests.logbook import period
from tests.pages import figure, text_of
from tests.reports.careers import links_of, opened, rows_of, tangled


def played_days(page):
    weeks = (week for month in page.context["months"] for week in month.weeks)
    return {str(cell.date): cell for week in weeks for cell in week if cell and cell.played}


def test_a_day_has_its_net_and_opens_its_sessions(site, log):
    zone = "America/Sao_Paulo"
    night = period("2026-01-31 22:00", "2026-02-01 03:00", zone)
    mine = [log.session(result=100, time_zone=zone, periods=[night])]
    mine.append(log.session("2026-01-31", result=-30.4))
    log.session("2026-01-31", buy_in=50)
    log.movement("deposit", 500, "2026-01-31")
    log.session("2026-03-01", result=-25_000)
    log.session("2025-12-31", result=0.25)
    days = played_days(site.get("/reports/calendar/"))

    assert {day: cell.short_net for day, cell in days.items()} == {
        "2026-01-31": "+70",
        "2026-03-01": "−25K",
    }
    page = site.get("/reports/calendar/")
    assert [figure(page, id) for id in ("net", "days", "winning-days")] == ["−$24,930.40", "2", "1"]
    assert set(opened(site, days["2026-01-31"].link)) == set(mine)
    assert played_days(site.get("/reports/calendar/?year=2025"))["2025-12-31"].short_net == "+0.25"


def test_days_stand_under_their_weekdays(site, log):
    log.session("2026-01-03", result=1)
    page = site.get("/reports/calendar/")
    [column] = [
        at
        for week in page.context["months"][0].weeks
        for at, cell in enumerate(week)
        if cell and cell.played
    ]

    assert page.context["weekdays"][column][1] == "Saturday"


def test_the_statement_by_month(site, log):
    log.first_example()
    log.session("2026-02-01", buy_in=100, cash_out=0, rakeback=150)
    log.session("2026-02-02", buy_in=999)
    log.session("2025-12-31", buy_in=7, cash_out=0)
    page = site.get("/reports/statement/?year=2026")
    rows = rows_of(page, "statement")

    assert figure(page, "total") == "+$121.50"
    assert rows == [
        ["Jan", "3", "$470.00", "$576.50", "$35.00", "+$71.50", "", "+$71.50"],
        ["Feb", "1", "$100.00", "", "", "−$100.00", "$150.00", "+$50.00"],
        ["2026", "4", "$570.00", "$576.50", "$35.00", "−$28.50", "$150.00", "+$121.50"],
    ]
    assert figure(page, "transfers") == (
        "Deposits $500.00 Not in the total Withdrawals $200.00 Not in the total"
    )
    assert "It computes no tax." in text_of(page)


def test_a_statement_has_no_column_of_zeros_and_none_twice(site, log):
    log.session(buy_in=100, cash_out=0)
    head = site.get("/reports/statement/").context["table"].head

    assert [str(each.label) for each in head] == ["Month", "Sessions", "Buy-ins", "Total"]


def test_a_year_and_an_unfiltered_month_can_be_shared(site, log):
    log.session("2025-03-01", result=5, venue="Aria")

    def cards(tab):
        return links_of(site.get(f"/reports/{tab}"), "/card/")

    assert cards("statement/") == ["/card/?year=2025"]
    assert cards("calendar/?year=2025") == ["/card/?month=2025-03"]
    assert cards("calendar/?venue=Aria") == []


def test_rare_money_gets_a_column_so_that_each_row_adds_up(site, log):
    backer = Stake(backer="A", percent=Decimal(50), markup=Decimal("1.2"))
    log.tournament(buy_in=1000, cash_out=5000, backers=[backer])
    log.session(result=80, expenses=5)
    log.movement("expense", -60)

    assert rows_of(site.get("/reports/statement/"), "statement")[0][2:] == [
        *("$1,000.00", "$5,000.00", "+$80.00", "−$1,900.00", "$5.00"),
        *("+$2,175.00", "$60.00", "+$2,115.00"),
    ]


def test_the_year_agrees_with_the_dashboard_and_the_calendar(site, log):
    tangled(log)
    statement, dashboard = site.get("/reports/statement/?year=2024"), site.get("/?year=2024")
    labels = [str(column.label) for column in statement.context["table"].head[2:]]
    year = dict(zip(labels, rows_of(statement, "statement")[-1][2:], strict=True))
    whole, months = statement.context["whole"], site.get("/reports/calendar/?year=2024")

    assert year["Net"] == figure(dashboard, "net")
    assert year["Rakeback and bonuses"] == figure(dashboard, "rakeback")
    assert sum(totals.total for totals in statement.context["months"].values()) == whole.total
    assert sum(month.net for month in months.context["months"]) == whole.summary.net
    assert (
        whole.summary.net
        == (whole.cash_outs - whole.buy_ins + whole.stated + whole.staking)
        - whole.summary.session_expenses
    )
