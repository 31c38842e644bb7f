"""A device that sends taps as the page's script does, and a server clock that tests can set."""

import datetime as dt
from uuid import uuid4

from django.test import Client

from sessions_log.live.state import key_of
from sessions_log.models import Session
from sessions_log.rules import clock


def moment(text):
    """In UTC: `20:00` is on 3 January 2026, and `04 01:30` on the 4th."""
    day, _, time = text.rpartition(" ")
    return int(dt.datetime.fromisoformat(f"2026-01-{day or '03'} {time}Z").timestamp())


def set_clock(monkeypatch, text):
    monkeypatch.setattr(clock, "now", lambda: moment(text))


def tap(action, timer=None, at="20:00", **fields):
    uuid = str(uuid4())
    timer = str(getattr(timer, "uuid", timer or uuid))
    return {"id": uuid, "action": action, "timer": timer, "at": moment(at), **fields}


class Device:
    def __init__(self, player, **options):
        self.player, self.client = player, Client(**options)
        self.client.force_login(player)

    def post(self, *taps, **headers):
        body = {"player": key_of(self.player), "taps": taps}
        return self.client.post("/live/sync/", body, "application/json", headers=headers)

    def send(self, sent):
        """The question that the tap raised, or None if it was applied."""
        return self.post(sent).json()["answers"][sent["id"]].get("question")

    def does(self, action, timer=None, at="20:00", **fields):
        """The session afterwards."""
        sent = tap(action, timer, at, **fields)
        assert self.send(sent) is None
        return Session.with_deleted.get(owner=self.player, uuid=sent["timer"])

    def start(self, at="20:00", amount="200", **game):
        return self.does("start", at=at, amount=amount, **game)


def periods_of(session):
    def on_clock(seconds):
        return seconds and f"{dt.datetime.fromtimestamp(seconds, dt.UTC):%H:%M}"

    return [(on_clock(each.start), on_clock(each.end)) for each in session.periods.all()]
