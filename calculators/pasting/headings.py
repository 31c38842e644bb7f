"""A table of stacks whose heading says which column holds them."""

import csv
import re
from itertools import groupby

from django.utils.translation import gettext as _

from calculators.pasting.stack_lines import (
    LONGEST_LINE,
    Entry,
    cell,
    is_bare_stack,
    is_name,
    unclear,
)
from calculators.pasting.tokens import Reader, is_number, refusal

_CHIPS = re.compile(r"\b(?:chips?|chipcount|stacks?|fichas)\b", re.I)
_NOT_CHIPS = re.compile(r"%|\b(?:bbs?|blinds|avg|average|médi[oa]|start\w*|inicia\w+|rank)\b", re.I)
_NAME = re.compile(r"\b(?:name|player|nick\w*|user\w*|nome|jogadora?|apelido)\b", re.I)


def entries(lines: list[str], reader: Reader) -> list[Entry] | None:
    """None when the heading does not settle it, and each line must speak for itself."""
    if not lines or max(map(len, [reader.heading, *lines])) > LONGEST_LINE:
        return None
    mark = next((mark for mark in "\t|," if mark in reader.heading), " ")
    head = reader.heading.split() if mark == " " else _cells(reader.heading, mark)
    columns = [at for at, title in enumerate(head) if _CHIPS.search(title)]
    if len(columns) > 1:
        columns = [at for at in columns if not _NOT_CHIPS.search(head[at])]
    if len(columns) != 1 or len(head) < 2:
        return None
    rows = [_cells(line, mark) for line in lines]
    if all(len(row) == 1 for row in rows):
        return None
    if mark in " ," and any(len(row) != len(head) for row in rows):
        return None  # either mark may also stand inside a cell
    chips, title = columns[0], head[columns[0]]
    name = next((at for at, each in enumerate(head) if _NAME.search(each) and at != chips), None)
    if name is not None and _has_untitled_ranks(rows[0], name):
        head, chips, name = ["", *head], chips + 1, name + 1
    found = []
    for line, row in zip(lines, rows, strict=True):
        if len(row) == 1 and line is lines[-1] and is_bare_stack(line):
            reader.totals.append(f"Total {line}")
            continue
        if not _lines_up(row, rows[0], len(head), name):
            raise unclear(line)
        if chips >= len(row) or not is_bare_stack(row[chips]):
            raise refusal(_("There is no stack in “{text}”."), text=line)
        who = next(filter(is_name, filter(None, row)), "") if name is None else row[name]
        found.append((who, cell(row[chips].partition("(")[0])))
    reader.heading = ""
    reader.choice = _("The stacks were taken from the column “{text}”.").format(text=title[:40])
    return found


def _cells(line: str, mark: str) -> list[str]:
    if mark == ",":
        return [each.strip() for each in next(csv.reader([line], skipinitialspace=True))]
    if mark != " ":
        return [each.strip().strip('"') for each in line.strip(mark).split(mark)]
    cells: list[str] = []
    for are_numbers, run in groupby(cell(line).split(), is_number):
        words = list(run)
        cells += words if are_numbers else [" ".join(words)]
    return cells


def _has_untitled_ranks(row: list[str], name: int) -> bool:
    """An empty corner cell is lost when the text is trimmed."""
    return name == 0 and len(row) > 2 and row[0] == "1" and is_name(row[1])


def _lines_up(row: list[str], first_row: list[str], width: int, name: int | None) -> bool:
    """A short row will do if only its last cells were empty."""
    if len(row) >= width:
        return len(row) == width
    has_name = name is not None and name < len(row) and is_name(row[name])
    return has_name and is_number(row[0]) == is_number(first_row[0])
