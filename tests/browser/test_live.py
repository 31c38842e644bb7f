import datetime as dt

import pytest
from playwright.sync_api import expect

from sessions_log.models import Session
from tests.browser.table import HOUR, Table


@pytest.fixture
def sit_down(open_page, player, log, monkeypatch):
    log.session(venue="Aria", game="NLH", stakes="1/2", buy_in=200, cash_out=0)

    def sit_down(**options):
        page = open_page(phone=True, player=player, service_workers="block", **options)
        table = Table(page, monkeypatch)
        table.go("/live/")
        return table

    return sit_down


def tonight():
    return Session.objects.exclude(date="2026-01-03").get()


def test_rebuys_are_one_tap_changeable_and_undoable(sit_down):
    table = sit_down()
    page = table.page
    page.locator(".usual-game button").dblclick()
    table.go("/")

    table.tap("Rebuy $200")
    page.locator("[data-said]").get_by_role("button", name="Undo").click()
    page.click(".what")
    page.get_by_label("Another amount").fill("75.5")
    page.keyboard.press("Enter")
    table.tap("Rebuy $75.50")

    table.tap("Cash out")
    page.keyboard.type("300")
    expect(page.locator(".finish output")).to_have_text("Net −$51")
    page.keyboard.press("Enter")
    table.sent()
    assert (tonight().buy_in, tonight().net) == (35100, -5100)
    expect(page.locator("#results")).to_contain_text("−$251.00")


@pytest.mark.parametrize("path", ["/", "/calculators/"])
def test_the_usual_game_is_two_taps_from_any_page(sit_down, path):
    table = sit_down()
    table.go(path)

    table.page.get_by_role("link", name="Add", exact=True).tap()
    table.page.get_by_role("button", name="Start the timer $200.00 · 1/2 NLH · Aria").tap()

    expect(table.page.locator(".dock .what")).to_contain_text("1/2 NLH · Aria")
    table.sent()
    assert (tonight().state, tonight().buy_in) == ("running", 20000)


def test_the_tap_that_closes_a_sheet_presses_nothing_behind_it(sit_down):
    table = sit_down()
    table.start()
    page = table.page
    rebuy = page.get_by_role("button", name="Rebuy $200").bounding_box()
    table.tap("Cash out")

    for total in ("$200", "$400"):
        page.touchscreen.tap(rebuy["x"] + 20, rebuy["y"] + 20)
        expect(page.locator(".sheet:visible")).to_have_count(0)
        expect(page.locator(".what")).to_contain_text(f"In for {total}")


def test_a_mistyped_amount_is_refused_at_once(sit_down):
    table = sit_down()
    table.start()
    table.sent()

    table.cash_out("5oo")

    expect(table.page.locator(".finish [name=tap-amount]:invalid")).to_be_visible()
    assert "pokerroll.tap." not in table.storage()


def test_in_portuguese_a_tournament_is_bagged_and_resumed(sit_down):
    table = sit_down(locale="pt-BR")
    page = table.page
    page.get_by_text("Um jogo novo").click()
    page.get_by_label("Torneio", exact=True).check()
    page.get_by_label("Buy-in").fill("1.500")
    page.keyboard.press("Enter")
    table.sent()
    table.later(7)
    table.tap("Add-on")
    page.click(".what")
    table.tap("Ensacar")
    table.sent()
    table.later(20)
    table.tap("Retomar")
    table.sent()
    table.later(2)
    table.tap("Cash-out")
    page.keyboard.type("4.000,50")
    page.get_by_label("Bounties", exact=True).fill("100")
    table.tap("Encerrar")

    table.sent()
    session = tonight()
    assert (session.entries, session.seconds, session.net) == (1, 9 * HOUR, 110050)


def test_a_phone_that_sleeps_before_it_reads_a_reply_keeps_the_right_time(sit_down):
    table = sit_down()
    table.page.wait_for_function("() => localStorage['pokerroll.choices']")

    def fall_asleep(route):
        reply = route.fetch()
        table.later(2)
        route.fulfill(response=reply)

    table.page.route("**/live/sync/*", fall_asleep, times=1)
    table.start()
    table.sent()
    table.cash_out("0")

    table.sent()
    assert tonight().seconds == 2 * HOUR


def test_a_timer_left_overnight_asks_when_play_stopped(sit_down):
    table = sit_down(timezone_id="Etc/GMT+3")
    table.start()
    table.sent()
    table.later(14)
    expect(table.page.get_by_text("Still playing?")).to_be_visible()

    table.cash_out("0")
    stopped = dt.datetime.fromtimestamp(table.began + 4 * HOUR - 3 * HOUR, dt.UTC)
    table.page.get_by_label("End", exact=True).fill(f"{stopped:%Y-%m-%dT%H:%M}")
    table.tap("I stopped then")

    table.sent()
    assert tonight().seconds == 4 * HOUR - table.began % 60


def test_three_timers_take_one_row_and_cover_neither_save_nor_the_navigation(sit_down):
    table = sit_down()
    for _ in range(3):
        table.start()
        table.sent()
        table.page.reload()

    table.go("/sessions/new/")

    expect(table.page.locator(".timer:visible")).to_have_count(1)
    save, dock, bar = (table.page.locator(x).bounding_box() for x in (".save", ".dock", ".nav"))
    assert save["y"] + save["height"] <= dock["y"] + 1
    assert dock["y"] + dock["height"] <= bar["y"] + 1
    table.page.click(".others")
    expect(table.page.locator(".timer:visible")).to_have_count(3)


def test_with_no_script(open_page, player, log):
    log.session(venue="Aria", buy_in=200, cash_out=0)
    page = open_page(phone=True, player=player, java_script_enabled=False)
    page.goto("/live/")
    page.click(".usual-game button")
    page.goto("/more/")

    for name in ("Rebuy", "Pause", "Resume", "Cash out"):
        page.get_by_role("button", name=name).first.click()
    page.fill(".finish [name=tap-amount]", "450")
    page.get_by_role("button", name="Finish the session").click()

    expect(page.get_by_text("Saved: +$50.00.")).to_be_visible()
    assert (page.url.endswith("/more/"), tonight().periods.count()) == (True, 2)


def test_with_no_storage_the_forms_post(open_page, player, log):
    log.session(venue="Aria", buy_in=200, cash_out=0)
    page = open_page(player=player)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.goto("/live/")

    page.click(".usual-game button")

    expect(page.get_by_text("Timer started.")).to_be_visible()


def test_when_the_storage_fills_up_a_timer_that_the_script_drew_posts(sit_down):
    table = sit_down()
    table.go("/sessions/new/")
    table.tap("Start the timer")
    table.sent()
    table.page.evaluate("() => { Storage.prototype.setItem = () => { throw 'full' } }")
    table.page.evaluate("addEventListener('error', (event) => event.preventDefault())")

    with table.page.expect_navigation():
        table.tap("Rebuy $200")

    assert (table.page.url.endswith("/sessions/new/"), tonight().buy_in) == (True, 40000)
