"""What rake and tournament fees take from a win rate, and what rakeback returns."""

from dataclasses import dataclass

from . import checks
from .errors import MathsError


@dataclass(frozen=True)
class RakeCost:
    """In the win rate's unit: bb/100 for cash, or a share of the entry's cost for tournaments.

    The shares are of `before_rake`, and None for a player who would lose even with no rake.
    """

    rake: float
    rakeback: float
    net_rake: float
    before_rake: float
    after_rake: float
    with_rakeback: float
    share_taken: float | None
    share_taken_after_rakeback: float | None


@dataclass(frozen=True)
class TournamentFee:
    cost: float
    fee_share: float  # of the cost
    break_even_roi: float  # on the prize-pool part, after rakeback
    roi_on_prize_pool: float
    roi: RakeCost  # on the cost
    per_entry: RakeCost  # in money


def from_paid(rake_paid: float, big_blind: float, hands: float) -> float:
    """Rake in bb/100, from the money paid over some hands."""
    paid = checks.not_negative("rake_paid", rake_paid) / checks.positive("big_blind", big_blind)
    return 100 * paid / checks.positive("hands", hands)


def from_structure(pots_won: float, pot: float, rate: float, cap: float | None = None) -> float:
    """Rake in bb/100, from raked pots won in 100 hands; the average pot and the cap are in bb."""
    pots_won = checks.not_negative("pots_won", pots_won)
    if pots_won > 100:
        raise MathsError("too_large", name="pots_won", limit=100)
    each = checks.not_negative("pot", pot) * checks.share("rate", rate)
    return pots_won * (each if cap is None else min(each, checks.not_negative("cap", cap)))


def in_money(bb_per_100: float, big_blind: float, hands: float) -> float:
    """What a rate in bb/100 comes to over some hands."""
    each = checks.number("bb_per_100", bb_per_100) * checks.positive("big_blind", big_blind)
    return each * checks.not_negative("hands", hands) / 100


def cash_cost(win_rate: float, rake: float, rakeback: float = 0) -> RakeCost:
    """For a win rate as trackers show it: after rake, before rakeback (a share of the rake)."""
    win_rate, rake = checks.number("win_rate", win_rate), checks.not_negative("rake", rake)
    return _cost(win_rate, rake, checks.share("rakeback", rakeback))


def tournament_fee(
    buy_in: float, fee: float, roi: float = 0, rakeback: float = 0, *, on_cost: bool = False
) -> TournamentFee:
    """An entry at `buy_in` + `fee`. The ROI is on the prize-pool part, unless `on_cost`."""
    buy_in, fee = checks.positive("buy_in", buy_in), checks.not_negative("fee", fee)
    roi, rakeback = checks.number("roi", roi), checks.share("rakeback", rakeback)
    if roi < -1:
        raise MathsError("too_small", name="roi", limit=-1)
    cost = buy_in + fee
    profit = roi * cost if on_cost else roi * buy_in - fee
    return TournamentFee(
        cost=cost,
        fee_share=fee / cost,
        break_even_roi=fee * (1 - rakeback) / buy_in,
        roi_on_prize_pool=(profit + fee) / buy_in,
        roi=_cost(profit / cost, fee / cost, rakeback),
        per_entry=_cost(profit, fee, rakeback),
    )


def _cost(win_rate: float, rake: float, rakeback: float) -> RakeCost:
    returned, before = rake * rakeback, win_rate + rake
    wins = before > 1e-12 * rake
    return RakeCost(
        rake=rake,
        rakeback=returned,
        net_rake=rake - returned,
        before_rake=before,
        after_rake=win_rate,
        with_rakeback=win_rate + returned,
        share_taken=rake / before if wins else None,
        share_taken_after_rakeback=(rake - returned) / before if wins else None,
    )
