"""Sheets whose plainest reading gives the wrong money."""

import pytest

from sessions_log.reading import Options, Refusal, Role, read
from tests.reading.books import nets, problems, reading
from tests.reading.test_own_sheets import sheet


def moved(found):
    return [(str(each.kind), each.amount) for each in found.movements]


@pytest.mark.parametrize("header", ["Descrição", "Local", "Tipo", "O que foi"])
def test_a_described_transfer_is_no_result(header):
    rows = "Depósito via Pix,1000", "Cash,300", "Deposit freeroll,5", "Saque para o banco,-500"

    found = reading(sheet(f"{header},Valor", *rows))

    assert [session.net for session in found.sessions] == [30000, 500]
    assert moved(found) == [("deposit", 100000), ("withdrawal", -50000)]
    assert problems(found) == [(2, header, False), (5, header, False)]


def test_a_session_whose_note_speaks_of_a_deposit_stays_one():
    rows = "3,100,0,Deposit again", ",100,150,Rakeback day", ",100,0,Bonus hunting"

    assert nets(sheet("Hours,Buy-in,Cash-out,Notes", *rows)) == [-10000, 5000, -10000]


def test_a_deposit_under_in_is_no_withdrawal():
    found = reading(sheet("Type,In,Out", "Deposit,400,", "Cash,50,80", "Withdrawal,,90"))

    assert moved(found) == [("deposit", 40000), ("withdrawal", -9000)]


def test_a_formulas_zero_is_no_session():
    rows = "Club,2,100,130,30,", ",,,,0,", "Site,,,,0,250", "Club,4,,,0,"

    found = reading(sheet("Venue,Hours,Buy-in,Cash-out,Profit,Deposit", *rows))

    assert [(session.row, session.net) for session in found.sessions] == [(2, 3000), (5, 0)]
    assert (moved(found), found.problems) == ([("deposit", 25000)], [])


@pytest.mark.parametrize(
    ("header", "row", "answers"),
    [
        ("Buy-in,Quantidade,Prêmios", "2,40,95", {"entry_count": 15, "entries_included": 93}),
        ("Buy-in,# of games,Prize", "2,3,10", {"entry_count": 4, "entries_included": 8}),
        (
            "Buy-in,Rebuys,Valor rebuy,Prêmio",
            "100,3,50,400",
            {"rebuy_price": 150, "rebuy_cost": 250},
        ),
    ],
)
def test_a_count_beside_a_price_is_a_question_unless_the_net_tells(header, row, answers):
    text = sheet(header, row)

    answered = {
        value.partition("=")[2]: read(text, Options().answered("column", value))
        for value, _label in read(text).question.choices
    }

    assert {
        role: each.sessions[0].net / 100 for role, each in answered.items() if role in answers
    } == answers
    for net in answers.values():
        assert nets(sheet(f"{header},Net", f"{row},{net}")) == [net * 100]


def test_rebuys_with_their_total_are_paid_once():
    assert nets(sheet("Buy-in,Rebuys,Rebuy total,Prize", "100,2,120,400")) == [18000]


@pytest.mark.parametrize(("header", "cell"), [("% sold", "40%"), ("Add-on", "yes")])
def test_money_that_cannot_be_counted_is_listed(header, cell):
    found = reading(sheet(f"Buy-in,{header},Prize", f"100,{cell},300"))

    assert (found.sessions[0].net, problems(found)) == (20000, [(1, header, False)])


def test_a_second_table_lends_the_first_no_amount():
    found = reading(sheet("Buy-in,Cash-out,,Date,Prize", "100,,,2026-04-20,900"))

    assert (found.sessions[0].cash_out, problems(found)) == (None, [(1, "Date (E)", False)])


@pytest.mark.parametrize(
    ("header", "won", "lost"),
    [
        ("Resultado", "Lucro", "Prejuízo"),
        ("Resultado", "Green", "Red"),
        ("Status", "Won", "Lost"),
        ("Tipo", "Entrada", "Saída"),
        ("Win?", "Y", "N"),
        ("+/-", "+", "-"),
        ("Notes", "won", "lost"),
    ],
)
def test_another_column_may_hold_the_sign(header, won, lost):
    assert nets(sheet(f"{header},Amount", f"{won},70", f"{lost},45")) == [7000, -4500]


def test_an_unknown_outcome_is_no_win():
    found = reading(sheet("Result,Amount", "Win,70", "Loss,45", "Lsos,20", "Deposit,90"))

    assert [session.net for session in found.sessions] == [7000, -4500]
    assert (problems(found), moved(found)) == ([(4, "Result", True)], [("deposit", 9000)])


