"""Ways through the site that must not end on a bare error."""

import re

import pytest
from django.test import Client

from accounts.adapter import reset_link
from sessions_log.models import Session
from tests.accounts.test_security import NEW, OLD, TWICE, confirmed, is_in, log_in, totp
from tests.pages import text_of
from tests.site.test_every_route import FIXED, WITH_A_ROW, addresses, fill, snapshot

ACTIVATE = "/accounts/2fa/totp/activate/"


def landed_on(page):
    return page.redirect_chain[-1][0]


def test_delete_on_a_lapsed_login_is_said_not_to_be_done(site, log):
    url = f"{log.session(result=5).get_absolute_url()}delete/?next=/sessions/%3Fkind%3Dcash"
    site.logout()
    site.post(url)
    login = site.post(url, follow=True)
    page = site.post(landed_on(login), {"login": "player", "password": OLD}, follow=True)

    assert text_of(login).count("has not been done yet") == 1
    assert landed_on(page) == "/sessions/?kind=cash"
    assert "Nothing was changed" in text_of(page)
    assert Session.objects.count() == 1


def test_a_form_sent_in_the_background_on_a_lapsed_login_is_left_to_its_device(client, player):
    reply = client.post("/sessions/new/", {"player": "player"}, headers={"PokerRoll-Later": "1"})

    assert (reply.status_code, list(reply.cookies)) == (302, [])


def test_switching_language_on_the_bulk_page_leads_to_the_list(site):
    here = {"Referer": "http://testserver/sessions/bulk/"}
    page = site.post("/accounts/language/", {"language": "pt-br"}, headers=here, follow=True)

    assert landed_on(page) == "/sessions/"
    assert "Nada foi alterado" in text_of(page)


def test_every_buttons_address_leads_to_a_page_and_changes_nothing(site, log):
    mine = fill(log)[:1]
    before, led_back = snapshot(), {}
    for route in FIXED + WITH_A_ROW:
        page = site.get(*addresses(route, mine), {"next": "//example.org"}, follow=True)
        assert page.status_code != 405, route
        if b"Nothing was changed" in b"".join(page):
            assert page.status_code == 200, route
            led_back[route] = landed_on(page)

    assert led_back["/live/tap/"] == "/live/"
    assert led_back["/wallets/<uuid:uuid>/remove/"] == "/wallets/"
    assert led_back["/accounts/language/"] == "/"
    assert snapshot() == before


def key_shown(client):
    return re.search(r'id="secret">(\w+)', client.get(ACTIVATE).text)[1]


def test_the_two_step_key_survives_a_reload_and_is_never_offered_once_used(player):
    client = confirmed(log_in())
    key = key_shown(client)
    assert key in client.post(ACTIVATE, {"code": totp(key, steps_ago=9)}).text
    assert key_shown(confirmed(client)) == key != key_shown(confirmed(log_in()))

    assert client.post(ACTIVATE, {"code": totp(key)}).url == "/accounts/2fa/recovery-codes/"
    client.post("/accounts/2fa/totp/deactivate/")
    assert key_shown(client) != key


def test_cancel_on_the_code_page_lets_another_player_log_in(player, stranger):
    client = confirmed(log_in())
    key = key_shown(client)
    client.post(ACTIVATE, {"code": totp(key)})
    phone = log_in()
    cancel = re.search(
        r'formaction="([^"]+)"\s+formnovalidate\s+name="(\w+)"\s+value="([^"]+)"\s*>\s*Cancel',
        phone.get(phone.last.url).text,
    )

    assert phone.post(cancel[1], {cancel[2]: cancel[3], "code": ""}).url == "/accounts/login/"
    phone.post("/accounts/2fa/authenticate/", {"code": totp(key, steps_ago=-1)})
    assert not is_in(phone)
    assert is_in(log_in(name="stranger", client=phone))


@pytest.mark.parametrize(
    "page", ["password/change/", "reauthenticate/", "email/", "delete/", "2fa/totp/activate/"]
)
def test_a_player_with_no_password_is_told_how_to_get_one(client, player, page):
    player.set_unusable_password()
    player.save()
    client.force_login(player)
    for send in (client.get, client.post):
        assert "has no password" in text_of(send(f"/accounts/{page}", follow=True))

    player.refresh_from_db()
    client.post(reset_link(player), TWICE)
    assert log_in(NEW).get("/accounts/password/set/").url == "/accounts/password/change/"


def test_a_reset_link_works_where_another_player_is_logged_in(site, stranger):
    page = site.get(reset_link(stranger))
    site.post(reset_link(stranger), TWICE)

    assert page["Referrer-Policy"] == "same-origin"  # the link stays in the address bar
    assert not is_in(site)
    assert is_in(log_in(NEW, "stranger", Client()))
