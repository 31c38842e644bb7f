"""Making a token, and knowing it again."""

import hashlib
import secrets

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Player
from api.models import Token
from sessions_log.services.storage import writing

PREFIX = "pokerroll_"  # so that people and scanners can tell what a stray one is
MOST_TOKENS = 20


def issue(owner: Player, token: Token) -> str:
    """Store the token, and return its secret for the only time."""
    secret = PREFIX + secrets.token_hex(32)
    with writing(owner):
        mine = Token.objects.filter(owner=owner)
        if mine.filter(uuid=token.uuid).exists():
            raise ValidationError(
                _("This token was already made. If you missed it, revoke it and make another.")
            )
        if mine.count() >= MOST_TOKENS:
            raise ValidationError(_("You can have %d tokens. Revoke one first.") % MOST_TOKENS)
        token.owner, token.digest, token.made = owner, _digest(secret), owner.today()
        token.save()
    return secret


def recognise(secret: str) -> Token | None:
    valid = Token.objects.filter(digest=_digest(secret), owner__is_active=True)
    token = valid.select_related("owner").first()
    if token and token.last_used != (today := token.owner.today()):
        Token.objects.filter(pk=token.pk).update(last_used=today)
    return token


def _digest(secret: str) -> str:
    """A fast hash is enough: unlike a password, 256 random bits cannot be guessed."""
    return hashlib.sha256(secret.encode()).hexdigest()
