import datetime as dt
from decimal import Decimal

import pytest

from sessions_log.live.state import MOST_TIMERS, choices_of, state_of
from sessions_log.models import Receipt, Session
from tests.live.devices import moment, periods_of, set_clock, tap


def test_a_phone_starts_and_a_laptop_finishes(phone, laptop, log):
    session = phone.start("22:00", venue="Aria", game="NLH", stakes="1/2")
    assert (session.state, session.big_blind, log.summary().sessions) == ("running", 200, 0)

    phone.does("rebuy", session, "23:00", amount="150.50")
    session = laptop.does("finish", session, "04 03:00", amount="545")

    assert (session.buy_in, session.net, session.seconds) == (35050, 19450, 5 * 3600)
    assert (session.date, session.entries) == (dt.date(2026, 1, 3), 1)
    assert session.rebuys.get().at == moment("23:00")


def test_a_break_before_the_cash_out_is_not_played(phone):
    session = phone.start("20:00")
    assert phone.does("pause", session, "23:00").state == "paused"

    assert phone.does("finish", session, "23:30", amount="0").seconds == 3 * 3600


def test_a_tournament_over_three_days_is_one_session(phone):
    session = phone.start("12:00", "1000", kind="tournament", name="Main")
    assert phone.does("bag", session, "20:30", played_through="on").state == "bagged"
    assert phone.does("resume", session, "04 12:00").state == "running"
    phone.does("bag", session, "04 19:45")
    phone.does("resume", session, "06 12:00")
    session = phone.does("finish", session, "06 14:45", amount="5000", bounties="250", place="9")

    assert (session.seconds, session.net) == (19 * 3600, 425000)
    assert (session.cash_out, session.bounties, session.place) == (525000, 25000, 9)


def test_a_rebuy_is_an_entry_and_an_add_on_is_not(phone):
    session = phone.start(amount="109", kind="tournament")
    phone.does("rebuy", session, amount="109")
    session = phone.does("add_on", session, amount="50")

    assert (session.entries, session.buy_in) == (2, 26800)


def test_a_slip_is_undone_once(phone):
    session = phone.start(amount="109", kind="tournament")
    slip = tap("rebuy", session, amount="109")
    phone.send(slip)
    phone.does("rebuy", session, amount="100")

    for _ in range(2):
        session = phone.does("undo", session, target=slip["id"])

    assert (session.entries, session.buy_in) == (2, 20900)


def test_a_start_is_undone_into_the_deleted_rows(phone):
    assert phone.does("discard", phone.start()).deleted


def test_a_session_belongs_to_the_day_and_zone_of_the_phone(phone, player):
    player.time_zone = "Asia/Tokyo"
    player.save()

    travelling = phone.start("04 01:00", zone="America/Sao_Paulo")
    assert (travelling.date, travelling.start_time) == (dt.date(2026, 1, 3), dt.time(22))
    for unhelpful in ("UTC", "Mars/Olympus", ""):
        assert phone.start(zone=unhelpful).time_zone == "Asia/Tokyo"


@pytest.mark.parametrize(("language", "cents"), [("en", 150), ("pt-br", 150000)])
def test_an_amount_is_read_in_the_language_that_it_was_typed_in(phone, language, cents):
    assert phone.start(amount="1.500", language=language).buy_in == cents


@pytest.mark.parametrize("action", ["pause", "bag", "finish"])
def test_a_timer_left_overnight_asks_before_it_counts(phone, action):
    session = phone.start("22:00")
    morning = tap(action, session, "04 09:00", amount="0")

    assert phone.send(morning)["needs"] == "ended"
    for impossible in ("2026-01-03T21:00", "2026-01-04T10:00", "0001-01-01T00:00", "soon"):
        assert phone.send(morning | {"ended": impossible})["needs"] == "ended"
    assert periods_of(session) == [("22:00", None)]

    assert phone.send(morning | {"ended": "2026-01-03T22:30", "zone": "America/Sao_Paulo"}) is None
    assert periods_of(session) == [("22:00", "01:30")]


