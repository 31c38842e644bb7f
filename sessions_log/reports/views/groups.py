"""The report by one dimension."""

from typing import Any, NamedTuple

import numpy as np
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.models import PlayerRequest
from sessions_log.figures.groups import Split
from sessions_log.queries.dimension_kinds import Dated, Dimension
from sessions_log.queries.dimensions import DIMENSIONS
from sessions_log.reports.comparison import Comparison, GroupLine
from sessions_log.reports.findings import ReportFindings
from sessions_log.reports.views.page import filters_of, render_tab

PAGE_SIZE = 36


class Bar(NamedTuple):
    """A group's net, with the bar's left edge and width as SVG percentages."""

    line: GroupLine
    left: str
    width: str


def report(request: PlayerRequest) -> HttpResponse:
    filters = filters_of(request)
    findings = ReportFindings(filters, without=("change", "rakeback", "transfer", "wallet"))
    played = findings.career.played
    dimension = _chosen(request.GET.get("by", ""), findings)
    split = findings.splits[dimension.key]
    groups = dimension.in_order(split)
    if only := filters.active.get(dimension.key):
        # Only the filtered group: a link holds one tag, so cannot open sessions with two.
        groups = [group for group in groups if split.values[group] == only]
    page = Paginator(groups, PAGE_SIZE).get_page(request.GET.get("page"))
    comparison = Comparison(findings, dimension, groups, list(page))
    lines = comparison.lines
    is_timeline = isinstance(dimension, Dated) and len(lines) > 3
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
            if each is dimension or _divides(findings.splits[key], len(played))
        ],
        note=dimension.note if comparison.has_cash or not dimension.follows_result else "",
        page=page,
        lines=lines,
        chart=_timeline(lines[::-1], request.user.currency) if is_timeline else None,
        **({} if is_timeline else _bars(lines)),
        table=comparison.table(),
        missing=int(dimension.applies_to(played).sum()) - len(comparison.listed),
        missing_link=findings.sessions_link(dimension, None),
    )


def _chosen(key: str, findings: ReportFindings) -> Dimension:
    """The dimension asked for, or else the first with more than one group, or else the month."""
    if key not in DIMENSIONS:
        sizes = {key: np.count_nonzero(split.sizes) for key, split in findings.splits.items()}
        key = next((key for key, groups in sizes.items() if groups > 1), "month")
    return DIMENSIONS[key]


def _divides(split: Split, sessions: int) -> bool:
    """Whether some group holds some of the sessions, but not all."""
    return bool(((split.sizes > 0) & (split.sizes < sessions)).any())


def _bars(lines: list[GroupLine]) -> dict[str, Any]:
    """A bar for each group on one scale, and the place of zero on it."""
    nets = [line.figures.results.net for line in lines]
    low, high = min([0, *nets]), max([0, *nets])

    def share(cents: int) -> str:
        return f"{100 * cents / (high - low or 1):.2f}%"

    return {
        "bars": [
            Bar(line, share(min(net, 0) - low), share(abs(net)))
            for line, net in zip(lines, nets, strict=True)
        ],
        "zero": share(-low),
    }


def _timeline(lines: list[GroupLine], currency: str) -> dict[str, Any]:
    names = [line.label for line in lines]
    nets = [line.figures.results.net / 100 for line in lines]
    return {
        "x": {"values": list(range(len(lines))), "names": names, "ordered": True},
        "y": {"format": "money", "currency": currency},
        "series": [{"label": _("Net"), "values": nets, "colour": "result", "style": "bars"}],
    }
