import datetime as dt
from decimal import Decimal

import pytest

from sessions_log.reading import Kind, MovementKind, Options, Role, as_json, read
from sessions_log.reading.fingerprints import digest_while_open
from tests.reading.books import nets, problems, reading


def sheet(header, *rows):
    return "\n".join([f"Date,{header}", *(f"2026-03-{n + 1:02},{r}" for n, r in enumerate(rows))])


@pytest.mark.parametrize(
    "header",
    [
        "Session Date;Location;Hours Played;Buy In ($);Cash Out Amount",
        "  DATA ;Local;Duração (h);Valor investido;Saída",
        "Fecha;Sala;Horas;Entrada;Salida",
        "Data;Luogo;Ore;Iscrizione;Incasso",
        "Datum;Ort;Dauer;Einsatz;Auszahlung",
        "Date;Lieu;Durée;Cave;Sortie",
        "played_on;casino;durationHours;buy_in_usd;cashOut",
    ],
)
def test_headers(header):
    (session,) = reading(f"{header}\n2026-03-01;Club;3;100;130").sessions

    assert (session.venue, session.duration, session.net) == ("Club", 10800, 3000)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (sheet("Buy-in,Winnings", "100,50", "100,-100"), [50, -100]),
        (sheet("Buy-in,Win", "100,250", "100,0"), [150, -100]),
        (sheet("Buy-in,Prize", "10,", "10,45"), [-10, 35]),
        (sheet("Buy-in,Total paid,Prize", "100,5,0", "5,10,30"), [-5, 20]),
        (sheet("Buy-in,Fee,Prize", "10,1,0"), [-11]),
        (sheet("Buy-in,Rebuys,Cash-out", "200,150,500", "200,,100"), [150, -100]),
        (sheet("Buy-in,Cash-out", "-200,500", "-100,0"), [300, -100]),
        (sheet("Won,Lost", "80,", ",30"), [80, -30]),
        (sheet("Result,Amount", "Win,80", "Loss,30"), [80, -30]),
        (sheet("Buy-in,Prize,Bounties", "22,0,15.5", "22,100,4.5"), [-6.5, 82.5]),
        (sheet("Profit,Running total,Profit (bb),$/hr", "80,80,40,8", "-30,50,-15,-3"), [80, -30]),
        (sheet("Net,Expenses", "80,20"), [80]),
        (sheet("Buy-in,Rebuy 1,Rebuy 2,Cash-out", "100,100,50,350"), [100]),
        (sheet("Buy-in 1,Buy-in 2,Cash-out", "100,50,350"), [200]),
        (sheet("Buy-in,Cash-out,Food,Travel,Net", "100,350,10,20,220"), [220]),
        (sheet("Result,Total profit", "80,80", "-30,50"), [80, -30]),
        (sheet("Start,End", "200,350", "200,100"), [150, -100]),
        (sheet("Venue,Profit", "Deposit,500", "Starting bankroll,90", "Club,-30"), [-30]),
        (sheet("Profit,Net profit,Expenses", "100,80,20"), [80]),
    ],
)
def test_what_the_amounts_mean(text, expected):
    assert nets(text) == [net * 100 for net in expected]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (sheet("Buy-in,Winnings", "100,250"), {"prize": 150, "net": 250}),
        (sheet("Buy-in,Rebuys,Prize", "10,2,50"), {"rebuy_count": 20, "rebuys_included": 40}),
        (sheet("Buy-in,Prize,Bounties", "10,50,5"), {"bounties": 40, "bounties_on_top": 45}),
        (sheet("Buy-in,Rake,Prize", "10,1,50"), {"fee": 39, "extra": 40}),
        (sheet("Buyins,Buy-in,Cash-out", "2,10,50"), {"entry_count": 30, "entries_included": 40}),
        (sheet("Buy-in,Cash-out,Travel", "10,50,5"), {"expenses": 35, "extra": 40}),
        (sheet("Profit,Expenses", "100,20"), {"net": 100, "gross": 80}),
        (sheet("Buy-in,Taken home", "100,120"), {"cash_out": 20, "net": 120}),
    ],
)
def test_amounts_with_two_meanings_are_a_question(text, answers):
    question = read(text).question

    results = {
        value.partition("=")[2]: read(text, Options().answered(question.option, value))
        for value, _label in question.choices
    }

    assert {role: results[role].sessions[0].net / 100 for role in answers} == answers


