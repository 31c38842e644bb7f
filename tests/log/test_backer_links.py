"""Making, opening and ending a backer's link. tests/site/test_link_scope.py shows what it hides."""

import datetime as dt
import hashlib
import re
from decimal import Decimal
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from accounts import players
from accounts.models import Player
from sessions_log.live.state import key_of
from sessions_log.models import BackerLink, Session, Stake
from sessions_log.services import backer_links, deletion
from sessions_log.services.backers import settle
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_session
from sessions_log.services.stables import remove_stable
from sessions_log.services.storage import Stale
from sessions_log.views.backer_links import reach_of
from tests.exporting.test_stables_in_the_file import exported, load
from tests.live.devices import tap
from tests.live.test_funding import gift
from tests.log.test_stable_statement import values_of
from tests.pages import figure, form_of, submit, text_of
from tests.site.test_every_route import MARKUP

ANAS = "/backers/links/?backer=Ana"


def link_to(log, scope, last_day=None):
    return f"/shared/?key={backer_links.make_link(log.owner, scope, last_day, uuid4())}"


def sell(log, name="Ana", percent=50, markup="1.2", kind="sold", **fields):
    stake = Stake(backer=name, kind=kind, percent=Decimal(percent), markup=Decimal(markup))
    return log.tournament(backers=[stake], **{"buy_in": 1000, "cash_out": 5000} | fields)


def status(url):
    return Client().get(url).status_code


def test_a_link_is_shown_once_opens_with_no_account_and_can_be_revoked(site, log):
    stable, _ = log.stable_example()
    url = f"/stables/{stable.uuid}/links/"
    made = submit(site, url)
    address = figure(made, "secret")
    secret = re.fullmatch(r"http://testserver/shared/\?key=([0-9a-f]{64})", address)[1]
    link = BackerLink.objects.get()

    assert link.digest == hashlib.sha256(secret.encode()).hexdigest()
    assert "no-store" in made["Cache-Control"]
    assert secret not in site.get(url).text + str(site.cookies)
    assert figure(Client().get(address), "to-chop") == "$4,000.00"

    listed = site.post(f"/backers/links/{link.uuid}/revoke/", follow=True)
    assert "That link is revoked" in text_of(listed)
    assert "Works until" not in text_of(listed)
    assert status(address) == 404


@pytest.mark.parametrize("month", ["", "2026-03"])
def test_the_stable_sees_the_statement_that_the_player_sees(site, log, month):
    stable, _ = log.stable_example()
    log.chop(stable, "2026-03-31")
    mine = site.get(f"/stables/{stable.uuid}/statement/?month={month}")
    theirs = Client().get(f"{link_to(log, stable)}&month={month}")

    def words(page):
        inside = re.search('id="statement">(.*)</main>', page.text, re.S)[1]
        return re.sub("<[^>]+>", " ", inside).split()

    assert words(mine) == words(theirs)
    assert "+$5,000.00" in words(theirs)


def test_a_backer_sees_their_shares_what_is_owed_and_the_payments(log):
    sell(log, date="2026-01-01", name="Ana", cash_out=0, venue="Aria")
    settle(log.owner, "Ana", "USD", -600_00)
    sell(log, date="2026-01-02", name="ANA")
    euros = log.wallet("EUR", rate=1.1)
    sell(log, percent=10, kind="swap", date="2026-01-03", wallet=euros, rate=1.1)
    sell(log, date="2026-01-04", cash_out=None, buy_in=100, markup=1)
    page = Client().get(link_to(log, "ana"))

    owed = "The player owes you $1,850.00 The player owes you €500.00 1 share has no result yet"
    assert figure(page, "owed").startswith(owed)
    assert figure(page, "payments").startswith("You paid $600.00")
    assert [row.split(" Tournament | ")[1] for row in values_of(page, "rows")] == [
        "$100.00 | No result yet | 50% | $50.00 | −$50.00",
        "€1,000.00 | €5,000.00 | Swap 10% | €0.00 | €500.00 | +€500.00",
        "$1,000.00 | $5,000.00 | 50% × 1.2 | $600.00 | $2,500.00 | +$1,900.00",
        "Aria | $1,000.00 | $0.00 | 50% × 1.2 | $600.00 | $0.00 | $600.00 | $0.00",
    ]


