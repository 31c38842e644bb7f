"""Entering tax withheld, kinds of expense, jackpots and the tags of movements."""

import pytest
from django.core.exceptions import ValidationError

from sessions_log.models import Movement, Session
from tests.pages import figure, form_of, submit, text_of
from tests.reports.careers import opened

SESSION, MONEY = "/sessions/new/", "/money/new/"


@pytest.fixture
def taxes(player):
    player.switch_on("uses_taxes")


def test_a_player_without_the_extra_sees_none_of_it(site):
    assert not {"withheld", "category"} & form_of(site.get(SESSION)).keys()
    assert not {"tags", "category"} & form_of(site.get(MONEY)).keys()
    assert "Jackpot" not in text_of(site.get(MONEY))


def test_tax_withheld_changes_no_net_and_no_bankroll(site, log, taxes):
    page = submit(site, SESSION, buy_in="1000", cash_out="10000", withheld="2160")

    assert Session.objects.get().withheld == 2160_00
    assert log.summary().net == 9000_00
    assert figure(page, "total-net") == "+$9,000.00"
    assert log.lines()[0].bankroll == 9000_00
    assert "Tax withheld $2,160.00" in text_of(page)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"cash_out": "100", "withheld": "100.01"}, "more than the cash-out"),
        ({"withheld": "5"}, "more than the cash-out"),
        ({"cash_out": "100", "withheld": "-5"}, "negative"),
        ({"cash_out": "100", "category": "food"}, "leave the kind of expense blank"),
        ({"cash_out": "100", "category": "cars", "expenses": "5"}, "Select a valid choice"),
    ],
)
def test_bad_input_is_named_and_saves_nothing(site, taxes, typed, message):
    assert message in text_of(submit(site, SESSION, buy_in="50", **typed))
    assert not Session.objects.exists()


def test_the_services_check_what_no_form_has(log):
    yen = log.wallet("JPY", rate="0.01")
    for name, write in (
        ("category", lambda: log.session(result=1, expenses=1, category="cars")),
        ("category", lambda: log.movement("expense", -1, category="cars")),
        ("withheld", lambda: log.session(result=1, withheld=-1)),
        ("withheld", lambda: log.session(result=9, withheld=150, wallet=yen, rate="0.01")),
    ):
        with pytest.raises(ValidationError) as refused:
            write()
        assert list(refused.value.error_dict) == [name]


def test_a_category_goes_when_its_expense_does(site, log):
    session = log.session(result=5, expenses=20, category="food")
    expense = log.movement("expense", -9, category="travel")
    submit(site, session.get_absolute_url(), expenses="")
    submit(site, expense.get_absolute_url(), kind="withdrawal")

    assert (Session.objects.get().category, Movement.objects.get().category) == ("", "")


@pytest.mark.parametrize("left_out", [(), ("withheld", "category", "tags")])
def test_stored_values_outlast_an_edit_with_the_extra_off(site, log, left_out):
    session = log.session(result=500, expenses=20, category="food", withheld=30_00)
    expense = log.movement("expense", -9, category="travel", tags=["Vegas"])
    jackpot = log.movement("jackpot", 70)
    for row in (session, expense, jackpot):
        shown = form_of(site.get(url := row.get_absolute_url()))
        site.post(url, {name: shown[name] for name in shown.keys() - left_out} | {"notes": "x"})
        row.refresh_from_db()

    assert (session.notes, session.withheld, session.category) == ("x", 30_00, "food")
    assert (expense.notes, expense.category, expense.tags) == ("x", "travel", ["Vegas"])
    assert (jackpot.notes, jackpot.kind) == ("x", "jackpot")
    assert form_of(site.get(session.get_absolute_url()))["withheld"] == "30"


def test_a_form_that_waited_offline_still_counts_once_the_extra_is_off(site):
    submit(site, SESSION, result="500", withheld="30")
    submit(site, MONEY, kind="jackpot", amount="70", tags="Vegas")

    assert Session.objects.get().withheld == 30_00
    assert (Movement.objects.get().kind, Movement.objects.get().tags) == ("jackpot", ["Vegas"])


def test_a_stale_edit_keeps_what_was_added_elsewhere(site, log):
    for row, added in (
        (log.session(result=500, expenses=5), {"withheld": "30", "category": "tips"}),
        (log.movement("expense", -9), {"tags": "Vegas", "category": "food"}),
    ):
        earlier = form_of(site.get(url := row.get_absolute_url()))
        submit(site, url, **added)
        merged = form_of(site.post(url, earlier | {"notes": "mine"}))

        assert merged.items() >= (added | {"notes": "mine"}).items()


def test_a_copy_has_the_category_and_not_the_tax(site, log, taxes):
    session = log.session(result=500, expenses=20, category="food", withheld=30_00)
    copy = form_of(site.get(f"{session.get_absolute_url()}duplicate/"))

    assert (copy["category"], copy["withheld"]) == ("food", "")


def test_a_movements_tags_are_suggested_shown_filtered_and_searched(site, log, taxes):
    session = log.session(result=1, tags=["São Paulo"])
    submit(site, MONEY, kind="expense", amount="900", category="lodging", tags="sao paulo, BSOP")
    hotel, other = Movement.objects.get(), log.session(result=900, withheld=77_00)

    assert hotel.tags == ["BSOP", "São Paulo"]
    assert '<option value="BSOP">' in site.get(SESSION).text
    assert "Lodging BSOP São Paulo" in text_of(site.get("/sessions/"))
    assert set(opened(site, "/sessions/?tag=São Paulo")) == {session, hotel}
    for words, row in (("bsop", hotel), ("lodging", hotel), ("withheld", other), ("77", other)):
        assert opened(site, f"/sessions/?q={words}") == [row]


def test_the_logs_bulk_edit_tags_expenses_and_leaves_deposits(site, log):
    hotel, deposit = log.movement("expense", -9, tags=["old", "kept"]), log.movement("deposit", 5)
    change = {"action": "save", "add_tags": "Vegas", "remove_tags": "OLD"}
    page = site.post("/sessions/bulk/", change | {"rows": [hotel.uuid, deposit.uuid]}, follow=True)

    assert "1 item changed." in text_of(page)
    assert [each.tags for each in Movement.objects.order_by("pk")] == [["Vegas", "kept"], []]
