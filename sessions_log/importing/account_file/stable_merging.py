"""Which of a file's stables, chops and links an account takes, and what the player is told."""

from collections.abc import Iterator
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.working_copy import stored_on_the_site
from notation import formatting
from sessions_log.models import BackerLink, Chop, Stable, Wallet
from sessions_log.own_files.account import (
    AccountRecord,
    LinkRecord,
    RowRecord,
    TicketRecord,
    WalletRecord,
)
from sessions_log.queries.stables import stables_of
from sessions_log.reading.limits import Refusal
from sessions_log.rules.words import folded
from sessions_log.services.account_loading import Additions

_TERMS = ("currency", "player_share", "opening_makeup", "shares_rakeback", "end")


def add_to(merge: Additions, owner: Player, account: AccountRecord) -> list[str]:
    """Fill in these parts of `merge`, and return the remarks. May raise `Refusal`."""
    merge.stables = _same_stables(owner, account)
    return [
        *_on_terms(merge, account),
        *_add_chops(merge, owner, account),
        *_on_owners(merge, account),
        *_add_links(merge, owner, account),
    ]


def _same_stables(owner: Player, account: AccountRecord) -> dict[UUID, Stable]:
    mine = stables_of(owner)
    by_id, by_name = {it.uuid: it for it in mine}, {folded(it.name): it for it in mine}
    return {
        each.uuid: same
        for each in account.stables
        if (same := by_id.get(each.uuid) or by_name.get(folded(each.name)))
    }


def _on_terms(merge: Additions, account: AccountRecord) -> Iterator[str]:
    for each in account.stables:
        same = merge.stables.get(each.uuid)
        if same and any(getattr(same, name) != getattr(each, name) for name in _TERMS):
            yield _("The deal with %s keeps its terms, which differ from the file’s.") % same


def _add_chops(merge: Additions, owner: Player, account: AccountRecord) -> Iterator[str]:
    mine = list(Chop.with_deleted.filter(owner=owner))
    known = {each.uuid for each in mine}
    merge.chops = [each for each in account.chops if each.uuid not in known]
    new = {each.uuid for each in merge.chops}
    merge.movements += [each for each in account.movements if each.chop in new]
    standing = {each.uuid for each in account.chops if not each.deleted}
    # Where each side has chopped without knowing of the other, it may be the same money.
    apart = {each.stable_id for each in mine if not each.deleted_id and each.uuid not in standing}
    currencies = {each.uuid: each.currency for each in account.stables}
    for each in merge.chops:
        if not (same := merge.stables.get(each.stable)):
            continue
        if same.currency != currencies[each.stable]:
            message = _(
                "Nothing was loaded. The deal with %(stable)s is in %(ours)s here, and its chops "
                "are in %(theirs)s in the file. Load it into an empty account."
            )
            codes = {"ours": same.currency, "theirs": currencies[each.stable]}
            raise Refusal(message % {"stable": same, **codes})
        if same.pk in apart and not each.deleted:
            merge.set_aside.add(each.uuid)
            message = _(
                "You have a chop with %(stable)s that the file lacks, so the file’s chop of "
                "%(date)s may be the same money. It goes among your deleted rows: restore it "
                "there if it is another."
            )
            yield message % {"stable": same, "date": formatting.day(each.date)}


def _on_owners(merge: Additions, account: AccountRecord) -> Iterator[str]:
    """A wallet that the account has keeps its owner."""
    names = {each.uuid: each.name for each in account.stables}
    for each in account.wallets:
        wallet = merge.wallets.get(each.uuid)
        if not wallet or _has_same_owner(wallet, each, merge):
            continue
        said = _("%(wallet)s holds %(ours)s here, and %(theirs)s in the file.") % {
            "wallet": wallet,
            "ours": _money_of(wallet.stable),
            "theirs": _money_of(each.stable and names[each.stable]),
        }
        rows: list[RowRecord | TicketRecord] = [*merge.sessions, *merge.movements, *merge.tickets]
        new = [row for row in rows if row.wallet == each.uuid]
        if new and wallet.uuid != each.uuid:  # they share only a name
            advice = _("Rename yours, or give it the same owner, and import the file again.")
        elif any(getattr(row, "chop", None) for row in new):
            advice = _("A chop needs it: give it the same owner, or use an empty account.")
        else:
            yield f"{said} " + _("It keeps its owner, for the file’s rows too.")
            continue
        raise Refusal(_("Nothing was loaded. %s") % f"{said} {advice}")


def _has_same_owner(wallet: Wallet, record: WalletRecord, merge: Additions) -> bool:
    if not (record.stable and wallet.stable):
        return not (record.stable or wallet.stable)
    return merge.stables.get(record.stable) == wallet.stable


def _money_of(stable: object) -> str:
    return _("the money of %s") % stable if stable else _("your own money")


def _add_links(merge: Additions, owner: Player, account: AccountRecord) -> Iterator[str]:
    mine = list(BackerLink.objects.filter(owner=owner))
    known = {key for each in mine for key in (each.uuid, each.digest)}
    new = [each for each in account.links if known.isdisjoint([each.uuid, each.digest])]
    if not merge.is_fresh:
        # A link would show rows that it was not made for, and may have gone with a removed deal.
        if _any_open(new):
            yield _("Backers’ links are loaded only into an empty account. Make new ones here.")
        return
    taken = stored_on_the_site(BackerLink, "digest", [each.digest for each in new])
    merge.links = [each for each in new if each.digest not in taken]
    if _any_open([each for each in new if each.digest in taken]):
        yield _(
            "Backers’ links that another account on this site has are left out, and stay with "
            "that account. Make new ones here."
        )


def _any_open(links: list[LinkRecord]) -> bool:
    return not all(each.revoked for each in links)
