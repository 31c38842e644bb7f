"""Whose money a CSV or workbook holds, its columns for professionals, and reading them back."""

import csv
import datetime as dt
import io

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from sessions_log.importing import account_file, saving
from sessions_log.importing.choices import UPDATE, Choices
from sessions_log.models import Movement, Session, Stable, Wallet
from sessions_log.queries.selection import OWN_MONEY
from sessions_log.reading import read
from sessions_log.reading.formats.pokerroll import columns
from sessions_log.services import deletion, imports
from tests.exporting.careers import professional
from tests.exporting.office import exported, typed_into, values
from tests.exporting.tables import stored
from tests.histories import StableHistory, new_player
from tests.logbook import Logbook
from tests.pages import text_of

NEW = {"Whose money", "Expense category", "Tax withheld", "Jackpot or promotion"}
NEW |= {"Income from a stable", "Paid out in a chop"}
each_ending = pytest.mark.parametrize("ending", ["csv", "xlsx"])
each_language = pytest.mark.parametrize("language", ["en", "pt-br"])


def imported(log, data, **chosen):
    choices, log.batch = Choices(**chosen), saving.new_batch(log.owner, "export")
    return saving.save(log.batch, read(data, choices.options(log.owner)), choices)


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_player_without_them_gets_none_of_the_columns(log):
    log.first_example()
    book = values(exported(log.owner))

    assert NEW.isdisjoint([*rows_of(exported(log.owner, "csv"))[0], *book["Sessions"][0]])
    assert list(book) == ["Sessions", "Summary", "Chart data"]


@each_language
def test_no_word_of_a_sheet_has_two_meanings(language):
    with translation.override(language):
        for table, known in columns._TABLES.items():
            assert [columns.meaning(table, str(word)) for word in known.values()] == list(known)


def test_the_csv_has_all_play_and_each_owners_own_bankroll(log):
    professional(log)

    rows = rows_of(exported(log.owner, "csv"))

    assert set(rows[0]) >= NEW
    assert [(row["Whose money"], row["Bankroll"]) for row in rows[2:]] == [
        *(("Stable: Aces", f"{total}.00") for total in (5000, 2000, 4000, 9000, 5000)),
        ("Mine", "3000.00"),
        ("Stable: Aces", "3500.00"),
        *(("Mine", f"{total}.00") for total in (3770, 2870, 3120)),
    ]


@each_ending
@each_language
def test_the_account_that_it_came_from_gains_nothing(log, ending, language):
    stable, _wallet = professional(log)
    before = stored(log.owner)

    for query in ("", f"whose={stable.uuid}"):
        plan = imported(log, exported(log.owner, ending, language, query))
        assert (plan.changes_anything, plan.changes, plan.problems) == (False, [], [])
        assert (plan.skipped, stored(log.owner)) == (0, before)


@each_ending
@each_language
def test_an_empty_account_gets_the_own_money_and_none_of_the_stables(
    log, strangers_log, ending, language
):
    professional(log)

    plan = imported(strangers_log, exported(log.owner, ending, language))

    summary, mine = strangers_log.summary(), {"owner": strangers_log.owner}
    assert strangers_log.bankroll().total == 3120_00
    assert (summary.net, summary.income, summary.jackpots) == (770_00, 2000_00, 250_00)
    assert (plan.skipped, Wallet.objects.filter(**mine).count()) == (6 * (ending == "csv"), 1)
    event, hotel = Session.objects.get(**mine), Movement.objects.get(**mine, kind="expense")
    assert (event.withheld, event.category) == (240_00, "food")
    assert (hotel.category, hotel.tags) == ("lodging", ["=June", "Vegas"])


@each_ending
def test_a_stables_file_brings_nothing_to_an_account_without_it(log, strangers_log, ending):
    wallet = log.wallet("USD", balance=300)
    stable = log.stable(wallet, name="Mine")
    log.session(result=10, wallet=wallet)
    data = exported(log.owner, ending, query=f"whose={stable.uuid}")
    strangers_log.wallet("USD")  # of the same name, but their own

    plan = imported(strangers_log, data)

    assert (plan.changes_anything, strangers_log.bankroll().total) == (False, 0)
    assert next(plan.stables_rows.remarks()).startswith(
        "1 row is left out: it is the money of Mine"
    )


def test_a_csv_in_small_letters_or_without_its_ids_still_keeps_a_stables_rows_apart(log):
    professional(log)
    rows = rows_of(exported(log.owner, "csv"))
    keys = list(rows[0])

    for kept, spelt in [(keys, str.lower), ([it for it in keys if it != "PokerRoll ID"], str)]:
        lines = [map(spelt, kept), *([row[key] for key in kept] for row in rows)]
        csv.writer(file := io.StringIO()).writerows(lines)
        plan = imported(copy := Logbook(new_player()), file.getvalue())
        assert (plan.skipped, copy.bankroll().total) == (6, 3120_00)


def test_the_preview_and_the_command_point_to_the_account_file(site, strangers_log, tmp_path):
    professional(strangers_log)
    (path := tmp_path / "all.csv").write_bytes(exported(strangers_log.owner, "csv"))
    said = {"stdout": io.StringIO(), "stderr": io.StringIO()}

    page = site.post("/import/", {"rows": path.read_text("utf-8-sig")}, follow=True)
    call_command("import_sessions", path, user="player", **said)

    for text in (text_of(page), said["stderr"].getvalue()):
        assert "6 rows are left out: they are the money of Aces" in text
        assert "“Whole account” file (.json)" in text


