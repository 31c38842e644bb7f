"""The server's side of forms that a phone keeps, and of a timer that is paused or bagged."""

import re
from uuid import uuid4

from sessions_log.live.state import key_of
from sessions_log.models import Session
from tests.live.devices import periods_of

NEW = "/sessions/new/"


def typed(**fields):
    return {"token": uuid4(), "entry": uuid4(), "date": "2026-01-03", "result": "50"} | fields


def test_an_entry_is_refused_under_another_login(site, stranger):
    reply = site.post(NEW, typed(), headers={"PokerRoll-Player": key_of(stranger)})

    assert (reply.status_code, Session.objects.count()) == (409, 0)


def test_a_plain_post_tells_the_phone_only_of_an_entry_that_it_saved(site):
    assert "saved_entry" not in site.post(NEW, typed(result="x")).cookies
    assert "saved_entry" not in site.post(NEW, typed(entry="a;b\n")).cookies

    sent = typed()
    assert site.post(NEW, sent).cookies["saved_entry"].value == str(sent["entry"])


def test_save_and_add_another_keeps_the_date(site):
    assert site.post(NEW, typed(again="1")).url == f"{NEW}?date=2026-01-03"


def test_a_rebuy_ends_a_pause_but_an_add_on_does_not(phone):
    session = phone.start("20:00")
    phone.does("pause", session, "21:00")
    phone.does("rebuy", session, "20:30", amount="200", resumes="on")  # late, from another device
    phone.does("add_on", session, "21:10", amount="50", resumes="on")
    phone.does("rebuy", session, "21:30", amount="200", resumes="on")

    assert periods_of(session) == [("20:00", "21:00"), ("21:30", None)]


def test_a_rebuy_stored_by_the_first_release_leaves_the_pause_to_its_resume(phone):
    session = phone.start("20:00")
    phone.does("pause", session, "21:00")
    phone.does("rebuy", session, "21:10", amount="200")
    phone.does("resume", session, "21:30")

    assert periods_of(session) == [("20:00", "21:00"), ("21:30", None)]


def test_the_timer_page_offers_no_start_for_a_bagged_tournament(site, phone):
    phone.start("19:00", stakes="1/2")
    phone.does("bag", phone.start("20:00", kind="tournament", name="Main"), "21:00")

    games = re.findall(
        r'usual-game"\s+data-tap\s*(hidden)?\s*>.*?<b>(.*?)<', site.get("/live/").text, re.S
    )

    assert games == [("hidden", "Main"), ("", "1/2")]
