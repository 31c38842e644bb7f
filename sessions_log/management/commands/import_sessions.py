import json
import shlex
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from notation.currencies import to_amount
from sessions_log.reading import Options, Question, Reading, Refusal, Role, as_json, limits, read
from sessions_log.reading.as_json import summary
from sessions_log.reading.cells.currencies import code_of, settle
from sessions_log.reading.dating import zone_named

ANSWERS = {
    "player": "your name in a home game's sheet, or '*' if every row is yours",
    "date_order": "dmy (day first), mdy (month first) or ymd",
    "year": "the year of the first row, where dates have none",
    "decimal_mark": "'.' for 1,234.50 or ',' for 1.234,50",
    "sheet": "the sheet to read, or '*' for every one that is a log",
    "blank_cash_out": "open or lost",
    "blank_date": "above or skip",
    "swapped_dates": "yes if the spreadsheet swapped days and months as they were typed, or no",
    "unit": "cents or whole",
}
DATE_ORDERS = {"day": "dmy", "month": "mdy", "year": "ymd"}


class Command(BaseCommand):
    help = "Read a spreadsheet or a tracker's export."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="read, and save nothing")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
        unsaid = parser.add_argument_group("where the file does not say")
        unsaid.add_argument("--currency", help="a code such as BRL (default: USD)")
        unsaid.add_argument("--time-zone", help="a name such as America/Sao_Paulo")
        where = unsaid.add_mutually_exclusive_group()
        where.add_argument("--live", action="store_true", help="the default")
        where.add_argument("--online", action="store_true")
        answers = parser.add_argument_group("answers to its questions")
        for option, help in ANSWERS.items():
            answers.add_argument("--" + option.replace("_", "-"), help=help)
        answers.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="HEADER=ROLE",
            help=f"what a column holds, by header or letter; repeatable. Roles: {', '.join(Role)}",
        )

    def handle(self, *args: Any, **given: Any) -> None:
        if not given["dry_run"]:
            raise CommandError("This command only reads for now: add --dry-run.")
        reading = read_file(given["file"], options_from(given))
        self.report(reading, given["json"])
        if reading.question:
            raise CommandError(asked(reading.question))
        if not (reading.sessions or reading.movements or reading.starting_bankroll):
            raise CommandError("No row could be read.")

    def report(self, reading: Reading, in_json: bool) -> None:
        for problem in reading.problems:
            place = filter(None, (problem.source, f"row {problem.row}", problem.column))
            outcome = " The row is skipped." if problem.skipped else ""
            self.stderr.write(f"{', '.join(place)}: {problem.message}{outcome}")
        if in_json:
            self.stdout.write(json.dumps(as_json(reading), indent=1))
        elif not reading.question:
            self.stdout.write("\n".join(summary_lines(reading)))


def options_from(given: dict[str, Any]) -> Options:
    try:
        currency = code_of(given["currency"] or "USD")
    except ValueError:
        raise CommandError(f"--currency: {given['currency']} is not a currency code.") from None
    try:
        zone = zone_named(given["time_zone"]) if given["time_zone"] else ""
    except ValueError:
        raise CommandError(f"--time-zone: {given['time_zone']} is not a time zone.") from None
    options = Options(settle(currency, "USD"), not given["online"], zone)
    order = (given["date_order"] or "").lower()
    given = given | {"date_order": DATE_ORDERS.get(order.removesuffix("first").rstrip("-_"), order)}
    answers = [(option, given[option]) for option in ANSWERS if given[option]]
    for option, value in answers + [("column", each) for each in given["column"]]:
        try:
            options = options.answered(option, value)
        except ValueError as error:
            raise CommandError(f"--{option.replace('_', '-')}: {error} See --help.") from None
    return options


def read_file(path: Path, options: Options) -> Reading:
    try:
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return read(file.read(limits.BYTES + 1), options)
    except OSError as error:
        raise CommandError(f"Cannot open {path}: {error.strerror}.") from None
    except Refusal as refusal:
        raise CommandError(str(refusal)) from None


def asked(question: Question) -> str:
    lines = [
        f"  {question.flag} {shlex.quote(value)}" + (f"  ({label})" if label != value else "")
        for value, label in question.choices
    ]
    return "\n".join([question.message, *(lines or [f"  {question.flag} HEADER=ROLE"])])


def summary_lines(reading: Reading) -> list[str]:
    lines = [
        f"{name.replace('_', ' ')}: {_shown(value)}" for name, value in summary(reading).items()
    ]
    lines += [f"column {column.label}: {column.role}" for column in reading.columns]
    for check in reading.checks:
        verdict = "agrees" if check.agrees else f"ours is {check.ours}. {check.explanation}"
        lines.append(f"the file's {check.figure}, {check.theirs}: {verdict}")
    for each in reading.differences:
        lines.append(
            f"row {each.row}: net {to_amount(each.theirs)}, adds up to {to_amount(each.ours)}"
        )
    if reading.unsaid:
        lines.append(f"not in the file: {', '.join(sorted(reading.unsaid)).replace('_', ' ')}")
    return lines + reading.rules


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{amount} {currency}" for currency, amount in value.items())
    return "-" if value is None else str(value)
