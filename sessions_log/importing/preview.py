"""What the preview page shows of a reading and its plan."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from heapq import nsmallest
from operator import attrgetter
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from design import tables
from notation import formatting
from notation.currencies import to_amount
from notation.filters import result
from sessions_log import reading
from sessions_log.importing import hand_totals
from sessions_log.importing.assign_wallets import site_of
from sessions_log.importing.changes import Change
from sessions_log.importing.differences import MONEY, label_of
from sessions_log.importing.forms import ChoicesForm
from sessions_log.importing.owners import Destination
from sessions_log.importing.planning import Plan
from sessions_log.models import FORMAT_LABELS, Category, Movement, Session
from sessions_log.queries.real_balances import ARROW
from sessions_log.queries.selection import ALL as ALL_PLAY
from sessions_log.reading import (
    Check,
    Column,
    Doubt,
    Problem,
    Question,
    Reading,
    role_labels,
    totals,
)
from sessions_log.reading.files.text import ENCODINGS
from sessions_log.reading.options import ALL
from sessions_log.reading.records import Records
from sessions_log.reading.result import FromSites, Layout
from sessions_log.reading.rows import FileRow

FIRST_ROWS = 8
LISTED = 200  # problems, and rows that differ
MOST_SITES = 30


class Line(NamedTuple):
    row: FileRow
    title: str
    session: reading.Session | None = None
    seconds: int | None = None


class Pair(NamedTuple):
    """A new row beside the stored one that it looks like, each with its net or amount."""

    line: Line
    cents: int | None
    stored: Session | Movement
    stored_cents: int | None


class Compared(NamedTuple):
    check: Check
    label: str
    theirs: str
    ours: str


class Menu(NamedTuple):
    """A drop-down whose choices are answers."""

    label: str
    option: str
    choices: Iterable[tuple[str, str]]
    chosen: str


def of_reading(found: Reading) -> dict[str, Any]:
    """Several sheets share one choice for columns with the same header."""
    by_label: dict[str, Column] = {}
    for column in found.columns:
        by_label.setdefault(column.label, column)
    answered = [
        Menu(_named(question), question.option, question.choices, value)
        for question, value in found.answered
        if question.option != "sheet"
    ]
    return {
        "columns": [(column, found.reasons[label]) for label, column in by_label.items()],
        "roles": role_labels().items(),
        "doubts": [_doubt(each, by_label) for each in found.doubts],
        "answered": answered,
        "menus": list(_menus(found.layout)) if found.layout else [],
    }


def _named(question: Question) -> str:
    return f"{question.source}: {question.message}" if question.source else question.message


def _doubt(doubt: Doubt, columns: dict[str, Column]) -> tuple[Question, tuple[str, ...], list[Any]]:
    """The question, some cells of the column that it is about, and each choice with its nets."""
    question, nets = doubt
    column = columns.get(question.choices[0].value.rpartition("=")[0])
    samples = column.samples if column and question.option == "column" else ()
    priced = [(each, nets.get(each.value, {}).items()) for each in question.choices]
    return question._replace(message=_named(question)), samples, priced


def _menus(layout: Layout) -> Iterator[Menu]:
    if layout.sheets[1:]:
        sheets = [(ALL, _("All that look like a log")), *((name, name) for name in layout.sheets)]
        yield Menu(_("Sheet"), "sheet", sheets, layout.sheet)
    if layout.encoding:
        yield Menu(_("Text encoding"), "encoding", ENCODINGS.items(), layout.encoding)
    if layout.separator:
        names = {
            "comma": _("Comma"),
            "semicolon": _("Semicolon"),
            "tab": _("Tab"),
            "bar": _("Vertical bar"),
        }
        yield Menu(_("Separator"), "separator", names.items(), layout.separator)


def of_plan(plan: Plan, form: ChoicesForm) -> dict[str, Any]:
    found, owner = plan.stables_rows.kept, plan.owner
    sessions = found.sessions
    days = [session.date for session in sessions]
    new_wallets = [each for each in plan.wallets if not each.pk and each is not plan.places.main]
    shows_wallets = owner.uses_wallets or bool(new_wallets or found.from_sites or form.has_stables)
    sites = found.from_sites or FromSites(Records())
    asked = [name for name in ("currency", "time_zone") if name in found.unsaid]
    asked += ["where"] * ("live" in found.unsaid)
    problems = sorted(plan.problems, key=lambda each: not each.skipped)[:LISTED]
    named = any(row.wallet is not None for row in sessions[:1])
    asked += ["wallet"] * (len(form.wallets) > 1 and not named)
    owners, destinations = plan.owners, plan.owners.destinations
    doubted = {each.key for each in owners.in_doubt}
    parts = [e for e in owners.parts if e.key in doubted or plan.choices.sites.get(e.key)]
    other_sites = [site for site in _sites(plan) if site not in {each.site for each in parts}]
    return {
        "plan": plan,
        "sessions": len(sessions),
        "movements": len(found.movements),
        "closings": reverse("log", query={"q": ARROW, "whose": ALL_PLAY}),
        "owner_fields": form.owner_fields(parts),
        "destinations": destinations and _destinations(destinations),
        "outside_deals": [
            (count, each.wallet.stable) for each in destinations if (count := each.outside_the_deal)
        ],
        "open": sum(row.cash_out is None and row.result is None for row in sessions),
        "tournaments": sum(row.kind is reading.Kind.TOURNAMENT for row in sessions),
        "seconds": totals.hours(sessions) * 3600 or None,
        "nets": totals.net_by_currency(sessions).items(),
        "first_day": min(days, default=None),
        "last_day": max(days, default=None),
        "lines": _first_lines(found),
        "problems": [(each, _place(each)) for each in problems],
        "more_problems": max(0, len(plan.problems) - LISTED),
        "changes": [(_line(each.row), list(_changed(each))) for each in plan.changes[:LISTED]],
        "more_changes": max(0, len(plan.changes) - LISTED),
        "may_be_new": not all(each.is_sure for each in plan.changes),
        "pairs": _pairs(plan),
        "more_pairs": max(0, len(plan.doubles) - LISTED),
        "compared": [_compared(check, owner.currency) for check in _first_checks(found)],
        "differences": [
            (each, to_amount(each.theirs), to_amount(each.ours))
            for each in found.differences[:LISTED]
        ],
        "more_differences": max(0, len(found.differences) - LISTED),
        "unsaid": [form[name] for name in asked]
        + form.unsaid_by_sites(sites.zones, sites.currencies),
        "stakes": hand_totals.by_stakes(found),
        "skipped_hands": hand_totals.skipped(found),
        "rate_fields": form.rate_fields(plan.asked_rates, owner.currency),
        "site_fields": form.site_fields(other_sites if shows_wallets and not named else ()),
        "new_wallets": new_wallets,
        "offered": [each for each in plan.balances if not each.at_once],
        "taken": [each for each in plan.balances if each.at_once],
    }


def _destinations(destinations: list[Destination]) -> tables.Table:
    columns = [
        tables.Column(_("Whose money"), ""),
        tables.Column(_("Wallet"), ""),
        tables.Column(_("Rows")),
        tables.Column(_("Net"), "num lead"),
    ]
    rows = [
        (
            each.wallet.stable or _("My money"),
            each.wallet.title,
            formatting.number(len(each.rows)),
            result(each.net, each.wallet.currency),
        )
        for each in destinations
    ]
    return tables.Table(columns, rows)


def _place(problem: Problem) -> str:
    has_row = problem.row and not problem.column.startswith("#")
    row = f"{_('Row')} {formatting.number(problem.row)}" if has_row else ""
    return " · ".join(filter(None, [problem.source, row, problem.column]))


def _first_lines(found: Reading) -> list[Line]:
    rows: list[FileRow] = [*found.sessions[:FIRST_ROWS], *found.movements[:FIRST_ROWS]]
    return [_line(row) for row in nsmallest(FIRST_ROWS, rows, key=attrgetter("source", "row"))]


def _line(row: FileRow) -> Line:
    if isinstance(row, reading.Movement):
        return Line(row, str(Movement.Kind(row.kind).label))
    kind = _("Tournament") if row.kind is reading.Kind.TOURNAMENT else _("Cash game")
    what = row.name or f"{row.stakes} {row.game}".strip()
    clock = sum(int((end - start).total_seconds()) for start, end in row.periods)
    title = " · ".join(filter(None, [what or kind, row.venue]))
    return Line(row, title, row, row.duration or clock or None)


def _changed(change: Change) -> Iterator[tuple[str, str, str]]:
    """Each field's name, with its value in the log and in the file."""
    for name, values in change.fields.items():
        ours, theirs = (_shown(name, value, change.row.currency) for value in values)
        yield label_of(name), ours, theirs


