"""Put a file into an account, all or nothing, through the same services as every other write."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _

from accounts.models import Player
from sessions_log.exporting.account_file import building
from sessions_log.exporting.account_file.merging import Plan, plan
from sessions_log.exporting.account_file.parsing import AccountFile
from sessions_log.exporting.account_file.schema import Record
from sessions_log.models import Deletion, ImportBatch, Row, Session, Ticket, Wallet
from sessions_log.reading.limits import Refusal
from sessions_log.services import storage, tickets
from sessions_log.services.derive import RateNeeded
from sessions_log.services.draft import Draft
from sessions_log.services.movements import save_movements
from sessions_log.services.sessions import save_session, save_sessions
from sessions_log.services.wallets import main_wallet, save_wallet

_AT_ONCE = 5000


def load(owner: Player, found: AccountFile, batch: ImportBatch | None = None) -> Plan:
    """Raises `Refusal` with nothing written. `batch` is given to the rows that are added."""
    with _refusing(owner), storage.writing(owner):
        planned = plan(owner, found)
        if planned.is_fresh:
            _take_preferences(owner, found.preferences)
        Loader(owner, found, planned, batch).run()
    return planned


@contextmanager
def _refusing(owner: Player) -> Iterator[None]:
    try:
        yield
    except (ValidationError, IntegrityError, DataError) as error:
        home = owner.currency
        owner.refresh_from_db()
        if isinstance(error, RateNeeded):
            cause = _(
                "No rate is known from %(currency)s to %(to)s for some rows. Load it into an "
                "empty account, or change its currency to %(to)s before exporting."
            ) % {"currency": error.currency, "to": home}
        elif isinstance(error, ValidationError):
            cause = " ".join(error.messages)
        else:
            cause = _("Its rows contradict each other.")
        raise Refusal(_("Nothing was loaded. %s") % cause) from error


def _take_preferences(owner: Player, preferences: Record) -> None:
    if preferences["language"] not in dict(settings.LANGUAGES):
        preferences = preferences | {"language": ""}
    for name, value in preferences.items():
        setattr(owner, name, value)
    owner.save(update_fields=list(preferences))
    Wallet.objects.filter(owner=owner).delete()


class Loader:
    def __init__(
        self, owner: Player, found: AccountFile, planned: Plan, batch: ImportBatch | None
    ) -> None:
        self.owner, self.found, self.plan, self.batch = owner, found, planned, batch
        self.wallets = dict(planned.wallets)
        self.deletions: dict[UUID, Deletion] = {}
        self.made = {each["uuid"]: each["made"] for each in found.lists["deletions"]}
        self.session_ids: dict[UUID, int] = {}

    def run(self) -> None:
        self._wallets()
        sessions = self.plan.sessions
        for start in range(0, len(sessions), _AT_ONCE):
            self._sessions(sessions[start : start + _AT_ONCE])
        # Sessions win tickets and tickets pay for sessions, so the second link is made last.
        added = [self._ticket(each) for each in self.plan.tickets]
        mine = {each.uuid: each for each in Ticket.with_deleted.filter(owner=self.owner)}
        self._movements(mine)
        self._spend(mine, set(added))
        tickets.follow(self.owner, added)

    def _wallets(self) -> None:
        for index, record in enumerate(self.found.lists["wallets"]):
            wallet, same = building.wallet(record), self.wallets.get(record["uuid"])
            if not same:
                if self.plan.is_fresh and not index:
                    wallet.pk = main_wallet(self.owner).pk
                self.wallets[wallet.uuid] = save_wallet(self.owner, wallet)
            elif wallet.starting_balance and not same.starting_balance:
                same.starting_balance, same.date = wallet.starting_balance, wallet.date
                same.rates = same.rates | wallet.rates
                save_wallet(self.owner, same)

    def _deletion(self, record: Record) -> Deletion | None:
        if (uuid := record["deleted"]) and uuid not in self.deletions:
            self.deletions[uuid], _new = Deletion.objects.get_or_create(
                owner=self.owner, uuid=uuid, defaults={"made": self.made[uuid]}
            )
        return self.deletions.get(uuid)

    def _mark(self, row: Row, record: Record) -> None:
        row.deleted = self._deletion(record)
        row.batch = None if record.get("ticket") else self.batch

    def _sessions(self, records: list[Record]) -> None:
        drafts = [building.draft(record, self.wallets) for record in records]
        for draft, record in zip(drafts, records, strict=True):
            self._mark(draft.session, record)
        save_sessions(self.owner, drafts)
        self.session_ids |= {draft.session.uuid: draft.session.pk for draft in drafts}

    def _ticket(self, record: Record) -> int:
        ticket = building.ticket(record, self.wallets)
        ticket.owner, ticket.deleted = self.owner, self._deletion(record)
        ticket.won_in_id = self.session_ids.get(record["won_in"])
        ticket.save()
        return ticket.pk

    def _movements(self, mine: dict[Any, Ticket]) -> None:
        movements = [building.movement(record, self.wallets) for record in self.plan.movements]
        for movement, record in zip(movements, self.plan.movements, strict=True):
            self._mark(movement, record)
            movement.ticket = mine.get(record["ticket"])
        save_movements(self.owner, movements)

    def _spend(self, mine: dict[Any, Ticket], added: set[int]) -> None:
        for record in self.plan.sessions:
            if not (ticket := mine.get(record["paid_with"])):
                continue
            # An older ticket may have gone another way here since. Cash pays for the entry then.
            if ticket.pk in added or ticket.is_held:
                session = Session.with_deleted.get(pk=self.session_ids[record["uuid"]])
                session.paid_with = ticket
                save_session(self.owner, Draft.of(session))
