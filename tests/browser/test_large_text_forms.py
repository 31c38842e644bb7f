import pytest

from tests import personas

SHOW_EVERYTHING = """() => {
  document.documentElement.style.fontSize = "200%";
  for (const fold of document.querySelectorAll(".entry details")) fold.open = true;
  for (const button of document.querySelectorAll("[data-add-part]")) button.click();
}"""
# A word on two lines is broken. One that leaves its own box lies over its neighbour.
MISPLACED_WORDS = """() => {
  const texts = document.createTreeWalker(document.querySelector(".entry"), NodeFilter.SHOW_TEXT);
  const found = [];
  for (let text; (text = texts.nextNode()); ) {
    const owner = text.parentElement.closest(".fields > *, .part > *, .save > *, .entry");
    if (text.parentElement.closest("legend, .usual")) continue; // unseen, or cut with an ellipsis
    for (const { 0: word, index } of text.data.matchAll(/[^\\s-]+/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, second] = range.getClientRects();
      if (second || first?.right > owner.getBoundingClientRect().right + 1) found.push(word);
    }
  }
  return found;
}"""


@pytest.mark.parametrize("locale", ["en-US", "pt-BR"])
def test_large_text_breaks_no_word_of_an_entry_form(open_page, player, locale):
    personas.newcomer(player)
    player.switch_on("uses_staking")
    player.switch_on("uses_tickets")
    page = open_page(phone=True, locale=locale, player=player)

    for url, kind in [
        ("/sessions/new/", "cash"),
        ("/sessions/new/", "tournament"),
        ("/money/new/", "withdrawal"),
    ]:
        page.goto(url)
        page.locator(f".entry [name=kind][value={kind}]").check()
        page.evaluate(SHOW_EVERYTHING)

        assert page.evaluate(MISPLACED_WORDS) == [], kind
        assert page.evaluate("document.documentElement.scrollWidth") == 390
