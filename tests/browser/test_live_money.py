"""Backers, tickets and the stop-loss on a phone, mostly with no signal."""

import json
import time
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from sessions_log.models import Session
from tests.browser.table import HOUR, Table
from tests.browser.test_accessibility import faults
from tests.browser.test_offline import go_offline, reconnect, signal  # noqa: F401
from tests.live.devices import tap
from tests.live.money_cases import NETS, STOP_LOSSES
from tests.live.test_funding import gift
from tests.live.test_stop_loss import set_limits
from tests.logbook import cents

SAID = "[aria-live] [data-said]"


@pytest.fixture
def table(open_page, player, log, signal, monkeypatch):  # noqa: F811
    """A phone in São Paulo at 22:00, which is the next day in UTC. It is not installed yet."""
    log.session(venue="Aria", stakes="1/2", buy_in=200, cash_out=0)
    page = open_page(phone=True, player=player, timezone_id="America/Sao_Paulo")
    table = Table(page, monkeypatch, signal.url)
    table.now = int(datetime(2026, 2, 2, 1, tzinfo=UTC).timestamp())
    table.later(0)
    table.signal = signal
    return table


def cut_off(table):
    table.install()
    go_offline(table, table.signal)
    table.page.reload()
    expect(table.page.locator("[data-lost]")).to_be_visible()


def press(table, name):
    table.later(0.1)
    table.tap(name)


def test_the_browser_counts_as_the_server_does(open_page, settings):
    page = open_page()
    page.goto("/")
    rules = page.evaluate_handle("url => import(url)", f"{settings.STATIC_URL}js/live/rules.js")

    def call(name, *values):
        return rules.evaluate("(rules, [name, values]) => rules[name](...values)", [name, values])

    def net_of(played, *rate):
        session = {"buy_in": cents(played.buy_in), "expenses": cents(played.expenses)}
        if played.cash_out is not None:
            session["cash_out"] = cents(played.cash_out)
        session["backers"] = [
            *({"kind": "sold", "percent": p, "markup": markup} for p, markup in played.sold),
            *(
                {"kind": "swap", "percent": p, "their_cash_out": cents(c)}
                for p, c in played.swapped
            ),
        ]
        return call("netOf", session, 100 if played.currency == "JPY" else 1, *rate)

    for name, (played, net) in NETS.items():
        assert net_of(played) == cents(net), name
    for name, (for_session, for_day, played, others, passed) in STOP_LOSSES.items():
        limits = {"session": cents(for_session), "day": cents(for_day)}
        own, *rest = ({"day": e.day, "cents": -net_of(e, e.rate, 1)} for e in [played, *others])
        expected = {limit: cents(loss) for limit, loss in passed.items()}
        assert call("passed", limits, own, rest) == expected, name


def test_offline_the_stop_loss_counts_the_taps_that_wait(table, log, player):
    page, said = table.page, table.page.locator(SAID)
    set_limits(player, day=700)
    log.session("2026-02-01", venue="Aria", stakes="1/2", buy_in=200, cash_out=50)
    wallet = log.wallet("USDT", rate="0.5")
    cut_off(table)

    page.get_by_text("A new game").click()
    page.select_option("select[name=tap-wallet]", str(wallet.uuid))
    page.fill(".other-game [name=tap-amount]", "400")
    press(table, "Start timer")
    table.later(1)
    table.cash_out("100")  # 150 lost before, and 300 × 0.5 now
    table.later(0.1)
    table.start()
    table.later(2)  # past midnight
    press(table, "Rebuy")
    expect(said.locator("span")).to_have_text("Rebuy: $200")  # 700 exactly

    page.reload()
    press(table, "Rebuy")
    expect(said).to_contain_text("the day is down $900, past your stop-loss of $700.")
    press(table, "Undo")
    expect(said).not_to_contain_text("stop-loss")

    # The server applies them all, and the phone never hears: they must not count twice.
    table.signal.replies_to_lose = 10**6
    reconnect(table, table.signal)
    deadline = time.monotonic() + 60
    while not table.signal.replies_lost:
        assert time.monotonic() < deadline, "the taps were never sent"
        page.wait_for_timeout(50)
    table.go("/live/")
    table.expect_waiting(6)
    press(table, "Rebuy")
    expect(said).to_contain_text("the day is down $900,")
    table.signal.replies_to_lose = 0
    table.sent()
    assert Session.objects.get(state="running").buy_in == 600_00


def test_a_loss_on_another_device_is_mentioned_with_the_reply(table, log, player):
    set_limits(player, day=500)
    table.go("/live/")
    table.start()
    table.sent()
    log.session("2026-02-01", result=-150)

    press(table, "Rebuy")

    expect(table.page.locator(SAID)).to_contain_text("the day is down $550,")


def test_offline_a_backer_and_a_ticket_that_is_spent_meanwhile(table, log, player):
    page = table.page
    player.switch_on("uses_staking")
    ticket = gift(player)
    cut_off(table)
    expect(page.locator(".usual-game .ticket")).to_be_hidden()

    page.get_by_text("A new game").click()
    form = page.locator(".other-game")
    form.get_by_text("Tournament", exact=True).click()
    form.get_by_label("Paid with").select_option(label="Million · $109.00")
    form.get_by_text("With a backer").click()
    form.get_by_label("Share (%)").fill("33.3333")
    form.get_by_label("Markup").fill("1.2")
    press(table, "Start timer")
    expect(form.locator("[name=tap-backer]")).to_be_focused()  # it has no name yet
    page.keyboard.type("Rui")
    assert faults(page) == []
    press(table, "Start timer")
    expect(page.locator(".what")).to_contain_text("Rui 33.3333% · Ticket")
    expect(form.locator("[name=tap-backer]")).to_have_value("")
    expect(form.locator("[name=tap-ticket] option")).to_have_text(["Money"])

    table.later(3)
    table.tap("Cash out")
    page.keyboard.type("1000")
    # Rui pays 43.60 and gets 333.33.
    expect(page.locator("output")).to_have_text("Net +$601.27 Before backers +$891")
    table.tap("Finish the session")
    log.tournament(name="Sunday", buy_in=109, cash_out=0, paid_with=ticket)
    reconnect(table, table.signal)
    expect(page.get_by_role("alert")).to_contain_text("already paid for “Sunday”")
    press(table, "Pay with money instead")

    expect(page.locator(SAID)).to_contain_text("Saved: +$601.27.")
    session = Session.objects.get(name="Million")
    assert (session.seconds, session.paid_with) == (3 * HOUR, None)


def test_taps_left_by_the_first_release_still_show_and_apply(table, player):
    set_limits(player, session=300)
    table.install()
    go_offline(table, table.signal)
    start = tap("start", amount="200", kind="cash", venue="Club")
    rebuy = tap("rebuy", start["timer"], "21:00", amount="200")
    for order, fields in enumerate([start, rebuy], 1):
        fields |= {"at": table.now, "zone": "America/Sao_Paulo", "language": "en"}
        kept = {"fields": fields, "order": order, "cents": 200_00, "currency": "USD"}
        stored = f"pokerroll.tap.{fields['id']}", json.dumps(kept | {"title": "Club", "label": "…"})
        table.page.evaluate("([key, tap]) => localStorage.setItem(key, tap)", list(stored))

    press(table, "Rebuy")
    expect(table.page.locator(SAID)).to_contain_text("has cost $600 so far")
    reconnect(table, table.signal)
    table.sent()

    assert Session.objects.get(venue="Club").buy_in == 600_00
