from decimal import Decimal

from sessions_log.models import Rebuy, Session


def test_re_entries(log):
    log.tournament(buy_in=3 * 109, entries=3, cash_out=250)
    summary = log.summary()

    assert (summary.net, round(summary.tournament.roi, 3)) == (-77_00, Decimal("-0.235"))
    assert (summary.tournament.in_the_money, summary.tournament.average_buy_in) == (1, 109_00)


def test_an_add_on_is_a_cost_and_not_an_entry(log):
    log.tournament(buy_in=150, cash_out=0, rebuys=[Rebuy(kind="add_on", amount=50_00)])

    assert (log.summary().net, log.summary().tournament.entries) == (-150_00, 1)


def test_bounties_alone_are_not_in_the_money(log):
    log.tournament(buy_in=22, cash_out=15, bounties=15)

    assert (log.summary().net, log.summary().tournament.in_the_money) == (-7_00, 0)


def test_a_files_own_in_the_money_wins_and_an_unknown_one_stays_out(log):
    log.tournament(buy_in=22, cash_out=15, stated_cashed=Session.Cashed.NO)
    log.tournament(buy_in=22, cash_out=15, stated_cashed=Session.Cashed.UNKNOWN)
    log.tournament(buy_in=22, cash_out=15)

    assert log.summary().tournament.in_the_money == Decimal("0.5")


def test_roi_is_of_the_totals_before_expenses_and_for_finished_tournaments_only(log):
    log.tournament(buy_in=1, cash_out=11, expenses=5)
    log.tournament(buy_in=100, cash_out=0)
    log.tournament(buy_in=500)
    log.tournament(result=900)
    log.session(buy_in=100, cash_out=900)
    results = log.summary().tournament

    assert (round(results.roi, 3), results.in_the_money) == (Decimal("-0.891"), Decimal("0.5"))
