"""The sessions sheet."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Any

from django.utils.translation import gettext as _

from sessions_log.exporting.book import Book
from sessions_log.exporting.lines import SheetLine, lines_of, wallet_title
from sessions_log.exporting.workbook.addresses import Addresses
from sessions_log.exporting.workbook.formulas import formulas_of
from sessions_log.exporting.workbook.long_sheet import ColumnSpec, LongSheet, Value
from sessions_log.exporting.workbook.styles import ACCENT, Styles
from sessions_log.own_files import words
from sessions_log.own_files.columns import COLUMNS, OWN_COLUMNS, VISIBLE, header

SPARE_ROWS = 500
_DAY_ZERO = dt.date(1899, 12, 30).toordinal()


def serial(day: dt.date) -> int:
    """The day as Excel's date number."""
    return day.toordinal() - _DAY_ZERO


def _units(cents: Any) -> float:
    return float(cents / 100)


_AS_CELL: dict[str, Callable[[Any], Value]] = {
    "text": str,
    "date": serial,
    "time": lambda time: (time.hour * 3600 + time.minute * 60 + time.second) / 86_400,
    "count": int,
    "hours": lambda seconds: seconds / 3600,
    "rate": float,
    "blinds": float,
    "money": _units,
    "result": _units,
}


@dataclass
class SheetTotals:
    """What the other sheets need to know of the rows, in cents. Wallets are numbered from 1."""

    days: list[int] = field(default_factory=list)
    bankrolls: list[int] = field(default_factory=list)
    changes: Counter[int] = field(default_factory=Counter)
    in_play: Counter[int] = field(default_factory=Counter)
    ahead: int = 0  # the change from rows dated in the future, which are not in `changes`


def wallet_labels(book: Book) -> list[str]:
    """A label for each wallet that is unique to MATCH, which ignores case and has wildcards."""
    labels: dict[str, str] = {}
    for number, balance in enumerate(book.balances, 1):
        wallet = balance.wallet
        title = " ".join(re.sub(r"[*?~\0-\x1f]", " ", wallet_title(wallet)).split())
        while (label := f"{title} ({wallet.currency})").casefold() in labels:
            title += f" {number}"
        labels[label.casefold()] = label
    return list(labels.values())


def write(sheet: LongSheet, book: Book, at: Addresses, styles: Styles) -> SheetTotals:
    formulas, last = formulas_of(book, at), book.length + SPARE_ROWS
    columns = []
    sheet.set_row(0, 46)
    for index, key in enumerate(at.keys):
        holds, width = COLUMNS[key].holds, COLUMNS[key].width
        header_look = ["header", "top", "left" if holds == "text" else "centre"]
        look = [holds, *{"text": ["left"], "date": ["centre"], "time": ["centre"]}.get(holds, [])]
        if key in formulas:
            header_look.append("computed_header")
            # In a cell formatted as text, Excel turns an edited formula into text.
            look = ["computed", *(each for each in look if each != "text")]
            look += ["bold"] if key in ("home_net", "bankroll") else []
        is_shown = key in VISIBLE or (key in ("overlap", "counted") and "overlap" in at)
        folded = {} if is_shown else {"level": 1, "hidden": True}
        sheet.set_column(
            index,
            index,
            width + 2 * (holds == "text"),
            None if key in formulas else styles(*look),
            folded,
        )
        sheet.write_string(0, index, header(key, book.currency), styles(*header_look))
        columns.append(ColumnSpec(styles(*look), formulas.get(key)))
        if key in ("net", "home_net", "in_blinds", "hourly"):
            styles.colour_by_sign(sheet, 1, index, last, index)
        if key not in formulas and (rule := _validation(key, at)):
            sheet.data_validation(1, index, last, index, rule)
    sheet.set_column(len(at.keys), len(at.keys), None, None, {"collapsed": True})
    totals = SheetTotals()
    spare = repeat([None] * len(columns), SPARE_ROWS)
    sheet.write_below_header(columns, chain(_rows(book, at, totals), spare), last)
    _set_up_sheet(sheet, book, at, last)
    return totals


def _set_up_sheet(sheet: LongSheet, book: Book, at: Addresses, last: int) -> None:
    next_row = book.length + 1
    sheet.freeze_panes(1, 1, max(1, next_row - 15), 1)  # it opens where the next session goes
    sheet.set_selection(next_row, 0, next_row, 0)
    sheet.autofilter(0, 0, last, len(at.keys) - 1)
    sheet.set_tab_color(ACCENT)
    sheet.set_landscape()
    sheet.repeat_rows(0)
    sheet.fit_to_pages(1, 0)


def _rows(book: Book, at: Addresses, totals: SheetTotals) -> Iterator[list[Value]]:
    cells = [(key, _AS_CELL[COLUMNS[key].holds]) for key in at.keys]
    labels = wallet_labels(book)
    numbers = {balance.wallet.pk: number for number, balance in enumerate(book.balances, 1)}
    for line in lines_of(book):
        for key in ("wallet", "to_wallet"):
            if key in line:
                line[f"{key}_row"] = number = numbers[line[key].pk]
                line[key] = labels[number - 1]
        latest = book.balances[line["wallet_row"] - 1].rate
        line["rate_used"] = line["rate"] or (latest.value if latest else 1)
        line["change"] += line["left_out"] or 0
        if line.get("hourly") is not None:
            for within in ("", "_where", "_type"):
                line[f"counted{within}"] = line["hours"] - (line[f"overlap{within}"] or 0)
        _add(line, totals, book.last_day)
        yield [None if (value := line.get(key)) is None else cell(value) for key, cell in cells]


def _add(line: SheetLine, totals: SheetTotals, last_day: dt.date) -> None:
    totals.days.append(serial(line["date"]))
    totals.bankrolls.append(line["bankroll"])
    totals.in_play[line["wallet_row"]] += line.get("in_play", 0)
    if line["date"] > last_day:
        totals.ahead += line["change"]
        return
    totals.changes[line["wallet_row"]] += line["own_change"]
    if "arrived" in line:
        totals.changes[line["to_wallet_row"]] += line["arrived"]


def _validation(key: str, at: Addresses) -> dict[str, Any] | None:
    needs = {"move": "moved"} | {it: it for it in ("ticket", "starting_balance", *OWN_COLUMNS)}
    types = {kind: word for kind, word in words.TYPES.items() if needs.get(kind, "date") in at}
    lists: dict[str, Any] = {"type": types, "where": words.WHERE, "itm": words.ANSWERS}
    lists |= {"format": words.FORMATS, "category": words.CATEGORIES}
    if key in lists:
        return {"validate": "list", "source": list(map(str, lists[key].values()))}
    if key in ("wallet", "to_wallet"):
        return {"validate": "list", "source": f"={at.wallets('wallet')}"}
    least, message = {
        "date": (serial(dt.date(1970, 1, 2)), _("Type a date.")),
        "hours": (0, _("Type the hours as a number: two and a half hours is 2.5.")),
        "money": (0, _("Type an amount of zero or more.")),
        "result": (-(10**10), _("Type an amount, with a minus sign if the money left.")),
    }.get(COLUMNS[key].holds, (0, ""))
    rule = {"validate": "decimal", "criteria": ">=", "value": least, "error_message": message}
    return rule if message else None
