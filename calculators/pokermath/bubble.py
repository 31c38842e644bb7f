"""All-ins under ICM: bubble factors, and whether to call. Players are numbered from 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from . import checks, icm
from .checks import Floats, Numbers
from .errors import MathsError
from .icm import Field

MAX_TABLE = 10
NOISE = 1e-10  # as a share of first prize; a smaller change in equity is rounding error


@dataclass(frozen=True)
class Pressure:
    """What an all-in against one opponent risks and wins, in prize money.

    `factor` is None when winning gains nothing, and `equity_needed` when losing costs nothing too.
    """

    loss: float
    gain: float
    factor: float | None
    equity_needed: float | None


@dataclass(frozen=True)
class Outcomes:
    """What the caller has after folding, winning and losing, and the equity that a call needs."""

    fold: float
    win: float
    lose: float
    equity_needed: float | None  # None when the hand changes nothing

    def call_gain(self, equity: float) -> float:
        """How much better calling is than folding, with this chance of winning the hand."""
        return self.lose + checks.share("equity", equity) * (self.win - self.lose) - self.fold


@dataclass(frozen=True)
class CallDecision:
    to_call: float
    chips: Outcomes
    money: Outcomes
    risk_premium: float | None  # the equity needed in money, less that needed in chips
    bubble_factor: float | None


def bubble_factors(
    stacks: Numbers, payouts: Numbers, table: Sequence[int] | None = None
) -> list[list[Pressure | None]]:
    """The pressure on each row's player against each column's.

    `table` picks the players out of the field, by default the first ten. A cell is None on the
    diagonal and for a player with no chips.
    """
    field = Field.of(stacks, payouts)
    seats = _seats(field, table)
    now = field.equities()
    after = {
        (winner, loser): _equities_after(field, _showdown(field.stacks, winner, loser))
        for winner, loser in permutations(seats, 2)
        if field.stacks[winner] and field.stacks[loser]
    }

    def cell(player: int, other: int) -> Pressure | None:
        if (player, other) not in after:
            return None
        won, lost = after[player, other][player], after[other, player][player]
        return _pressure(now[player] - lost, won - now[player], NOISE * field.prizes[0])

    return [[cell(player, other) for other in seats] for player in seats]


def cost(stacks: Numbers, payouts: Numbers, table: Sequence[int] | None = None) -> float:
    """Roughly the seconds of one core that `bubble_factors` would take."""
    seats = len(_seats(Field.of(stacks, payouts), table))
    return (1 + seats * (seats - 1)) * icm.cost(stacks, payouts)


def call_decision(
    stacks: Numbers, payouts: Numbers, caller: int, shover: int, posted: Numbers = ()
) -> CallDecision:
    """The caller's outcomes against an all-in, if all others fold. It runs ICM three times.

    Stacks are those at the start of the hand, and `posted` is what each player has put in so far
    (blinds, antes, a raise), from the first player on. Split pots are ignored.
    """
    field = Field.of(stacks, payouts)
    caller, shover = _seats(field, [caller, shover])
    given = checks.amounts("posted", posted, most=len(field.stacks))
    in_pot = np.pad(given, (0, len(field.stacks) - len(given)))
    for player in (caller, shover):
        if not field.stacks[player]:
            raise MathsError("player_busted", player=player + 1)
    for player in np.flatnonzero((in_pot > 0) & (in_pot >= field.stacks)).tolist():
        if player != shover or in_pot[player] > field.stacks[player]:
            raise MathsError("posted_too_much", player=player + 1)

    at_stake = min(field.stacks[caller], field.stacks[shover])
    folded = np.minimum(in_pot, field.stacks[shover])
    called = folded.copy()
    called[[caller, shover]] = at_stake
    endings = [
        _award(field.stacks, folded, shover),
        _award(field.stacks, called, caller),
        _award(field.stacks, called, shover),
    ]
    chips = _outcomes([ending[caller] for ending in endings], 0)
    noise = NOISE * field.prizes[0]
    money = _outcomes([_equities_after(field, ending)[caller] for ending in endings], noise)
    premium = None
    if money.equity_needed is not None and chips.equity_needed is not None:
        premium = money.equity_needed - chips.equity_needed
    # The odds in money over the odds in chips, which are even when nothing is posted.
    odds = _pressure(money.fold - money.lose, money.win - money.fold, noise).factor
    factor = None
    if odds is not None and chips.fold > chips.lose:
        factor = odds * (chips.win - chips.fold) / (chips.fold - chips.lose)
    return CallDecision(float(at_stake - folded[caller]), chips, money, premium, factor)


def _seats(field: Field, table: Sequence[int] | None) -> list[int]:
    players = len(field.stacks)
    if table is None:
        return list(range(min(players, MAX_TABLE)))
    seats = [
        checks.whole("table", seat, -int(checks.LARGEST))
        for seat in checks.numbers("table", table, most=MAX_TABLE)
    ]
    for seat in seats:
        if not 0 <= seat < players:
            raise MathsError("no_such_player", player=seat + 1)
    if len(set(seats)) < len(seats):
        raise MathsError("same_player")
    return seats


def _showdown(stacks: Floats, winner: int, loser: int) -> Floats:
    bets = np.zeros(len(stacks))
    bets[[winner, loser]] = min(stacks[winner], stacks[loser])
    return _award(stacks, bets, winner)


def _award(stacks: Floats, bets: Floats, winner: int) -> Floats:
    after = stacks - bets
    after[winner] += bets.sum()
    return after


def _equities_after(field: Field, after: Floats) -> Floats:
    """Equities after a hand. Whoever busts in it finishes above those who were already out."""
    dealt_in = field.stacks > 0
    return field.share_out(Field(after[dealt_in], field.prizes[: field.alive]).equities())


def _pressure(loss: float, gain: float, noise: float) -> Pressure:
    loss, gain = (float(change) if change > noise else 0.0 for change in (loss, gain))
    factor = loss / gain if gain else None
    return Pressure(loss, gain, factor, loss / (loss + gain) if loss + gain else None)


def _outcomes(values: list[float], noise: float) -> Outcomes:
    fold, win, lose = map(float, values)
    return Outcomes(fold, win, lose, _pressure(fold - lose, win - fold, noise).equity_needed)
