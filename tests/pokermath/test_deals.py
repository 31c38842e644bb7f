from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from calculators.pokermath import deals

TABLE = [5000, 3000, 2000], [50, 30, 20]


def text(amounts):
    return " ".join(map(str, amounts))


def test_both_deals():
    deal = deals.compare(*TABLE)

    assert text(deal.icm) == "38.39 32.75 28.86"
    assert text(deal.chip_chop) == "40.00 32.00 28.00"
    assert text(deal.difference) == "1.61 -0.75 -0.86"
    assert deal.above_first_prize == []


def test_money_left_to_play_for_comes_off_first_prize():
    deal = deals.compare(*TABLE, left_to_play=5, decimals=6)

    assert text(deal.icm) == "35.892857 31.250000 27.857143"
    assert (deal.pool, deal.shared, deal.left_to_play) == (100, 95, 5)


def test_first_prize_can_be_cut_to_second_and_no_further(refused):
    assert text(deals.compare([9, 1], [0.3, 0.1], 0.2).icm) == "0.10 0.10"
    with refused("too_much_left", limit=20):
        deals.compare(*TABLE, left_to_play=20.01)


def test_a_chip_chop_can_beat_first_prize():
    deal = deals.compare([50, 900, 50], [50, 30, 20])

    assert text(deal.chip_chop) == "22.00 56.00 22.00"
    assert deal.above_first_prize == [1]


def test_the_odd_cent_goes_to_the_first_of_equals():
    assert text(deals.compare([1, 1, 1], [100]).icm) == "33.34 33.33 33.33"
    assert text(deals.compare([1, 1, 1], [100], decimals=0).chip_chop) == "34 33 33"


def test_a_busted_player_takes_last_prize_and_no_share_of_the_chop():
    assert text(deals.compare([3, 0, 1], [50, 30, 20]).chip_chop) == "45.00 20.00 35.00"


@given(st.lists(st.tuples(st.integers(1, 10**7), st.integers(1, 10**12)), min_size=2, max_size=10))
def test_deals_add_up_to_the_cent(table):
    stacks, cents = zip(*table, strict=True)
    payouts = sorted((Decimal(amount) / 100 for amount in cents), reverse=True)
    left = round((payouts[0] - payouts[1]) / 3, 2)
    deal = deals.compare(stacks, payouts, left)

    assert sum(deal.icm) + left == sum(deal.chip_chop) + left == sum(payouts)
    assert min(deal.icm + deal.chip_chop) >= payouts[-1]
