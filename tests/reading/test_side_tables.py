"""Tables above or below the log."""

import pytest
from django.utils import translation

from sessions_log.importing.choices import Choices
from sessions_log.reading import Options
from tests.reading.books import day, nets, reading, workbook

LOG = "Date,Venue,Buy-in,Cash-out,Profit\n" + "".join(
    f"2026-03-{day},Club,300,{300 + net},{net}\n" for day, net in ((13, 500), (14, -300), (15, 100))
)
NETS = [500_00, -300_00, 100_00]
RESULTS = "Date,Venue,Profit\n2026-03-13,Club,500\n2026-03-14,Club,-300\n2026-03-15,Club,100\n"


def answered(text, *kinds):
    """Read it as the page does, with these answers in turn."""
    choices = Choices()
    for kind in kinds:
        question = choices.read(text, None).question
        [value] = [value for value, _label in question.choices if value.endswith(f"={kind}")]
        choices.answer(question.option, value)
    found = choices.read(text, None)
    assert found.question is None
    return found


def nets_in(found):
    return [each.net for each in found.sessions]


@pytest.mark.parametrize("log", [LOG, RESULTS])
@pytest.mark.parametrize("above", [True, False])
@pytest.mark.parametrize(
    ("table", "own"),
    [
        ("Date,Profit\n2026-03-31,300\n2026-04-30,-20", [300_00, -20_00]),
        ("By month\nDate,Venue,Profit\n2026-03-31,Club,300", [300_00]),
        ("Records,Date,Profit\nWin,2026-03-13,500\nLoss,2026-03-14,-300", [500_00, -300_00]),
        ("Online\nDate,Site,Hours,Profit\n2026-03-13,GG,2,40", [40_00]),
        ("Tournaments\nDate,Tournament,Profit\n2026-04-01,Main,900", [900_00]),
        (
            "Monthly home game\nDate,Buy-in,Cash-out\n2026-04-01,20,0\n2026-05-01,20,90",
            [-20_00, 70_00],
        ),
        ("Date,Buy-in,Profit\n2026-01-01,900,300", [300_00]),
    ],
)
def test_the_player_says_whether_another_table_is_sessions(log, above, table, own):
    text = f"{table}\n\n{log}" if above else f"{log}\n{table}"

    skipped = answered(text, "skip")
    both = reading(text, tables={str(row): "sessions" for row in range(1, 12)})

    assert nets_in(skipped) == NETS
    assert [each.skipped for each in skipped.problems] == [True] * len(own)
    assert nets_in(both) == (own + NETS if above else NETS + own)


@pytest.mark.parametrize("language", ["en", "pt-br"])
@pytest.mark.parametrize(
    ("answer", "second", "expected"),
    [
        ("deposits", -40, [("deposit", 120_00), ("withdrawal", -40_00)]),
        ("withdrawals", 40, [("withdrawal", -120_00), ("withdrawal", -40_00)]),
        ("expenses", 40, [("expense", -120_00), ("expense", -40_00)]),
        ("rakeback", 40, [("bonus", 120_00), ("bonus", 40_00)]),
    ],
)
def test_another_table_may_be_money_moved(language, answer, second, expected):
    text = f"{LOG}\nOther\nDate,Item,Amount\n2026-01-11,One,120\n2026-02-08,Two,{second}"

    with translation.override(language):
        found = answered(text, answer)

    assert nets_in(found) == NETS
    assert [(str(each.kind), each.amount) for each in found.movements] == expected


def test_one_answer_serves_a_table_for_each_month_and_each_kind_gets_its_own():
    months = "January 2026\nDate,Profit\n2026-01-20,7\nFebruary 2026\nDate,Profit\n2026-02-20,-2\n"
    loans = "Loans\nDate,Profit\n2026-02-21,999\n"

    assert nets_in(answered(months + LOG + loans, "skip", "sessions")) == [7_00, -2_00, *NETS]


def test_a_summary_may_be_longer_than_the_log():
    days = "".join(f"2026-03-{day},{net}\n" for day, net in enumerate((0, 500, -300, 100), 12))

    assert nets_in(answered(f"{RESULTS}Date,Profit\n{days}", "sessions", "skip")) == NETS


def test_a_summary_of_rakeback_is_not_paid_again():
    log = "Date,Profit,Rakeback\n2026-03-13,200,10\n2026-03-14,-30,5\n"

    assert answered(f"{log}Monthly totals\nDate,Rakeback\n2026-03-31,15", "skip").movements == []


@pytest.mark.parametrize("above", [True, False])
def test_one_row_of_totals_is_skipped_and_listed(above):
    summary = "Start date,Total hours,Total profit\n2026-03-13,7,300\n"

    found = reading(f"{summary}\n{LOG}" if above else f"{LOG}\n{summary}")

    assert nets_in(found) == NETS
    assert [each.skipped for each in found.problems] == [True]


