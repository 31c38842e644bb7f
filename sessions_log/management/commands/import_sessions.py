import json
import re
from argparse import ArgumentParser
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError

from accounts.models import Player
from sessions_log.forms.fields import RateField
from sessions_log.importing import account_file, command_output
from sessions_log.importing.assign_wallets import site_of
from sessions_log.importing.choices import CHANGED, KEEP, MINE, Choices, part_key
from sessions_log.importing.paths import files_in, source_of
from sessions_log.importing.planning import Plan
from sessions_log.importing.saving import new_batch, save, save_account
from sessions_log.importing.watching import Watcher
from sessions_log.models import ImportBatch, Wallet
from sessions_log.reading import Reading, Refusal, Role, as_json
from sessions_log.reading.as_json import summary
from sessions_log.reading.cells.currencies import code_of, resolve_code
from sessions_log.reading.dating import zone_named
from sessions_log.reading.files.delimited import SEPARATORS
from sessions_log.reading.files.sources import name_of
from sessions_log.reading.files.text import ENCODINGS
from sessions_log.reading.options import ALL, TABLE_ANSWERS

ANSWERS = {
    "player": "your screen name, or your name in a home game's sheet ('*' if every row is yours)",
    "date_order": "dmy (day first), mdy (month first) or ymd",
    "year": "the year of the first row, where dates have none",
    "decimal_mark": "'.' for 1,234.50 or ',' for 1.234,50",
    "sheet": "the sheet to read, or '*' for every one that is a log",
    "blank_cash_out": "open, lost or skip",
    "blank_date": "above or skip",
    "hours": "decimal if 2.30 is 2 h 18 min, or minutes if it is 2 h 30 min",
    "swapped_dates": "yes if the spreadsheet swapped days and months as they were typed, or no",
    "clock": "12 if 9:00 to 1:00 is four hours, or 24",
    "unit": "cents or whole",
    "encoding": f"of a text file: {', '.join(ENCODINGS)}",
    "separator": f"of a text file: {', '.join(SEPARATORS)}",
    "header_row": "the row of the headers, or 0 if there is none",
    "rows": "the rows to read, as 5-40, 5- or -40",
}
DATE_ORDERS = {"day": "dmy", "month": "mdy", "year": "ymd"}


