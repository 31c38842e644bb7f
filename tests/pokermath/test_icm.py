import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from benchmarks import icm_oracles as oracles
from benchmarks.icm_oracles import ladder
from calculators.pokermath import icm, race

SIZES = [120_000, 30_000, 4000]


@st.composite
def fields(draw, most):
    stacks = draw(st.lists(st.integers(1, 10**6), min_size=1, max_size=most))
    payouts = draw(st.lists(st.integers(1, 1000), min_size=1, max_size=len(stacks)))
    return stacks, sorted(payouts, reverse=True)


@pytest.mark.parametrize(
    ("stacks", "payouts", "expected"),
    [
        ([5000, 3000, 2000], [50, 30, 20], [38.392857, 32.75, 28.857143]),
        (
            [150_000, 98_750, 45_500, 13_250],
            [425, 280, 130, 75],
            [323.201811, 278.116993, 195.788783, 112.892414],
        ),
        (
            range(9000, 0, -1000),
            [50, 30, 20],
            np.concatenate(
                [
                    [18.803286, 17.126168, 15.342503, 13.450805, 11.452511],
                    [9.350809, 7.149894, 4.854489, 2.469535],
                ]
            ),
        ),
        ([7], [100], [100]),
        ([5, 0, 0], [50, 30, 20], [50, 25, 25]),
        ([3, 0, 1], [50, 30, 20], [45, 20, 35]),
        ([3, 0, 1], [100, 0, 0, 0], [75, 0, 25]),
    ],
)
def test_known_equities(stacks, payouts, expected):
    assert_allclose(icm.equities(stacks, payouts), expected, rtol=0, atol=5e-7)


@pytest.mark.parametrize(
    ("counts", "payouts", "expected"),
    [
        ([100, 600, 300], ladder(150), [20447.220624, 5532.459663, 756.609096]),
        ([100, 600, 300], ladder(150, flat=True), [493.992230, 156.458654, 22.418616]),
        ([1000, 6000, 3000], ladder(1500), [2926.135348, 774.808261, 105.261479]),
    ],
)
def test_known_large_fields(counts, payouts, expected):
    equities = icm.equities(np.repeat(SIZES, counts), payouts)

    assert_allclose(equities, np.repeat(expected, counts), rtol=0, atol=5e-7)


def test_valuation_sets_equity_beside_chip_ev():
    table = icm.valuation([5000, 3000, 2000], [500, 300, 200])

    assert (table.pool, table.chips) == (1000, 10_000)
    assert_allclose(table.chip_shares, [0.5, 0.3, 0.2])
    assert_allclose(table.chip_ev, [500, 300, 200])
    assert_allclose(table.pool_shares, [0.38392857, 0.3275, 0.28857143])
    assert_allclose(table.difference, [-116.071429, 27.5, 88.571429])
    assert_allclose(icm.chip_ev([3, 1], [8]), [6, 2])


def test_winner_takes_all_shows_no_difference_from_chips():
    assert icm.valuation([123, 457, 7001], [1000]).difference.tolist() == [0, 0, 0]


@given(fields(most=9))
def test_small_fields_match_the_recursion(field):
    expected = oracles.by_recursion(*field)

    assert_allclose(icm.equities(*field), expected, rtol=1e-10, atol=1e-13 * field[1][0])


@pytest.mark.parametrize("paid", [1, 45, 200, 299, 300])
@pytest.mark.parametrize("sizes", [SIZES, [10**9, 1000, 1]])
def test_three_sizes_match_the_markov_chain(sizes, paid):
    counts, payouts = [30, 180, 90], ladder(paid)
    expected = np.repeat(oracles.by_three_sizes(sizes, counts, payouts), counts)

    assert_allclose(icm.equities(np.repeat(sizes, counts), payouts), expected, 1e-10, 1e-7)


def test_a_giant_among_thousands_of_distinct_stacks():
    stacks = np.append(np.linspace(1000, 50_000, 2000), 1e9)
    equities = icm.equities(stacks, [50, 30, 20])

    for player in (0, 1234, 2000):
        expected = oracles.by_top_three(stacks, [50, 30, 20], player)
        assert equities[player] == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("players", [race.CROWDED, race.CROWDED + 1, 150])
@pytest.mark.parametrize("paid", [10, 47])
def test_either_side_of_interpolation_matches_the_plain_integral(players, paid):
    stacks, payouts = np.geomspace(1000, 2700, players), ladder(paid, flat=True)
    equities = icm.equities(stacks, payouts)

    for player in (0, 20, players - 1):
        expected = oracles.by_counting(stacks, payouts, player)
        assert equities[player] == pytest.approx(expected, rel=1e-10)


def test_one_prize_in_the_largest_field_goes_by_chips():
    stacks = np.geomspace(1, 1e6, icm.MAX_PLAYERS)

    assert_allclose(icm.equities(stacks, [1]), stacks / stacks.sum(), rtol=1e-9)


def test_the_largest_field_shares_out_the_whole_pool_in_order():
    payouts = ladder(icm.MAX_PLAYERS)
    equities = icm.equities(np.geomspace(100, 1e5, icm.MAX_PLAYERS), payouts)

    assert equities.sum() == pytest.approx(payouts.sum(), rel=1e-11)
    assert (np.diff(equities) > 0).all()


@settings(max_examples=40)
@given(fields(most=120), st.floats(1e-3, 1e6))
def test_properties(field, scale):
    stacks, payouts = np.array(field[0]), field[1]
    equities, order = icm.equities(stacks, payouts), np.argsort(stacks)

    assert equities.sum() == pytest.approx(sum(payouts), rel=1e-11)
    assert np.diff(equities[order]).min(initial=0) > -1e-9
    assert_allclose(icm.equities(stacks[order] * scale, payouts), equities[order], 1e-9, 1e-9)


def test_cost_grows_with_the_places_paid():
    stacks = np.geomspace(1, 1000, 10_000)
    costs = [icm.cost(stacks, ladder(paid)) for paid in (3, 1500, 10_000)]

    assert 0 < icm.cost([5, 3, 2], [1]) < costs[0] < costs[1] < costs[2]


@pytest.mark.parametrize(
    ("stacks", "payouts", "code", "values"),
    [
        ([], [1], "too_few", {"name": "stacks"}),
        ([1] * 20_001, [1], "too_many", {"limit": 20_000}),
        ([5, -1], [1], "negative", {"name": "stacks"}),
        ([5, 1], [1, -1], "negative", {"name": "payouts"}),
        ([5, float("nan")], [1], "not_a_number", {"name": "stacks"}),
        ([5, 10**400], [1], "too_large", {"name": "stacks"}),
        ([0, 0], [1], "no_chips", {}),
        ([1e14, 1], [1], "stacks_too_far_apart", {}),
        ([5, 1], [], "no_prizes", {}),
        ([5, 1], [3, 2, 1], "more_payouts_than_players", {"payouts": 3, "players": 2}),
        ([5, 1, 1], [3, 1, 2], "payouts_rise", {"place": 3}),
    ],
)
def test_refusals_name_the_cause(refused, stacks, payouts, code, values):
    with refused(code, **values):
        icm.equities(stacks, payouts)
