import datetime as dt
from decimal import Decimal

import pytest

from sessions_log.reading import Kind, MovementKind, as_json, days
from tests.reading.books import problems, reading, zipped

PBT = """—PBT Bankroll Export—,,,
starttime,endtime,breakminutes,playingminutes,variant,location,type,currency,exchangerate,buyin,\
rebuys,rebuycosts,addoncosts,bounties,cashout,expenses,expensesfromstack,sharesincomings,\
sharesoutgoings,netprofit,smallblind,bigblind,place,player,itm,sessionnote,chipgraph
2026-03-01 20:00:00,2026-03-02 01:00:00,30,270,Cash Game,Club,Casino,EUR,1,200,0,100,,,450,10,6,\
0,0,140,"0,5",1,,,,soft,"[1,2]"
2026-03-03 12:00:00,2026-03-03 14:00:00,0,120,Tournament,Site,Online,USD,0.92,100,1,100,20,35,500,\
0,,110,250,175,0,0,4,90,12,,
2026-03-04 12:00:00,2026-03-04 13:00:00,0,60,Tournament,Site,Online,USD,0.92,50,0,0,0,2,0,0,,0,0,\
-50,0,0,40,90,12,,
2026-03-05 10:00:00,2026-03-05 10:00:00,,,Deposit/Payout,,,EUR,1,300,,,,,0,,,,,-300,,,,,,,
2026-03-06 10:00:00,2026-03-06 10:00:00,,,Jackpot/Bonus,,,EUR,1,0,,,,,25,,,,,25,,,,,,,
2026-03-07 10:00:00,2026-03-07 10:00:00,,,Costs,,,EUR,1,0,,,,,0,80,,,,-80,,,,,,,
2026-03-08 10:00:00,2026-03-08 11:00:00,0,60,Casino Games,,,EUR,1,50,,,,,10,,,,,-40,,,,,,,
"""

SHARKSCOPE = """Network, Player, Game ID, Stake, {date}, Entrants, Rake, Game, Structure, \
{result}, Position, Currency, ReEntries/Rebuys, Duration, Prize, Name, Bounty Prize
GGNetwork,one,555,9.2,2026-03-01 21:00,900,0.8,H,No Limit,{first},300,USD,1,20000,6.5,"KO, $10",6.5
iPoker,two,555,4.5,2026-03-01 22:00,100,0.5,H,No Limit,{second},80,EUR,,9000,,Rebuy,
"""
OLDER = SHARKSCOPE.format(date="Date", result="Result", first=-12.7, second=-11.8)
NEWER = SHARKSCOPE.format(
    date="Start Date (Europe/Lisbon)", result="Result (incl. Rake)", first=-13.5, second=-12.3
)


def summary(number=555, name="Daily $10", day=1, buy_in="$4.6+$0.8+$4.6", won="$0", last=None):
    return (
        f"Tournament #{number}, {name}, Hold'em No Limit\nBuy-in: {buy_in}\n900 Players\n"
        f"Total Prize Pool: $8,280\nTournament started 2026/03/{day:02} 18:00:00 \n"
        f"21th : Hero, {won}\nYou finished the tournament in 21th place.\n"
        f"{last or f'You received a total of {won}.'}\n\n"
    )


DAY_1 = summary(
    1,
    "Series $10 [Day 1B]",
    won="$0 Entry$7.50",
    last="You have re-entered 1 times, and have advanced to Day2 with 20,500 chips.",
)
DAY_2 = summary(2, "Series $10 [Day 2]", day=8, won="$1,040.25")