def test_a_marathon_counts_once_it_is_confirmed(phone):
    session = phone.does("finish", phone.start(), "04 10:00", amount="0", played_through="on")

    assert session.seconds == 14 * 3600


def test_taps_from_the_future_keep_their_spacing(phone, monkeypatch):
    set_clock(monkeypatch, "23:00")
    start = tap("start", at="04 21:00", amount="200")

    phone.post(start, tap("finish", start["id"], "05 00:00", amount="0"))

    assert periods_of(Session.objects.get()) == [("20:00", "23:00")]


def test_a_foreign_wallet_takes_the_rate_of_its_day(phone, log):
    euros = log.wallet("EUR")
    session = phone.start("02 20:00", wallet=str(euros.uuid))
    by_form = log.session("2026-01-02", wallet=euros, buy_in=200)

    assert session.rate_to("USD") == by_form.rate_to("USD")
    assert session.home_buy_in == by_form.home_buy_in != 20000


def test_an_unknown_rate_is_asked_for(phone, log):
    chips = log.wallet("CHIPS", date="2026-02-01", rate=2)
    start = tap("start", amount="200", wallet=str(chips.uuid))

    assert phone.send(start)["needs"] == "rate"
    assert phone.send(start | {"rate": "much"})["needs"] == "rate"
    assert phone.send(start | {"rate": "0.5"}) is None
    session = Session.objects.get()
    assert (session.rate_to("USD").value, session.home_buy_in) == (Decimal("0.5"), 10000)


def test_a_rate_that_is_refused_is_asked_for_again(phone, log):
    chips = log.wallet("CHIPS", date="2026-02-01", rate=2)
    start = tap("start", amount="900000000", wallet=str(chips.uuid), rate="5000")

    question = phone.send(start)
    assert (question["needs"], "too large" in question["text"]) == ("rate", True)


def test_a_refusal_links_to_the_form_that_can_settle_it(phone, log):
    session = log.tournament(buy_in=10, field_size=9)

    question = phone.send(tap("finish", session, amount="0", place="10"))
    assert question["link"] == session.get_absolute_url()


def test_a_cash_game_takes_no_bounties(phone):
    assert phone.does("finish", phone.start(), amount="300", bounties="50").net == 10000


def test_the_buy_in_offered_in_yen_has_no_cents(log, player):
    log.tournament(wallet=log.wallet("JPY"), buy_in=10000, entries=3, cash_out=0)

    assert choices_of(player)["games"][0]["amount"] == "3333"


def test_a_refused_tap_leaves_no_receipt_and_no_change(phone, log):
    session = phone.start(amount="20000", wallet=str(log.wallet("JPY").uuid))

    assert phone.send(tap("rebuy", session, amount="0.5"))["text"] == "JPY has no cents."
    assert (Receipt.objects.count(), Session.objects.get().buy_in) == (1, 2000000)


def test_a_blank_cash_out_is_not_zero(phone):
    assert "even if it is 0" in phone.send(tap("finish", phone.start(), amount=" "))["text"]


def test_there_is_a_limit_to_timers_at_once(phone):
    phone.post(*(tap("start", amount="1") for _ in range(MOST_TIMERS)))

    assert "At most 50" in phone.send(tap("start", amount="1"))["text"]


def test_the_usual_buy_in_leaves_out_rebuys_and_is_never_guessed(phone, log, player):
    log.session(venue="Club", result=50)
    phone.does("rebuy", phone.start(venue="Aria"), amount="300")

    games = choices_of(player)["games"]
    assert [(game["title"], game["amount"]) for game in games] == [("Aria", "200"), ("Club", "")]


def test_the_stamp_changes_with_the_usual_games(log, player):
    log.session(result=1)
    before = state_of(player)["stamp"]
    assert state_of(player)["stamp"] == before

    log.session(venue="Aria", result=1)
    assert state_of(player)["stamp"] != before
