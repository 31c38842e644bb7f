import time

import pytest
from django.contrib.sessions.models import Session as Login
from django.http import HttpResponse
from playwright.sync_api import expect

from sessions_log.live import views
from sessions_log.models import Session
from tests.browser.table import HOUR, Signal, Table
from tests.live.devices import Device


@pytest.fixture
def signal(live_server):
    signal = Signal(live_server.thread.port)
    yield signal
    signal.close()


@pytest.fixture
def table(open_page, player, log, signal, monkeypatch):
    """An installed phone whose clock is five hours slow, and whose usual game is $200 at Aria."""
    log.session(venue="Aria", game="NLH", stakes="1/2", big_blind=2, buy_in=200, cash_out=0)
    table = Table(open_page(phone=True, player=player), monkeypatch, signal.url, -5 * HOUR)
    table.install()
    return table


@pytest.fixture
def playing(table):
    table.start()
    table.sent()
    return table


def tonight():
    """The one session that is not the earlier game."""
    return Session.objects.exclude(date="2026-01-03").get()


def go_offline(table, signal):
    signal.set("down")
    table.page.context.set_offline(True)


def reconnect(table, signal):
    signal.set("up")
    table.page.context.set_offline(False)


def test_offline_two_rebuys_a_reload_and_a_cash_out_survive_a_lost_reply(playing, signal):
    table, page = playing, playing.page
    table.go("/")
    go_offline(table, signal)
    for _ in range(2):
        table.later(1)
        table.tap("Rebuy")
    table.expect_waiting(2)

    page.reload()
    expect(page.locator("[data-lost]")).to_be_visible()
    expect(page.locator(".what")).to_contain_text("In for $600")
    table.later(1.5)
    table.cash_out("850")
    table.expect_waiting(3)
    expect(page.locator("[data-waiting]")).to_contain_text("Net +$250")
    assert tonight().buy_in == 20000

    table.later(6)
    signal.replies_to_lose = 1
    reconnect(table, signal)
    table.sent()

    session = tonight()
    assert signal.replies_lost == 1
    assert [(each.amount, each.at - table.began) for each in session.rebuys.all()] == [
        (20000, HOUR),
        (20000, 2 * HOUR),
    ]
    assert (session.began, session.seconds, session.net) == (table.began, 3.5 * HOUR, 25000)
    expect(page.locator("[data-said]")).to_contain_text("+$250.00")


def test_a_whole_session_offline_on_a_phone_that_then_corrects_its_clock(table, signal):
    go_offline(table, signal)
    table.go("/sessions/")
    table.start()
    for hours, button in [(2, "Pause"), (0.5, "Resume"), (1, "Rebuy")]:
        table.later(hours)
        table.tap(button)
        table.page.reload()
    expect(table.page.locator("[data-show=clock]")).to_have_text("3:00:00")
    table.cash_out("0")

    table.ahead = 0
    table.later(1)
    reconnect(table, signal)
    table.sent()

    session = tonight()
    assert (session.venue, session.big_blind, session.net) == ("Aria", 200, -40000)
    assert (session.began, session.seconds) == (table.began, 3 * HOUR)


def test_a_tap_whose_reply_was_lost_is_not_shown_twice(playing, signal):
    signal.replies_to_lose = 1000
    playing.tap("Rebuy")
    playing.expect_waiting(1)

    playing.page.reload()

    playing.expect_waiting(1)
    assert tonight().buy_in == 40000
    expect(playing.page.locator(".what")).to_contain_text("In for $400")


def test_a_hanging_connection_counts_as_no_signal(playing, signal):
    signal.set("hanging")
    playing.tap("Rebuy")
    playing.expect_waiting(1)

    playing.go("/sessions/")
    expect(playing.page.locator("[data-lost]")).to_be_visible()
    playing.tap("Rebuy")

    signal.set("up")
    playing.sent()
    assert tonight().buy_in == 60000


def test_a_page_that_is_only_slow_is_waited_for(table, monkeypatch):
    names_of = views.names_of
    monkeypatch.setattr(views, "names_of", lambda owner: time.sleep(5.5) or names_of(owner))

    table.go("/live/")

    expect(table.page.locator("[data-ready]")).to_be_visible()


