"""What importing a reading would do to one player's log. Nothing here writes."""

from copy import copy
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Player
from notation.currencies import LARGEST_AMOUNT, round_money
from sessions_log import reading
from sessions_log.importing import (
    changes,
    closed_days,
    drafting,
    likely_duplicates,
    overwriting,
    site_rows,
    spelling,
    truncate,
)
from sessions_log.importing.assign_wallets import Balance, Places
from sessions_log.importing.choices import ADD, UPDATE, Choices
from sessions_log.importing.exchange_rates import Rates, Stating
from sessions_log.importing.matching import Matches, match
from sessions_log.importing.overwriting import Edit, Undo
from sessions_log.importing.owners import Owners
from sessions_log.importing.stables_rows import StablesRows
from sessions_log.models import ImportBatch, Movement, Stake, Wallet
from sessions_log.queries.balances import is_untouched
from sessions_log.reading import Problem, Reading
from sessions_log.reading.rows import FileRow
from sessions_log.services import checks, staging
from sessions_log.services.derive import RateNeeded, derive_movement
from sessions_log.services.draft import Draft


def state_of(owner: Player) -> object:
    """What a plan rests on. It is out of date if this has changed."""
    of_wallets = "pk", "currency", "starting_balance", "stable"
    wallets = Wallet.objects.filter(owner=owner).values_list(*of_wallets)
    batches = ImportBatch.objects.filter(owner=owner).values_list("pk", flat=True)
    # Any other change to a stored row shows in its version.
    paid = Stake.objects.filter(session__owner=owner).exclude(handed_over=0)
    return owner.currency, list(wallets), set(batches), set(paid.values_list("uuid", "handed_over"))


