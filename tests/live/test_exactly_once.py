from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from sessions_log.live import actions
from sessions_log.live.state import key_of
from sessions_log.live.views import MOST_TAPS
from sessions_log.models import Receipt, Session
from tests.live.devices import Device, periods_of, tap

with_threads = pytest.mark.django_db(transaction=True)


def at_once(*jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


@with_threads
def test_two_devices_acting_on_one_session_at_once_lose_nothing(phone, laptop):
    session = phone.start(amount="100", kind="tournament")

    def rebuys():
        return [phone.send(tap("rebuy", session, amount="100")) for _ in range(12)]

    def add_ons_and_breaks():
        taps = [tap("add_on", session, amount="7") for _ in range(10)]
        taps[3:3] = [tap("pause", session, "21:00"), tap("resume", session, "21:30")]
        return [laptop.send(each) for each in taps]

    assert at_once(rebuys, add_ons_and_breaks) == [[None] * 12] * 2

    session.refresh_from_db()
    assert (session.buy_in, session.entries, session.rebuys.count()) == (137000, 13, 22)
    assert periods_of(session) == [("20:00", "21:00"), ("21:30", None)]


@with_threads
def test_a_rebuy_that_races_a_cash_out_is_counted_or_asked_about(phone, laptop):
    for _ in range(8):
        session = phone.start()
        rebuy, finish = (tap(each, session, "22:00", amount="50") for each in ("rebuy", "finish"))

        question, refusal = at_once(lambda t=rebuy: phone.send(t), lambda t=finish: laptop.send(t))

        session.refresh_from_db()
        assert (refusal, session.net) == (None, -15000 if question else -20000)


@with_threads
def test_a_retry_that_overtakes_its_original_counts_once(phone, laptop):
    start = tap("start", amount="200")
    taps = [start, *(tap("rebuy", start["id"], amount="200") for _ in range(5))]

    replies = at_once(lambda: phone.post(*taps), lambda: laptop.post(*taps))

    assert [list(each.json()["answers"].values()) for each in replies] == [[{}] * 6] * 2
    assert Session.objects.get().buy_in == 120000


def test_a_retry_does_not_bring_back_what_was_undone_since(phone):
    session = phone.start()
    rebuy = tap("rebuy", session, amount="200")
    phone.send(rebuy)
    phone.does("undo", session, target=rebuy["id"])

    assert phone.send(rebuy) is None
    assert Session.objects.get().buy_in == 20000


def test_a_crash_before_the_save_leaves_no_receipt(phone, monkeypatch):
    rebuy = tap("rebuy", phone.start(), amount="200")
    with monkeypatch.context() as patch:
        patch.setattr(actions, "save_session", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            phone.send(rebuy)

    phone.send(rebuy)

    assert Session.objects.get().buy_in == 40000


def test_taps_wait_out_an_expired_login(phone):
    phone.client.logout()

    assert phone.post(tap("start", amount="200")).status_code == 401
    assert not Session.objects.exists()


def test_taps_never_land_in_another_players_account(phone, stranger):
    phone.client.force_login(stranger)

    assert phone.post(tap("start", amount="200")).status_code == 409
    assert not Session.objects.exists()


def test_another_players_timer_and_wallet_do_not_exist(phone, stranger, log):
    session, thief = phone.start(), Device(stranger)

    assert thief.send(tap("rebuy", session, amount="1", force="on"))["needs"] == "retry"
    assert thief.send(tap("start", amount="1", wallet=str(session.wallet.uuid)))
    assert thief.post(tap("discard", session)).json()["state"]["timers"] == []
    assert Session.objects.get().buy_in == 20000


def test_taps_need_the_csrf_token_which_a_read_renews(player):
    phone, start = Device(player, enforce_csrf_checks=True), tap("start", amount="200")
    assert phone.post(start).status_code == 403

    token = phone.client.get("/live/sync/").cookies["csrftoken"].value

    assert phone.post(start, X_CSRFToken=token).status_code == 200


@pytest.mark.parametrize(
    "taps", ["5", "[5]", "[{}]", '[{"id": "\\ud800"}]', "[" * 9999, str([{}] * (MOST_TAPS + 1))]
)
def test_a_malformed_request_is_refused(site, player, taps):
    body = f'{{"player": "{key_of(player)}", "taps": {taps}}}'

    assert site.post("/live/sync/", body, "application/json").status_code == 400


@pytest.mark.parametrize(
    "bad",
    [
        {"action": "fold"},
        {"timer": "x"},
        {"at": 10**30},
        {"at": None},
        {"amount": "-5"},
        {"amount": "9" * 30},
        {"amount": [1]},
        {"venue": "\0"},
        {"venue": "x" * 201},
        {"stakes": "1/" + "9" * 30},
    ],
)
def test_a_bad_tap_is_answered_and_stores_nothing(phone, bad):
    assert phone.send(tap("start", amount="200") | bad)["text"]
    assert not Session.objects.exists()
    assert not Receipt.objects.exists()
