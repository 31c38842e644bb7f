"""The summary, the wallets, filters and paging."""

from decimal import Decimal
from uuid import uuid4

import pytest
from django.core.management import call_command

from accounts.models import Player
from sessions_log.models import Session
from tests.api.replies import holds, refusal
from tests.pages import text_of

LISTS = ("sessions", "movements")


def everything(api, path, **query):
    page = api.get(path, **query).json()
    rest = page["next_cursor"] and everything(api, path, **query | {"cursor": page["next_cursor"]})
    return page["items"] + (rest or [])


def test_the_summary_of_the_manuals_example(api, log):
    log.first_example()

    summary = api.get("summary").json()

    assert holds(summary, net="71.50", hourly="5.72", average="23.83", seconds=45000, sessions=3)
    assert holds(summary, deposits="500.00", withdrawals="200.00", winning="33.333333")
    assert holds(summary["bankroll"], total="2371.50", starting="2000.00")
    assert holds(summary["tournaments"], net="-135.00", roi="-100", average_buy_in="120.00")
    assert holds(summary["online"], net="-18.50", hourly="-9.25", biggest_win=None)


@pytest.mark.parametrize(
    ("currency", "result", "hourly"), [("USD", -0.01, "-0.01"), ("JPY", 101, "51.00")]
)
def test_halves_of_the_smallest_coin_round_away_from_zero(api, log, currency, result, hourly):
    log.owner.currency = currency
    log.owner.save()
    log.session(result=result, hours=2)

    assert api.get("summary").json()["hourly"] == hourly


@pytest.mark.parametrize(
    ("query", "net", "sessions", "movements"),
    [
        ({"where": "live"}, "90.00", 2, 0),
        ({"kind": "cash", "from": "2026-01-04"}, "-18.50", 1, 0),
        ({"from": "2026-01-05", "to": "2026-01-08"}, "-18.50", 1, 1),
        ({"weekday": "sat", "show": "winning"}, "225.00", 1, 0),
        ({"month": "2026-02"}, "0.00", 0, 0),
    ],
)
def test_filters_narrow_the_lists_and_the_summary(api, log, query, net, sessions, movements):
    log.first_example()

    summary = api.get("summary", **query).json()

    assert (summary["net"], summary["bankroll"]["total"]) == (net, "2371.50")
    assert api.get("sessions", **query).json()["count"] == sessions
    assert api.get("movements", **query).json()["count"] == movements


def test_a_career_has_the_dashboards_figures_and_adds_up(db, program, client):
    call_command("demo", user="demo", password="river-card-42", sessions=60)
    player = Player.objects.get(username="demo")
    api = program(player)
    client.force_login(player)

    for query in ({}, {"where": "online"}, {"kind": "tournament"}):
        summary, page = api.get("summary", **query).json(), text_of(client.get("/", query))
        for name in ("net", "hourly", "average"):
            amount = Decimal(summary[name])
            assert f"{'−' if amount < 0 else '+'}${abs(amount):,}" in page
    bankroll = summary["bankroll"]
    assert f"${Decimal(bankroll['total']):,}" in page
    changes = [row["bankroll_change"] for path in LISTS for row in everything(api, path, limit=25)]
    booked = [*changes, bankroll["starting"], bankroll["currency_gain"]]
    values = [wallet["value"] for wallet in api.get("wallets").json()["items"]]
    assert sum(map(Decimal, booked)) == sum(map(Decimal, values)) == Decimal(bankroll["total"])


@pytest.mark.parametrize(
    ("query", "field", "code"),
    [
        ({"vennue": "x"}, "vennue", "unknown_field"),
        ({"kind": "mtt"}, "kind", "invalid"),
        ({"tag": ["a", "b"]}, "tag", "invalid"),
        ({"from": "01/02/2026"}, "from", "invalid"),
        ({"from": "2026-02-01", "to": "2026-01-01"}, "to", "invalid"),
        ({"wallet": str(uuid4())}, "wallet", "invalid"),
        ({"venue": "\0"}, "venue", "invalid"),
        ({"limit": 201}, "limit", "invalid"),
        ({"cursor": "2"}, "cursor", "invalid"),
    ],
)
def test_a_filter_that_cannot_be_read_is_refused_not_dropped(api, query, field, code):
    assert refusal(api.get("sessions", **query)) == (422, field, code)


def test_writes_between_pages_skip_and_repeat_nothing(api, log):
    made = [log.session(f"2026-01-0{day}", result=day) for day in (1, 2, 2, 2, 3)]
    Session.objects.update(sequence=7)  # as a file that gives every row the same place would

    first = api.get("sessions", limit=2).json()
    log.session("2026-01-09", result=9)
    api.send("DELETE", f"sessions/{first['items'][-1]['id']}")
    rows = first["items"] + everything(api, "sessions", limit=2, cursor=first["next_cursor"])

    assert [row["net"] for row in rows] == ["3.00", "2.00", "2.00", "2.00", "1.00"]
    assert {row["id"] for row in rows} == {str(session.uuid) for session in made}


def test_a_page_takes_the_same_queries_whatever_its_length(api, log, django_assert_max_num_queries):
    for _ in range(30):
        log.session(result=1, tags=["a"])

    with django_assert_max_num_queries(18):
        assert len(api.get("sessions").json()["items"]) == 30