def test_poker_bankroll_tracker():
    found = reading(PBT)

    cash, staked, bust = found.sessions
    assert (cash.buy_in, cash.cash_out, cash.net, cash.duration) == (30000, 45000, 14000, 16200)
    assert (cash.stakes, cash.live, cash.rate) == ("0.50/1", True, None)
    assert cash.notes.startswith("soft\n")
    assert (staked.buy_in, staked.cash_out, staked.bounties) == (22000, 53500, 3500)
    assert (staked.staking, staked.net, staked.entries, staked.live) == (-14000, 17500, 2, False)
    assert (staked.rate, staked.rate_currency) == (Decimal("0.92"), "EUR")
    assert (bust.bounties, bust.in_the_money, staked.in_the_money) == (0, False, True)
    assert [(movement.kind, movement.amount) for movement in found.movements] == [
        (MovementKind.WITHDRAWAL, -30000),
        (MovementKind.BONUS, 2500),
        (MovementKind.EXPENSE, -8000),
        (MovementKind.CORRECTION, -4000),
    ]
    assert (found.problems, found.differences) == ([], [])


def test_a_trackers_net_wins_and_the_row_is_listed():
    found = reading(PBT.replace(",140,", ",100,"))

    assert (found.sessions[0].net, found.differences) == (10000, [(3, 10000, 14000, "")])


@pytest.mark.parametrize("text", [OLDER, NEWER], ids=["before rake", "after rake"])
def test_sharkscope(text):
    found = reading(text)

    assert [(s.currency, s.buy_in, s.net, s.entries, s.in_the_money) for s in found.sessions] == [
        ("USD", 2000, -1350, 2, False),
        ("EUR", 1230, -1230, 1, False),
    ]
    assert (as_json(found)["hours"], found.question) == ("0.00", None)


def test_only_the_newer_sharkscope_knows_the_start():
    older, newer = reading(OLDER).sessions[0], reading(NEWER).sessions[0]

    assert (older.start, newer.start, newer.time_zone) == (None, dt.time(21), "Europe/Lisbon")


def test_a_tournament_is_known_by_its_site_and_number():
    at_gg, elsewhere = reading(OLDER).sessions

    assert reading(summary()).sessions[0].fingerprint == at_gg.fingerprint != elsewhere.fingerprint


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (summary(won="$31.5"), ("USD", 1000, 3150, 0)),
        (summary(last="You made 2 re-entries and received a total of $4."), ("USD", 3000, 400, 0)),
        (summary(won="$50 Entry"), ("USD", 1000, 5000, 5000)),
        (summary(won="0 chips"), ("USD", 1000, 0, 0)),
        (summary(buy_in="¥101.2+¥8.8", won="¥1,200"), ("CNY", 11000, 120000, 0)),
        (summary(buy_in="Free", won="$0.30"), ("USD", 0, 30, 0)),
    ],
)
def test_ggpoker(text, expected):
    (session,) = reading(text).sessions

    assert (session.currency, session.buy_in, session.cash_out, session.ticket) == expected
    assert (session.kind, session.live, session.place) == (Kind.TOURNAMENT, False, 21)


def test_a_zip_of_summaries_lists_what_it_could_not_read():
    files = {
        "a.txt": summary(name="Big, Bigger"),
        "copy/a.txt": summary(name="Big, Bigger"),
        "b.txt": summary(556, won="a watch"),
        "readme.txt": "Hello",
        "__MACOSX/._a.txt": b"\0\5\x16\7" * 20,
    }

    found = reading(zipped(files))

    assert ([s.name for s in found.sessions], found.duplicates) == (["Big, Bigger"], 1)
    assert [problem.source for problem in found.problems] == ["b.txt", "readme.txt"]


def test_day_2_completes_day_1_in_one_file_or_two():
    (together,) = reading(DAY_2 + DAY_1).sessions
    (first,), (second,) = reading(DAY_1).sessions, reading(DAY_2).sessions

    assert (first.bagged, first.net, second.later_day) == (True, None, True)
    assert days.continues(first, second)
    for joined in (together, days.join_days(first, second)):
        assert (joined.date.day, joined.buy_in, joined.cash_out) == (1, 2000, 104775)
        assert (joined.fingerprint, joined.later_numbers) == (first.fingerprint, ("2",))


