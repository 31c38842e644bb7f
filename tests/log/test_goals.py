"""Monthly goals and loss limits, with the examples of docs/goals.md."""

import datetime as dt
import re
from decimal import Decimal
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from sessions_log.models import Goals
from sessions_log.queries.goals import goals_of, stored_limits
from sessions_log.services import currency
from sessions_log.services.goals import save_goals
from tests.logbook import period
from tests.pages import figure, form_of, submit, text_of


@pytest.fixture
def on(monkeypatch):
    def set_today(day):
        monkeypatch.setattr(Player, "today", lambda _self: dt.date(2026, 6, day))

    set_today(10)
    return set_today


def aim(player, **goals):
    save_goals(player, Goals(**goals))
    player.switch_on("uses_goals")


def progress(page, name):
    return figure(page, f"goal-{name}"), figure(page, f"pace-{name}")


@pytest.mark.parametrize(
    ("day", "hours", "done", "pace"),
    [
        (10, 30, "30h", "6h behind 4h 18m a day to go"),
        (10, 38, "38h", "On pace 3h 55m a day to go"),
        (10, 45, "45h", "5h ahead 3h 35m a day to go"),
        (1, None, "0h", "On pace 4h a day to go"),
        (1, 6, "6h", "2h ahead 3h 48m a day to go"),
        (30, 110, "110 h", "6h behind 10h to go"),
        (30, 119.75, "119 h", "On pace 15m to go"),
        (10, 120, "120 h", "Goal met"),
        (30, 130, "130 h", "Goal met"),
    ],
)
def test_the_pace_towards_120_hours(site, log, on, day, hours, done, pace):
    on(day)
    aim(log.owner, hours=120)
    if hours:
        log.session("2026-06-01", hours, result=1)

    assert progress(site.get("/"), "hours") == (f"{done} of 120 h", pace)


def test_what_counts_whatever_the_filters(site, log, strangers_log, on):
    aim(log.owner, hours=30, sessions=8, tournaments=60, month_loss_limit=1000_00)
    wallet = log.wallet("USD")
    log.stable(wallet)
    for _ in range(4):
        night = [period("2026-06-02 19:00", "2026-06-02 23:00")]
        log.tournament(buy_in=100, cash_out=0, entries=2, periods=night, wallet=wallet)
    log.session("2026-06-03", result=20, expenses=20, rakeback=70)
    log.session("2026-06-04", 9, buy_in=500)  # open
    log.session("2026-05-31", 9, result=-900)
    log.session("2026-06-25", 9, result=-900)  # dated ahead
    strangers_log.session("2026-06-02", 9, result=-900)

    for query in ("", "whose=own&period=last-year&kind=cash", "whose=all"):
        page = site.get(f"/?{query}")
        assert progress(page, "hours") == ("4h of 30h", "5h behind 1h 15m a day to go")
        assert progress(page, "sessions") == ("5 of 8", "2 ahead 3 to go")
        assert progress(page, "tournaments") == ("4 of 60", "14 behind 2.7 a day to go")
        assert progress(page, "loss") == ("$600.00 left", "Net −$400.00 Limit $1,000.00")
    assert "1 session this month has no hours" in text_of(page)


def test_tomorrow_is_not_counted_when_it_is_next_month(site, log, on):
    on(30)
    aim(log.owner, sessions=2)
    log.session("2026-06-30", result=1)
    log.session("2026-07-01", result=1)

    assert progress(site.get("/"), "sessions") == ("1 of 2", "On pace 1 to go")


@pytest.mark.parametrize(
    ("net", "left", "said"),
    [(300, "$1,300.00", ""), (-1000, "$0.00", "have reached"), (-1250, "$0.00", "$250.00 past")],
)
def test_the_months_limit_warns_and_never_blocks(site, log, on, net, left, said):
    aim(log.owner, month_loss_limit=1000_00)
    log.session("2026-06-02", result=net)
    page = site.get("/")

    assert figure(page, "goal-loss") == f"{left} left"
    assert (f"{said} your loss limit" in text_of(page)) == bool(said)
    assert "Saved" in text_of(submit(site, "/sessions/new/", buy_in="50", cash_out="0"))


