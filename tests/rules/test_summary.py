"""Net, hourly and bankroll: the values are those worked out in docs/accounting.md."""

from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q

from sessions_log.figures.curve import curve_of, points_to_draw
from sessions_log.models import Session
from sessions_log.queries.ledger import ledger_of
from sessions_log.queries.selection import EVERYTHING
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_sessions


def test_the_first_example(log):
    log.first_example()
    summary = log.summary()

    assert (summary.sessions, summary.seconds, summary.net) == (3, 12.5 * 3600, 71_50)
    assert (summary.hourly, round(summary.average)) == (5_72, 23_83)
    assert round(summary.winning, 3) == Decimal("0.333")
    assert (summary.biggest_win, summary.biggest_loss) == (225_00, -135_00)
    assert (summary.expenses, summary.deposits, summary.withdrawals) == (35_00, 500_00, 200_00)
    assert (summary.live.net, round(summary.live.hourly)) == (90_00, 8_57)
    assert (summary.online.net, summary.online.hourly) == (-18_50, -9_25)
    assert log.bankroll().total == 2371_50


def test_the_first_example_row_by_row(log):
    log.first_example()
    lines = log.lines()

    assert [line.bankroll for line in lines] == [2225_00, 2206_50, 2706_50, 2371_50]
    big_blinds = [line.row.net_in_big_blinds for line in lines if hasattr(line.row, "net")]
    assert big_blinds == [Decimal("112.5"), -74, None]


def test_a_back_dated_row_puts_every_later_bankroll_right(log):
    log.first_example()
    log.session("2026-01-04", result=-25)

    assert [line.bankroll for line in log.lines()] == [2225_00, 2200_00, 2181_50, 2681_50, 2346_50]


def test_filters_change_results_and_never_the_bankroll(log):
    log.first_example()
    online = EVERYTHING.narrowed(Q(live=False))

    assert log.summary(online).net == -18_50
    assert [line.bankroll for line in log.lines(selection=online)] == [2206_50]


def test_an_open_session_is_in_no_average_but_a_cash_out_of_zero_is_a_loss(log):
    log.start_with(1000)
    log.session(hours=3, buy_in=200, expenses=10)
    log.session(hours=2, buy_in=100, cash_out=0)
    summary, bankroll = log.summary(), log.bankroll()

    assert (summary.sessions, summary.open, summary.average, summary.hourly) == (
        1,
        1,
        -100_00,
        -50_00,
    )
    assert (bankroll.cash, bankroll.in_play, bankroll.total) == (690_00, 210_00, 900_00)


def test_hourly_is_of_the_totals_not_the_mean_of_rates(log):
    log.session(result=100, hours=1)
    log.session(result=0, hours=9)

    assert log.summary().hourly == 10_00
    assert log.summary().winning == Decimal("0.5")  # breaking even is not winning


def test_nothing_to_divide_by_is_none(log):
    summary = log.summary()

    assert {summary.hourly, summary.average, summary.winning, summary.tournament.roi} == {None}
    assert {summary.biggest_win, summary.biggest_loss} == {None}


def test_rakeback_is_in_the_bankroll_but_not_in_net(log):
    log.session(result=-100, rakeback=40)
    log.movement("bonus", 110)
    summary = log.summary()

    assert (summary.net, summary.net_with_rakeback, log.bankroll().total) == (-100_00, 50_00, 50_00)


def test_an_expense_on_its_own_is_in_no_net_or_hourly(log):
    log.session(hours=2, buy_in=200, cash_out=310, expenses=10)
    log.movement("expense", -80)
    summary = log.summary()

    assert (summary.net, summary.hourly, log.bankroll().total) == (100_00, 50_00, 20_00)
    assert (summary.expenses, summary.other_expenses) == (90_00, 80_00)


def test_tips_from_the_stack_are_not_subtracted_again(log):
    assert log.session(buy_in=200, cash_out=300, notes="tipped 10").net == 100_00


def test_many_small_amounts_sum_exactly_and_the_curve_keeps_its_extremes(log, player):
    day = player.today()
    results = [10] * 1500 + [900_00, -2000_00, 1100_00] + [10] * 1500
    save_sessions(player, [Draft(Session(date=day, result=cents)) for cents in results])
    curve = curve_of(ledger_of(player))
    drawn = curve.bankroll[points_to_draw(curve)]

    assert log.summary().net == 300_00
    assert len(drawn) < 1000
    assert (drawn.max(), drawn.min(), drawn[-1]) == (1050_00, -950_00, 300_00)


def test_the_curve_tells_the_bankroll_from_results(log, player):
    log.first_example()
    curve = curve_of(ledger_of(player))

    assert curve.bankroll.tolist() == [2000_00, 2225_00, 2206_50, 2706_50, 2371_50]
    assert curve.results.tolist() == [0, 225_00, 206_50, 206_50, 71_50]
    assert curve.transfers.tolist() == [0, 0, 0, 500_00, -200_00]


def test_yen_have_no_cents(log):
    with pytest.raises(ValidationError, match="JPY has no cents"):
        log.session(wallet=log.wallet("JPY"), buy_in=1000.5)


@pytest.mark.parametrize(
    "change",
    [{"buy_in": -1}, {"result": 5}, {"cash_out": None}, {"bounties": 10**6}, {"kind": "other"}],
)
def test_the_database_itself_refuses_nonsense(log, change):
    log.session(buy_in=100, cash_out=50)

    with pytest.raises(IntegrityError), transaction.atomic():
        Session.objects.update(**change)
