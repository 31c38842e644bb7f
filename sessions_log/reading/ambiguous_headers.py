"""Assign roles to the columns whose headers mean different things to different players."""

import datetime as dt
import re

from sessions_log.reading import contents
from sessions_log.reading.cells import words
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.mapping import ask_role, assign
from sessions_log.reading.roles import COSTS, PAYOUTS, RESULTS, Role
from sessions_log.reading.table import Cells, Table
from sessions_log.reading.vocabulary import Vague

_LENGTHS = (Role.HOURS, Role.MINUTES, Role.SECONDS)
_ORDINAL = re.compile(r"\d+ ?(?:st|nd|rd|th|[º°])", re.IGNORECASE)
_RANK = re.compile(r"(?!888)\d")  # 888 is a site
_VARIANT = re.compile(r"\b(?:nlhe?|nl|plo\d?|hold.?em|omaha|texas|stud|razz)\b", re.IGNORECASE)


def assign_roles(table: Table) -> None:
    """In the order of `_RULES`, as the later ones look at what the earlier ones found."""
    # "Total profit" and "Total hours" may be running sums, so any other column comes first.
    sums = {
        column: column.role
        for column in table.columns
        if column.role in (Role.NET, Role.HOURS) and "total" in column.header.key
    }
    for column in sums:
        assign(table, column, Role.EXTRA)
    for meaning, rule in _RULES.items():
        alike = [each for each in table.columns if each.header.meaning is meaning]
        for column in sorted(alike, key=lambda each: each.header.rank):
            if column.role is Role.EXTRA and not column.chosen:
                assign(table, column, rule(table, column))
    for column, role in sums.items():
        if role is Role.NET or not table.column(*_LENGTHS):
            assign(table, column, role)


def _stake(table: Table, column: Cells) -> Role:
    is_cost = contents.holds_numbers(column) and not table.column(*COSTS)
    paid = table.column(*PAYOUTS) or any(c.header.meaning is Vague.WINNINGS for c in table.columns)
    return Role.BUY_IN if is_cost and paid else Role.STAKES


def _result(table: Table, column: Cells) -> Role:
    if contents.share_saying(column, words.won_in) > 0.5:
        return Role.OUTCOME
    if contents.share(column, lambda cell: _ORDINAL.match(text_of(cell))) > 0.5:
        return Role.PLACE
    if contents.holds_words(column):
        return Role.EXTRA
    amounts = contents.rough_amounts(column)
    paid = any(each.header.meaning is Vague.WINNINGS for each in table.columns)
    if table.column(*COSTS) and not (paid or table.column(*PAYOUTS, Role.OUTCOME)):
        if table.column(Role.NET):
            return Role.PRIZE if amounts and min(amounts) >= 0 else Role.EXTRA
        if amounts and min(amounts) >= 0:
            raise ask_role(column, Role.NET, Role.PRIZE)
    return Role.NET


def _winnings(table: Table, column: Cells) -> Role:
    if contents.holds_words(column):
        return Role.EXTRA
    amounts = contents.rough_amounts(column)
    if min(amounts, default=0) < 0 or table.column(Role.LOSS) or not table.column(*COSTS):
        return Role.NET
    if table.column(*PAYOUTS):
        return Role.EXTRA  # a net with no loss in it is more likely something else
    # A column with zeros and no negatives is a payout, not a net.
    if table.column(Role.NET) or 0 in amounts or "" in column.cells:
        return Role.PRIZE
    raise ask_role(column, Role.PRIZE, Role.NET)


def _length(table: Table, column: Cells) -> Role:
    if table.column(*_LENGTHS):
        return Role.EXTRA
    usual = contents.typical(column)
    if usual <= 16:
        return Role.HOURS
    if 30 <= usual <= 1000:
        return Role.MINUTES
    raise ask_role(column, *_LENGTHS)


def _time(table: Table, column: Cells) -> Role:
    times = contents.clock_times(column)
    if not times:
        return _length(table, column) if not contents.holds_words(column) else Role.EXTRA
    if table.column(Role.START):
        return _length(table, column)
    texts = " ".join(map(text_of, column.sample())).lower()
    if table.column(Role.END, *_LENGTHS) or max(times) >= dt.time(16) or re.search("[ap]m", texts):
        return Role.START
    raise ask_role(column, Role.START, Role.HOURS)


def _type(table: Table, column: Cells) -> Role:
    kinds = contents.share_saying(column, lambda t: words.kind_in(t) or words.movement_in(t))
    if contents.share_saying(column, words.live_in) > max(kinds, 0.5):
        return Role.LIVE
    names_games = contents.share_saying(column, _VARIANT.search) > 0.5 and not table.column(
        Role.GAME
    )
    if names_games and not contents.share_saying(column, words.movement_in):
        return Role.GAME  # which is also searched for "MTT" and the like
    if kinds or "game" not in column.header.key:
        return Role.KIND if kinds else Role.GAME if column.header.key == "variant" else Role.EXTRA
    return Role.GAME


def _tournament(table: Table, column: Cells) -> Role:
    if contents.share_saying(column, words.yes_in) > 0.9:
        return Role.IS_TOURNAMENT
    return Role.NUMBER if contents.typical(column) > 99_999 else Role.NAME


def _place(table: Table, column: Cells) -> Role:
    ranks = contents.share(column, lambda cell: _RANK.match(text_of(cell)))
    return Role.PLACE if ranks > 0.5 else Role.VENUE


def _entries(table: Table, column: Cells) -> Role:
    return Role.FIELD if contents.typical(column) > 5 else Role.ENTRIES_INCLUDED


def _players(table: Table, column: Cells) -> Role:
    is_field = table.column(Role.PLACE) and contents.holds_numbers(column)
    return Role.FIELD if is_field else Role.EXTRA


def _bb(table: Table, column: Cells) -> Role:
    return Role.BIG_BLIND if min(contents.rough_amounts(column), default=-1) >= 0 else Role.EXTRA


def _name(table: Table, column: Cells) -> Role:
    named = contents.share_saying(column, words.kind_in) > 0.3
    return Role.NAME if named or table.column(Role.PLACE, Role.PRIZE, Role.ITM) else Role.EXTRA


def _balance(table: Table, column: Cells) -> Role:
    meanings = {each.header.meaning for each in table.columns}
    if table.column(*RESULTS) or not {Vague.BEFORE, Vague.AFTER} <= meanings:
        return Role.BANKROLL if column.header.meaning is Vague.AFTER else Role.EXTRA
    if meanings & {*COSTS, *PAYOUTS}:
        return Role.EXTRA
    return Role.BUY_IN if column.header.meaning is Vague.BEFORE else Role.CASH_OUT


_RULES = {
    Vague.STAKE: _stake,
    Vague.RESULT: _result,
    Vague.WINNINGS: _winnings,
    Vague.BEFORE: _balance,
    Vague.AFTER: _balance,
    Vague.LENGTH: _length,
    Vague.TIME: _time,
    Vague.TYPE: _type,
    Vague.TOURNAMENT: _tournament,
    Vague.PLACE: _place,
    Vague.ENTRIES: _entries,
    Vague.PLAYERS: _players,
    Vague.BB: _bb,
    Vague.NAME: _name,
}
