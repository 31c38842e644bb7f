""" "Can I afford this game?", for one stake."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from calculators.pokermath import afford, moving_down, risk
from calculators.wording import fill_in_bold
from notation import formatting
from sessions_log.figures.skill import none_on_maths_error, table_results
from sessions_log.figures.stakes import StakeLevel
from sessions_log.reports import links, wording
from sessions_log.reports.verdict import left_out

ASSUMED_PACE = 30  # hands an hour. It only puts a rate in bb/100: ruin does not depend on it.


@dataclass(frozen=True)
class BankrollNeeded:
    risk: float
    bankroll: str
    bankroll_if_true: str


@dataclass(frozen=True)
class AffordabilityAnswer:
    headline: str
    is_affordable: bool
    record: str
    share: float  # the risk, for its bar
    risk: str  # this and the next are "" for a player who set no bankroll
    risk_if_true: str
    needed: str  # for the accepted risk, or "" if no bankroll is enough
    needs: list[BankrollNeeded]
    advice: str
    caution: str
    calculator: str
    ladder_risk: str = ""
    ladder_calculator: str = ""


@dataclass(frozen=True)
class AffordabilityCheck:
    stake: StakeLevel
    below: StakeLevel | None
    below_title: str
    bankroll: float | None  # in whole currency, and not below zero; None if the player set none
    accepted: float
    currency: str

    def answer(self) -> AffordabilityAnswer | None:
        return none_on_maths_error(self._answer) if self.stake.measure.estimate else None

    def _answer(self) -> AffordabilityAnswer:
        stake, estimate, unit = self.stake, self.stake.measure.estimate, self.stake.measure.unit
        assert estimate
        bankroll = self.bankroll
        found = afford.assess(stake.in_money, bankroll or 0)
        need = afford.need(stake.in_money, self.accepted)
        needed = need.bankroll
        can_sit = bankroll is not None and bankroll >= stake.buy_in
        affordable = can_sit and found.risk <= self.accepted
        if affordable:
            headline = _("Yes")
        elif estimate.rate <= 0:
            headline = _("Not winning here so far")
        elif bankroll is None:
            headline = _("Needs {bankroll}, and only if your win rate holds").format(
                bankroll=self._needed(need.bankroll_if_true)
            )
        elif can_sit and found.risk_if_true <= self.accepted:
            headline = _("Only if your win rate holds")
        elif needed is None:
            headline = _("Not on your record so far")
        else:
            headline = _("Not with this bankroll")
        record = _("{rate} over {volume}").format(
            rate=self._rate(), volume=wording.volume(estimate.volume, unit)
        )
        if stake.measure.left_out:
            record += f". {left_out(stake.measure, self.currency)}"
        return AffordabilityAnswer(
            headline,
            affordable,
            record,
            found.risk,
            self._risk(found.risk),
            self._risk(found.risk_if_true, never_wins=estimate.rate <= 0),
            "" if needed is None else self._needed(needed),
            [
                BankrollNeeded(
                    each.risk, self._needed(each.bankroll), self._needed(each.bankroll_if_true)
                )
                for each in found.needs
            ],
            self._advice(found, needed),
            self._caution(needed),
            links.risk_of_ruin(estimate, unit, bankroll and bankroll / stake.worth, self.accepted),
            *self._ladder(needed),
        )

    def _risk(self, share: float, never_wins: bool = False) -> str:
        if self.bankroll is None:
            return ""
        return wording.chance(share, is_certain=never_wins or not self.bankroll)

    def _caution(self, needed: float | None) -> str:
        """A warning, or "". A short winning run has small swings, so understates the bankroll."""
        if needed is None:
            return ""
        worst = -float(table_results(self.stake.sessions).min())
        if worst > 0 and needed >= max(self.stake.buy_in, worst):
            return ""
        return _(
            "Do not rely on these amounts: one bad session could cost more. Your record here is "
            "too smooth so far to show the real swings."
        )

    def _rate(self) -> str:
        measure = self.stake.measure
        assert measure.estimate
        words = {
            "hour": _("{rate} an hour"),
            "session": _("{rate} a session"),
            "entry": _("ROI {rate} after expenses") if measure.estimate.expenses else "ROI {rate}",
        }
        rate = wording.rate(measure.estimate.rate, measure.unit, self.currency)
        return words[measure.unit].format(rate=rate)

    def _needed(self, bankroll: float | None) -> str:
        """The bankroll as text, rounded up as in the calculator: to buy-ins, or whole currency."""
        if bankroll is None:
            return _("Out of reach")
        amount = risk.buy_ins_needed(bankroll, self.stake.worth) * self.stake.worth
        return formatting.money(100 * amount, self.currency, whole=True)

    def _advice(self, found: afford.Affordability, needed: float | None) -> str:
        if needed is None:
            advice = _(
                "The chance that you do not beat this game is {floor}, so no bankroll brings "
                "the risk down to {risk}."
            )
        else:
            advice = _("It takes a bankroll of {bankroll} to keep the risk under {risk}.")
        safer = self._risk_below(needed)
        if self.below and safer is None:
            advice += " " + _("On your record, {below} is no safer.")
        elif self.below and needed is None and self.bankroll is None:
            advice += " " + _("On your record, {below} is safer.")
        elif self.below and needed is None:
            advice += " " + _("Today {below} is the safer choice, with a risk of {safer}.")
        elif self.below:
            advice += " " + _(
                "With less, move down to {below}, where that bankroll has a risk of {safer}."
            )
        return fill_in_bold(
            advice,
            risk=formatting.percent(self.accepted, 0),
            floor=wording.chance(found.floor),
            bankroll=self._needed(needed),
            below=self.below_title,
            safer=wording.chance(safer or 0),
        )

    def _risk_below(self, needed: float | None) -> float | None:
        """The risk at the level below, or None if it is no safer.

        The two are compared at the bankroll needed or, if none is enough, at today's. With no
        bankroll either, they are compared by the chance of not winning.
        """
        if not self.below:
            return None
        stake, below = self.stake.in_money, self.below.in_money
        if needed is None and self.bankroll is not None:
            here, there = (afford.assess(each, self.bankroll).risk for each in (stake, below))
            return there if there < here else None
        move = afford.move_down(stake, below, self.accepted)
        return move.risk_below if move.below_is_safer else None

    def _ladder(self, start: float | None) -> tuple[str, str]:
        """The risk if the player moves down as advised, at exact win rates, and a link to it."""
        if (
            not (self.below and start)
            or self.bankroll is None
            or self.stake.is_tournament
            or self._risk_below(start) is None
        ):
            return "", ""
        upper, lower = _ladder_stake(self.stake, start), _ladder_stake(self.below, 0)
        # The calculator has one deviation for all stakes. Ruin depends only on rate ÷ variance.
        win_rate = lower.win_rate * (upper.std_dev / lower.std_dev) ** 2
        lower = moving_down.Stake(0, win_rate, upper.std_dev, lower.big_blind)
        ruin = moving_down.ladder_risk([lower, upper], self.bankroll).moving_down
        return self._risk(ruin), links.ladder(lower, upper, self.bankroll)


def _ladder_stake(stake: StakeLevel, start: float) -> moving_down.Stake:
    """A cash level in the moving-down calculator's units: big blinds per 100 hands."""
    estimate, big_blind = stake.in_money, stake.buy_in / risk.CASH_BUY_IN
    hands = stake.sessions.hands
    pace = hands.sum() / estimate.volume if hands.all() else ASSUMED_PACE
    units = 100 / float(pace)
    return moving_down.Stake(
        start,
        estimate.rate * units / big_blind,
        estimate.std_dev * units**0.5 / big_blind,
        big_blind,
    )
