import struct
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table

# Each text that is drawn, with its font and the box of its ink.
RECORD_TEXTS = """
    window.texts = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const ink = this.measureText(text);
        const across = [x - ink.actualBoundingBoxLeft, x + ink.actualBoundingBoxRight];
        const down = [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
        const hasFont = this.font.includes("Inter") && document.fonts.check("1em Inter");
        texts.push({ text, across, down, hasFont });
        fillText.call(this, text, x, y);
    };
"""
INSTALLED_ON_AN_IPHONE = """
    window.shared = [];
    navigator.standalone = true;
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
        if (window.refusal) throw new DOMException("", refusal);
        shared.push([file.name, file.type]);
    };
"""


@pytest.fixture
def open_card(open_page, player):
    def open_card(query, script="", **options):
        page = open_page(phone=True, player=player, service_workers="block", **options)
        if script:
            page.add_init_script(script)
        page.goto(f"/card/?{query}")
        return page

    return open_card


def test_the_picture_is_saved_as_a_png(open_card, log):
    log.first_example()
    page = open_card("month=2026-01", "navigator.canShare = undefined")

    with page.expect_download() as download:
        page.get_by_role("link", name="Save the picture").click()

    header = download.value.path().read_bytes()
    assert download.value.suggested_filename == "pokerroll-2026-01.png"
    assert (header[1:4], struct.unpack(">II", header[16:24])) == (b"PNG", (1080, 1350))
    expect(page.get_by_role("button", name="Share")).to_be_hidden()
    expect(page.get_by_role("img", name="January 2026. Net: +$71.50")).to_be_in_viewport(ratio=1)


def test_an_iphones_installed_app_shares_it_and_says_if_that_fails(open_card, log):
    log.first_example()
    page = open_card("year=2026", INSTALLED_ON_AN_IPHONE)

    page.click("#share")
    page.click("#save")
    assert page.evaluate("shared") == [["pokerroll-2026.png", "image/png"]] * 2

    for refusal, is_said in (("NotAllowedError", True), ("AbortError", False)):
        page.evaluate(f"window.refusal = '{refusal}'")
        page.click("#share")
        expect(page.get_by_text("could not be shared")).to_be_visible(visible=is_said)


@pytest.mark.parametrize(
    ("locale", "net"), [("en-US", "+$9,999,999,998.99"), ("pt-BR", "+US$9.999.999.998,99")]
)
def test_long_names_and_huge_amounts_are_drawn_whole(open_card, log, locale, net):
    names = {"name": "Campeonato Brasileiro de Poker " * 6 + "Final", "venue": "W" * 200}
    played = {"hours": 1, "place": 123456, "field_size": 999999, **names}
    session = log.tournament(buy_in=1, cash_out="9999999999.99", **played)
    page = open_card(f"session={session.uuid}", RECORD_TEXTS, locale=locale)
    expect(page.locator("#save")).to_be_visible()

    texts = page.evaluate("texts")

    def overlap(one, other):
        return all(one[k][0] < other[k][1] and other[k][0] < one[k][1] for k in ("across", "down"))

    drawn = "".join("".join(each["text"] for each in texts).split())
    assert all(text.replace(" ", "") in drawn for text in (*names.values(), net))
    assert all(each["hasFont"] for each in texts)
    assert all(60 < edge < 1020 for each in texts for edge in each["across"] + each["down"])
    assert [pair for pair in combinations(texts, 2) if overlap(*pair)] == []


def test_with_no_script_the_figures_show_and_the_page_says_why(open_card, log):
    log.first_example()
    page = open_card("month=2026-01", java_script_enabled=False)

    expect(page.locator("#net")).to_be_visible()
    assert "needs JavaScript" in page.inner_text("main")
    expect(page.locator("#picture:visible, #save:visible")).to_have_count(0)


def test_a_cash_out_offers_the_sessions_card(open_page, player, log, monkeypatch):
    log.session(venue="Aria", buy_in=200, cash_out=0)
    table = Table(open_page(phone=True, player=player, service_workers="block"), monkeypatch)
    table.go("/live/")
    table.start()
    table.sent()
    table.cash_out("450")

    table.page.get_by_role("link", name="Result card").click()

    expect(table.page.get_by_role("img", name="Net: +$250.00")).to_be_visible()
