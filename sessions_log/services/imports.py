"""Record what an import changed, and undo it. What the player has changed since is kept."""

import datetime as dt
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.working_copy import starts_over
from sessions_log.models import (
    BackerLink,
    Chop,
    Deletion,
    Goals,
    ImportBatch,
    Movement,
    Period,
    Row,
    Session,
    SiteRecord,
    Stable,
    Tag,
    Ticket,
    Wallet,
)
from sessions_log.queries.balances import is_untouched
from sessions_log.reading.stored import Packet
from sessions_log.services import currency, deletion, storage
from sessions_log.services.draft import Draft, drafts_of
from sessions_log.services.movements import save_movements
from sessions_log.services.sessions import save_sessions
from sessions_log.services.stables import remove_stable
from sessions_log.services.wallets import (
    is_used,
    main_wallet,
    needed_by,
    remove_wallet,
    save_wallet,
)

_MAIN = "main"  # the main wallet's key, since its id changes when an account file is loaded
_KINDS: tuple[tuple[Any, str], ...] = (Session, "completed"), (Movement, "movements")
_ROWS = {Session: "sessions", Movement: "movements"}
_UNTIMED = {"timed": False}


@contextmanager
def recording(batch: ImportBatch) -> Iterator[None]:
    """Wrap an import's writes in this. It stores the batch, and what changed besides its rows."""
    owner = batch.owner
    main_wallet(owner)
    home, uses_wallets, before = owner.currency, owner.uses_wallets, _starting_balances(owner)
    had = _unbatched_ids(owner)
    was_demo = owner.is_demo
    batch.save()
    yield
    batch.changes |= {
        "currency": home if home != owner.currency else "",
        "shows_wallets": owner.uses_wallets and not uses_wallets,
        "made_up": owner.is_demo and not was_demo,
        **{name: sorted(ids - had[name]) for name, ids in _unbatched_ids(owner).items()},
        "wallets": {
            key: {"before": before.get(key), "after": start["cents"]}
            for key, start in _starting_balances(owner).items()
            if key not in before or _balance(before[key]) != _balance(start)
        },
    }
    batch.save()


def _unbatched(owner: Player) -> dict[str, QuerySet[Any]]:
    """What an import can add that has no `batch` of its own, by its key in the batch's changes."""
    tables: dict[str, Any] = {
        "gifts": Ticket.with_deleted.filter(won_in=None),
        "chops": Chop.with_deleted,
        "stables": Stable.objects,
        "links": BackerLink.objects,
        "goals": Goals.objects,
    }
    return {name: rows.filter(owner=owner) for name, rows in tables.items()}


def _unbatched_ids(owner: Player) -> dict[str, set[int]]:
    return {
        name: set(rows.values_list("pk", flat=True)) for name, rows in _unbatched(owner).items()
    }


def _added(batch: ImportBatch, name: str) -> QuerySet[Any]:
    return _unbatched(batch.owner)[name].filter(pk__in=batch.changes.get(name, ()))


def overwrite(row: Row, fields: dict[str, Any]) -> dict[str, Any]:
    """Set a stored row's fields, without saving it. Gives what undoing that needs, as JSON."""
    changed = {name: value for name, value in fields.items() if getattr(row, name) != value}
    before = {name: _json_value(getattr(row, name)) for name in changed}
    for name, value in changed.items():
        setattr(row, name, value)
    after = {name: _json_value(value) for name, value in changed.items()}
    return {"id": row.pk, "before": before, "after": after}


def remove(batch: ImportBatch, sessions: list[int], movements: list[int]) -> None:
    """Delete the rows that have become part of others. They stay among the deleted rows.

    They lose their fingerprints, or a later import would take it that the player deleted them.
    """
    for (model, of), ids in zip(_KINDS, (sessions, movements), strict=True):
        for chunk in storage.chunks(ids):
            rows = model.objects.filter(pk__in=chunk)
            batch.changes[of] += [overwrite(it, {"fingerprint": ""}) | _UNTIMED for it in rows]
            rows.update(fingerprint="")
            if made := deletion.delete(batch.owner, **{_ROWS[model]: rows.all()}):
                batch.changes.setdefault("deletions", []).append(made.pk)


def keep_records(batch: ImportBatch, packets: Iterable[Packet]) -> None:
    records = (SiteRecord(owner=batch.owner, batch=batch, **each._asdict()) for each in packets)
    SiteRecord.objects.bulk_create(records, batch_size=100)