class Command(BaseCommand):
    help = "Import spreadsheets, trackers' exports, poker sites' files or an account's JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="PATH", nargs="+", type=Path, help="files or folders")
        parser.add_argument("--user", metavar="NAME", help="the account to import into")
        parser.add_argument("--dry-run", action="store_true", help="read, and save nothing")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
        parser.add_argument("--watch", action="store_true", help="keep the folders imported")
        unsaid = parser.add_argument_group("where the file does not say")
        unsaid.add_argument("--currency", help="a code such as BRL (default: the user's, else USD)")
        unsaid.add_argument("--time-zone", help="a name such as America/Sao_Paulo")
        where = unsaid.add_mutually_exclusive_group()
        where.add_argument("--live", action="store_true", help="the default")
        where.add_argument("--online", action="store_true")
        answers = parser.add_argument_group("answers to its questions")
        for option, help in ANSWERS.items():
            answers.add_argument("--" + option.replace("_", "-"), help=help)
        roles = f"what a column holds, by header or letter; repeatable. Roles: {', '.join(Role)}"
        kinds = f"what the table headed in that row holds; repeatable: {', '.join(TABLE_ANSWERS)}"
        rate = "what one unit is worth in the user's currency, on days with no known rate"
        changed = "rows that differ from the log: keep the log's, update it, or add them as new"
        repeatable: dict[str, Any] = {"action": "append", "default": []}
        answers.add_argument("--column", metavar="HEADER=ROLE", help=roles, **repeatable)
        answers.add_argument("--table", metavar="ROW=KIND", help=kinds, **repeatable)
        saving = parser.add_argument_group("in the account")
        switch = partial(saving.add_argument, action="store_true")
        saving.add_argument("--wallet", metavar="NAME", help="for the rows in its currency")
        switch("--wallet-per-site")
        of_site = f"a site's wallet, or '{MINE}' for your own money and not a stable's; repeatable"
        saving.add_argument("--site-wallet", metavar="SITE=NAME", help=of_site, **repeatable)
        saving.add_argument("--rate", metavar="CODE=RATE", help=rate, **repeatable)
        switch("--replace-starting-bankroll", help="not needed where it is 0")
        switch("--adopt-currency", help="an empty account takes the file's")
        switch("--deleted-too", help="add deleted rows again")
        switch("--skip-doubles", help="leave out rows that look like stored ones")
        saving.add_argument("--changed", choices=CHANGED, default=KEEP, help=changed)
        switch("--forget", help="ask again what was answered before")

    def handle(self, *args: Any, **given: Any) -> None:
        if not (given["user"] or given["dry_run"]):
            raise CommandError("Name the account with --user, or add --dry-run.")
        if not given["dry_run"]:
            call_command("migrate", interactive=False, verbosity=0)
        self.in_json = given["json"]
        owner = player_named(given["user"]) if given["user"] else None
        paths, choices = given["file"], choices_from(given, owner)
        name = name_of([path.resolve().name for path in paths])
        if given["watch"]:
            return self.watch(paths, name, choices, None if given["dry_run"] else owner)
        batch = new_batch(owner, name) if owner and not given["dry_run"] else None
        try:
            if not (sources := list(map(source_of, files_in(paths)))):
                raise CommandError("There are no files there.")
            if len(sources) == 1 and account_file.recognises(sources[0].start(1000)):
                self.import_account(account_file.read(sources[0].whole()), owner, batch)
            else:
                named = set(choices.sites)  # reading adds those that are remembered
                reading = choices.read(sources, owner)
                _check_sites(named, reading)
                self.import_rows(reading, choices, owner, batch)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None

    def watch(self, paths: list[Path], name: str, choices: Choices, owner: Player | None) -> None:
        if not owner or self.in_json:
            raise CommandError("--watch needs --user, and goes with neither --dry-run nor --json.")
        if stray := next((path for path in paths if not path.is_dir()), None):
            raise CommandError(f"--watch takes folders, and {stray} is not one.")

        def say(text: str) -> None:
            self.stdout.write(text)
            self.stdout.flush()

        say(f"Watching {', '.join(map(str, paths))}. Press Ctrl+C to stop.")
        with suppress(KeyboardInterrupt):
            Watcher(owner, name, choices, say, self.stderr.write).run([p.resolve() for p in paths])

    def import_rows(
        self, reading: Reading, choices: Choices, owner: Player | None, batch: ImportBatch | None
    ) -> None:
        plan, has_rows = None, bool(reading.rows)
        if owner and not reading.question:
            plan = save(batch, reading, choices) if batch else Plan(owner, reading, choices)
            reading = replace(plan.stables_rows.kept, problems=plan.problems)
        for problem in reading.problems:
            self.stderr.write(command_output.problem_line(problem))
        outcome = command_output.outcome(plan, saved=bool(batch and batch.pk)) if plan else {}
        if self.in_json:
            self.stdout.write(json.dumps(as_json(reading) | outcome, indent=1))
        elif not reading.question:
            figures = command_output.lines(summary(reading) | outcome)
            self.stdout.write("\n".join(figures + command_output.details(reading)))
        if reading.question:
            raise CommandError(command_output.asked(reading.doubts))
        if not (has_rows or reading.starting_bankroll or outcome.get("saved")):
            raise CommandError("No row could be read.")
        if plan and plan.missing_rates:
            raise CommandError(command_output.rates_asked(plan))
        if plan and plan.owners.in_doubt:
            raise CommandError(command_output.owners_asked(plan))
        for remark in command_output.remarks(plan) if plan else ():
            self.stderr.write(remark)

    def import_account(
        self, found: account_file.AccountFile, owner: Player | None, batch: ImportBatch | None
    ) -> None:
        figures = command_output.account_summary(found)
        if owner:
            plan = save_account(batch, found) if batch else account_file.plan(owner, found)
            saved = bool(batch and batch.pk)
            figures |= {"duplicates": plan.duplicates, "added": plan.new, "saved": saved}
            for remark in plan.remarks:
                self.stderr.write(remark)
        if self.in_json:
            self.stdout.write(json.dumps(figures | {"problems": [], "rows": []}, indent=1))
        else:
            self.stdout.write("\n".join(command_output.lines(figures)))


