"""Risk from a tournament's real payouts, which are far from normal.

Results and bankrolls are in buy-ins, a buy-in being the whole cost of an entry, fee included.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from . import checks, ladders
from .checks import Floats, Numbers
from .errors import MathsError
from .roots import crossing


@dataclass(frozen=True)
class Results:
    """Every net result that one entry can have, and its chance. Build it with `of` or `results`."""

    nets: Floats
    chances: Floats

    @classmethod
    def of(cls, nets: Numbers, chances: Numbers) -> "Results":
        values, weights = checks.numbers("nets", nets, least=1), checks.amounts("chances", chances)
        checks.same_length("chances", weights, len(values))
        if abs(weights.sum() - 1) > 1e-6:
            raise MathsError("chances_do_not_sum", total=float(weights.sum()))
        values, weights = values[weights > 0], weights[weights > 0]
        if values.min() >= 0:
            raise MathsError("cannot_lose")
        return cls(values, weights / weights.sum())

    @cached_property
    def roi(self) -> float:
        return round(float(self.chances @ self.nets), 11) + 0.0

    @cached_property
    def std_dev(self) -> float:
        return math.sqrt(self.chances @ (self.nets - self.roi) ** 2)

    @cached_property
    def in_the_money(self) -> float:
        return min(float(self.chances[self.nets > -1].sum()), 1.0)

    @cached_property
    def decay(self) -> float:
        """The R with E[exp(−R · net)] = 1, so that ruin from B is about exp(−R · B)."""
        if self.roi <= 0:
            return 0.0
        losses = self.nets < 0
        # Past this, one loss alone would push the expectation above 1.
        most = float((np.log(self.chances[losses]) / self.nets[losses]).min())
        return crossing(lambda rate: float(self.chances @ np.expm1(-rate * self.nets)), 0, most)

    def risk_of_ruin(self, bankroll: float) -> float:
        return math.exp(-self.decay * checks.not_negative("bankroll", bankroll))

    def bankroll_for_risk(self, risk: float) -> float:
        """The bankroll with this risk of ruin. Raises `losing_player` when none is enough."""
        risk = checks.chance("risk", risk)
        if self.decay <= 0:
            raise MathsError("losing_player")
        return -math.log(risk) / self.decay


def results(
    field: int, roi: float, buy_in: float = 1, fee: float = 0, payouts: Numbers | None = None
) -> Results:
    """One entry at `buy_in` + `fee` by a player with this ROI on the whole cost.

    Payouts may be in any unit, being scaled to a pool of field × buy_in, and are a usual ladder
    if left out. Each place is a fixed factor likelier than the one below it, and the factor is the
    one that gives the ROI.
    """
    field = checks.whole("field", field, 2, ladders.MAX_FIELD)
    roi, buy_in = checks.number("roi", roi), checks.positive("buy_in", buy_in)
    cost = buy_in + checks.not_negative("fee", fee)
    prizes = ladders.for_every_place(
        ladders.usual_payouts(field) if payouts is None else payouts, field
    )
    nets = prizes * (field * buy_in / cost / prizes.sum()) - 1
    if not nets[-1] + 1e-9 < roi < nets[0] - 1e-9:
        raise MathsError("roi_out_of_reach", low=float(nets[-1]), high=float(nets[0]))
    paid = int(np.count_nonzero(prizes))
    nets = nets[: paid + 1]

    def chances(skill: float) -> Floats:
        return _finishing_chances(field, paid, math.sinh(skill) / field)

    skill = crossing(lambda skill: float(chances(skill) @ nets) - roi, -19, 18)
    return Results.of(nets, chances(skill))


def _finishing_chances(field: int, paid: int, tilt: float) -> Floats:
    """Chances in proportion to exp(−tilt · place) for each paid place, then for all the others."""
    steep = max(abs(tilt), 1e-30)
    places = np.arange(paid) if tilt >= 0 else field - 1 - np.arange(paid)
    weights = np.exp(-steep * places)
    if paid < field:
        unpaid = math.expm1(-steep * (field - paid)) / math.expm1(-steep)
        weights = np.append(weights, unpaid * math.exp(-steep * paid) if tilt >= 0 else unpaid)
    chances: Floats = weights / weights.sum()
    return chances
