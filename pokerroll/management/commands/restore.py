from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from pokerroll.backups import restoring
from pokerroll.backups.failures import explained


class Command(BaseCommand):
    help = "Replace the whole site with a backup. Stop PokerRoll first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument(
            "--no-input", "--noinput", action="store_false", dest="interactive", help="do not ask"
        )

    def handle(self, *, file: str, interactive: bool, **options: Any) -> None:
        path = Path(file).expanduser()
        with explained("Nothing was restored"), restoring.prepared(path) as backup:
            players, sessions = count(backup.players, "player"), count(backup.sessions, "session")
            self.stdout.write(f"{path} is sound. It holds {players} and {sessions}.")
            if interactive:
                confirm()
            before = restoring.restore(backup)
        self.stdout.write(f"Restored. What it replaced is in {before}." if before else "Restored.")


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def confirm() -> None:
    try:
        answer = input("It will replace every player's data on this site. Type yes to go on: ")
    except (EOFError, KeyboardInterrupt):
        raise CommandError("Nothing was restored. In a script, add --no-input.") from None
    if answer.strip().lower() not in ("yes", "y"):
        raise CommandError("Nothing was restored.")
