"""Every report's groups, and the leaks among them in words."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from calculators.wording import Text, fill_in_bold
from notation import formatting
from sessions_log.figures.leaks import GroupLeak, Leaks, leaks_of
from sessions_log.figures.skill import Unit
from sessions_log.forms.filters import FilterForm
from sessions_log.queries.career import Career
from sessions_log.queries.dimension_kinds import Dimension
from sessions_log.queries.dimensions import DIMENSIONS
from sessions_log.reports import wording

MOST_CALL_OUTS = 5


@dataclass(frozen=True)
class CallOut:
    title: str
    sentence: str
    link: str
    caution: Text


class ReportFindings:
    def __init__(self, filters: FilterForm, without: Collection[str] = ()) -> None:
        self.filters = filters
        columns = {name: each for one in DIMENSIONS.values() for name, each in one.columns.items()}
        self.career = Career(filters.owner, filters.selection(), without, **columns)
        self.splits = {key: each.split(self.career) for key, each in DIMENSIONS.items()}

    @cached_property
    def leaks(self) -> Leaks:
        cash_only = [key for key, each in DIMENSIONS.items() if each.follows_result]
        return leaks_of(self.career.played, self.splits, cash_only)

    def call_outs(self) -> list[CallOut]:
        return [self._call_out(leak) for leak in self.leaks.found[:MOST_CALL_OUTS]]

    def sessions_link(self, dimension: Dimension, value: str | None, kind: str = "") -> str:
        """The URL of the log for one group or, for None, for the sessions in no group."""
        group = {dimension.missing_key: "1"} if value is None else {dimension.key: value}
        kind = kind or dimension.kind
        query = self.filters.query_with(**group, **{"kind": kind} if kind else {}, show="sessions")
        return f"{reverse('log')}?{query}"

    def _call_out(self, leak: GroupLeak) -> CallOut:
        dimension, currency = DIMENSIONS[leak.dimension], self.filters.owner.currency

        def rate(value: float) -> str:
            if leak.in_blinds:
                return formatting.number(value, 1, signed=True) + "\xa0bb"
            return wording.rate(value, leak.unit, currency)

        sentence = {
            Unit.HOUR: _(
                "In {count} cash sessions you made {here} an hour, and in the rest {rest}."
            ),
            Unit.SESSION: _(
                "In {count} cash sessions you averaged {here}, and in the rest {rest}."
            ),
            Unit.ENTRY: _(
                "In {count} tournaments your ROI averaged {here}, and in the rest {rest}."
            ),
        }[leak.unit]
        rates = {"here": rate(leak.rate), "rest": rate(leak.rate_elsewhere)}
        kind = "tournament" if leak.unit == Unit.ENTRY else "cash"
        return CallOut(
            f"{dimension.title}: {dimension.label(leak.value, currency)}",
            fill_in_bold(sentence, count=formatting.number(leak.sessions), **rates),
            self.sessions_link(dimension, leak.value, kind),
            dimension.note if dimension.follows_result else "",
        )
