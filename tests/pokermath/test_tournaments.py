import numpy as np
import pytest

from calculators.pokermath import ladders, risk, tournaments
from calculators.pokermath.tournaments import Results


def test_a_sit_and_go_needs_less_than_the_normal_model_says():
    entry = Results.of([3.05, 1.43, 0.62, -1], [0.14, 0.13, 0.12, 0.61])

    assert (entry.roi, entry.std_dev, entry.decay) == pytest.approx((0.0773, 1.489409, 0.0722759))
    assert entry.in_the_money == pytest.approx(0.39)
    assert round(entry.bankroll_for_risk(0.05), 2) == 41.45
    assert round(risk.bankroll_for_risk(entry.roi, entry.std_dev, 0.05), 2) == 42.99


def test_heads_up_is_the_gamblers_ruin():
    entry = tournaments.results(field=2, roi=0.2)

    assert entry.chances == pytest.approx([0.6, 0.4])
    assert entry.risk_of_ruin(10) == pytest.approx((0.4 / 0.6) ** 10)


def test_an_average_player_finishes_anywhere_and_loses_the_fee(refused):
    entry = tournaments.results(9, roi=-1 / 11, buy_in=10, fee=1, payouts=[50, 30, 20])

    assert entry.nets == pytest.approx([45 / 11 - 1, 27 / 11 - 1, 18 / 11 - 1, -1])
    assert entry.chances == pytest.approx([1 / 9, 1 / 9, 1 / 9, 6 / 9])
    assert entry.risk_of_ruin(1000) == 1
    with refused("losing_player"):
        entry.bankroll_for_risk(0.05)


@pytest.mark.parametrize("roi", [-0.6, 0, 0.3, 5])
def test_each_place_is_a_fixed_factor_likelier_than_the_next(roi):
    entry = tournaments.results(100, roi, 10, 1)
    by_place = entry.chances[0] * (entry.chances[1] / entry.chances[0]) ** np.arange(100)

    assert entry.roi == pytest.approx(roi)
    assert entry.chances == pytest.approx([*by_place[:15], by_place[15:].sum()])


def test_impossible_results(refused):
    with refused("roi_out_of_reach", low=-1, high=1):
        tournaments.results(2, roi=1)
    with refused("chances_do_not_sum"):
        Results.of([1, -1], [0.5, 0.4])
    with refused("cannot_lose"):
        Results.of([1, -1], [1, 0])


@pytest.mark.parametrize("field", [*range(2, 41), 180, 1000, ladders.MAX_FIELD])
def test_usual_ladders_fall_share_out_the_pool_and_return_the_buy_in(field):
    payouts = ladders.usual_payouts(field, pool=field)

    assert payouts.sum() == pytest.approx(field)
    assert (np.diff(payouts) < 0).all()
    assert payouts[-1] > 1


def test_usual_ladders_look_like_real_ones():
    large = ladders.usual_payouts(1000)

    assert ladders.usual_payouts(9, pool=100) == pytest.approx([50, 30, 20])
    assert len(large) == 150
    assert 0.13 < large[0] < 0.2
    assert len(ladders.usual_payouts(9, paid=9)) == 9


def test_typical_prizes():
    fields = np.geomspace(2, ladders.MAX_FIELD, 150).round()

    assert ladders.typical_prize(10) == pytest.approx(0.5 * 5 + 0.3 * 3 + 0.2 * 2)
    assert ladders.typical_prizes(fields) == pytest.approx(
        list(map(ladders.typical_prize, fields)), 0.01
    )
