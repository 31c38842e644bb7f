import pytest
from playwright.sync_api import expect

from sessions_log.models import Session

URL = "/sessions/evening/"


@pytest.fixture
def _sunday(log):
    euros = log.wallet("EUR", "Wina")
    online = {"date": "2026-01-04", "live": False, "cash_out": 0}
    log.tournament(**online, name="Mini", buy_in=15, entries=3, venue="Winamax", wallet=euros)
    log.tournament(**online, name="Mini Main", buy_in=22, venue="Stars")


def saved():
    sessions = Session.objects.filter(date="2026-01-11").order_by("pk")
    return list(sessions.values_list("name", "venue", "wallet__currency", "own_change", "place"))


@pytest.mark.usefixtures("_sunday")
def test_a_known_name_fills_its_line_and_never_over_what_is_typed(open_page, player):
    page = open_page(player=player)
    page.goto(URL)
    page.fill("[name=date]", "2026-01-11")
    page.focus("[name=line0-name]")
    page.keyboard.type("mini\nMini Main\nMini Mainly")
    expect(page.locator(".tournament summary").first).to_have_text("Winamax · Wina (EUR)")
    expect(page.locator("[name=line2-buy_in]")).to_have_value("")
    page.fill("[name=line2-buy_in]", "7")
    page.fill("[name=line2-name]", "Mini")  # seven dollars must not become seven euros
    page.fill("[name=line3-buy_in]", "20")
    page.fill("[name=line3-name]", "Mini Main")
    expect(page.locator("[data-net] b")).to_have_text("−€5.00 · −$49.00")
    page.keyboard.press("Control+Enter")

    expect(page.get_by_text("4 tournaments saved.")).to_be_visible()
    assert [each[1:4] for each in saved()] == [
        ("Winamax", "EUR", -5_00),
        ("Stars", "USD", -22_00),
        ("Stars", "USD", -7_00),
        ("Stars", "USD", -20_00),
    ]


@pytest.mark.usefixtures("_sunday")
def test_a_site_brings_its_currency_and_a_price_goes_with_its_name(open_page, player):
    page = open_page(player=player)
    page.goto(URL)
    page.fill("[name=venue]", "winamax")
    page.fill("[name=line0-buy_in]", "10")
    expect(page.locator("[data-net] b")).to_have_text("−€10.00")
    page.fill("[name=venue]", "Stars")  # ten euros must not become ten dollars
    expect(page.locator("[data-net] b")).to_have_text("−€10.00")

    page.fill("[name=line1-name]", "Mini")
    page.fill("[name=line1-cash_out]", "45")
    expect(page.locator("[name=line1-buy_in]")).to_have_value("5")
    page.fill("[name=line1-name]", "Mini Main")
    expect(page.locator("[name=line1-buy_in]")).to_have_value("")


@pytest.mark.usefixtures("_sunday")
@pytest.mark.parametrize("scripts", [True, False])
def test_last_sunday_on_a_phone(open_page, player, scripts):
    page = open_page(phone=True, player=player, java_script_enabled=scripts)
    page.goto(URL)
    page.fill("[name=date]", "2026-01-11")
    page.fill("[name=line0-name]", "New")
    page.fill("[name=line0-buy_in]", "3")
    page.get_by_role("button", name="Same as last Sunday" if scripts else "Same as last").tap()
    expect(page.get_by_text("Filled in 2 tournaments")).to_be_visible()
    page.check("[name=line2-skip]")
    page.fill("[name=line1-cash_out]", "45")
    page.locator(".tournament summary").nth(1).tap()
    page.fill("[name=line1-place]", "9")
    if scripts:
        page.reload()  # the draft comes back whole
        expect(page.locator("[data-net]")).to_contain_text("2 tournaments")
        expect(page.locator("[name=line1-place]")).to_be_visible()
        expect(page.locator(".tournament details[open]")).to_have_count(1)
    page.press("[name=line1-place]", "Control+Enter" if scripts else "Enter")

    expect(page.get_by_text("2 tournaments saved.")).to_be_visible()
    assert saved() == [("New", "Stars", "USD", -3_00, None), ("Mini", "Winamax", "EUR", 40_00, 9)]
