import shutil
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.utils import translation

from accounts.models import Player
from sessions_log.exporting import files, workbook
from sessions_log.forms.filters import FilterForm, whose_key
from sessions_log.queries.selection import ALL, OWN, Whose
from sessions_log.queries.stables import stables_of
from sessions_log.rules.words import folded


class Command(BaseCommand):
    help = "Write a player's log as a workbook or CSV, or their whole account as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="ending in .xlsx, .csv or .json")
        parser.add_argument("--user", required=True, metavar="NAME")
        languages = list(dict(settings.LANGUAGES))
        parser.add_argument("--language", choices=languages, help="default: the player's, else en")
        whose = (
            "for a player with a stable: own, all, or the stable's name "
            "(default: own for a workbook, all for CSV; JSON always holds everything)"
        )
        parser.add_argument("--whose", metavar="OWNER", help=whose)

    def handle(self, *, file: Path, user: str, language: str | None, **options: Any) -> None:
        ending = file.suffix.lower().removeprefix(".")
        if ending not in files.CONTENT_TYPES:
            raise CommandError("The file's name must end in .xlsx, .csv or .json.")
        call_command("migrate", interactive=False, verbosity=0)
        if not (player := Player.objects.filter(username__iexact=user).first()):
            raise CommandError(f"There is no player called {user}.")
        whose = _whose(player, ending, options["whose"])
        filters = FilterForm({"whose": whose_key(whose)}, player)
        try:
            # Written to a temporary file first, so that a failure cannot ruin an earlier export.
            with TemporaryFile() as made, translation.override(language or player.language or "en"):
                files.export(player, ending, made, filters)
                made.seek(0)
                with file.open("wb") as target:
                    shutil.copyfileobj(made, target)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except workbook.TooLong as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Wrote {file}.")
        with translation.override("en"):
            if scope := files.scope(player, whose):
                self.stdout.write(f"{scope}. --whose chooses, and a .json file holds everything.")


def _whose(player: Player, ending: str, asked: str | None) -> Whose:
    if not asked:
        return files.whose_in(ending, ALL)
    stables = stables_of(player)
    owners: dict[str, Whose] = {folded(each.name): each for each in stables}
    owners |= {OWN: OWN, ALL: ALL, **{whose_key(each): each for each in stables}}
    if not (whose := owners.get(folded(asked))):
        known = ", ".join([OWN, ALL, *map(str, stables)])
        raise CommandError(f"--whose: {player} has no stable called {asked}. Choose from: {known}.")
    if stables and files.whose_in(ending, whose) != whose:
        holds = "the whole account" if ending == "json" else "one owner's money"
        raise CommandError(f"--whose {asked}: a .{ending} file holds {holds}.")
    return whose