@pytest.mark.parametrize(("net", "buy_in"), [(20, 30), (38, 12), (40, 10)])
def test_the_sheets_own_net_tells_what_rebuys_are(net, buy_in):
    found = reading(sheet("Buy-in,Rebuys,Prize,Profit", f"10,2,50,{net}"))

    assert (found.sessions[0].buy_in, found.differences) == (buy_in * 100, [])


def test_a_profit_alone_invents_no_buy_in():
    (session,) = reading(sheet("Blinds,Players,Profit", "10p/20p,6,-18")).sessions

    assert (session.result, session.buy_in, session.cash_out) == (-1800, None, None)
    assert (session.kind, session.big_blind, session.notes) == (Kind.CASH, 20, "Players: 6")


def test_rows_that_differ_from_their_own_net_are_listed():
    found = reading(
        sheet("Buy-in,Cash-out,Net", "100,150,50", "100,20,-60") + "\nTotal,200,170,-10"
    )

    assert (found.rows_checked, found.differences) == (2, [(3, -6000, -8000, "")])
    assert [(c.theirs, c.ours, c.agrees) for c in found.checks] == [(-10, -30, False)]


def test_a_profit_before_expenses_is_a_difference_of_rule():
    found = reading(sheet("Buy-in,Cash-out,Expenses,Profit", "100,150,20,50"))

    assert (found.sessions[0].net, found.differences) == (3000, [])
    assert "before expenses" in found.rules[0]


@pytest.mark.parametrize("last", ["Total,,50", ",TOTAL,50", ",,50", "Soma,,50\nAverage,,25"])
def test_a_totals_row_is_a_check_and_no_session(last):
    found = reading(sheet("Venue,Profit", "Club,80", "Club,-30") + "\n" + last)

    assert (len(found.sessions), found.problems) == (2, [])
    assert [check.agrees for check in found.checks] == [True]


def test_many_blank_cash_outs_are_a_question():
    text = sheet("Buy-in,Cash-out", "10,", "10,", "10,", "10,70")

    assert reading(text).question.option == "blank_cash_out"
    assert nets(text, blank_cash_out="lost") == [-1000, -1000, -1000, 6000]
    assert nets(text, blank_cash_out="open") == [None, None, None, 6000]


def played(*hours):
    return "\n".join(
        [
            "Date;Hours;Profit",
            *(f"2026-03-14;{each};{(-1) ** n * 5}" for n, each in enumerate(hours)),
        ]
    )


def minutes(text, **answers):
    return [session.duration / 60 for session in reading(text, **answers).sessions]


@pytest.mark.parametrize(
    "hours",
    [
        ("2.30", "1.45", "4"),
        ("2,3", "1,45", "4,00"),
        ("2.30h", "1.45 h", "4h"),
        ("2.3E+00", "１．４５", "4:00"),
    ],
)
def test_hours_that_look_like_a_clock_are_a_question(hours):
    text = played(*hours)

    assert [choice.label[:10] for choice in reading(text).question.choices[:2]] == [
        "2 h 30 min",
        "2 h 18 min",
    ]
    assert minutes(text, hours="minutes") == [150, 105, 240]
    assert minutes(text, hours="decimal") == [138, 87, 240]


def test_many_fractions_that_never_reach_sixty_are_a_question():
    assert reading(played(*(f"3.{n:02}" for n in range(2, 60, 6)))).question.option == "hours"


@pytest.mark.parametrize(
    ("hours", "expected"),
    [
        (("2.5", "1.25", "3.5"), [150, 75, 210]),
        (("2.3", "4.1", "1.5"), [138, 246, 90]),
        (("2.30", "1.45", "3.75"), [138, 87, 225]),
        (("2.30", "1.45", "3.125"), [138, 87, 187.5]),
    ],
)
def test_decimal_hours_are_no_question(hours, expected):
    assert minutes(played(*hours)) == expected


