import datetime as dt

import pytest

from sessions_log.forms.filters import days_of
from sessions_log.models import Movement, Session
from sessions_log.queries.log import SORTS
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_sessions
from tests.pages import figure, form_of, submit, text_of


@pytest.fixture
def rows(log):
    """Told apart by what each adds to the bankroll: 1, 2, 4, 8 and 16."""
    log.session(
        "2026-01-01", 1, result=1, venue="São João", game="Omaha", stakes="1/2", tags=["deep"]
    )
    log.session("2026-01-02", 4, result=2, live=False, big_blind=0.1, notes="100% tilt")
    log.tournament(date="2026-01-03", buy_in=10, cash_out=14, name="Sunday", venue="Club")
    log.movement("deposit", 8, "2026-01-04")
    log.movement("bonus", 16, "2026-01-05", venue="Club")


def listed(site, **query):
    return [line.row.change // 100 for line in site.get("/sessions/", query).context["page"]]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, [16, 8, 4, 2, 1]),
        ({"from": "2026-01-02", "to": "2026-01-04"}, [8, 4, 2]),
        ({"where": "online"}, [2]),
        ({"kind": "tournament"}, [4]),
        ({"venue": "Club"}, [16, 4]),
        ({"game": "Omaha", "stakes": "1/2", "tag": "deep"}, [1]),
        ({"tag": "nobody’s"}, []),
        ({"q": "SAO joao"}, [1]),
        ({"q": "%"}, [2]),
        ({"show": "deposits"}, [8]),
        ({"show": "untimed"}, [4]),
        ({"sort": "date"}, [1, 2, 4, 8, 16]),
        ({"sort": "-net"}, [4, 2, 1, 16, 8]),
        ({"sort": "-hourly"}, [1, 2, 4, 16, 8]),
        ({"sort": "big_blinds"}, [2, 4, 1, 16, 8]),
        ({"sort": "venue", "page": "99"}, [4, 1, 2, 16, 8]),
        ({"sort": "nonsense", "page": "-x"}, [16, 8, 4, 2, 1]),
    ],
)
def test_filters_search_and_sorting(site, rows, query, expected):
    assert listed(site, **query) == expected


def test_a_filter_that_cannot_be_read_is_named_and_the_others_apply(site, rows):
    query = {"from": "2026-13-01", "where": "online"}

    assert "The filter “From” was left out" in text_of(site.get("/sessions/", query))
    assert listed(site, **query) == [2]


def test_htmx_puts_the_filters_in_force_in_the_address(site, rows):
    page = site.get("/sessions/?q=&venue=&where=live&sort=-net", headers={"HX-Request": "true"})

    assert page["HX-Push-Url"] == "/sessions/?where=live&sort=-net"


def test_periods_at_the_turn_of_a_year():
    today = dt.date(2024, 1, 31)

    assert days_of("month", today) == (dt.date(2024, 1, 1), today)
    assert days_of("last-month", today) == (dt.date(2023, 12, 1), dt.date(2023, 12, 31))
    assert days_of("7-days", today) == (dt.date(2024, 1, 25), today)


@pytest.mark.parametrize("sort", [f"-{key}" for key in SORTS])
def test_the_pages_hold_every_row_once_in_any_order(log, player, sort):
    day = player.today()
    save_sessions(
        player, [Draft(Session(date=day, result=n % 7, duration=n % 3)) for n in range(98)]
    )
    for _ in range(5):
        log.movement("deposit", 1)
    pages = [log.lines(sort, page) for page in (1, 2, 3)]

    assert [len(page) for page in pages] == [50, 50, 3]
    assert len({line.row.uuid for page in pages for line in page}) == 103


def test_deleting_can_be_undone(site, log, rows):
    session = Session.objects.get(result=2_00)
    page = site.post(f"/sessions/{session.uuid}/delete/", follow=True)
    assert (log.bankroll().total, site.get(session.get_absolute_url()).status_code) == (29_00, 404)

    [message] = page.context["messages"]
    site.post(message.extra_tags)
    assert log.bankroll().total == 31_00