def test_a_title_over_the_only_log_is_no_question():
    found = reading(f"Poker summary\n{RESULTS}Date,Deposit\n2026-03-01,50")

    assert nets_in(found) == NETS


def test_only_the_chosen_sheet_is_asked_about():
    plain = [["Date", "Profit"], [day(13), 5], [day(14), -2]]
    book = workbook(Live=plain, Online=[*plain, ["Best"], ["Date", "Profit"], [day(13), 5]])

    assert nets(book, sheet="Live") == [5_00, -2_00]
    assert "Online!5=skip" in dict(reading(book, sheet="Online").question.choices)
    assert nets_in(reading(book, sheet="Online", tables={"5": "skip"})) == [5_00, -2_00]


@pytest.mark.parametrize("value", ["5=profit", "=skip", "skip"])
def test_a_wrong_answer_is_refused(value):
    with pytest.raises(ValueError, match="possible answers"):
        Options().answered("table", value)


@pytest.mark.parametrize("above", [True, False])
@pytest.mark.parametrize(
    ("header", "amount"),
    [
        ("Date,Deposit", 1000_00),
        ("Deposits\nDate,Amount", 1000_00),
        ("Deposits\nDate,Amount (USD)", 1000_00),
        ("Depósitos\n\nData,Valor", 1000_00),
        ("Saques\nData,Valor ($)", -1000_00),
        ("Date,Rakeback", 1000_00),
        ("Expenses\nDate,Amount", -1000_00),
    ],
)
def test_a_table_of_money_moved_is_no_summary_and_no_session(header, amount, above):
    table = f"{header}\n2026-03-13,1000\n"

    found = reading(f"{table}\n{LOG}" if above else f"{LOG}\n{table}")

    assert nets_in(found) == NETS
    assert [each.amount for each in found.movements] == [amount]


def test_transfers_on_the_logs_own_days_are_no_summary():
    found = reading(f"{LOG}\nDate,Type,Amount\n2026-03-13,Deposit,900\n2026-03-15,Withdrawal,200")

    assert [each.amount for each in found.movements] == [900_00, -200_00]


def test_a_month_with_one_session_is_no_row_of_totals():
    header = "Date,Profit,Running total"
    text = f"Live\n{header}\n2026-01-13,50,50\n2026-01-14,-90,-40\n"
    text += f"Online\n{header}\n2026-02-13,70,30"

    assert nets(text) == [50_00, -90_00, 70_00]


def test_an_answer_overrules_a_guess_of_totals():
    text = f"{RESULTS}Date,Site,Total profit\n2026-04-01,Site,900"

    assert nets_in(reading(text, tables={"5": "sessions"})) == [*NETS, 900_00]


def test_a_table_is_left_out_with_its_undated_rows():
    travel = "Date,Item,Amount\n2026-03-20,Hotel,400\n,Gas,60\n2026-03-28,Hotel,300\n,Food,80\n"

    found = reading(RESULTS + travel, tables={"5": "skip"}, blank_date="above")

    assert nets_in(found) == NETS
    assert [(each.row, each.skipped) for each in found.problems] == [
        (n, True) for n in (6, 7, 8, 9)
    ]


def test_another_table_keeps_its_own_currency():
    found = answered(f"{LOG}Date,Profit (EUR)\n2026-03-20,50\n2026-03-21,30", "sessions")

    assert [(each.currency, each.net) for each in found.sessions[3:]] == [
        ("EUR", 50_00),
        ("EUR", 30_00),
    ]


def test_an_answer_that_cannot_apply_leaves_the_question():
    text = f"{RESULTS}Bank\nDate,In,Out\n2026-01-01,500,0"

    assert reading(text, tables={"6": "deposits"}).question.option == "table"


def test_one_answer_serves_the_same_summary_on_every_sheet():
    def month(first):
        log = [["Date", "Profit"], [day(first), 5], [day(first + 1), -2]]
        return [*log, ["Summary"], ["Date", "Profit"], [day(first), 3]]

    book = workbook(One=month(13), Two=month(20))

    assert nets_in(reading(book, sheet="*", tables={"One!5": "skip"})) == [5_00, -2_00] * 2


def test_an_answer_for_one_sheet_leaves_another_sheets_log_alone():
    plain = [["Date", "Profit"], [day(20), 7], [day(21), -1]]
    log = [["Date", "Buy-in", "Cash-out"], [day(13), 5, 9], [day(14), 5, 0]]
    book = workbook(One=log + plain, Two=plain + plain[:2])

    found = reading(book, sheet="*", tables={"One!4": "skip"})

    assert nets_in(found) == [4_00, -5_00, 7_00, -1_00, 7_00]
