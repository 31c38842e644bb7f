from typing import Any

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from accounts.adapter import reset_link
from accounts.models import Player
from accounts.site_key import adopt_shared_key


class Command(BaseCommand):
    help = "Print a link with which a player chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--two-step-off", action="store_true", help="for a lost phone and codes"
        )

    def handle(self, *, name: str, two_step_off: bool, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        player = Player.objects.filter(username__iexact=name).first()
        if not player:
            raise CommandError(f"There is no player called {name}.")
        if two_step_off:
            Authenticator.objects.filter(user=player).delete()
        adopt_shared_key()
        self.stdout.write(f"Give {player} this link. It works once, for three days:")
        self.stdout.write(reset_link(player))
        if not settings.PUBLIC_URL:
            self.stdout.write("If they use another address or port, put that at its start.")
