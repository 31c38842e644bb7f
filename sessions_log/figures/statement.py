"""A year's money, month by month."""

import datetime as dt
from dataclasses import dataclass, replace

import numpy as np

from sessions_log.figures.ledger import Ledger, Table
from sessions_log.figures.summary import Summary, summarise
from sessions_log.rules.time import first_position


@dataclass(frozen=True)
class StatementTotals:
    """net = cash-outs − buy-ins + stated results + staking − the sessions' expenses."""

    summary: Summary
    buy_ins: int
    cash_outs: int
    stated: int  # the results that were entered with no buy-in or cash-out
    staking: int
    income: int  # from stables, where it is part of the total

    @property
    def total(self) -> int:
        each = self.summary
        outside = each.jackpots + self.income + each.ticket_gain - each.other_expenses
        return each.net_with_rakeback + outside


def totals_between(
    ledger: Ledger, first: dt.date, after: dt.date, with_income: bool
) -> StatementTotals:
    """A ledger of all play has the sessions that a chop came from, so takes no income on top."""

    def cut(table: Table) -> Table:
        ends = np.searchsorted(table.position, [first_position(first), first_position(after)])
        return table[np.arange(*ends)]

    part = replace(ledger, sessions=cut(ledger.sessions), movements=cut(ledger.movements))
    played = part.played
    alone = played[played.result_only]
    summary = summarise(part)
    return StatementTotals(
        summary=summary,
        buy_ins=int(played.buy_in.sum()),
        cash_outs=int(played.cash_out.sum()),
        stated=int((alone.net + alone.expenses - alone.staking).sum()),
        staking=int(played.staking.sum()),
        income=summary.income if with_income else 0,
    )
