import pytest
from playwright.sync_api import expect

from sessions_log.forms.filters import PERIODS
from tests import personas


def is_in_view(page, selector):
    """Whether all of it is on the first screen, above the timer and the navigation."""
    box = page.locator(selector).bounding_box()
    floor = page.locator(".dock").bounding_box()["y"]
    return box["y"] >= 0 and box["y"] + box["height"] <= floor and box["x"] + box["width"] <= 390


@pytest.mark.parametrize("locale", ["en-US", "pt-BR"])
def test_net_hourly_and_bankroll_are_in_view_with_a_timer_running(open_page, player, log, locale):
    personas.demo_player(player)
    log.session(str(player.today()), 3, result=50)
    page = open_page(phone=True, locale=locale, player=player)
    page.goto("/")
    assert page.evaluate("document.documentElement.scrollHeight") < 1900
    assert len(page.inner_text("body").split()) < 220

    page.goto("/live/")
    page.locator(".usual-game button[value=start]").nth(1).click()
    expect(page.locator(".timer")).to_be_visible()
    for period, _label in PERIODS:
        page.goto(f"/?period={period}")
        expect(page.locator(".dock .timer")).to_be_visible()
        assert [
            name for name in ("net", "hourly", "bankroll") if not is_in_view(page, f"#{name}")
        ] == []


def test_the_chart_switches_and_a_hint_opens(open_page, player):
    personas.live_regular(player, 30)
    page = open_page(phone=True, player=player)
    page.goto("/")
    expect(page.locator("[data-curve=results] canvas")).to_be_visible()

    page.get_by_role("radio", name="Bankroll").check()
    expect(page.locator("[data-curve=bankroll] canvas")).to_be_visible()
    expect(page.locator("[data-curve=results]")).to_be_hidden()

    page.get_by_role("button", name="About: Hourly").click()
    expect(page.get_by_text("divided by those hours")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_filters_arrive_when_they_are_opened(open_page, log, player, scripts):
    log.session(result=70, venue="Aria")
    log.session(result=5, venue="Home")
    page = open_page(player=player, java_script_enabled=scripts)
    page.goto("/")

    page.click(".filters summary")
    if not scripts:
        page.get_by_role("link", name="Show").click()
    page.get_by_label("Venue").select_option("Aria")
    if not scripts:
        page.get_by_role("button", name="Apply").click()

    expect(page.locator("#net")).to_have_text("+$70.00")
    assert "open=" not in page.url


def test_back_undoes_a_filter_in_the_figures_and_in_its_field(open_page, log, player):
    log.session(result=70, venue="Aria")
    log.session(result=5, venue="Home")
    page = open_page(player=player)
    page.goto("/")
    page.click(".filters summary")
    for venue, net in (("Aria", "+$70.00"), ("Home", "+$5.00")):
        page.get_by_label("Venue").select_option(venue)
        expect(page.locator("#net")).to_have_text(net)

    page.go_back()

    expect(page.locator("#net")).to_have_text("+$70.00")
    expect(page.locator("[name=venue]")).to_have_value("Aria")


def test_a_chart_of_several_years_names_them(open_page, log, player):
    log.session("2023-03-10", result=70)
    log.session("2025-06-20", result=5)
    page = open_page(player=player)
    page.add_init_script("""
      window.drawn = [];
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        drawn.push(text);
        fillText.call(this, text, ...place);
      };""")
    page.goto("/")
    expect(page.locator(".chart canvas")).to_be_visible()

    assert {"2024", "Jul", "2025"} <= set(page.evaluate("drawn"))