def test_a_date_written_once_for_several_rows_is_a_question():
    text = "Date,Profit\n2026-03-01,5\n,-6\n,7\n2026-03-02,8\n,9"

    assert reading(text).question.option == "blank_date"
    assert [s.date.day for s in reading(text, blank_date="above").sessions] == [1, 1, 1, 2, 2]
    assert reading(text, blank_date="skip").skipped_rows == 3


def test_the_player_can_change_what_a_column_is():
    text = sheet("Buy-in,Cash-out,Cab", "100,150,12")

    before, after = (reading(text, columns={"Cab": role}) for role in (Role.EXTRA, Role.EXPENSES))

    assert (before.sessions[0].net, before.sessions[0].notes) == (5000, "Cab: 12")
    assert (after.sessions[0].net, after.sessions[0].notes) == (3800, "")
    assert after.columns[3] == ("Cab", "D", Role.EXPENSES, ("12",), "")


def test_an_unreadable_detail_is_reported_and_kept_in_the_note():
    found = reading(sheet("Buy-in,Prize,Place", "10,0,12/180", "10,0,3rd", "10,0,bubble"))

    assert [(s.place, s.field_size) for s in found.sessions] == [(12, 180), (3, None), (None, None)]
    assert (problems(found), found.sessions[2].notes) == ([(4, "Place", False)], "Place: bubble")


def test_a_bare_decimal_comma_does_not_shift_the_amounts():
    found = reading(sheet("Buy-in,Cash-out", "10,50,30", "10,30"))

    assert (problems(found), len(found.sessions)) == ([(2, "", True)], 1)


def test_a_stray_quote_swallows_no_rows():
    found = reading(sheet("Profit,Notes", '5,"oops', "6,fine", "7,fine"))

    assert (len(found.sessions), problems(found)) == (3, [(2, "", False)])


def test_notes_stay_as_written():
    found = reading(sheet("Profit,Notes", '5,"one,\ntwo"', "6,'=1+1", "7,'tis"))

    assert [session.notes for session in found.sessions] == ["one,\ntwo", "=1+1", "'tis"]


def test_what_the_file_never_says_comes_from_the_options():
    text = sheet("Start,End,Profit", "22:00,4:00 am,5")

    found = reading(text, currency="BRL", live=False, time_zone="America/Sao_Paulo")

    (session,) = found.sessions
    assert (session.currency, session.live, session.time_zone) == (
        "BRL",
        False,
        "America/Sao_Paulo",
    )
    assert found.unsaid == {"currency", "live", "time_zone"}
    assert [str(end) for _start, end in session.periods] == ["2026-03-02 04:00:00"]


def test_what_the_file_says_wins_over_the_options():
    found = reading(sheet("Type,Profit", "Live cash,€5", "Online MTT,£-6"), currency="BRL")

    assert [(s.currency, s.live, s.kind) for s in found.sessions] == [
        ("EUR", True, Kind.CASH),
        ("GBP", False, Kind.TOURNAMENT),
    ]
    assert found.unsaid == set()


def test_a_dollar_sign_is_the_players_own_dollar():
    text = sheet("Profit", "$5")

    assert [reading(text, currency=c).sessions[0].currency for c in ("CAD", "BRL")] == [
        "CAD",
        "USD",
    ]


def test_hours_follow_clock_changes_and_count_overlaps_once():
    text = "Date,Start,End,Net\n2025-11-01,22:00,04:00,5\n2025-11-01,21:00,23:00,5"

    assert as_json(reading(text, time_zone="America/New_York"))["hours"] == "8.00"


def test_a_rate_converts_to_the_currency_whose_rate_is_one():
    found = reading(sheet("Currency,Exchange rate,Net", "USD,5.432,10", "BRL,1,20"))

    assert [(s.rate, s.rate_currency) for s in found.sessions] == [
        (Decimal("5.432"), "BRL"),
        (None, ""),
    ]


