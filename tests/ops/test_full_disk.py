"""A limit on file size stands in for the disk. benchmarks/hosting/full_disk.py fills a real one."""

import sqlite3
from contextlib import contextmanager

import pytest
from django.db import OperationalError
from psycopg.errors import DiskFull

from sessions_log.models import Session
from sessions_log.services.disk import is_full_disk
from tests.pages import figure, form_of, text_of

resource = pytest.importorskip("resource")
NOTES = 'Flopped a set,\r\nlost to "a <b>flush</b>"'


@contextmanager
def no_room():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def phone(on_sqlite, ana, client):
    client.force_login(ana.owner)
    return client


def entry(phone):
    typed = {"buy_in": "200", "cash_out": "300", "notes": NOTES}
    return form_of(phone.get("/sessions/new/")) | typed


def test_an_entry_is_refused_kept_and_saved_once_there_is_room(phone, ana):
    typed = entry(phone)
    with no_room():
        refusal = phone.post("/sessions/new/", typed)
        dashboard = phone.get("/")

    assert refusal.status_code == 507
    assert "disk is full, so this was not saved" in text_of(refusal)
    assert "Saved:" not in text_of(refusal) + text_of(dashboard)
    assert "2,371.50" in figure(dashboard, "bankroll")
    assert form_of(refusal) == typed

    for _ in range(2):
        assert phone.post("/sessions/new/", form_of(refusal)).status_code == 302
    assert Session.objects.count() == 4
    assert ana.bankroll().total == 2471_50


def test_pages_are_read_though_a_notice_cannot_be_cleared(phone):
    phone.post("/sessions/new/", entry(phone))
    with no_room():
        page = phone.get("/sessions/")

    assert page.status_code == 200


def test_a_password_is_never_handed_back(on_sqlite, client):
    secret = {"password1": "river-card-42", "password2": "river-card-42"}
    with no_room():
        refusal = client.post(
            "/accounts/signup/", {"username": "bia", **secret}, HTTP_ACCEPT_LANGUAGE="pt-BR"
        )

    assert "O disco está cheio" in text_of(refusal)
    assert "river-card-42" not in refusal.text


def test_only_a_full_disk_is_called_one():
    wrapped = OperationalError()
    wrapped.__cause__ = DiskFull()
    with pytest.raises(sqlite3.OperationalError) as other:
        sqlite3.connect(":memory:").execute("SELECT nothing FROM nowhere")

    assert is_full_disk(wrapped)
    assert not is_full_disk(other.value)
    assert not is_full_disk(PermissionError(13, "Permission denied"))
