"""What the `import_sessions` command prints."""

import shlex
from collections.abc import Iterator
from typing import Any

from notation.currencies import to_amount
from sessions_log.importing import hand_totals
from sessions_log.importing.account_file import AccountFile
from sessions_log.importing.choices import MINE, UPDATE
from sessions_log.importing.differences import MONEY, label_of
from sessions_log.importing.planning import Plan
from sessions_log.models import Stable
from sessions_log.own_files.account import SessionRecord
from sessions_log.reading import Doubt, Problem, Reading, Session, totals
from sessions_log.reading.as_json import unsaid
from sessions_log.rules.time import local

_NAMED = 20  # likely doubles, and changed rows
_MOST_NAMES = 60


def problem_line(problem: Problem) -> str:
    place = _place(problem.source, problem.row, problem.column)
    is_a_row = problem.row and not problem.column.startswith("#")
    skipped = f" {'The row' if is_a_row else 'It'} is skipped." * problem.skipped
    return f"{place}: {problem.message}{skipped}"


def _place(source: str, row: int, column: str = "") -> str:
    return ", ".join(filter(None, (source, f"row {row}" * bool(row and column[:1] != "#"), column)))


def asked(doubts: list[Doubt]) -> str:
    lines = []
    for question, nets in doubts:
        lines.append(": ".join(filter(None, [question.source, question.message])))
        if question.option == "player" and len(question.choices) > _MOST_NAMES:
            lines.append(f"  {question.flag} NAME")
            continue
        for value, label in question.choices:
            net = {code: to_amount(cents) for code, cents in nets.get(value, {}).items()}
            said = [label] * (label != value) + [f"net {_shown(net)}"] * bool(net)
            lines.append(f"  {question.flag} {shlex.quote(value)}  {'; '.join(said)}".rstrip())
    return "\n".join(lines)


def rates_asked(plan: Plan) -> str:
    flags = [f"  --rate {currency}=RATE" for currency in plan.missing_rates]
    question = f"Some rows have no known rate. What was one unit worth in {plan.owner.currency}?"
    return "\n".join([question, *flags])


def owners_asked(plan: Plan) -> str:
    lines = ["Some rows could be your own money or a stable's. Choose their wallet."]
    for part in plan.owners.in_doubt:
        lines.append(f"{part.site or 'No site'}, in {part.currency}:")
        fitting = (e for e in plan.places.wallets if e.pk and e.currency == part.currency)
        for name, stable in [(MINE, None), *((each.title, each.stable) for each in fitting)]:
            answer = shlex.quote(f"{part.key.strip()}={name}")
            lines.append(f"  --site-wallet {answer}  {_whose(stable)}")
    return "\n".join(lines)


def destinations(plan: Plan) -> Iterator[str]:
    for each in plan.owners.destinations:
        outside = each.outside_the_deal
        line = f"To {each.wallet.title}, as {_whose(each.wallet.stable)}: {len(each.rows)}."
        yield line + f" Dated outside the deal, but counted in it: {outside}." * bool(outside)


def _whose(stable: Stable | None) -> str:
    return f"the money of {stable}" if stable else "your own money"


def outcome(plan: Plan, saved: bool) -> dict[str, object]:
    return {
        "duplicates": plan.found.duplicates + plan.duplicates,
        "added": plan.added,
        "completed": len(plan.completions) + plan.grown,
        "removed": len(plan.sites.gone),
        "changed": len(plan.changes),
        "updated": plan.updated,
        "likely_doubles": len(plan.doubles),
        "skipped": plan.skipped,
        "saved": saved,
    }


