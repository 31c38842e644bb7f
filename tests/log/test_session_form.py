import datetime as dt
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from sessions_log.models import Period, Rebuy, Session, Stake, Ticket
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_session
from tests.histories import histories, new_player
from tests.logbook import period
from tests.pages import form_of, submit, text_of

NEW = "/sessions/new/"
KEY = "a" * 32


def only():
    return Session.objects.get()


def test_a_date_and_the_money_are_enough(site):
    site.post(NEW, {"date": "2026-01-03", "buy_in": "300", "cash_out": "545"})

    assert (only().date, only().net) == (dt.date(2026, 1, 3), 245_00)


def test_a_result_alone_survives_editing(site):
    submit(site, NEW, result="-120", expenses="5")
    submit(site, only().get_absolute_url(), notes="rough")

    assert (only().net, only().buy_in, only().notes) == (-125_00, None, "rough")


def test_a_buy_in_and_a_result_give_the_cash_out(site):
    submit(site, NEW, buy_in="200", result="-50")

    assert (only().cash_out, only().result) == (150_00, None)


def test_the_form_remembers_the_last_game_and_suggests_earlier_ones(site):
    submit(site, NEW, venue="Old club", game="Omaha", stakes="5/5", result="1")
    submit(site, NEW, venue="Site", game="Hold’em", stakes="NL25", where="online", result="1")
    page = site.get(NEW)
    shown = form_of(page)

    assert [shown[name] for name in ("venue", "stakes", "where", "result")] == [
        "Site",
        "NL25",
        "online",
        "",
    ]
    assert '<option value="Old club">' in page.text


def test_the_big_blind_follows_the_stakes_unless_it_is_typed(site):
    submit(site, NEW, stakes="2/5/10", result="1")
    url = only().get_absolute_url()
    assert only().big_blind == 5_00
    submit(site, url, big_blind="10")
    submit(site, url, notes="straddled")
    assert only().big_blind == 10_00
    submit(site, url, stakes="NL25")
    assert only().big_blind == 25


def test_a_slip_of_the_shift_key_does_not_split_a_venue(site, log):
    log.session(result=1, venue="São Paulo", tags=["Deep"])
    submit(site, NEW, venue=" sao  paulo", tags="deep, DEEP", result="1")

    assert {(each.venue, *each.tags.values_list("name")) for each in Session.objects.all()} == {
        ("São Paulo", ("Deep",))
    }


def test_clock_times_give_the_hours_in_the_sessions_zone(site):
    times = {"start_time": "22:00", "end_time": "04:00", "time_zone": "America/New_York"}
    submit(site, NEW, date="2025-11-01", result="0", **times)

    assert (only().seconds, only().date) == (7 * 3600, dt.date(2025, 11, 1))


@pytest.mark.parametrize(
    ("language", "typed", "cents", "said"),
    [
        ("en", "1,234.50", 1234_50, "Saved: +$1,234.50."),
        ("pt-br", "1.234,50", 1234_50, "Salvo: +US$ 1.234,50."),
        ("pt-br", "12.50", 12_50, "Salvo: +US$ 12,50."),
        ("en", "R$ 200", 200_00, "Saved: +$200.00."),
        ("en", "1.500", 1_50, "“1.500” was read as 1.50."),
        ("pt-br", "1.500", 1500_00, "“1.500” foi lido como 1.500,00."),
    ],
)
def test_amounts_are_read_in_either_language_and_shown_back(
    site, player, language, typed, cents, said
):
    player.language = language
    player.save()
    page = submit(site, NEW, buy_in="0", cash_out=typed)

    assert only().cash_out == cents
    assert said in text_of(page)


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"buy_in": "-5"}, "buy_in", "cannot be negative"),
        ({"buy_in": "NaN"}, "buy_in", "Enter a number"),
        ({"buy_in": "1e9"}, "buy_in", "Enter a number"),
        ({"buy_in": ""}, "buy_in", "Enter the buy-in"),
        ({"cash_out": "9" * 30}, "cash_out", "too large"),
        ({"cash_out": "10.999"}, "cash_out", "at most 2 decimal places"),
        ({"date": "2026-02-30"}, "date", "no such date"),
        ({"date": "0026-01-01"}, "date", "between 1970 and 2099"),
        ({"hours": "soon"}, "hours", "Enter hours"),
        ({"hours": "5000"}, "hours", "too large"),
        ({"end_time": "23:00"}, "start_time", "Enter the start"),
        ({"start_time": "23:00", "end_time": "23:00"}, "end_time", "same as the start"),
        ({"result": "999"}, "result", "either the result alone"),
        ({"deposit": "5", "withdrawal": "5"}, "withdrawal", "not both"),
        ({"big_blind": "0"}, "big_blind", "above zero"),
        ({"tags": "x" * 51}, "tags", "at most 50"),
        ({"kind": "tournament", "place": "9", "field_size": "8"}, "place", "beyond the size"),
        (
            {
                "date": "2025-03-09",
                "start_time": "02:30",
                "end_time": "05:00",
                "time_zone": "America/New_York",
            },
            "start_time",
            "clocks went forward",
        ),
    ],
)
def test_bad_input_gets_a_message_at_its_field_and_keeps_what_was_typed(
    site, typed, field, message
):
    typed = {"buy_in": "100", "cash_out": "150", "venue": "Club", "notes": "long story"} | typed
    page = submit(site, NEW, **typed)

    assert message in page.context["form"].errors[field][0]
    assert message in text_of(page)
    assert form_of(page).items() >= typed.items()
    assert not Session.objects.exists()


