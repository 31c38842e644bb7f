import re

from playwright.sync_api import expect

from tests.reports.careers import cash, save


def two_venues(log):
    cash(log, [200, -100] * 10, venue="Aria")
    cash(log, [-30], venue="Home", live=False)


def test_a_chart_is_read_by_keyboard_and_its_row_opens_the_sessions(open_page, player, log):
    two_venues(log)
    page = open_page(player=player)
    page.goto("/reports/?by=venue")
    page.get_by_role("img", name="The table below has the same figures").focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".legend")).to_have_text(re.compile(r"Aria.*\$1,000\.00"))
    page.keyboard.press("End")
    expect(page.locator(".legend")).to_have_text(re.compile(r"Home.*\$30\.00"))

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".log tbody tr")).to_have_count(20)


def test_charts_are_read_by_touch(open_page, player, log):
    two_venues(log)
    page = open_page(player=player, phone=True)
    for url, words in {
        "/reports/?by=venue": r"Home.*\$30\.00",
        "/reports/downswings/": r"Jan 20, 2024.*\$970\.00",
        "/": r"Jan 20, 2024.*\$970\.00",
    }.items():
        page.goto(url)
        area = page.locator(".u-over")
        area.tap(position={"x": area.bounding_box()["width"] - 2, "y": 40})
        expect(page.locator(".legend")).to_have_text(re.compile(words))


def test_a_filter_keeps_the_report_and_follows_to_the_next_tab(open_page, player, log):
    two_venues(log)
    page = open_page(player=player)
    page.goto("/reports/?by=venue")
    page.click(".filters summary")
    page.select_option("[name=where]", "online")

    expect(page.locator("#report tbody th")).to_have_text(["Home"])
    expect(page.locator(".chart canvas")).to_have_count(1)
    page.get_by_role("link", name="Calendar").click()
    expect(page.locator(".calendar a")).to_have_text(["1 −30"])


def test_long_names_and_large_sums_fit_a_phone_in_portuguese(open_page, player, log):
    player.language, player.currency = "pt-br", "BRL"
    player.save()
    names = dict.fromkeys(["venue", "stakes", "game"], "W" * 200)
    cash(log, [9_876_543.21, -1_234_567.89] * 12, **names)
    save(log, [{"kind": "tournament", "buy_in": 5_000_000_00, "cash_out": 0}] * 20)
    page = open_page(player=player, phone=True)
    tabs = ["?by=venue", "?by=buy_in", "calendar/", "risk/", "downswings/", "statement/"]
    for url in ["/", f"/reports/?game={'W' * 200}", *(f"/reports/{tab}" for tab in tabs)]:
        page.goto(url)

        assert page.evaluate("document.documentElement.scrollWidth") == 390, url
    boxes = [tab.bounding_box() for tab in page.locator(".tabs a").all()]
    assert len({box["y"] for box in boxes}) == 1
    assert boxes[-1]["x"] + boxes[-1]["width"] < 385


def test_the_statement_prints_on_one_sheet_without_the_site(open_page, player, log):
    log.first_example()
    page = open_page(player=player)
    page.goto("/reports/statement/")
    page.emulate_media(media="print")

    expect(page.get_by_role("navigation")).to_have_count(0)
    expect(page.get_by_role("columnheader", name="Cash-outs")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1

    page.emulate_media(media="screen")
    page.evaluate("() => { window.print = () => (document.title = 'printing') }")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printing")
