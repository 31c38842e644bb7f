"""Which links a player has, and which one a secret opens."""

import hashlib

from accounts.models import Player
from sessions_log.models import BackerLink, Stable
from sessions_log.queries.names import backer_named
from sessions_log.rules.words import folded

Scope = Stable | str  # what a link shows: a stable's statement, or the shares under a name


def digest_of(secret: str) -> str:
    """A fast hash is enough: unlike a password, 256 random bits cannot be guessed."""
    return hashlib.sha256(secret.encode()).hexdigest()


def link_with(secret: str) -> BackerLink | None:
    """The link that this secret opens today, or None."""
    found = BackerLink.objects.filter(digest=digest_of(secret), revoked=False)
    link = found.filter(owner__is_active=True).select_related("owner", "stable").first()
    if not link or has_expired(link):
        return None
    return link if link.stable or backer_named(link.owner, link.backer) else None


def has_expired(link: BackerLink) -> bool:
    """Its last day ends at midnight where the player is."""
    return link.last_day is not None and link.last_day < link.owner.today()


def links_of(owner: Player, scope: Scope | None = None) -> list[BackerLink]:
    """Those that are not revoked, latest first: of one scope, or else of every backer."""
    stable = scope if isinstance(scope, Stable) else None
    found = BackerLink.objects.filter(owner=owner, stable=stable, revoked=False)
    links = list(found.select_related("owner", "stable").reverse())
    if isinstance(scope, str):
        return [link for link in links if folded(link.backer) == folded(scope)]
    return links
