"""The sessions and movements of the sessions sheet."""

import datetime as dt
from collections.abc import Iterator
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from sessions_log.own_files.columns import FIELDS, OWN_COLUMNS, FieldColumn
from sessions_log.reading import dating
from sessions_log.reading.apply import clock, notes
from sessions_log.reading.apply.details import stakes_in
from sessions_log.reading.cells.lengths import seconds_of
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.formats.pokerroll.columns import Columns, stable_in
from sessions_log.reading.formats.pokerroll.wallets import Account, currencies
from sessions_log.reading.result import Difference, Reading
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import Kind, Movement, MovementKind, Session, Wallet
from sessions_log.rules.money import in_the_money

Row = dict[str, Any]  # by the column's key
_PLAYED = ("buy_in", "cash_out", "result")
_OF_MOVEMENTS = ("ticket", "moved", *OWN_COLUMNS)
_AMOUNTS = (*_PLAYED, "expenses", "rakeback", "transfer", *_OF_MOVEMENTS, "starting_balance")


class Unreadable(Exception):
    """A column's key, and what is wrong in it."""


def fill(columns: Columns, account: Account, reading: Reading) -> None:
    table = columns.table
    cells = _cells(columns, account)
    clock.report_future(table, cells["date"])
    skipped = table.skipped()
    seen: set[UUID | None] = set()
    for number, *values in zip(table.row_numbers, *cells.values(), strict=True):
        row: Row = dict(zip(cells, values, strict=True), row=number)
        if number in skipped or all(row[key] is None for key in ("date", *_AMOUNTS)):
            continue
        try:
            found = _read(row, account)
        except Unreadable as problem:
            table.report(number, columns[problem.args[0]], problem.args[1])
            continue
        # A row that was copied, or typed over for another day, is not the one that was exported.
        if found and (uuid := _uuid(row["id"], found[0].date)) not in seen:
            found[0].uuid = uuid
            seen.add(uuid)
        for each in found:
            if isinstance(each, Movement):
                reading.movements.append(each)
            else:
                _add_session(each, row["net"], reading)
    reading.problems += table.problems


def _cells(columns: Columns, account: Account) -> dict[str, list[Any]]:
    table, read = columns.table, columns.table.read
    hours, net, zone = columns["hours"], columns["net"], dating.zone_named
    cells: dict[str, list[Any]] = {
        "date": [date for date, _time in dating.whens(table, columns["date"], Role.DATE)],
        "start": [time for _date, time in dating.whens(table, columns["start"], Role.START)],
        "hours": read(hours, seconds_of, _("“%(cell)s” is not a length of play."), False),
        "typed": list(hours.cells) if hours else [""] * len(table),
        "time_zone": read(columns["time_zone"], zone, _("“%(cell)s” is not a time zone."), False),
        "periods": read(columns["periods"], _periods, _("“%(cell)s” is not a time."), False),
        **{key: table.amounts(columns[key]) for key in (*_AMOUNTS, "arrived")},
        **{key: _field(columns, key, column) for key, column in FIELDS.items()},
        "net": net.amounts(table.notation.decimal_mark) if net else [None] * len(table),
        "entries": table.counts(columns["entries"]),
        **{key: columns.texts(key) for key in ("tags", "wallet", "to_wallet", "id", "whose")},
        **{key: columns.choices(key) for key in ("type", "where", "itm")},
        **{key: columns.rates(key) for key in ("rate", "latest_rate")},
    }
    for key in ("currency", "to_currency"):  # formulas, beside a wallets sheet
        cells[key] = [None] * len(table) if account.listed else currencies(columns, key)
    return cells | {"notes": _notes(columns)}


def _field(columns: Columns, key: str, column: FieldColumn) -> list[Any]:
    if key == "stakes" and (stakes := columns[key]):
        typed = zip(columns.texts(key), stakes.cells, stakes.values(stakes_in), strict=True)
        return [text if read in (None, text_of(cell)) else read for text, cell, read in typed]
    if key in ("format", "category"):
        return columns.details(key)
    if column.holds == "text":
        return columns.texts(key)
    if column.holds == "count":
        return columns.table.counts(columns[key])
    return columns.table.amounts(columns[key], essential=not column.is_detail)


def _notes(columns: Columns) -> list[str]:
    """The player's own, to the letter, then the columns that they have added."""
    table, own = columns.table, columns.texts("notes")
    for column in table.every(Role.NOTES)[1:]:
        own = list(map(notes.joined, own, table.texts(column)))
    return list(map(notes.joined, own, notes.homeless(table, table.every(Role.EXTRA))))


def _seconds(row: Row) -> int | None:
    """2:30 typed into a cell that is formatted as a number is stored as 0.104, a part of a day."""
    seconds: int | None = row["hours"]
    if not seconds or seconds >= 3600 or row["periods"] or not isinstance(row["typed"], float):
        return seconds
    minutes = row["typed"] * 24 * 60
    is_a_time = abs(minutes - round(minutes)) < 1e-6 and round(minutes) % 5 == 0
    # An exported length is in whole minutes, and a typed number has two decimals at most.
    is_a_number = (row["id"] and seconds % 60 == 0) or seconds % 36 == 0
    return round(minutes) * 60 if is_a_time and not is_a_number else seconds


def _periods(cell: Cell) -> list[list[dt.datetime]]:
    periods = [
        [dt.datetime.fromisoformat(moment.strip()).astimezone(dt.UTC) for moment in each.split("/")]
        for each in text_of(cell).split(";")
    ]
    if any(len(each) != 2 or not 1969 <= each[0].year <= each[1].year <= 2100 for each in periods):
        raise ValueError("not periods")
    return periods


