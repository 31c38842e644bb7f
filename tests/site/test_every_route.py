"""Promises that hold on every route, shown by walking the URL list."""

import re
from decimal import Decimal
from random import Random
from uuid import uuid4

import pytest
from django.apps import apps

from sessions_log.models import Owned, Session, Stake, Ticket
from sessions_log.services import backer_links, deletion, tickets
from tests.logbook import period
from tests.ops.interface import routes
from tests.pages import text_of

MARKUP = "<script>secret()</script>"
NASTY = [
    "",
    "\0",
    "NaN",
    "-1",
    "9" * 400,
    "1e999",
    "9999-12-31",
    "0001-01-01",
    "²",
    "%s{}",
    "\n",
    "//x",
]


# No login opens the API's routes: tests/api walks them.
PAGES = [route for route in routes() if not route.startswith("/api/")]
RESET_LINK = "/accounts/^password/reset/key/"  # its token is the permission
FIXED = [route for route in PAGES if "<" not in route and route != "/accounts/logout/"]
WITH_A_ROW = [route for route in PAGES if "<" in route and not route.startswith(RESET_LINK)]


def fill(log):
    """One of everything, with markup in every name. Returns their UUIDs."""
    text = dict.fromkeys(["venue", "notes"], MARKUP)
    named = text | dict.fromkeys(["game", "stakes", "name"], MARKUP)
    wallet = log.wallet("EUR", MARKUP)
    won, stake = Ticket(name=MARKUP, face_value=5_00), Stake(backer=MARKUP, percent=Decimal(5))
    log.tournament(buy_in=1, cash_out=9, tags=[MARKUP], tickets_won=[won], backers=[stake], **named)
    log.session(buy_in=5, periods=[period("2026-01-03 19:00", None)], **named)
    log.movement("deposit", 5, **text)
    tickets.add_gift(log.owner, Ticket(name=MARKUP, face_value=1, wallet=wallet, date=wallet.date))
    staked = log.wallet("USD", f"{MARKUP}2")
    stable = log.stable(staked, name=MARKUP)
    log.session(result=9, wallet=staked)
    log.chop(stable, "2026-01-04", 4)
    backer_links.make_link(log.owner, stable, None, uuid4())
    deletion.delete(log.owner, Session.objects.filter(pk=log.session(result=1, **named).pk))
    owned = (model for model in apps.get_models() if issubclass(model, Owned))
    return [row.uuid for model in owned for row in model._base_manager.filter(owner=log.owner)]


def addresses(route, uuids):
    return [re.sub("<uuid:[^>]+>", str(uuid), route) for uuid in uuids]


def snapshot():
    models = apps.get_app_config("sessions_log").get_models()
    return [list(model._base_manager.order_by("pk").values()) for model in models]


def test_rows_are_addressed_by_uuid_alone():
    assert len(WITH_A_ROW) > 10
    assert [route for route in WITH_A_ROW if re.search("<(?!uuid:)", route)] == []


def test_another_players_row_is_a_404_on_every_route(site, strangers_log):
    theirs = fill(strangers_log)
    before = snapshot()
    for route in WITH_A_ROW:
        for url in addresses(route, theirs):
            page, nobodys = site.get(url), site.get(*addresses(route, [uuid4()]))
            replies = page.status_code, site.post(url).status_code
            # A GET of a button's address leads back to a list, whoever's the row is.
            assert replies in ((404, 404), (404, 405), (302, 404)), url
            assert page.get("Location") == nobodys.get("Location"), url
    assert site.post("/sessions/bulk/", {"rows": theirs, "action": "delete"}).status_code == 404
    assert snapshot() == before


def test_no_page_shows_another_players_words(site, log, strangers_log):
    fill(strangers_log)
    log.first_example()

    assert [route for route in FIXED if b"secret" in b"".join(site.get(route))] == []


def test_visitors_reach_only_the_open_pages(client, log):
    uuid = fill(log)[:1]
    answered = {
        route
        for route in PAGES
        if "/accounts/login/" not in client.get(*addresses(route, uuid)).get("Location", "")
    }
    open_pages = ["/", "/healthz", "/export/template.xlsx", "/sw.js", "/manifest.webmanifest"]
    open_pages += ["/live/offline/", "/live/sync/"]  # an empty shell, and a 401
    open_pages += ["/shared/"]  # a 404 without a link's secret
    ways_in = ("login/", "logout/", "signup/", "inactive/", "language/", "password/reset/")
    open_parts = ("/calculators/", RESET_LINK, *(f"/accounts/{way}" for way in ways_in))

    assert {route for route in answered if not route.startswith(open_parts)} == set(open_pages)


def test_every_page_has_a_policy_and_no_inline_code_and_keeps_markup_as_text(site, log):
    mine = fill(log)
    urls = FIXED + [url for route in WITH_A_ROW for url in addresses(route, mine)]
    pages = [page for page in map(site.get, urls) if "text/html" in page.get("Content-Type", "")]

    assert sum("&lt;script&gt;secret" in page.text for page in pages) > 10
    for page in pages:
        policy, where = page["Content-Security-Policy"], page.request["PATH_INFO"]
        assert "default-src 'self'" in policy, where
        assert "unsafe" not in policy, where
        assert not re.search(r"<script(?![^>]* src=)|<style|<[^>]* (style|on\w+)=", page.text), (
            where
        )


def test_a_simple_player_meets_no_wallet_ticket_or_backer(site, log):
    log.first_example()
    theirs = ("/wallets/", "/tickets/", "/backers/", "/accounts/extras/", "/calculators/")
    theirs += (
        "/close-day/",
        "/stables/",
    )
    theirs += ("/live/offline/",)  # one shell for every player, whose script hides the rest
    urls = [route for route in FIXED if not route.startswith(theirs)]
    urls += [line.row.get_absolute_url() for line in log.lines()]
    for page in map(site.get, urls):
        if "text/html" in page.get("Content-Type", ""):
            assert not re.search("wallet|ticket|backer", text_of(page), re.I), page.request[
                "PATH_INFO"
            ]


@pytest.mark.slow
def test_no_input_gives_a_500(site, log, settings):
    """Each form on each page, with a few of its fields spoiled at a time."""
    settings.ECB_URL = "none"
    random, mine = Random(1), fill(log)
    urls = [route for route in FIXED if not route.startswith("/calculators/")]
    for url in urls + [url for route in WITH_A_ROW for url in addresses(route, mine)]:
        page = site.get(url)
        if page.status_code == 404:
            continue
        html = page.text if "text/html" in page.get("Content-Type", "") else ""
        fields = dict(re.findall(r' name="([^"]+)"(?: value="([^"]*)")?', html)[:80])
        fields |= {"next": "/", "page": "1", "sort": "net"}
        for _ in range(4):
            spoiled = {name: random.choice(NASTY) for name in random.sample(list(fields), 3)}
            assert site.get(url, spoiled).status_code < 500, (url, spoiled)
            assert site.post(url, fields | spoiled).status_code < 500, (url, spoiled)
