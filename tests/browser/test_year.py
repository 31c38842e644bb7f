"""The statement's diary, trips and the forms' fields for them."""

import datetime as dt
import re

import pytest
from playwright.sync_api import expect

from sessions_log.models import Movement
from tests import personas
from tests.browser.test_accessibility import faults
from tests.year.years import STATEMENT, full_year


@pytest.mark.parametrize("scripts", [True, False])
def test_a_folded_diary_prints_whole(open_page, player, scripts):
    player.switch_on("uses_taxes")
    personas.grinder(player, 400)  # over 29 days, so at least half are in the busier year
    page = open_page(player=player, java_script_enabled=scripts)
    page.goto(f"/reports/statement/?year={(player.today() - dt.timedelta(days=14)).year}")

    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) >= 4
    expect(page.locator("#diary details[open]")).to_have_count(0)


def test_a_trips_expense_and_its_pages_on_a_phone(open_page, player, log):
    full_year(log)
    page = open_page(player=player, phone=True)
    page.goto("/reports/trips/?tag=Vegas")
    page.get_by_role("link", name="Add an expense").click()
    page.get_by_label("Deposit").check()
    expect(page.get_by_label("Kind of expense")).to_be_hidden()
    expect(page.get_by_label("Tags")).to_be_visible()  # it would be saved, so it stays in view
    page.get_by_label("Expense", exact=True).check()
    page.get_by_label("Amount").fill("50")
    page.get_by_label("Kind of expense").select_option("food")
    found = faults(page)
    page.get_by_role("button", name="Save").click()

    expect(page.locator("#total")).to_have_text("+$1,100.00")
    assert Movement.objects.latest("pk").category == "food"
    found += faults(page)
    page.goto(f"{STATEMENT}&whose=all")
    assert found + faults(page) == []
