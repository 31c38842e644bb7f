from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from sessions_log.models import Stake
from sessions_log.queries.backers import accounts_of
from sessions_log.services.backers import settle
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_session


def half_sold():
    return [Stake(backer="Backer A", percent=50, markup=Decimal("1.2"))]


def owed(player):
    return [account.owed for account in accounts_of(player).values()]


def test_a_bust_costs_the_players_part_less_the_markup(log, player):
    log.tournament(buy_in=1000, cash_out=0, backers=half_sold())

    assert (log.summary().net, owed(player)) == (-400_00, [-600_00])


def test_net_is_the_players_own_and_roi_is_the_tables(log):
    log.tournament(buy_in=1000, cash_out=5000, backers=half_sold())
    summary = log.summary()

    assert (summary.net, summary.table_result, summary.tournament.roi) == (2100_00, 4000_00, 4)
    assert log.bankroll().total == 2100_00


def test_money_in_play_is_the_players_own_outlay(log):
    log.tournament(buy_in=1000, expenses=30, backers=half_sold())

    assert log.bankroll().in_play == 430_00


def test_a_swap(log, player):
    swap = Stake(kind="swap", backer="Backer A", percent=10, their_cash_out=100_000_00)

    assert log.tournament(buy_in=0, cash_out=50_000, backers=[swap]).net == 55_000_00
    assert owed(player) == [-5000_00]


def test_each_backer_is_rounded_half_up_and_the_player_takes_the_remainder(log, player):
    quarters = [Stake(backer=f"Backer {letter}", percent=25) for letter in "AB"]

    assert log.tournament(buy_in=0, cash_out=0.1, backers=quarters).net == 4
    assert owed(player) == [3, 3]


def test_a_backer_may_pay_up_front_and_settling_moves_no_money(log, player):
    session = log.tournament(buy_in=1000, backers=half_sold())
    settle(player, "backer a", "USD", -600_00)
    session.cash_out = 5000_00
    save_session(player, Draft.of(session))
    assert owed(player) == [2500_00]

    with pytest.raises(ValidationError, match="has changed"):
        settle(player, "Backer A", "USD", -600_00)
    settle(player, "Backer A", "USD", 2500_00)
    assert (owed(player), log.bankroll().cash) == ([0], 2100_00)


def test_no_more_than_all_can_be_sold(log):
    with pytest.raises(ValidationError, match="more than the whole"):
        log.tournament(buy_in=10, backers=half_sold() + half_sold() + half_sold())
