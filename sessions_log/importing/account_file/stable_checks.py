"""What a file's stables, chops and links must satisfy. It needs no database."""

from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from django.utils.translation import gettext as _

from notation import formatting
from sessions_log.own_files.account import (
    AccountRecord,
    ChopRecord,
    MovementRecord,
    StableRecord,
    WalletRecord,
)
from sessions_log.rules.stables import players_part
from sessions_log.rules.words import folded
from sessions_log.services import account_rows, checks
from sessions_log.services.stables import term_problems

_ROUNDING = 50  # a chop may have been rounded in a currency that has no cents, and then relabelled


def problems(account: AccountRecord) -> checks.Problems:
    """Each problem, after its place in the file."""
    stables = {each.uuid: each for each in account.stables}
    wallets = {each.uuid: each for each in account.wallets}
    movements = defaultdict(list)
    for movement in account.movements:
        movements[movement.chop].append(movement)
    if account.wallets and account.wallets[0].stable:
        yield "wallets[0].stable", _("The first wallet is the main one, which is always yours.")
    for index, stable in enumerate(account.stables):
        yield from _at(f"stables[{index}]", _of_stable(stable, account))
    for index, chop in enumerate(account.chops):
        stable = stables[chop.stable]
        yield from _at(f"chops[{index}]", _of_chop(chop, stable.currency))
        for problem in _of_movements(chop, stable, movements[chop.uuid], wallets):
            yield f"chops[{index}]", problem
    for index, link in enumerate(account.links):
        if bool(link.stable) == bool(link.backer):
            yield f"links[{index}]", _("A link is for either a stable or a backer.")
    yield from _of_tickets(account)


def _at(place: str, found: checks.Problems) -> checks.Problems:
    return ((f"{place}.{name}", problem) for name, problem in found)


def _of_stable(stable: StableRecord, account: AccountRecord) -> checks.Problems:
    yield from term_problems(account_rows.stable(stable))
    if sum(folded(each.name) == folded(stable.name) for each in account.stables) > 1:
        yield "name", _("It appears twice.")
    if all(each.stable != stable.uuid for each in account.wallets):
        yield "id", _("No wallet in the file is in this deal.")
    if all(each.currency != stable.currency for each in account.wallets):
        yield "currency", _("No wallet in the file is in %s.") % stable.currency


def _of_chop(chop: ChopRecord, currency: str) -> checks.Problems:
    for name in ("amount", "players_part", "rakeback"):
        yield from checks.amount_problems(name, getattr(chop, name), currency)
    if not (chop.amount or chop.rakeback):
        yield "amount", _("Enter an amount other than zero.")
    due = players_part(chop.amount, chop.player_share, currency)
    if abs(chop.players_part - due) > _ROUNDING or chop.players_part > chop.amount:
        message = _("At this chop’s share, your part is %s.")
        yield "players_part", message % formatting.money(due, currency)


def _of_movements(
    chop: ChopRecord,
    stable: StableRecord,
    movements: list[MovementRecord],
    wallets: dict[UUID, WalletRecord],
) -> Iterator[str]:
    sides = {
        "chop": (
            -chop.amount - chop.rakeback,
            stable.uuid,
            _("It must leave its stable’s wallet."),
        ),
        "income": (chop.players_part + chop.rakeback, None, _("It must reach your own wallet.")),
    }
    for kind, (cents, owner, misplaced) in sides.items():
        found = [each for each in movements if each.kind == kind]
        if len(found) != bool(cents):
            message = _("Movements of kind “%(kind)s”: it needs %(due)d, and has %(found)d.")
            yield message % {"kind": kind, "due": bool(cents), "found": len(found)}
        for each in found:
            wallet = wallets[each.wallet]
            if wallet.stable != owner:
                yield misplaced
            due = {"date": chop.date, "deleted": chop.deleted}
            stated = due | {"amount": cents} if wallet.currency == stable.currency else due
            for name in (name for name, value in stated.items() if getattr(each, name) != value):
                message = _("Its movement of kind “%(kind)s” disagrees with it in “%(field)s”.")
                yield message % {"kind": kind, "field": name}


def _of_tickets(account: AccountRecord) -> checks.Problems:
    owners = {each.uuid: each.stable for each in account.wallets}
    tickets = {each.uuid: owners[each.wallet] for each in account.tickets}
    sessions = {each.uuid: owners[each.wallet] for each in account.sessions} if tickets else {}
    apart = _("This ticket and this wallet have different owners.")
    for index, each in enumerate(account.sessions):
        if each.paid_with and not each.deleted and tickets[each.paid_with] != owners[each.wallet]:
            yield f"sessions[{index}].paid_with", apart
    for index, ticket in enumerate(account.tickets):
        if ticket.won_in and sessions[ticket.won_in] != owners[ticket.wallet]:
            yield f"tickets[{index}].won_in", apart