class Plan:
    def __init__(self, owner: Player, found: Reading, choices: Choices) -> None:
        self.found, self.choices, self.state = found, choices, state_of(owner)
        self.owner = copy(owner)  # as the import leaves them
        self.currencies = {row.currency for row in found.rows}
        self._choose_currency()
        self.places, self.rates = Places(self.owner, choices), Rates(self.owner, choices)
        if self.adopts:
            self.places.main.currency = self.owner.currency
        self.sites = site_rows.merge(owner, found, choices.deleted_too)
        matches = match(owner, self.sites.others, choices.deleted_too)
        self.stables_rows = StablesRows(found, self.places.wallets)
        self.stables_rows.leave_out(matches)
        self._set_aside_known(owner, matches)
        self.problems = self.sites.others.problems + self.sites.remarks + matches.problems
        self.sessions = list(filter(self._session_fits, matches.sessions))
        self.movements = list(filter(self._passes, matches.movements))
        self._overwrite(matches)
        self._grow()
        self.problems.sort(key=lambda each: (each.source, each.row))
        self._place()
        self.owners = Owners(self.places, self.rows)
        self.on_closed_days = list(closed_days.warnings(self.places, self.rows))

    @property
    def rows(self) -> list[FileRow]:
        """Those to add."""
        return [*self.sessions, *self.movements]

    @property
    def added(self) -> int:
        return len(self.sessions) + len(self.movements)

    @property
    def updated(self) -> int:
        return len(self.updated_sessions) + len(self.updated_movements)

    @property
    def grown(self) -> int:
        """Stored rows that sites' files know more of."""
        return len(self.grown_sessions) + len(self.grown_movements)

    @property
    def left_as_they_were(self) -> int:
        """Of the rows that have changed in the file."""
        return len(self.changes) - self.updated - len(self.added_anyway)

    @property
    def was_imported(self) -> bool:
        return bool(self.duplicates or self.changes)

    @property
    def skipped(self) -> int:
        refused = {(each.source, each.row) for each in self.problems if each.skipped}
        return len(refused) + self.stables_rows.left_out.total()

    @property
    def missing_rates(self) -> list[str]:
        return [currency for currency in self.asked_rates if currency not in self.rates.typed]

    @property
    def changes_anything(self) -> bool:
        rows = self.added or self.completions or self.updated
        from_sites = self.grown or self.sites.gone or self.sites.records
        return bool(rows or from_sites or any(each.applies for each in self.balances))

    def _choose_currency(self) -> None:
        """An account with nothing in it can take the file's currency, and so need no wallet."""
        homes = self.currencies
        if len(homes) > 1:
            homes = {row.rate_currency for row in self.found.sessions} - {""}
        other = len(homes) == 1 and self.owner.currency not in homes
        self.adoptable = next(iter(homes)) if other and is_untouched(self.owner) else ""
        wanted = self.choices.adopt_currency
        if wanted is None:
            wanted = self.adoptable == self.choices.currency
        self.adopts = bool(self.adoptable and wanted)
        if self.adopts:
            self.owner.currency = self.adoptable

    def _set_aside_known(self, owner: Player, matches: Matches) -> None:
        """Rows that have changed in the file, and those that only look like stored ones."""
        self.changes = changes.find(owner, self.sites.others, matches)
        unsure = [each for each in self.changes if not each.is_sure]
        self.added_anyway = unsure if self.choices.changed == ADD else []
        self.duplicates = matches.duplicates - (len(self.changes) - len(unsure)) + self.sites.known
        self.deleted = matches.deleted + self.sites.deleted
        if self.choices.changed != ADD:
            matches.leave_out([each.row for each in self.changes])
        matches.sessions += [each for each in self.sites.new if isinstance(each, reading.Session)]
        matches.movements += [each for each in self.sites.new if isinstance(each, reading.Movement)]
        spelling.unify(owner, matches.sessions)
        in_files = [*self.sites.others.rows, *self.sites.rows, *self.sites.replaced]
        self.doubles = likely_duplicates.find(owner, in_files, matches)
        if self.choices.skip_doubles:
            matches.leave_out([each.row for each in self.doubles])

    def draft(self, row: reading.Session) -> Draft:
        draft = drafting.draft_of(row, self.places.of(row))
        if row.rate or row.currency != self.rates.home:
            self.rates.give(draft.session, row)
        return draft

    def movement(self, row: reading.Movement) -> Movement:
        movement = drafting.movement_of(row, self.places.of(row), self.places.target_of(row))
        self.rates.give(movement, row)
        return movement

    def _session_fits(self, row: reading.Session) -> bool:
        """Most rows need no truncating and no conversion, so no model is built for them."""
        has_problem = any(checks.stated_problems(row, row.tags, row.spans))
        return self._passes(row) if has_problem or self._may_be_too_large(row) else True

    def _may_be_too_large(self, row: reading.Session) -> bool:
        if row.currency == self.rates.home:
            return False
        total: int = sum(abs(getattr(row, name) or 0) for name in checks.SESSION_AMOUNTS)
        return total > self.rates.surely_converts(row)

    def _passes(self, row: FileRow) -> bool:
        for message in truncate.fit(row):
            self.problems.append(Problem(row.row, "", message, False, row.source))
        try:
            if isinstance(row, reading.Session):
                staging.prepare(self.draft(row), self.rates.book)
            else:
                checks.refuse(checks.movement_problems(movement := self.movement(row)))
                derive_movement(movement, self.rates.book)
        except RateNeeded:
            pass  # asked for once, for all its rows
        except ValidationError as error:
            self.refuse(row, error)
            return False
        return True

    def _overwrite(self, matches: Matches) -> None:
        self.completions: list[tuple[Draft, Undo]] = []
        self.updated_sessions: list[tuple[Draft, Undo]] = []
        self.updated_movements: list[tuple[Movement, Undo]] = []
        completions = matches.completions.values()
        drafts = overwriting.drafts_by_id([each.stored.pk for each in completions])
        for each in completions:
            draft, undo = overwriting.completed(drafts[each.stored.pk], each)
            if self._can_store(each.cause, draft):
                self.completions.append((draft, undo))
        updates = self.changes if self.choices.changed == UPDATE else []
        drafts = overwriting.drafts_by_id(
            [pk for row, pk, *_rest in updates if isinstance(row, reading.Session)]
        )
        for row, pk, fields, _is_sure in updates:
            if "currency" in fields:
                message = _(
                    "An update cannot change a row’s currency. Undo the earlier import, or move "
                    "the row to another wallet in the log."
                )
                self.refuse(row, ValidationError(message))
            elif isinstance(row, reading.Session):
                draft, undo = overwriting.updated_session(row, drafts[pk], fields)
                if self._can_store(row, draft):
                    self.updated_sessions.append((draft, undo))
            else:
                movement, undo = overwriting.updated_movement(row, pk, fields)
                if problems := dict(checks.movement_problems(movement)):
                    self.refuse(row, ValidationError(problems))
                else:
                    self.updated_movements.append((movement, undo))

    def _grow(self) -> None:
        self.grown_sessions: list[tuple[Draft, Undo]] = []
        self.grown_movements: list[tuple[Movement, Undo]] = []
        self.overwrites_an_edit = False
        said = {
            Edit.KEPT: _("You have changed its amounts in the log, so they stay as they are."),
            Edit.REPLACED: _(
                "You had changed its amounts in the log. The site’s take their place."
            ),
        }
        drafts = overwriting.drafts_by_id(
            [pk for pk, before, *_rest in self.sites.grown if isinstance(before, reading.Session)]
        )
        for pk, before, after, is_exact in self.sites.grown:
            if isinstance(after, reading.Movement):
                movement, undo = overwriting.grown_movement(pk, after)
                if problems := dict(checks.movement_problems(movement)):
                    self.refuse(after, ValidationError(problems))
                else:
                    self.grown_movements.append((movement, undo))
                continue
            assert isinstance(before, reading.Session)
            list(truncate.fit(after))
            draft, undo, edit = overwriting.grown_session(drafts[pk], before, after, is_exact)
            if not self._can_store(after, draft):
                continue
            self.grown_sessions.append((draft, undo))
            self.overwrites_an_edit |= edit is Edit.REPLACED
            if edit in said:
                title, day = str(draft.session), str(after.date)
                self.problems.append(Problem(0, title, said[edit], False, day))

    def _can_store(self, row: reading.Session, draft: Draft) -> bool:
        try:
            self.rates.give(draft.session)
            staging.prepare(draft, self.rates.book)
        except RateNeeded:
            self.rates.need(draft.session.currency, draft.session.date)
        except ValidationError as error:
            self.refuse(row, error)
            return False
        return True

    def refuse(self, row: FileRow, error: ValidationError) -> None:
        self.problems.append(Problem(row.row, "", " ".join(error.messages), source=row.source))

    def _place(self) -> None:
        """Decide which wallets are made or changed, each from the day of its first row."""
        first: dict[int, FileRow] = {}
        for row in self.rows:
            key = id(self.places.of(row))
            if key not in first or row.date < first[key].date:
                first[key] = row
            if row.currency != self.rates.home:
                self.rates.count(row)
        used = {*first, *(id(self.places.target_of(row)) for row in self.movements)}
        self.first_day = min((row.date for row in first.values()), default=None)
        self.declared = {id(self.places.declared(each)): each for each in self.stables_rows.wallets}
        self.balances = self._balances()
        set_now = {id(each.wallet): each for each in self.balances if each.applies}
        self.wallets: list[Wallet] = []  # to store
        for wallet in self.places.wallets:
            key = id(wallet)
            if key in set_now or (not wallet.pk and (key in used or key in self.declared)):
                self._open(wallet, set_now.get(key), first.get(key))
        self.asked_rates = self.rates.asked()

    def _balances(self) -> list[Balance]:
        found, wallets = self.found, self.stables_rows.wallets
        stated = [(self.places.declared(e), True, e.starting_balance) for e in wallets]
        if found.starting_bankroll is not None:
            place = self.places.for_bankroll(list(found.rows), found.starting_currency)
            stated.append((*place, found.starting_bankroll))
        # A file that was imported before may have put its bankroll in another wallet then.
        replace, balances = self.choices.replace_bankroll, []
        for wallet, is_sure, cents in stated:
            ours, theirs = wallet.starting_balance, round_money(Decimal(cents), wallet.currency)
            at_once = is_sure and not (self.was_imported or ours)
            if ours != theirs and abs(theirs) <= LARGEST_AMOUNT:
                balances.append(Balance(wallet, ours, theirs, replace or at_once, at_once))
        return balances + list(self.places.opened_by(self.sites.openings))

    def _open(self, wallet: Wallet, balance: Balance | None, first: FileRow | None) -> None:
        stating: Stating | None = self.declared.get(id(wallet)) or first
        wallet.date = (stating and stating.date) or min(wallet.date, self.first_day or wallet.date)
        if balance:
            wallet.starting_balance = balance.theirs
        if wallet.currency != self.rates.home:
            # A row's own rate values the wallet only where the bank has none.
            published = self.rates.published(wallet.currency, wallet.date)
            self.rates.give(wallet, None if stating is first and published else stating)
            if not wallet.rate_to(self.rates.home):
                self.rates.need(wallet.currency, wallet.date)
        self.wallets.append(wallet)
