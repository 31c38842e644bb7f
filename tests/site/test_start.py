"""The commands, run as a player runs them."""

import os
import re
import socket
import subprocess
import time
from urllib.request import Request, urlopen

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from sessions_log.models import Session, Stake, Ticket
from tests.pages import text_of
from tests.site.serving import MANAGE, serving


def refusal(env, *args):
    run = subprocess.run([*MANAGE, *args], env=env, capture_output=True, text=True, timeout=60)
    assert run.returncode == 1
    assert "Traceback" not in run.stderr
    return run.stderr


def test_serve_sets_itself_up_from_nothing(env, tmp_path):
    with serving(env) as server:
        address = re.search(r"http://\S+/", server.stdout.readline())[0]
        page = urlopen(Request(address, headers={"Accept-Language": "pt-BR"})).read().decode()
        style = re.search(r'href="/(static/[^"]+base.css)"', page)[1]

        assert "Criar conta" in page
        assert b"--accent" in urlopen(address + style).read()
        assert urlopen(address + "healthz").read() == b"ok"
    assert len((tmp_path / "data" / "secret_key").read_text()) >= 50


def test_started_from_a_terminal_it_opens_the_browser(env, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.new && mv {opened}.new {opened}\n')
    browser.chmod(0o700)
    _, terminal = pytest.importorskip("pty").openpty()
    with serving(env | {"BROWSER": str(browser)}, terminal):
        for _ in range(600):
            if not opened.exists():
                time.sleep(0.1)

        assert urlopen(opened.read_text().strip()).status == 200


def test_a_busy_port_gets_a_plain_message(env):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]

        assert f"Port {port} is in use" in refusal(env, "serve", "--port", str(port))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "oracle-ish://user:hunter2@host/db"),
        ("POKERROLL_DEBUG", "maybe"),
        ("POKERROLL_SECRET_KEY", "hunter2"),
        ("POKERROLL_ALLOWED_HOSTS", "https://poker.example.org/"),
        ("POKERROLL_DATA_DIR", os.devnull + "/folder"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_shown(env, name, value):
    message = refusal(env | {name: value}, "serve")

    assert name in message
    assert "hunter2" not in message


@pytest.mark.django_db
@pytest.mark.parametrize("count", [0, 5, 60])
def test_demo_makes_a_player_with_that_many_sessions(client, count):
    call_command("demo", "--user", "demo", "--password", "pw", "--sessions", count)
    client.post("/accounts/login/", {"login": "demo", "password": "pw"})

    assert Session.objects.count() == count
    assert ("Made-up data" in text_of(client.get("/"))) == (count > 0)
    assert (Ticket.objects.exists() and Stake.objects.exists()) == (count == 60)


def test_demo_never_touches_an_existing_player(player):
    with pytest.raises(CommandError, match="already a player"):
        call_command("demo", "--user", "Player")
    assert Player.objects.get().check_password("river-card-42")
