"""The rules of one row, as the formulas of row 2.

Each reads its own row and at most the cell above, so the time to recalculate is linear. A blank
is "", which SUM passes over where a plus sign would fail.
"""

from sessions_log.exporting.book import Book
from sessions_log.exporting.workbook.addresses import Addresses, quoted
from sessions_log.own_files import words
from sessions_log.own_files.columns import OWN_COLUMNS

_OUTSIDE_NET = ("rakeback", "signed", "ticket", *OWN_COLUMNS)
_AMOUNTS = (
    *("buy_in", "cash_out", "result", "expenses", "rakeback", "transfer"),
    *("ticket", "moved", *OWN_COLUMNS),
)


class RowCells:
    """Cell references in row 2: `row.net` is the net column's cell."""

    def __init__(self, at: Addresses) -> None:
        self.at = at

    def __getattr__(self, key: str) -> str:
        return f"{self.at.letter(key)}2"

    def cells(self, *keys: str) -> list[str]:
        """The cells of those `keys` that the workbook has a column for."""
        return [getattr(self, key) for key in keys if key.removeprefix("home_") in self.at]

    def listed(self, *keys: str) -> str:
        return ",".join(self.cells(*keys))

    def signed_terms(self, sign: str, key: str) -> str:
        return "".join(sign + cell for cell in self.cells(key))

    def is_a(self, type: str) -> str:
        return f"{self.type}={quoted(words.TYPES[type])}"


def formulas_of(book: Book, at: Addresses) -> dict[str, str]:
    row = RowCells(at)
    found = _results(row) | _money(row) | _hours(row) | _tournaments(row)
    if book.has_wallets:
        found |= _wallets(row)
    if book.has_rates:
        found |= _conversions(row, book.currency)
    return {key: formula for key, formula in found.items() if key in at}


def _results(row: RowCells) -> dict[str, str]:
    back = row.cells("cash_out", "result")
    net = f"{'+'.join(back)}-{row.buy_in}-{row.expenses}{row.signed_terms('+', 'staking')}"
    return {
        "net": f'IF({"&".join(back)}="","",ROUND({net},2))',
        "in_blinds": f'IF(OR({row.net}="",{row.big_blind}=0,{row.is_a("tournament")}),"",'
        f"{row.net}/{row.big_blind})",
        "hourly": f'IF(OR({row.net}="",{row.hours}=0),"",{row.home_net}/{row.hours})',
    }


def _money(row: RowCells) -> dict[str, str]:
    at = row.at
    other = f'IF(OR({row.expenses}="",{row.net}&{row.buy_in}<>""),"",{row.expenses})'
    if "moved" in at:
        lost = f"IF({row.to_currency}={row.currency},ROUND({row.moved}-{row.arrived},2),0)"
        other = f'IF({row.moved}="",{other},{lost})'
    gains = row.listed("home_net", *(f"home_{key}" for key in _OUTSIDE_NET), "left_out")
    above, change = f"{at.letter('bankroll')}1", at.letter("change")
    # The sum is worked out only on the first row, after a gap, and below a row that was deleted.
    before = f"IF(ISNUMBER({above}),{above},{at.starting_bankroll}+SUM({change}$1:{change}1))"
    return {
        "signed": f'IF({row.transfer}="","",'
        f"IF({row.is_a('withdrawal')},-ABS({row.transfer}),{row.transfer}))",
        "other": other,
        "in_play": f'IF(OR({row.buy_in}="",{row.net}<>""),"",'
        f"{row.buy_in}+{row.expenses}{row.signed_terms('-', 'staking')})",
        "change": f'IF({_is_blank(row)},"",ROUND(SUM({gains})-SUM({row.home_other}),2))',
        "bankroll": f'IF({row.change}="","",ROUND({before}+{row.change},2))',
    }


def _is_blank(row: RowCells) -> str:
    return f"COUNTA({row.listed('date', *_AMOUNTS)})=0"


def _hours(row: RowCells) -> dict[str, str]:
    return {
        f"counted{within}": f'IF(OR({row.net}="",{row.hours}=0),"",'
        f"{row.hours}{row.signed_terms('-', f'overlap{within}')})"
        for within in ("", "_where", "_type")
    }


def _tournaments(row: RowCells) -> dict[str, str]:
    cashed = f"IF({row.cash_out}>{row.bounties},1,0)"
    if "itm" in row.at:
        for answer, counted in ("unknown", '""'), ("no", "0"), ("yes", "1"):
            cashed = f"IF({row.itm}={quoted(words.ANSWERS[answer])},{counted},{cashed})"
    return {
        "entered": f'IF(AND({row.is_a("tournament")},{row.cash_out}<>""),MAX(1,{row.entries}),"")',
        "cashed": f'IF({row.entered}="","",{cashed})',
    }


def _wallets(row: RowCells) -> dict[str, str]:
    names, currencies = row.at.wallets("wallet"), row.at.wallets("currency")
    gains = row.listed("net", *_OUTSIDE_NET)
    costs = f"SUM({row.other})"
    found = {}
    if "moved" in row.at:
        costs = f'IF({row.moved}="",{costs},{row.moved})'
        found = {
            "to_wallet_row": f'IF({row.moved}="","",MATCH({row.to_wallet},{names},0))',
            "to_currency": f'IF({row.moved}="","",INDEX({currencies},{row.to_wallet_row}))',
        }
    wallet = f'IF({row.wallet}="",1,MATCH({row.wallet},{names},0))'
    return found | {
        "wallet_row": f'IF({_is_blank(row)},"",{wallet})',
        "currency": f'IF({row.wallet_row}="","",INDEX({currencies},{row.wallet_row}))',
        "own_change": f'IF({row.wallet_row}="","",ROUND(SUM({gains})-{costs},2))',
    }


def _conversions(row: RowCells, home: str) -> dict[str, str]:
    at = row.at
    amounts = {key: getattr(row, key[5:]) for key in at.keys if key.startswith("home_")}
    latest = f"INDEX({at.wallets('latest_rate')},{row.wallet_row})"
    gains = row.listed("home_cash_out", "home_result", "home_staking")
    costs = row.listed("home_buy_in", "home_expenses")
    return {
        **{
            key: f'IF({cell}="","",{at.converted(cell, row.rate_used)})'
            for key, cell in amounts.items()
        },
        # Each amount is converted once, and the net is their sum.
        "home_net": f'IF({row.net}="","",ROUND(SUM({gains})-SUM({costs}),2))',
        "rate_used": f'IF({row.currency}="","",IF({row.currency}={quoted(home)},1,'
        f'IF({row.rate}="",{latest},{row.rate})))',
    }
