import re
import time

import pytest
from playwright.sync_api import expect

from sessions_log.models import Period, Session
from tests import personas
from tests.notation.spellings import BIG_BLINDS, NOT_NUMBERS, ONE_READING, TWO_READINGS


def test_the_browser_reads_numbers_as_the_server_does(open_page, settings):
    page = open_page()
    page.goto("/")
    numbers = page.evaluate_handle("url => import(url)", f"{settings.STATIC_URL}js/numbers.js")

    def read(text, mark="."):
        return numbers.evaluate("(module, typed) => module.readNumber(...typed)", [text, mark])

    for text, value in ONE_READING:
        assert read(text) == read(text, ",") == {"value": float(value), "ambiguous": False}, text
    for text, mark, value in TWO_READINGS:
        assert read(text, mark) == {"value": float(value), "ambiguous": True}
    assert [text for text in NOT_NUMBERS if read(text)] == []
    for stakes, big_blind in BIG_BLINDS:
        found = numbers.evaluate("(module, stakes) => module.bigBlindOf(stakes)", stakes)
        assert found == (big_blind and float(big_blind)), stakes


def test_the_usual_session_is_three_fields_and_one_tap(open_page, log, player):
    log.session(venue="Club", game="Omaha", stakes="2/5", big_blind=5, result=1)
    page = open_page(phone=True, player=player)
    page.goto("/sessions/new/")
    for label, text in (("Buy-in", "500"), ("Cash-out", "750"), ("Hours", "4")):
        field = page.get_by_label(label, exact=True)
        expect(field).to_be_in_viewport(ratio=1)
        expect(field).to_have_attribute("inputmode", "decimal")
        field.fill(text)
    save = page.get_by_role("button", name="Save", exact=True)
    expect(save).to_be_in_viewport(ratio=1)
    save.dblclick()

    expect(page.locator("td.venue a")).to_have_text(["2/5 Omaha · Club"] * 2)
    expect(page.locator("td.big_blinds").first).to_have_text("+50.0")


def test_filtering_needs_no_reload_and_bulk_deleting_is_undone(open_page, log, player):
    log.first_example()
    page = open_page(player=player)
    page.goto("/sessions/")
    page.evaluate("window.sameDocument = true")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Where").select_option("live")
    expect(page.locator("td.net")).to_have_count(2)
    expect(page).to_have_url(re.compile(r"/sessions/\?where=live$"))
    assert page.evaluate("window.sameDocument")

    page.get_by_role("link", name="Select").click()
    page.get_by_label("All on this page").check()
    expect(page.get_by_text("Selected: 2")).to_be_visible()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("td.net")).to_have_count(2)


@pytest.mark.parametrize(("phone", "header"), [(True, "tr.day"), (False, "thead")])
def test_the_header_stays_in_sight(open_page, log, player, phone, header):
    for _ in range(30):
        log.session(result=1)
    page = open_page(phone=phone, player=player)
    page.goto("/sessions/")
    page.locator("tbody tr").last.scroll_into_view_if_needed()

    expect(page.locator(header)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("language", ["en", "pt-br"])
def test_the_totals_are_in_view_on_a_phone_with_a_timer_running(open_page, log, player, language):
    personas.demo_player(player)
    now = int(time.time())
    log.session(player.today().isoformat(), buy_in=200, periods=[Period(start=now - 3600)])
    player.language = language
    player.save()
    page = open_page(phone=True, player=player)
    for query in ("", "?period=last-year&where=live&q=casino"):
        page.goto(f"/sessions/{query}")
        dock = page.locator(".dock .timer").bounding_box()
        for name in ("[name=q]", "#total-net", "#total-sessions", "#total-hours", "#total-hourly"):
            expect(page.locator(name)).to_be_in_viewport(ratio=1)
            box = page.locator(name).bounding_box()
            assert box["y"] + box["height"] < dock["y"]
        assert page.evaluate("document.documentElement.scrollHeight") < 4500


def test_a_phone_sorts_and_selects_without_javascript(open_page, log, player):
    log.first_example()
    page = open_page(phone=True, player=player, java_script_enabled=False)
    page.goto("/sessions/")
    expect(page.get_by_role("checkbox")).to_have_count(0)
    page.locator(".sorting summary").click()
    page.get_by_role("link", name="Hourly").click()
    expect(page.locator("td.hourly").first).to_be_visible()
    expect(page.locator("td.hourly")).to_have_text(["+$37.50", "−$9.25", "−$30.00", ""])

    page.get_by_role("link", name="Select").click()
    page.locator("tbody tr").first.click()
    page.get_by_role("button", name="Delete").click()
    expect(page).to_have_url(re.compile(r"/sessions/\?sort=-hourly$"))
    assert log.summary().net == -153_50


def test_the_net_as_typed_is_the_net_that_is_saved_with_a_backer(open_page, player):
    player.switch_on("uses_staking")
    page = open_page(phone=True, player=player)
    page.goto("/sessions/new/")
    page.get_by_label("Tournament", exact=True).check()
    page.get_by_label("Buy-in", exact=True).fill("500")
    page.get_by_role("button", name="Re-entry").click()
    page.get_by_label("Prize", exact=True).fill("5000")
    page.get_by_text("Backers and swaps").click()
    page.get_by_role("button", name="Backer or swap").click()
    for label, text in (("Name", "Backer A"), ("Share (%)", "50"), ("Markup", "1.2")):
        page.get_by_label(label, exact=True).fill(text)

    expect(page.locator("[data-net]")).to_have_text("Net+$2,100.00Before backers +$4,000.00")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("td.net")).to_have_text("+$2,100.00")
    assert Session.objects.get().entries == 2


def test_an_evening_of_twenty_from_the_keyboard(open_page, log, player):
    page = open_page(player=player)
    page.goto("/sessions/evening/")
    page.locator("[name=start_time]").focus()
    for keys in ("1900", "2300"):
        page.keyboard.type(keys)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    for number in range(20):
        for keys, then in ((f"T{number}", "Tab"), ("11", "Tab"), ("21", "Enter")):
            page.keyboard.type(keys)
            page.keyboard.press(then)
    expect(page.locator("[data-net] b")).to_have_text("+$200.00")
    page.keyboard.press("Control+Enter")

    expect(page.get_by_text("20 tournaments saved.")).to_be_visible()
    assert log.summary().hourly == 50_00


def test_a_note_that_comes_back_with_an_unsaved_form_is_shown(open_page, player):
    page = open_page(phone=True, player=player)
    page.goto("/sessions/new/")
    page.fill("main [name=buy_in]", "100")
    page.get_by_text("Notes and tags").click()
    page.fill("[name=notes]", "Tired")
    page.goto("/sessions/")

    page.go_back()

    expect(page.locator("[name=notes]")).to_have_value("Tired")
    expect(page.locator("[name=notes]")).to_be_visible()
