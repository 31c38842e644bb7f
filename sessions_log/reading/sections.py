"""A sheet with one table under another, such as cash games and then tournaments."""

from sessions_log.reading import limits
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.headers import meanings_in, understand
from sessions_log.reading.roles import Role

Rows = list[list[Cell]]


def is_header(row: list[Cell]) -> bool:
    if not all(isinstance(cell, str) and not cell[:1].isdigit() for cell in row):
        return False
    meanings = meanings_in(row)
    return len(meanings) > 1 and not meanings.isdisjoint((Role.DATE, Role.START))


def align(rows: Rows, header: list[Cell], body: list[int]) -> list[int]:
    """Move the cells below each later header under the first, which gains any that it lacks.

    Gives the later headers that differed from it.
    """
    width = len(header)
    later = {index: tuple(rows[index]) for index in body if is_header(rows[index])}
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
        if wanted.currency:
            same = [at for at in same if free[at].currency == wanted.currency]
        if not same:
            header.append(name)
        if len(header) > limits.COLUMNS:
            raise limits.too_many_cells()
        places.append(same[0] if same else len(header) - 1)
    return places
