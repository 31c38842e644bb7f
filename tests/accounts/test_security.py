import base64
import hmac
import logging
import re
import time
from io import StringIO

import pytest
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import DataError
from django.test import Client

from accounts.models import Player
from pokerroll.logs import Discreet
from sessions_log import demo
from tests.pages import text_of

pytestmark = pytest.mark.django_db
OLD, NEW = "river-card-42", "turn-and-river-9"
TWICE = {"password1": NEW, "password2": NEW}


def log_in(password=OLD, name="player", client=None, **request):
    client = client or Client()
    client.last = client.post("/accounts/login/", {"login": name, "password": password}, **request)
    return client


def confirmed(client):
    client.post("/accounts/reauthenticate/", {"password": OLD})
    return client


def is_in(client):
    return client.get("/sessions/").status_code == 200


def totp(secret, steps_ago=0):
    """RFC 6238, so that the codes do not come from the library that checks them."""
    counter = (int(time.time()) // 30 - steps_ago).to_bytes(8)
    digest = hmac.digest(base64.b32decode(secret), counter, "sha1")
    return f"{(int.from_bytes(digest[digest[-1] & 15 :][:4]) & 0x7FFFFFFF) % 10**6:06}"


@pytest.fixture
def two_step(player):
    """The app's secret and the recovery codes, of a player with an unverified address."""
    player.emailaddress_set.create(email="player@example.org")
    client = confirmed(log_in())
    secret = re.search(r'id="secret">(\w+)', client.get("/accounts/2fa/totp/activate/").text)[1]
    page = client.post("/accounts/2fa/totp/activate/", {"code": totp(secret)}, follow=True)
    return secret, re.findall(r"<code>(\d+)</code>", page.text)


def second_step(code):
    client = log_in()
    assert not is_in(client)
    client.post("/accounts/2fa/authenticate/", {"code": code})
    return is_in(client)


def test_two_step_login_takes_the_apps_code_even_from_a_clock_that_is_a_little_off(two_step):
    secret, _ = two_step

    assert not second_step(totp(secret, steps_ago=5))
    assert second_step(totp(secret, steps_ago=-1))


def test_a_recovery_code_works_once(two_step):
    _, codes = two_step

    assert len(codes) == 10
    assert [second_step(codes[0]), second_step(codes[0])] == [True, False]


def test_guessing_a_password_is_cut_off_from_any_address_and_for_that_player_only(player, stranger):
    for attempt in range(5):
        log_in("guess", REMOTE_ADDR=f"192.0.2.{attempt}")
    refused = log_in()

    assert "Too many failed login attempts" in text_of(refused.last)
    assert (is_in(refused), is_in(log_in(name="stranger"))) == (False, True)


def test_sign_ups_from_one_address_are_limited():
    replies = [
        Client().post("/accounts/signup/", {"username": f"p{n}", **TWICE}) for n in range(21)
    ]

    assert [reply.status_code for reply in replies] == [302] * 20 + [429]
    assert Player.objects.count() == 20


def follow_link(text):
    client = Client()
    page = client.get(re.search(r"http://[^/]+(\S+)", text)[1], follow=True)
    client.post(page.request["PATH_INFO"], TWICE)
    return page


def test_with_sign_up_closed_a_command_adds_a_player(client, settings):
    settings.OPEN_SIGNUP = False
    assert "closed" in text_of(client.post("/accounts/signup/", {"username": "new", **TWICE}))
    assert "/accounts/signup/" not in client.get("/").text
    assert not Player.objects.exists()

    call_command("add_player", "new", stdout=(printed := StringIO()))
    follow_link(printed.getvalue())
    assert is_in(log_in(NEW, "new"))


def test_with_no_mail_a_command_gives_a_link_that_works_once(client, two_step):
    assert client.get("/accounts/password/reset/").status_code == 404
    with pytest.raises(CommandError, match="no player"):
        call_command("reset_password", "nobody")
    call_command("reset_password", "player", "--two-step-off", stdout=(printed := StringIO()))
    follow_link(printed.getvalue())

    assert is_in(log_in(NEW))
    assert "no longer works" in text_of(follow_link(printed.getvalue()))


def test_reset_by_mail_goes_to_the_current_address_and_keeps_the_second_step(
    client, settings, mailoutbox, two_step
):
    settings.MAIL_SERVER = True
    own = log_in()
    own.post("/accounts/2fa/authenticate/", {"code": two_step[1][0]})
    confirmed(own).post("/accounts/email/", {"email": "New@example.org"})
    pages = [
        text_of(
            client.post("/accounts/password/reset/", {"email": f"{name}@example.org"}, follow=True)
        )
        for name in ("player", "new")
    ]
    [mail] = mailoutbox
    follow_link(mail.body)

    assert (mail.to, pages[0]) == (["new@example.org"], pages[1])
    assert not is_in(own)
    assert log_in(NEW).last.url == "/accounts/2fa/authenticate/"


def test_an_old_login_must_give_the_password_before_deleting_the_account(site):
    reply = site.post("/accounts/delete/", {"name": "player"})

    assert reply.url.startswith("/accounts/reauthenticate/")
    assert Player.objects.exists()


def test_deleting_an_account_leaves_nothing_of_it_and_all_of_the_others(player, stranger):
    def counts():
        models = (each for each in apps.get_models() if each._meta.app_label != "sessions")
        return {model: model._base_manager.count() for model in models}

    demo.fill(stranger, 25)
    without_the_player = counts()
    demo.fill(player, 25)
    client = confirmed(log_in())
    client.post("/sessions/bulk/?kind=cash", {"all": "1", "action": "delete"})
    Authenticator.objects.create(user=player, type="recovery_codes", data={})
    client.post("/accounts/delete/", {"name": "stranger"})
    assert is_in(client)
    client.post("/accounts/delete/", {"name": "player"})

    assert counts() == without_the_player | {Player: 1}
    assert not is_in(client)


def test_the_log_of_a_failure_holds_no_password_token_or_note(site, monkeypatch, settings):
    def fail(owner, drafts):
        raise DataError(f"Failing row contains ({drafts[0].session.notes})")

    monkeypatch.setattr("sessions_log.services.sessions._store", fail)
    [handler] = [each for each in logging.root.handlers if isinstance(each.formatter, Discreet)]
    monkeypatch.setattr(handler, "stream", written := StringIO())
    site.raise_request_exception = False
    site.post("/sessions/new/", {"date": "2026-01-03", "result": "1", "notes": "my private read"})
    log_in("my wrong password")
    logging.getLogger("django.request").error("Error: %s", "/accounts/password/reset/key/1-abc123/")

    assert "DataError" in written.getvalue()
    assert "in add_session" in written.getvalue()
    assert not re.search("my private|my wrong|abc123", written.getvalue())


@pytest.mark.parametrize("mail", [None, True])
def test_sign_up_asks_for_an_address_only_where_mail_can_be_sent(client, settings, mail):
    settings.MAIL_SERVER = mail
    assert ('name="email"' in client.get("/accounts/signup/").text) == bool(mail)

    client.post("/accounts/signup/", {"username": "new", "email": "new@example.org", **TWICE})
    assert Player.objects.get().email == ("new@example.org" if mail else "")


def test_a_changed_password_leads_back_to_the_settings(site):
    reply = site.post("/accounts/password/change/", {"oldpassword": OLD, **TWICE})

    assert reply.url == "/accounts/settings/"


def test_a_phone_offers_digits_for_the_second_step(two_step):
    assert 'inputmode="numeric"' in log_in().get("/accounts/2fa/authenticate/").text
