"""A tired thumb, a second device, and a browser that hides its time zone."""

import datetime as dt

import pytest
from playwright.sync_api import expect

from sessions_log.models import Session
from tests.browser.table import HOUR, Table
from tests.live.devices import Device


@pytest.fixture
def table(open_page, player, log, monkeypatch):
    """A $109 tournament is running, and the phone's browser says that it is in UTC."""
    player.time_zone = "America/Sao_Paulo"
    player.save()
    log.tournament(venue="Aria", name="Main", buy_in=109, cash_out=0)
    page = open_page(phone=True, player=player, service_workers="block", timezone_id="UTC")
    table = Table(page, monkeypatch)
    table.go("/sessions/new/")
    expect(page.locator("main .primary:visible")).to_have_text(["Save"])
    expect(page.locator("main [name=tap-amount]:visible")).to_have_count(0)
    table.tap("Start the timer")
    table.sent()
    return table


def tonight():
    return Session.objects.exclude(date="2026-01-03").get()


def double_tap(table, button):
    """Both clicks are made in the page, so that a busy machine cannot part them."""
    button.evaluate("""(button) => {
        const box = button.getBoundingClientRect();
        const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
        const click = { clientX, clientY, detail: 1, bubbles: true, cancelable: true };
        for (const event of [1, 2].map(() => new MouseEvent("click", click))) {
            document.elementFromPoint(clientX, clientY).dispatchEvent(event);
        }
    }""")
    table.sent()
    table.later(1)


def test_a_double_tap_counts_once(table):
    for name in ("Rebuy $109", "Rebuy $109", "Pause"):
        double_tap(table, table.page.get_by_role("button", name=name))

    assert (tonight().buy_in, tonight().state) == (32700, "paused")


def test_add_resumes_a_bagged_tournament_and_never_starts_it_twice(table):
    page = table.page
    expect(page.locator(".timer-shortcut")).to_be_hidden()
    table.later(7)
    page.click(".what")
    table.tap("Bag for another day")
    table.sent()
    table.later(17)

    page.reload()
    expect(page.locator(".timer-shortcut")).to_have_text(
        ["Resume the bagged tournamentMain · Aria"]
    )
    table.tap("Resume the bagged")
    expect(page.locator(".timer-shortcut")).to_be_hidden()
    table.later(2)
    table.cash_out("0")

    table.sent()
    assert (tonight().seconds, tonight().net) == (9 * HOUR, -10900)


def test_the_time_of_stopping_is_read_on_the_clock_of_the_phone(table):
    table.later(14)
    warning = table.page.get_by_text("Still playing?")
    expect(warning).to_be_visible()
    assert warning.bounding_box()["height"] < 20  # on one line
    table.cash_out("0")
    stopped = dt.datetime.fromtimestamp(table.began + 4 * HOUR, dt.UTC)

    table.page.locator("[name=tap-ended]").fill(f"{stopped:%Y-%m-%dT%H:%M}")
    table.tap("I stopped then")

    table.sent()
    assert tonight().seconds == 4 * HOUR - table.began % 60


def test_bounties_entered_on_the_laptop_are_in_the_cash_out(table):
    Session.objects.filter(pk=tonight().pk).update(bounties=2500)
    table.page.evaluate("dispatchEvent(new Event('online'))")
    expect(table.page.locator(".list [name=tap-bounties]")).to_have_value("25")

    table.cash_out("100")

    table.sent()
    assert tonight().net == 1600


def test_a_cash_out_during_a_break_replaces_another_without_the_break(table, player):
    table.later(3)
    table.tap("Pause")
    table.sent()
    table.later(0.5)
    finish = {"id": "0" * 32, "action": "finish", "timer": str(tonight().uuid), "amount": "500"}
    assert Device(player).send(finish) is None

    table.cash_out("550")
    table.tap("Apply mine anyway")

    table.sent()
    assert (tonight().seconds, tonight().net) == (3 * HOUR, 44100)


def test_discarding_a_start_takes_its_later_taps_with_it(table, log):
    chips = log.wallet("CHIPS", date="2099-01-01", rate=2)
    page = table.page
    table.go("/live/")
    page.get_by_text("A new game").click()
    page.get_by_label("Wallet").select_option(str(chips.uuid))
    page.get_by_label("Buy-in").fill("50")
    page.keyboard.press("Enter")
    expect(page.locator(".tap-question")).to_contain_text("No rate is known")
    table.tap("Rebuy")

    page.once("dialog", lambda dialog: dialog.accept())
    table.tap("Discard this action")

    assert "pokerroll.tap." not in table.storage()


def test_deleting_the_account_leaves_nothing_on_the_phone(table):
    page = table.page
    page.route("**/live/sync/*", lambda route: route.abort())
    table.tap("Rebuy")
    table.go("/accounts/delete/")
    page.fill("[type=password]", "river-card-42")
    page.keyboard.press("Enter")

    page.fill("main [name=name]", "a slip")
    table.tap("Delete my account")
    expect(page.locator(".errorlist")).to_be_visible()
    table.expect_waiting(1)
    page.fill("main [name=name]", "player")
    table.tap("Delete my account")

    expect(page.locator("body.visitor")).to_be_visible()
    page.wait_for_function("() => !localStorage.length")


def test_a_cash_out_can_be_a_sum(table):
    table.cash_out("200.10+50.20")
    table.sent()

    assert tonight().cash_out == 250_30


def test_the_form_says_what_the_rebuys_bring_the_buy_in_to(table):
    table.tap("Rebuy")
    table.sent()

    table.go(tonight().get_absolute_url())

    expect(table.page.locator("[data-in-all]")).to_contain_text("$218.00 in all")
