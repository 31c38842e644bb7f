"""A sheet with one table under another, such as cash games and then tournaments."""

import re
from collections.abc import Iterable

from sessions_log.reading import limits
from sessions_log.reading.cells import words
from sessions_log.reading.cells.dates import looks_like_date, moment_of
from sessions_log.reading.cells.text import key_of, text_of, word_set
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.headers import meanings_in, understand
from sessions_log.reading.roles import COSTS, MONEY, TRANSFERS, Role
from sessions_log.reading.vocabulary import VAGUE_AMOUNTS, Vague

Rows = list[list[Cell]]
Day = tuple[object, ...]
_AMOUNTS = frozenset({*MONEY, *VAGUE_AMOUNTS})
_PLAIN = word_set("amount value valor importe importo betrag montant")
_MOVED = frozenset({*TRANSFERS, Role.RAKEBACK, Role.EXPENSES})
_SUMMARY = re.compile(
    r"\b(?:summary|resum(?:o|en)|totals|totais|records|recordes|best|worst|monthly|mensal)\b",
    re.IGNORECASE,
)
_RESULTS = (Role.NET, Vague.RESULT)


def is_header(row: list[Cell]) -> bool:
    for cell in row:  # a loop, as this is asked of every row
        if not isinstance(cell, str) or cell[:1].isdigit():
            return False
    meanings = meanings_in(row)
    return bool(meanings & {Role.DATE, Role.START} and meanings & _AMOUNTS)


def holds_movements(header: list[Cell]) -> bool:
    amounts = meanings_in(header) & _AMOUNTS
    return bool(amounts) and amounts <= _MOVED


def name_after_titles(rows: Rows, headers: list[int]) -> None:
    """In a table entitled "Deposits", the "Amount" is a deposit and no result."""
    for index in headers:
        if understand(title := _title(rows, index)).meaning in _MOVED:
            rows[index] = [_named(text_of(cell), title) for cell in rows[index]]


def _title(rows: Rows, header: int) -> str:
    lines = (
        [cell for cell in row if cell != ""] for row in rows[max(header - 2, 0) : header][::-1]
    )
    above = next(filter(None, lines), [])
    return text_of(above[0]) if len(above) == 1 else ""


def _named(name: str, title: str) -> str:
    """Keeps the currency of "Valor (R$)"."""
    first, _space, unit = name.strip().partition(" ")
    is_plain = key_of(first) in _PLAIN and (not unit or understand(name).currency)
    return f"{title} {unit}".strip() if is_plain else name


def blank_summaries(rows: Rows, headers: list[int]) -> list[int]:
    """Erase the tables that repeat the log, such as its best days. Gives their dated rows."""
    if len({tuple(rows[index]) for index in headers}) < 2:
        return []
    ends = dict(zip(headers, [*headers[1:], len(rows)], strict=True))
    dated = {
        at: [index for index in range(at + 1, end) if any(map(looks_like_date, rows[index]))]
        for at, end in ends.items()
        if not holds_movements(rows[at])
    }
    meanings = {at: meanings_in(rows[at]) for at in dated}
    detailed = {at for at in dated if not meanings[at].isdisjoint(COSTS + TRANSFERS)}
    longest = max(
        dated, key=lambda at: (len(dated[at]), at in detailed, len(meanings[at])), default=0
    )
    log = {at for at in dated if at in detailed or rows[at] == rows[longest]}
    others = [at for at in dated if at not in log]
    played = _days(rows[index] for at in log for index in dated[at]) if others else set()
    summaries = [at for at in others if _is_summary(rows, at, dated[at], played)]
    erased = [index for at in summaries for index in dated[at]]
    for index in summaries + erased:
        rows[index] = []
    return erased


def _is_summary(rows: Rows, header: int, dated: list[int], played: set[Day]) -> bool:
    """It says that it is one, or has no day of its own."""
    if any(words.movement_in(text_of(cell)) for index in dated for cell in rows[index]):
        return False
    names = [text_of(cell) for cell in rows[header] if cell != ""]
    return (
        bool(_SUMMARY.search(f"{_title(rows, header)} {names[0]}"))
        or (len(dated) == 1 and any(map(words.names_total, names)))
        or _days(rows[index] for index in dated) <= played
    )


def _days(rows: Iterable[list[Cell]]) -> set[Day]:
    """Each as all its readings, since the order of day and month is not yet known."""
    moments = (moment_of(cell) for cell in {next(filter(looks_like_date, row)) for row in rows})
    return {tuple(map(moment.in_order, ("dmy", "mdy", "ymd"))) for moment in moments if moment}


def align(rows: Rows, header: list[Cell], body: list[int], headers: set[int]) -> list[int]:
    """Move the cells below each later header under the first, which gains any that it lacks.

    Gives the later headers that differed from it.
    """
    width = len(header)
    later = {index: tuple(rows[index]) for index in body if index in headers}
    found = {names: _places(names, header) for names in dict.fromkeys(later.values())}
    if len(header) * len(body) > limits.CELLS:
        raise limits.too_many_cells()
    places = {index: found[names] for index, names in later.items()}
    moved = [index for index, each in places.items() if each != list(range(width))]
    order: list[int] = []
    for index in body if places else ():
        if index in places:
            order, rows[index] = places[index], []
        elif order:
            row: list[Cell] = [""] * len(header) + rows[index][len(order) :]
            for place, cell in zip(order, rows[index], strict=False):
                row[place] = cell
            rows[index] = row
    return moved


def _places(names: tuple[Cell, ...], header: list[Cell]) -> list[int]:
    places: list[int] = []
    for name in names:
        wanted = understand(text_of(name))
        free = {at: understand(text_of(each)) for at, each in enumerate(header) if at not in places}
        same = [at for at, each in free.items() if each.key == wanted.key]
        if isinstance(wanted.meaning, Role):
            same += [at for at, each in free.items() if each.meaning is wanted.meaning]
        if wanted.meaning in _RESULTS:
            same += [at for at, each in free.items() if each.meaning in _RESULTS]
        if wanted.currency:
            same = [at for at in same if free[at].currency == wanted.currency]
        if not same:
            header.append(name)
        if len(header) > limits.COLUMNS:
            raise limits.too_many_cells()
        places.append(same[0] if same else len(header) - 1)
    return places
