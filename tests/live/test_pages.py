import json
import re
import struct
from pathlib import Path
from posixpath import normpath
from uuid import uuid4

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.test.utils import override_script_prefix

from sessions_log.live.blanks import blanks
from sessions_log.models import Session
from tests.live.devices import periods_of, set_clock


def post(site, next="", **fields):
    fields = {f"tap-{name}": value for name, value in ({"token": uuid4()} | fields).items()}
    return site.post(f"/live/tap/?next={next}", fields, follow=True)


@pytest.mark.parametrize("path", ["/", "/sessions/", "/calculators/", "/more/", "/live/"])
def test_a_running_timer_is_on_every_page(site, phone, monkeypatch, path):
    session = phone.start("20:00", venue="<b>Aria</b>")
    set_clock(monkeypatch, "22:05")

    page = site.get(path).text

    assert page.count(f'data-timer="{session.uuid}"') == 1
    assert '"clock">2:05<' in page
    assert "<b>Aria" not in page


def test_the_blanks_are_shared_but_no_players_timer_or_token_is(site, phone, stranger):
    phone.start(venue="Aria")
    other = Client()
    other.force_login(stranger)
    pages = [client.get("/more/").text for client in (site, site, other)]
    blanks = {
        re.search(r'<div\s+class="timer-notes".*</template>', page, re.S)[0] for page in pages
    }
    tokens = [set(re.findall(r'"tap-token" value="([^"]+)', page)) for page in pages]

    assert ["Aria" in page for page in pages] == [True, True, False]
    assert [len(each) for each in tokens] == [1, 1, 0]
    assert tokens[0] != tokens[1]
    assert len(blanks) == 1
    assert "csrf" not in blanks.pop()


def test_the_blanks_follow_the_language(site):
    pages = [site.get("/more/", HTTP_ACCEPT_LANGUAGE=each).text for each in ("en", "pt-BR", "en")]

    assert ["Encerrar a sessão" in page for page in pages] == [False, True, False]


def test_the_blanks_links_follow_the_path_that_the_site_is_served_under():
    at_the_root = blanks("dock")
    with override_script_prefix("/poker/"):
        assert 'data-sync="/poker/live/' in blanks("dock")
    assert 'data-sync="/live/' in at_the_root


def test_a_form_sent_twice_counts_once(site):
    token = uuid4()
    for _ in range(2):
        reply = post(site, "/more/", action="start", amount="200", token=token)

    assert reply.redirect_chain == [("/more/", 302)]
    assert Session.objects.count() == 1


def test_an_ambiguous_amount_is_said_back(site, phone):
    reply = post(site, action="rebuy", timer=phone.start().uuid, amount="1,500")

    assert "was read as 1,500.00" in reply.text


def test_a_mistyped_cash_out_is_offered_again_with_the_time_of_the_tap(site, phone, monkeypatch):
    session = phone.start("20:00")
    set_clock(monkeypatch, "22:00")
    page = post(site, action="finish", timer=session.uuid, amount="5oo").text.split("</main>")[0]
    assert 'value="5oo"' in page

    set_clock(monkeypatch, "22:30")
    kept = dict(re.findall(r'type="hidden"\s+name="tap-(\w+)"\s+value="([^"]*)"', page))

    assert "+$300.00" in post(site, **kept, amount="500").text
    assert periods_of(session) == [("20:00", "22:00")]


def test_a_players_pages_are_kept_out_of_the_browsers_history(site):
    assert "no-store" in site.get("/sessions/")["Cache-Control"]


def test_the_offline_page_is_the_same_for_everyone(site, phone, client):
    phone.start(venue="Aria")
    mine = site.get("/live/offline/?language=pt-br").text
    client.logout()

    assert mine == client.get("/live/offline/?language=pt-br").text
    assert "Sem sinal" in mine
    assert "csrfmiddlewaretoken" not in mine


def test_the_worker_keeps_every_file_that_the_offline_page_needs(client, db, settings):
    script = client.get("/sw.js").text
    setup = json.loads(script.splitlines()[0].removeprefix("const SETUP = ").rstrip(";"))
    files = {url.removeprefix(settings.STATIC_URL) for url in setup["files"]}

    assert {"css/live.css", "js/live/offline.js", "js/numbers.js", "vendor/icons.svg"} <= files
    assert {"vendor/inter.woff2", "css/tokens.css", "css/parts.css", "css/forms.css"} <= files
    assert all(map(finders.find, files))
    for name in (name for name in files if name.endswith((".js", ".css"))):
        source = Path(finders.find(name)).read_text(encoding="utf-8")
        needed = re.findall(r'(?:from |import\(|url\()"(\.[^"]+)"', source)
        assert {normpath(f"{name}/../{each}") for each in needed} <= files, name


def test_the_manifests_icons_have_the_sizes_that_it_states(client, db, settings):
    icons = client.get("/manifest.webmanifest").json()["icons"]

    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        header = Path(finders.find(icon["src"].removeprefix(settings.STATIC_URL))).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", header[16:24])) == icon["sizes"]
