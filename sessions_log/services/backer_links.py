"""Making and revoking the links that let a backer look."""

import datetime as dt
import secrets
from collections.abc import Iterable
from contextvars import ContextVar
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Player
from sessions_log.models import BackerLink, Stable
from sessions_log.queries.backer_links import Scope, digest_of, has_expired, links_of
from sessions_log.queries.names import backer_named, backers_of
from sessions_log.rules.words import folded
from sessions_log.services import checks, storage

MOST_LINKS = 20  # for one stable or backer
# Collects the ids of the links that `revoke_before_reuse` ends, so that the player can be told.
revoked_on_reuse: ContextVar[list[int]] = ContextVar("revoked_on_reuse")


def make_link(owner: Player, scope: Scope, last_day: dt.date | None, uuid: UUID) -> str:
    """Store a link and return its secret, which cannot be recovered later."""
    secret = secrets.token_hex(32)
    link = BackerLink(owner=owner, uuid=uuid, digest=digest_of(secret), last_day=last_day)
    with storage.writing(owner):
        if isinstance(scope, Stable):
            link.stable = Stable.objects.filter(owner=owner, pk=scope.pk).first()
        else:
            link.backer = backer_named(owner, scope)
        if not (link.stable or link.backer):
            raise storage.Stale
        checks.refuse(_problems(link, scope))
        link.save()
    return secret


def _problems(link: BackerLink, scope: Scope) -> checks.Problems:
    if BackerLink.objects.filter(owner=link.owner, uuid=link.uuid).exists():
        message = _("This link was already made. If you missed it, revoke it and make another.")
        raise ValidationError(message)
    if len(links_of(link.owner, scope)) >= MOST_LINKS:
        raise ValidationError(_("You can have %d links here. Revoke one first.") % MOST_LINKS)
    if link.last_day and link.last_day < link.owner.today():
        yield "last_day", _("That day has passed. Choose today or later, or leave it blank.")


def revoke(owner: Player, links: Iterable[BackerLink]) -> None:
    with storage.writing(owner):
        mine = BackerLink.objects.filter(owner=owner)
        mine.filter(pk__in=[link.pk for link in links]).update(revoked=True)


def revoke_before_reuse(owner: Player, names: Iterable[str]) -> None:
    """Call it before storing shares. A name that no share has now may be somebody else's next."""
    if (coming := set(map(folded, names))) and (links := links_of(owner)):
        fresh = coming - set(map(folded, backers_of(owner)))
        if ended := [link for link in links if folded(link.backer) in fresh]:
            revoke(owner, ended)
            revoked_on_reuse.get([]).extend(link.pk for link in ended if not has_expired(link))