def test_rows_that_are_not_sessions():
    rows = ["Cash,-40,,", "Deposit,500,,", "Saque,200,,", ",,35,", ",,,90"]

    found = reading(sheet("Type,Net,Rakeback,Expenses", *rows))

    assert [session.net for session in found.sessions] == [-4000]
    assert [(movement.kind, movement.amount) for movement in found.movements] == [
        (MovementKind.DEPOSIT, 50000),
        (MovementKind.WITHDRAWAL, -20000),
        (MovementKind.BONUS, 3500),
        (MovementKind.EXPENSE, -9000),
    ]


def test_a_running_bankroll_gives_away_the_start():
    assert reading(sheet("Net,Bankroll", "50,1050", "-20,1030")).starting_bankroll == 100000
    assert reading(sheet("Net,Bankroll", "50,1050", "-20,900")).starting_bankroll is None


def test_a_small_prize_may_be_a_bounty():
    found = reading(sheet("Tournament,Buy-in,Prize", "Daily,22,0", "Daily,22,6", "Daily,22,50"))

    assert [session.in_the_money for session in found.sessions] == [False, None, True]


def test_identical_rows_are_kept_and_a_longer_file_adds_only_its_new_ones():
    row = "2026-03-01,11,0\n"
    header = "Date,Buy-in,Prize\n"

    short = {s.fingerprint for s in reading(header + row * 3).sessions}
    longer = reading(header + "2026-03-02,11,0\n" + row * 4, currency="BRL").sessions

    assert len(short) == 3
    assert [s.date for s in longer if s.fingerprint not in short] == [
        dt.date(2026, 3, 2),
        dt.date(2026, 3, 1),
    ]


def test_a_finished_session_knows_its_open_self():
    (running,) = reading(sheet("Buy-in,Cash-out", "100,")).sessions
    (finished,) = reading(sheet("Buy-in,Cash-out", "100,170")).sessions

    assert running.fingerprint == digest_while_open(finished) + "-1" != finished.fingerprint


HOME_GAMES = {
    "rows": "Name,Date,Buyin,Cashout\nAna,3/4/26,20,50\nBob,3/4/26,30,0\n"
    "ana ,3/11/26,20,15\nBob,3/11/26,20,25\nBob,3/18/26,20,20",
    "columns": "Date,Ana,Bob,Cy,Total\n3/4/26,30,-30,,0\n3/11/26,-5,5,0,0\n3/18/26,,-9,9,0\n"
    "Total,25,-34,9,0",
    "a column a night": "Player,3/4/26,3/11/26,3/18/26,Total\nAna,30,-5,,25\nBob,-30,5,-9,-34",
}


@pytest.mark.parametrize("text", HOME_GAMES.values(), ids=HOME_GAMES)
def test_a_home_game_asks_who_you_are(text):
    question = reading(text).question

    assert (question.flag, question.choices[0].value) == ("--player", "Ana")
    assert "Zed" in reading(text, player="Zed").question.message
    mine = reading(text, player="ANA")
    assert [(str(s.date), s.net, s.notes) for s in mine.sessions] == [
        ("2026-03-04", 3000, ""),
        ("2026-03-11", -500, ""),
    ]
    assert (mine.format, mine.problems) == ("home_game", [])


def test_names_of_tournaments_are_not_players():
    text = "Date,Name,Buy-in,Prize\n2026-03-01,Early Bird,11,0\n2026-03-01,Night Owl,5,40"

    assert [session.name for session in reading(text).sessions] == ["Early Bird", "Night Owl"]


def test_several_screen_names_can_all_be_yours():
    found = reading(HOME_GAMES["rows"], player="*")

    assert (len(found.sessions), found.sessions[1].notes) == (5, "Name: Bob")


@pytest.mark.parametrize(("net", "expenses"), [(50, 0), (40, 1000)])
def test_tips_are_an_expense_only_where_the_net_says_so(net, expenses):
    (session,) = reading(sheet("Buy,Cash,Tips,Profit", f"100,150,10,{net}")).sessions

    assert (session.expenses, session.net) == (expenses, net * 100)


def test_balances_before_and_after_give_the_net():
    assert nets(sheet("Starting balance,Ending balance", "500,530", "530,480")) == [3000, -5000]


