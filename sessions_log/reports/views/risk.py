"""The risk of ruin at each stake played."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from django.http import HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import PlayerRequest
from design.tables import Column, Table
from notation import formatting
from sessions_log.figures.ledger import Ints
from sessions_log.figures.stakes import StakeLevel, level_below, stake_levels_of
from sessions_log.forms.session import big_blind_in
from sessions_log.queries.career import Career
from sessions_log.queries.dimensions import BUY_IN
from sessions_log.queries.ledger import ledger_of
from sessions_log.queries.selection import OWN, OWN_MONEY
from sessions_log.reports import wording
from sessions_log.reports.affordability import AffordabilityAnswer, AffordabilityCheck
from sessions_log.reports.verdict import why_no_estimate
from sessions_log.reports.views.page import filters_of, render_tab

RISKS = ("1", "2", "5", "10", "20")  # percent
USUAL_RISK = "5"
MOST_STAKES = 30
UNUSED_COLUMNS = ("change", "rakeback", "cashed", "bounties", "own_result")


@dataclass(frozen=True)
class RiskCard:
    title: str
    stake: StakeLevel
    answer: AffordabilityAnswer | None
    on_winnings: AffordabilityAnswer | None  # with no bankroll set, as if `winnings` were one
    winnings: str

    @property
    def too_early(self) -> str:
        return wording.sessions_to_go(self.stake.measure) or why_no_estimate(self.stake.measure)

    @property
    def bar(self) -> str:
        """The width of the risk's bar. The least risk is still a dot."""
        assert self.answer
        return f"{max(100 * self.answer.share, 2):.1f}%"

    @property
    def table(self) -> Table:
        assert self.answer
        answer = self.answer
        luck = _("It counts the chance that your win rate so far is luck, and is the one to go by.")
        reach = _(
            "“Out of reach” means that no bankroll is enough until your record shows more clearly "
            "that you win."
        )
        columns = [
            Column(format_html('<span class="unseen">{}</span>', _("Risk")), css=""),
            Column(_("Allowing for the sample"), hint=f"{luck} {reach}"),
            Column(_("If the win rate is exact")),
        ]
        rows = [(_("Risk of ruin"), answer.risk, answer.risk_if_true)] if answer.risk else []
        if won := self.on_winnings:
            label = _("Risk of losing your %(amount)s") % {"amount": self.winnings}
            rows.append((label, won.risk, won.risk_if_true))
        for need in answer.needs:
            label = _("Bankroll for %(risk)s") % {"risk": formatting.percent(need.risk, 0)}
            rows.append((label, need.bankroll, need.bankroll_if_true))
        return Table(columns, rows)


def risk(request: PlayerRequest) -> HttpResponse:
    filters = filters_of(request, OWN)
    career = Career(request.user, filters.selection(), UNUSED_COLUMNS, **BUY_IN.columns)
    asked = request.GET.get("risk", "")
    percent = asked if asked in RISKS else USUAL_RISK
    # A stable's sessions may give the win rates, but only the player's own money is at risk.
    is_mixed = filters.whose != OWN and bool(filters.stables)
    at_risk = ledger_of(request.user, OWN_MONEY) if is_mixed else career.ledger
    total = sum(each.home.total for each in career.balances if each.wallet.pk in at_risk.wallets)
    bankroll = total if at_risk.has_bankroll else None
    has_winnings = bankroll is None and total > 0 and at_risk.sessions.net.sum() > 0
    accepted, currency = int(percent) / 100, request.user.currency
    keys = _keys(career)
    stakes, others = stake_levels_of(
        career.played, career.periods, career.buy_ins, keys, MOST_STAKES
    )
    titles = _titles(career, stakes)

    def answer(stake: StakeLevel, cents: int | None) -> AffordabilityAnswer | None:
        below = level_below(stake, stakes)
        below_title = titles[below.row] if below else ""
        amount = None if cents is None else max(cents, 0) / 100
        return AffordabilityCheck(stake, below, below_title, amount, accepted, currency).answer()

    def card(stake: StakeLevel) -> RiskCard:
        on_winnings = answer(stake, total) if has_winnings else None
        winnings = formatting.money(total, currency)
        return RiskCard(titles[stake.row], stake, answer(stake, bankroll), on_winnings, winnings)

    cards = [card(stake) for stake in stakes]
    return render_tab(
        request,
        "risk",
        career.ledger,
        filters=filters,
        bankroll=bankroll,
        percent=percent,
        risks=RISKS,
        cards=[each for each in cards if each.answer],
        young=[each for each in cards if not each.answer],
        others=others,
        is_mixed=is_mixed,
        assumptions=" ".join(_assumptions(career)),
    )


def _assumptions(career: Career) -> Iterator[str]:
    yield _("The model takes results as roughly normal, with no deposits, withdrawals or rakeback.")
    if career.played.staking.any():
        yield _("Win rates are before backers and swaps, as if you played with none.")
    if career.played.tournament.any():
        yield _("A bankroll for tournaments is rounded up to whole buy-ins.")


def _currencies(career: Career) -> dict[int, str]:
    return {each.wallet.pk: each.wallet.currency for each in career.balances}


def _keys(career: Career) -> list[Ints]:
    """The columns that define a level of stakes.

    For cash, the big blind, game and currency; for tournaments, the buy-in band; for both, live or
    online.
    """
    played, names, currencies = career.played, career.names, _currencies(career)
    wallets, places = np.unique(played.wallet, return_inverse=True)
    codes = [currencies[wallet] for wallet in wallets.tolist()]
    currency = np.array([codes.index(code) for code in codes], np.int64)[places]
    blinds = played.big_blind
    stakes = np.where(blinds > 0, -1, names["stakes"].codes)  # `1/2` and `$1-$2` are one
    of_cash = [key * ~played.tournament for key in (stakes, blinds, names["game"].codes, currency)]
    band = BUY_IN.codes(played) * played.tournament
    return [*of_cash, band, 1 * played.tournament, 1 * played.live]


def _titles(career: Career, stakes: list[StakeLevel]) -> dict[int, str]:
    played, home, currencies = career.played, career.owner.currency, _currencies(career)
    bands, plays_both = BUY_IN.codes(played), played.live.any() and not played.live.all()

    def name(field: str, row: int) -> str:
        names, codes = career.names[field]
        return names[codes[row]] if codes[row] >= 0 else ""

    def title(row: int) -> str:
        where = (_("Live") if played.live[row] else _("Online")) if plays_both else ""
        if played.tournament[row]:
            band = BUY_IN.label(BUY_IN.values[bands[row]], home) if bands[row] >= 0 else ""
            return " · ".join(filter(None, [_("Tournaments"), band, where]))
        currency, blinds = currencies[played.wallet[row]], name("stakes", row)
        if (big_blind := int(played.big_blind[row])) and big_blind != big_blind_in(blinds):
            size = f"{_('Big blind')} {formatting.money(big_blind, currency)}"
            blinds = f"{blinds} · {size}" if blinds else size
        game = f"{blinds} {name('game', row)}".strip() or _("Cash games")
        return " · ".join(filter(None, [game, where, currency * (currency != home)]))

    return {stake.row: title(stake.row) for stake in stakes}
