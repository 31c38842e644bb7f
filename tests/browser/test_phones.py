"""What a phone lacks: a steady signal, some keys, a Back button, or a new browser."""

import pytest
from django.http import HttpResponse
from playwright.sync_api import expect

from sessions_log.live import views
from sessions_log.models import Session
from tests.browser.table import HOUR, Signal, Table

SAFARI_15 = """
    delete AbortSignal.timeout;
    delete HTMLFormElement.prototype.requestSubmit;
"""
# The first share is refused, as it is when the download outlasts the tap.
INSTALLED_ON_AN_IPHONE = """
    let tries = 0;
    navigator.standalone = true;
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
        if (!tries++) throw new DOMException("", "NotAllowedError");
        window.shared = [file.name, await file.text()];
    };
"""


@pytest.fixture
def signal(live_server):
    signal = Signal(live_server.thread.port)
    yield signal
    signal.close()


@pytest.fixture
def table(open_page, player, log, signal, monkeypatch):
    log.session(kind="tournament", name="Main", venue="Aria", buy_in=200, cash_out=0)
    page = open_page(phone=True, player=player)
    page.add_init_script(SAFARI_15)
    page.add_init_script("navigator.storage.persist = async () => (window.persisted = true)")
    table = Table(page, monkeypatch, signal.url)
    table.install()
    return table


def tonight():
    return Session.objects.exclude(date="2026-01-03").get()


def test_a_bagged_tournament_is_offered_to_resume_and_not_to_start(table, signal):
    page = table.page
    table.start()
    page.click(".what")
    table.later(1)
    table.tap("Bag for another day")
    expect(page.locator(".usual-game")).to_be_hidden()
    table.sent()

    signal.set("down")
    page.reload()

    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    expect(page.locator(".usual-game")).to_have_count(1)
    expect(page.locator(".usual-game")).to_be_hidden()


def test_a_rebuy_ends_a_pause_and_undo_pauses_again(table):
    table.start()
    for button in ("Pause", "Rebuy"):
        table.later(1)
        table.tap(button)
    expect(table.page.locator("[data-said]")).to_contain_text("Rebuy: $200 · Resumed")
    table.sent()
    assert tonight().state == "running"

    table.later(0.001)
    table.page.click("[data-said] button")
    table.sent()
    assert (tonight().state, tonight().buy_in, tonight().seconds) == ("paused", 200_00, HOUR + 4)


@pytest.mark.parametrize(
    ("headers", "shown"), [({}, "No signal."), ({"PokerRoll-Busy": "1"}, "Unavailable")]
)
def test_only_a_proxys_503_counts_as_no_signal(table, monkeypatch, headers, shown):
    reply = HttpResponse("Unavailable", status=503, headers=headers)
    monkeypatch.setattr(views, "render", lambda *_: reply)
    monkeypatch.setattr(views, "JsonResponse", lambda *_: reply)

    table.go("/live/")

    expect(table.page.get_by_text(shown).first).to_be_visible()


def test_the_timer_page_asks_for_persistent_storage(table):
    assert table.page.evaluate("window.persisted")


@pytest.mark.parametrize("status", [None, 200, 429, 503])
def test_a_stale_answer_is_covered_and_worked_out_again(open_page, status):
    page = open_page(phone=True)
    page.goto("/calculators/icm/?stacks=5000+3000+2000&payouts=100")
    expect(page.locator("#answer .headline")).to_contain_text("50.00")
    page.route("**/icm/*", lambda route: route.fulfill(status=status) if status else route.abort())

    page.get_by_role("button", name="50/30/20").click()
    expect(page.locator("#answer")).to_contain_text("No answer yet for these figures")
    expect(page.locator("#answer .headline")).to_be_hidden()
    expect(page.locator("#results > *").first).to_have_css("opacity", "0.35")
    page.unroute("**/icm/*")

    expect(page.locator("#answer").get_by_text("38.39")).to_be_visible()
    expect(page.locator("[data-stale], .stale")).to_have_count(0)


def test_a_sum_and_hours_get_their_missing_key(open_page, player):
    page = open_page(phone=True, player=player)
    page.goto("/sessions/new/")
    expect(page.locator(".pad-key")).to_have_count(0)

    for name, before, after in [("buy_in", "300", "200"), ("hours", "2", "30")]:
        page.tap(f"main [name={name}]")
        page.keyboard.type(before)
        page.tap(".pad-key")
        page.keyboard.type(after)

    expect(page.locator("main [name=buy_in]")).to_have_value("300+200")
    expect(page.locator("main [name=hours]")).to_have_value("2:30")


def test_the_installed_app_on_an_iphone_shares_a_file_and_stays_on_its_page(open_page, player, log):
    log.session(venue="Aria", result=5)
    page = open_page(phone=True, player=player)
    page.add_init_script(INSTALLED_ON_AN_IPHONE)
    page.goto("/export/")

    page.get_by_role("link", name="Plain table").click()
    page.get_by_role("button", name="Keep the file").click()

    expect(page.locator("#download")).to_be_hidden()
    name, text = page.evaluate("window.shared")
    assert name == f"pokerroll-{player.today()}.csv"
    assert "Aria" in text
