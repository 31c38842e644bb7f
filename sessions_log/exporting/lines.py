"""A spreadsheet line for each row of the log, with its entered and its derived values.

Amounts are in cents and lengths in seconds. A key that is missing or None is a blank cell.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from sessions_log.exporting.book import Book
from sessions_log.figures.hours import counted_seconds
from sessions_log.figures.ledger import Ints, Ledger, in_order
from sessions_log.models import Movement, Session, Wallet
from sessions_log.own_files import words
from sessions_log.own_files.columns import FIELDS, OWN_COLUMNS
from sessions_log.rules import time

SheetLine = dict[str, Any]
_CONVERTED = ("buy_in", "cash_out", "net", "expenses", "staking", "rakeback", "bounties")
_ANSWERS = {1: "yes", 0: "no", -1: "unknown"}
# Each kind's column, and the sign that its amount has there.
_AMOUNT_OF = {
    "bonus": ("rakeback", 1),
    "expense": ("expenses", -1),
    "move": ("moved", -1),
    "ticket": ("ticket", 1),
    **{kind: (kind, 1) for kind in OWN_COLUMNS},
}


def overlaps_of(ledger: Ledger) -> dict[str, Ints]:
    """For each finished session, the seconds that overlap an earlier one.

    The summary also counts hours by live or online, and by type, so each of those splits has an
    overlap of its own.
    """
    played = ledger.played
    halves = {"overlap_where": played.live, "overlap_type": played.tournament}
    found = {"overlap": played.seconds - counted_seconds(played, ledger.periods)}
    for key, first in halves.items():
        found[key] = played.seconds.copy()
        for half in (first, ~first):
            found[key][half] -= counted_seconds(played[half], ledger.periods)
    return found


def wallet_title(wallet: Wallet) -> str:
    return wallet.name or str(words.UNNAMED["wallet"])


def lines_of(book: Book) -> Iterator[SheetLine]:
    fixed = words.TYPES | words.WHERE | words.ANSWERS | words.FORMATS | words.CATEGORIES
    labels = {key: str(word) for key, word in fixed.items()}
    overlaps = {key: iter(each.tolist()) for key, each in overlaps_of(book.ledger).items()}
    before = book.ledger.starting_bankroll
    ledgers = book.ledgers or {next(iter(book.owners), None): book.ledger}
    bankrolls = {whose: iter(_bankrolls(ledger)) for whose, ledger in ledgers.items()}
    for row, tags, periods in book.entries:
        whose = row.wallet.stable_id
        bankroll = next(bankrolls[whose])
        if isinstance(row, Movement):
            line = _movement(row)
        else:
            line = _session(row, book.currency) | _time(row, periods)
            line["where"] = labels["live" if row.live else "online"]
            line["format"] = labels.get(row.format)
            if row.is_tournament and row.cash_out is not None:
                line["itm"] = labels[_ANSWERS[row.cashed]]
            for key, seconds in overlaps.items() if line["net"] is not None else ():
                line[key] = next(seconds) or None
        rate = row.rate_to(book.currency) if row.currency != book.currency else None
        line |= {
            "date": row.date,
            "type": labels[row.kind],
            "venue": row.venue,
            "notes": row.notes,
            "tags": ", ".join(tags),
            "category": labels.get(row.category),
            "whose": book.owners.get(whose),
            "id": row.pk and f"{row.uuid.hex}-{row.date:%Y%m%d}",
            "wallet": row.wallet,
            "currency": row.currency,
            "rate": rate and rate.value,
            "own_change": row.own_change,
            "left_out": bankroll - before - row.change or None,
            "bankroll": bankroll,
        }
        before = bankroll
        yield line


def _bankrolls(ledger: Ledger) -> list[int]:
    """The bankroll after each selected row. Rows that are filtered out still count towards it."""
    sessions, movements = ledger.sessions, ledger.movements
    order = in_order(sessions, movements)
    running = np.concatenate([sessions.change, movements.change])[order].cumsum()
    selected = np.concatenate([sessions.selected, movements.selected])[order]
    return list((ledger.starting_bankroll + running[selected]).tolist())


def _session(session: Session, home: str) -> SheetLine:
    line = {key: getattr(session, key) for key in (*FIELDS, "net", "change")}
    line |= {key: None for key, each in FIELDS.items() if each.zero_is_blank and not line[key]}
    line |= {f"home_{k}": getattr(session, f"home_{k}") for k in _CONVERTED if line[k] is not None}
    if session.result is not None:
        line["home_result"] = session.home_net + session.home_expenses - session.home_staking
    if session.transfer:
        line["signed"], line["home_signed"] = session.transfer, session.home_transfer
    if line["net"] is None:
        line["in_play"] = session.amounts.in_play
    if session.is_tournament:
        line["entries"] = session.entries
        if session.cash_out is not None:
            line["entered"] = session.entries
            line["cashed"] = session.cashed if session.cashed >= 0 else None
    return line | {"in_blinds": session.net_in_big_blinds, "hourly": session.home_hourly}


def _time(session: Session, periods: Sequence[tuple[int, int]]) -> SheetLine:
    line: SheetLine = {"hours": session.seconds or None}
    if (start := session.start_time) is None:
        return line
    zone = session.time_zone
    # The periods are needed only if there were breaks, or the start is in a repeated DST hour.
    if len(periods) > 1 or session.began != time.epoch(session.date, start, zone):
        line["periods"] = "; ".join(
            "/".join(time.local(moment, zone).isoformat() for moment in period)
            for period in periods
        )
    return line | {"start": start, "time_zone": zone}


def _movement(movement: Movement) -> SheetLine:
    key, sign = _AMOUNT_OF.get(movement.kind, ("transfer", 1))
    line: SheetLine = {key: sign * movement.amount, "change": movement.change}
    if target := movement.to_wallet:
        lost = line[key] - movement.to_amount if target.currency == movement.currency else 0
        line |= {"to_wallet": target, "to_currency": target.currency}
        return line | {"arrived": movement.to_amount, "other": lost, "home_other": -movement.change}
    counted_as = {"expenses": ("expenses", "other"), "transfer": ("signed",)}.get(key, (key,))
    for each in counted_as:
        line[each], line[f"home_{each}"] = sign * movement.amount, sign * movement.change
    return line
