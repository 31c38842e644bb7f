"""The ledger of an online home game at Poker Now: a row for each time that a player sat down."""

from django.utils.translation import gettext as _

from sessions_log.reading.formats.format import Format, names
from sessions_log.reading.formats.home_game import keep_own_rows, who
from sessions_log.reading.options import Unanswered
from sessions_log.reading.roles import Role
from sessions_log.reading.table import Table


class PokerNow(Format):
    name = "poker_now"
    title = "Poker Now"
    live = False
    signatures = (frozenset({"playernickname", "sessionstartat", "buyin", "net"}),)
    roles = names(
        player="playernickname",
        start="sessionstartat",
        end="sessionendat",
        buy_in="buyin",
        net="net",  # the cash-out follows from it, and is split over two columns
        ignore="playerid buyout stack nitescrow",
    )

    def finish_mapping(self, table: Table) -> None:
        player = who(table, table.texts(table.column(Role.PLAYER)), or_all=True)
        columns = [column for column in table.columns if column.role in (Role.BUY_IN, Role.NET)]
        whole = all((cents or 0) % 100 == 0 for each in columns for cents in table.amounts(each))
        if whole and not table.options.unit:
            raise Unanswered(
                "unit",
                _("A table that plays with cents writes 20.00 as 2000. What are these amounts in?"),
                {"cents": _("Cents"), "whole": _("Whole units")},
            )
        if table.options.unit == "cents":
            for column in columns:
                cells = zip(column.cells, table.amounts(column), strict=True)
                column.cells = [cell if each is None else each / 10_000 for cell, each in cells]
        keep_own_rows(table, player)
