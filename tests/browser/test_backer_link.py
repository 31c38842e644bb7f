"""A link is made, copied and read in a browser."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import faults
from tests.log.test_backer_links import link_to, sell


def test_a_copied_link_opens_and_no_request_names_it_as_the_referrer(open_page, player, log):
    stable, _ = log.stable_example()
    log.chop(stable, "2026-03-31")
    sell(log)
    page = open_page(player=player, phone=True, service_workers="block")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"/stables/{stable.uuid}/links/")
    page.get_by_role("button", name="Make a link").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    found, address = faults(page), page.evaluate("navigator.clipboard.readText()")

    reader, sent = open_page(phone=True, color_scheme="dark"), []
    reader.on("request", lambda request: sent.append(request))
    reader.goto(address)
    found += faults(reader)
    reader.get_by_role("link", name="March 2026").click()
    expect(reader.locator("#sum")).to_contain_text("−$4,000.00")
    found += faults(reader)
    reader.goto(link_to(log, "Ana"))
    found += faults(reader)

    assert found == []
    assert [it.url for it in sent if "key=" in it.headers.get("referer", "")] == []
    assert reader.context.cookies() == []
