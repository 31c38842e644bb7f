import datetime as dt
import re

import pytest
from django.utils import timezone

from notation.durations import read_clock
from sessions_log.models import Rebuy, Session
from tests.pages import answer, answers_of, form_of, submit, text_of

URL = "/sessions/evening/"


def lines(*typed):
    return {f"line{n}-{name}": text for n, line in enumerate(typed) for name, text in line.items()}


def test_twenty_tournaments_count_their_hours_once_and_save_once(site, log):
    typed = lines({"buy_in": "109", "entries": "3", "cash_out": "737"}, *[{"buy_in": "11"}] * 19)
    form = form_of(site.get(URL)) | {"start_time": "1900", "end_time": "23", **typed}
    for _ in range(2):
        site.post(URL, form)
    summary = log.summary()

    assert (summary.online.sessions, summary.tournament.entries) == (20, 22)
    assert (summary.net, summary.seconds) == (201_00, 4 * 3600)


def test_a_start_after_midnight_is_on_the_next_day(site, log):
    early = {"buy_in": "5", "start_time": "22:00", "end_time": "100"}
    late = {"buy_in": "5", "start_time": "0030", "end_time": "2am"}
    submit(site, URL, date="2026-01-03", **lines(early, late))

    assert [line.row.date.day for line in log.lines()] == [3, 4]
    assert log.summary().seconds == 4 * 3600


def test_one_bad_line_saves_none_and_keeps_all(site):
    typed = lines({"buy_in": "5"}, {"buy_in": "5", "place": "9", "field_size": "6"})
    page = submit(site, URL, **typed)

    assert "beyond the size of the field" in text_of(page)
    assert form_of(page).items() >= typed.items()
    assert not Session.objects.exists()


@pytest.mark.parametrize(
    ("text", "hour", "minute"),
    [
        ("19", 19, 0),
        ("130", 1, 30),
        ("19h30", 19, 30),
        ("19h", 19, 0),
        ("7:05 PM", 19, 5),
        ("12am", 0, 0),
    ],
)
def test_times_from_the_keyboard(text, hour, minute):
    assert read_clock(text) == dt.time(hour, minute)


@pytest.mark.parametrize("text", ["25", "1975", "13pm", "7:5", "late"])
def test_not_a_time(text):
    with pytest.raises(ValueError, match=r"time of day|must be in"):
        read_clock(text)


@pytest.mark.parametrize(
    ("times", "hours"),
    [([("12pm", "03"), ("01", "03")], 15), ([("0030", "3"), ("19", "2")], 8)],
)
def test_one_night_stays_one_night_in_any_order(site, log, times, hours):
    typed = [{"buy_in": "5", "start_time": start, "end_time": end} for start, end in times]
    submit(site, URL, date="2026-01-03", **lines(*typed))

    assert log.summary().seconds == hours * 3600


def test_a_line_that_starts_after_the_evening_ends_needs_its_own_end(site):
    late = lines({"buy_in": "5", "start_time": "2315"})

    assert "Enter its own" in text_of(submit(site, URL, start_time="19", end_time="23", **late))


def test_a_blank_prize_leaves_the_bounties(site, log):
    submit(site, URL, **lines({"buy_in": "22", "bounties": "15"}))

    assert (log.summary().net, log.summary().tournament.in_the_money) == (-7_00, 0)


def timed(*times):
    return lines(*({"buy_in": "5", "start_time": start, "end_time": end} for start, end in times))


def test_an_end_just_before_the_start_is_asked_about(site, log):
    page = submit(site, URL, date="2026-01-03", **timed(("2000", "1930")))
    assert "20:00 to 19:30 is 23.5 hours. Is that right?" in text_of(page)
    assert not Session.objects.exists()

    answer(site, page, "Yes")
    assert log.summary().seconds == 23.5 * 3600


@pytest.mark.parametrize(
    ("chosen", "first", "hours"),
    [("19:00 to 01:15", 19, 5.75), ("07:00 to 13:15", 7, 5.75), ("07:00 to 01:15", 7, 17.75)],
)
def test_times_on_a_twelve_hour_clock_are_asked_about(site, log, chosen, first, hours):
    page = submit(site, URL, date="2026-01-03", **timed(("7:00", "9:30"), ("10:00", "1:15")))
    assert len(answers_of(page)) == 3
    assert "19:00 to 01:15" in next(iter(answers_of(page)))

    answer(site, page, chosen)
    assert (log.lines()[0].row.start_time.hour, log.summary().seconds) == (first, hours * 3600)