def test_deleted_rows_wait_until_they_are_erased(site, rows):
    site.post("/sessions/bulk/?venue=Club", {"all": "1", "action": "delete"})
    assert listed(site) == [8, 2, 1]
    assert "Sunday · Club" in text_of(site.get("/deleted/"))

    site.post("/deleted/")
    assert (Session.with_deleted.count(), Movement.with_deleted.count()) == (2, 1)


def test_deleting_all_of_a_filter_that_cannot_be_read_deletes_nothing(site, rows):
    site.post("/sessions/bulk/?from=never", {"all": "1", "action": "delete"})

    assert len(listed(site)) == 5


def test_ticked_rows_are_edited_together(site, rows):
    ticked = [each.uuid for each in Session.objects.filter(kind="cash")]
    changes = {"stakes": "2/5", "where": "online", "add_tags": "trip", "remove_tags": "DEEP"}
    site.post("/sessions/bulk/", {"rows": ticked, "action": "save", **changes})

    assert listed(site, stakes="2/5", where="online", q="trip") == [2, 1]
    assert listed(site, tag="deep") == []
    assert Session.objects.get(venue="São João").big_blind == 5_00


def test_renaming_a_venue_to_another_merges_them(site, rows, strangers_log):
    theirs = strangers_log.session(result=1, venue="Club")
    submit(site, "/venues/?venue=Club", new="São João")

    assert listed(site, venue="São João") == listed(site, q="joao") == [16, 4, 1]
    assert Session.objects.get(pk=theirs.pk).venue == "Club"


@pytest.mark.parametrize(
    ("kind", "element", "bankroll"),
    [
        ("deposit", "deposits", 25),
        ("withdrawal", "withdrawals", -25),
        ("bonus", "rakeback", 25),
        ("expense", "expenses", -25),
    ],
)
def test_money_on_its_own_is_never_a_session(site, log, kind, element, bankroll):
    submit(site, "/money/new/", kind=kind, amount="20")
    submit(site, Movement.objects.get().get_absolute_url(), amount="25")
    page = site.get("/")

    assert figure(page, element) == "$25.00"
    assert "No finished sessions" in text_of(page)
    assert 'id="hourly"' not in page.text
    assert log.bankroll().total == bankroll * 100


def test_the_dashboard_takes_the_same_filters(site, rows):
    page = site.get("/", {"where": "live"})

    assert (figure(page, "net"), figure(page, "bankroll")) == ("+$5.00", "$31.00")
    assert 'href="/sessions/?where=live&amp;show=winning"' in page.text


def test_a_bankroll_kept_up_by_deposits_is_said_to_be(site, log):
    log.session(result=-300, transfer=500)

    assert "play made −$300.00, and you put in $500.00" in text_of(site.get("/"))


def test_the_bulk_page_leaves_tournaments_without_stakes(site, rows):
    page = site.post("/sessions/bulk/", {"all": "1", "action": "edit"})
    assert "Edit 5 items" in text_of(page)
    site.post("/sessions/bulk/", form_of(page) | {"action": "save", "stakes": "Friendly"})

    assert listed(site, stakes="Friendly") == [2, 1]


def test_a_venue_is_merged_whatever_the_capitals_and_can_change_its_own(site, rows):
    submit(site, "/venues/?venue=São João", new="club")
    assert listed(site, venue="Club") == [16, 4, 1]
    submit(site, "/venues/?venue=Club", new="CLUB")
    assert listed(site, venue="CLUB") == [16, 4, 1]


@pytest.mark.parametrize("typed", ["hold'em", "holdem", "HOLD’EM"])
def test_search_ignores_apostrophes(site, log, typed):
    log.session(result=1, game="Hold’em")
    log.session(result=2, game="Omaha")

    assert listed(site, q=typed) == [1]
