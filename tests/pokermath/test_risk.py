import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, special, stats

from calculators.pokermath import risk

win_rates, bankrolls = st.floats(-50, 50), st.floats(0, 1e5)


@pytest.mark.parametrize(
    ("function", "arguments", "expected"),
    [
        (risk.risk_of_ruin, (5, 90, 2000), "0.0846580"),
        (risk.risk_of_ruin, (-5, 90, 2000), "1.0000000"),
        (risk.risk_of_ruin, (0, 90, 2000), "1.0000000"),
        (risk.bankroll_for_risk, (5, 90, 0.05), "2426.543"),
        (risk.risk_within, (5, 90, 2000, 1000), "0.0792603"),
        (risk.risk_within, (-2, 90, 2000, 1000), "0.7146406"),
        (risk.risk_given_sample, (5, 90, 2000, 500), "0.2462328"),
        (risk.risk_floor, (5, 90, 500), "0.107070"),
        (risk.bankroll_given_sample, (5, 90, 0.2462328, 500), "2000.00"),
        (risk.downswing_chance, (5, 90, 2000, 1000), "0.512848"),
        (risk.downswing_chance, (5, 90, 1000, 100), "0.357597"),
        (risk.downswing_chance, (5, 90, 4000, 1000), "0.029567"),
        (risk.downswing_chance, (-2, 90, 3000, 500), "0.430963"),
        (risk.downswing_chance, (-30, 90, 30_000, 500), "0.00000000"),
        (risk.downswing_chance, (5, 90, 0, 500), "1.000000"),
    ],
)
def test_known_values(function, arguments, expected):
    digits = len(expected.partition(".")[2])

    assert f"{function(*arguments):.{digits}f}" == expected


def test_reference_tables():
    cash = {row.win_rate: row.buy_ins for row in risk.cash_reference()}
    tournaments = {row.win_rate: row.buy_ins for row in risk.tournament_reference()}

    assert cash == {2: (61, 93), 5: (24, 37), 8: (15, 23), 12: (10, 16)}
    assert tournaments == {0.1: (734, 1128), 0.2: (367, 564), 0.3: (245, 376), 0.5: (147, 226)}


def test_a_recommendation_rounds_up():
    assert risk.buy_ins_needed(2426.543, 100) == 25
    assert risk.buy_ins_needed(0.1 * 3, 0.1) == 3


def test_no_bankroll_is_enough_for_a_loser_or_a_short_sample(refused):
    assert risk.bankroll_given_sample(5, 90, 0.1, 500) is None
    with refused("losing_player"):
        risk.bankroll_for_risk(0, 90, 0.05)


def test_a_huge_exponential_meets_a_tiny_tail():
    # exp(5000) × Φ(−100), by SciPy's logarithm of Φ.
    expected = 0.5 + np.exp(5000 + special.log_ndtr(-100))

    assert risk.risk_within(-1, 1, 2500, 2500) == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(("win_rate", "sample"), [(5, 50), (-3, 2000), (12, 10_000)])
def test_risk_given_sample_is_the_average_over_true_rates(win_rate, sample):
    true = stats.norm(win_rate, 90 / np.sqrt(sample))
    winners, _ = integrate.quad(lambda rate: true.pdf(rate) * np.exp(-rate * 4000 / 8100), 0, 60)

    assert risk.risk_given_sample(win_rate, 90, 2000, sample) == pytest.approx(
        true.cdf(0) + winners
    )


@given(win_rates, bankrolls, st.floats(0.01, 1e6))
def test_ruin_in_time_is_rarer_than_ruin_ever_and_than_a_downswing(win_rate, bankroll, volume):
    within = risk.risk_within(win_rate, 90, bankroll, volume)

    assert within <= risk.risk_of_ruin(win_rate, 90, bankroll) + 1e-12
    assert within <= risk.downswing_chance(win_rate, 90, bankroll, volume) + 1e-7


def test_a_break_even_downswing_matches_the_series_for_reflected_motion():
    odd, time = np.arange(1, 200, 2), 90**2 * 300 / 2000**2
    survives = (
        4 / np.pi * np.sum((-1) ** (odd // 2) / odd * np.exp(-(odd**2) * np.pi**2 * time / 8))
    )

    assert risk.downswing_chance(0, 90, 2000, 300) == pytest.approx(1 - survives, abs=1e-8)


@pytest.mark.parametrize("time", [0.97, 1, 1.03])
def test_a_steep_loser_has_no_jump_where_the_method_changes(time):
    inverted, direct = (risk.downswing_chance(-r, 1, 1, time / r) for r in (1999.999, 2000.001))

    assert 0.05 < inverted < 0.95
    assert inverted == pytest.approx(direct, abs=1e-5)


@pytest.mark.parametrize(
    ("options", "expected"),
    [({}, 0.084658), ({"volume": 1000}, 0.07926), ({"sample": 500}, 0.2462)],
)
def test_the_curve_passes_through_the_players_risk(options, expected):
    bankrolls, risks = risk.risk_curve(5, 90, 2000, **options)

    assert risks[0] == 1
    assert np.interp(2000, bankrolls, risks) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "code", "name"),
    [
        ((5, 0, 0.05), "not_positive", "std_dev"),
        ((5, 1e-300, 0.05), "too_small", "std_dev"),
        ((float("nan"), 90, 0.05), "not_a_number", "win_rate"),
        ((1e300, 90, 0.05), "too_large", "win_rate"),
        ((5, 90, 0), "not_a_chance", "risk"),
        ((5, 90, 1), "not_a_chance", "risk"),
    ],
)
def test_refusals_name_the_argument(refused, arguments, code, name):
    with refused(code, name=name):
        risk.bankroll_for_risk(*arguments)