def test_ten_results_with_no_loss_are_listed():
    assert problems(reading(sheet("Profit", *["25"] * 10))) == [(1, "Profit", False)]
    assert problems(reading(sheet("Profit", *["25"] * 10, "-5"))) == []


def test_a_total_with_a_date_is_no_session():
    rows = "Club,80", "Total Poker Club,-30", "TOTAL,50"

    assert nets(sheet("Venue,Profit", *rows)) == [8000, -3000]


def test_chips_are_no_cash_out():
    assert nets(sheet("Buy-in,Final stack,Prize", "50,410000,600", "50,0,0")) == [55000, -5000]


def test_deposits_that_add_up_to_the_net_are_buy_ins():
    found = reading(sheet("Depósito,Retirada,Lucro", "200,450,250", "80,0,-80"))

    assert ([session.buy_in for session in found.sessions], found.movements) == ([20000, 8000], [])


def test_a_withdrawal_column_is_offered_as_the_cash_out():
    assert "Saque=cash_out" in dict(read(sheet("Entrada,Saque", "200,450")).question.choices)


def test_a_table_below_another_is_read_by_its_own_header():
    cash = "Date,Hours,Buy-in,Cash-out\n2026-03-01,4,200,350\n2026-03-02,2,200,120\n"
    tournaments = "Tournaments\nDate,Buy in,Venue,Place,Prize\n2026-03-03,55,Club,7,140\n"

    found = reading(cash + tournaments + "2026-03-04,20,Club,31,0")

    assert [(each.net, each.duration, each.place) for each in found.sessions] == [
        (15000, 14400, None),
        (-8000, 7200, None),
        (8500, None, 7),
        (-2000, None, 31),
    ]
    assert problems(found) == [(5, "", False)]


def test_a_header_repeated_for_each_month_changes_nothing():
    text = "Date,In,Out\n2026-03-01,20,35\nApril\nDATE,In,Out\n2026-04-01,20,0"

    assert nets(text) == [1500, -2000]


@pytest.mark.parametrize(
    ("header", "paid", "won"),
    [
        ("Description", "Buy-in", "Cash-out"),
        ("Tipo", "Inscrição", "Prêmio"),
        ("Action", "Tournament Registration", "Tournament Won"),
    ],
)
def test_a_statement_of_buy_ins_and_prizes_is_refused(header, paid, won):
    with pytest.raises(Refusal, match="separate rows"):
        reading(sheet(f"{header},Amount", f"{paid},30", f"{won},75"))


def test_money_carried_over_or_sent_to_the_bank_is_no_result():
    rows = "Carried over from 2025,900", "Initial deposit,200", "Cash,-35", "Cashout to bank,300"

    found = reading(sheet("Notes,Amount", *rows, "Transfer from Ana,50"))

    assert [session.net for session in found.sessions] == [-3500]
    assert moved(found) == [
        ("correction", 90000),
        ("deposit", 20000),
        ("withdrawal", -30000),
        ("deposit", 5000),
    ]


@pytest.mark.parametrize("label", ["March total", "Total de março", "Week 9 subtotal:"])
def test_a_periods_total_is_no_session(label):
    text = sheet("Notes,Profit", "Total disaster,-90", "Good,140", f"{label},50")

    assert nets(text) == [-9000, 14000]


@pytest.mark.parametrize("header", ["Username", "Players", "Amigo"])
def test_nights_that_sum_to_nothing_are_a_home_game(header):
    rows = "01,Ana,20,65", "01,Bo,60,15", "08,Ana,40,30", "08,Bo,20,30"
    text = "\n".join([f"Date,{header},Buy-in,Cash-out", *(f"2026-03-{row}" for row in rows)])

    assert reading(text).question.option == "player"
    assert nets(text, player="Ana") == [4500, -1000]


@pytest.mark.parametrize("header", ["buy_in_cents,cash_out_cents", "Buy-in (cents),cashOutCents"])
def test_amounts_in_cents(header):
    assert nets(sheet(header, "2000,4550")) == [2550]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Buy-in ($),Cash-out (chips)", "20,4500"),
        ("Result (buy-ins)", "-1.5"),
        ("Buy-ins,Cash-out", "2,450"),
    ],
)
def test_chips_and_counts_are_no_money(header, row):
    assert reading(sheet(header, row)).question.option == "column"


