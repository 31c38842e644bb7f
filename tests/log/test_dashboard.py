"""What the dashboard leads with. The sums themselves are tested in tests/rules."""

import datetime as dt

import pytest
from lxml import html

from accounts.models import Player
from tests import personas
from tests.pages import figure, text_of


@pytest.fixture
def in_january(monkeypatch):
    monkeypatch.setattr(Player, "today", lambda self: dt.date(2026, 1, 20))


def headline(page):
    """Each figure at the top, with what is written under it."""
    figures = html.fromstring(page.text).xpath("//*[@id='answer']//dd")
    return {each[0].get("id"): " ".join(each.text_content().split()) for each in figures}


def shown(page):
    """The text of the page, but for what ⓘ opens."""
    return " ".join(html.fromstring(page.text).xpath("//main//text()[not(ancestor::*[@popover])]"))


def links(page, path):
    return html.fromstring(page.text).xpath(f"{path}/@href")


@pytest.mark.parametrize(
    ("query", "net", "hourly", "sessions", "change"),
    [
        ("", "+$91.50 +$191.50 this month", "−$1.97", "5", "+$391.50"),  # −28.50 in 14.5 h
        ("period=month", "+$191.50", "+$5.72", "4", "+$491.50"),
        ("period=last-month", "−$100.00", "−$50.00", "1", "−$100.00"),
    ],
)
def test_a_period_leads_with_its_own_figures(
    site, log, in_january, query, net, hourly, sessions, change
):
    log.first_example()  # 225 − 18.50 − 135 in 12.5 hours; 500 in and 200 out
    log.session("2026-01-12", result=120)
    log.session("2025-12-30", 2, result=-100)

    assert headline(site.get(f"/?{query}")) == {
        "net": net,
        "hourly": hourly,
        "sessions": sessions,
        "bankroll": f"$2,391.50 {change}",
    }


def test_the_bankrolls_change_leaves_out_what_is_dated_ahead(site, log, in_january):
    log.start_with(1000)
    log.session("2026-01-10", result=50)
    log.session("2026-01-30", result=700)

    assert headline(site.get("/?period=month"))["bankroll"] == "$1,050.00 +$50.00"


def test_a_period_with_no_sessions_says_so_and_has_no_empty_fold(site, log, in_january):
    log.movement("deposit", 500, "2025-12-01")
    log.session("2025-12-30", 2, result=-100)
    page = site.get("/?period=month")

    assert headline(page) == {"net": "$0.00 No finished sessions", "bankroll": "$400.00"}
    assert "Money in and out" not in shown(page)


def test_a_newcomer_sees_a_result_and_no_bankroll(site, player):
    personas.newcomer(player)
    page = site.get("/")

    assert list(headline(page)) == ["net", "sessions"]
    assert "An answer takes 18 more sessions." in text_of(page)
    for absent in ("Bankroll", "Hourly", "Online", "Deposits", "–", "$0.00"):
        assert absent not in shown(page)


def test_a_live_player_sees_nothing_of_online_play_or_tournaments(site, player):
    personas.live_regular(player, 30)
    text = shown(site.get("/"))

    assert [
        word for word in ("Live", "Online", "ROI", "Tournament", "rakeback") if word in text
    ] == []


def test_a_grinder_leads_with_roi(site, player):
    personas.grinder(player, 30)

    assert list(headline(site.get("/"))) == ["net", "roi", "sessions", "bankroll"]


def test_the_latest_sessions_are_those_of_the_filter_newest_first(site, log, strangers_log):
    days = [log.session(f"2026-01-0{day}", result=day, live=day != 5) for day in range(1, 7)]
    log.session("2026-01-08", buy_in=100)
    strangers_log.session("2026-01-09", result=9)

    listed = links(site.get("/?where=live"), "//*[@id='latest']//div[@class='rows']/a")

    assert listed == [
        f"{days[at].get_absolute_url()}?next=%2F%3Fwhere%3Dlive" for at in (5, 3, 2, 1)
    ]


def test_a_period_chip_replaces_the_dates_and_keeps_other_filters(site, log):
    log.session(result=1)
    page = site.get("/?where=live&from=2026-01-02")

    assert links(page, "//nav[contains(@class, 'periods')]/a")[0] == "/?where=live&period=month"
    assert links(page, "//nav[contains(@class, 'periods')]/a[@aria-current]") == []


def test_a_period_from_the_filters_is_one_of_four_chips(site, log):
    log.session(result=1)
    chips = html.fromstring(site.get("/?period=7-days").text).find_class("periods")[0]

    assert [each.text for each in chips] == ["This month", "Last 7 days", "This year", "All time"]
    assert chips[1].get("aria-current")


def test_a_currency_gain_is_explained_beside_the_bankroll(site, log):
    wallet = log.wallet("EUR", balance=100, rate="1.10")
    log.session("2026-01-05", result=0, wallet=wallet, rate="1.20")
    page = site.get("/")

    gain = figure(page, "currency-gain")
    assert f"It includes {gain} from exchange rates" in text_of(page)


@pytest.mark.parametrize(
    ("query", "card"),
    [
        ("", ["/card/?month=2026-01"]),
        ("period=last-month", ["/card/?month=2025-12"]),
        ("period=last-year", ["/card/?year=2025"]),
        ("period=month&where=live", []),
    ],
)
def test_share_leads_to_the_card_of_the_period(site, log, in_january, query, card):
    log.session("2025-12-30", result=1)
    log.session("2026-01-03", result=1)

    assert links(site.get(f"/?{query}"), "//a[contains(@class, 'share')]") == card
