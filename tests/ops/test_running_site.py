"""What only real processes can show."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from django.conf import settings
from django.core.management import CommandError
from django.db import connection, connections

from pokerroll.release import VERSION
from tests.ops.sites import run

MANAGE = [sys.executable, str(settings.BASE_DIR / "manage.py")]


@pytest.fixture
def start(data):
    """Starts `serve` on the site that the test has made, unless a URL names another."""
    with ExitStack() as stack:

        def start(database_url=""):
            env = os.environ | {"POKERROLL_DATA_DIR": str(data), "DATABASE_URL": database_url}
            env["DJANGO_SETTINGS_MODULE"] = "pokerroll.settings"
            command = [*MANAGE, "serve", "--port", "0"]
            server = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True)
            stack.enter_context(server)
            stack.callback(server.terminate)
            return server

        yield start


def is_healthy(server):
    address = re.search(r"http://\S+/", server.stdout.readline())[0]
    return urlopen(address + "healthz").read() == b"ok"


def test_a_running_site_copies_itself_and_holds_off_a_restore(on_sqlite, ana, data, start):
    connections.close_all()
    server = start()
    assert is_healthy(server)
    for _ in range(600):
        if not (copies := list(data.glob("backups/daily-*"))):
            time.sleep(0.05)
    copy = shutil.copy(*copies, data / "mine")

    with pytest.raises(CommandError, match="Stop PokerRoll"):
        run("restore", copy, "--no-input")
    server.kill()
    server.wait()
    assert "3 sessions" in run("restore", copy, "--no-input")


def test_two_processes_can_start_together_on_an_empty_database(request, start):
    url = ""
    if connection.vendor == "postgresql":
        name = request.getfixturevalue("postgresql")["NAME"]
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()

    assert all(map(is_healthy, [start(url), start(url)]))


def test_the_version_is_pokerrolls():
    assert subprocess.check_output([*MANAGE, "--version"], text=True) == f"PokerRoll {VERSION}\n"