@pytest.mark.parametrize(
    ("times", "hours"),
    [
        ([("22", "2:30")], 4.5),
        ([("10", "15")], 5),
        ([("07:00", "9:30")], 2.5),
        ([("7pm", "9:30pm"), ("10pm", "1:15")], 5.75),
        ([("1900", "7")], 12),
    ],
)
def test_times_with_one_likely_reading_are_not_asked_about(site, log, times, hours):
    submit(site, URL, date="2026-01-03", **timed(*times))

    assert log.summary().seconds == hours * 3600


@pytest.mark.parametrize(
    ("opened", "sent", "start", "day"),
    [
        ("10 03:00", "10 03:05", "0010", 10),
        ("10 03:00", "10 03:05", "2200", 9),
        ("10 03:00", "12 15:00", "0010", 10),  # it waited for a signal
        ("10 03:00", "10 03:05", "0500", 9),  # today's 05:00 is still to come
        ("10 14:00", "12 15:00", "0010", 10),
    ],
)
def test_the_offered_date_follows_the_start(site, monkeypatch, opened, sent, start, day):
    def at(moment):
        now = dt.datetime.fromisoformat(f"2026-01-{moment}Z")
        monkeypatch.setattr(timezone, "now", lambda: now)

    at(opened)
    form = form_of(site.get(URL)) | {"start_time": start} | lines({"buy_in": "5"})
    at(sent)
    site.post(URL, form)

    assert Session.objects.get().date == dt.date(2026, 1, day)


def saved(*fields):
    return list(Session.objects.filter(date="2026-01-11").order_by("pk").values_list(*fields))


def test_a_line_has_its_own_site_and_wallet_and_the_evenings_rate_is_not_its_rate(site, log):
    chips, euros = log.wallet("USDT", "Chips", rate="1"), log.wallet("EUR", rate="1.1")
    typed = lines(
        {"buy_in": "10"},
        {"buy_in": "10", "venue": "Coin", "wallet": chips.uuid},
        {"buy_in": "10", "venue": "COIN", "wallet": chips.uuid},
    )
    submit(site, URL, date="2026-01-11", venue="Winamax", wallet=euros.uuid, rate="1.2", **typed)

    assert saved("venue", "wallet__currency", "home_net") == [
        ("Winamax", "EUR", -12_00),
        ("Coin", "USDT", -10_00),
        ("Coin", "USDT", -10_00),
    ]


def test_a_line_whose_currency_has_no_rate_says_what_to_do(site, log):
    chips = log.wallet("USDT", rate="1")
    page = submit(site, URL, date="2025-06-01", **lines({"buy_in": "5", "wallet": chips.uuid}))

    assert "No rate is known for USDT on this day. Choose its wallet" in text_of(page)
    assert "Lines in another currency then need their own wallet" in text_of(page)
    assert not Session.objects.exists()


def test_a_strangers_wallet_is_refused_in_an_open_line(site, log, strangers_log):
    log.wallet("USD")
    page = submit(site, URL, **lines({"buy_in": "5", "wallet": strangers_log.wallet("USD").uuid}))

    assert "no longer available" in text_of(page)
    assert len(re.findall(r"<details[^>]* open", page.text)) == 1
    assert not Session.objects.exists()


def test_a_currency_sign_is_checked_against_its_own_line(site, log):
    euros = log.wallet("EUR")
    page = submit(site, URL, **lines({"buy_in": "€5", "wallet": euros.uuid}, {"buy_in": "€7"}))

    assert "“€7” was taken as an amount in USD" in text_of(page)
    assert "“€5”" not in text_of(page)


def test_a_line_that_comes_back_shows_what_its_fold_holds(site):
    typed = lines({"buy_in": "x"}, {"buy_in": "5", "entries": "2"}, {"buy_in": "5", "venue": "GG"})
    page = submit(site, URL, **typed)
    folds = re.findall(r"<details([^>]*)>\s*<summary>\s*<span[^>]*>([^<]*)", page.text)

    assert [("open" in tag, words) for tag, words in folds[:3]] == [
        (False, "Details"),
        (True, "Details"),
        (False, "GG"),
    ]


