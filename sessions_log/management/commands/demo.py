import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import transaction

from accounts.players import add_player
from sessions_log import demo

MOST_SESSIONS = 1_000_000


class Command(BaseCommand):
    help = "Create a player with made-up sessions, to look around."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--user", default="demo", help="default: demo")
        parser.add_argument("--password", help="default: a random one, which is printed")
        parser.add_argument("--sessions", type=int, default=300, help="0 makes an empty account")

    def handle(self, *, user: str, password: str | None, sessions: int, **options: Any) -> None:
        if not 0 <= sessions <= MOST_SESSIONS:
            raise CommandError(f"--sessions takes a number from 0 to {MOST_SESSIONS:,}.")
        call_command("migrate", interactive=False, verbosity=0)
        chosen = password or secrets.token_urlsafe(9)
        with transaction.atomic():
            try:
                player = add_player(user, chosen, is_demo=sessions > 0)
            except ValidationError as error:
                raise CommandError(f"{' '.join(error.messages)} Choose another --user.") from None
            if sessions:
                demo.fill(player, sessions)
        self.stdout.write(f"Created {user}, with {sessions:,} made-up sessions.")
        if not password:
            self.stdout.write(f"The password is {chosen}")
