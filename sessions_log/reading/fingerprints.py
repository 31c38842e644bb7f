"""Know a row again in a later file, however that file spells it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b

from sessions_log.reading.cells.text import key_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.grid import Grid
from sessions_log.reading.rows import Movement, Session

HEADERS_LENGTH = 9
_SAME_SITE = {"ggnetwork": "ggpoker", "gg": "ggpoker", "natural8": "ggpoker", "stars": "pokerstars"}
_key = lru_cache(maxsize=4096)(key_of)


def stamp(sessions: Iterable[Session], movements: Iterable[Movement]) -> None:
    """Give each row its digest and its count among identical rows, as in `9f3c…-2`."""
    seen: dict[str, int] = {}
    for session in sessions:
        session.fingerprint = _counted(_session_digest(session), seen)
    for movement in movements:
        name = digest(f"{movement.kind}|{movement.date}|{movement.amount}")
        movement.fingerprint = _counted(name, seen)


def _counted(name: str, seen: dict[str, int]) -> str:
    seen[name] = count = seen.get(name, 0) + 1
    return f"{name}-{count}"


def without_count(fingerprint: str) -> str:
    """The part that identical rows share."""
    return fingerprint.partition("-")[0]


def headers_digest(grid: Grid) -> str:
    # It begins with a letter, since a JSON key of digits alone is taken for an index.
    keys = filter(None, (column.header.key for column in grid.columns))
    return ("h" + digest("|".join(keys)))[:HEADERS_LENGTH]


def row_digest(grid: Grid, index: int) -> str:
    return digest("\x1f".join(map(str, grid.row(index)))) if len(grid) else ""


def cells_digests(grid: Grid, seen: dict[str, int]) -> dict[int, str]:
    """By row number, a name for the row that no answer can change: headers, cells and count."""
    headers = headers_digest(grid)
    texts = (_texts(column.distinct, column.cells) for column in grid.columns)
    rows = zip(grid.row_numbers, zip(*texts, strict=True), strict=True)
    return {number: _counted(headers + digest("\x1f".join(cells)), seen) for number, cells in rows}


def _texts(distinct: list[Cell], cells: Sequence[Cell]) -> Iterable[str]:
    return map({cell: str(cell) for cell in distinct}.__getitem__, cells)


def tournament_fingerprint(site: str, number: str) -> str:
    """That of a tournament known by its site and number, from whichever tracker."""
    return f"{_tournament_digest(site, number)}-1"


def digest_while_open(session: Session) -> str:
    """The part before the dash that this session had in a file saved before it ended."""
    return _session_digest(replace(session, cash_out=None))


def _tournament_digest(site: str, number: str) -> str:
    return digest(f"{_SAME_SITE.get(_key(site), _key(site))}|{number.lstrip('#0')}")


def _session_digest(session: Session) -> str:
    if session.site and session.number:
        return _tournament_digest(session.site, session.number)
    # Nothing that an option fills in, that a re-save rounds away or that players go back to edit.
    start = "" if session.start is None else session.start.hour * 60 + session.start.minute
    return digest(
        f"{session.date.toordinal()}|{start}|{_key(session.venue)}|{_key(session.name)}"
        f"|{session.buy_in}|{session.cash_out}|{session.result}"
    )


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()
