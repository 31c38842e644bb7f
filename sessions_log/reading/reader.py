"""The way through: open the file, suggest a mapping, apply it, and check the result."""

from collections import Counter
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from sessions_log.reading import fingerprints, formats, reconcile, totals
from sessions_log.reading.apply.clock import own_rows
from sessions_log.reading.apply.steps import read_table
from sessions_log.reading.cells.currencies import resolve_code
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.dating import DATES
from sessions_log.reading.files.delimited import SEPARATORS, split_all
from sessions_log.reading.files.opening import Contents, open_file
from sessions_log.reading.files.sheet import Sheet
from sessions_log.reading.formats.pokerroll import PokerRoll
from sessions_log.reading.grid import Grid
from sessions_log.reading.limits import SHEETS, Refusal, wrong_kind
from sessions_log.reading.mapping import Mapping, Reason
from sessions_log.reading.options import ALL, SKIP, Options, Question
from sessions_log.reading.result import Column, Doubt, Layout, NoTable, Reading
from sessions_log.reading.roles import MONEY
from sessions_log.reading.suggest.layout import Part, parts_of
from sessions_log.reading.suggest.steps import Suggestion, suggest
from sessions_log.reading.table import Table

# A choice's net takes a reading of its own, so these limit how many are worked out.
_CHOICES_PRICED, _CELLS_PRICED = 150, 10_000_000


def read(data: bytes | str, options: Options | None = None) -> Reading:
    """Read a file's bytes, or pasted text. Raises `Refusal`, and nothing else."""
    return File(data).read(options or Options())


class Known(NamedTuple):
    """What tells that a file is like an earlier one, or is that one grown longer."""

    headers: str
    first_row: str
    last_row: str


