"""Which sheets and tables are the log. The same cells may be results, their summary or deposits."""

import re
from collections import Counter

from django.utils.translation import gettext as _

from sessions_log.reading.cells import words
from sessions_log.reading.cells.text import text_of
from sessions_log.reading.dating import DATES
from sessions_log.reading.files.sheet import width_of
from sessions_log.reading.formats.pokerroll import PokerRoll
from sessions_log.reading.grid import Cells
from sessions_log.reading.headers import is_plain_amount, understand
from sessions_log.reading.mapping import Reason
from sessions_log.reading.options import ALL, SKIP
from sessions_log.reading.result import Problem
from sessions_log.reading.roles import COSTS, MOVED, TRANSFERS, Role
from sessions_log.reading.suggest import looks, names
from sessions_log.reading.suggest.answers import Answers
from sessions_log.reading.suggest.layout import Part, part_of
from sessions_log.reading.suggest.proposal import Proposal
from sessions_log.reading.vocabulary import AMOUNTS, Vague

_SUMMARY = re.compile(
    r"\b(?:summary|resum(?:o|en)|tota(?:ls?|is)|stats|best|worst|top|biggest|maiores|fechamento"
    r"|monthly|weekly|mensa(?:l|is)|(?:by|per|por) (?:month|week|day|m[eê]s|semana|dia))\b",
    re.IGNORECASE,
)
_ROLES = {
    "deposits": Role.DEPOSIT,
    "withdrawals": Role.WITHDRAWAL,
    "rakeback": Role.RAKEBACK,
    "expenses": Role.EXPENSES,
}


def likeness(parts: list[Part], answers: Answers) -> tuple[bool, ...] | None:
    """How like a log a sheet is, so that a chart's data or a draft loses. None without dates."""
    found = []
    for part in parts:
        proposal = Proposal(part.grid, Answers(answers.options))
        names.settle_dates(proposal)
        if dates := proposal.column(*DATES):
            unknown = filter(looks.numeric, proposal.open(None))
            has_money = proposal.meant(*AMOUNTS) or any(unknown)
            is_ours = isinstance(proposal.format, PokerRoll)  # its other sheets are no logs
            shown = not part.grid.sheet.hidden
            found.append((is_ours, bool(has_money), bool(dates.sample(1)), shown))
    return max(found, default=None)


def chosen_sheets(logs: list[list[Part]], answers: Answers) -> list[list[Part]]:
    titles, given = [parts[0].grid.sheet.name for parts in logs], answers.options.sheet
    # A sheet of deposits goes with the one of sessions.
    if sum(not all(map(_moves_money, parts)) for parts in logs) < 2 and not given:
        return logs
    message = _("Several sheets look like a log. Which should be imported?")
    only = _("Only “%(sheet)s”: leave out the rest")
    choices = {ALL: _("All of them")} | {title: only % {"sheet": title} for title in titles}
    # "All of them" holds for a workbook that has gained a sheet, and one sheet's name does not.
    takes_all = (given or answers.options.remembered.get("sheet")) == ALL
    topic = "sheet" if takes_all else "sheet:" + "|".join(titles)
    if given not in ("", ALL) and given.casefold() not in map(str.casefold, titles):
        if logs[1:]:
            answers.doubt(topic, "sheet", message, choices)
        return logs
    answer = answers.ask("sheet", message, choices, topic).casefold()
    return [
        each for each, title in zip(logs, titles, strict=True) if answer in (ALL, title.casefold())
    ]


def _amounts(part: Part) -> list[Cells]:
    return [each for each in part.grid.columns if each.header.meaning in AMOUNTS]


def _entitled(part: Part) -> Role | None:
    """In a table or a sheet entitled "Deposits", the "Amount" is a deposit and no result."""
    role = understand(part.title).meaning or understand(part.grid.sheet.name).meaning
    plain = any(is_plain_amount(each.label) for each in part.grid.columns)
    return role if plain and isinstance(role, Role) and role in MOVED else None


def _moves_money(part: Part) -> bool:
    meanings = {each.header.meaning for each in _amounts(part)}
    unknown = any(not each.header.meaning and looks.numeric(each) for each in part.grid.columns)
    if _entitled(part) or (meanings and meanings <= MOVED and not unknown):
        return True
    rows = (part.grid.row(index) for index in range(len(part.grid)))
    said = (row for row in rows if width_of(row) > 1)
    return all(any(words.movement_in(text_of(cell)) for cell in row) for row in said)


def _layout(part: Part) -> frozenset[object]:
    meanings = {each.header.meaning for each in part.grid.columns} - {None}
    return frozenset(Role.NET if each is Vague.RESULT else each for each in meanings)


