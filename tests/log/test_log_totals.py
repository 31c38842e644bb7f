"""What the log shows: its totals, its days, and only the columns and words that a player needs."""

import pytest
from lxml import html

from sessions_log.models import Session
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_sessions
from tests import personas
from tests.logbook import period
from tests.pages import figure


def texts(site, path, query=""):
    page = html.fromstring(site.get(f"/sessions/?{query}").text)
    return [" ".join(" ".join(each.itertext()).split()) for each in page.xpath(path)]


def totals(site, query=""):
    page = html.fromstring(site.get(f"/sessions/?{query}").text)
    shown = page.xpath("//*[starts-with(@id, 'total-')]")
    return {each.get("id")[6:]: " ".join(each.text_content().split()) for each in shown}


def test_hours_at_two_tables_count_once_and_untimed_or_open_sessions_not_at_all(
    site, log, strangers_log
):
    strangers_log.first_example()
    log.session(result=100, periods=[period("2026-01-03 19:00", "2026-01-03 22:00")])
    two_parts = [("2026-01-03 21:00", "2026-01-03 23:00"), ("2026-01-04 10:00", "2026-01-04 11:00")]
    log.session(result=-40, live=False, periods=[period(*each) for each in two_parts])
    log.session(result=900, rakeback=7)
    log.session(buy_in=50, hours=2)
    log.movement("deposit", 1000)

    assert totals(site) == {"net": "+$960.00", "sessions": "3", "hours": "5h", "hourly": "+$12.00"}
    assert totals(site, "where=online")["hourly"] == "−$13.33"
    assert totals(site, "show=open") == {"open": "1"}


def test_the_totals_are_the_dashboards_under_the_same_filters(site, player):
    personas.demo_player(player)
    queries = "", "period=last-year", "where=online", "q=casino+live", "show=losing", "tag=deep"
    for query in queries:
        dashboard = site.get(f"/?{query}")
        expected = {
            name: figure(dashboard, name) for name in ("net", "sessions", "hours", "hourly")
        }

        assert totals(site, f"{query}&page=2&sort=hours") == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("show=deposits", {"deposits": "$500.00"}),
        ("show=rakeback", {"rakeback": "$34.00", "net": "+$1.00", "sessions": "1"}),
        ("show=other-expenses", {"other-expenses": "$80.00"}),
        ("from=2026-01-11&to=2026-01-12", {"rakeback": "$30.00", "expenses": "$80.00"}),
        ("show=withdrawals", {"withdrawals": "$200.00", "net": "−$135.00"}),
        ("show=expenses", {"expenses": "$115.00", "net": "+$90.00"}),
    ],
)
def test_money_outside_net_leads_where_the_filter_shows_it(site, log, query, expected):
    log.first_example()
    log.movement("bonus", 30, "2026-01-11")
    log.movement("expense", -80, "2026-01-12")
    log.session("2026-01-13", result=1, rakeback=4)

    shown = list(totals(site, query).items())
    assert shown[: len(expected)] == list(expected.items())
    assert ("net" in dict(shown)) == ("net" in expected)


def test_a_day_that_a_page_cuts_has_its_whole_net_on_both(site, log, player):
    day = log.session("2020-01-04", result=7).date
    save_sessions(player, [Draft(Session(date=day, result=1_00)) for _ in range(50)])
    log.movement("deposit", 1000, "2020-01-04")
    log.session("2020-01-03", result=5)
    whole_day = "Sat, Jan 4, 2020 51 sessions +$57.00"

    assert texts(site, "//tr[@class='day']") == [whole_day]
    assert texts(site, "//tr[@class='day']", "page=2") == [whole_day, "Fri, Jan 3, 2020"]
    assert texts(site, "//tr[@class='day']", "sort=net") == []
    assert texts(site, "//td[@class='date']", "sort=-net")[:2] == ["Jan 4, 2020", "Jan 3, 2020"]


def test_a_newcomer_sees_no_bankroll_and_no_empty_column(site, log, player):
    personas.newcomer(player)

    assert totals(site) == {"net": "−$60.00", "sessions": "2"}
    assert texts(site, "//thead//a") == [
        "Date",
        "Session",
        "Buy-in",
        "Cash-out",
        "Net",
        "Running total",
    ]
    assert texts(site, "//td[contains(@class, 'bankroll')]") == ["−$60.00", "$40.00"]
    log.session(result=0, transfer=500)
    assert texts(site, "//td[contains(@class, 'bankroll')]", "show=deposits") == ["$500.00"]


@pytest.mark.parametrize("persona", [personas.live_regular, personas.grinder])
def test_no_word_is_on_every_line(site, player, persona):
    persona(player, 20)
    [table] = texts(site, "//table")

    assert [word for word in ("Live", "Online", "Tournament", "–") if word in table] == []
    assert "Bankroll" in table


def test_lines_of_different_kinds_say_which_they_are(site, log):
    log.session("2026-01-02", result=1, venue="Club")
    log.tournament(result=1, name="Big", live=False)

    assert texts(site, "//td[@class='venue']") == ["Big Tournament Online", "Club Live"]


def test_only_a_player_with_two_currencies_hears_of_currency_gain(site, log):
    log.first_example()
    assert "currency gain" not in texts(site, "//main")[0]

    log.wallet("EUR", balance=100, rate="1.25")
    assert "currency gain" in texts(site, "//thead//th[last()]")[0]


@pytest.mark.parametrize("query", ["", "select=1", "sort=net&x='\"><b>"])
def test_a_players_text_stays_text(site, log, query):
    log.session(result=1, venue="<b>v", notes="<b>n", tags=["<b>t"])
    log.movement("move", -5, to_amount=5, to_wallet=log.wallet("USD", name="<b>w"))

    assert texts(site, "//*[@id='results']//b", query) == []
    assert texts(site, "//table", query)[0].count("<b>") == 4


def test_no_line_asks_the_database_for_more(site, log, player, django_assert_max_num_queries):
    personas.demo_player(player)
    for query in ("", "sort=-net", "show=rakeback", "q=move"):
        with django_assert_max_num_queries(25):
            site.get(f"/sessions/?{query}")
