"""One version of the site in a process of its own. Each line in is a call, answered as JSON.

It imports the project that is on its path, so it may use only what release 0.1.0 had too.
"""

import datetime as dt
import gzip
import json
import sys
import time
from collections.abc import Callable
from typing import Any
from uuid import uuid4

import django
import lxml.html
from django.core.management import call_command
from django.test import Client

FORM = "/sessions/new/"


def text_of(response: Any) -> str:
    return gzip.decompress(response.content).decode()


def timed(request: Callable[[], Any], status: int) -> tuple[float, Any]:
    start = time.process_time()
    response = request()
    seconds = time.process_time() - start
    assert response.status_code == status, f"{response.request}: {response.status_code}"
    return seconds, response


class Worker:
    def __init__(self) -> None:
        headers = {"host": "localhost", "accept-encoding": "gzip"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)
        self.saves = 0

    def add_players(self, players: int, sessions: int) -> None:
        from accounts.models import Player
        from sessions_log import demo

        for number in range(players):
            demo.fill(Player.objects.create_user(f"player{number}"), sessions, seed=number)

    def log_in(self) -> None:
        from accounts.models import Player

        self.client.force_login(Player.objects.get(username="player0"))

    def get(self, url: str) -> tuple[float, str]:
        seconds, response = timed(lambda: self.client.get(url), 200)
        return seconds, text_of(response)

    def save(self) -> tuple[float, str]:
        """Fill in the form as it is served, and time its POST alone. Returns the stored net."""
        from sessions_log.models import Session

        self.saves += 1
        page = lxml.html.fromstring(self.get(FORM)[1])
        [form] = [each for each in page.forms if {"date", "cash_out"} <= set(each.inputs.keys())]
        mark, day = uuid4().hex, dt.date(2010, 1, 1) + dt.timedelta(self.saves)
        typed = {"kind": "cash", "where": "live", "venue": "Home game", "stakes": "1/1"}
        typed |= {"date": str(day), "start_time": "19:00", "end_time": "23:00", "notes": mark}
        typed |= {"buy_in": "200", "cash_out": "312.50", "wallet": self._main_wallet()}
        data = dict(form.form_values()) | typed
        seconds, _ = timed(lambda: self.client.post(FORM, data), 302)
        self.client.cookies.pop("messages", None)  # "Saved" is not a cost of the next page timed
        return seconds, f"net {Session.objects.get(date=day, notes=mark).home_net}"

    def _main_wallet(self) -> str:
        from sessions_log.models import Wallet

        return str(Wallet.objects.get(owner__username="player0", name="").uuid)


if __name__ == "__main__":
    answers, sys.stdout = sys.stdout, sys.stderr
    django.setup()
    call_command("migrate", verbosity=0)
    worker = Worker()
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(getattr(worker, name)(*arguments)), file=answers, flush=True)
