"""Tokens, and promises that hold on every route of the API, shown by walking them."""

import errno
import hashlib
import json
import logging
import re

import pytest
from django.db import OperationalError, connection

from accounts.adapter import reset_link
from api.models import Token
from api.tokens import MOST_TOKENS, issue
from api.v1 import urls
from tests.api.replies import refusal
from tests.pages import figure, form_of, submit, text_of
from tests.site.test_every_route import fill, snapshot

PAGE = "/accounts/tokens/"
PASSWORD = "river-card-42"
OPERATIONS = [
    (method.upper(), path.removeprefix("/api/v1/"))
    for path, methods in urls.api.get_openapi_schema(path_prefix="/api/v1/")["paths"].items()
    for method in methods
]
PRIVATE = [(method, path) for method, path in OPERATIONS if not path.startswith("calculators/")]
EDIT = '{"version": 1, "notes": "mine"}'


@pytest.fixture
def confirmed(site):
    site.post("/accounts/reauthenticate/", {"password": PASSWORD})


def test_the_walk_knows_every_route():
    routed = {str(each.pattern).replace("<uuidstr:id>", "{id}") for each in urls.urlpatterns}

    assert routed - {path for _, path in OPERATIONS} == {"", "openapi.json", "<path:rest>"}
    assert len(PRIVATE) == 21


def test_only_a_token_in_the_header_opens_the_log(api, visitor, player, log):
    mine = log.session(result=1).uuid
    visitor.client.force_login(player)
    for method, path in PRIVATE:
        url = f"{path.format(id=mine)}?token={api.secret}&access_token={api.secret}"
        for headers in ({}, {"Authorization": f"Bearer {api.secret[:-1]}é"}):
            reply = visitor.send(method, url, EDIT, headers=headers)
            assert refusal(reply) == (401, None, "unauthorized"), url
            assert reply["WWW-Authenticate"] == "Bearer"


def test_another_players_rows_do_not_exist(api, strangers_log):
    theirs = fill(strangers_log)
    api.get("wallets")
    before = snapshot()
    for method, path in PRIVATE:
        if "{id}" in path:
            for uuid in theirs:
                chop = {"date": "2026-01-03", "from_wallet": str(uuid), "to_wallet": str(uuid)}
                body = json.dumps(chop) if "chops" in path else EDIT
                reply = api.send(method, path.format(id=uuid), body)
                assert refusal(reply) == (404, None, "not_found"), path
        elif method == "GET":
            assert "secret" not in api.get(path).text
    for uuid in map(str, theirs):
        event = {"date": "2026-01-03", "kind": "tournament", "buy_in": "5"}
        assert refusal(api.post("sessions", wallet=uuid, **event))[1] == "wallet"
        assert refusal(api.post("sessions", paid_with=uuid, **event))[1] == "paid_with"
        move = {"date": "2026-01-03", "kind": "move", "amount": "5"}
        assert refusal(api.post("movements", to_wallet=uuid, **move))[1] == "to_wallet"
    assert snapshot() == before


def test_an_id_that_another_player_uses_is_free(api, strangers_log):
    theirs = strangers_log.session(result=1)

    assert api.add("sessions", id=str(theirs.uuid), result="2")[1]["net"] == "2.00"
    assert strangers_log.summary().net == 1_00


def test_a_read_only_token_reads_and_does_nothing_else(program, player, log):
    reader = program(player, can_write=False)
    ids = {"sessions": log.session(result=1).uuid, "movements": log.movement("deposit", 1).uuid}
    stable, _site = log.stable_example()
    ids |= {"stables": stable.uuid, "chops": log.chop(stable, "2026-03-31").uuid}
    for method, path in PRIVATE:
        reply = reader.send(method, path.format(id=ids.get(path.split("/")[0])), EDIT)
        assert reply.status_code == (200 if method == "GET" else 403), path
        assert "no-store" in reply["Cache-Control"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "sessions/", "", 404, "not_found"),
        ("GET", "sessions/7", "", 404, "not_found"),
        ("PUT", "sessions", "", 405, "method_not_allowed"),
        ("POST", "sessions", "", 422, "required"),
        ("POST", "sessions", "[]", 422, "invalid"),
        ("POST", "sessions", '{"\\ud800": 1}', 422, "invalid"),
        ("POST", "sessions", "buy_in=5", 400, "unreadable"),
        pytest.param("POST", "sessions", "[" * 100_000, 400, "unreadable", id="deep"),
        pytest.param("POST", "sessions", " " * 3_000_000, 413, "too_large", id="large"),
        pytest.param("GET", "summary?" + "a&" * 2000, "", 400, "unreadable", id="many"),
    ],
)
def test_every_refusal_is_json(api, method, path, body, status, code):
    assert refusal(api.send(method, path, body)) == (status, None, code)