def _uuid(text: str, date: dt.date) -> UUID | None:
    address, _dash, day = text.rpartition("-")
    try:
        return UUID(address) if day == f"{date:%Y%m%d}" else None
    except ValueError:
        return None


def _wallet(row: Row, prefix: str, account: Account) -> Wallet:
    if wallet := account.wallet(row[f"{prefix}wallet"], row[f"{prefix}currency"]):
        return wallet
    raise Unreadable(f"{prefix}wallet", _("This wallet is not on the wallets sheet."))


def _read(row: Row, account: Account) -> list[Session | Movement]:
    wallet = _wallet(row, "", account)
    if row["whose"]:
        account.has_owners = True
        wallet.stable = wallet.stable or stable_in(row["whose"])
    is_foreign = wallet.currency != account.currency
    rate = (row["rate"] or wallet.latest_rate) if is_foreign else None
    shared = {"currency": wallet.currency, "rate": rate}
    shared["rate_currency"] = account.currency if rate else ""
    if row["type"] == "starting_balance":
        wallet.starting_balance, wallet.date = row["starting_balance"] or 0, row["date"]
        wallet.rate, wallet.rate_currency = rate, account.currency if rate else ""
        wallet.latest_rate = row["latest_rate"]
        return []
    if row["date"] is None:
        raise Unreadable("date", _("This row has no date."))
    for key in ("buy_in", "cash_out", "expenses", "rakeback", "bounties", "moved", "arrived"):
        if (row[key] or 0) < 0:
            raise Unreadable(key, _("This cannot be negative."))
    if row["transfer"] and row["type"] == "withdrawal":
        row["transfer"] = -abs(row["transfer"])
    shared |= {"row": row["row"], "date": row["date"], "wallet": wallet.name, "venue": row["venue"]}
    found: list[Session | Movement] = []
    if any(row[key] is not None for key in _PLAYED):
        found.append(_session(row, shared, account))
    found += _movements(row, shared, account, with_session=bool(found))
    if not found and (row["hours"] or row["type"] or row["venue"]):
        raise Unreadable("buy_in", _("This row has no buy-in, cash-out or result."))
    return found


def _session(row: Row, shared: Row, account: Account) -> Session:
    if row["type"] not in (None, *Kind):
        message = _("A row with a buy-in or a result is a cash game or a tournament.")
        raise Unreadable("type", message)
    if row["result"] is not None and (row["buy_in"], row["cash_out"]) != (None, None):
        message = _("Enter either the result alone, or the buy-in and the cash-out.")
        raise Unreadable("result", message)
    if row["result"] is None and row["buy_in"] is None:
        message = _("This row has a cash-out but no buy-in. Write 0 if it was free.")
        raise Unreadable("buy_in", message)
    stated = {key: row[key] for key in FIELDS if row[key] or not FIELDS[key].zero_is_blank}
    session = Session(
        **(stated | shared),
        kind=Kind(row["type"] or "cash"),
        live=row["where"] != "online",
        time_zone=row["time_zone"] or account.time_zone,
        duration=_seconds(row),
        start=row["start"],
        notes=row["notes"],
        entries=row["entries"] or 1,
        tags=_tags(row),
    )
    if session.kind is Kind.TOURNAMENT and session.cash_out is not None:
        by_rule = in_the_money(session.cash_out, session.bounties)
        session.in_the_money = {"yes": True, "no": False, "unknown": None}.get(row["itm"], by_rule)
    if row["periods"]:
        _set_periods(session, row["periods"])
    return session


def _tags(row: Row) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, row["tags"].split(",")))))


def _set_periods(session: Session, periods: list[list[dt.datetime]]) -> None:
    """They are folded out of sight, so a start or hours that the player has changed win."""
    zone = ZoneInfo(session.time_zone or "UTC")
    local = [[moment.astimezone(zone).replace(tzinfo=None) for moment in each] for each in periods]
    if (local[0][0].date(), local[0][0].time()) == (session.date, session.start):
        session.periods = tuple((start, end) for start, end in local)
        if session.duration == sum((end - start).total_seconds() for start, end in periods):
            session.duration = None


def _movements(row: Row, shared: Row, account: Account, with_session: bool) -> Iterator[Movement]:
    amounts = {MovementKind.TICKET: row["ticket"], MovementKind.MOVE: -(row["moved"] or 0)}
    amounts |= {MovementKind(key): row[key] for key in OWN_COLUMNS}
    if not with_session:
        transfer = row["transfer"] or 0
        kind = MovementKind.DEPOSIT if transfer > 0 else MovementKind.WITHDRAWAL
        amounts[MovementKind.CORRECTION if row["type"] == "correction" else kind] = transfer
        amounts[MovementKind.BONUS] = row["rakeback"]
        amounts[MovementKind.EXPENSE] = -(row["expenses"] or 0)
    for kind, amount in amounts.items():
        if amount:
            movement = Movement(kind=kind, amount=amount, note=row["notes"], **shared)
            movement.tags = _tags(row)
            movement.category = row["category"] if kind is MovementKind.EXPENSE else ""
            if kind is MovementKind.MOVE:
                target = _wallet(row, "to_", account)
                movement.to_wallet, movement.to_currency = target.name, target.currency
                movement.to_amount = row["arrived"] or 0
            yield movement


def _add_session(session: Session, their_net: int | None, reading: Reading) -> None:
    reading.sessions.append(session)
    if their_net is not None and session.net is not None:
        reading.rows_checked += 1
        if their_net != session.net:
            reading.differences.append(Difference(session.row, their_net, session.net))
