"""Answers are kept for the player and the headers, and a row is known by its cells."""

import json
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError

from sessions_log.importing.choices import Choices
from sessions_log.importing.saving import new_batch, save
from sessions_log.models import Movement, Session
from tests.exporting.office import exported
from tests.importing.files import send, sheet, undo_last, upload
from tests.pages import figure, text_of
from tests.reading.test_properties import LAYOUTS, made_up, saved

HEADER = "Date,Bought in,Topped up,Left with"
MARCH = "2025-03-14,300,200,410", "2025-03-21,300,,655"
APRIL = "2025-04-04,300,300,0"
ANSWER = "--column", "Topped up=rebuy_cost"


def test_next_months_longer_sheet_needs_no_answer(site):
    page = send(
        site, upload(site, sheet(*MARCH, header=HEADER)), answer="column=Topped up=rebuy_cost"
    )
    send(site, send(site, page, currency="EUR"), "import")

    page = upload(site, sheet(*MARCH, APRIL, header=HEADER))

    assert figure(page, "net") == "−€335.00"
    assert "You chose this last time." in figure(page, "columns")
    assert "1 row imported." in text_of(send(site, page, "import"))


def test_start_over_and_forget_ask_again(site, bring):
    text = sheet(*MARCH, header=HEADER)
    bring(text, *ANSWER)

    assert "What does the column" in text_of(send(site, upload(site, text), "reset"))
    with pytest.raises(CommandError, match="Topped up=rebuy_cost"):
        bring(text, "--forget")


def test_answers_are_the_players_own_and_go_with_an_undo(bring, stranger):
    text = sheet(*MARCH, header=HEADER)
    bring(text, *ANSWER)

    with pytest.raises(CommandError, match="Topped up"):
        bring(text, "--user", "stranger")
    undo_last()
    with pytest.raises(CommandError, match="Topped up"):
        bring(text)


def test_answers_move_with_the_account(bring, player, stranger):
    bring(sheet(*MARCH, header=HEADER), *ANSWER, "--user", "stranger", "--currency", "USD")
    bring(exported(stranger, "json"))

    again = bring(sheet(*MARCH, APRIL, header=HEADER))

    assert (again["added"], again["net"]) == (1, {"USD": "-335.00"})


def test_what_a_file_proves_wins_over_what_was_remembered(bring):
    bring(sheet("03/04/2025,10,20"), "--date-order", "dmy")

    assert bring(sheet("05/04/2025,10,30"))["first_date"] == "2025-04-05"
    assert bring(sheet("04/13/2025,10,40"))["first_date"] == "2025-04-13"


def test_a_year_and_a_currency_hold_only_for_the_same_sheet(bring):
    bring(sheet("19/12,10,20"), "--year", "2024", "--currency", "EUR")

    longer = bring(sheet("19/12,10,20", "16/01,10,0"))

    assert (longer["last_date"], longer["net"]) == ("2025-01-16", {"EUR": "0.00"})
    with pytest.raises(CommandError, match="--year"):
        bring(sheet("18/12,10,70"))
    assert bring(sheet("18/12,10,70"), "--year", "2025")["net"] == {"USD": "60.00"}


def test_a_last_row_does_not_cut_off_next_months_rows(bring):
    rows = "2025-03-14,10,20", "2025-03-15,10,0", "2025-03-16,10,5"
    bring(sheet(*rows[:2]), "--rows", "3-3")

    assert [bring(sheet(*each))["added"] for each in (rows[:2], rows)] == [0, 1]


@pytest.mark.parametrize("seed", range(len(LAYOUTS)))
def test_whatever_the_answers_a_second_import_adds_nothing(player, seed):
    draw = Random(seed)
    data = saved(made_up(draw, LAYOUTS[seed], 6), dates="%d/%m/%y")

    def bring(forget):
        choices = Choices(forget=forget)
        while question := (found := choices.read(data, player)).question:
            offered = [each for each in question.choices if not each.label.startswith("Leave")]
            choices.answer(question.option, draw.choice(offered).value)
        plan = save(new_batch(player, "log.csv"), found, choices)
        return plan, {each.row for each in (*found.sessions, *found.movements)}

    _first, imported = bring(False)
    assert bring(False)[0].added == 0
    for _ in range(3):  # with other answers, only rows that the first could not read are new
        plan, _rows = bring(True)
        added = {each.row for each in (*plan.sessions, *plan.movements)}
        assert added.isdisjoint(imported)
        imported |= added


def test_a_row_is_not_imported_again_as_something_else(bring):
    text = sheet("2025-03-14,500", header="Date,Amount")
    bring(text)

    again = bring(text, "--column", "Amount=deposit")

    assert (again["skipped"], Movement.objects.count()) == (1, 0)


def test_rows_with_the_same_figures_stay_apart(bring):
    header = "Date,Buy-in,Cash-out,Notes"
    a, b, c = (f"2025-03-14,11,0,{note}" for note in "abc")
    bring(sheet(a, b, header=header))

    assert bring(sheet(c, a, b, header=header))["added"] == 1
    assert bring(sheet(c, a, b, header=header).replace(",0,", ",0.00,"))["added"] == 0
    assert sorted(Session.objects.values_list("notes", flat=True)) == ["a", "b", "c"]


EARLIER = json.loads(Path(__file__).with_name("fingerprints_0.1.0.json").read_text())


@pytest.mark.parametrize("case", EARLIER, ids=[each["text"][:40] for each in EARLIER])
def test_a_file_imported_by_the_first_release_adds_nothing(bring, log, case):
    """Its rows are as that release stored them, with no record of their cells."""
    for row in case["stored"]:
        log.session(**row)

    again = bring(case["text"], *case["answers"])

    assert (again["added"], Session.objects.count()) == (0, len(case["stored"]))
    assert again["changed"] + again["completed"] == case["misread"]


def test_a_running_total_is_remembered_for_its_own_sheet_and_not_for_a_sequel(bring):
    rows = "2025-03-14,100", "2025-03-15,50", "2025-05-01,300", "2025-05-02,280"
    bring(sheet(*rows[:2], header="Date,Total"), "--column", "Total=running_net")

    assert bring(sheet(*rows, header="Date,Total"), "--dry-run")["net"] == {"USD": "280.00"}
    with pytest.raises(CommandError, match="Total=running_net"):
        bring(sheet(*rows[2:], header="Date,Total"))