def test_every_dead_link_is_the_same_404(log, strangers_log, monkeypatch):
    stable, _ = log.stable_example()
    sell(log)
    sell(strangers_log)
    expired, removed = link_to(log, "Ana", log.owner.today()), link_to(log, stable)
    inactive, revoked = link_to(strangers_log, "Ana"), link_to(log, "Ana")
    dead = [expired, removed, inactive, revoked]
    assert [status(url) for url in dead] == [200] * 4

    backer_links.revoke(log.owner, [BackerLink.objects.last()])
    remove_stable(log.owner, stable)
    Player.objects.filter(pk=strangers_log.owner.pk).update(is_active=False)
    later = timezone.now() + dt.timedelta(1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    digest = BackerLink.objects.first().digest
    dead += ["/shared/", "/shared/?key=%00", f"/shared/?key={digest}", revoked[:-1]]

    replies = {(it.status_code, it.text, str(it.headers)) for it in map(Client().get, dead)}
    assert [reply[0] for reply in replies] == [404]


def test_the_last_day_ends_at_the_players_midnight(log, monkeypatch):
    Player.objects.update(time_zone="America/Sao_Paulo")
    sell(log)

    def at(moment):
        monkeypatch.setattr(timezone, "now", lambda: dt.datetime.fromisoformat(moment))

    at("2026-06-01T12:00Z")
    url = link_to(log, "Ana", dt.date(2026, 6, 30))
    at("2026-07-01T02:59Z")
    assert status(url) == 200
    at("2026-07-01T03:00Z")
    assert status(url) == 404


def test_a_double_tap_a_past_day_and_too_many_make_no_link(site, log, monkeypatch):
    sell(log)
    typed = form_of(site.get(ANAS))
    site.post(ANAS, typed)
    assert "already made" in text_of(site.post(ANAS, typed))
    refused = submit(site, ANAS, last_day="2020-01-01")
    assert "That day has passed" in text_of(refused)
    assert form_of(refused)["last_day"] == "2020-01-01"
    monkeypatch.setattr(backer_links, "MOST_LINKS", 1)
    assert "Revoke one first" in text_of(submit(site, ANAS))
    nobody = site.post("/backers/links/?backer=Bia", typed, follow=True)
    assert "No share has that name" in text_of(nobody)

    assert BackerLink.objects.count() == 1
    assert "1 working link" in text_of(site.get("/backers/"))


def test_another_player_cannot_revoke_a_link(site, strangers_log):
    sell(strangers_log)
    url = link_to(strangers_log, "Ana")

    assert site.post(f"/backers/links/{BackerLink.objects.get().uuid}/revoke/").status_code == 404
    assert status(url) == 200


def test_a_name_that_went_out_of_use_does_not_open_the_next_backers_shares(log):
    draft = Draft.of(sell(log))
    url = link_to(log, "Ana")
    save_session(log.owner, draft)
    assert status(url) == 200

    draft.backers[0].backer = "Ana Lima"
    save_session(log.owner, draft)
    assert status(url) == 404
    sell(log, "Ána")
    assert status(url) == 404


def test_undoing_the_deletion_of_a_backers_only_session_brings_the_link_back(site, log):
    sell(log)
    url = link_to(log, "Ana")
    deleted = deletion.delete(log.owner, Session.objects.all())
    sell(log, "Bia")
    assert status(url) == 404

    site.post(f"/deleted/{deleted.uuid}/restore/")
    assert status(url) == 200


def test_an_undo_keeps_the_link_even_if_the_sessions_ticket_was_spent_meanwhile(log):
    ticket = gift(log.owner)
    sell(log, date="2026-02-01", paid_with=ticket)
    url = link_to(log, "Ana")
    deleted = deletion.delete(log.owner, Session.objects.all())
    log.tournament(date="2026-02-02", buy_in=109, cash_out=0, paid_with=ticket)

    assert len(deletion.restore(log.owner, deleted)) == 1
    assert status(url) == 200


@pytest.mark.parametrize("is_saved", [True, False])
def test_the_player_is_told_when_a_name_typed_again_revokes_a_link(
    site, log, monkeypatch, is_saved
):
    def fail(*_):
        raise Stale

    sell(log)
    link_to(log, "Ana")
    deletion.delete(log.owner, Session.objects.all())
    if not is_saved:
        monkeypatch.setattr("sessions_log.services.sessions._tag", fail)
    start = tap("start", amount="100", kind="cash", backer="Ana", percent="50")
    site.post("/live/sync/", {"player": key_of(log.owner), "taps": [start]}, "application/json")

    assert BackerLink.objects.get().revoked == is_saved
    assert ("earlier link for Ana was revoked" in text_of(site.get("/more/"))) == is_saved


def test_a_link_still_works_when_its_account_comes_back_from_a_file(log, strangers_log):
    sell(log)
    url, data = link_to(log, "Ana"), exported(log)
    players.remove(log.owner)
    assert status(url) == 404

    load(strangers_log, data)
    assert status(url) == 200


def test_names_stay_text_and_nothing_is_inline(site, log):
    wallet = log.wallet("USD")
    stable = log.stable(wallet, name=MARKUP)
    sell(log, MARKUP, wallet=wallet, venue=MARKUP, game=MARKUP)
    urls = [link_to(log, MARKUP), f"{link_to(log, stable)}&month=2026-01"]
    urls += [f"/backers/links/?backer={MARKUP}", f"/stables/{stable.uuid}/links/"]

    for page in map(site.get, urls):
        assert "&lt;script&gt;secret" in page.text
        assert not re.search(r"<script(?![^>]* src=)|<style|<[^>]* (style|on\w+)=", page.text)


def test_the_language_is_the_readers(log):
    Player.objects.update(language="pt-br")
    stable, _ = log.stable_example()
    url = link_to(log, stable)
    switched = Client().get(f"{url}&language=pt-br")

    assert "Month by month" in Client().get(url).text
    assert "Mês a mês" in Client(headers={"Accept-Language": "pt-BR"}).get(url).text
    assert (figure(switched, "to-chop"), switched["Content-Language"]) == ("US$ 4.000,00", "pt-br")
    assert "language=pt-br&amp;month=2026-03" in switched.text
    assert "Month by month" in Client().get(url).text


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("computer", "localhost:8000 poker.localhost 127.0.0.1:8000 [::1] 0.0.0.0"),
        ("network", "192.168.1.20:8000 10.0.0.2 100.64.0.1 [fd00::1] laptop.local laptop"),
        ("anyone", "poker.example.org localhost.example.org"),
    ],
)
def test_who_can_reach_an_address(reach, hosts):
    assert {reach_of(f"http://{host}/shared/") for host in hosts.split()} == {reach}


def test_a_link_has_the_public_address_or_the_page_says_that_it_is_local(site, log, settings):
    sell(log)
    local = {"host": "localhost"}
    assert "only on this computer" in text_of(site.get(ANAS, headers=local))

    settings.PUBLIC_URL = urlsplit("https://poker.example.org")
    page = site.post(ANAS, headers=local)
    assert figure(page, "secret").startswith("https://poker.example.org/shared/?key=")
    assert 'id="reach"' not in page.text
