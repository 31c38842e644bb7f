"""A backer's link opens its own page and nothing else, and its secret is left nowhere."""

import datetime as dt
import io
import logging
import re
import zipfile
from decimal import Decimal
from html import unescape
from itertools import product

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from accounts.models import Player
from pokerroll.logs import Discreet, WithoutSecrets
from sessions_log.models import Owned, Session, Stake, Ticket
from sessions_log.services import deletion, tickets
from sessions_log.services.backers import settle
from sessions_log.views import opened_link, statement_parts
from tests.log.test_backer_links import link_to, sell
from tests.ops.interface import routes
from tests.pages import text_of
from tests.site.test_every_route import NASTY

# Every private word has "zq" in it, and every private amount is 7,3xx.xx.
_WORDS = "zq(?:note|tag|wallet|other|login)"
PRIVATE = re.compile(_WORDS + r"|\b7[,.]3\d\d[.,]\d\d|\b730\d\.(?:11|22|33|44|55|66|77|88)\b")
ONLY = {"stable": ("Aces", "In the deal"), "backer": ("Ana", "Sold to her")}


@pytest.fixture
def links(log, strangers_log):
    """A link of each kind, in a log that has much that neither may show."""
    Player.objects.filter(pk=log.owner.pk).update(username="zqlogin", email="zqlogin@example.org")
    words = {"notes": "zqnote", "tags": ["zqtag"]}
    log.start_with(7301.11)
    home, theirs, others = (log.wallet("USD", f"zqwallet {n}") for n in range(3))
    stable = log.stable(theirs)
    log.stable(others, name="zqother stable", makeup=7302.22)
    for day in ("2026-01-05", "2026-01-06", "2026-02-05"):
        third = [Stake(backer="zqother backer", percent=Decimal(5))]
        won = [Ticket(name="zqnote ticket", face_value=5_00)]
        played = {"date": day, "buy_in": 10, "cash_out": 210, **words}
        log.tournament(name="In the deal", wallet=theirs, backers=third, tickets_won=won, **played)
        both = [Stake(backer=name, percent=Decimal(10)) for name in ("Ana", "zqother backer")]
        log.tournament(name="Sold to her", backers=both, expenses=7303.33, **played)
    log.movement("bonus", 5, wallet=theirs, **words)
    gift = Ticket(name="zqnote gift", face_value=1_00, wallet=theirs, date=dt.date(2026, 1, 9))
    tickets.add_gift(log.owner, gift)
    log.chop(stable, "2026-02-20", 100, target=home)
    settle(log.owner, "Ana", "USD", 60_00)
    for wallet in (home, others):
        log.session(result=7304.44, venue="zqother venue", wallet=wallet, **words)
        log.movement("deposit", 7305.55, venue="zqother bank", wallet=wallet)
    sell(log, "Ana zqother", cash_out=7306.66)
    gone = sell(log, venue="zqother deleted", cash_out=7307.77, wallet=theirs)
    deletion.delete(log.owner, Session.objects.filter(pk=gone.pk))
    sell(strangers_log, "Ana", venue="zqother player", cash_out=7308.88)
    return {"stable": link_to(log, stable), "backer": link_to(log, "Ana")}


def secret_of(url):
    return url.partition("=")[2]


def uuids():
    """The first and last row of each kind."""
    tables = (each._base_manager for each in apps.get_models() if issubclass(each, Owned))
    return sorted({str(it.uuid) for rows in tables for it in (rows.first(), rows.last()) if it})


def database():
    with connection.cursor() as cursor:
        return {
            table: sorted(map(str, cursor.execute(f'SELECT * FROM "{table}"').fetchall()))
            for table in connection.introspection.table_names()
        }


def all_of(reply):
    body = b"".join(reply)
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as workbook:
            body = b"".join(map(workbook.read, workbook.namelist()))
    return f"{reply.headers} {reply.cookies} {body.decode(errors='replace')}"


def test_the_walk_would_notice_a_leak(site, links):
    found = PRIVATE.findall(site.get("/sessions/").text + site.get("/more/").text)

    assert {"zqlogin", "zqother", "7,304.44"} <= set(found)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ONLY)
