"""The names and formats that a player has used, for suggestions and filters."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Count, Exists, OuterRef, QuerySet

from accounts.models import Player
from sessions_log.figures.ledger import Ints
from sessions_log.models import Movement, Session, Stake, Tag, Tagging, Wallet
from sessions_log.models.compiled import Compiled, Slot
from sessions_log.queries.balances import wallets_of
from sessions_log.queries.columns import grouped
from sessions_log.queries.ledger import owned_sessions
from sessions_log.queries.next_wallet import is_retired
from sessions_log.rules.words import folded

RECENT = 200
USUAL = 4  # games that fit above the form
_OF_SESSIONS = ("venue", "game", "stakes", "format")


class Names:
    """Each name with its number of rows. A kind of name is read when it is first used."""

    def __init__(self, owner: Player) -> None:
        self.owner = owner

    @cached_property
    def _of_sessions(self) -> dict[str, Counter[str]]:
        counts = {kind: Counter[str]() for kind in _OF_SESSIONS}
        for *names, count in _session_names.rows(self.owner.pk):
            for known, name in zip(counts.values(), names, strict=True):
                if name:
                    known[name] += count
        return counts

    @cached_property
    def venue(self) -> Counter[str]:
        return self._of_sessions["venue"] + Counter(dict(_movement_venues.rows(self.owner.pk)))

    @property
    def game(self) -> Counter[str]:
        return self._of_sessions["game"]

    @property
    def stakes(self) -> Counter[str]:
        return self._of_sessions["stakes"]

    @property
    def format(self) -> Counter[str]:
        return self._of_sessions["format"]

    @cached_property
    def tag(self) -> Counter[str]:
        found = _tags_in_use.rows(self.owner.pk)
        return Counter(name for (lines,) in found for name in lines.split("\n") if name)

    def suggestions(self) -> dict[str, list[str]]:
        return {
            kind: [name for name, _ in getattr(self, kind).most_common(RECENT)]
            for kind in ("venue", "game", "stakes", "tag")  # a format is picked, not typed
        }

    def known_spelling(self, kind: str, typed: str, current: Iterable[str] = ()) -> str:
        """The spelling already in use for this name, ignoring case and accents, or else `typed`.

        `current` is what the rows being edited have now. Retyping one of those corrects it.
        """
        known: Counter[str] = getattr(self, kind)
        if typed in known or folded(typed) in map(folded, current):
            return typed
        return next(
            (name for name, _ in known.most_common() if folded(name) == folded(typed)), typed
        )

    def known_tags(self, typed: Iterable[str], current: Collection[str] = ()) -> list[str]:
        return [self.known_spelling("tag", tag, current) for tag in typed]


def names_of(owner: Player) -> Names:
    return Names(owner)


@Compiled
def _session_names(owner: Slot) -> QuerySet[Any]:
    return Session.objects.filter(owner=owner).values_list(*_OF_SESSIONS).annotate(rows=Count("*"))


@Compiled
def _movement_venues(owner: Slot) -> QuerySet[Any]:
    venues = Movement.objects.filter(owner=owner).exclude(venue="").values_list("venue")
    return venues.annotate(rows=Count("*"))


@Compiled
def _tags_in_use(owner: Slot) -> QuerySet[Any]:
    """The sessions' tags, then the movements' `tag_lines`."""
    in_use = Exists(Tagging.objects.filter(tag=OuterRef("pk"), session__deleted=None))
    of_sessions = Tag.objects.filter(in_use, owner=owner).order_by().values_list("name")
    of_movements = Movement.objects.filter(owner=owner).exclude(tag_lines="")
    return of_sessions.union(of_movements.values_list("tag_lines")).order_by("name")


class CodedColumn(NamedTuple):
    """A column of text: each code is an index into `names`, or −1 for a blank."""

    names: list[str]
    codes: Ints


def _taggings(owner: Slot) -> QuerySet[Tagging]:
    return Tagging.objects.filter(tag__owner=owner)


def name_columns(owner: Player, ids: Ints) -> dict[str, CodedColumn]:
    """The venue, game and stakes of these sessions."""
    fields = ("venue", "game", "stakes")
    keys, rows, groups = grouped(owned_sessions, owner, fields, "id", ids)
    columns = {}
    for at, field in enumerate(fields):
        names = sorted({key[at] for key in keys} - {""})
        code_of = {name: code for code, name in enumerate(names)}
        codes = np.full(len(ids), -1)
        codes[rows] = np.array([code_of.get(key[at], -1) for key in keys], np.int64)[groups]
        columns[field] = CodedColumn(names, codes)
    return columns


def taggings_of(owner: Player, ids: Ints) -> tuple[Ints, CodedColumn]:
    """For each tag on each of these sessions: the session's index in `ids`, and the tag."""
    keys, rows, groups = grouped(_taggings, owner, ("tag__name",), "session", ids)
    return rows, CodedColumn([name for (name,) in keys], groups)


def backers_of(owner: Player) -> list[str]:
    return [name for (name,) in _backers.rows(owner.pk)]


def backer_named(owner: Player, typed: str) -> str:
    """The name as the player's shares spell it, or "" if none has it."""
    known = [name for name in backers_of(owner) if folded(name) == folded(typed)]
    return typed if typed in known else next(iter(known), "")


@Compiled
def _backers(owner: Slot) -> QuerySet[Any]:
    stakes = Stake.objects.filter(session__owner=owner, session__deleted=None)
    return stakes.order_by("backer").values_list("backer").distinct()


class _Played(NamedTuple):
    """Some columns of a session. Loading 200 whole ones takes longer than the rest of a save."""

    id: int
    sequence: int
    wallet_id: int
    kind: str
    live: int
    venue: str
    game: str
    stakes: str
    big_blind: int | None
    name: str
    buy_in: int | None
    entries: int

    def as_session(self, wallet: Wallet) -> Session:
        """The session, with its other fields deferred."""
        values = self._asdict() | {"live": bool(self.live)}
        names = [each.attname for each in Session._meta.concrete_fields if each.attname in values]
        session = Session.from_db("default", names, [values[name] for name in names])
        session.wallet = wallet
        return session


@Compiled
def _recent_games(owner: Slot) -> QuerySet[Any]:
    recent = Session.objects.filter(owner=owner).order_by("-position", "-sequence")
    return recent.values_list(*_Played._fields)[:RECENT]


def usual_games(owner: Player) -> list[Session]:
    """The latest session of each game: the last one entered, then the most played of late."""
    recent = map(_Played._make, _recent_games.rows(owner.pk))
    games: dict[tuple[object, ...], list[_Played]] = {}
    for each in sorted(recent, key=lambda played: -played.sequence):
        stakes = "" if each.kind == Session.Kind.TOURNAMENT else each.stakes
        key = (each.kind, each.live, each.venue, each.game, stakes, each.wallet_id)
        games.setdefault(key, []).append(each)
    wallets = {wallet.pk: wallet for wallet in wallets_of(owner)}
    current = [each for each in games.values() if not is_retired(wallets[each[0].wallet_id], owner)]
    last, others = current[:1], current[1:]
    usual = [played[0] for played in last + sorted(others, key=len, reverse=True)][:USUAL]
    return [each.as_session(wallets[each.wallet_id]) for each in usual]
