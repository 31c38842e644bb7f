"""Poker Ledger's CSV backup."""

import datetime as dt
import re

from django.utils.translation import gettext as _

from sessions_log.reading.apply.details import stakes_named
from sessions_log.reading.cells.amounts import hundredths_of
from sessions_log.reading.cells.dates import moment_of
from sessions_log.reading.cells.text import key_of, text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.formats.format import Format, names
from sessions_log.reading.rows import Labels, Period, Session
from sessions_log.reading.table import Amounts, Table

_LINE_BREAK = re.compile(r"@linereturn_(?:rn|r|n)@|@note_div@")


class PokerLedger(Format):
    name = "poker_ledger"
    title = "Poker Ledger"
    signatures = (frozenset({"buyin", "starttime", "gameformat", "blinds", "state"}),)
    roles = names(
        buy_in="buyin",
        cash_out="cashout",
        start="starttime",
        end="endtime",
        venue="location",
        game="game",
        kind="gameformat",
        field="entrants",
        place="placed",
        notes="note",
        ignore="blinds breaks state filtered",
    )

    def adjust(self, table: Table, drafts: list[Session], results: Amounts, labels: Labels) -> None:
        not_amount, not_time = _("“%(cell)s” is not an amount."), _("“%(cell)s” is not a time.")
        blinds = table.read(table.named("blinds"), _blinds, not_amount, essential=False)
        breaks = table.read(table.named("breaks"), _breaks, not_time, essential=False)
        states = table.meanings(table.named("state"), key_of)
        for draft, stakes, pauses, state in zip(drafts, blinds, breaks, states, strict=True):
            draft.notes = _LINE_BREAK.sub("\n", draft.notes)
            if stakes:
                draft.stakes, draft.big_blind = stakes_named(*stakes), stakes[:2][-1]
            if state == "active":
                draft.cash_out = None
            if pauses and draft.periods:
                draft.periods = _without(draft.periods[0], pauses)


def _blinds(cell: Cell) -> list[int]:
    """The small blind, the big blind and the straddle; a bring-in, an ante and points follow."""
    amounts = (hundredths_of(part, ".") for part in text_of(cell).split("^")[:3])
    return [amount for amount in amounts if amount and amount > 0]


def _breaks(cell: Cell) -> list[Period]:
    pairs = (each.split("/") for each in text_of(cell).split("^"))
    return sorted((_local(start), _local(end)) for start, end in pairs if end)


def _local(text: str) -> dt.datetime:
    moment = moment_of(text)
    if not (moment and moment.day and moment.day[0] and moment.time is not None):
        raise ValueError("not a date and a time")
    return dt.datetime.combine(dt.date(moment.day[0], *moment.day[1:]), moment.time)


def _without(whole: Period, pauses: list[Period]) -> tuple[Period, ...]:
    start, end = whole
    periods = []
    for paused, resumed in pauses:
        if paused < resumed:
            periods.append((start, min(paused, end)))
            start = max(start, resumed)
    return tuple((a, b) for a, b in (*periods, (start, end)) if a < b)
