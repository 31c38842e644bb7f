import numpy as np
import pytest

from calculators.pokermath import variance


def test_bands_after_100000_hands():
    bands = variance.bands(5, 90, 1000)
    spread = 90 * 1000**0.5

    assert (bands.volumes[-1], bands.expected[-1], bands.high_95[0]) == (1000, 5000, 0)
    assert [bands.low_70[-1], bands.high_70[-1]] == pytest.approx(
        5000 + spread * np.r_[-1, 1] * 1.0364334
    )
    assert [bands.low_95[-1], bands.high_95[-1]] == pytest.approx([-578.155, 10_578.155], abs=1e-3)


def test_chance_of_being_behind():
    assert variance.chance_behind(5, 90, 1000) == pytest.approx(0.039474, abs=5e-7)


def test_sample_paths_repeat_and_have_the_stated_steps():
    paths = variance.sample_paths(5, 90, 4000, points=1001, paths=100, seed=3)

    assert (paths == variance.sample_paths(5, 90, 4000, 1001, 100, seed=3)).all()
    assert (paths != variance.sample_paths(5, 90, 4000, 1001, 100, seed=4)).any()
    assert not paths[:, 0].any()
    assert np.diff(paths).mean() == pytest.approx(20, abs=2)
    assert np.diff(paths).std() == pytest.approx(180, rel=0.01)


def test_the_downswing_table_picks_round_depths():
    table = {row.depth: row.chance for row in variance.downswing_table(5, 90, 1000)}

    assert list(table) == [1000, 2000, 3000, 4000, 5000, 6000]
    assert (table[2000], table[4000]) == pytest.approx((0.512848, 0.029567), abs=5e-7)


def test_a_table_for_a_log_allows_for_the_falls_inside_its_sessions():
    # 250 sessions of 400 hands hide 2 × 0.5826 × 90 × √4 = 209.7 bb of a 2,000 bb downswing.
    [row] = variance.downswing_table(5, 90, 1000, [2000 - 209.7], sessions=250)

    assert row.chance == pytest.approx(0.512848, abs=1e-4)


def test_the_depth_for_a_chance():
    assert variance.downswing_depth(-2, 90, 500, 0.430963) == pytest.approx(3000, abs=0.01)