@starts_over
def join(earlier: ImportBatch | None, batch: ImportBatch) -> ImportBatch:
    """Make them one import if they follow each other on one day. Gives the one that is left."""
    if not earlier or earlier.local_day != batch.local_day:
        return batch
    with storage.writing(batch.owner, batch.added + batch.completed):
        last = list(ImportBatch.objects.filter(owner=batch.owner).order_by("-pk")[:2])
        if last != [batch, earlier] or batch.changes["wallets"] or batch.changes["currency"]:
            return batch
        batch, earlier = last  # copies, so that starting over finds the arguments unchanged
        for model, of in _KINDS:
            model.with_deleted.filter(batch=batch).update(batch=earlier)
            records = _completed(earlier, of)
            for pk, new in _completed(batch, of).items():
                if not model.with_deleted.filter(pk=pk, batch=earlier).exists():
                    records[pk] = _both(records.get(pk, new), new)
            earlier.changes[of] = list(records.values())
        SiteRecord.objects.filter(batch=batch).update(batch=earlier)
        earlier.changes.setdefault("deletions", []).extend(batch.changes.get("deletions", ()))
        earlier.added, earlier.mappings = (
            earlier.added + batch.added,
            earlier.mappings | batch.mappings,
        )
        earlier.completed = sum(len(earlier.changes[of]) for _model, of in _KINDS)
        earlier.save()
        batch.delete()
        return earlier


