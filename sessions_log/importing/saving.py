"""Carry out an import, in one transaction that is as short as it can be."""

from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError

from accounts.models import Player
from accounts.working_copy import ATTEMPTS, Overtaken, starts_over
from sessions_log import reading
from sessions_log.importing import account_file
from sessions_log.importing.choices import Choices
from sessions_log.importing.planning import Plan, state_of
from sessions_log.models import ImportBatch
from sessions_log.reading import Reading, stored
from sessions_log.rules.rates import Rate, Source
from sessions_log.services import currency, imports, storage
from sessions_log.services.movements import save_movements
from sessions_log.services.sessions import save_sessions
from sessions_log.services.staging import Staged
from sessions_log.services.uploads import stored_name
from sessions_log.services.wallets import main_wallet, save_wallet, set_latest_rate

Progress = Callable[[int], object]  # takes a percentage
# Roughly the shares of the time. None can be reported from inside the transaction.
READ, STAGED = 25, 75
_REPORT_EVERY = 2500


def new_batch(owner: Player, file_name: str, uuid: UUID | None = None) -> ImportBatch:
    return ImportBatch(owner=owner, file_name=stored_name(file_name), uuid=uuid or uuid4())


def save(
    batch: ImportBatch, found: Reading, choices: Choices, progress: Progress = lambda _: None
) -> Plan:
    """`batch` is stored unless there is nothing to add, or the plan lacks a rate or an owner."""
    owner = batch.owner
    main_wallet(owner)
    for _attempt in range(ATTEMPTS):
        _unsave(batch)
        plan = Plan(owner, found, choices)
        if plan.missing_rates or plan.owners.in_doubt or not plan.changes_anything:
            return plan
        sequences = _order_of_entry(plan)
        staged = _stage(plan, sequences, progress)
        packets = list(stored.packets_of(plan.sites.records))
        rows = plan.added + len(plan.completions) + plan.updated + plan.grown + len(plan.sites.gone)
        with suppress(Overtaken, storage.Stale), storage.writing(owner, rows):
            # Another import may have brought the same rows meanwhile, as a second tap does.
            if state_of(owner) == plan.state:
                _write(batch, plan, staged, sequences, packets)
                return plan
    raise storage.Stale


def _unsave(batch: ImportBatch) -> None:
    """Forget what an attempt that was not written left on the batch."""
    batch.pk, batch.changes = None, {}


def _order_of_entry(plan: Plan) -> dict[int, int]:
    """That of the file, oldest first, by each row's `id`."""
    rows = sorted(plan.rows, key=attrgetter("source", "row"))
    if rows and rows[0].date > rows[-1].date:
        rows.reverse()
    return dict(zip(map(id, rows), storage.next_sequence(len(rows)), strict=True))


def _stage(plan: Plan, sequences: dict[int, int], progress: Progress) -> Staged:
    staged, kept, total = Staged(plan.owner), list[reading.Session](), len(plan.sessions)
    for done, row in enumerate(plan.sessions, 1):
        draft = plan.draft(row)
        draft.session.sequence = sequences[id(row)]
        try:
            staged.add(draft)
            kept.append(row)
        except ValidationError as error:
            plan.refuse(row, error)
        if not done % _REPORT_EVERY:
            progress(READ + (STAGED - READ) * done // total)
    plan.sessions = kept
    return staged


def _write(
    batch: ImportBatch,
    plan: Plan,
    staged: Staged,
    sequences: dict[int, int],
    packets: list[stored.Packet],
) -> None:
    owner = batch.owner
    batch.added, batch.completed = plan.added, len(plan.completions) + plan.updated
    batch.completed += plan.grown + len(plan.sites.gone)
    batch.mappings = plan.choices.to_remember(plan.found) | plan.owners.to_remember()
    batch.duplicates, batch.skipped = plan.duplicates, plan.skipped
    with imports.recording(batch):
        if plan.adopts:
            currency.relabel(owner, plan.adoptable)
        _save_wallets(owner, plan)
        staged.write(batch)
        movements = [plan.movement(row) for row in plan.movements]
        for movement, row in zip(movements, plan.movements, strict=True):
            movement.batch, movement.sequence = batch, sequences[id(row)]
        save_movements(owner, movements)
        moved = plan.updated_movements + plan.grown_movements
        save_movements(owner, [movement for movement, _record in moved])
        changed = plan.completions + plan.updated_sessions + plan.grown_sessions
        save_sessions(owner, [draft for draft, _record in changed])
        batch.changes["completed"] = [record for _draft, record in changed]
        batch.changes["movements"] = [record for _movement, record in moved]
        imports.remove(batch, *(_ids(plan, kind) for kind in (reading.Session, reading.Movement)))
        imports.keep_records(batch, packets)


def _ids(plan: Plan, kind: type) -> list[int]:
    return [pk for pk, row in plan.sites.gone if isinstance(row, kind)]


def _save_wallets(owner: Player, plan: Plan) -> None:
    today = owner.today()
    for wallet in plan.wallets:
        stated = None if wallet.pk else plan.declared.get(id(wallet))
        save_wallet(owner, wallet)
        if not (stated and stated.latest_rate and stated.rate_currency == owner.currency):
            continue
        if not plan.rates.published(wallet.currency, today):
            set_latest_rate(owner, wallet, Rate(stated.latest_rate, Source.FILE, today))


@starts_over
def save_account(batch: ImportBatch, found: account_file.AccountFile) -> account_file.Merge:
    """A whole account's JSON. `batch` is stored unless nothing was new. May raise `Refusal`."""
    owner, account = batch.owner, found.account
    _unsave(batch)
    rows = len(account.sessions) + len(account.movements) + len(account.tickets)
    with storage.writing(owner, rows + len(account.wallets) + len(account.site_records)):
        if ImportBatch.objects.filter(owner=owner, uuid=batch.uuid).exists():
            raise storage.Stale  # a request that was given up on has saved it after all
        with imports.recording(batch):
            loaded = account_file.load(owner, found, batch)
            batch.added, batch.duplicates = loaded.new, loaded.duplicates
            batch.mappings = account_file.mappings_for(owner, found)
            kept = account_file.packets_for(owner, found)
            imports.keep_records(batch, kept)
        if not (loaded.sessions or loaded.movements or kept):
            imports.drop_if_unchanged(batch)
    return loaded