def test_going_back_and_typing_another_session_saves_both(site):
    form = form_of(site.get(NEW))
    for result in ("10", "10", "20"):
        site.post(NEW, form | {"result": result})

    assert sorted(each.net for each in Session.objects.all()) == [10_00, 20_00]


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_saves_one_session(site):
    form = form_of(site.get(NEW)) | {"buy_in": "100", "cash_out": "0"}

    def tap(_):
        phone = Client()
        phone.cookies.load(site.cookies)
        try:
            return phone.post(NEW, form).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as taps:
        assert set(taps.map(tap, range(4))) == {302}
    assert only().net == -100_00


def test_a_duplicate_repeats_the_game_today_but_not_the_deposit(site, log, player):
    original = log.session(venue="Club", buy_in=100, cash_out=0, transfer=500, tags=["deep"])
    submit(site, f"/sessions/{original.uuid}/duplicate/", cash_out="250")
    copy = Session.objects.exclude(pk=original.pk).get()

    assert (copy.date, copy.venue, copy.net, copy.transfer) == (player.today(), "Club", 150_00, 0)
    assert (log.summary().net, copy.tags.get().name) == (50_00, "deep")


def test_listed_rebuys_tickets_and_backers_add_to_what_is_typed(site, player):
    lines = {
        f"rebuys-{KEY}-kind": "rebuy",
        f"rebuys-{KEY}-amount": "11",
        f"rebuys-{KEY}-at": "00:30",
        f"tickets_won-{KEY}-face_value": "109",
        f"backers-{KEY}-kind": "sold",
        f"backers-{KEY}-backer": "Backer A",
        f"backers-{KEY}-percent": "10",
    }
    when = {"date": "2026-01-03", "start_time": "22:00"}
    submit(site, NEW, kind="tournament", buy_in="11", cash_out="0", **when, **lines)

    assert (only().entries, only().table_result, only().net) == (2, 87_00, 87_00 + 2_20 - 10_90)
    assert Rebuy.objects.get().at == period("2026-01-04 00:30", None).start

    submit(
        site,
        only().get_absolute_url(),
        **{f"{name}-{KEY}-remove": "on" for name in ("rebuys", "tickets_won", "backers")},
    )
    assert (only().entries, only().net) == (1, -11_00)
    assert (Ticket.objects.count(), Stake.objects.count()) == (0, 0)


def test_a_second_day_is_another_period(site):
    day_two = {
        f"periods-{KEY}-{name}": text
        for name, text in [("date", "2026-01-04"), ("start_time", "12:00"), ("end_time", "19:45")]
    }
    submit(
        site, NEW, date="2026-01-03", start_time="12:00", end_time="20:30", result="0", **day_two
    )
    assert only().seconds == 16.25 * 3600

    page = submit(site, only().get_absolute_url(), **{f"periods-{KEY}-date": "2026-01-03"})
    assert "cannot overlap" in text_of(page)


def test_editing_a_note_keeps_the_timers_seconds_and_whole_days(site, log):
    session = log.session(result=5, periods=[Period(start=1767470417, end=1767470417 + 93_019)])
    submit(site, session.get_absolute_url(), notes="marathon")

    assert only().seconds == 93_019


def test_a_stale_edit_is_noticed_and_both_sides_are_kept(site, log, player):
    session = log.session(buy_in=200)
    url = session.get_absolute_url()
    on_the_laptop = form_of(site.get(url)) | {"cash_out": "700", "notes": "ran well"}
    on_the_phone = Draft.of(session)
    on_the_phone.rebuys.append(Rebuy(amount=100_00))
    session.buy_in, session.expenses = 300_00, 10_00
    save_session(player, on_the_phone)

    page = site.post(url, on_the_laptop)
    assert "changed elsewhere" in text_of(page)
    assert only().cash_out is None
    site.post(url, form_of(page))
    assert (only().net, only().notes, only().rebuys.count()) == (390_00, "ran well", 1)


def test_a_double_tap_on_an_edit_is_no_conflict(site, log):
    url = log.session(buy_in=200).get_absolute_url()
    form = form_of(site.get(url)) | {"cash_out": "1,700", "notes": "one\r\ntwo"}

    assert [site.post(url, form).status_code for _ in range(2)] == [302, 302]


