from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from pokerroll.backups.failures import explained
from pokerroll.backups.taking import back_up


class Command(BaseCommand):
    help = "Copy the whole site to one file. The site may be in use."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="an older backup of this name is replaced")

    def handle(self, *, file: str, **options: Any) -> None:
        target = Path(file).expanduser()
        with explained("No backup was made"):
            back_up(target)
        self.stdout.write(f"Backed up to {target} ({target.stat().st_size / 1e6:,.1f} MB).")
