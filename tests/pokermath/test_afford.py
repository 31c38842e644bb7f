from dataclasses import astuple

import pytest

from calculators.pokermath import afford, risk
from calculators.pokermath.winrate import from_std_dev

PROVEN = from_std_dev(5, 90, 5000)


def test_a_short_record_cannot_reach_five_percent():
    found = afford.assess(from_std_dev(5, 90, 500), 2000)

    assert (found.risk, found.risk_if_true) == pytest.approx((0.2462328, 0.0846580))
    assert found.floor == pytest.approx(1 - 0.892930, abs=5e-7)
    assert astuple(found.needs[0]) == pytest.approx((0.05, None, 2426.543))


def test_a_long_record_needs_a_little_more_than_a_known_rate():
    for need in afford.assess(PROVEN, 2000).needs:
        assert need.bankroll > need.bankroll_if_true
        assert risk.risk_given_sample(5, 90, need.bankroll, 5000) == pytest.approx(need.risk)


def test_a_loser_in_debt():
    found = afford.assess(from_std_dev(-5, 90, 500), -100)

    assert found.risk == pytest.approx(1)
    assert found.needs[1] == afford.Need(0.01, None, None)


def test_half_the_stake_is_like_twice_the_bankroll():
    move = afford.move_down(afford.in_money(PROVEN, 2), PROVEN, 0.05)

    assert move.bankroll == pytest.approx(2 * afford.need(PROVEN, 0.05).bankroll)
    assert move.risk_below == pytest.approx(risk.risk_given_sample(5, 90, move.bankroll, 5000))
    assert move.below_is_safer


def test_a_lower_stake_that_is_not_beaten_is_no_refuge():
    assert not afford.move_down(PROVEN, from_std_dev(-1, 45, 5000), 0.05).below_is_safer


def test_an_unproven_stake_is_riskier_at_any_bankroll():
    move = afford.move_down(from_std_dev(10, 180, 100), PROVEN, 0.05)

    assert (move.bankroll, move.below_is_safer) == (None, True)
