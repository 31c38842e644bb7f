"""Store the records of an account file that are new to a player."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.conf import settings

from accounts.models import Player
from sessions_log.models import (
    BackerLink,
    Chop,
    Deletion,
    Goals,
    ImportBatch,
    Movement,
    Session,
    Stable,
    Ticket,
    Wallet,
)
from sessions_log.own_files.account import (
    AccountRecord,
    ChopRecord,
    LinkRecord,
    MovementRecord,
    Preferences,
    SessionRecord,
    TicketRecord,
)
from sessions_log.services import account_rows, storage, tickets
from sessions_log.services.draft import Draft
from sessions_log.services.movements import save_movements
from sessions_log.services.sessions import save_session, save_sessions
from sessions_log.services.stables import save_stable
from sessions_log.services.wallets import main_wallet, save_wallet

_AT_ONCE = 5000


@dataclass
class Additions:
    is_fresh: bool  # an account with nothing in it takes the file's settings and wallets
    sessions: list[SessionRecord] = field(repr=False)
    movements: list[MovementRecord] = field(repr=False)
    tickets: list[TicketRecord] = field(repr=False)
    wallets: dict[UUID, Wallet]  # the player's existing wallets, by their ids in the file
    stables: dict[UUID, Stable] = field(default_factory=dict)  # likewise
    chops: list[ChopRecord] = field(default_factory=list)
    set_aside: set[UUID] = field(default_factory=set)  # those of the chops to store as undone
    links: list[LinkRecord] = field(default_factory=list)


def add(
    owner: Player, account: AccountRecord, additions: Additions, batch: ImportBatch | None
) -> None:
    with storage.writing(owner):
        if additions.is_fresh:
            _take_preferences(owner, account.preferences)
            Goals.objects.filter(owner=owner).delete()
            if account.goals:
                Goals.objects.create(owner=owner, **vars(account.goals))
        _Loader(owner, account, additions, batch).run()
        if additions.is_fresh:  # storing a deal switches this on, and the player may have hidden it
            owner.uses_stables = account.preferences.uses_stables
            owner.save(update_fields=["uses_stables"])


def _take_preferences(owner: Player, preferences: Preferences) -> None:
    for name, value in preferences:
        setattr(owner, name, value)
    if owner.language not in dict(settings.LANGUAGES):
        owner.language = ""
    owner.save(update_fields=list(Preferences.model_fields))
    Wallet.objects.filter(owner=owner).delete()


class _Loader:
    def __init__(
        self, owner: Player, account: AccountRecord, additions: Additions, batch: ImportBatch | None
    ) -> None:
        self.owner, self.account, self.additions, self.batch = owner, account, additions, batch
        self.wallets = dict(additions.wallets)
        self.stables: dict[Any, Stable] = dict(additions.stables)
        self.chops: dict[UUID | None, Chop] = {}
        self.deletions: dict[UUID, Deletion] = {}
        self.made = {each.uuid: each.made for each in account.deletions}
        self.session_ids: dict[UUID | None, int] = {}

    def run(self) -> None:
        self._wallets()
        self._stables()
        self._chops()
        sessions = self.additions.sessions
        for start in range(0, len(sessions), _AT_ONCE):
            self._sessions(sessions[start : start + _AT_ONCE])
        self._links()  # after the shares, or storing those would revoke their backers' links
        # Sessions win tickets and tickets pay for sessions, so the second link is made last.
        added = [self._ticket(each) for each in self.additions.tickets]
        mine = {each.uuid: each for each in Ticket.with_deleted.filter(owner=self.owner)}
        self._movements(mine)
        self._spend(mine, set(added))
        tickets.sync_movements(self.owner, added)

    def _wallets(self) -> None:
        for index, record in enumerate(self.account.wallets):
            wallet, same = account_rows.wallet(record), self.wallets.get(record.uuid)
            if not same:
                if self.additions.is_fresh and not index:
                    wallet.pk = main_wallet(self.owner).pk
                self.wallets[wallet.uuid] = save_wallet(self.owner, wallet)
            elif wallet.starting_balance and not same.starting_balance:
                same.starting_balance, same.date = wallet.starting_balance, wallet.date
                same.rates = same.rates | wallet.rates
                save_wallet(self.owner, same)

    def _stables(self) -> None:
        """Only new wallets join a deal, so that no stored one changes its owner."""
        new = [each for each in self.account.wallets if each.uuid not in self.additions.wallets]
        for record in self.account.stables:
            if not (held := [self.wallets[it.uuid] for it in new if it.stable == record.uuid]):
                continue
            stable = self.stables.get(record.uuid) or account_rows.stable(record)
            had = list(stable.wallets.all()) if stable.pk else []
            self.stables[record.uuid] = save_stable(self.owner, stable, had + held)
            for wallet in held:
                wallet.stable = stable

    def _chops(self) -> None:
        for record in self.additions.chops:
            chop = self.chops[record.uuid] = account_rows.chop(record)
            chop.owner, chop.stable = self.owner, self.stables[record.stable]
            chop.deleted = self._deletion(record.deleted)
            if record.uuid in self.additions.set_aside:
                chop.deleted = Deletion.objects.create(owner=self.owner)
            chop.save()

    def _links(self) -> None:
        links = [account_rows.link(record) for record in self.additions.links]
        for link, record in zip(links, self.additions.links, strict=True):
            link.owner, link.stable = self.owner, self.stables.get(record.stable)
        # Another account may be loading the same file. The first to store a link keeps it.
        BackerLink.objects.bulk_create(links, ignore_conflicts=True)

    def _deletion(self, uuid: UUID | None) -> Deletion | None:
        if uuid and uuid not in self.deletions:
            self.deletions[uuid], _new = Deletion.objects.get_or_create(
                owner=self.owner, uuid=uuid, defaults={"made": self.made[uuid]}
            )
        return self.deletions[uuid] if uuid else None

    def _sessions(self, records: list[SessionRecord]) -> None:
        drafts = [account_rows.draft(record, self.wallets) for record in records]
        for draft, record in zip(drafts, records, strict=True):
            draft.session.deleted, draft.session.batch = self._deletion(record.deleted), self.batch
        save_sessions(self.owner, drafts)
        self.session_ids |= {draft.session.uuid: draft.session.pk for draft in drafts}

    def _ticket(self, record: TicketRecord) -> int:
        ticket = account_rows.ticket(record, self.wallets)
        ticket.owner, ticket.deleted = self.owner, self._deletion(record.deleted)
        ticket.won_in_id = self.session_ids.get(record.won_in)
        ticket.save()
        return ticket.pk

    def _movements(self, mine: dict[Any, Ticket]) -> None:
        movements = [
            account_rows.movement(record, self.wallets) for record in self.additions.movements
        ]
        for movement, record in zip(movements, self.additions.movements, strict=True):
            movement.deleted = self._deletion(record.deleted)
            movement.batch = None if record.ticket else self.batch
            movement.ticket = mine.get(record.ticket)
            if chop := self.chops.get(record.chop):
                self._join(movement, chop)
        save_movements(self.owner, movements)

    def _join(self, movement: Movement, chop: Chop) -> None:
        """A copy of it that came from an exported sheet becomes this row, so it counts once."""
        movement.chop, movement.deleted = chop, chop.deleted
        copies = Movement.with_deleted.filter(owner=self.owner, uuid=movement.uuid, chop=None)
        if copy := copies.first():
            movement.pk, movement.version, movement.batch = copy.pk, copy.version, copy.batch

    def _spend(self, mine: dict[Any, Ticket], added: set[int]) -> None:
        for record in self.additions.sessions:
            if not (ticket := mine.get(record.paid_with)):
                continue
            # If the player has since used or sold this ticket, the entry counts as paid in cash.
            if ticket.pk in added or ticket.is_held:
                session = Session.with_deleted.get(pk=self.session_ids[record.uuid])
                session.paid_with = ticket
                save_session(self.owner, Draft.of(session))