def player_named(name: str) -> Player:
    try:
        named = Player.objects.filter
        return (named(username=name) or named(username__iexact=name)).get()
    except (Player.DoesNotExist, Player.MultipleObjectsReturned):
        raise CommandError(f"There is no user named {name}.") from None
    except DatabaseError:
        raise CommandError("The database is not ready. Run `pokerroll migrate` first.") from None


def choices_from(given: dict[str, Any], owner: Player | None) -> Choices:
    choices = Choices(
        live=given["live"] if given["live"] or given["online"] else None,
        changed=given["changed"],
        forget=given["forget"],
        wallet_per_site=given["wallet_per_site"],
        rates=dict(map(_rate, given["rate"])),
        deleted_too=given["deleted_too"],
        skip_doubles=given["skip_doubles"],
        replace_bankroll=given["replace_starting_bankroll"],
        adopt_currency=given["adopt_currency"],
    )
    if given["currency"]:
        choices.currency = _currency("--currency", given["currency"])
        choices.site_currencies[ALL] = choices.currency
    try:
        choices.time_zone = zone_named(given["time_zone"]) if given["time_zone"] else ""
    except ValueError:
        raise CommandError(f"--time-zone: {given['time_zone']} is not a time zone.") from None
    if choices.time_zone:
        choices.site_zones[ALL] = choices.time_zone
    if given["wallet"] and owner:
        wallet = _wallet(owner, given["wallet"], choices.currency)
        choices.wallet, choices.currency = str(wallet.uuid), choices.currency or wallet.currency
    for each in given["site_wallet"]:
        choices.sites |= _site_wallet(owner, each) if owner else {}
    order = (given["date_order"] or "").lower()
    given = given | {"date_order": DATE_ORDERS.get(order.removesuffix("first").rstrip("-_"), order)}
    separators = {mark: name for name, mark in SEPARATORS.items()}
    given["separator"] = separators.get(given["separator"], given["separator"])
    answers = [(option, given[option]) for option in ANSWERS if given[option]]
    answers += [(option, each) for option in ("table", "column") for each in given[option]]
    for option, value in answers:
        try:
            choices.answer(option, value)
        except ValueError as error:
            raise CommandError(f"--{option.replace('_', '-')}: {error} See --help.") from None
    return choices


def _currency(flag: str, text: str) -> str:
    try:
        return resolve_code(code_of(text), "USD")
    except ValueError:
        raise CommandError(f"{flag}: {text} is not a currency code.") from None


def _rate(text: str) -> tuple[str, str]:
    code, _equals, rate = text.partition("=")
    try:
        return _currency("--rate", code), str(RateField(required=True).clean(rate))
    except ValidationError:
        raise CommandError(f"--rate: write {text} like USDT=5.40.") from None


def _wallets(owner: Player, flag: str, name: str) -> list[Wallet]:
    named = [each for each in Wallet.objects.filter(owner=owner) if each.title == name]
    if not named:
        raise CommandError(f"{flag}: {owner} has no wallet named {name}.")
    return named


def _wallet(owner: Player, name: str, currency: str) -> Wallet:
    named = _wallets(owner, "--wallet", name)
    return next((each for each in named if each.currency == currency), named[0])


def _site_wallet(owner: Player, text: str) -> dict[str, str]:
    """Entries of `Choices.sites`, from SITE=NAME or `SITE (USD)=NAME`."""
    if not (found := re.fullmatch(r"(.*?) ?(?:\(([A-Z0-9]+)\))?=(.+)", text)) or text[0] == "=":
        raise CommandError(f"--site-wallet: write {text} like GGPoker=NAME.")
    site, currency, name = found.groups()
    if name == MINE:
        return {part_key(site, currency) if currency else site: MINE}
    named = _wallets(owner, "--site-wallet", name)
    if not (fitting := [each for each in named if currency in (None, each.currency)]):
        raise CommandError(f"--site-wallet: {name} is not in {currency}.")
    return {part_key(site, each.currency): str(each.uuid) for each in fitting}


def _check_sites(named: set[str], reading: Reading) -> None:
    """A misspelled site would leave its rows in the usual wallet."""
    if named and not reading.question:
        parts = {(site_of(row), row.currency) for row in reading.rows}
        keys = {part_key(*each) for each in parts}
        if unknown := named - keys - {site for site, _currency in parts}:
            known = ", ".join(sorted(keys))
            raise CommandError(f"--site-wallet: no row is of {min(unknown)}. There are: {known}.")
