"""From the suggested mappings to a `Reading`: its columns, its rows and its checks."""

from collections import Counter
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from sessions_log.reading import fingerprints, reconcile
from sessions_log.reading.apply.clock import own_rows
from sessions_log.reading.apply.steps import read_table
from sessions_log.reading.cells.currencies import resolve_code
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.files.sheet import Sheet
from sessions_log.reading.formats.pokerroll import PokerRoll
from sessions_log.reading.limits import Refusal
from sessions_log.reading.mapping import Mapping, Reason
from sessions_log.reading.options import ALL, Options
from sessions_log.reading.result import Column, Layout, Reading
from sessions_log.reading.roles import MONEY
from sessions_log.reading.suggest.steps import Suggestion
from sessions_log.reading.table import Table


def described(suggestion: Suggestion, encoding: str) -> Reading:
    """All that can be shown while there are still doubts."""
    format, mappings = suggestion.format, suggestion.mappings
    reading = Reading("home_game" if suggestion.has_players else "spreadsheet")
    if format:
        reading.format, reading.format_title = format.name, format.title
    reading.sheets = list(filter(None, suggestion.logs))
    reading.answered = list(suggestion.answers.answered.values())
    reading.answers = suggestion.answers.kept
    for mapping, source in _with_sources(mappings):
        for each in mapping.grid.columns:
            if isinstance(format, PokerRoll) and not format.is_listed(each):
                continue
            role, samples = mapping.roles[each.label], tuple(map(text_of, each.sample(3)))
            reading.columns.append(Column(each.label, each.letter, role, samples, source))
            reason = mapping.reasons.get(each.label, Reason.NO_MONEY)
            reading.reasons.setdefault(each.label, reason.explained())
    first, dated = mappings[0].grid, tuple(filter(None, suggestion.dated))
    sheet = ALL if _on_several_sheets(mappings) else first.sheet.name
    reading.layout = Layout(encoding, first.sheet.separator, first.header_row, sheet, dated)
    return reading


def add_rows(
    reading: Reading, suggestion: Suggestion, sheets: list[Sheet], options: Options
) -> list[Table]:
    tables = [
        Table(own_rows(mapping, options), options, source)
        for mapping, source in _with_sources(suggestion.mappings)
    ]
    for table in tables:
        if isinstance(suggestion.format, PokerRoll) and table.mapping.adjust:
            others = [each for each in sheets if each is not table.sheet]
            suggestion.format.read(table, others, reading)
        else:
            read_table(table, reading)
    return tables


def fill(reading: Reading, suggestion: Suggestion, sheets: list[Sheet], options: Options) -> None:
    """The rows, and the file's own figures beside them."""
    tables = add_rows(reading, suggestion, sheets, options)
    _name_by_cells(suggestion.mappings, reading)
    if options.rows:
        reading.rules.append(_("Only rows %(rows)s were read.") % {"rows": options.rows})
    if "currency" in reading.unsaid:
        _note_number_formats(tables, reading, options)
    if reading.format in ("pokerroll", "poker_now"):
        return
    for _source, together in groupby(tables, key=lambda table: table.source):
        reconcile.check_totals(list(together), reading)
    if reading.format != "home_game":
        summaries = [each for each in sheets if each.name and each.name not in suggestion.logs]
        read = list({id(table.sheet): table.sheet for table in tables}.values())
        reconcile.find_starting_bankroll(summaries + read, reading, options)
        if len(read) == len(suggestion.logs):
            reconcile.add_from_summaries(summaries, reading, options)


def _on_several_sheets(mappings: list[Mapping]) -> bool:
    return len({mapping.grid.sheet.name for mapping in mappings}) > 1


def _with_sources(mappings: list[Mapping]) -> list[tuple[Mapping, str]]:
    several = _on_several_sheets(mappings)
    return [(mapping, mapping.grid.sheet.name if several else "") for mapping in mappings]


def _name_by_cells(mappings: list[Mapping], reading: Reading) -> None:
    """Give each row the digest of its cells, and put the rows in the order of the file."""
    seen: dict[str, int] = {}
    digests: dict[str, dict[int, str]] = {}
    for mapping, source in _with_sources(mappings):
        digests.setdefault(source, {}).update(fingerprints.cells_digests(mapping.grid, seen))
    for session in reading.sessions:
        session.cells = digests[session.source][session.row]
    for _row, together in groupby(reading.movements, key=lambda each: (each.source, each.row)):
        for number, movement in enumerate(together):
            movement.cells = f"{digests[movement.source][movement.row]}.{number}"
    order = {source: at for at, source in enumerate(digests)}
    lists: list[list[Any]] = [reading.problems, reading.sessions, reading.movements]
    for found in lists if mappings[1:] else lists[:1]:
        found.sort(key=lambda each: (order.get(each.source, -1), each.row))


def _note_number_formats(tables: list[Table], reading: Reading, options: Options) -> None:
    shown = {
        resolve_code(currency, options.currency)
        for table in tables
        for column in table.every(*MONEY)
        for currency in table.sheet.currencies.get(column.letter, ())
    }
    if len(shown) == 1:
        reading.shown_currency = shown.pop()
    elif shown:
        message = _(
            "The amounts are formatted in several currencies (%s), and read as one. "
            "If they differ, add a “Currency” column."
        )
        reading.rules.append(message % ", ".join(sorted(shown)))


def completed(reading: Reading, options: Options) -> Reading:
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