@pytest.fixture
def sunday(log, strangers_log):
    """Three online tournaments on Sunday 4 January, among others that are not to be repeated."""
    online = {"date": "2026-01-04", "live": False, "venue": "Stars", "cash_out": 0}
    log.tournament(**online | {"cash_out": 900}, name="Storm", buy_in=33, entries=3, place=2)
    log.tournament(**online | {"venue": "GG"}, name="Storm", buy_in="5.50")
    add_on = Rebuy(kind="add_on", amount=15_00)
    log.tournament(**online, name="Big", buy_in=55, entries=2, rebuys=[Rebuy(amount=20_00), add_on])
    log.tournament(**online | {"live": True}, name="Casino", buy_in=200)
    log.tournament(**online | {"date": "2026-01-05"}, name="Monday", buy_in=1)
    strangers_log.tournament(**online, name="Theirs", buy_in=1)


def repeat(site, **typed):
    return submit(site, URL, **{"date": "2026-01-11", "repeat": "1"} | typed)


def lines_in(page):
    return {name: text for name, text in form_of(page).items() if name[:4] == "line" and text}


def test_last_sunday_fills_blank_lines_with_one_entry_each_and_saves_nothing(site, sunday):
    mine = {"name": "Mine", "buy_in": "1", "cash_out": "4"}
    page = repeat(site, **lines(mine))

    assert lines_in(page) == lines(
        mine,
        {"name": "Storm", "buy_in": "11", "venue": "Stars"},
        {"name": "Storm", "buy_in": "5.50", "venue": "GG"},
        {"name": "Big", "buy_in": "20", "venue": "Stars"},
    )
    assert "Filled in 3 tournaments from Jan 4, 2026, not saved yet." in text_of(page)
    assert "Same as last Sunday" in text_of(page)
    assert saved("name") == []

    site.post(URL, form_of(page) | {"line2-skip": "on", "line2-place": "not read"})
    assert saved("name", "home_net") == [("Mine", 3_00), ("Storm", -11_00), ("Big", -20_00)]


def test_last_sunday_adds_nothing_that_is_typed_or_logged(site, log, sunday):
    log.tournament(date="2026-01-11", live=False, name="Big", venue="Stars", buy_in=20)
    typed = {"name": "storm", "venue": "gg", "buy_in": "6"}
    page = repeat(site, **lines(typed))
    again = site.post(URL, form_of(page) | {"repeat": "1"})

    expected = lines(typed, {"name": "Storm", "buy_in": "11", "venue": "Stars"})
    assert lines_in(page) == lines_in(again) == expected
    assert "Left out 2 that are already typed or logged" in text_of(page)


@pytest.mark.parametrize(
    ("starts", "repeated"),
    [
        (["3 22:00", "4 00:30", "4 19:00", "5 01:00", "5 19:00"], ["4 19:00", "5 01:00"]),
        (["4 19:00", "5 01:00", "10 22:00", "11 01:00"], ["4 19:00", "5 01:00"]),
        (["3 09:00", "4 03:00", "4 09:00", "5 03:00"], ["4 03:00", "4 09:00"]),
    ],
    ids=["late nights", "last night is not tonight", "mornings"],
)
def test_last_sunday_is_a_whole_night(site, log, starts, repeated):
    for each in starts:
        day, start = each.split()
        when = {"date": f"2026-01-{day:0>2}", "start_time": dt.time.fromisoformat(start)}
        log.tournament(**when, live=False, name=start, buy_in=day, cash_out=0)

    expected = [{"name": each[-5:], "buy_in": each[0]} for each in repeated]
    assert lines_in(repeat(site)) == lines(*expected)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"date": "2026-01-13"}, "You logged no online tournaments on Jan 6, 2026."),
        ({"date": "0001-01-01"}, "Choose a date first."),
        (lines(*[{"buy_in": "1"}] * 38), "1 more did not fit"),
    ],
)
def test_last_sunday_says_what_it_could_not_fill(site, sunday, typed, said):
    assert said in text_of(repeat(site, **typed))


def test_only_crossed_out_lines_are_nothing_to_save(site):
    page = submit(site, URL, **lines({"buy_in": "5", "skip": "on"}))

    assert "Enter at least one tournament." in text_of(page)


def test_only_the_players_own_online_names_are_offered(site, sunday):
    page = site.get(URL)

    assert page.context["names"] == ["Big", "Monday", "Storm"]
    assert "Theirs" not in page.text