def test_a_link_opens_no_other_route_and_changes_nothing(links, kind):
    secret, client, rows = secret_of(links[kind]), Client(), uuids()
    assert ONLY[kind][0] in client.get(links[kind]).text
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {secret}"
    client.cookies["sessionid"] = client.cookies["key"] = secret
    before, offered = database(), f"?key={secret}&token={secret}"
    inside = [*ONLY["stable"], ONLY["backer"][1]]
    urls = {re.sub("<[^>]+>", row, route) for route in routes() for row in rows}
    assert {f"/api/v1{path}" for path in ("/sessions", "/summary")} <= urls

    for url in sorted(urls - {"/shared/"}):
        sends = [client.get, client.post]
        sends += [client.put, client.patch, client.delete] if url.startswith("/api/") else []
        for send in sends:
            reply = send(url + offered)
            text = all_of(reply)
            assert reply.status_code < 500, url
            if reply.status_code == 200:  # even a page with nothing marked private
                assert getattr(Client(), send.__name__)(url).status_code == 200, url
            assert PRIVATE.findall(text) + [it for it in inside if it in text] == [], url
    assert database() == before


@pytest.mark.parametrize("kind", ONLY)
def test_no_parameter_widens_a_links_own_pages(links, kind, monkeypatch):
    monkeypatch.setattr(statement_parts, "PAGE_SIZE", 2)
    url, client, before = links[kind], Client(), database()
    names = "whose wallet stable backer owner id q open sort format next".split()  # noqa: SIM905
    values = [*NASTY, *uuids(), "all", "own", "zqother backer", "2"]
    queries = [dict.fromkeys(names, value) | {"month": "2026-01"} for value in values]
    queries += [dict.fromkeys(["month", "page", "language"], value) for value in values]
    months, pages, languages = ["", "2026-01", "2026-02"], [1, 2, 3, "all"], ["en", "pt-br"]
    queries += [
        {"month": month, "page": page, "language": language}
        for month, page, language in product(months, pages, languages)
    ]
    replies = [client.get("/shared/", query | {"key": secret_of(url)}) for query in queries]
    seen = " ".join(map(all_of, replies))
    other = ONLY["backer" if kind == "stable" else "stable"]

    assert {reply.status_code for reply in replies} == {200}
    assert PRIVATE.findall(seen) == []
    assert [word in seen for word in (*ONLY[kind], *other)] == [True, True, False, False]
    assert [row for row in uuids() if row in seen] == []
    leads_to = set(map(unescape, re.findall(r'(?:href|src|action)="([^"]*)"', seen)))
    assert [it for it in leads_to if not it.startswith(("/static/", url[len("/shared/") :]))] == []
    assert client.post(url, {"undo": "1"}).status_code == 405
    assert database() == before


@pytest.mark.parametrize("kind", [*ONLY, "dead"])
def test_the_page_is_the_same_whoever_is_logged_in(links, kind, stranger, player):
    url = links.get(kind, "/shared/?key=0")
    for reader in (stranger, player):
        client = Client()
        client.force_login(reader)
        client.post("/accounts/extras/")
        page = client.get(url)

        assert (page.text, page.cookies) == (Client().get(url).text, {})
        assert "Saved." in text_of(client.get("/more/"))  # their notice still waits


def test_the_secret_is_in_no_log_cookie_or_table_and_every_reply_is_private(
    links, caplog, monkeypatch, settings
):
    url, secret = links["stable"], secret_of(links["stable"])
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    for logger in (None, "django"):
        caplog.set_level(logging.DEBUG, logger)

    def fail(secret):
        raise ZeroDivisionError

    replies = [client.get(url), client.head(url), client.get(f"{url}0"), client.post(url)]
    replies += [client.get(url.replace("/?", "?")), client.get(url, headers={"host": "else.test"})]
    monkeypatch.setattr(opened_link, "link_with", fail)
    replies.append(client.get(url))
    settings.SECURE_SSL_REDIRECT = True
    replies.append(Client().get(url))

    assert [it.status_code for it in replies] == [200, 200, 404, 405, 301, 400, 500, 301]
    for words in ("Not Found", "Method Not Allowed", "HTTP_HOST", "ZeroDivisionError"):
        assert words in caplog.text
    assert secret not in caplog.text + str(client.cookies) + str(database())
    for reply in replies:
        assert (reply["Referrer-Policy"], reply["Cache-Control"]) == ("no-referrer", "no-store")
        assert "noindex" in reply["X-Robots-Tag"]
    assert all('name="robots" content="noindex' in replies[at].text for at in (0, 2))


@pytest.mark.parametrize("formatter", [Discreet, WithoutSecrets])
def test_a_secret_that_was_mangled_into_the_path_is_cut_from_the_log(links, caplog, formatter):
    caplog.set_level(logging.WARNING, "django")
    reply = Client().get(links["stable"].replace("?", "%3F"))

    assert (reply.status_code, reply["Referrer-Policy"]) == (404, "no-referrer")
    assert list(map(formatter().format, caplog.records)) == ["Not Found: /shared/?key=…"]
