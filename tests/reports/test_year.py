"""The calendar and the statement."""

from decimal import Decimal

from sessions_log.models import Stake
from tests.logbook import period
from tests.pages import figure, text_of
from tests.reports.careers import opened, rows_of, tangled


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

    assert len(rows) == 13
    assert [rows[at] for at in (0, 1, 12)] == [
        ["Jan", "3", "$470.00", "$576.50", "$35.00", "+$71.50", "$0.00", "+$71.50"],
        ["Feb", "1", "$100.00", "$0.00", "$0.00", "−$100.00", "$150.00", "+$50.00"],
        ["2026", "4", "$570.00", "$576.50", "$35.00", "−$28.50", "$150.00", "+$121.50"],
    ]
    assert "Deposits of $500.00 and withdrawals of $200.00" in text_of(page)
    assert "It computes no tax." in text_of(page)


def test_rare_money_gets_a_column_so_that_each_row_adds_up(site, log):
    backer = Stake(backer="A", percent=Decimal(50), markup=Decimal("1.2"))
    log.tournament(buy_in=1000, cash_out=5000, backers=[backer])
    log.session(result=80, expenses=5)
    log.movement("expense", -60)

    assert rows_of(site.get("/reports/statement/"), "statement")[0][2:] == [
        *("$1,000.00", "$5,000.00", "+$80.00", "−$1,900.00", "$5.00"),
        *("+$2,175.00", "$0.00", "$60.00", "+$2,115.00"),
    ]


def test_the_year_agrees_with_the_dashboard_and_the_calendar(site, log):
    tangled(log)
    statement, dashboard = site.get("/reports/statement/?year=2024"), site.get("/?year=2024")
    labels = [str(column.label) for column in statement.context["columns"]]
    year = dict(zip(labels, rows_of(statement, "statement")[-1][2:], strict=True))
    whole, months = statement.context["whole"], site.get("/reports/calendar/?year=2024")

    assert year["Net"] == figure(dashboard, "net")
    assert year["Rakeback and bonuses"] == figure(dashboard, "rakeback")
    assert sum(totals.total for _, totals, _ in statement.context["months"]) == whole.total
    assert sum(month.net for month in months.context["months"]) == whole.summary.net
    assert (
        whole.summary.net
        == (whole.cash_outs - whole.buy_ins + whole.stated + whole.staking)
        - whole.summary.session_expenses
    )
