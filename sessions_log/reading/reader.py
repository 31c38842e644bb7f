"""The way through: open the file, choose its sheets, interpret them, and check the result."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _

from sessions_log.reading import checks, dating, fingerprints, formats, mapping
from sessions_log.reading.cells.currencies import resolve_code
from sessions_log.reading.files.delimited import split_all
from sessions_log.reading.files.opening import open_file
from sessions_log.reading.files.sheet import Sheet
from sessions_log.reading.formats import pokerroll
from sessions_log.reading.formats.format import Format
from sessions_log.reading.interpret import interpret
from sessions_log.reading.layout import find_table
from sessions_log.reading.limits import Refusal, wrong_kind
from sessions_log.reading.options import ALL, Options, Unanswered
from sessions_log.reading.result import Reading
from sessions_log.reading.roles import COSTS, MONEY, PAYOUTS, RESULTS, TRANSFERS
from sessions_log.reading.side_tables import Answers
from sessions_log.reading.table import Table

_MOST_SHEETS = 200
_TOP_ROWS = 100


class Log(NamedTuple):
    """A sheet that has a column of dates."""

    sheet: Sheet
    table: Table
    format: Format


def read(data: bytes | str, options: Options | None = None) -> Reading:
    """Read a file's bytes, or pasted text. Raises `Refusal`, and nothing else."""
    options = options or Options()
    sheets, texts, _encoding = open_file(data)
    for module in formats.TEXTS:
        if any(module.recognises(text) for _name, text in texts):
            return _completed(module.read(texts, options), options)
    if texts and not any(text.strip() for _name, text in texts):
        raise Refusal(_("The file is empty."))
    if len(texts) > _MOST_SHEETS:
        raise wrong_kind()  # most likely hand histories
    if len(sheets) > _MOST_SHEETS:
        raise Refusal(_("The file has more than %(limit)s sheets.") % {"limit": _MOST_SHEETS})
    sheets += split_all(texts)
    del texts
    return _completed(pokerroll.read(sheets, options) or _read_sheets(sheets, options), options)


def _read_sheets(sheets: list[Sheet], options: Options) -> Reading:
    answers: Answers = {}
    logs = _best([log for sheet in sheets if (log := _log_in(sheet, options, answers))], options)
    reading = Reading(sheets=[log.sheet.name for log in logs if log.sheet.name])
    chosen: list[Log] = []
    try:
        chosen = _chosen(logs, options)
        reading.format, reading.format_title = chosen[0].format.name, chosen[0].format.title
        for log in chosen:
            log.table.source = log.sheet.name if len(chosen) > 1 else ""
            interpret(log.table, log.format, reading)
    except Unanswered as unanswered:
        reading = Reading(reading.format, reading.format_title, unanswered.question, reading.sheets)
    reading.columns = [column for log in chosen for column in log.table.described()]
    if "currency" in reading.unsaid:
        _note_number_formats(chosen, reading, options)
    if reading.question is None and reading.format != "home_game":
        summaries = [sheet for sheet in sheets if all(sheet is not log.sheet for log in logs)]
        checks.find_starting_bankroll(summaries + [log.sheet for log in chosen], reading, options)
        if len(chosen) == len(logs):
            checks.add_from_summaries(summaries, reading, options)
    return reading


def _note_number_formats(chosen: list[Log], reading: Reading, options: Options) -> None:
    shown = {
        resolve_code(currency, options.currency)
        for log in chosen
        for column in log.table.columns
        if column.role in MONEY
        for currency in log.sheet.currencies.get(column.letter, ())
    }
    if len(shown) == 1:
        reading.shown_currency = shown.pop()
    elif shown:
        message = _(
            "The amounts are formatted in several currencies (%s), and read as one. "
            "If they differ, add a “Currency” column."
        )
        reading.rules.append(message % ", ".join(sorted(shown)))


def _log_in(sheet: Sheet, options: Options, answers: Answers) -> Log | None:
    table = find_table(sheet, options, answers)
    del sheet.rows[_TOP_ROWS:]  # the table has them now
    mapping.apply_choices(table)
    format = next(each for each in formats.TABLES if each.recognises(table))
    format.map_columns(table)
    return Log(sheet, table, format) if dating.date_column(table) else None


def _best(logs: list[Log], options: Options) -> list[Log]:
    """The sheets most like a log, so that a chart's data or a hidden draft is no candidate."""

    def likeness(log: Log) -> tuple[bool, bool, bool]:
        plain = log.format.name == "spreadsheet" and not mapping.has_money(log.table)
        dates = dating.date_column(log.table)
        filled = bool(dates and dates.sample())
        return not plain, filled, not log.sheet.hidden

    if not logs:
        raise Refusal(
            _(
                "No table of sessions was found. It needs a column of dates, "
                "and a buy-in and a cash-out or a result."
            )
        )
    top = max(map(likeness, logs))
    return [log for log in logs if likeness(log) == top or log.sheet.name == options.sheet]


def _chosen(logs: list[Log], options: Options) -> list[Log]:
    named = [log for log in logs if log.sheet.name.casefold() == options.sheet.casefold()]
    if options.sheet and named:
        return named
    # A sheet of deposits goes with the one of sessions.
    if options.sheet == ALL or sum(not _holds_only_transfers(log.table) for log in logs) < 2:
        return logs
    raise Unanswered(
        "sheet",
        _("Several sheets look like a log. Which should be imported?"),
        {ALL: _("All of them")} | {log.sheet.name: log.sheet.name for log in logs},
    )


def _holds_only_transfers(table: Table) -> bool:
    return bool(table.column(*TRANSFERS)) and not table.column(*COSTS, *PAYOUTS, *RESULTS)


def _completed(reading: Reading, options: Options) -> Reading:
    if reading.question:
        return reading
    rows = reading.sessions or reading.movements
    if not (rows or reading.problems or reading.starting_bankroll or reading.wallets):
        raise Refusal(_("The file has no sessions in it."))
    for session in reading.sessions:
        if not session.time_zone:
            session.time_zone = options.time_zone
            if session.start is not None:
                reading.unsaid.add("time_zone")
    if reading.starting_bankroll is not None and not reading.starting_currency:
        used = Counter(row.currency for row in rows)
        reading.starting_currency = next(iter(used)) if len(used) == 1 else options.currency
    fingerprints.stamp(reading.sessions, reading.movements)
    return reading
