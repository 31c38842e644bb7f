from sessions_log.models import Goals
from sessions_log.services.goals import save_goals
from tests.browser.test_accessibility import faults


def test_closing_a_day_on_a_phone_moves_the_months_limit(open_page, player, log):
    club = log.wallet("USD", "PPPoker", 800)
    save_goals(player, Goals(hours=40, month_loss_limit=300_00))
    player.switch_on("uses_balances")
    player.switch_on("uses_goals")
    page = open_page(player=player, phone=True, service_workers="block")
    page.goto("/")
    page.click("text=Close the day")
    page.fill("[name=date]", str(player.today()))
    page.fill(f"[name='{club.uuid}-balance']", "450")
    page.click(".wallet summary >> nth=0")
    page.fill(f"[name='{club.uuid}-reload']", "200")
    assert page.inner_text(".wallet output >> nth=0") == "−$550.00"

    with page.expect_navigation():
        page.click(".save button")
    assert page.inner_text("#net") == "−$550.00"
    assert faults(page) == []

    page.goto("/")
    assert "$250.00 past your loss limit" in page.inner_text("#goals")
    assert faults(page) == []
