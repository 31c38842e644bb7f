"""What a file says of the account as a whole: currency, time zone, wallets and their balances."""

from contextlib import suppress
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from sessions_log.reading import dating, reconcile
from sessions_log.reading.cells.amounts import hundredths_of
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.files.sheet import UNCACHED, Cell, Sheet
from sessions_log.reading.formats.pokerroll.columns import (
    ROLES,
    Columns,
    key_of_column,
    meaning,
    stable_in,
)
from sessions_log.reading.grid import Grid, columns_of
from sessions_log.reading.mapping import Mapping
from sessions_log.reading.result import Reading
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import Wallet
from sessions_log.reading.table import Table
from sessions_log.rules.money import convert


def currency_code(cell: Cell) -> str:
    code = text_of(cell).upper()
    if code.isalnum() and len(code) <= 8:
        return code
    raise ValueError("not a currency")


@dataclass
class Account:
    currency: str
    time_zone: str = ""
    starting_bankroll: int | None = None
    has_owners: bool = False  # it says whose money it is, so its wallets matter
    stable: str = ""  # that a whole workbook is of
    listed: dict[str, Wallet] = field(default_factory=dict)  # on a wallets sheet, by label
    named: dict[tuple[str, str], Wallet] = field(default_factory=dict)  # by rows alone

    def wallet(self, label: str, currency: str | None) -> Wallet | None:
        """As in the workbook, a blank is the first that is listed."""
        if self.listed:
            return self.listed.get(label.casefold() or next(iter(self.listed)))
        currency = currency or self.currency
        name = label.removesuffix(f" ({currency})")
        name = "" if meaning("unnamed", name) else name
        return self.named.setdefault((name, currency), Wallet(name, currency))

    def finish(self, reading: Reading) -> None:
        wallets = list((self.listed or self.named).values())
        reading.starting_currency = self.currency
        for wallet in wallets:
            wallet.stable = wallet.stable or self.stable
        only_main = all((each.name, each.currency) == ("", self.currency) for each in wallets)
        if only_main and not self.has_owners:
            stated = [self.starting_bankroll, *(each.starting_balance or None for each in wallets)]
            reading.starting_bankroll = next((each for each in stated if each is not None), None)
            for row in reading.rows:
                row.wallet = None
            return
        reading.wallets = wallets
        at_home = next((each for each in wallets if each.currency == self.currency), None)
        if at_home and self.starting_bankroll is not None:
            # The yellow cell is their sum, unless the player has typed over it.
            at_home.starting_balance += self.starting_bankroll - sum(map(self._value, wallets))

    def _value(self, wallet: Wallet) -> int:
        cents = wallet.starting_balance
        return convert(cents, wallet.rate, self.currency) if wallet.rate else cents


def account_in(sheets: list[Sheet], log: Columns, reading: Reading) -> Account:
    options = log.table.options
    account = Account(log.rate_currency)
    for sheet in sheets:
        if sheet.rows and any(meaning("header", cell) == "wallet_name" for cell in sheet.rows[0]):
            _list_wallets(_wallets_table(sheet, log.table), account, reading)
        elif account.starting_bankroll is None:
            _read_summary(sheet, account, reading)
    if not account.currency:
        account.currency = options.currency
        reading.unsaid.add("currency")
    for wallet in account.listed.values():
        if wallet.currency == account.currency:
            wallet.rate = wallet.latest_rate = None
        wallet.rate_currency = account.currency if wallet.rate else ""
    return account


def _read_summary(sheet: Sheet, account: Account, reading: Reading) -> None:
    for number, row in enumerate(sheet.rows[:100], 1):
        label, cell = (meaning("label", row[0]), row[1]) if len(row) > 1 else ("", "")
        if label == "starting" and cell != UNCACHED:
            try:
                account.starting_bankroll = hundredths_of(cell, ".")
            except ValueError:
                reading.problems.append(reconcile.unreadable_bankroll(sheet, number, 1, cell))
        if label == "whose":
            account.has_owners, account.stable = True, stable_in(cell)
        with suppress(ValueError):  # the preview then asks for it
            if label == "currency":
                account.currency = account.currency or currency_code(cell)
            elif label == "time_zone":
                account.time_zone = dating.zone_named(cell)


def currencies(columns: Columns, key: str) -> list[str | None]:
    def parse(cell: Cell) -> str | None:
        return None if cell == UNCACHED else currency_code(cell)

    return columns.table.read(columns[key], parse, _("“%(cell)s” is not a currency."))


def _wallets_table(sheet: Sheet, log: Table) -> Table:
    header, *rows = sheet.rows
    grid = Grid(sheet, 1, columns_of(header, rows), range(2, len(rows) + 2))
    roles = {each.label: ROLES.get(key_of_column(each), Role.IGNORE) for each in grid.columns}
    return Table(Mapping(grid, roles, log.notation), log.options, sheet.name)


def _list_wallets(table: Table, account: Account, reading: Reading) -> None:
    columns = Columns(table)
    for label, name, currency, balance, (date, _time), rate, latest in zip(
        columns.texts("wallet"),
        columns.texts("wallet_name"),
        currencies(columns, "currency"),
        table.amounts(columns["starting_balance"]),
        dating.whens(table, columns["date"], Role.DATE),
        columns.rates("rate"),
        columns.rates("latest_rate"),
        strict=True,
    ):
        if label and currency:
            wallet = Wallet(name, currency, balance or 0, date, rate, latest_rate=latest)
            account.listed[label.casefold()] = wallet
    reading.problems += table.problems
