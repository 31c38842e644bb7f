"""Tables above or below the log. The same cells may be results, their summary or deposits."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from sessions_log.reading import sections
from sessions_log.reading.cells import words
from sessions_log.reading.cells.dates import looks_like_date, names_month
from sessions_log.reading.cells.text import text_of, words_of
from sessions_log.reading.files.sheet import Sheet
from sessions_log.reading.headers import meanings_in, understand
from sessions_log.reading.options import Options, Unanswered
from sessions_log.reading.roles import COSTS, TRANSFERS, Role

_SUMMARY = re.compile(
    r"\b(?:summary|resum(?:o|en)|tota(?:ls?|is)|stats|best|worst|top|biggest|maiores|fechamento"
    r"|monthly|weekly|mensa(?:l|is)|(?:by|per|por) (?:month|week|day|m[eê]s|semana|dia))\b",
    re.IGNORECASE,
)


class Part(NamedTuple):
    """One header and what is under it."""

    header: int
    title: str
    names: list[str]
    meanings: frozenset[object]
    dated: list[int]
    moves_money: bool

    @property
    def series(self) -> tuple[object, ...]:
        """What the tables of January and February share, so that one answer serves both."""
        said = [word for word in words_of(self.title) if not (word.isdigit() or names_month(word))]
        return self.meanings, self.moves_money, *said


class Settled(NamedTuple):
    left_out: list[Part]
    question: Unanswered | None = None  # to be asked only if this sheet is chosen


def settle(sheet: Sheet, headers: list[int], options: Options) -> Settled:
    """Rename the amounts of the tables that are money moved, and give those to leave out."""
    if len(headers) < 2:
        return Settled([])
    ends = [*headers[1:], len(sheet.rows)]
    parts = [_part(sheet.rows, at, end) for at, end in zip(headers, ends, strict=True)]
    left_out = [part for part in parts if _is_no_log(part)]
    series: dict[object, list[Part]] = {}
    for part in parts:
        if part.dated and not _is_no_log(part):
            series.setdefault(part.series, []).append(part)
    if not series:
        return Settled([])
    # Shortest first, so that the log is usually the one that is left, and needs no question.
    groups = sorted(series.values(), key=lambda group: sum(len(part.dated) for part in group))
    logs = {group[0].header: group[0].meanings for group in groups if not group[0].moves_money}
    layouts = len(set(logs.values()))
    for group in groups:
        row = str(group[0].header + 1)
        place = f"{sheet.name}!{row}" if sheet.name else row
        answer = options.tables.get(place) or options.tables.get(row)
        if not answer and _is_doubtful(group, layouts) and set(logs) - {group[0].header}:
            return Settled(left_out, _question(group[0], place))
        if answer == "skip":
            left_out += group
        elif answer in _movements() and _has_one_amount(group[0]):
            for part in group:
                _rename(sheet.rows, part, _movements()[answer])
        else:
            continue
        logs.pop(group[0].header, None)
        layouts = len(set(logs.values()))
    return Settled(left_out)


def _part(rows: sections.Rows, header: int, end: int) -> Part:
    dated = [index for index in range(header + 1, end) if any(map(looks_like_date, rows[index]))]
    meant = meanings_in(rows[header])
    meanings = frozenset(Role.NET if each in sections.RESULTS else each for each in meant)
    moves_money = sections.holds_movements(rows[header]) or all(
        any(words.movement_in(text_of(cell)) for cell in rows[index]) for index in dated
    )
    names = [name for cell in rows[header] if (name := text_of(cell))]
    title = sections.title_of(rows, header)
    return Part(header, title, names, meanings, dated, moves_money)


def _is_no_log(part: Part) -> bool:
    """A header over no dates, or over one row of totals."""
    if (part.dated and part.moves_money) or not part.meanings.isdisjoint(COSTS + TRANSFERS):
        return False
    return not part.dated or (len(part.dated) == 1 and any(map(words.names_total, part.names)))


def _is_doubtful(group: list[Part], layouts: int) -> bool:
    first = group[0]
    if _SUMMARY.search(first.title):
        return True
    is_one_row = len(group) == len(first.dated) == 1  # which may be the log's totals
    has_buy_ins = not (first.meanings.isdisjoint(COSTS) or is_one_row)
    return layouts > 1 and not (first.moves_money or has_buy_ins)


def _movements() -> dict[str, str]:
    """Each answer with a header that means it."""
    return {
        "deposits": _("Deposits"),
        "withdrawals": _("Withdrawals"),
        "rakeback": _("Rakeback"),
        "expenses": _("Expenses"),
    }


def _has_one_amount(part: Part) -> bool:
    return sum(understand(name).meaning in sections.AMOUNTS for name in part.names) == 1


def _rename(rows: sections.Rows, part: Part, to: str) -> None:
    rows[part.header] = [
        sections.renamed(name, to) if understand(name).meaning in sections.AMOUNTS else name
        for name in map(text_of, rows[part.header])
    ]


def _question(part: Part, place: str) -> Unanswered:
    choices = {"sessions": _("Sessions")}
    if _has_one_amount(part):
        choices |= _movements() | {"deposits": _("Deposits, or withdrawals where negative")}
    choices["skip"] = _("A summary or something else: leave it out")
    name = part.title or ", ".join(part.names)
    return Unanswered(
        "table",
        _("This sheet has several tables. What is in “%(name)s”, at row %(row)s?")
        % {"name": name[:60], "row": place},
        {f"{place}={answer}": label for answer, label in choices.items()},
    )
