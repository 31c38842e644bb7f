"""The reader on our own spreadsheets."""

import csv
import datetime as dt
import io
from random import Random

import openpyxl
import pytest

from sessions_log.models import Session
from sessions_log.reading import Options, Role, read
from tests.exporting.careers import everything
from tests.exporting.office import exported, recalculated, typed_into

DAY = dt.date(2026, 3, 2)
NOTES = [
    *("=1+1", "@name", "+1", "-2", "'=1+1", "'quoted", "{=1+1}", "007", "1/2", "#N/A", "TRUE"),
    *('=HYPERLINK("x","y")', 'a;b,"c"\nd', "<r>&amp;</r>", "_x0041_", "a\x0bb\xa0c", "🂡 é"),
]


def write_notes(log):
    for note in NOTES:
        log.session(result=1, notes=note, venue=note, stakes=note, tags=["=tag"])


def texts(data):
    found = read(data)
    assert found.problems == []
    assert {each.tags for each in found.sessions} == {("=tag",)}
    assert all(each.venue == each.stakes == each.notes for each in found.sessions)
    return [each.notes for each in found.sessions]


@pytest.mark.parametrize("ending", ["xlsx", "csv"])
@pytest.mark.parametrize("language", ["en", "pt-br"])
def test_text_comes_back_unchanged(log, ending, language):
    write_notes(log)

    assert texts(exported(log.owner, ending, language)) == NOTES


def test_text_is_never_a_formula(log):
    write_notes(log)

    sheet = openpyxl.load_workbook(io.BytesIO(exported(log.owner))).worksheets[0]
    rows = list(csv.DictReader(io.StringIO(exported(log.owner, "csv").decode("utf-8-sig"))))

    [notes] = [cells for cells in sheet.columns if cells[0].value == "Notes"]
    assert {cell.data_type for cell in notes[1 : len(NOTES) + 1]} == {"s"}
    assert [row["Notes"] for row in rows[:5]] == ["'=1+1", "'@name", "'+1", "'-2", "''=1+1"]
    assert (rows[0]["Venue"], rows[0]["Tags"]) == ("'=1+1", "'=tag")


@pytest.mark.slow
def test_text_survives_libreoffice(log):
    write_notes(log)

    [saved] = recalculated(exported(log.owner))

    assert texts(saved) == NOTES


def test_csv_is_spelled_for_the_language(log):
    log.first_example()

    english, portuguese = (exported(log.owner, "csv", code).decode() for code in ("en", "pt-br"))

    assert english.startswith("\ufeffDate,Start,Type,")
    assert "2026-01-05,,Cash game,Online,,,,0.25,2,,USD,,50.00,31.50,,,,-18.50," in english
    assert "2026-01-05;;Cash game;Online;;;;0,25;2;;USD;;50,00;31,50;;;;-18,50;" in portuguese


def test_a_csv_of_the_first_release_is_still_known(db):
    """Its words are the format: renaming a header would orphan the files that players keep."""
    found = read(
        "Data;Tipo;Ao vivo ou online;Moeda;Cotação (BRL);Investido;Cash-out;Só o resultado;"
        "Despesas;Rakeback;Depósito ou saque;Saldo inicial;PokerRoll ID\n"
        ";Saldo inicial;;BRL;;;;;;;;2000,00;\n"
        "2026-01-03;Torneio;Online;BRL;;10,00;25,50;;1,00;2,00;-5,00;;\n"
        "2026-01-04;Acerto;;BRL;;;;;;;-3,00;;\n"
    )

    [session], [movement] = found.sessions, found.movements
    assert (found.format, found.starting_bankroll) == ("pokerroll", 2000_00)
    assert (session.kind, session.live, session.net) == ("tournament", False, 14_50)
    assert (session.rakeback, session.transfer, session.notes) == (2_00, -5_00, "")
    assert (movement.kind, movement.amount) == ("correction", -3_00)