def test_the_worker_leaves_downloads_posts_and_htmx_alone(table, monkeypatch):
    page = table.page
    table.go("/sessions/")
    with page.expect_response(lambda reply: "hx-request" in reply.request.headers) as filtered:
        page.locator(".filters select").first.select_option(index=1)
    table.go("/live/")
    with page.expect_response(lambda reply: reply.request.method == "POST") as posted:
        page.click(".foot button")
    assert not filtered.value.from_service_worker
    assert not posted.value.from_service_worker

    expect(page.locator("html")).to_have_attribute("lang", "pt-br")
    file = HttpResponse(b"a,b\n" * 9999, headers={"Content-Disposition": "attachment"})
    monkeypatch.setattr(views, "render", lambda *_: file)
    with page.expect_download() as download:
        page.evaluate("location.href = '/live/?as=file'")
    assert download.value.path().read_bytes() == b"a,b\n" * 9999


def test_a_new_csrf_token_is_fetched(playing):
    playing.page.context.clear_cookies(name="csrftoken")

    playing.tap("Rebuy")

    playing.sent()
    assert tonight().buy_in == 40000


def expire_with_a_rebuy_waiting(table):
    Login.objects.all().delete()
    table.tap("Rebuy")
    expect(table.page.locator("[data-expired]")).to_be_visible()
    assert "Aria" not in table.page.inner_text("#timers")
    table.page.get_by_role("link", name="Log in").click()
    expect(table.page.locator("#left-waiting")).to_be_visible()
    table.later(2)


def test_a_tap_is_sent_after_an_expired_login(playing):
    expire_with_a_rebuy_waiting(playing)

    playing.log_in("player")

    playing.sent()
    assert tonight().rebuys.get().at == playing.began


def test_another_login_finds_nothing_and_gets_nothing(playing, stranger):
    expire_with_a_rebuy_waiting(playing)

    playing.log_in("stranger")

    playing.page.wait_for_function("() => localStorage['pokerroll.choices']")
    assert "Aria" not in playing.storage()
    assert tonight().buy_in == 20000


def test_logging_out_warns_and_then_leaves_nothing(playing, signal):
    page, warnings = playing.page, []
    other_tab = page.context.new_page()
    other_tab.goto(f"{signal.url}/sessions/")
    playing.go("/sessions/")
    playing.go("/more/")
    signal.set("down")
    playing.tap("Rebuy")

    page.once("dialog", lambda dialog: (warnings.append(dialog.message), dialog.dismiss()))
    playing.tap("Log out")
    assert "have not been sent" in warnings[0]
    playing.expect_waiting(1)

    page.once("dialog", lambda dialog: (signal.set("up"), dialog.accept()))
    playing.tap("Log out")
    expect(page.locator("body.visitor")).to_be_visible()
    expect(other_tab.locator("body.visitor")).to_be_visible()
    assert playing.storage() == "{}"

    page.go_back()
    assert "Aria" not in page.content()
    go_offline(playing, signal)
    playing.go("/")
    expect(page.locator("[data-unknown]")).to_be_visible()
    assert "Aria" not in page.content()


@pytest.mark.parametrize(("choice", "net"), [("Apply mine anyway", 10000), ("Discard", 30000)])
def test_a_conflict_is_shown_until_it_is_settled(playing, signal, player, choice, net):
    signal.set("down")
    playing.tap("Rebuy")
    finish = {"id": "0" * 32, "action": "finish", "timer": str(tonight().uuid), "amount": "500"}
    assert Device(player).send(finish) is None

    signal.set("up")
    playing.go("/more/")
    question = playing.page.locator(".tap-question")
    expect(question).to_contain_text("finished on another device, with a net of +$300.00")
    playing.page.reload()
    expect(question).to_contain_text("Rebuy: $200")
    playing.page.once("dialog", lambda dialog: dialog.accept())
    playing.tap(choice)

    expect(question).to_have_count(0)
    playing.sent()
    assert tonight().net == net


def test_the_app_can_be_installed(table):
    devtools = table.page.context.new_cdp_session(table.page)

    problems = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]

    assert {each["errorId"] for each in problems} <= {"in-incognito"}
    assert devtools.send("Page.getAppManifest")["errors"] == []
