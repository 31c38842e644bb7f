"""How a file writes its numbers, dates and times. Cells that disagree make it a question."""

import datetime as dt
import re
from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from sessions_log.reading.cells.amounts import TWO_READINGS, digits_in, doubtful_among, marks_in
from sessions_log.reading.cells.dates import Day, Moment
from sessions_log.reading.cells.lengths import as_dotted
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.fingerprints import row_digest
from sessions_log.reading.grid import Cells
from sessions_log.reading.mapping import Reason
from sessions_log.reading.options import SKIP
from sessions_log.reading.roles import MONEY, Role
from sessions_log.reading.suggest import looks
from sessions_log.reading.suggest.proposal import Proposal
from sessions_log.reading.vocabulary import AMOUNTS, Vague

_YEARS_OFFERED = 12
_BLANK_DATES_BY_ACCIDENT = 2
_LEFT_AS_TEXT = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d")
_MAY_BE_MONEY = {*AMOUNTS, None, Role.BANKROLL, Role.REBUYS_INCLUDED, Vague.STAKE, Vague.BEFORE}
_MAY_BE_MONEY |= {Vague.TIPS, Vague.OUTLAY, Vague.RAKE}


def decimal_mark(proposals: Sequence[Proposal]) -> tuple[str, bool]:
    """The mark that decides cells such as "1.500", and whether the file leaves no doubt of it."""
    columns = (column for each in proposals for column in each.meant(*_MAY_BE_MONEY))
    cells = [
        cell for c in columns if not c.header.measures and looks.numeric(c) for cell in c.distinct
    ]
    if not (doubtful := {*filter(TWO_READINGS.fullmatch, digits_in(doubtful_among(cells)))}):
        return ".", True
    proven, whole = marks_in(cells), list(filter(str.isdigit, digits_in(cells)))
    # No format writes 300 beside 1.500 for one and a half, and money has no third decimal.
    has_whole = whole or not all(isinstance(cell, str) for cell in cells)
    groups = has_whole and (len(doubtful) > 1 or any(each.endswith("0") for each in doubtful))
    implied = {"." if "," in each else "," for each in doubtful}
    if proven:
        conflict = groups and implied != proven and not proposals[0].format
        return min(proven), len(proven) == 1 and not conflict
    ungrouped = any(len(each) > 3 for each in whole)
    return min(implied), bool(groups) and len(implied) == 1 and not ungrouped


def take_decimal_mark(proposal: Proposal, mark: str, is_sure: bool) -> None:
    """Before any amount is looked at, so that no role depends on how its numbers are spelled."""
    earlier = "" if is_sure else proposal.options.remembered.get("decimal_mark")
    given = proposal.options.decimal_mark or earlier
    proposal.note(decimal_mark=given if given in (".", ",") else mark)


def confirm_decimal_mark(proposal: Proposal, is_sure: bool) -> None:
    """Once the roles are known, since only money makes it worth a question."""
    for column in proposal.grid.columns:
        in_doubt = proposal.reasons.get(column.label) is Reason.IN_DOUBT
        is_money = in_doubt or proposal.roles.get(column.label) in {*MONEY, Role.BANKROLL}
        if not (is_money and (doubtful := doubtful_among(column.distinct))):
            continue
        if is_sure and proposal.options.decimal_mark != SKIP:
            proposal.answers.kept["decimal_mark"] = proposal.notation.decimal_mark
            continue
        message = _(
            "“%(cell)s” under “%(column)s” can be read in two ways. How are numbers written?"
        )
        choices = {".": "1,234.50", ",": "1.234,50"}
        choices[SKIP] = _("Leave out the rows with such numbers")
        message %= {"cell": doubtful[0], "column": column.label}
        if proposal.answers.ask("decimal_mark", message, choices) == SKIP:
            proposal.leave_out_cells(column, set(doubtful))


def _written(proposal: Proposal) -> list[Moment]:
    """The dates whose numbers may be in either order. An end can tell the order for a start."""
    found: dict[tuple[int, ...], Moment] = {}
    for column in proposal.every(Role.DATE, Role.START, Role.END, Role.END_DATE):
        moments = proposal.moments(column).values()
        found |= {moment.numbers: moment for moment in moments if moment and moment.numbers}
    return list(found.values())


