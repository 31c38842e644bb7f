"""Tables above or below the log. The same cells may be results, their summary or deposits."""

import re
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _

from sessions_log.reading import sections
from sessions_log.reading.cells import words
from sessions_log.reading.cells.dates import looks_like_date, names_month
from sessions_log.reading.cells.text import text_of, words_of
from sessions_log.reading.files.sheet import Sheet, width_of
from sessions_log.reading.headers import meanings_in, understand
from sessions_log.reading.options import Options, Unanswered
from sessions_log.reading.roles import COSTS, TRANSFERS, Role

Answers = dict[object, str]  # by `Part.series`, and shared by the sheets of one file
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
    end: int
    moves_money: bool

    @property
    def series(self) -> tuple[object, ...]:
        """What the tables of January and February share, so that one answer serves both."""
        said = [word for word in words_of(self.title) if not (word.isdigit() or names_month(word))]
        return self.meanings, self.moves_money, *said


class Classified(NamedTuple):
    left_out: dict[int, list[int]]  # rows, by their header
    question: Unanswered | None = None  # to be asked only if this sheet is chosen


def classify(sheet: Sheet, headers: list[int], options: Options, answers: Answers) -> Classified:
    """Rename the amounts of the tables that are money moved, and give those to leave out."""
    if len(headers) < 2:
        return Classified({})
    ends = [*headers[1:], len(sheet.rows)]
    parts = [_part(sheet.rows, at, end) for at, end in zip(headers, ends, strict=True)]
    series: dict[object, list[Part]] = {}
    for part in filter(lambda part: part.dated, parts):
        series.setdefault(part.series, []).append(part)
    left_out: dict[int, list[int]] = {
        part.header: [] for part in parts if series and _is_bare(part)
    }
    # Shortest first, so that the log is usually the one that is left, and needs no question.
    groups = sorted(series.values(), key=lambda group: sum(len(part.dated) for part in group))
    layouts = Counter(group[0].meanings for group in groups if not group[0].moves_money)
    for group in groups:
        first, row = group[0], str(group[0].header + 1)
        place = f"{sheet.name}!{row}" if sheet.name else row
        given = options.tables.get(place) or options.tables.get(row)
        if given and given in _choices(first):
            answer = answers[first.series] = given
        elif not _is_doubtful(group, layouts):
            continue
        elif _is_totals(group) and layouts[first.meanings] == 1:
            answer = "skip"
        elif not (answer := answers.get(first.series, "")):
            return Classified(left_out, _question(first, place))
        if answer == "sessions":
            continue
        for part in group:
            if answer == "skip":
                left_out[part.header] = _rows_of(sheet.rows, part)
            else:
                _rename(sheet.rows, part, _movements()[answer])
        layouts -= Counter([] if first.moves_money else [first.meanings])
    return Classified(left_out)


def _part(rows: sections.Rows, header: int, end: int) -> Part:
    dated = [index for index in range(header + 1, end) if any(map(looks_like_date, rows[index]))]
    meant = meanings_in(rows[header])
    meanings = frozenset(Role.NET if each in sections.NETS else each for each in meant)
    moves_money = sections.holds_movements(rows[header]) or all(
        any(words.movement_in(text_of(cell)) for cell in rows[index]) for index in dated
    )
    names = [name for cell in rows[header] if (name := text_of(cell))]
    title = sections.title_of(rows, header)
    return Part(header, title, names, meanings, dated, end, moves_money)


def _rows_of(rows: sections.Rows, part: Part) -> list[int]:
    """With those that have no date, down to the first gap or title after the last that has."""

    def is_row(index: int) -> bool:
        return width_of(rows[index]) > 1

    last = part.dated[-1]
    above = filter(is_row, range(part.header + 1, last + 1))
    return sorted({*part.dated, *above, *takewhile(is_row, range(last + 1, part.end))})


def _is_bare(part: Part) -> bool:
    """A summary's header, with no dates under it."""
    return not part.dated and part.meanings.isdisjoint(COSTS + TRANSFERS)


def _is_one_row(group: list[Part]) -> bool:
    return len(group) == len(group[0].dated) == 1


def _is_totals(group: list[Part]) -> bool:
    first = group[0]
    has_no_costs = first.meanings.isdisjoint(COSTS + TRANSFERS)
    return _is_one_row(group) and has_no_costs and any(map(words.names_total, first.names))


def _is_doubtful(group: list[Part], layouts: Counter[frozenset[object]]) -> bool:
    """`layouts` counts the groups that may still be sessions, by what their headers mean."""
    first = group[0]
    if layouts.total() <= (0 if first.moves_money else 1):
        return False  # nothing else here is a log
    if _SUMMARY.search(first.title):
        return True
    has_buy_ins = not (first.meanings.isdisjoint(COSTS) or _is_one_row(group))
    return len(layouts) > 1 and not (first.moves_money or has_buy_ins)


def _movements() -> dict[str, str]:
    """Each answer with a header that means it."""
    return {
        "deposits": _("Deposits"),
        "withdrawals": _("Withdrawals"),
        "rakeback": _("Rakeback"),
        "expenses": _("Expenses"),
    }


def _rename(rows: sections.Rows, part: Part, to: str) -> None:
    rows[part.header] = [
        sections.renamed(name, to) if understand(name).meaning in sections.AMOUNTS else name
        for name in map(text_of, rows[part.header])
    ]


def _choices(part: Part) -> dict[str, str]:
    choices = {"sessions": _("Sessions")}
    if sum(understand(name).meaning in sections.AMOUNTS for name in part.names) == 1:
        choices |= _movements() | {"deposits": _("Deposits, or withdrawals where negative")}
    return choices | {"skip": _("A summary or something else: leave it out")}


def _question(part: Part, place: str) -> Unanswered:
    name = part.title or ", ".join(part.names)
    return Unanswered(
        "table",
        _("This sheet has several tables. What is in “%(name)s”, at row %(row)s?")
        % {"name": name[:60], "row": place},
        {f"{place}={answer}": label for answer, label in _choices(part).items()},
    )
