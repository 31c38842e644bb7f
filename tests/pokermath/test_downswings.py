from itertools import accumulate, combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators.pokermath import downswings, risk
from calculators.pokermath.downswings import Downswing


def test_worst_and_current():
    results = [100, -300, -100, 500, 0, -150, 40]  # 0 100 −200 −300 200 200 50 90

    assert downswings.worst(results) == Downswing(400, 1, 3, recovered=4, still_down=0)
    assert downswings.current(results) == Downswing(150, 5, 6, recovered=None, still_down=110)


def test_losing_from_the_first_session():
    assert downswings.current([-5, -5]) == Downswing(10, 0, 2, None, 10)


def test_a_curve_at_its_high():
    assert downswings.current([-5, 5]) is None
    assert downswings.worst([5, 0]) is downswings.worst([]) is downswings.current([]) is None


@given(st.lists(st.integers(-100, 100), max_size=30))
def test_the_worst_is_the_largest_fall_between_any_two_points(results):
    curve = list(accumulate(results, initial=0))
    deepest = max([0] + [earlier - later for earlier, later in combinations(curve, 2)])
    worst = downswings.worst(results)

    assert (worst.depth if worst else 0) == deepest
    assert not worst or curve[worst.peak] - curve[worst.trough] == deepest


def test_a_log_sees_fewer_deep_downswings_than_happen():
    # 0.377 is from simulating such logs, in benchmarks/risk_accuracy.py.
    assert downswings.chance(5, 90, 2000, 1000, sessions=200) == pytest.approx(0.377, abs=0.01)
    assert downswings.chance(5, 90, 2000, 1000, sessions=10**14) == pytest.approx(
        risk.downswing_chance(5, 90, 2000, 1000)
    )
