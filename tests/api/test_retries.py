"""Any write can be sent twice, and none overwrites what it has not seen."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection
from django.urls import reverse

from sessions_log.models import Deletion, Session
from tests.api.replies import refusal

ROWS = {
    "sessions": {
        **{"kind": "tournament", "buy_in": "10", "cash_out": "50", "venue": " The  Club"},
        "periods": [{"start": "2026-01-03T10:00:00Z", "end": "2026-01-03T11:00:00Z"}],
        "backers": [{"backer": "Ana", "percent": "10.50"}],
        "tickets_won": [{"face_value": "5"}, {"face_value": "5"}],
        "tags": ["b", "a"],
    },
    "movements": {"kind": "deposit", "amount": "10"},
}


@pytest.fixture(params=ROWS)
def path(request):
    return request.param


@pytest.fixture
def body(path, log):
    wallet = str(log.wallet("EUR").uuid)
    return ROWS[path] | {"id": str(uuid4()), "date": "2026-01-03", "wallet": wallet, "notes": "a"}


def test_the_same_row_again_changes_nothing(api, path, body):
    first, second = api.post(path, **body), api.post(path, **body)

    assert (first.status_code, second.status_code) == (201, 200)
    assert api.get(path).json()["items"] == [first.json()] == [second.json()]


def test_the_same_id_with_other_content_is_a_conflict(api, path, body):
    url, row = api.add(path, **body)

    for other in ({"notes": "b"}, {"notes": ""}, {"rate": "2"}, {"wallet": str(uuid4())}):
        assert refusal(api.post(path, **body | other)) == (409, "id", "id_taken")
    assert api.get(url).json() == row


def test_a_late_retry_does_not_bring_back_a_deleted_row(api, path, body):
    api.send("DELETE", api.add(path, **body)[0])

    assert refusal(api.post(path, **body)) == (409, "id", "id_taken")
    assert api.get(path).json()["count"] == 0


def test_an_edit_can_be_repeated_but_a_stale_one_is_refused(api, path, body):
    url, _ = api.add(path, **body)
    edited = api.patch(url, version=1, notes="b").json()

    assert api.patch(url, version=1, notes="b").json() == edited
    assert refusal(api.patch(url, version=1, notes="c")) == (409, "version", "stale")
    assert refusal(api.patch(url, notes="c")) == (422, "version", "required")
    assert refusal(api.send("DELETE", f"{url}?version=1")) == (409, "version", "stale")
    assert api.get(url).json() == edited


def test_deleting_and_restoring_can_be_repeated(api, path, body):
    url, row = api.add(path, **body)
    summary = api.get("summary").json()

    assert [api.send("DELETE", f"{url}?version=1").status_code for _ in "12"] == [204, 204]
    assert api.get(url).status_code == 404
    assert api.get("summary").json()["bankroll"]["total"] == "0.00"
    assert [api.post(f"{url}/restore").json() for _ in "12"] == [row | {"version": 2}] * 2
    assert api.get("summary").json() == summary


def test_the_pages_can_undo_a_deletion(api, site, path, body):
    url, _ = api.add(path, **body)
    api.send("DELETE", url)

    site.post(reverse("restore", args=[Deletion.objects.get().uuid]))

    assert api.get(url).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_of_writes_at_the_same_moment_one_wins(player, program):
    programs, body = [program(player) for _ in range(4)], {"id": str(uuid4()), "result": "1"}

    def statuses(send):
        def in_thread(api):
            try:
                return send(api).status_code
            finally:
                connection.close()

        with ThreadPoolExecutor(4) as pool:
            return sorted(pool.map(in_thread, programs))

    created = statuses(lambda api: api.post("sessions", date="2026-01-03", **body))
    assert created == [200, 200, 200, 201]
    url = f"sessions/{Session.objects.get().uuid}"
    assert statuses(lambda api: api.patch(url, version=1, notes=api.secret)) == [200] + [409] * 3
