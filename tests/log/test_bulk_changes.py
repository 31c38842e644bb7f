"""A bulk change stores what was typed, or says why not."""

import pytest

from sessions_log.models import Movement, Session, Stake
from sessions_log.queries.names import names_of
from sessions_log.services import deletion
from tests.api.conftest import Program
from tests.pages import answer, submit, text_of


def edit(site, *rows, **fields):
    form = {"action": "save", "rows": [row.uuid for row in rows], **fields}
    response = site.post("/sessions/bulk/", form)
    for row in rows:
        row.refresh_from_db()
    return response


@pytest.mark.parametrize(
    ("typed", "current", "stored"),
    [
        ("são paulo", [], "Sao Paulo"),
        ("são paulo", ["Wynn"], "Sao Paulo"),
        ("São Paulo", ["Wynn", "Sao Paulo"], "São Paulo"),
        ("Aria", ["Sao Paulo"], "Aria"),
    ],
)
def test_only_retyping_a_rows_own_name_respells_it(player, log, typed, current, stored):
    log.session(result=1, venue="Sao Paulo")

    assert names_of(player).known_spelling("venue", typed, current) == stored


@pytest.mark.parametrize("field", ["venue", "game", "stakes"])
def test_the_chosen_rows_own_name_is_respelled(site, log, field):
    wrong, other = (log.session(result=1, **{field: name}) for name in ("sao joao", "Other"))
    edit(site, other, **{field: "SAO JOAO"})
    edit(site, wrong, **{field: "São João"})

    assert [getattr(each, field) for each in (other, wrong)] == ["sao joao", "São João"]


def test_a_movements_own_venue_is_respelled(site, log):
    edit(site, deposit := log.movement("deposit", 5, venue="wynn"), venue="Wynn")

    assert deposit.venue == "Wynn"


@pytest.mark.parametrize("removed", ["", "Sao Paulo"])
def test_a_tag_is_respelled_and_not_doubled(site, log, removed):
    tagged, bare = log.session(result=1, tags=["Sao Paulo", "deep"]), log.session(result=1)
    edit(site, bare, add_tags="são paulo")
    edit(site, tagged, add_tags="São Paulo", remove_tags=removed)

    assert {tag.name for tag in tagged.tags.all()} == {"São Paulo", "deep"}
    assert {tag.name for tag in bare.tags.all()} == {"Sao Paulo"}


def test_a_venues_new_name_reaches_its_deleted_rows(site, player, log):
    log.session(result=1, venue="Sao Paulo")
    log.session(result=2, venue="Sao Paulo")
    log.movement("deposit", 5, venue="Sao Paulo")
    deleted = deletion.delete(player, Session.objects.filter(result=200), Movement.objects.all())
    page = site.post("/venues/", {"old": "Sao Paulo", "new": "São Paulo"}, follow=True)

    assert "1 item changed." in text_of(page)
    assert (Session.objects.count(), Movement.objects.count()) == (1, 0)
    deletion.restore(player, deleted)
    assert names_of(player).venue == {"São Paulo": 3}


@pytest.mark.parametrize(
    ("fields", "big_blind"),
    [
        ({"stakes": "2/5"}, 5_00),
        ({"stakes": "Mixed"}, None),
        ({"stakes": "Big Game"}, 20_00),
        ({"game": "Omaha"}, 20_00),
    ],
)
def test_the_big_blind_follows_the_stakes(site, log, fields, big_blind):
    edit(site, session := log.session(result=1, stakes="big game", big_blind=20), **fields)

    assert session.big_blind == big_blind


@pytest.fixture
def settled(log):
    stake = Stake(backer="Bia", percent=50, handed_over=1900_00)
    return log.tournament(buy_in=1200, cash_out=5000, backers=[stake])


@pytest.mark.parametrize("way", ["form", "bulk", "api"])
def test_a_settled_session_keeps_its_currency(site, player, log, settled, way):
    euros = str(log.wallet("EUR").uuid)
    if way == "form":
        reply = submit(site, settled.get_absolute_url(), wallet=euros)
    elif way == "bulk":
        reply = edit(site, settled, wallet=euros)
    else:
        reply = Program(player).patch(f"sessions/{settled.uuid}", wallet=euros, version=1)

    assert "with Bia in USD. To change its currency, undo that" in reply.text
    assert Session.objects.get().currency == "USD"


def test_a_settled_session_moves_within_its_currency(site, log, settled):
    edit(site, settled, wallet=(safe := log.wallet("USD")).uuid)

    assert (settled.wallet, settled.backers.get().handed_over) == (safe, 1900_00)


def test_moving_rows_to_a_stable_first_says_what_the_players_figures_lose(site, log):
    stable = log.stable(theirs := log.wallet("USD"))
    rows = log.session(result=-300, rakeback=20), log.movement("deposit", 1000)

    page = edit(site, *rows, log.session(result=5, wallet=theirs), wallet=theirs.uuid)

    assert (
        "2 items become the money of Aces. Your own net changes by +$300.00, and your bankroll "
        "by −$720.00. The makeup or profit with Aces changes too."
    ) in text_of(page)
    assert log.bankroll().total == 720_00
    answer(site, page, "Yes, move them", action="save", rows=[row.uuid for row in rows])
    assert (log.bankroll().total, log.standing(stable).makeup) == (0, 275_00)


def test_moving_rows_from_a_stable_says_what_the_player_takes_on(site, log):
    own, theirs, others = (log.wallet("USD", name) for name in "ABC")
    log.stable(theirs), log.stable(others, name="Kings")
    row = log.session(result=-300, wallet=theirs)

    assert "net changes by −$300.00" in text_of(edit(site, row, wallet=own.uuid))
    assert "stay as they are. The makeup or profit with Aces, Kings" in text_of(
        edit(site, row, wallet=others.uuid)
    )
    assert row.wallet == theirs