def _both(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """What undoes two changes to one row."""
    return (
        new | old | {"before": new["before"] | old["before"], "after": old["after"] | new["after"]}
    )


def drop_if_unchanged(batch: ImportBatch) -> None:
    """For an import that added no rows: delete its batch unless it changed something else."""
    if not any(batch.changes.values()):
        batch.delete()


def _wallets(owner: Player) -> dict[str, Wallet]:
    wallets = enumerate(Wallet.objects.filter(owner=owner))
    return {str(wallet.pk) if index else _MAIN: wallet for index, wallet in wallets}


def _starting_balances(owner: Player) -> dict[str, dict[str, Any]]:
    return {
        key: {
            "cents": each.starting_balance,
            "currency": each.currency,
            "date": each.date.isoformat(),
            "rates": each.rates,
        }
        for key, each in _wallets(owner).items()
    }


def _balance(start: dict[str, Any]) -> tuple[int, str]:
    return start["cents"], start["currency"]


@starts_over
def undo(batch: ImportBatch) -> None:
    owner = batch.owner
    with storage.writing(owner, storage.count_rows(owner, batch=batch) + batch.completed):
        if not ImportBatch.objects.filter(pk=batch.pk).exists():
            return  # a second tap
        _check_no_later_import_depends_on(batch)
        _erase_chops(batch)
        _erase_rows(batch)
        _erase_deals_and_goals(batch)
        _reopen(batch)
        for made in Deletion.objects.filter(owner=owner, pk__in=batch.changes.get("deletions", ())):
            deletion.restore(owner, made)
        _restore_wallets(batch)
        if batch.changes.get("made_up"):
            owner.is_demo = False
            owner.save(update_fields=["is_demo"])
        ImportBatch.objects.filter(pk=batch.pk).delete()


def _completed(batch: ImportBatch, of: str = "completed") -> dict[int, dict[str, Any]]:
    """The records of the sessions that it finished or updated, or else of its "movements"."""
    return {record["id"]: record for record in batch.changes.get(of, ())}


def _check_no_later_import_depends_on(batch: ImportBatch) -> None:
    later = ImportBatch.objects.filter(owner=batch.owner, pk__gt=batch.pk, completed__gt=0)
    mine = {
        of: {
            *model.with_deleted.filter(batch=batch).values_list("pk", flat=True),
            *_completed(batch, of),
        }
        for model, of in (_KINDS if later else ())
    }
    for other in later.order_by("-pk"):
        if any(not ids.isdisjoint(_completed(other, of)) for of, ids in mine.items()):
            message = _("A later import, “%s”, changed sessions from this one. Undo it first.")
            raise ValidationError(message % (other.file_name or _("Pasted rows")))


def _erase_chops(batch: ImportBatch) -> None:
    chops = _added(batch, "chops")
    # An income row that an exported sheet had brought before goes back to standing alone.
    copies = Movement.with_deleted.filter(chop__in=chops, batch__isnull=False).exclude(batch=batch)
    copies.update(chop=None)
    chops.delete()


def _erase_deals_and_goals(batch: ImportBatch) -> None:
    """A deal stays if it has rows of other origin, or they would become the player's own money."""
    _added(batch, "goals").delete()
    _added(batch, "links").filter(revoked=False).delete()
    for stable in _added(batch, "stables"):
        if not any(map(is_used, stable.wallets.all())):
            # Its revoked links outlive it, or importing the file again would reopen them.
            stable.links.filter(revoked=True).update(stable=None, backer=stable.name)
            remove_stable(batch.owner, stable)


def _erase_rows(batch: ImportBatch) -> None:
    """Delete the batch's rows for good: soft-deleted ones would block importing the file again."""
    owner = batch.owner
    sessions = Session.with_deleted.filter(owner=owner, batch=batch)
    movements = Movement.with_deleted.filter(owner=owner, batch=batch, chop=None)
    gifts = _added(batch, "gifts")
    tags = list(Tag.objects.filter(taggings__session__batch=batch).distinct())
    # Soft-delete first: that refuses if a ticket won here is spent, and frees those spent here.
    deletion.delete(owner, *(rows.filter(deleted=None) for rows in (sessions, movements, gifts)))  # type: ignore[arg-type]
    for rows in (gifts, movements, sessions):
        rows.only("pk").delete()
    for chunk in storage.chunks(tags):
        Tag.objects.filter(pk__in=[tag.pk for tag in chunk], taggings=None).delete()
    in_use = Q()
    for model in (Session, Movement, Ticket):
        kept = model.with_deleted.filter(owner=owner, deleted__isnull=False)
        in_use |= Q(pk__in=kept.values("deleted"))
    Deletion.objects.filter(owner=owner).exclude(in_use).delete()


def _reopen(batch: ImportBatch) -> None:
    records = _completed(batch)
    for ids in storage.chunks(list(records)):
        sessions = Session.with_deleted.filter(owner=batch.owner, pk__in=ids)
        drafts = [_as_before_import(each, records[each.session.pk]) for each in drafts_of(sessions)]
        save_sessions(batch.owner, drafts)
    records = _completed(batch, "movements")
    for ids in storage.chunks(list(records)):
        movements = list(Movement.with_deleted.filter(owner=batch.owner, pk__in=ids))
        for movement in movements:
            _put_back(movement, records[movement.pk])
        save_movements(batch.owner, movements)


def _as_before_import(draft: Draft, record: dict[str, Any]) -> Draft:
    """The session as it was before the import changed it, with the player's later edits kept."""
    session = draft.session
    if session.cash_out != record["after"].get("cash_out", session.cash_out):
        return draft  # the player has since changed the cash-out
    _put_back(session, record)
    if record["timed"] or "periods" in record:
        draft.periods = [Period(start=start, end=end) for start, end in record.get("periods", ())]
    draft.tags = record.get("tags", draft.tags)
    return draft


def _put_back(row: Row, record: dict[str, Any]) -> None:
    for name, value in record["before"].items():
        if name == "state" or _json_value(getattr(row, name)) == record["after"][name]:
            setattr(row, name, row._meta.get_field(name).to_python(value))  # type: ignore[union-attr]


def _json_value(value: object) -> object:
    return value.isoformat() if isinstance(value, dt.date | dt.time) else value


def _restore_wallets(batch: ImportBatch) -> None:
    owner, changes = batch.owner, batch.changes
    wallets = _wallets(owner)
    # A balance that the player has changed since is left alone.
    unchanged = [
        (wallets[key], change["before"])
        for key, change in changes.get("wallets", {}).items()
        if key in wallets and wallets[key].starting_balance == change["after"]
    ]
    for wallet, before in unchanged:
        wallet.starting_balance = 0
        save_wallet(owner, wallet)
        if not (before or is_used(wallet) or needed_by(wallet)):
            remove_wallet(owner, wallet)
    if changes.get("currency") and is_untouched(owner):
        currency.convert(owner, main_wallet(owner).currency)
        currency.relabel(owner, changes["currency"])
    for wallet, before in unchanged:
        if before:
            _start_as_before(owner, wallet, before)
    if changes.get("shows_wallets") and len(_wallets(owner)) == 1:
        owner.uses_wallets = False
        owner.save(update_fields=["uses_wallets"])


def _start_as_before(owner: Player, wallet: Wallet, before: dict[str, Any]) -> None:
    wallet.refresh_from_db()
    if before["currency"] == owner.currency and not is_used(wallet):
        wallet.currency = owner.currency
    # Rows added since may have kept it in the currency that it took from the file.
    if wallet.currency == before["currency"]:
        wallet.starting_balance, wallet.rates = before["cents"], before["rates"]
        wallet.date = dt.date.fromisoformat(before["date"])
        save_wallet(owner, wallet)
