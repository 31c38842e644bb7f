import shutil
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.utils import translation

from accounts.models import Player
from sessions_log.exporting import files, workbook


class Command(BaseCommand):
    help = "Write a player's log as a workbook or CSV, or their whole account as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="ending in .xlsx, .csv or .json")
        parser.add_argument("--user", required=True, metavar="NAME")
        languages = list(dict(settings.LANGUAGES))
        parser.add_argument("--language", choices=languages, help="default: the player's, else en")

    def handle(self, *, file: Path, user: str, language: str | None, **options: Any) -> None:
        ending = file.suffix.lower().removeprefix(".")
        if ending not in files.CONTENT_TYPES:
            raise CommandError("The file's name must end in .xlsx, .csv or .json.")
        call_command("migrate", interactive=False, verbosity=0)
        if not (player := Player.objects.filter(username__iexact=user).first()):
            raise CommandError(f"There is no player called {user}.")
        try:
            # Written to a temporary file first, so that a failure cannot ruin an earlier export.
            with TemporaryFile() as made, translation.override(language or player.language or "en"):
                files.export(player, ending, made)
                made.seek(0)
                with file.open("wb") as target:
                    shutil.copyfileobj(made, target)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except workbook.TooLong as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Wrote {file}.")