def test_with_the_feature_off_goals_are_kept_and_cost_nothing(site, log):
    save_goals(log.owner, Goals(hours=10))
    log.first_example()
    with CaptureQueriesContext(connection) as queries:
        page = site.get("/")

    assert not [each for each in queries if "sessions_log_goals" in each["sql"]]
    assert "goals" not in page.text
    assert "/goals/" not in site.get("/more/").text
    assert form_of(site.get("/goals/"))["hours"] == "10"


def test_setting_and_clearing(site, player):
    submit(site, "/goals/", tournaments="400", day_stop_loss="250.50")
    player.refresh_from_db()
    goals = goals_of(player)
    assert (goals.hours, goals.tournaments, goals.day_stop_loss) == (None, 400, 250_50)

    submit(site, "/goals/", tournaments="", day_stop_loss="")
    assert goals_of(player) is None


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"hours": "0"}, "above zero"),
        ({"hours": "745"}, "more than a month can hold"),
        ({"sessions": "2.5"}, "whole number"),
        ({"month_loss_limit": "-5"}, "cannot be negative"),
        ({"currency": "BRL"}, "Your currency is now USD"),
    ],
)
def test_bad_input_changes_nothing(site, typed, said):
    page = submit(site, "/goals/", tournaments="7", **typed)

    assert said in text_of(page)
    assert form_of(page)["tournaments"] == "7"
    assert not Goals.objects.exists()


def test_limits_alone_make_a_change_of_currency_ask(site, player):
    aim(player, day_stop_loss=500_00)
    assert "keep the numbers" in text_of(submit(site, "/bankroll/", currency="BRL"))

    page = submit(site, "/bankroll/", currency="BRL", meaning="relabel")
    assert "Your loss limits are now: R$500.00." in text_of(page)


def test_converting_converts_the_limits_there_and_back(site, player):
    save_goals(player, Goals(hours=50, session_stop_loss=200_00, month_loss_limit=1000_00))
    typed = {"currency": "ARS", "meaning": "convert"}
    assert "No rate is known" in text_of(submit(site, "/bankroll/", **typed))
    assert stored_limits(player)["session_stop_loss"] == 200_00

    submit(site, "/bankroll/", rate_USD_ARS="1200", **typed)
    assert list(stored_limits(player).values()) == [240_000_00, 1_200_000_00]

    currency.convert(player, "USD")
    assert list(stored_limits(player).values()) == [200_00, 1000_00]
    assert Goals.objects.get().hours == 50


def test_a_rate_is_asked_for_when_only_the_limits_need_it(site, log):
    currency.convert(log.owner, "ARS", {"USD": Decimal(1000)})
    aim(log.owner, day_stop_loss=100_000_00)
    assert "1 ARS in EUR" in text_of(submit(site, "/bankroll/", currency="EUR"))

    submit(site, "/bankroll/", currency="EUR", rate_ARS_EUR="0.0009")
    assert stored_limits(log.owner) == {"day_stop_loss": 90_00}


def test_relabelling_as_yen_rounds_a_limit_and_keeps_it(player):
    aim(player, session_stop_loss=20, day_stop_loss=100_50)
    currency.relabel(player, "JPY")

    assert list(stored_limits(player).values()) == [1_00, 101_00]


def test_a_figure_leads_to_its_sessions(site, log, on):
    aim(log.owner, tournaments=9)
    wallet = log.wallet("USD")
    log.stable(wallet)
    log.tournament(date="2026-06-02", result=111, wallet=wallet)
    log.tournament(date="2026-05-02", result=222)
    log.session("2026-06-02", result=333)
    link = unescape(re.search(r'id="goal-tournaments" href="([^"]+)"', site.get("/").text)[1])
    found = text_of(site.get(link))

    assert [net for net in (111, 222, 333) if f"+${net}.00" in found] == [111]