def _shown(name: str, value: Any, currency: str) -> str:
    if value is None or value in ("", ()):
        return "–"
    if name in MONEY:
        return formatting.money(value, currency)
    shown: dict[str, Callable[[Any], object]] = {
        "date": formatting.day,
        "start_time": formatting.clock,
        "seconds": formatting.hours,
        "tags": ", ".join,
        "format": FORMAT_LABELS.get,
        "category": dict(Category.choices).get,
        "live": lambda live: _("Live") if live else _("Online"),
        "kind": lambda kind: dict(Session.Kind.choices + Movement.Kind.choices)[kind],
    }
    return str(shown.get(name, str)(value))


def _pairs(plan: Plan) -> list[Pair]:
    shown = plan.doubles[:LISTED]
    loaded: dict[type, dict[int, Any]] = {}
    for model in Session, Movement:
        ids = [each.stored.pk for each in shown if each.stored.model is model]
        loaded[model] = model.objects.filter(owner=plan.owner).in_bulk(ids)
    pairs = []
    for row, (model, pk, is_transfer) in shown:
        if stored := loaded[model].get(pk):
            if isinstance(row, reading.Session):
                cents = row.net, stored.net
            else:
                cents = row.amount, stored.transfer if is_transfer else stored.amount
            pairs.append(Pair(_line(row), cents[0], stored, cents[1]))
    return pairs


def _first_checks(found: Reading) -> list[Check]:
    if len(found.checks) <= MOST_SITES:
        return found.checks
    return sorted(found.checks, key=attrgetter("agrees"))[:MOST_SITES]


def _compared(check: Check, home: str) -> Compared:
    labels = {
        "sessions": _("Sessions"),
        "hours": _("Hours"),
        "net": _("Net"),
        "hourly": _("Hourly"),
        "bankroll": _("Bankroll"),
        "balance": _("Closing balance"),
    }

    def shown(value: Decimal) -> str:
        if check.figure in ("sessions", "hours"):
            return formatting.number(value, 2, trim=True)
        return formatting.money(value * 100, check.currency or home)

    return Compared(check, labels[check.figure], shown(check.theirs), shown(check.ours))


def _sites(plan: Plan) -> list[str]:
    counts = Counter(
        filter(None, map(site_of, plan.rows if plan.found.from_sites else plan.sessions))
    )
    return sorted(site for site, _count in counts.most_common(MOST_SITES))