@pytest.mark.parametrize("header", ["In,Out", "Start,Finish", "Início,Fim"])
def test_columns_of_clock_times(header):
    found = reading(sheet(f"{header},Buy-in,Cash-out", "19:00,23:30,100,120"))

    assert (as_json(found)["hours"], found.sessions[0].net) == ("4.50", 2000)


def test_a_date_in_three_columns():
    found = reading("Year,Month,Day,Profit\n2026,3,4,5\n26,March,5,6")

    assert [str(session.date) for session in found.sessions] == ["2026-03-04", "2026-03-05"]


def test_one_time_on_every_row_is_no_start():
    found = reading("Date,Net\n" + "".join(f"2026-03-0{n} 03:00,5\n" for n in range(1, 7)))

    assert {session.start for session in found.sessions} == {None}


def test_a_row_out_of_order_starts_no_new_year():
    days = "20/05", "14/03", "15/03", "22/06", "28/12", "16/01"
    text = "\n".join(["Date,Profit", *(f"{day},-5" for day in days)])

    found = reading(text, year="2024")

    assert [session.date.year for session in found.sessions] == [2024] * 5 + [2025]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Ana,Bo,Cy\n20/12,,10,-10\n17/01,-5,5,0",
        "Date,Player,Net\n20/12,Bo,10\n20/12,Cy,-10\n17/01,Ana,-5\n17/01,Bo,5",
    ],
)
def test_years_run_on_through_the_nights_that_you_missed(text):
    (session,) = reading(text, year="2024", player="Ana").sessions

    assert session.date == dt.date(2025, 1, 17)


def test_a_sheet_with_no_afternoon_is_on_a_twelve_hour_clock():
    text = sheet("Start,End,Profit", "9:00,1:00,5", "8:30,2:00,-5", "7:00,11:00,5")

    assert as_json(reading(text))["hours"] == "13.50"


def test_an_afternoon_below_such_rows_is_a_question_and_above_them_none():
    rows = "9:00,1:00,5", "8:30,2:00,-5", "19:00,23:00,5"
    text = sheet("Start,End,Profit", *rows)

    assert reading(text).question.flag == "--clock"
    assert [as_json(reading(text, clock=each))["hours"] for each in ("12", "24")] == [
        "13.50",
        "37.50",
    ]
    assert as_json(reading(sheet("Start,End,Profit", *rows[::-1])))["hours"] == "37.50"


def test_add_ons_can_be_counted_like_rebuys():
    rows = "100,2,1,1500", "60,0,1,0", "60,1,0,0"
    data = sheet("Buy-in,Rebuy,Add-on,Prize", *rows)
    options = Options().answered("column", "Rebuy=rebuy_count")

    assert "Add-on=add_on_count" in dict(read(data, options).question.choices)
    found = read(data, options.answered("column", "Add-on=add_on_count"))

    assert [(each.buy_in, each.entries) for each in found.sessions] == [
        (400_00, 3),
        (120_00, 1),
        (120_00, 2),
    ]


def test_a_net_shows_that_add_ons_were_counted():
    found = reading(sheet("Buy-in,Add-on,Prize,Net", "100,1,500,300", "60,0,0,-60"))

    assert [each.buy_in for each in found.sessions] == [200_00, 60_00]


def test_a_type_column_that_names_games_is_the_game():
    found = reading(sheet("Modalidade,Lucro", "NLH,5", "PLO5,-3", "MTT,-2"))

    assert [(each.game, each.kind) for each in found.sessions] == [
        ("NLH", Kind.CASH),
        ("PLO5", Kind.CASH),
        ("MTT", Kind.TOURNAMENT),
    ]


def test_blinds_in_the_game_are_the_stakes():
    games = "1/3 NL", "PLO5 $2/$5", "2/7 Triple Draw", "PLO Hi/Lo", "50/50 MTT"
    found = reading(sheet("Game,Profit", *(f"{game},-1" for game in games)))

    assert [(each.stakes, each.game) for each in found.sessions] == [
        ("1/3", "NL"),
        ("$2/$5", "PLO5"),
        ("", "2/7 Triple Draw"),
        ("", "PLO Hi/Lo"),
        ("", "50/50 MTT"),
    ]
