"""Left Pocket's CSV export, in its present and its older column orders."""

import datetime as dt

from sessions_log.reading import dating
from sessions_log.reading.formats.format import Format, names
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import Kind, Labels, Session
from sessions_log.reading.table import Amounts, Table
from sessions_log.rules.money import in_the_money


class LeftPocket(Format):
    name = "left_pocket"
    title = "Left Pocket"
    date_order = "mdy"
    signatures = (
        frozenset({"starttime", "profit", "tournament", "highhands"}),
        frozenset({"starttime", "profit", "tournament", "highhandbonus"}),
        frozenset({"starttime", "profit", "tournament", "size", "speed", "entrants"}),
    )
    roles = names(
        date="date",
        start="starttime",
        end="endtime",
        venue="location",
        game="game",
        stakes="stakes",
        buy_in="buyin",
        cash_out="cashout",
        gross="profit",
        expenses="tableexpenses expenses",
        rakeback="highhands highhandbonus",  # a bonus, which its profit leaves out too
        is_tournament="tournament",
        rebuys_included="rebuycount tournamentrebuys",
        field="entrants",
        place="finish",
        tags="tags",
        notes="notes",
        ignore="multiday days daytwostart daytwoend",
    )

    def adjust(self, table: Table, drafts: list[Session], results: Amounts, labels: Labels) -> None:
        starts = dating.whens(table, table.named("daytwostart"), Role.START)
        ends = dating.whens(table, table.named("daytwoend"), Role.END)
        for draft, result, start, end in zip(drafts, results, starts, ends, strict=True):
            if start[0] and end[0] and draft.periods:
                begun = dt.datetime.combine(start[0], start[1] or dt.time.min)
                ended = dt.datetime.combine(end[0], end[1] or dt.time.min)
                if draft.periods[0][1] <= begun < ended:
                    draft.periods += ((begun, ended),)
            if draft.kind is Kind.TOURNAMENT and draft.buy_in is not None:
                draft.buy_in *= draft.entries
                if result is not None and draft.cash_out is not None:
                    # Bounties are in the profit and in no other column.
                    draft.bounties = max(0, result - (draft.cash_out - draft.buy_in))
                    draft.cash_out += draft.bounties
                    draft.in_the_money = in_the_money(draft.cash_out, draft.bounties)