def test_a_row_typed_into_a_workbook_goes_to_that_workbooks_owner(log):
    stable, wallet = professional(log)
    row = {"Date": dt.date(2026, 7, 1), "Live or online": "Online", "Venue": wallet.name}
    theirs = exported(log.owner, query=f"whose={stable.uuid}")

    imported(log, typed_into(theirs, row | {"Buy-in": 100, "Cash-out": 0}))
    imported(log, typed_into(exported(log.owner), row | {"Buy-in": 7, "Cash-out": 0}))

    assert (log.standing(stable).makeup, log.bankroll().total) == (1600_00, 3113_00)


def test_edits_to_the_new_columns_are_updates_that_can_be_undone_but_a_chop_is_not(log):
    professional(log)
    data = exported(log.owner, "csv")
    edits = {b"Lodging": b"Travel", b"Vegas": b"Reno", b"240.00": b"250.00", b"2000.00": b"2100.00"}
    for old, new in edits.items():
        head, _old, tail = data.rpartition(old)
        data = head + new + tail if old == b"2000.00" else data.replace(old, new)

    def state():
        hotel, event = Movement.objects.get(kind="expense"), Session.objects.get(expenses=30_00)
        return hotel.category, hotel.tags, event.withheld, log.summary().income

    imported(log, data, changed=UPDATE)
    assert state() == ("travel", ["=June", "Reno"], 250_00, 2000_00)
    imports.undo(log.batch)
    assert state() == ("lodging", ["=June", "Vegas"], 240_00, 2000_00)


def test_income_that_came_from_a_sheet_opens_like_any_row(site, log, strangers_log):
    professional(strangers_log)
    imported(log, exported(strangers_log.owner))
    income = Movement.objects.get(owner=log.owner, kind="income")

    assert "2000" in site.get(income.get_absolute_url()).text.replace(",", "")
    assert "Income from stables" in text_of(site.get("/sessions/?show=income"))


def test_the_account_file_after_a_sheet_counts_the_income_once(log, strangers_log):
    professional(log)
    copy = strangers_log
    imported(copy, exported(log.owner, "csv"))
    later = saving.new_batch(copy.owner, "account.json")

    saving.save_account(later, account_file.read(exported(log.owner, "json")))

    stable = Stable.objects.get(owner=copy.owner)
    assert (copy.bankroll().total, copy.standing(stable).makeup) == (3120_00, 1500_00)
    deletion.restore(copy.owner, deletion.delete(copy.owner, chops=stable.chops.all()))
    imports.undo(later)
    assert (copy.bankroll().total, Stable.objects.filter(owner=copy.owner).count()) == (3120_00, 0)


@pytest.mark.slow
@each_ending
@pytest.mark.parametrize("seed", range(5))
def test_random_histories_give_the_same_own_figures(db, ending, seed):
    currency, language = ["USD", "BRL", "JPY"][seed % 3], ["en", "pt-br"][seed % 2]
    log, copy = (Logbook(new_player(currency=currency)) for _each in range(2))
    StableHistory(seed, 70)(log.owner)
    data = exported(log.owner, ending, language)

    imported(copy, data)

    assert copy.summary() == log.summary(OWN_MONEY)
    assert copy.bankroll().starting == log.bankroll().starting
    assert copy.lines("-date")[0].bankroll == log.lines("-date", 1, OWN_MONEY)[0].bankroll
    again = imported(log, data)
    assert (again.changes_anything, again.changes, again.skipped) == (False, [], 0)


def test_the_page_offers_a_workbook_for_each_owner_only_to_a_player_with_a_stable(site, log):
    assert "whose" not in site.get("/export/").text
    stable, _wallet = professional(log)

    page, theirs = site.get("/export/?where=online"), site.get(f"/export/?whose={stable.uuid}")

    for whose in ("own", stable.uuid):
        assert f'pokerroll.xlsx?where=online&amp;whose={whose}"' in page.text
    assert "Only your own money, without your stables’ rows" in text_of(page)
    assert f'pokerroll.csv?whose={stable.uuid}"' in theirs.text
    assert "Your whole log" not in text_of(theirs)


def test_a_workbook_says_whose_it_is_in_its_name_and_at_its_top(site, log):
    stable, _wallet = professional(log)

    for query, name, top in [
        ("", "pokerroll-my-money-", "Only your own money"),
        (f"?whose={stable.uuid}", "pokerroll-aces-", "Only the money of Aces"),
    ]:
        response = site.get(f"/export/pokerroll.xlsx{query}")
        assert name in response["Content-Disposition"]
        assert values(b"".join(response.streaming_content))["Summary"][1][0].startswith(top)


def test_no_workbook_stands_in_for_all_play_or_for_a_strangers_stable(site, log, strangers_log):
    professional(log)
    not_mine, _wallet = strangers_log.stable_example()

    for whose, said in [("all", "Choose whose."), (not_mine.uuid, "not one of yours")]:
        assert said in text_of(site.get(f"/export/pokerroll.xlsx?whose={whose}", follow=True))


def test_the_command_chooses_and_says_whose(log, tmp_path):
    professional(log)

    def run(name, **options):
        out = io.StringIO()
        call_command("export_sessions", tmp_path / name, user="player", stdout=out, **options)
        return out.getvalue()

    assert "Only your own money" in run("a.xlsx")
    assert "Only" not in run("a.csv") + run("a.json")
    assert "Only the money of Aces" in run("a.csv", whose="aces")
    assert {row["Whose money"] for row in rows_of((tmp_path / "a.csv").read_bytes())} == {
        "Stable: Aces"
    }
    for name, whose, said in [
        ("a.xlsx", "all", "one owner's money"),
        ("a.json", "own", "the whole account"),
        ("a.csv", "Kings", "Choose from: own, all, Aces"),
    ]:
        with pytest.raises(CommandError, match=said):
            run(name, whose=whose)
