"""Headers whose cells show that they mean something other than usual."""

from sessions_log.reading import contents
from sessions_log.reading.cells.text import key_of, text_of, word_set
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.roles import Role
from sessions_log.reading.table import Cells, Table
from sessions_log.reading.vocabulary import Vague

_NUMERIC = frozenset(
    {Role.BIG_BLIND, Role.SMALL_BLIND, Role.HANDS, Role.FIELD, Role.PLACE, Role.RATE, Role.BREAK}
    | {Role.BANKROLL, Role.BOUNTIES, Role.REBUYS_INCLUDED, Role.ADD_ON, Role.LOSS, Role.PRIZE}
)
_DAY = word_set("day dia giorno tag when")  # as often a weekday or a count
_PLAIN_WORDS = word_set("cash paid entry return price")  # "Paid?" is no amount
_AS_TIMES = {"in": Role.START, "entrada": Role.START} | dict.fromkeys(
    word_set("out finish finished saida salida uscita"), Role.END
)
_AS_STACKS = {"start": Vague.BEFORE, "end": Vague.AFTER}
_HALVES = word_set("buyin rebuy cashout")


def meaning_of(table: Table, column: Cells) -> Role | Vague | None:
    key, meaning = column.header.key, column.header.meaning
    if key in _AS_TIMES and 2 * len(contents.clock_times(column)) > len(column.sample()):
        return _AS_TIMES[key]
    if key in _AS_STACKS and contents.share(column, _is_stack) > 0.3:
        return _AS_STACKS[key]
    if key == "buyins" and table.named("buyin", "buyinamount") and contents.typical(column) < 6:
        return Role.ENTRIES_INCLUDED
    if key in _DAY and not contents.holds_dates(column):
        return None
    if key in _PLAIN_WORDS or (meaning in _NUMERIC and contents.holds_words(column)):
        return meaning if contents.holds_numbers(column) else None
    return meaning


def _is_stack(cell: Cell) -> bool:
    """A number that is no hour, no time such as 1930 and no spreadsheet's date."""
    whole = (contents.rough_amount(cell) or 0) // 100
    is_time = len(text_of(cell)) == 4 and whole < 2400 and whole % 100 < 60
    return 24 < whole < 25_569 and not is_time


def lists_halves_of_sessions(table: Table) -> bool:
    """Whether buy-ins and cash-outs are rows of their own, which would all read as wins."""
    return any(
        contents.share(column, lambda cell: key_of(text_of(cell)) in _HALVES) > 0.5
        for column in table.columns
        if column.role in (Role.KIND, Role.EXTRA)
    )
