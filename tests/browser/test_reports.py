import re

import pytest
from playwright.sync_api import expect

from tests import personas
from tests.reports.careers import cash, save


def two_venues(log):
    cash(log, [200, -100] * 10, venue="Aria")
    cash(log, [-30], venue="Home", live=False)


def four_months(log):
    for month, result in enumerate([500, -30, 200, -400], 1):
        log.session(f"2025-0{month}-01", result=result)


def pixels(page, token):
    """How many of the chart's pixels have a token's colour."""
    page.locator(".chart canvas").wait_for()
    return page.evaluate(
        """async (token) => {
          await new Promise(requestAnimationFrame);
          const canvas = document.querySelector(".chart canvas");
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          const hex = getComputedStyle(document.body).getPropertyValue(token).trim();
          const rgb = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
          let count = 0;
          for (let at = 0; at < data.length; at += 4)
            count += data[at + 3] > 250 && rgb.every((v, i) => Math.abs(data[at + i] - v) < 3);
          return count;
        }""",
        token,
    )


def test_a_chart_is_read_by_keyboard_and_its_losses_have_their_colour(open_page, player, log):
    four_months(log)
    page = open_page(player=player)
    page.goto("/reports/?by=month")

    assert pixels(page, "--loss") / pixels(page, "--win") == pytest.approx(430 / 700, abs=0.04)
    page.get_by_role("img", name="The table below has the same figures").focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".legend")).to_have_text(re.compile(r"Jan 2025.*\$500\.00"))
    page.keyboard.press("End")
    expect(page.locator(".legend")).to_have_text(re.compile(r"Apr 2025.*−\$400\.00"))


def test_a_lone_bar_that_was_hidden_is_drawn_whole_when_shown(open_page, player, log):
    four_months(log)
    page = open_page(player=player)
    page.goto("/reports/?by=month")
    page.evaluate("""() => {
      const old = document.querySelector(".chart"), chart = old.cloneNode(true);
      const spec = JSON.parse(old.dataset.chart);
      spec.x = { values: [0], names: ["Aria"] };
      spec.series[0].values = [100];
      chart.dataset.chart = JSON.stringify(spec);
      chart.firstElementChild.replaceChildren();
      chart.hidden = true;
      old.replaceWith(chart);
    }""")
    page.evaluate("document.querySelector('.chart').hidden = false")

    assert pixels(page, "--win") > 100 * 100


def test_a_bar_opens_its_sessions_by_keyboard(open_page, player, log):
    two_venues(log)
    page = open_page(player=player)
    page.goto("/reports/?by=venue")
    page.get_by_label("Net by").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")

    expect(page).to_have_url(re.compile(r"/sessions/\?venue=Aria&show=sessions"))


def test_charts_are_read_by_touch(open_page, player, log):
    two_venues(log)
    page = open_page(player=player, phone=True)
    for url, words in {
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
    page.goto("/reports/?by=weekday")
    page.get_by_label("Net by").select_option("venue")
    expect(page.locator(".nets .title")).to_have_text(["Aria", "Home"])
    page.click(".filters summary")
    page.select_option("[name=where]", "online")

    expect(page.locator("#report tbody th")).to_have_text(["Home"])
    expect(page.locator(".nets .title")).to_have_text(["Home"])
    page.get_by_role("link", name="Calendar").click()
    expect(page.locator(".calendar a")).to_have_text(["1 −30"])


def test_the_picker_works_without_javascript_and_keeps_the_filters(open_page, player, log):
    two_venues(log)
    page = open_page(player=player, java_script_enabled=False)
    page.goto("/reports/?where=online&by=month")
    page.get_by_label("Net by").select_option("month")
    page.get_by_role("button", name="Show").click()

    expect(page).to_have_url(re.compile(r"\?by=month&where=online$"))
    expect(page.locator(".nets a")).to_have_text([re.compile(r"Jan 2024\s+−\$30\.00")])


def test_the_demos_risk_is_short_and_opens_on_its_reasons(open_page, player):
    personas.demo_player(player)
    page = open_page(player=player, phone=True)
    page.goto("/reports/risk/")
    stake = page.locator(".stake").first

    assert page.evaluate("document.documentElement.scrollHeight") < 1700
    assert len(page.inner_text("body").split()) < 250
    expect(stake.get_by_text("If the win rate is exact")).to_be_hidden()
    stake.locator("summary").click()
    expect(stake.get_by_text("If the win rate is exact")).to_be_visible()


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
    personas.demo_player(player)  # a full year, with every kind of note
    page = open_page(player=player)
    page.goto(f"/reports/statement/?year={player.today().year - 1}")
    page.emulate_media(media="print")

    expect(page.get_by_role("navigation")).to_have_count(0)
    expect(page.get_by_role("columnheader", name="Cash-outs")).to_be_visible()
    expect(page.locator("p", has_text="It computes no tax.")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1

    page.emulate_media(media="screen")
    page.evaluate("() => { window.print = () => (document.title = 'printing') }")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printing")


def test_the_period_applies_without_javascript(open_page, player, log):
    two_venues(log)
    page = open_page(player=player, java_script_enabled=False)
    page.goto("/reports/")
    page.get_by_label("Period").select_option("7-days")
    page.get_by_role("button", name="Apply").click()

    expect(page.get_by_text("Nothing matches")).to_be_visible()


def test_a_range_has_a_phones_whole_width(open_page, player, log):
    two_venues(log)
    page = open_page(player=player, phone=True)
    page.goto("/reports/?by=venue")

    assert page.locator("#report .range svg").bounding_box()["width"] > 300


@pytest.mark.parametrize("url", ["/reports/", "/sessions/"])
def test_large_text_does_not_cut_the_period(open_page, player, log, url):
    two_venues(log)
    page = open_page(player=player, phone=True, locale="pt-BR")
    sizes = {"fontSizes": {"standard": 32}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    page.goto(f"{url}?period=30-days")
    spare = page.locator(".period select").evaluate("""(select) => {
      const style = getComputedStyle(select);
      const ruler = document.createElement("canvas").getContext("2d");
      ruler.font = `${style.fontSize} ${style.fontFamily}`;
      const padding = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
      return select.clientWidth - padding - ruler.measureText(select.selectedOptions[0].text).width;
    }""")

    assert spare > -1
    assert page.evaluate("document.documentElement.scrollWidth") == 390
