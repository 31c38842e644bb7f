"""The groups of one dimension side by side, as a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext as _

from design import tables
from design.tables import Column
from design.tags import range_bar
from notation import formatting
from notation.filters import result, result_percent
from sessions_log.figures.groups import GroupFigures, figures_of
from sessions_log.figures.hours import counted_seconds
from sessions_log.figures.ledger import Table
from sessions_log.figures.skill import Measure, Unit, Withheld, blinds_per_hundred, cash_unit
from sessions_log.figures.summary import results_of, tournament_results_of
from sessions_log.queries.dimension_kinds import Dated, Dimension
from sessions_log.reports import wording
from sessions_log.reports.findings import ReportFindings

Filled = tuple[Column, Sequence[object]]  # a cell for each line, then one for the total


@dataclass(frozen=True)
class GroupLine:
    label: str
    link: str
    net: str
    sessions: Table
    figures: GroupFigures
    is_leak: bool
    cash_range: str
    roi_range: str


class Comparison:
    """A line for each group `on_page`, and the total of all the `groups`."""

    def __init__(
        self, findings: ReportFindings, dimension: Dimension, groups: list[int], on_page: list[int]
    ) -> None:
        career, self.split = findings.career, findings.splits[dimension.key]
        self.findings, self.dimension, self.has_total = findings, dimension, len(groups) > 1
        self.played, self.periods = career.played, career.periods
        self.currency, self.unit = career.owner.currency, cash_unit(self.played)
        self.listed = self.played[self.split.in_any(groups, len(self.played))]
        self.on_page = self.played[self.split.in_any(on_page, len(self.played))]
        self.has_cash = not self.listed.tournament.all()
        self.has_tournaments = bool(self.listed.tournament.any())
        self.lines = [self._line(group) for group in on_page]

    def table(self) -> tables.Table:
        names = [*map(_name, self.lines), _("Total")]
        filled = [(Column(self.dimension.title, css=""), names), *self._results()]
        if self.has_cash:
            filled += self._cash()
        if self.has_tournaments:
            filled += self._tournaments()
        *rows, total = zip(*(cells for _column, cells in filled), strict=True)
        return tables.Table([column for column, _cells in filled], rows, [total] * self.has_total)

    def _line(self, group: int) -> GroupLine:
        dimension, value = self.dimension, self.split.values[group]
        sessions = self.played[self.split.rows_of(group)]
        figures = figures_of(sessions, self.periods, self.unit)
        leaks = {(leak.dimension, leak.value) for leak in self.findings.leaks.found}
        return GroupLine(
            label=dimension.label(value, self.currency),
            link=self.findings.sessions_link(dimension, value),
            net=result(figures.results.net, self.currency),
            sessions=sessions,
            figures=figures,
            is_leak=(dimension.key, value) in leaks,
            cash_range=self._range(figures.cash),
            roi_range="" if dimension.follows_result else self._range(figures.roi),
        )

    def _range(self, measure: Measure) -> str:
        if estimate := measure.estimate:
            return wording.between(estimate, measure.unit, self.currency)
        if measure.withheld == Withheld.LEFT_OUT:
            return _("unclear")
        if not (to_go := wording.sessions_to_go(measure)):
            return _("too early")
        # A past month will get no more sessions.
        return to_go if measure.sessions and not isinstance(self.dimension, Dated) else ""

    def _results(self) -> list[Filled]:
        total = results_of(self.listed, self.periods)
        each = [*(line.figures.results for line in self.lines), total]
        hours = hourly = net = ""
        if (
            sum(one.seconds for one in each[:-1])
            > counted_seconds(self.on_page, self.periods).sum()
        ):
            hours = _(
                "Some hours count in more than one place, so they add up to more than the total."
            )
        if total.untimed:
            hourly = _("Sessions with no hours are in the net but not in the hourly.")
        if self.listed.staking.any():
            net = _(
                "Net and hourly are your own part. Win rates and ROI are before backers and swaps."
            )
        nets = [*(line.net for line in self.lines), result(total.net, self.currency)]
        return [
            (Column(_("Sessions")), [formatting.number(one.sessions) for one in each]),
            (Column(_("Hours"), hint=hours), [formatting.duration(one.seconds) for one in each]),
            (Column(_("Net"), "num lead", net), nets),
            (Column(_("Hourly"), hint=hourly), [result(one.hourly, self.currency) for one in each]),
        ]

    def _cash(self) -> list[Filled]:
        label = _("Likely hourly") if self.unit == Unit.HOUR else _("Likely per session")
        ranges = [(line.figures.cash, line.cash_range) for line in self.lines]
        if self.has_tournaments:
            return _ranges(f"{label} (cash)", ranges)
        hint = _(
            "bb/100 is the big blinds won in 100 hands, over the sessions that have a count of "
            "hands."
        )
        rates = map(blinds_per_hundred, [*(line.sessions for line in self.lines), self.listed])
        cells = [formatting.number(rate, 2, signed=True) for rate in rates]
        return [(Column("bb/100", hint=hint), cells), *_ranges(label, ranges)]

    def _tournaments(self) -> list[Filled]:
        listed, filled = self.listed, list[Filled]()
        each = [*(line.figures.tournament for line in self.lines), tournament_results_of(listed)]
        # Beside the columns for cash games, two more would not fit a laptop.
        if listed.bounties.any() and not self.has_cash:
            for label, amounts in (
                (_("Prizes"), [one.prizes if one.entries else None for one in each]),
                (_("Bounties"), [one.bounties or None for one in each]),
            ):
                cells = [formatting.money(cents, self.currency) for cents in amounts]
                filled.append((Column(label), cells))
        hint = ""
        if self.dimension.follows_result:
            hint = _(
                "A tournament lasts longer because it goes well, so its ROI by length says nothing "
                "of skill."
            )
        filled.append((Column("ROI", hint=hint), [result_percent(one.roi) for one in each]))
        if self.dimension.follows_result:
            return filled
        has_expenses = listed.expenses[listed.tournament].any()
        label = _("Likely ROI after expenses") if has_expenses else _("Likely ROI")
        return filled + _ranges(label, [(line.figures.roi, line.roi_range) for line in self.lines])


def _name(line: GroupLine) -> str:
    name = format_html('<a href="{}">{}</a>', line.link, line.label)
    if line.is_leak:
        return format_html('{} <span class="badge warning">{}</span>', name, _("Leak"))
    return name


def _ranges(label: str, ranges: list[tuple[Measure, str]]) -> list[Filled]:
    """A column of ranges on one scale, or no column while it is too early for all of them."""
    if not any(measure.estimate or measure.withheld for measure, _words in ranges):
        return []
    known = [measure.estimate for measure, _words in ranges if measure.estimate]
    reach = max((max(-each.low, each.high) for each in known), default=0)

    def cell(measure: Measure, words: str) -> str:
        if not (each := measure.estimate):
            return words and format_html('<span class="muted">{}</span>', words)
        bar = range_bar(each.low, each.rate, each.high, reach=reach)
        drawn = render_to_string("design/range.html", bar)
        return format_html('<span class="likely"><span>{}</span>{}</span>', words, drawn)

    hint = _(
        "What you would make in the long run, as a range that holds for 19 players in 20. It takes "
        "20 sessions, and two ranges that overlap may not really differ."
    )
    return [(Column(label, "num ranges", hint), [*(cell(*each) for each in ranges), ""])]
