"""axe finds nothing serious on any page that the URL list has, and none scrolls sideways."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.apps import apps

from sessions_log import demo
from sessions_log.models import Owned, Session
from sessions_log.services import deletion
from tests.logbook import period
from tests.online.files import TOURNAMENT, at_ggpoker, audit, lost, sources, won
from tests.site.test_every_route import FIXED, WITH_A_ROW

# Each colour scheme on one of the layouts: colours and layout do not depend on each other.
LOOKS = {
    "light laptop": {"color_scheme": "light"},
    "dark phone": {"color_scheme": "dark", "phone": True},
}
VISITORS = ["/", "/accounts/login/", "/accounts/signup/", "/calculators/", "/nowhere/"]
STATES = ["/card/?year=2026", "/sessions/?weekday=sat&from=x", "/reports/?by=tag&venue=nowhere"]


def faults(page):
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    # This one floats over the page, so it is checked alone, below.
    page.evaluate("document.querySelector('.filters details')?.removeAttribute('open')")
    return serious(page) + (
        [f"{page.url}: scrolls sideways"]
        if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
        else []
    )


def serious(page, context=None):
    found = Axe().run(page, context).response["violations"]
    return [
        f"{page.url}: {each['id']} at {[node['target'] for node in each['nodes'][:3]]}"
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


def is_a_page(response):
    return response.status == 200 and "text/html" in response.headers.get("content-type", "")


def confirmed(page):
    """Some pages open only to someone who has just given their password."""
    page.goto("/accounts/reauthenticate/")
    page.fill("[name=password]", "river-card-42")
    with page.expect_navigation():
        page.press("[name=password]", "Enter")
    return page


def every_page(page, owner):
    """Each fixed route that is a page, and each route with a row, for each kind of row."""
    models = (model for model in apps.get_models() if issubclass(model, Owned))
    rows = [model._default_manager.filter(owner=owner).last() for model in models]
    filled = [
        re.sub("<uuid:[^>]+>", str(row.uuid), url) for url in WITH_A_ROW for row in rows if row
    ]
    urls = [*FIXED, *filled, *STATES]
    return [url for url in urls if is_a_page(page.request.get(url, max_redirects=0))]


@pytest.mark.parametrize("look", LOOKS)
def test_every_page(open_page, player, log, look):
    demo.fill(player, 150)
    log.chop(log.stable_example()[0], "2026-03-31", 1000)
    deletion.delete(player, Session.objects.filter(pk=log.session(result=1).pk))
    log.session(buy_in=200, periods=[period("2026-01-03 19:00", None)])
    player.refresh_from_db()
    page = confirmed(open_page(player=player, service_workers="block", **LOOKS[look]))
    urls, found = every_page(page, player), []
    for url in urls:
        page.goto(url)
        found += faults(page)

    page.goto("/sessions/")
    page.click(".filters summary")
    found += serious(page, ".filters")
    page.keyboard.press("Enter")
    page.goto("/sessions/?select=1")
    page.check("[name=rows] >> nth=0")
    found += faults(page)
    with page.expect_navigation():
        page.click("[name=action][value=edit]")
    found += faults(page)
    page.goto("/sessions/new/")
    page.fill("[name=buy_in]", "lots")
    with page.expect_navigation():
        page.press("[name=buy_in]", "Enter")
    assert page.locator(".errorlist").count()
    found += faults(page)

    assert len(urls) > 35
    assert "/accounts/delete/" in urls
    assert found == []


@pytest.mark.parametrize("look", LOOKS)
def test_a_visitors_and_a_new_players_pages(open_page, player, look):
    found = []
    for who, urls in ((None, VISITORS), (player, ["/", "/sessions/", "/reports/"])):
        page = open_page(player=who, service_workers="block", **LOOKS[look])
        for url in urls:
            page.goto(url)
            found += faults(page)

    assert found == []


@pytest.mark.parametrize("look", LOOKS)
def test_an_imports_question_and_preview(open_page, player, look):
    page = open_page(player=player, service_workers="block", **LOOKS[look])
    page.goto("/import/")
    page.get_by_text("Or paste rows").click()
    rows = "Date\tProfit\tZork\n03/04/2026\t100\t20\n04/04/2026\tlots\t1"
    page.get_by_label("Rows, with their header").fill(rows)
    page.get_by_role("button", name="Preview").click()
    answer = page.locator("button[value='date_order=dmy']")
    answer.wait_for()
    found = faults(page)
    answer.click()
    page.get_by_role("heading", name="A question about your file").wait_for()
    page.get_by_role("button", name="keep it in the note").click()
    page.locator("#rows").wait_for()

    assert found + faults(page) == []


def test_axe_does_notice_a_fault(open_page):
    page = open_page()
    page.goto("/")
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")

    assert ["button-name" in fault for fault in faults(page)] == [True]


@pytest.mark.parametrize("look", LOOKS)
def test_the_preview_of_sites_files(open_page, player, look):
    page = open_page(player=player, service_workers="block", **LOOKS[look])
    page.goto("/import/")
    files = sources(audit(*TOURNAMENT[4:]), won() + lost(), at_ggpoker(won()))
    page.set_input_files(
        "[type=file]", [{"name": it.name, "mimeType": "", "buffer": it.whole()} for it in files]
    )
    page.locator("#hands").wait_for()

    assert faults(page) == []