class File:
    """A file that is opened once, and read with any number of options."""

    def __init__(self, data: bytes | str) -> None:
        self.data = data
        self._contents: dict[str, Contents] = {}
        self._sheets: dict[tuple[str, str], list[Sheet]] = {}
        self._parts: dict[tuple[str, ...], list[list[Part]]] = {}

    def contents(self, encoding: str = "") -> Contents:
        if encoding not in self._contents:
            self._contents = {encoding: open_file(self.data, encoding)}
        return self._contents[encoding]

    def known_by(self) -> Known | None:
        """By the tables that are found with no answers. None for a file that is no table."""
        if self._text_format(Options()):
            return None
        grids = [part.grid for parts in self._tables(Options()) for part in parts]
        if not (grids := [grid for grid in grids if len(grid)]):
            return None
        log = next((grid for grid in grids if _has_dates(grid)), grids[0])
        first, last = (fingerprints.row_digest(log, index) for index in (0, -1))
        return Known(
            fingerprints.headers_digest(log) if log.header_row else f"r{first}", first, last
        )

    def read(self, options: Options) -> Reading:
        if module := self._text_format(options):
            return _completed(module.read(self.contents(options.encoding).texts, options), options)
        try:
            suggestion = suggest(self._tables(options), options)
        except NoTable as refusal:
            _sheets, texts, encoding = self.contents(options.encoding)
            if texts and sum(mark in texts[0][1] for mark in SEPARATORS.values()) > 1:
                refusal.layout = Layout(encoding, self._split(options)[0].separator)
            raise
        reading = self._described(suggestion, options)
        if questions := list(suggestion.answers.open.values()):
            reading.question, reading.doubts = questions[0], self._priced(questions, options)
            return reading
        self._apply(suggestion, options, reading)
        return _completed(reading, options)

    def _text_format(self, options: Options) -> formats.TextFormat | None:
        texts = self.contents(options.encoding).texts
        known = (
            each for each in formats.TEXTS if any(each.recognises(text) for _name, text in texts)
        )
        return next(known, None)

    def _split(self, options: Options) -> list[Sheet]:
        if (key := (options.encoding, options.separator)) not in self._sheets:
            sheets, texts, _encoding = self.contents(options.encoding)
            if texts and not any(text.strip() for _name, text in texts):
                raise Refusal(_("The file is empty."))
            if len(texts) > SHEETS:
                raise wrong_kind()  # most likely hand histories
            self._sheets = {key: sheets + split_all(texts, options.separator)}
        return self._sheets[key]

    def _tables(self, options: Options) -> list[list[Part]]:
        key = options.encoding, options.separator, options.header_row, options.rows
        if key not in self._parts:
            self._parts = {key: [parts_of(sheet, *key[2:]) for sheet in self._split(options)]}
        return self._parts[key]

    def _described(self, suggestion: Suggestion, options: Options) -> Reading:
        format, mappings = suggestion.format, suggestion.mappings
        reading = Reading("home_game" if suggestion.has_players else "spreadsheet")
        if format:
            reading.format, reading.format_title = format.name, format.title
        reading.sheets = list(filter(None, suggestion.logs))
        reading.answered = list(suggestion.answers.answered.values())
        reading.answers = suggestion.answers.kept
        for mapping, source in zip(mappings, _sources(mappings), strict=True):
            for each in mapping.grid.columns:
                if not isinstance(format, PokerRoll) or format.is_listed(each):
                    samples = tuple(map(text_of, each.sample(3)))
                    reading.columns.append(
                        Column(each.label, each.letter, mapping.roles[each.label], samples, source)
                    )
                    reason = mapping.reasons.get(each.label, Reason.NO_MONEY)
                    reading.reasons.setdefault(each.label, reason.explained())
        first = mappings[0].grid
        reading.layout = Layout(
            self.contents(options.encoding).encoding,
            first.sheet.separator,
            first.header_row,
            ALL if any(_sources(mappings)) else first.sheet.name,
            tuple(filter(None, suggestion.dated)),
        )
        return reading

    def _priced(self, questions: list[Question], options: Options) -> list[Doubt]:
        """Each choice's net, with a stand-in for every other open answer."""
        cells = sum(
            len(part.grid) * len(part.grid.columns)
            for parts in self._tables(options)
            for part in parts
        )
        left, doubts = min(_CHOICES_PRICED, _CELLS_PRICED // max(cells, 1)), []
        for question in questions:
            nets: dict[str, dict[str, int]] = {}
            for value, _label in question.choices:
                if question.option == "year" and nets and value != SKIP:  # each gives the same
                    nets[value] = next(iter(nets.values()))
                elif (left := left - 1) >= 0:
                    with suppress(Refusal):
                        nets[value] = self._net(options.answered(question.option, value))
            doubts.append(Doubt(question, nets))
        return doubts

    def _net(self, options: Options) -> dict[str, int]:
        reading = Reading()
        self._rows(suggest(self._tables(options), options), options, reading)
        return totals.net_by_currency(reading.sessions)

    def _rows(self, suggestion: Suggestion, options: Options, reading: Reading) -> list[Table]:
        mappings = suggestion.mappings
        tables = [
            Table(own_rows(mapping, options), options, source)
            for mapping, source in zip(mappings, _sources(mappings), strict=True)
        ]
        for table in tables:
            if isinstance(suggestion.format, PokerRoll) and table.mapping.adjust:
                others = [
                    each for each in self._split(options) if each is not table.mapping.grid.sheet
                ]
                suggestion.format.read(table, others, reading)
            else:
                read_table(table, reading)
        return tables

    def _apply(self, suggestion: Suggestion, options: Options, reading: Reading) -> None:
        tables = self._rows(suggestion, options, reading)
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
            sheets = self._split(options)
            summaries = [each for each in sheets if each.name and each.name not in suggestion.logs]
            read = list({id(t.mapping.grid.sheet): t.mapping.grid.sheet for t in tables}.values())
            reconcile.find_starting_bankroll(summaries + read, reading, options)
            if len(read) == len(suggestion.logs):
                reconcile.add_from_summaries(summaries, reading, options)


def _has_dates(grid: Grid) -> bool:
    return any(column.header.meaning in DATES for column in grid.columns)


def _sources(mappings: list[Mapping]) -> list[str]:
    """Each table's sheet, where there are several."""
    names = [mapping.grid.sheet.name for mapping in mappings]
    return names if len(set(names)) > 1 else [""] * len(names)


def _name_by_cells(mappings: list[Mapping], reading: Reading) -> None:
    """Give each row the digest of its cells, and put the rows in the order of the file."""
    seen: dict[str, int] = {}
    digests: dict[str, dict[int, str]] = {}
    for mapping, source in zip(mappings, _sources(mappings), strict=True):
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
        for currency in table.mapping.grid.sheet.currencies.get(column.letter, ())
    }
    if len(shown) == 1:
        reading.shown_currency = shown.pop()
    elif shown:
        message = _(
            "The amounts are formatted in several currencies (%s), and read as one. "
            "If they differ, add a “Currency” column."
        )
        reading.rules.append(message % ", ".join(sorted(shown)))


def _completed(reading: Reading, options: Options) -> Reading:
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