def _orders(written: list[Moment]) -> list[str]:
    """Those that the dates leave possible."""
    days = {order: [each.in_order(order) for each in written] for order in ("dmy", "mdy", "ymd")}
    pairs = list(zip(days["dmy"], days["mdy"], strict=True))
    proven = {"dmy" if dmy else "mdy" for dmy, mdy in pairs if bool(dmy) != bool(mdy)}
    is_decided = len(proven) == 1 or all(dmy == mdy for dmy, mdy in pairs)
    possible = [min(proven, default="dmy")] if is_decided else ["dmy", "mdy"]
    # 25/01/13, 25/01/14 and 25/01/17 are more likely one week than five years.
    if all(days["ymd"]) and 3 * _years_spanned(days["ymd"]) < _years_spanned(days[possible[0]]):
        possible.append("ymd")
    return possible


def _years_spanned(days: Sequence[Day | None]) -> int:
    years = [day[0] for day in days if day and day[0]]
    return max(years) - min(years) + 1 if years else 0


def settle_date_orders(proposals: Sequence[Proposal]) -> None:
    """A table that does not show its own order takes that of the file's other tables."""
    written = [_written(each) for each in proposals]
    of_all = _orders([moment for each in written for moment in each]) if written[1:] else []
    for proposal, moments in zip(proposals, written, strict=True):
        possible, given = _orders(moments), proposal.options.date_order
        if proposal.format and proposal.format.date_order:
            possible = [proposal.format.date_order]
        elif len(possible) > 1 == len(of_all):
            possible = of_all
        order = _ask_order(proposal, moments, possible) if possible[1:] else possible[0]
        order = given if given not in ("", SKIP) else order
        proposal.note(date_order=order)
        if any(each.in_order("dmy") != each.in_order("mdy") for each in moments):
            proposal.answers.kept.setdefault("date_order", order)


def _ask_order(proposal: Proposal, moments: list[Moment], possible: list[str]) -> str:
    def readings(moment: Moment | None) -> int:
        return len({moment.in_order(order) for order in possible} - {None}) if moment else 0

    example = "/".join(f"{number:02}" for number in max(moments, key=readings).numbers)
    message = _("Which comes first in a date such as %(date)s, the day or the month?")
    labels = {"dmy": _("Day first"), "mdy": _("Month first"), "ymd": _("Year first")}
    choices = {order: labels[order] for order in possible}
    choices[SKIP] = _("Leave out the rows with such dates")
    answer = proposal.answers.ask("date_order", message % {"date": example}, choices)
    if answer != SKIP:
        return answer
    column = proposal.dates
    found = proposal.moments(column)
    proposal.leave_out_cells(column, {cell for cell, each in found.items() if readings(each) > 1})
    return possible[0]


def settle_dates_and_times(proposal: Proposal) -> None:
    column = proposal.dates
    moments = proposal.moments(column)
    _settle_year(proposal, column, moments)
    _settle_blank_dates(proposal, column)
    _settle_swapped_dates(proposal, column)
    if proposal.roles[column.label] is Role.DATE:
        # One time on every row is midnight somewhere else, and a form's timestamp comes afterwards.
        times = {each.time if (each := moments[cell]) else None for cell in column.distinct}
        varies = len(column.cells) < 5 or len(times) > 1
        proposal.note(dates_give_start=varies and column.header.key != "timestamp")
    if not proposal.format:
        _settle_clock(proposal)
        _settle_dotted_hours(proposal)


def _settle_year(proposal: Proposal, column: Cells, moments: dict[Cell, Moment | None]) -> None:
    def day_of(cell: Cell) -> Day | None:
        return moment.in_order(proposal.notation.date_order) if (moment := moments[cell]) else None

    first = next(filter(None, map(day_of, column.distinct)), None)
    if first is None or first[0]:
        proposal.note(year=(first and first[0]) or proposal.notation.year)
        return
    this_year = timezone.localdate().year
    choices = {str(year): str(year) for year in range(this_year, this_year - _YEARS_OFFERED, -1)}
    choices[SKIP] = _("Leave out the rows with no year")
    message = _("The dates have no year. In which year is the first row?")
    # The answer holds for as long as the sheet begins with the same row.
    answer = proposal.answers.ask("year", message, choices, f"year:{row_digest(proposal.grid, 0)}")
    if answer == SKIP:
        yearless = {cell for cell in column.distinct if (day := day_of(cell)) and not day[0]}
        proposal.leave_out_cells(column, yearless)
    else:
        proposal.note(year=int(answer))


def _settle_blank_dates(proposal: Proposal, column: Cells) -> None:
    """Some write the date only on a day's first row, or merge its cells."""
    blanks, answer = column.cells.count(""), proposal.answers.given("blank_date")
    if blanks > _BLANK_DATES_BY_ACCIDENT and column.cells[0] != "":
        message = _("%(count)s rows have amounts but no date. When were they played?")
        choices = {"above": _("On the date above them"), SKIP: _("Leave them out")}
        answer = proposal.answers.ask("blank_date", message % {"count": blanks}, choices)
    proposal.note(dates_carry_down=answer == "above")