@pytest.mark.django_db
@settings(max_examples=4)
@given(histories(18), st.sampled_from(["en", "pt-br"]))
def test_saving_any_row_untouched_changes_nothing(history, language):
    history(owner := new_player(language=language))
    client = Client()
    client.force_login(owner)
    rows = Session.objects.filter(owner=owner).order_by("id")

    def stored():
        return [
            row | {"version": 0, "words": sorted(row["words"].split())} for row in rows.values()
        ]

    before = stored()
    for session in rows:
        url = session.get_absolute_url()
        assert client.post(url, form_of(client.get(url))).status_code == 302
    assert stored() == before


def test_a_duplicate_does_not_turn_a_ticket_into_cash(site, log):
    satellite = log.tournament(buy_in=11, cash_out=109, tickets_won=[Ticket(face_value=109_00)])
    submit(site, f"/sessions/{satellite.uuid}/duplicate/")

    assert log.bankroll().cash == -22_00


def test_a_hidden_field_of_the_other_kind_does_not_block_saving(site):
    submit(site, NEW, kind="cash", place="1st", buy_in="300+200", cash_out="1,000.50")

    assert (only().net, only().place) == (500_50, None)


@pytest.mark.parametrize(
    ("typed", "warned"),
    [("€200", True), ("R$ 200", True), ("US$ 200", False), ("$200", False), ("2 mil", False)],
)
def test_another_currencys_sign_is_never_taken_in_silence(site, typed, warned):
    assert ("not converted" in text_of(submit(site, NEW, result=typed))) == warned


def test_an_end_just_before_the_start_is_asked_about(site):
    page = submit(site, NEW, date="2026-01-03", start_time="20:00", end_time="19:00", result="1")

    assert "20:00 to 19:00 is 23 hours" in text_of(page)
    assert not Session.objects.exists()


@pytest.mark.parametrize(("name", "kept"), [("player", "700"), ("stranger", "")])
def test_a_form_sent_on_an_expired_login_waits_for_its_own_player(site, stranger, name, kept):
    form = form_of(site.get(NEW)) | {"buy_in": "200", "cash_out": "700"}
    site.logout()
    login = site.post(NEW, form).url
    page = site.post(login, {"login": name, "password": "river-card-42"}, follow=True)

    assert form_of(page)["cash_out"] == kept
    assert not Session.objects.exists()


def test_an_edit_of_a_row_deleted_elsewhere_is_offered_back(site, log):
    url = log.session(buy_in=200).get_absolute_url()
    form = form_of(site.get(url)) | {"cash_out": "700"}
    site.post(f"{url}delete/", follow=True)
    [message] = site.post(url, form, follow=True).context["messages"]
    page = site.post(message.extra_tags, follow=True)
    site.post(url, form_of(page))

    assert only().net == 500_00
    assert site.post(message.extra_tags).status_code == 302


def test_hours_cannot_be_typed_over_a_running_timer(site, log):
    url = log.session(buy_in=200, periods=[period("2026-01-03 19:00", None)]).get_absolute_url()

    assert "The timer is counting" in text_of(submit(site, url, hours="3"))
    assert "open session" not in text_of(submit(site, url, notes="soft table"))
    assert (only().state, only().duration, only().notes) == ("running", None, "soft table")


def test_only_a_finished_session_can_be_shared(site):
    submit(site, NEW, buy_in="200")
    url, link = only().get_absolute_url(), f'href="/card/?session={only().uuid}"'
    assert link not in site.get(url).text
    assert link not in submit(site, url, cash_out="300", hours="x").text

    submit(site, url, cash_out="300")

    assert link in site.get(url).text


def test_blank_lines_are_in_the_pages_language_and_have_keys_of_their_own(site):
    english = site.get(NEW).text
    portuguese = site.get(NEW, headers={"accept-language": "pt-BR"}).text
    keys = re.findall(r'<template data-key="(\w+)"', english + portuguese)

    assert ">Remove<" in english
    assert ">Remove<" not in portuguese
    assert len(set(keys)) == 4
    assert f'name="rebuys-{keys[0]}-amount"' in english


def test_a_time_zone_is_one_of_those_on_offer(site):
    refused = submit(site, NEW, result="5", time_zone="Mars/Olympus")
    assert "time_zone" in refused.context["form"].errors

    submit(site, NEW, result="5", time_zone="America/Sao_Paulo")

    assert form_of(site.get(only().get_absolute_url()))["time_zone"] == "America/Sao_Paulo"


def test_saving_reads_neither_suggestions_nor_whole_sessions(site, log):
    log.session(venue="Club", game="Omaha", stakes="2/5", result=1)
    form = form_of(site.get(NEW)) | {"buy_in": "200", "cash_out": "350"}

    with CaptureQueriesContext(connection) as queries:
        site.post(NEW, form)

    reads = [each["sql"] for each in queries if each["sql"].startswith("SELECT")]
    assert Session.objects.filter(venue="Club").count() == 2
    assert [sql for sql in reads if "GROUP BY" in sql or '"notes"' in sql] == []