def test_its_own_totals_agree(log):
    log.first_example()

    found = read(exported(log.owner, language="pt-br"), Options(currency="EUR"))

    assert (found.starting_bankroll, found.starting_currency) == (2000_00, "USD")
    assert (found.rows_checked, found.differences, found.unsaid) == (3, [], set())
    assert [check.agrees for check in found.checks] == [True] * 5


def test_typed_rows_are_read_or_reported(log):
    log.first_example()
    good = {"Date": DAY, "Buy-in": 100, "Cash-out": 0}

    found = read(
        typed_into(
            exported(log.owner),
            good | {"Notes": "Cold", "Mood": "tilted"},
            {"Date": DAY, "Expenses": 30},
            good | {"Cash-out": "lots"},
            good | {"Date": None},
            good | {"Buy-in": None},
            good | {"Type": "Deposit"},
            good | {"Live or online": "Both"},
            {"Date": DAY, "Hours": 3},
        )
    )

    assert (found.sessions[-1].net, found.sessions[-1].notes) == (-100_00, "Cold\nMood: tilted")
    assert (found.movements[-1].kind, found.movements[-1].amount) == ("expense", -30_00)
    assert [(problem.row, problem.column) for problem in found.problems] == [
        (8, "Cash-out"),
        (9, "Date"),
        (10, "Buy-in"),
        (11, "Type"),
        (12, "Live or online"),
        (13, "Buy-in"),
    ]


def test_a_copied_row_is_a_new_one(log):
    session = log.session(result=5)
    data = exported(log.owner, "csv").decode()
    line = data.splitlines()[1]

    found = read(f"{data}{line}\n{line.replace('2026-01-03', '2026-01-04')}\n")

    assert [each.uuid for each in found.sessions] == [session.uuid, None, None]


def test_a_column_can_be_left_out(log):
    log.first_example()

    found = read(exported(log.owner), Options(columns={"Expenses": Role.IGNORE}))

    assert [each.net for each in found.sessions] == [245_00, -18_50, -120_00]


def test_wallets_moves_and_periods_are_carried(log):
    everything(log)
    typed = {"Date": DAY, "Buy-in": 1, "Cash-out": 2}
    rows = typed | {"Wallet": "Club (CHIPS)"}, typed | {"Wallet": "Nowhere"}
    starting = log.bankroll().starting / 100

    found = read(typed_into(exported(log.owner), *rows, B3=starting + 10))

    wallets = [(each.name, each.currency, each.starting_balance) for each in found.wallets]
    assert wallets[:3] == [("", "BRL", 2010_00), ("Stars*", "USD", 100_00), ("stars*", "USD", 0)]
    moves = [(m.wallet, m.amount, m.to_wallet, m.to_amount) for m in found.movements if m.to_amount]
    assert ("Stars*", -50_00, "stars*", 48_50) in moves
    [main] = [each for each in found.sessions if each.uuid == Session.objects.get(name="Main").uuid]
    assert (len(main.periods), main.duration, main.staking) == (2, None, -2330_00)
    assert (found.sessions[-1].wallet, str(found.sessions[-1].rate)) == ("Club", "0.45")
    assert [problem.column for problem in found.problems] == ["Wallet"]


def test_no_cell_crashes_the_reader(log):
    everything(log)
    rows = list(csv.reader(io.StringIO(exported(log.owner, "csv").decode("utf-8-sig"))))
    odd = [
        "",
        "x",
        "-1",
        "0",
        "1e999",
        "9" * 40,
        "0001-01-01T00:00+23:00/9999-12-31",
        "#REF!",
        "/;",
    ]
    random, outcomes = Random(1), set()

    for _ in range(60):
        spoilt = [
            [random.choice(odd) if random.random() < 0.04 else c for c in row] for row in rows
        ]
        csv.writer(text := io.StringIO()).writerows([rows[0], *spoilt[1:]])
        found = read(text.getvalue())
        outcomes.add((found.format, bool(found.problems or found.question)))

    assert outcomes == {("pokerroll", True)}