def _settle_swapped_dates(proposal: Proposal, column: Cells) -> None:
    """A spreadsheet set to the other order takes 03/04 the wrong way, and leaves 13/04 as text."""
    typed = [cell for cell in column.distinct if isinstance(cell, dt.date)]
    if any(cell.day > 12 for cell in typed) or all(cell.day == cell.month for cell in typed):
        return
    if any(isinstance(cell, str) and _LEFT_AS_TEXT.match(cell) for cell in column.distinct):
        message = _(
            "The spreadsheet understood only the dates up to the 12th, a sign that it swapped "
            "their day and month. Should they be swapped back?"
        )
        choices = {"yes": _("Swap them back"), "no": _("Leave them as they are")}
        choices[SKIP] = _("Leave out the rows with such dates")
        answer = proposal.answers.ask("swapped_dates", message, choices)
        proposal.note(swapped_dates=answer == "yes")
        if answer == SKIP:
            proposal.leave_out_cells(column, {cell for cell in typed if cell.day != cell.month})


def _settle_clock(proposal: Proposal) -> None:
    """From 9:00 to 1:00 is four hours where no row has an afternoon, an "am" or a "pm"."""
    start, end = proposal.column(Role.START), proposal.column(Role.END)
    if not (start and end):
        return
    starts, ends = proposal.moments(start), proposal.moments(end)
    wrapped: list[str] = []  # before any row that shows a 24-hour clock
    has_afternoon = False
    for first, last in zip(start.cells, end.cells, strict=True):
        began, ended = starts[first], ends[last]
        if began and ended and began.time is not None and ended.time is not None:
            hours = began.time.hour, ended.time.hour
            says_more = ended.is_a_day() or "m" in f"{first}{last}".lower()
            if has_afternoon := says_more or not 1 <= min(hours) <= max(hours) <= 12:
                break
            wrapped += [f"{text_of(first)}–{text_of(last)}"] * (ended.time < began.time)
    answer = proposal.answers.given("clock")
    if wrapped and (has_afternoon or len(wrapped) == 1):
        message = _("When does a session of %(times)s end?") % {"times": wrapped[0]}
        choices = {"24": _("On the next day: it is a 24-hour clock")}
        choices["12"] = _("Under 12 hours later: it is a 12-hour clock")
        choices[SKIP] = _("Leave out the end times")
        answer = proposal.answers.ask("clock", message, choices)
    elif wrapped and not answer:
        proposal.notice(end, _("No time is past 12:59, so lengths are read on a 12-hour clock."))
        answer = "12"
    proposal.note(twelve_hours=answer == "12")
    if answer == SKIP:
        _ignore(proposal, end)


def _ignore(proposal: Proposal, column: Cells) -> None:
    proposal.reopen(column)
    proposal.settle(column, Role.IGNORE, Reason.CHOSEN)


def _settle_dotted_hours(proposal: Proposal) -> None:
    """Hours written as on a clock but with a point, where 2.30 is two and a half."""
    if not (column := proposal.column(Role.HOURS)):
        return
    found = column.parsed(as_dotted)[0]
    clocks = {cell: each for cell in column.distinct if (each := found[cell]) and each[1]}
    if any(part > 59 or part % 1 for _hours, part in clocks.values()):
        return
    parts = [clocks[cell][1] for cell in column.cells if cell in clocks]
    quarters = sum(part in (15, 30, 45) for part in parts)
    rounded = all(part % 5 == 0 for part in parts) and quarters >= max(2, len(parts) / 2)
    answer = proposal.answers.given("hours")
    # Ten decimal fractions all stay under .60 once in 250 sheets.
    if rounded or len(set(parts)) >= 10:
        cell, (hours, part) = next(iter(clocks.items()))
        said = {"hours": hours, "minutes": round(part)}
        choices = {
            "minutes": _("%(hours)s h %(minutes)s min: those are minutes") % said,
            "decimal": _("%(hours)s h %(minutes)s min: that is a decimal number")
            % (said | {"minutes": round(part * 0.6)}),
            SKIP: _("Leave out the hours"),
        }
        message = _("How long is “%(cell)s” under “%(column)s”?")
        message %= {"cell": text_of(cell), "column": column.label}
        answer = proposal.answers.ask("hours", message, choices)
    proposal.note(dotted_minutes=answer == "minutes")
    if answer == SKIP:
        _ignore(proposal, column)