def test_left_pocket():
    text = (
        "Date,Start Time,End Time,Location,Game,Stakes,Buy In,Cash Out,Profit,Table Expenses,"
        "High Hands,Tournament,Multi-Day,Days,Day Two Start,Day Two End,Rebuy Count,Size,Speed,"
        "Entrants,Finish,Tags,Notes\n"
        "03-04-2026 19:00,03-04-2026 19:00,03-04-2026 23:00,Club,NLH,1/3,600,750,150,12,100,false,"
        ",,,,1,,,,,Trip,\n"
        "03-05-2026 12:00,03-05-2026 12:00,03-05-2026 20:00,Club,NLH,,100,900,750,0,0,true,"
        "true,2,03-06-2026 12:00,03-06-2026 15:30,1,MTT,Turbo,120,5,,Deep\n"
    )

    found = reading(text)

    cash, tournament = found.sessions
    assert (cash.date, cash.buy_in, cash.net) == (dt.date(2026, 3, 4), 60000, 13800)
    assert (cash.rakeback, cash.tags) == (10000, ("Trip",))
    assert (tournament.buy_in, tournament.bounties, tournament.net) == (20000, 5000, 75000)
    assert (found.format, as_json(found)["hours"], found.differences) == (
        "left_pocket",
        "15.50",
        [],
    )


def test_poker_ledger():
    text = (
        "POKERLEDGER CSV1.0\r\nbuy_in, cash_out, start_time, end_time, location, game, "
        "game_format, blinds, breaks, entrants, placed, state, note, filtered\r\n"
        '"400.0","520.5","2026-03-01 20:00","2026-03-02 02:00","Club","NLH","Full Ring Cash Game",'
        '"1^2^0^0^0^0","2026-03-01 22:00/2026-03-01 22:30",'
        '"0","0","Finished","a@note_div@b","No"\r\n'
        '"60.0","0.0","2026-03-03 20:00","","Club","NLH","Turbo Tournament",'
        '"0^0^0^0^0^0","","40","0","Active","","No"\r\n'
    )

    found = reading(text)

    cash, running = found.sessions
    assert (cash.net, cash.stakes, cash.big_blind, len(cash.periods)) == (12050, "1/2", 200, 2)
    assert cash.notes.startswith("a\nb")
    assert (running.kind, running.net, running.field_size) == (Kind.TOURNAMENT, None, 40)
    assert (as_json(found)["hours"], problems(found)) == ("5.50", [])


@pytest.mark.parametrize("number", ["1234567.0", '"1,234,567"', "1 234 567"])
def test_a_number_dressed_by_a_spreadsheet_is_the_same_tournament(number):
    dressed = reading(OLDER.replace("555", number)).sessions[0]

    assert dressed.fingerprint == reading(summary(1234567)).sessions[0].fingerprint


def test_times_stamped_with_another_day_keep_their_length():
    text = "Date,Start Time,End Time,Net\n2026-01-04,2026-03-01 22:00,2026-03-02 01:00,5"

    ((start, end),) = reading(text).sessions[0].periods

    assert (str(start), str(end)) == ("2026-01-04 22:00:00", "2026-01-05 01:00:00")


def test_poker_now_asks_whether_it_counts_cents():
    text = (
        "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net\n"
        "Ana,a1,2026-03-02T01:00:00.000Z,2026-03-02T03:00:00.000Z,2000,,3550,1550\n"
        "Bob,b2,2026-03-02T01:00:00.000Z,,2000,450,0,-1550\n"
    )

    assert reading(text).question.option == "player"
    assert reading(text, player="Ana").question.option == "unit"
    (mine,) = reading(text, player="Ana", unit="cents", time_zone="America/Sao_Paulo").sessions
    assert (mine.buy_in, mine.cash_out) == (2000, 3550)
    assert (mine.date, mine.start) == (dt.date(2026, 3, 1), dt.time(22))


def test_a_ticket_and_the_tournament_it_paid_for_cancel():
    found = reading(summary(1, won="$50 Entry") + "\n" + summary(2, buy_in="$46+$4", won="$0"))

    assert sum(session.net for session in found.sessions) == -1000
    assert found.sessions[0].notes == "Ticket: 50.00"
    assert "face value" in found.rules[0]
