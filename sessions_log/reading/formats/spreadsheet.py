"""A player's own sheet, the bankroll template, or the export of a tracker with no module here."""

from django.utils.translation import gettext as _

from sessions_log.reading import (
    ambiguous_headers,
    arithmetic,
    dotted_hours,
    lookalikes,
    mapping,
    misnomers,
    running,
    signs,
)
from sessions_log.reading.formats.format import Format
from sessions_log.reading.limits import Refusal
from sessions_log.reading.money import Amounts
from sessions_log.reading.movements import Labels
from sessions_log.reading.roles import COSTS, PAYOUTS, RESULTS, TRANSFERS, Role
from sessions_log.reading.rows import Session
from sessions_log.reading.table import Table


class Spreadsheet(Format):
    name = "spreadsheet"
    title = ""
    net_decides = False
    totals_are_comparable = True

    def recognises(self, table: Table) -> bool:
        return True

    def map_columns(self, table: Table) -> None:
        mapping.by_headers(table)

    def finish_mapping(self, table: Table) -> None:
        ambiguous_headers.assign_roles(table)
        misnomers.correct_transfers(table)
        running.prefer_parts(table)
        for find in (mapping.by_contents, running.stand_in, _ask_for_results):
            if not (table.column(*RESULTS) or _has_both_amounts(table)):
                find(table)
        if not table.column(*COSTS) and misnomers.lists_halves_of_sessions(table):
            raise Refusal(_("Buy-ins and cash-outs are on separate rows. Put each session on one."))
        signs.find_outcome(table)
        if (net := table.column(Role.NET)) and not _has_both_amounts(table):
            running.doubt(table, net)
        arithmetic.choose_roles(table)
        arithmetic.report_uncounted(table)
        dotted_hours.convert_if_minutes(table)

    def adjust(self, table: Table, drafts: list[Session], results: Amounts, labels: Labels) -> None:
        lookalikes.label_described(table, drafts, labels)
        lookalikes.forget_idle_zeros(table, drafts)
        lookalikes.report_casino_games(table)


def _has_both_amounts(table: Table) -> bool:
    return bool(table.column(*COSTS) and table.column(*PAYOUTS))


def _ask_for_results(table: Table) -> None:
    if table.column(*COSTS):
        raise mapping.ask_column(table, Role.CASH_OUT, Role.NET)
    if table.column(*PAYOUTS):
        raise mapping.ask_column(table, Role.BUY_IN, Role.NET)
    if not table.column(*TRANSFERS):
        raise mapping.ask_column(table, Role.NET, Role.BUY_IN)
