import json

import pytest
from django.test import Client

from api.models import Token
from api.tokens import issue


class Program:
    """A client of the API. `api.post("sessions", buy_in="5")` sends the keywords as JSON."""

    def __init__(self, owner=None, can_write=True):
        self.secret = owner and issue(owner, Token(name="tests", can_write=can_write))
        headers = {"Authorization": f"Bearer {self.secret}"} if owner else {}
        self.client = Client(headers=headers, enforce_csrf_checks=True)

    def send(self, method, path, body="", **extra):
        return self.client.generic(method, f"/api/v1/{path}", body, "application/json", **extra)

    def get(self, path, /, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, /, **body):
        return self.send("POST", path, json.dumps(body))

    def patch(self, path, /, **body):
        return self.send("PATCH", path, json.dumps(body))

    def add(self, path, /, **body):
        """Returns the new row's address and its JSON."""
        reply = self.post(path, **{"date": "2026-01-03"} | body)
        assert reply.status_code == 201, reply.text
        return f"{path}/{reply.json()['id']}", reply.json()


@pytest.fixture
def program():
    return Program


@pytest.fixture
def api(player):
    return Program(player)


@pytest.fixture
def visitor():
    return Program()
