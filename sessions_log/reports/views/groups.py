"""The report by one dimension."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.models import PlayerRequest
from sessions_log.figures.groups import GroupFigures, figures_of
from sessions_log.figures.hours import counted_seconds
from sessions_log.figures.ledger import Table
from sessions_log.figures.skill import Measure, Unit, Withheld, blinds_per_hundred, cash_unit
from sessions_log.figures.summary import results_of, tournament_results_of
from sessions_log.queries.dimension_kinds import Dated, Dimension
from sessions_log.queries.dimensions import DIMENSIONS
from sessions_log.reports import wording
from sessions_log.reports.findings import ReportFindings
from sessions_log.reports.views.page import filters_of, render_tab

PAGE_SIZE = 36


@dataclass(frozen=True)
class GroupLine:
    label: str
    link: str
    figures: GroupFigures
    is_leak: bool
    cash_range: str
    roi_range: str
    per_hundred: str


def report(request: PlayerRequest) -> HttpResponse:
    filters = filters_of(request)
    findings = ReportFindings(filters)
    played, periods = findings.career.played, findings.career.periods
    dimension = _chosen(request.GET.get("by", ""), findings)
    split, unit = findings.splits[dimension.key], cash_unit(played)
    groups = dimension.in_order(split)
    if only := filters.active.get(dimension.key):
        # Only the filtered group: a link holds one tag, so cannot open sessions with two.
        groups = [group for group in groups if split.values[group] == only]
    page = Paginator(groups, PAGE_SIZE).get_page(request.GET.get("page"))
    lines = [_line(findings, dimension, group, unit) for group in page]
    listed, on_page = (played[split.in_any(each, len(played))] for each in (groups, list(page)))
    return render_tab(
        request,
        "reports",
        findings.career.ledger,
        filters=filters,
        findings=findings,
        dimension=dimension,
        dimensions=[
            each
            for key, each in DIMENSIONS.items()
            if each is dimension or len(findings.splits[key].rows)
        ],
        page=page,
        lines=lines,
        chart=_chart(lines[::-1] if isinstance(dimension, Dated) else lines, request.user.currency),
        total=results_of(listed, periods),
        total_tournament=tournament_results_of(listed),
        total_per_hundred="" if listed.tournament.any() else _per_hundred(listed),
        by_session=unit == Unit.SESSION,
        has_cash=not listed.tournament.all(),
        has_tournaments=listed.tournament.any(),
        has_tournament_expenses=listed.expenses[listed.tournament].any(),
        # Beside the column for cash games, two more would not fit a laptop.
        shows_bounties=listed.tournament.all() and listed.bounties.any(),
        hours_overlap=sum(line.figures.results.seconds for line in lines)
        > counted_seconds(on_page, periods).sum(),
        missing=int(dimension.applies_to(played).sum()) - len(listed),
        missing_link=findings.sessions_link(dimension, None),
    )


def _chosen(key: str, findings: ReportFindings) -> Dimension:
    """The dimension asked for, or else the first with more than one group, or else the month."""
    if key not in DIMENSIONS:
        sizes = {key: np.count_nonzero(split.sizes) for key, split in findings.splits.items()}
        key = next((key for key, groups in sizes.items() if groups > 1), "month")
    return DIMENSIONS[key]


def _line(findings: ReportFindings, dimension: Dimension, group: int, unit: Unit) -> GroupLine:
    career, split = findings.career, findings.splits[dimension.key]
    value, currency = split.values[group], career.owner.currency
    played = career.played[split.rows_of(group)]
    figures = figures_of(played, career.periods, unit)
    leaks = {(leak.dimension, leak.value) for leak in findings.leaks.found}
    return GroupLine(
        label=dimension.label(value, currency),
        link=findings.sessions_link(dimension, value),
        figures=figures,
        is_leak=(dimension.key, value) in leaks,
        cash_range=_range(figures.cash, currency),
        roi_range="" if dimension.follows_result else _range(figures.roi, currency),
        per_hundred=_per_hundred(played),
    )


def _per_hundred(played: Table) -> str:
    rate = blinds_per_hundred(played)
    return "" if rate is None else wording.rate(rate, Unit.HUNDRED, "")


def _range(measure: Measure, currency: str) -> str:
    if estimate := measure.estimate:
        return wording.between(estimate, measure.unit, currency)
    if measure.withheld == Withheld.LEFT_OUT:
        return _("unclear")
    return _("too early") if measure.sessions else ""


def _chart(lines: list[GroupLine], currency: str) -> dict[str, Any]:
    names = [line.label for line in lines]
    nets = [line.figures.results.net / 100 for line in lines]
    return {
        "x": {"values": list(range(len(lines))), "names": names},
        "y": {"format": "money", "currency": currency},
        "series": [{"label": _("Net"), "values": nets, "colour": "result", "style": "bars"}],
    }