def test_a_failure_is_json_and_its_log_holds_no_token(api, monkeypatch, caplog):
    monkeypatch.setattr("api.v1.bankroll.ledger_of", lambda *args: 1 / 0)
    caplog.set_level(logging.DEBUG)

    assert refusal(api.get("summary")) == (500, None, "server_error")
    assert "ZeroDivisionError" in caplog.text
    assert api.secret not in caplog.text


@pytest.mark.django_db(transaction=True)
def test_a_full_disk_refuses_writes_and_still_answers_reads(api):
    def no_room(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE")):
            raise OperationalError from OSError(errno.ENOSPC, "No space left on device")
        return execute(sql, *rest)

    with connection.execute_wrapper(no_room):
        assert refusal(api.post("sessions", date="2026-01-03", result="1")) == (
            507,
            None,
            "disk_full",
        )
        assert api.get("sessions").json()["count"] == 0


def test_the_api_speaks_english_whatever_the_browser(api):
    body = '{"date": "2026-01-03"}'
    reply = api.send("POST", "sessions", body, headers={"Accept-Language": "pt-BR"})

    assert reply.json()["errors"][0]["message"].startswith("Enter the buy-in")


def test_a_token_is_shown_once_stored_hashed_and_revoked(site, confirmed, visitor):
    typed = form_of(site.get(PAGE)) | {"name": "<b>Sheet</b>"}
    made = site.post(PAGE, typed)
    secret = figure(made, "secret")

    def status():
        return visitor.send("GET", "summary", headers={"Authorization": f"Bearer {secret}"})

    assert "no-store" in made["Cache-Control"]
    assert Token.objects.get().digest == hashlib.sha256(secret.encode()).hexdigest()
    assert secret[10:] not in str([*Token.objects.values(), dict(site.session), site.cookies])
    assert "already made" in text_of(site.post(PAGE, typed))  # a reload
    assert not Token.objects.get().can_write
    assert status().status_code == 200
    page = site.get(PAGE)
    assert secret not in page.text
    assert "<b>Sheet</b> Read only" in text_of(page)
    assert "Last used" in text_of(page)
    site.post(re.search(r'action="([^"]+/revoke/)"', page.text)[1])
    assert status().status_code == 401


def test_a_token_is_its_owners_and_ends_with_their_account(api, client, player, stranger):
    client.force_login(stranger)
    assert client.post(f"{PAGE}{Token.objects.get().uuid}/revoke/").status_code == 404
    assert "Revoke" not in text_of(client.get(PAGE))

    player.is_active = False
    player.save()
    assert api.get("summary").status_code == 401


def test_tokens_have_a_limit(site, confirmed, player):
    for _ in range(MOST_TOKENS):
        issue(player, Token(name="a"))

    assert "Revoke one first" in text_of(submit(site, PAGE, name="b"))
    assert Token.objects.count() == MOST_TOKENS


def test_a_login_alone_cannot_make_a_token(site):
    asked = site.post(PAGE, form_of(site.get(PAGE)) | {"name": "Sheet"}).url
    site.post(asked, {"password": "a guess"})
    assert not Token.objects.exists()

    made = site.post(asked, {"password": PASSWORD})
    assert figure(made, "secret").startswith("pokerroll_")
    assert Token.objects.get().name == "Sheet"


@pytest.mark.parametrize("forgotten", [False, True])
def test_a_new_password_ends_that_players_tokens(site, api, program, player, stranger, forgotten):
    theirs = program(stranger)
    if forgotten:
        site.logout()
    player.refresh_from_db()
    page = reset_link(player) if forgotten else "/accounts/password/change/"
    typed = {"oldpassword": PASSWORD, "password1": "turn-and-river-9"}
    site.post(page, typed | {"password2": "a slip"})
    assert api.get("summary").status_code == 200

    done = site.post(page, typed | {"password2": typed["password1"]}, follow=True)
    assert "tokens are revoked" in text_of(done)
    assert [each.get("summary").status_code for each in (api, theirs)] == [401, 200]
