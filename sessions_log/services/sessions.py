from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import Player
from notation import formatting
from sessions_log.models import Period, Rebuy, Session, Stake, Tag, Tagging
from sessions_log.rates.book import RateBook
from sessions_log.rules.words import folded
from sessions_log.services import checks, storage, tickets
from sessions_log.services.backer_links import revoke_before_reuse
from sessions_log.services.derive import derive_session
from sessions_log.services.draft import Draft
from sessions_log.services.wallets import main_wallet


def add_session(owner: Player, draft: Draft) -> Session:
    """Store a new session, unless its UUID shows that this is a retry."""
    with storage.writing(owner):
        copies = Session.with_deleted.filter(owner=owner, uuid=draft.session.uuid)
        if copies.exists():
            return copies.get()
        _store(owner, [draft])
        return draft.session


def save_session(owner: Player, draft: Draft) -> Session:
    save_sessions(owner, [draft])
    return draft.session


def save_sessions(owner: Player, drafts: Sequence[Draft]) -> None:
    """Store new and changed sessions with their parts, all or none."""
    with storage.writing(owner):
        _store(owner, drafts)


def _store(owner: Player, drafts: Sequence[Draft]) -> None:
    book = RateBook(owner)
    if without_wallet := [draft.session for draft in drafts if draft.session.wallet_id is None]:
        wallet = main_wallet(owner)
        for session in without_wallet:
            session.wallet = wallet
    for draft in drafts:
        draft.session.owner_id = owner.pk
        draft.periods.sort(key=attrgetter("start"))
        checks.refuse(checks.session_problems(draft))
        derive_session(draft, book)
    known = [draft.session.pk for draft in drafts if draft.session.pk]
    _check_settled(drafts, known)
    in_log = (draft for draft in drafts if not draft.session.deleted_id)  # not one being restored
    revoke_before_reuse(owner, (stake.backer for draft in in_log for stake in draft.backers))
    with tickets.syncing(owner, drafts):
        storage.store(owner, [draft.session for draft in drafts])
        _replace_parts(drafts, known)
        _tag(owner, drafts, known)
    if any(draft.backers for draft in drafts):
        owner.switch_on("uses_staking")


def _check_settled(drafts: Sequence[Draft], known: list[int]) -> None:
    """Once money has changed hands, refuse to change who it was with or its currency."""
    kept = {(stake.uuid, folded(stake.backer)) for draft in drafts for stake in draft.backers}
    sessions = {draft.session.pk: draft.session for draft in drafts}
    for ids in storage.chunks(known):
        settled = Stake.objects.filter(session__in=ids).exclude(handed_over=0)
        for stake in settled.annotate(currency=F("session__wallet__currency")):
            if (stake.uuid, folded(stake.backer)) not in kept:
                message = _("You have settled with %s here. Undo that on the backers’ page first.")
                raise ValidationError({"backers": message % stake.backer})
            if (session := sessions[stake.session_id]).currency != stake.currency:
                message = _(
                    "You settled the session of %(date)s with %(backer)s in %(currency)s. To "
                    "change its currency, undo that on the backers’ page first."
                )
                details = {"backer": stake.backer, "currency": stake.currency}
                details["date"] = formatting.day(session.date)
                raise ValidationError({"wallet": message % details})


def _replace_parts(drafts: Sequence[Draft], known: list[int]) -> None:
    """Store each list of periods, rebuys or backers that differs from the stored one."""
    model: Any
    for name, model in (("periods", Period), ("rebuys", Rebuy), ("backers", Stake)):
        fields = [each.attname for each in model._meta.concrete_fields if not each.primary_key]
        values_of, stored = attrgetter(*fields), defaultdict(list)
        for ids in storage.chunks(known):
            for pk, *values in model.objects.filter(session__in=ids).values_list(
                "session", *fields
            ):
                stored[pk].append(tuple(values))
        outdated, new = [], []
        for draft in drafts:
            pk, parts = draft.session.pk, getattr(draft, name)
            for part in parts:
                part.session_id = pk
            if list(map(values_of, parts)) != stored.get(pk, []):
                outdated += [pk] if pk in stored else []
                new += parts
        for ids in storage.chunks(outdated):
            model.objects.filter(session__in=ids).delete()
        storage.insert(new)


def _tag(owner: Player, drafts: Sequence[Draft], known: list[int]) -> None:
    wanted = {(draft.session.pk, name) for draft in drafts for name in draft.tags}
    for ids in storage.chunks(known):
        taggings = Tagging.objects.filter(session__in=ids).values_list("pk", "session", "tag__name")
        stored = {(session, name): pk for pk, session, name in taggings}
        for unwanted in storage.chunks([stored[each] for each in stored.keys() - wanted]):
            Tagging.objects.filter(pk__in=unwanted).delete()
        wanted.difference_update(stored)
    if not (names := {name for _session, name in wanted}):
        return
    mine = Tag.objects.filter(owner=owner).values_list("name", "id")
    tags = dict(mine)
    if new := sorted(names - tags.keys()):
        storage.insert([Tag(owner=owner, name=name) for name in new])
        tags = dict(mine.all())
    storage.insert([Tagging(session_id=pk, tag_id=tags[name]) for pk, name in sorted(wanted)])
