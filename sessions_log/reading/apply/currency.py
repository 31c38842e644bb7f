"""Each row's currency and exchange rate."""

from collections import Counter
from decimal import Decimal

from django.utils.translation import gettext as _

from sessions_log.reading.cells.amounts import amount_or_none, currency_in, marks_in, number_of
from sessions_log.reading.cells.currencies import SHARED_SYMBOLS, code_of, currency_of, resolve_code
from sessions_log.reading.cells.text import is_blank, text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.result import Unsaid
from sessions_log.reading.roles import COSTS, MONEY, PAYOUTS, RESULTS, Role
from sessions_log.reading.rows import Session
from sessions_log.reading.table import Table

_RATES = Decimal("1e-9"), Decimal("1e9")


def fill(table: Table, sessions: list[Session]) -> set[Unsaid]:
    """From its own column, else the symbols in its row, else the headers' or the other rows'."""
    stated = table.read(table.column(Role.CURRENCY), _code, _("“%(cell)s” is not a currency."))
    written = _symbols(table)
    columns = filter(None, map(table.column, (*COSTS, *PAYOUTS, *RESULTS)))
    headed = (column.header.currency for column in columns)
    everywhere = set(filter(None, written))
    usual = next(filter(None, headed), "") or (everywhere.pop() if len(everywhere) == 1 else "")
    said = [code or symbol or usual for code, symbol in zip(stated, written, strict=True)]
    codes = {each: resolve_code(each, table.options.currency) for each in set(said)}
    for session, each in zip(sessions, said, strict=True):
        session.currency = codes[each]
    _fill_rates(table, sessions)
    return {"currency"} if codes.keys() & {"", *SHARED_SYMBOLS} else set()


def _code(cell: Cell) -> str | None:
    return None if is_blank(cell) else code_of(text_of(cell))


def _symbols(table: Table) -> list[str]:
    found = [""] * len(table)
    # A net beside a buy-in and a cash-out may have been converted, so it does not count.
    roles = MONEY.difference(RESULTS) if table.has_both_amounts else MONEY
    counted = [column for column in table.columns if table.role(column) in roles]
    headed = {column.header.currency for column in counted} - {""}
    for column in counted:
        symbols = {cell: currency_in(cell) for cell in column.distinct}
        if len(headed) > 1 and column.header.currency:  # "Profit USD" beside "Profit EUR"
            bare = (cell for cell, symbol in symbols.items() if not symbol and amount_or_none(cell))
            symbols |= dict.fromkeys(bare, column.header.currency)
        if not any(symbols.values()):
            continue
        for index, cell in enumerate(column.cells):
            symbol, earlier = symbols[cell], found[index]
            if not earlier or symbol in SHARED_SYMBOLS.get(earlier, ()):
                found[index] = symbol
            elif symbol not in ("", earlier) and earlier not in SHARED_SYMBOLS.get(symbol, ()):
                message = _("This row has amounts in two currencies.")
                table.report(table.row_numbers[index], column, message)
    return found


def _fill_rates(table: Table, sessions: list[Session]) -> None:
    column = table.column(Role.RATE)
    if column is None:
        return
    marks = marks_in(column.distinct)

    def rate_of(cell: Cell) -> Decimal | None:
        own = "," if "," in text_of(cell) else "."  # 5,432 is a rate, not thousands
        rate = number_of(cell, next(iter(marks)) if len(marks) == 1 else own)
        if rate and not _RATES[0] <= rate <= _RATES[1]:
            raise ValueError("not a rate")
        return rate or None

    rates = table.read(column, rate_of, _("“%(cell)s” is not an exchange rate."), essential=False)
    at_par = Counter(each.currency for each, rate in zip(sessions, rates, strict=True) if rate == 1)
    home = next(iter(at_par)) if len(at_par) == 1 else ""
    if len(at_par) > 1:  # a rate left at 1 by mistake is not on all of its currency's rows
        converted = {each.currency for each, rate in zip(sessions, rates, strict=True) if rate != 1}
        homes = at_par.keys() - converted
        home = homes.pop() if len(homes) == 1 else ""
    targets = table.meanings(table.column(Role.RATE_CURRENCY), currency_of)
    for session, rate, target in zip(sessions, rates, targets, strict=True):
        if rate and session.currency != (target or home) and (target or rate != 1):
            session.rate, session.rate_currency = rate, target or home
