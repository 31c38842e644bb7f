"""Results of cash games, each in its own big blind, as in the log's BB column."""

from decimal import Decimal
from fractions import Fraction

import numpy as np

from sessions_log.figures.ledger import Table


def in_big_blinds(games: Table, times: Fraction | int = 1) -> Decimal:
    """The games' total, multiplied by `times`. They need `own_net`, and a `big_blind` above zero.

    It is summed in fractions, so that a total on a half is rounded as it would be on paper.
    """
    blinds, places = np.unique(games.big_blind, return_inverse=True)
    nets = np.zeros(len(blinds), np.int64)
    np.add.at(nets, places, games.own_net)
    total = sum(map(Fraction, nets.tolist(), blinds.tolist()), Fraction()) * times
    return Decimal(total.numerator) / total.denominator
