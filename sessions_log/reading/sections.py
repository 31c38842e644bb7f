"""A sheet with one table under another, such as cash games and then tournaments."""

from sessions_log.reading import limits
from sessions_log.reading.cells.dates import looks_like_date
from sessions_log.reading.cells.text import key_of, text_of, word_set
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.headers import meanings_in, understand
from sessions_log.reading.roles import COSTS, MONEY, TRANSFERS, Role
from sessions_log.reading.vocabulary import VAGUE_AMOUNTS, Vague

Rows = list[list[Cell]]
_AMOUNTS = frozenset({*MONEY, *VAGUE_AMOUNTS})
_PLAIN = word_set("amount value valor importe importo betrag montant")
_RESULTS = (Role.NET, Vague.RESULT)


def is_header(row: list[Cell]) -> bool:
    for cell in row:  # a loop, as this is asked of every row
        if not isinstance(cell, str) or cell[:1].isdigit():
            return False
    meanings = meanings_in(row)
    return bool(meanings & {Role.DATE, Role.START} and meanings & _AMOUNTS)


def name_after_titles(rows: Rows, headers: list[int]) -> None:
    """In a table entitled "Deposits", the "Amount" is a deposit and no result."""
    for index in headers:
        lines = (
            [cell for cell in row if cell != ""] for row in rows[max(index - 2, 0) : index][::-1]
        )
        above = next(filter(None, lines), [])
        if len(above) == 1 and understand(title := text_of(above[0])).meaning in TRANSFERS:
            rows[index] = [title if key_of(text_of(c)) in _PLAIN else c for c in rows[index]]


def blank_summaries(rows: Rows, headers: list[int]) -> list[int]:
    """Erase the tables that are shorter than the log and say less, such as its best days.

    Gives their dated rows.
    """
    if len({tuple(rows[index]) for index in headers}) < 2:
        return []
    ends = dict(zip(headers, [*headers[1:], len(rows)], strict=True))
    dated = {
        at: [index for index in range(at + 1, end) if any(map(looks_like_date, rows[index]))]
        for at, end in ends.items()
    }
    meanings = {at: meanings_in(rows[at]) for at in headers}
    detail = {at: (not each.isdisjoint(COSTS), len(each)) for at, each in meanings.items()}
    most = max(detail.values())
    length = sum(len(dated[at]) for at in headers if detail[at] == most)
    poorer = [
        at for at in headers if detail[at] < most and meanings[at].isdisjoint(COSTS + TRANSFERS)
    ]
    erased = [index for at in poorer for index in dated[at]]
    if len(erased) >= length:  # an older layout of the log
        return []
    for index in poorer + erased:
        rows[index] = []
    return erased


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
