import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from accounts.players import add_player


class Command(BaseCommand):
    help = "Create an account, also where sign-up is closed, and print a link to set its password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *, name: str, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        try:
            add_player(name, secrets.token_urlsafe())
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        call_command("reset_password", name, stdout=self.stdout)
