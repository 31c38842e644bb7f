import numpy as np
import pytest
from scipy import integrate

from calculators.pokermath.moving_down import Stake, ladder_curve, ladder_risk

LADDER = [Stake(0, 8, 90, 0.25), Stake(600, 6, 90, 0.5), Stake(1500, 5, 90, 1)]


def test_moving_down_beside_staying():
    top, bottom = ladder_risk(LADDER, 2000), ladder_risk(LADDER, 500)

    assert (top.stake, bottom.stake) == (2, 0)
    assert (top.moving_down, top.staying) == pytest.approx((0.00205995, 0.084658), rel=2e-6)
    assert bottom.moving_down == pytest.approx(0.0354651, rel=2e-6)


def test_one_stake_is_the_plain_risk_of_ruin():
    assert ladder_risk([Stake(999, 5, 90)], 2000).moving_down == pytest.approx(0.084658, rel=2e-6)


@pytest.mark.parametrize("low_rate", [-4, 0])
def test_a_lower_stake_that_is_not_beaten(low_rate):
    def density(money):
        return np.exp(-2 * (low_rate * min(money, 600) + 5 * max(money - 600, 0)) / 8100)

    above, everywhere = (integrate.quad(density, a, 40_000, points=[600])[0] for a in (400, 0))
    ladder = [Stake(0, low_rate, 90), Stake(600, 5, 90)]

    assert ladder_risk(ladder, 400).moving_down == pytest.approx(above / everywhere)


def test_always_moving_up_to_a_losing_game_is_ruin():
    assert ladder_risk([Stake(0, 8, 90), Stake(600, -1, 90)], 100).moving_down == 1


def test_the_curve_holds_both_risks():
    bankrolls, moving, staying = ladder_curve(LADDER, 2000, points=4)

    assert bankrolls == [0, 1000, 2000, 3000]
    assert (moving[0], moving[2], staying[2]) == pytest.approx((1, 0.00205995, 0.084658), rel=2e-6)


def test_stakes_must_rise(refused):
    with refused("stakes_out_of_order", stake=3):
        ladder_risk([LADDER[0], LADDER[2], LADDER[1]], 100)
