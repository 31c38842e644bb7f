from playwright.sync_api import expect

from tests.browser.test_accessibility import faults


def test_an_evenings_net_follows_its_backer_who_is_then_taken_off(open_page, player):
    player.switch_on("uses_staking")
    page = open_page(player=player, phone=True, service_workers="block")
    page.goto("/sessions/evening/")
    page.fill("[name=line0-buy_in]", "1000")
    page.fill("[name=line1-buy_in]", "1000")
    page.fill("[name=line1-cash_out]", "5000")
    page.click("#backer summary")
    for name, value in {"backer": "Ana", "percent": "50", "markup": "1.2"}.items():
        page.fill(f"[name={name}]", value)

    expect(page.locator("[data-net] b")).to_have_text("+$1,700.00")
    expect(page.locator("#backer summary")).to_contain_text("Ana 50%")
    page.click(".save .primary")
    expect(page.locator("#total-net")).to_have_text("+$1,700.00")

    page.goto("/sessions/?select=1")
    page.check("[data-tick-all] input")
    page.click("[name=from_log]")
    page.check("[value=take-off]")
    page.fill("[name=backer]", "Ana")
    page.press("[name=backer]", "Enter")
    expect(page.locator("#total-USD")).to_contain_text("+$1,300.00")
    assert faults(page) == []
    page.click("[name=seen]")
    expect(page.locator("#total-net")).to_have_text("+$3,000.00")
