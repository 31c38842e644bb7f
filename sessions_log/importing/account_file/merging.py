"""Merge a file into an account, all or nothing. Nothing that the account has is replaced."""

from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _

from accounts.models import Player
from notation import formatting
from sessions_log.importing.account_file import stable_merging
from sessions_log.importing.account_file.parsing import AccountFile
from sessions_log.models import ImportBatch, Movement, Session, SiteRecord, Ticket, Wallet
from sessions_log.own_files.account import RowRecord, WalletRecord
from sessions_log.queries.balances import has_rows
from sessions_log.queries.mappings import mappings_of
from sessions_log.reading.fingerprints import digest
from sessions_log.reading.limits import Refusal
from sessions_log.reading.stored import Packet
from sessions_log.services import account_loading, storage
from sessions_log.services.derive import RateNeeded

R = TypeVar("R", bound=RowRecord)


@dataclass
class Merge(account_loading.Additions):
    duplicates: int = 0
    remarks: list[str] = field(default_factory=list)

    @property
    def new(self) -> int:
        movements = (each for each in self.movements if each.chop not in self.set_aside)
        return sum(not each.deleted for each in (*self.sessions, *movements))


def plan(owner: Player, found: AccountFile) -> Merge:
    """May raise `Refusal`."""
    account, mine = found.account, list(Wallet.objects.filter(owner=owner))
    is_fresh = len(mine) < 2 and not has_rows(owner)
    sessions = _new(owner, Session, account.sessions)
    new_sessions = {None, *(each.uuid for each in sessions)}
    known = set(Ticket.with_deleted.filter(owner=owner).values_list("uuid", flat=True))
    tickets = [
        each for each in account.tickets if each.uuid not in known and each.won_in in new_sessions
    ]
    new_tickets = {None, *(each.uuid for each in tickets)}
    movements = [
        each
        for each in _new(owner, Movement, account.movements)
        if each.ticket in new_tickets and not each.chop  # a chop's come with the chop
    ]
    wallets = {} if is_fresh else _same_wallets(mine, account.wallets)
    result = Merge(is_fresh, sessions, movements, tickets, wallets)
    on_stables = stable_merging.add_to(result, owner, account)
    result.duplicates = found.sessions + found.movements - result.new
    result.remarks = _on_fresh(mine, found) if is_fresh else _on_merging(owner, found, wallets)
    result.remarks += on_stables
    return result


def load(owner: Player, found: AccountFile, batch: ImportBatch | None = None) -> Merge:
    """Raises `Refusal` with nothing written. `batch` is given to the rows that are added."""
    try:
        with storage.writing(owner):
            merge = plan(owner, found)
            account_loading.add(owner, found.account, merge, batch)
    except (ValidationError, IntegrityError, DataError) as error:
        cause = _cause(error, owner.currency)
        owner.refresh_from_db()
        raise Refusal(_("Nothing was loaded. %s") % cause) from error
    return merge


def _cause(error: Exception, home: str) -> str:
    if isinstance(error, RateNeeded):
        return _(
            "No rate is known from %(currency)s to %(to)s for some rows. Load it into an "
            "empty account, or change its currency to %(to)s before exporting."
        ) % {"currency": error.currency, "to": home}
    if isinstance(error, ValidationError):
        return " ".join(error.messages)
    return _("Its rows contradict each other.")


def mappings_for(owner: Player, found: AccountFile) -> dict[str, Any]:
    """Those of the file's that the account lacks."""
    mine = mappings_of(owner)
    theirs = (each for each in found.account.mappings if each.headers not in mine)
    return {
        each.headers: {k: v for k, v in vars(each).items() if k != "headers"} for each in theirs
    }


def packets_for(owner: Player, found: AccountFile) -> list[Packet]:
    """Of the file's records of sites, those that the account lacks."""
    stored = SiteRecord.objects.filter(owner=owner).values_list("data", flat=True)
    mine = set(map(digest, stored.iterator(100))) if found.account.site_records else set()
    theirs = (each for each in found.account.site_records if digest(each.data) not in mine)
    return [Packet(**vars(each)) for each in theirs]


def _new(owner: Player, model: type[Session | Movement], rows: list[R]) -> list[R]:
    ids = set(model.with_deleted.filter(owner=owner).values_list("uuid", flat=True))
    imported = model.objects.filter(owner=owner).exclude(fingerprint="")
    fingerprints = set(imported.values_list("fingerprint", flat=True))
    return [each for each in rows if each.uuid not in ids and each.fingerprint not in fingerprints]


def _same_wallets(mine: list[Wallet], theirs: list[WalletRecord]) -> dict[UUID, Wallet]:
    by_id = {wallet.uuid: wallet for wallet in mine}
    by_name = {(wallet.name, wallet.currency): wallet for wallet in mine}
    return {
        each.uuid: same
        for each in theirs
        if (same := by_id.get(each.uuid) or by_name.get((each.name, each.currency)))
    }


def _on_fresh(mine: list[Wallet], found: AccountFile) -> list[str]:
    message = _(
        "Your log is empty, so it takes the file’s currency (%(currency)s), time zone, "
        "language and starting bankroll."
    )
    replaced = _("Your starting bankroll of %s is replaced.")
    return [message % {"currency": found.currency}] + [
        replaced % formatting.money(wallet.starting_balance, wallet.currency)
        for wallet in mine
        if wallet.starting_balance
    ]


def _on_merging(owner: Player, found: AccountFile, wallets: dict[UUID, Wallet]) -> list[str]:
    remarks = [_("Your own rows and settings stay as they are. Only what is new is added.")]
    if found.currency != owner.currency:
        message = _(
            "The file is in %(theirs)s and your account is in %(ours)s. Its rows keep their "
            "amounts, in wallets of their own, and are converted at the rate of their day."
        )
        remarks.append(message % {"theirs": found.currency, "ours": owner.currency})
    for each in found.account.wallets:
        wallet, theirs = wallets.get(each.uuid), each.starting_balance
        if wallet and wallet.starting_balance not in (0, theirs):
            message = _("%(wallet)s keeps its starting balance of %(ours)s, not %(theirs)s.")
            ours = formatting.money(wallet.starting_balance, wallet.currency)
            in_file = formatting.money(theirs, each.currency)
            remarks.append(message % {"wallet": wallet.title, "ours": ours, "theirs": in_file})
    kept = {each.uuid for each in found.account.sessions if not each.deleted}
    deleted = Session.with_deleted.filter(owner=owner, deleted__isnull=False)
    if kept.intersection(deleted.values_list("uuid", flat=True)):
        remarks.append(_("Some of these sessions are among your deleted rows. Restore them there."))
    return remarks
