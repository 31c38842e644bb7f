"""The timer with large text, and on a screen with a notch."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table

VENUE = "Internacional Copacabana"
# The words that run over two lines, off the screen, out of their button or behind a box's edge.
# In the dock a title may end in an ellipsis, and a label may be for screen readers only.
SPOILED_WORDS = """(selector) => {
    const spoiled = [];
    for (const root of document.querySelectorAll(selector)) {
        const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
        for (let text; (text = texts.nextNode()); ) {
            const parent = text.parentElement;
            if (!parent.checkVisibility()) continue;
            if (parent.closest(".dock :is(.about, .rest), legend")) continue;
            for (const word of text.data.matchAll(/[^\\s-]+/g)) {
                const range = new Range();
                range.setStart(text, word.index);
                range.setEnd(text, word.index + word[0].length);
                const [box, ...more] = range.getClientRects();
                let isCut = more.length > 0 || box.left < 0 || box.right > screen.width;
                for (let each = parent; each; each = !each.popover && each.parentElement) {
                    const { width, left, right } = each.getBoundingClientRect();
                    isCut ||= width > 0 && (box.left < left - 1 || box.right > right + 1);
                }
                if (isCut) spoiled.push(word[0]);
            }
        }
    }
    return spoiled;
}"""


def sit_down(page, log, monkeypatch, kind):
    """Ten hours into a session, with a break that keeps it from seeming forgotten."""
    game = {"name": "Superestrelas"} if kind == "tournament" else {"stakes": "5/10", "game": "PLO"}
    log.session(kind=kind, venue=VENUE, buy_in=1500, cash_out=0, **game)
    table = Table(page, monkeypatch)
    table.go("/live/")
    table.start()
    for action in ("pause", "resume"):
        table.sent()
        table.later(5 if action == "pause" else 0)
        page.locator(f"[value={action}]").dispatch_event("click")
    table.sent()
    table.later(5)
    expect(page.locator("[data-show=clock]")).to_have_text("10:00:00")
    return table


@pytest.mark.parametrize("kind", ["cash", "tournament"])
@pytest.mark.parametrize("locale", ["en-US", "pt-BR"])
def test_large_text_breaks_no_word_or_clock(open_page, player, log, monkeypatch, locale, kind):
    page = open_page(phone=True, player=player, locale=locale, service_workers="block")
    table, browser = sit_down(page, log, monkeypatch, kind), page.context.new_cdp_session(page)
    found = {}
    for path in ("/live/", "/more/"):
        table.go(path)
        page.evaluate("document.querySelector('.new-game')?.setAttribute('open', '')")
        for pixels in (16, 21, 24, 32):
            browser.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
            expect(page.locator("html")).to_have_css("font-size", f"{pixels}px")
            found[path, pixels] = page.evaluate(SPOILED_WORDS, "#timers, [data-start]")
            for opener in (".what", ".out"):
                page.click(opener)
                found[path, pixels] += page.evaluate(SPOILED_WORDS, ".sheet")
                page.keyboard.press("Escape")
        expect(page.locator(".taps button:visible")).to_have_count(3 if kind == "cash" else 4)

    assert {where: words for where, words in found.items() if words} == {}


@pytest.mark.parametrize(("width", "height"), [(390, 844), (568, 320), (932, 430)])
def test_the_dock_and_sheets_stay_in_the_safe_area(
    open_page, player, log, monkeypatch, width, height
):
    page = open_page(phone=True, player=player, service_workers="block")
    sit_down(page, log, monkeypatch, "tournament").go("/more/")
    page.set_viewport_size({"width": width, "height": height})
    insets = dict.fromkeys(["top", "right", "bottom", "left"], 60)
    browser = page.context.new_cdp_session(page)
    browser.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})

    def outside(selector):
        boxes = [each.bounding_box() for each in page.locator(f"{selector}:visible").all()]
        assert boxes
        return [
            box
            for box in boxes
            if min(box["x"], box["y"], width - box["x"] - box["width"]) < 59.5
            or height - box["y"] - box["height"] < 59.5
        ]

    assert outside(".what") + outside(".taps button") == []
    page.click(".out")
    page.locator(".sheet:visible").evaluate("(sheet) => sheet.scrollTo(0, 0)")
    assert outside(".sheet header") == []
    page.locator(".sheet:visible").evaluate("(sheet) => sheet.scrollTo(0, sheet.scrollHeight)")
    assert outside(".finish .primary") == []
