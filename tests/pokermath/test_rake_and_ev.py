import pytest

from calculators.pokermath import ev, rake


def test_rake_in_big_blinds():
    assert rake.from_paid(400, big_blind=0.5, hands=10_000) == 8
    assert rake.in_money(8, big_blind=0.5, hands=10_000) == 400
    assert rake.from_structure(pots_won=8, pot=20, rate=0.05, cap=3) == 8
    assert rake.from_structure(pots_won=8, pot=100, rate=0.05, cap=3) == 24
    assert rake.from_structure(pots_won=8, pot=100, rate=0.05) == 40


def test_rake_takes_two_thirds_before_rakeback_and_half_after():
    cost = rake.cash_cost(win_rate=4, rake=8, rakeback=0.25)

    assert (cost.rakeback, cost.net_rake, cost.before_rake, cost.with_rakeback) == (2, 6, 12, 6)
    assert (cost.share_taken, cost.share_taken_after_rakeback) == pytest.approx((2 / 3, 0.5))


def test_rake_takes_no_share_of_a_loss():
    assert rake.cash_cost(win_rate=-8, rake=8).share_taken is None


def test_a_tournament_fee():
    fee = rake.tournament_fee(10, 1, roi=0.2, rakeback=0.3)

    assert (fee.cost, fee.fee_share, fee.roi.after_rake) == pytest.approx((11, 1 / 11, 1 / 11))
    assert (fee.break_even_roi, fee.per_entry.with_rakeback) == pytest.approx((0.07, 1.3))
    assert rake.tournament_fee(10, 1, 1 / 11, on_cost=True).roi_on_prize_pool == pytest.approx(0.2)


def test_a_call():
    call = ev.call(pot=150, to_call=50, equity=0.3)

    assert (call.ev, call.break_even_equity, call.pot_odds) == pytest.approx((10, 0.25, 3))


def test_a_shove():
    shove = ev.shove(pot=100, bet=200, fold_chance=0.5, equity=0.3)

    assert (shove.ev, shove.ev_when_called) == pytest.approx((25, -50))
    assert (shove.break_even_folds, shove.break_even_equity) == pytest.approx((1 / 3, 0.2))


def test_a_shove_that_cannot_lose():
    assert ev.shove(100, 200, fold_chance=0, equity=0.5).break_even_folds == 0
    assert ev.shove(100, 200, fold_chance=1, equity=0).break_even_equity == 0


def test_a_percentage_passed_as_a_share(refused):
    with refused("not_a_share", name="equity"):
        ev.call(150, 50, 30)
