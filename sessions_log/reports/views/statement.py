"""The yearly statement, made to be printed."""

import datetime as dt
from collections.abc import Callable
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import PlayerRequest
from calculators.wording import Text
from sessions_log.figures.statement import StatementTotals, totals_between, years_of
from sessions_log.queries.dimensions import YEAR
from sessions_log.queries.ledger import ledger_of
from sessions_log.reports.views.page import render_tab


class StatementColumn(NamedTuple):
    label: Text
    cents: Callable[[StatementTotals], int]
    always: bool = True
    signed: bool = False


COLUMNS = [
    StatementColumn(_("Buy-ins"), attrgetter("buy_ins")),
    StatementColumn(_("Cash-outs"), attrgetter("cash_outs")),
    StatementColumn(_("Results entered alone"), attrgetter("stated"), always=False, signed=True),
    StatementColumn(_("Backers and swaps"), attrgetter("staking"), always=False, signed=True),
    StatementColumn(_("Expenses"), attrgetter("summary.session_expenses")),
    StatementColumn(_("Net"), attrgetter("summary.net"), signed=True),
    StatementColumn(_("Rakeback and bonuses"), attrgetter("summary.rakeback")),
    StatementColumn(
        _("Expenses outside sessions"), attrgetter("summary.other_expenses"), always=False
    ),
    StatementColumn(
        _("Gain or loss on tickets"), attrgetter("summary.ticket_gain"), False, signed=True
    ),
    StatementColumn(_("Total"), attrgetter("total"), signed=True),
]


def statement(request: PlayerRequest) -> HttpResponse:
    ledger, today = ledger_of(request.user), request.user.today()
    years = years_of(ledger.sessions, ledger.movements)
    asked = request.GET.get("year", "")
    year = int(asked) if asked in YEAR.starts else max(years, default=today.year)
    firsts = [dt.date(year + month // 12, month % 12 + 1, 1) for month in range(13)]
    months = {first: totals_between(ledger, first, after) for first, after in pairwise(firsts)}
    whole = totals_between(ledger, firsts[0], firsts[-1])
    # A column that the player has no use for is left out.
    used = [each for each in COLUMNS if each.always or any(map(each.cents, months.values()))]
    return render_tab(
        request,
        "statement",
        ledger,
        year=str(year),
        years=[str(each) for each in years],
        columns=used,
        months=[(first, totals, _cells(used, totals)) for first, totals in months.items()],
        whole=whole,
        whole_cells=_cells(used, whole),
        today=today,
    )


def _cells(
    columns: list[StatementColumn], totals: StatementTotals
) -> list[tuple[StatementColumn, int]]:
    return [(column, column.cents(totals)) for column in columns]
