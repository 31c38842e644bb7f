"""The phone had no signal, and meanwhile the laptop acted on the same session."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sessions_log.models import Session
from sessions_log.services.deletion import restore
from tests.live.devices import moment, periods_of, tap

FORCE = {"force": "on"}


def test_a_rebuy_after_a_cash_out_elsewhere_is_asked_about(phone, laptop):
    session = phone.start()
    laptop.does("finish", session, "23:00", amount="500")
    rebuy = tap("rebuy", session, "21:00", amount="200")

    question = phone.send(rebuy)
    assert (question["needs"], question["link"]) == ("force", session.get_absolute_url())
    assert "+$300.00" in question["text"]
    assert Session.objects.get().net == 30000

    assert phone.send(rebuy | FORCE) is None
    assert Session.objects.get().net == 10000


def test_a_second_cash_out_replaces_the_first_only_if_asked_to(phone, laptop):
    session = phone.start()
    laptop.does("finish", session, "23:00", amount="500")

    assert phone.send(tap("finish", session, "23:00:20", amount="500")) is None
    mine = tap("finish", session, "22:00", amount="450")
    assert phone.send(mine)["needs"] == "force"
    phone.send(mine | FORCE)

    session = Session.objects.get()
    assert (session.net, session.seconds) == (25000, 2 * 3600)


def test_a_late_break_can_be_put_into_a_finished_session(phone, laptop):
    session = phone.start("20:00")
    laptop.does("finish", session, "04 02:00", amount="0")

    pause, resume = tap("pause", session, "23:00"), tap("resume", session, "23:30")

    phone.post(pause | FORCE, resume)
    phone.post(resume | FORCE)

    assert periods_of(session) == [("20:00", "23:00"), ("23:30", "02:00")]


@pytest.mark.parametrize("action", ["pause", "bag"])
def test_a_late_stop_with_no_resume_ends_a_finished_session(phone, laptop, action):
    session = phone.start("20:00", kind="tournament")
    laptop.does("finish", session, "04 02:00", amount="0")

    assert phone.does(action, session, "23:00", **FORCE).seconds == 3 * 3600


def test_a_second_cash_out_during_a_break_leaves_the_break_out(phone, laptop):
    session = phone.start("20:00")
    phone.does("pause", session, "23:00")
    laptop.does("finish", session, "23:30", amount="500")
    resting = {"resting_since": moment("23:00")}

    assert phone.send(tap("finish", session, "23:30", amount="500", **resting)) is None
    session = phone.does("finish", session, "23:40", amount="550", **resting, **FORCE)

    assert (session.net, session.seconds) == (35000, 3 * 3600)


def test_a_cash_out_counts_play_that_was_resumed_elsewhere(phone, laptop):
    session = phone.start("20:00")
    phone.does("pause", session, "22:00")
    laptop.does("resume", session, "22:30")

    phone.does("finish", session, "23:30", amount="0", resting_since=moment("22:00"))

    assert periods_of(session) == [("20:00", "22:00"), ("22:30", "23:30")]


def test_two_pauses_agree_if_close_and_are_asked_about_if_not(phone, laptop):
    session = phone.start("20:00")
    laptop.does("pause", session, "22:00")

    assert phone.send(tap("pause", session, "22:00:30")) is None
    earlier = tap("pause", session, "21:00")
    assert "stopped on Jan 3, 10:00" in phone.send(earlier)["text"]
    phone.send(earlier | FORCE)

    assert periods_of(session) == [("20:00", "21:00")]


def test_a_cash_out_from_before_a_resume_elsewhere_is_asked_about(phone, laptop):
    session = phone.start("20:00")
    laptop.does("pause", session, "22:00")
    laptop.does("resume", session, "23:00")
    mine = tap("finish", session, "21:30", amount="0")

    assert phone.send(mine)["needs"] == "force"
    phone.send(mine | FORCE)

    assert periods_of(session) == [("20:00", "21:30")]


def test_a_resume_that_differs_is_asked_about(phone, laptop):
    session = phone.start("20:00")
    phone.does("pause", session, "21:00")
    laptop.does("resume", session, "22:00")
    mine = tap("resume", session, "21:15")

    assert phone.send(mine)["needs"] == "force"
    phone.send(mine | FORCE)

    assert periods_of(session) == [("20:00", "21:00"), ("21:15", None)]


def test_a_tap_on_a_deleted_session_waits_for_it_to_come_back(phone, laptop, player):
    session = laptop.does("discard", phone.start())
    rebuy = tap("rebuy", session, amount="200")

    assert phone.send(rebuy)["link"] == "/deleted/"
    restore(player, session.deleted)

    assert phone.send(rebuy) is None
    assert Session.objects.get().buy_in == 40000


def test_a_question_holds_up_its_own_timer_only(phone, laptop):
    one, other = phone.start(), phone.start()
    laptop.does("finish", one, "23:00", amount="0")
    taps = [tap("rebuy", timer, amount="1") for timer in (one, one, other)]

    answers = phone.post(*taps).json()["answers"]

    assert list(answers) == [taps[0]["id"], taps[2]["id"]]
    assert [each.buy_in for each in Session.objects.order_by("id")] == [20000, 20100]


ACTIONS = st.sampled_from(["rebuy", "add_on", "pause", "resume", "bag", "finish"])
TIMES = st.sampled_from(["19:00", "20:00", "20:00:30", "21:00", "21:01", "22:00", "04 09:00"])


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(ACTIONS, TIMES), max_size=8))
def test_in_any_order_every_question_has_an_answer_that_settles_it(phone, history):
    session = phone.start("20:00")
    for action, at in history:
        sent = tap(action, session, at, amount="10")
        if question := phone.send(sent):
            assert question["needs"] in ("force", "ended")
            assert phone.send(sent | FORCE | {"played_through": "on"}) is None

    bought = sum(action in ("rebuy", "add_on") for action, _ in history)
    assert phone.does("discard", session, **FORCE).buy_in == 20000 + 1000 * bought
