"""The calculators as a visitor uses them."""

import re

import pytest
from playwright.sync_api import expect

from calculators import gate
from calculators.catalogue import FAMILIES

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(
    ("phone", "locale", "worth"),
    [(True, "pt-BR", "38,39 / 32,75 / 28,86"), (False, "en-US", "38.39 / 32.75 / 28.86")],
)
def test_the_answer_and_the_address_follow_the_typing(open_page, phone, locale, worth):
    page = open_page(phone=phone, locale=locale, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/calculators/icm/?stacks=500+3000+2000&payouts=100")
    page.get_by_role("button", name="50/30/20").click()
    stacks = page.locator("[name=stacks]")
    stacks.focus()
    stacks.evaluate("field => field.setSelectionRange(3, 3)")
    page.keyboard.type("0")

    expect(page.locator("#answer")).to_contain_text(worth)
    expect(page).to_have_url(re.compile(r"/icm/\?stacks=5000\+3000\+2000&payouts=50\+30\+20$"))
    expect(stacks).to_be_focused()
    assert stacks.evaluate("field => field.selectionStart") == 4
    expect(page.locator(".chart canvas")).to_have_count(1)
    page.locator("[data-copy]").click()
    assert page.evaluate("navigator.clipboard.readText()") == page.url


def test_charts_are_drawn_where_the_browsers_language_is_no_valid_tag(open_page):
    page = open_page()
    page.add_init_script("Object.defineProperty(navigator, 'language', {value: 'en-US@posix'})")
    page.goto("/calculators/icm/")

    expect(page.locator(".chart canvas")).to_have_count(1)


def test_the_answer_stays_in_view_above_a_keyboard(open_page):
    page = open_page(phone=True)
    page.set_viewport_size({"width": 390, "height": 420})
    page.goto("/calculators/risk-of-ruin/")
    page.fill("[name=sample]", "50k")

    expect(page.locator("#answer")).to_contain_text("24.62%")
    expect(page.locator("#answer")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("[name=sample]")).to_be_in_viewport()


def test_a_mistake_shows_at_its_field_until_it_is_put_right(open_page):
    page = open_page()
    page.goto("/calculators/risk-of-ruin/")
    deviation = page.locator("[name=std_dev]")
    deviation.fill("0")
    expect(deviation).to_have_accessible_description("This must be above zero.")
    expect(page.locator("#results")).to_be_empty()

    deviation.fill("90")
    deviation.press("Enter")
    expect(page.locator("#answer")).to_contain_text("8.47%")
    expect(deviation).to_have_attribute("aria-invalid", "false")


def test_a_large_field_is_paged_and_searched(open_page):
    page = open_page(phone=True)
    page.goto("/calculators/icm/")
    page.fill("[name=stacks]", "\n".join(f"name{n} {n}000" for n in range(1, 301)))
    page.get_by_label("Next page").click()
    expect(page.locator(".wide tbody th").first).to_contain_text("name51")
    expect(page.get_by_label("Next page")).to_be_focused()

    page.fill("[name=find]", "name277")
    expect(page.locator(".wide tbody th")).to_have_text(["name277 277,000"])
    expect(page.locator("#results")).to_contain_text("too long for a link")


def test_a_busy_server_is_asked_again(open_page, monkeypatch):
    monkeypatch.setattr(gate, "heavy_work", gate.Gate(queue_size=0))
    page = open_page()
    page.goto("/calculators/icm/")
    page.fill("[name=stacks]", "50 x 1000")
    expect(page.locator("#answer")).to_contain_text("Other large calculations")
    expect(page.locator("#unreachable")).to_be_hidden()

    gate.heavy_work.queue_size = 1
    expect(page.locator("#answer")).to_contain_text("worth 2.00")


def test_it_works_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/calculators/risk-of-ruin/")
    page.fill("[name=bankroll]", "4000")
    page.press("[name=bankroll]", "Enter")

    expect(page.locator("#answer")).to_contain_text("0.72%")  # 8.47% squared
    assert page.url.endswith("?win_rate=5&std_dev=90&bankroll=4000")


def test_a_chart_can_be_read_by_keyboard(open_page):
    page = open_page()
    page.goto("/calculators/icm/")
    page.locator(".chart canvas").wait_for()
    page.locator(".chart .plot").press("ArrowRight")

    expect(page.locator(".chart .legend")).to_contain_text("ICM equity 38.39")


def test_nothing_scrolls_sideways_on_a_phone(open_page):
    page = open_page(phone=True, locale="pt-BR")
    table = f"stacks={'W' * 40}:91000000;" + ";".join(f"{n}000000" for n in range(1, 10))
    big = f"?{table}&payouts=10000000+6000000+4000000"
    addresses = [
        *(
            each.link(mode.mode)
            for family in FAMILIES
            for each in family.calculators
            for mode in each.modes
        ),
        *(each.path + big for each in FAMILIES[0].calculators),
    ]
    too_wide = []
    for address in addresses:
        page.goto(address)
        boxes = page.locator("html, .scroll")
        if boxes.evaluate_all("all => all.some(box => box.scrollWidth > box.clientWidth)"):
            too_wide.append(address)

    assert too_wide == []


def test_a_link_that_met_a_busy_server_is_asked_again(open_page, monkeypatch):
    monkeypatch.setattr(gate, "heavy_work", gate.Gate(queue_size=0))
    page = open_page()
    page.goto("/calculators/icm/?stacks=50x1000&payouts=100")
    expect(page.locator("[name=stacks]")).to_have_value("50x1000")

    gate.heavy_work.queue_size = 1
    expect(page.locator("#answer")).to_contain_text("worth 2.00")


def test_a_phone_opens_on_the_deal_and_typing_does_not_move_the_form(open_page):
    page = open_page(phone=True)
    page.goto("/calculators/deal/")
    expect(page.locator(".deal tbody tr").last).to_be_in_viewport(ratio=0.99)

    page.get_by_role("link", name="Change stacks and payouts").click()
    stacks = page.locator("[name=stacks]")
    stacks.focus()
    top = stacks.bounding_box()["y"]
    stacks.fill("6 5 4 3 2 1")
    expect(page.locator(".deal tbody tr")).to_have_count(6)
    assert stacks.bounding_box()["y"] == pytest.approx(top, abs=2)
