"""Making a player outside sign-up, changing their address, and removing them."""

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import Player


def add_player(name: str, password: str, is_demo: bool = False) -> Player:
    if Player.objects.filter(username__iexact=name).exists():
        raise ValidationError(f"There is already a player called {name}.")
    player = Player(username=name, is_demo=is_demo)
    player.set_password(password)
    player.full_clean()
    player.save()
    return player


@transaction.atomic
def set_email(player: Player, email: str) -> None:
    EmailAddress.objects.filter(user=player).delete()  # allauth's copy would still get reset links
    Player.objects.filter(pk=player.pk).update(email=email.lower())


@transaction.atomic
def remove(player: Player) -> None:
    """All that a player has cascades from their row. The lock keeps writers out meanwhile."""
    for locked in Player.objects.select_for_update().filter(pk=player.pk):
        locked.delete()
