"""A sheet with one table under another, such as cash games and then tournaments."""

from sessions_log.reading import limits
from sessions_log.reading.cells.text import key_of, text_of, word_set
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.headers import meanings_in, understand
from sessions_log.reading.roles import MONEY, TRANSFERS, Role
from sessions_log.reading.vocabulary import VAGUE_AMOUNTS, Vague

Rows = list[list[Cell]]
AMOUNTS = frozenset({*MONEY, *VAGUE_AMOUNTS})
NETS = (Role.NET, Vague.RESULT)
_PLAIN = word_set("amount value valor importe importo betrag montant")
_MOVED = frozenset({*TRANSFERS, Role.RAKEBACK, Role.EXPENSES})


def is_header(row: list[Cell]) -> bool:
    for cell in row:  # a loop, as this is asked of every row
        if not isinstance(cell, str) or cell[:1].isdigit():
            return False
    meanings = meanings_in(row)
    return bool(meanings & {Role.DATE, Role.START} and meanings & AMOUNTS)


def holds_movements(header: list[Cell]) -> bool:
    amounts = meanings_in(header) & AMOUNTS
    return bool(amounts) and amounts <= _MOVED


def name_after_titles(rows: Rows, headers: list[int]) -> None:
    """In a table entitled "Deposits", the "Amount" is a deposit and no result."""
    for index in headers:
        if understand(title := title_of(rows, index)).meaning in _MOVED:
            names = map(text_of, rows[index])
            rows[index] = [renamed(name, title) if _is_plain(name) else name for name in names]


def title_of(rows: Rows, header: int) -> str:
    lines = (
        [cell for cell in row if cell != ""] for row in rows[max(header - 2, 0) : header][::-1]
    )
    above = next(filter(None, lines), [])
    return text_of(above[0]) if len(above) == 1 else ""


def _is_plain(name: str) -> bool:
    first, _space, unit = name.strip().partition(" ")
    return key_of(first) in _PLAIN and bool(not unit or understand(name).currency)


def renamed(name: str, to: str) -> str:
    """Keeps the currency of "Valor (R$)"."""
    currency = understand(name).currency
    return f"{to} ({currency})" if currency else to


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
        if wanted.meaning in NETS:
            same += [at for at, each in free.items() if each.meaning in NETS]
        if wanted.currency:
            same = [at for at in same if free[at].currency == wanted.currency]
        if not same:
            header.append(name)
        if len(header) > limits.COLUMNS:
            raise limits.too_many_cells()
        places.append(same[0] if same else len(header) - 1)
    return places