@pytest.mark.parametrize(("header", "cell"), [("Result", "3rd"), ("Lugar", "3")])
def test_a_finish_under_another_name(header, cell):
    found = reading(sheet(f"Buy-in,{header},Prize", f"30,{cell},95"))

    assert [(each.net, each.place) for each in found.sessions] == [(6500, 3)]
    assert found.problems == []


def test_casino_games_are_kept_and_listed_once_each():
    games = ["NLH", "Blackjack", "$25 blackjack", "Roleta"]
    rows = (f"2026-03-{20 + n},{game},100,{n * 50}" for n, game in enumerate(games))
    found = reading("\n".join(["Date,Game,Buy-in,Cash-out", *rows]))

    assert [session.net for session in found.sessions] == [-10000, -5000, 0, 5000]
    assert [(problem.row, problem.message) for problem in found.problems] == [
        (3, "“Blackjack” is not poker, but will count in your results. Rows: 2."),
        (5, "“Roleta” is not poker, but will count in your results. Rows: 1."),
    ]


def test_a_transfer_in_place_of_a_venue_is_no_result():
    rows = "Clube,-35", "Transferência para o banco,-500", "Bank transfer,200"

    found = reading(sheet("Local,Resultado", *rows))

    assert [session.net for session in found.sessions] == [-3500]
    assert moved(found) == [("withdrawal", -50000), ("deposit", 20000)]


@pytest.mark.parametrize("header", ["Add-on (fichas)", "Rebuy (chips)", "Bounty (chips)"])
def test_a_tournaments_chips_are_no_money(header):
    text = sheet(f"Buy-in,{header},Prize", "100,30000,0", "100,30000,800")

    assert nets(text) == [-100_00, 700_00]


@pytest.mark.parametrize("header", ["Rebuy (chips)", "Top-up chips", "KO total", "Bounty do dia"])
def test_what_may_well_be_money_is_a_question(header):
    found = reading(sheet(f"Buy-in,{header},Cash-out", "100,200,0", "100,100,450"))

    assert header in found.question.message


def test_a_prize_that_rivals_the_cash_out_is_settled_by_the_net_or_the_player():
    text = sheet("Buy-in,Cash-out,Prize", "100,250,50", "50,0,400")

    assert "Prize" in reading(text).question.message
    assert nets(text, columns={"Prize": Role.PRIZE}) == [150_00, 350_00]
    assert nets(text, columns={"Prize": Role.MORE_WON}) == [200_00, 350_00]
    assert (
        "Prize" in reading(sheet("Buy-in,Cash-out,Prize", "9,0,5000", "9,0,8000")).question.message
    )
    pooled = sheet("Buy-in,Cash-out,Prize,Net", "100,250,5000,150", "50,0,4000,-50")
    assert nets(pooled) == [150_00, -50_00]


@pytest.mark.parametrize(
    "label", ["Total 03/2026", "Total 2026-03", "Total 1", "Total (2 sessions)"]
)
def test_a_numbered_total_is_no_session(label):
    text = sheet(
        "Notes,Buy-in,Cash-out", ",100,0", ",100,250", f"{label},200,250", "2050 total,2000,0"
    )

    assert nets(text) == [-100_00, 150_00, -2000_00]


def test_a_transfer_noted_beside_a_venue_is_how_a_game_was_settled():
    rows = "Home game,Transfer from Ana,200", "Home game,Transferência pro João,-100"

    found = reading(sheet("Venue,Notes,Profit", *rows, "Site,Transferência do banco,500"))

    assert [session.net for session in found.sessions] == [200_00, -100_00]
    assert moved(found) == [("deposit", 50000)]
    assert problems(found) == [(row, "Notes", False) for row in (2, 3, 4)]


@pytest.mark.parametrize("said", ["Transferência para o banco", "Transfer to savings"])
def test_a_transfer_to_the_bank_needs_no_sign(said):
    assert moved(reading(sheet("Venue,Profit", "Club,50", f"{said},500"))) == [
        ("withdrawal", -50000)
    ]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Prize,Profit", ["50,400,5000,350", "50,0,3000,"]),
        ("Total prize", ["50,0,400", "50,0,120"]),
    ],
)
def test_a_prize_that_nothing_tells_from_the_pool_is_a_question(header, rows):
    assert "rize" in reading(sheet(f"Buy-in,Cash-out,{header}", *rows)).question.message


def test_expenses_and_deposits_in_chips_are_money():
    found = reading(sheet("Buy-in,Cash-out,Expenses (chips),Depósito (fichas)", "100,450,5,500"))

    assert ([each.net for each in found.sessions], moved(found)) == ([345_00], [("deposit", 50000)])
