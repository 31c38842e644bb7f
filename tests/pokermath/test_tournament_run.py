from itertools import product

import numpy as np
import pytest
from scipy import stats

from calculators.pokermath import tournaments
from calculators.pokermath.tournament_run import MAX_ENTRIES, TournamentRun
from calculators.pokermath.tournaments import Results

NETS, CHANCES = [3.05, 1.43, 0.62, -1], [0.14, 0.13, 0.12, 0.61]


@pytest.mark.parametrize("entries", [1, 40, 333, MAX_ENTRIES])
def test_winner_takes_all_is_binomial(entries):
    run = TournamentRun(Results.of([16.29, -1], [0.06, 0.94]), entries)
    wins, bands = stats.binom(entries, 0.06), run.bands()
    ends = [bands.low_95[-1], bands.low_70[-1], bands.high_70[-1], bands.high_95[-1]]

    expected = 17.29 * wins.ppf([0.025, 0.15, 0.85, 0.975]) - entries
    assert ends == pytest.approx(expected, abs=0.01 + entries / 1000)
    assert run.chance_behind() == pytest.approx(wins.cdf(entries / 17.29), abs=1e-3)
    assert bands.expected[-1] == pytest.approx(0.0374 * entries)


def test_a_short_run_against_every_way_it_can_go():
    places = np.array(list(product(range(4), repeat=7)))
    chances = np.take(CHANCES, places).prod(axis=1)
    curves = np.pad(np.take(NETS, places).cumsum(axis=1), ((0, 0), (1, 0)))
    falls = (np.maximum.accumulate(curves, axis=1) - curves).max(axis=1)

    run = TournamentRun(Results.of(NETS, CHANCES), 7)

    assert run.chance_behind() == pytest.approx(chances @ (curves[:, -1] < 0))
    assert [row.depth for row in run.downswing_table()] == [1, 2, 3, 4, 5, 6, 7]
    for row in run.downswing_table():
        assert row.chance == pytest.approx(chances @ (falls > row.depth - 1e-9), abs=0.01)


def test_large_fields_lean_upwards_and_lose_no_more_than_the_buy_ins():
    run = TournamentRun(tournaments.results(1000, 0.2, 10, 1), 100)
    bands, paths = run.bands(), run.sample_paths(paths=100)

    assert bands.high_95[-1] - 20 > 2 * (20 - bands.low_95[-1])
    assert run.chance_behind() > 0.5
    assert (bands.low_95 >= -bands.volumes).all()
    assert (paths >= -bands.volumes).all()
    assert np.mean(paths[:, -1] < bands.high_70[-1]) == pytest.approx(0.85, abs=0.1)


def test_too_long_a_run(refused):
    with refused("too_large", name="entries"):
        TournamentRun(Results.of(NETS, CHANCES), MAX_ENTRIES + 1)
