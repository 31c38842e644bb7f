import numpy as np
import pytest
from scipy import stats

from calculators.pokermath import leaks
from calculators.pokermath.leaks import Grouping

SHORT, LONG = 300, leaks.MAX_SHUFFLED + 500


def log(sessions, seed=1):
    random = np.random.default_rng(seed)
    hours = random.uniform(1, 9, sessions)
    groups = [random.integers(size, size=sessions) for size in (7, 4, 2)]
    return random.normal(5 * hours, 60 * np.sqrt(hours)), hours, groups


def named(findings):
    return [(leak.grouping, leak.group) for leak in findings.leaks]


@pytest.mark.parametrize("sessions", [SHORT, LONG])
def test_a_planted_leak_is_found_the_same_way_each_time(sessions):
    results, hours, groups = log(sessions)
    results -= 500 / np.sqrt(sessions) * hours * (groups[1] == 2)
    groupings = [Grouping(each) for each in groups]

    found = leaks.find(results, hours, groupings)

    assert (found.compared, named(found)) == (13, [(1, 2)])
    assert found == leaks.find(results, hours, groupings)


@pytest.mark.parametrize("sessions", [60, LONG])
def test_players_with_no_leak_are_seldom_told_of_one(sessions):
    alarms = 0
    for seed in range(100):
        results, hours, groups = log(sessions, seed)
        alarms += bool(leaks.find(results, hours, [Grouping(each) for each in groups]).leaks)

    assert alarms <= 10


@pytest.mark.parametrize("sessions", [SHORT, LONG])
def test_two_halves_give_the_two_sample_t_test_however_often_they_are_listed(sessions):
    # The halves have the same size and swings, so the pooled error is the textbook one.
    luck = stats.norm.ppf(np.linspace(0.005, 0.995, sessions // 2))
    losing, winning = luck - 3.6 / np.sqrt(sessions), luck
    halves = Grouping(np.repeat([0, 1], sessions // 2))
    expected = stats.ttest_ind(winning, losing)

    found = leaks.find(np.r_[losing, winning], np.ones(sessions), [halves] * 5, level=0.5)

    assert named(found) == [(at, 0) for at in range(5)]
    assert found.leaks[0].score == pytest.approx(expected.statistic)
    assert found.leaks[0].p_value == pytest.approx(expected.pvalue, abs=0.025)


def test_a_tag_can_be_the_leak_and_untimed_sessions_stay_out():
    results, hours, _ = log(SHORT)
    results[100:140] -= 200
    results[:50], hours[:50] = -10_000, 0
    tags = Grouping([0] * 120 + [1] * 40, [*range(0, 240, 2), *range(100, 140)])

    assert named(leaks.find(results, hours, [tags])) == [(0, 1)]


def test_a_dry_run_in_big_fields_is_not_a_leak():
    results = np.r_[np.full(40, -1), np.tile([1, -1], 100)]
    arguments = results, np.ones(240), [Grouping([0] * 40 + [1] * 200)]

    assert named(leaks.find(*arguments)) == [(0, 0)]
    assert named(leaks.find(*arguments, spreads=[7] * 40 + [1] * 200)) == []


def test_small_groups_and_flat_results_are_not_judged():
    few = Grouping([0] * 9 + [1] * 91)

    assert leaks.find([-999] * 9 + [1] * 91, [1] * 100, [few]) == leaks.Findings(0, [])
    assert leaks.find([0.1] * 40, [3] * 40, [Grouping([0, 1] * 20)]) == leaks.Findings(2, [])
    assert leaks.find([], [], [Grouping([])]) == leaks.Findings(0, [])


def test_only_the_largest_of_very_many_groups_are_compared():
    results, hours, _ = log(12_000)
    venues = np.minimum(np.arange(12_000) // 10, 1100)
    results[venues == 1100] -= 50

    found = leaks.find(results, hours, [Grouping(venues)])

    assert (found.compared, named(found)[0]) == (leaks.MAX_COMPARED, (0, 1100))