def _rows(part: Part) -> list[int]:
    return [row for row in part.grid.row_numbers if width_of(part.grid.sheet.rows[row - 1]) > 1]


def proposals_for(parts: list[Part], answers: Answers, everywhere: list[Part]) -> list[Proposal]:
    """One for each table that is read. Tables of sessions with the same header are read as one."""
    has_rival = any(_amounts(each) and not _says_only_amount(each) for each in everywhere)
    kinds = _kinds(parts, answers, has_rival) if everywhere[1:] else {}
    alike: dict[tuple[Role | None, str], list[Part]] = {}
    left_out = []
    for part in parts:
        if (kind := kinds.get(part.name, "sessions")) == SKIP:
            left_out += _rows(part)
        else:
            role = _ROLES.get(kind) or _entitled(part)
            alike.setdefault((role, part.name.partition(":")[2]), []).append(part)
    proposals: list[Proposal] = []
    for (role, _header), (part, *more) in alike.items():
        if more:
            rows = sorted(row - 1 for each in (part, *more) for row in each.grid.row_numbers)
            part = part_of(part.grid.sheet, part.grid.header_row - 1, rows)
        proposal = Proposal(part.grid, answers, part.notices)
        reason = Reason.CHOSEN if part.name in kinds else Reason.HEADER
        for column in _amounts(part):
            if role and (len(_amounts(part)) == 1 or is_plain_amount(column.label)):
                proposal.settle(column, role, reason)
        if proposals:
            message = _("Another header starts here, and the rows below it are read by its names.")
            proposal.notice(None, message)
        proposals.append(proposal)
    message = _("This row was left out with its table. If it is a session, paste it apart.")
    for proposal in proposals[:1]:
        proposal.notices += [Problem(row, "", message) for row in left_out]
    return proposals


def _says_only_amount(part: Part) -> bool:
    return [is_plain_amount(each.label) for each in _amounts(part)] == [True]


def _kinds(parts: list[Part], answers: Answers, has_rival: bool) -> dict[str, str]:
    """By name, what each table holds that may be something other than it seems."""
    kinds = {}
    layouts = Counter(_layout(part) for part in parts if not _moves_money(part))
    # Shortest first, so that the log is usually the one that is left, and needs no question.
    for part in sorted(
        parts, key=lambda each: (not answers.given_for(each.grid), len(_rows(each)))
    ):
        sheet_name = "" if parts[1:] else part.grid.sheet.name  # names a sheet's only table
        topic, place, choices = f"table:{part.name}{sheet_name}", part.grid.place, _choices(part)
        answer = answers.given_for(part.grid)
        if answer not in choices:
            is_vague = has_rival and _says_only_amount(part) and not _moves_money(part)
            if not (is_vague or _is_doubtful(part, layouts)):
                continue
            answer = answers.kept.get(topic) or answers.options.remembered.get(topic)
        if answer in choices:
            answers.kept[topic] = answer
        elif not (_is_totals(part) and layouts[_layout(part)] == 1):
            name = part.title or sheet_name or ", ".join(each.label for each in part.grid.columns)
            message = _("This file has several tables. What is in “%(name)s”, at row %(row)s?")
            labels = {f"{place}={value}": label for value, label in choices.items()}
            answers.doubt(topic, "table", message % {"name": name[:60], "row": place}, labels)
        kinds[part.name] = answer if answer in choices else SKIP
        if kinds[part.name] != "sessions" and not _moves_money(part):
            layouts -= Counter([_layout(part)])
    return kinds


def _is_totals(part: Part) -> bool:
    named = any(words.names_total(each.label) for each in part.grid.columns)
    return named and len(_rows(part)) == 1 and _layout(part).isdisjoint(COSTS + TRANSFERS)


def _is_doubtful(part: Part, layouts: Counter[frozenset[object]]) -> bool:
    """`layouts` counts the tables that may still be sessions, by what their headers mean."""
    moves_money = _moves_money(part)
    if layouts.total() <= (0 if moves_money else 1):
        return False  # nothing else here is a log
    has_buy_ins = not _layout(part).isdisjoint(COSTS) and len(_rows(part)) > 1
    return bool(_SUMMARY.search(part.title)) or (
        len(layouts) > 1 and not (moves_money or has_buy_ins)
    )


def _choices(part: Part) -> dict[str, str]:
    moved = {
        "deposits": _("Deposits, or withdrawals where negative"),
        "withdrawals": _("Withdrawals"),
        "rakeback": _("Rakeback"),
        "expenses": _("Expenses"),
    }
    skip = {SKIP: _("A summary or something else: leave it out")}
    return {"sessions": _("Sessions")} | (moved if len(_amounts(part)) == 1 else {}) | skip