def remarks(plan: Plan) -> Iterator[str]:
    yield from plan.stables_rows.remarks()
    yield from destinations(plan)
    yield from plan.on_closed_days
    for balance in plan.balances:
        if not balance.applies:
            wallet = balance.wallet
            of = f" of {wallet.title}, {_whose(wallet.stable)}," * plan.places.has_stables
            yield (
                f"The starting bankroll{of} stays {to_amount(balance.ours)} {wallet.currency}. "
                f"--replace-starting-bankroll makes it the file's {to_amount(balance.theirs)}."
            )
    if plan.choices.remembered:
        yield "Answers from an earlier import of such a file were used. --forget asks again."
    for each in plan.changes[:_NAMED]:
        fields = (
            f"{label_of(name)} {_value(name, ours)} in the log, {_value(name, theirs)} in the file"
            for name, (ours, theirs) in each.fields.items()
        )
        yield f"{_place(each.row.source, each.row.row)} has changed: {'; '.join(fields)}."
    if plan.left_as_they_were and plan.choices.changed != UPDATE:
        may_be_new = not all(each.is_sure for each in plan.changes)
        as_new = " --changed add takes them as new rows." if may_be_new else ""
        yield f"Changed in the file, and left as they were: {plan.left_as_they_were}."
        yield f"--changed update takes the file's.{as_new}"
    if plan.deleted and not plan.choices.deleted_too:
        yield f"Left out as deleted before: {plan.deleted}. --deleted-too adds them again."
    if plan.doubles:
        places = "; ".join(_place(each.row.source, each.row.row) for each in plan.doubles[:_NAMED])
        if len(plan.doubles) > _NAMED:
            places += f"; and {len(plan.doubles) - _NAMED} more"
        if plan.choices.skip_doubles:
            yield f"Left out as likely to be in the log already: {places}."
        else:
            yield f"These may be in the log already: {places}. --skip-doubles leaves them out."


def _value(name: str, value: Any) -> str:
    if value is None or value in ("", ()):
        return "blank"
    if name == "seconds":
        return f"{value / 3600:.2f}"
    return ", ".join(value) if name == "tags" else str(to_amount(value) if name in MONEY else value)


def account_summary(found: AccountFile) -> dict[str, object]:
    sessions = [each for each in found.account.sessions if not each.deleted]
    movements = [each for each in found.account.movements if not each.deleted]
    transfers = sum(each.kind in ("deposit", "withdrawal") for each in movements)
    start = next((each.starting_balance for each in found.account.wallets), None)
    return {
        "format": "pokerroll_json",
        "sessions": found.sessions,
        "tournaments": found.tournaments,
        "hands": sum(each.hands or 0 for each in sessions),
        "transfers": transfers + sum(bool(each.transfer) for each in sessions),
        "other_movements": found.movements - transfers,
        "duplicates": 0,
        "first_date": found.first_date and found.first_date.isoformat(),
        "last_date": found.last_date and found.last_date.isoformat(),
        "net": {code: str(to_amount(cents)) for code, cents in sorted(found.net.items())},
        "hours": str(totals.two_places(totals.hours(map(_timing, sessions)))),
        "starting_bankroll": None if start is None else str(to_amount(start)),
    }


def _timing(record: SessionRecord) -> Session:
    zone = record.time_zone
    ended = [(each.start, each.end) for each in record.periods if each.end is not None]
    periods = tuple((local(start, zone), local(end, zone)) for start, end in ended)
    names = "date", "time_zone", "duration", "cash_out", "result"
    same = {name: getattr(record, name) for name in names}
    start = periods[0][0].time() if periods else record.start_time
    return Session(row=0, currency="", start=start, periods=periods, **same)


def lines(figures: dict[str, object]) -> list[str]:
    return [f"{name.replace('_', ' ')}: {_shown(value)}" for name, value in figures.items()]


def details(reading: Reading) -> list[str]:
    reasons = reading.reasons
    said = [f"column {each.label}: {each.role}. {reasons[each.label]}" for each in reading.columns]
    for check in reading.checks:
        verdict = "agrees" if check.agrees else f"ours is {check.ours}. {check.explanation}"
        said.append(f"{check.source or 'the file'}'s {check.figure}, {check.theirs}: {verdict}")
    for row, theirs, ours, _source in reading.differences:
        said.append(f"row {row}: net {to_amount(theirs)}, adds up to {to_amount(ours)}")
    if names := unsaid(reading):
        said.append(f"not in the file: {', '.join(names).replace('_', ' ')}")
    if sites := reading.from_sites:
        said += [
            f"{site}'s times are taken as {zone or 'UTC'}" for site, zone in sites.zones.items()
        ]
        said += [f"screen name at {site}: {name}" for site, name in sites.screen_names.items()]
    if skipped := hand_totals.skipped(reading):
        said.append(f"left out: {', '.join(skipped)}")
    return said + reading.rules


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{amount} {currency}" for currency, amount in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else str(value)
