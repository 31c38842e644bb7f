"""What is in each wallet today, and what it all comes to at the latest rates."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, QuerySet, Sum

from accounts.models import Player
from sessions_log.figures.ledger import Ledger
from sessions_log.models import Movement, Session, Ticket, Wallet
from sessions_log.models.compiled import Compiled, Slot
from sessions_log.queries.stables import stables_of
from sessions_log.rates.book import RateBook
from sessions_log.rules.money import Amounts, convert
from sessions_log.rules.rates import Rate
from sessions_log.rules.time import first_position, last_current_day

_UNFINISHED = [state for state in Session.State.values if state != Session.State.FINISHED]


@dataclass(frozen=True)
class Holdings:
    cash: int = 0
    in_play: int = 0
    tickets: int = 0

    @property
    def total(self) -> int:
        return self.cash + self.in_play + self.tickets

    def __add__(self, other: "Holdings") -> "Holdings":
        return Holdings(
            self.cash + other.cash, self.in_play + other.in_play, self.tickets + other.tickets
        )


@dataclass(frozen=True)
class Bankroll(Holdings):
    starting: int = 0
    currency_gain: int = 0  # the balances at the latest rates, less every row at its own
    ahead: int = 0  # what rows dated in the future will add: it is not in the total


@dataclass(frozen=True)
class Balance:
    wallet: Wallet
    own: Holdings
    home: Holdings
    rate: Rate | None  # None in the player's own currency


@dataclass(frozen=True)
class RowsAhead:
    """The rows that are dated in the future, and so are in no balance yet."""

    since: dt.date
    count: int


def rows_ahead(owner: Player) -> RowsAhead:
    since = _first_day_ahead(owner)
    queries = _sessions_from, _movements_from
    return RowsAhead(since, sum(len(q.rows(owner.pk, first_position(since))) for q in queries))


def is_untouched(owner: Player) -> bool:
    """Whether the account holds no amount, so that its currency is only a label."""
    wallets = Wallet.objects.filter(owner=owner)
    if wallets.count() > 1 or wallets.exclude(starting_balance=0).exists():
        return False
    return not has_rows(owner)


def has_rows(owner: Player) -> bool:
    """Whether the player has any session, movement or ticket, even a deleted one."""
    tables = Session.with_deleted, Movement.with_deleted, Ticket.with_deleted
    return any(table.filter(owner=owner).exists() for table in tables)


def unfinished_sessions(owner: Slot) -> QuerySet[Session]:
    return Session.objects.filter(owner=owner, state__in=_UNFINISHED)


def tickets_of(owner: Player) -> list[Ticket]:
    """The player's tickets, each with `uses` prefetched: the session that it paid for, if any."""
    tickets = Ticket.objects.filter(owner=owner).select_related("wallet", "won_in")
    return list(tickets.prefetch_related(Prefetch("uses", Session.objects.filter(owner=owner))))


def held_tickets(owner: Player) -> list[Ticket]:
    tickets = _held.instances(owner.pk)
    wallets = {wallet.pk: wallet for wallet in wallets_of(owner)} if tickets else {}
    for ticket in tickets:
        ticket.wallet = wallets[ticket.wallet_id]
    return tickets


def balances_of(owner: Player, last_day: dt.date | None = None) -> list[Balance]:
    """Each wallet's balance now, or at the end of `last_day`."""
    ahead = last_day + dt.timedelta(days=1) if last_day else _first_day_ahead(owner)
    totals, in_play, held = _totals(owner, ahead), Counter[int](), Counter[int]()
    for wallet_id, date, *amounts in _unfinished.rows(owner.pk):
        if date < ahead:
            in_play[wallet_id] += Amounts(*amounts).in_play
    tickets = _tickets.rows(owner.pk)
    used_by = dict(_ticket_uses.rows(owner.pk, first_position(ahead))) if tickets else {}
    for pk, wallet_id, face_value, date, ended_on in tickets:
        if pk in used_by:
            # Its value went to the wallet of the session that it paid for.
            totals[wallet_id] -= face_value
            totals[used_by[pk]] += face_value
        elif date < ahead <= (ended_on or dt.date.max):
            held[wallet_id] += face_value
    book = RateBook(owner)
    balances = []
    for wallet in wallets_of(owner):
        elsewhere = in_play[wallet.pk], held[wallet.pk]
        cash = wallet.starting_balance + totals[wallet.pk] - sum(elsewhere)
        balances.append(_at_latest_rate(wallet, Holdings(cash, *elsewhere), book))
    return balances


def wallets_of(owner: Player) -> list[Wallet]:
    """Each with its stable. A player who has none pays no query for that."""
    wallets = _wallets.instances(owner.pk)
    if in_deals := [each for each in wallets if each.stable_id]:
        stables = {each.pk: each for each in stables_of(owner)}
        for wallet in in_deals:
            wallet.stable = stables.get(wallet.stable_id or 0)
    return wallets


def balance_of(owner: Player, wallet: Wallet) -> Balance:
    return next(each for each in balances_of(owner) if each.wallet == wallet)


def bankroll_of(owner: Player, ledger: Ledger) -> Bankroll:
    return bankroll_from(owner, balances_of(owner), ledger)


def bankroll_from(owner: Player, balances: list[Balance], ledger: Ledger) -> Bankroll:
    """The bankroll of the ledger's wallets."""
    held = sum((each.home for each in balances if each.wallet.pk in ledger.wallets), Holdings())
    ahead = ledger.change_between(_first_day_ahead(owner), None)
    return Bankroll(
        **vars(held),
        starting=ledger.starting_bankroll,
        currency_gain=held.total + ahead - ledger.booked_bankroll,
        ahead=ahead,
    )


def _first_day_ahead(owner: Player) -> dt.date:
    return last_current_day(owner.today()) + dt.timedelta(days=1)


def _totals(owner: Player, ahead: dt.date) -> Counter[int]:
    """What the rows before `ahead` add to each wallet."""
    totals = Counter[int]()
    for _state, wallet_id, total in _session_totals.rows(owner.pk):
        totals[wallet_id] += int(total)
    for wallet_id, to_wallet_id, total, moved in _movement_totals.rows(owner.pk):
        totals[wallet_id] += int(total)
        totals[to_wallet_id] += int(moved)
    # Taken off afterwards, since a filter on the date would keep the whole sum from its index.
    for wallet_id, change in _sessions_from.rows(owner.pk, first_position(ahead)):
        totals[wallet_id] -= change
    for wallet_id, to_wallet_id, change, moved in _movements_from.rows(
        owner.pk, first_position(ahead)
    ):
        totals[wallet_id] -= change
        totals[to_wallet_id] -= moved
    return totals


def _at_latest_rate(wallet: Wallet, own: Holdings, book: RateBook) -> Balance:
    home = book.owner.currency
    if wallet.currency == home:
        return Balance(wallet, own, own, None)
    rate = book.latest(wallet.currency) or wallet.rate_to(home)
    assert rate, "a wallet is never stored without a rate"
    parts = (convert(cents, rate.value, home) for cents in vars(own).values())
    return Balance(wallet, own, Holdings(*parts), rate)


@Compiled
def _wallets(owner: Slot) -> QuerySet[Wallet]:
    return Wallet.objects.filter(owner=owner)


@Compiled
def _session_totals(owner: Slot) -> QuerySet[Any]:
    # By state first, so that the sum is read in order from one index.
    groups = Session.objects.filter(owner=owner).values_list("state", "wallet")
    return groups.annotate(Sum("own_change"))


@Compiled
def _movement_totals(owner: Slot) -> QuerySet[Any]:
    groups = Movement.objects.filter(owner=owner).values_list("wallet", "to_wallet")
    return groups.annotate(Sum("own_change"), Sum("to_amount"))


@Compiled
def _sessions_from(owner: Slot, position: Slot) -> QuerySet[Any]:
    sessions = Session.objects.filter(owner=owner, position__gte=position)
    return sessions.values_list("wallet", "own_change")


@Compiled
def _movements_from(owner: Slot, position: Slot) -> QuerySet[Any]:
    movements = Movement.objects.filter(owner=owner, position__gte=position)
    return movements.values_list("wallet", "to_wallet", "own_change", "to_amount")


@Compiled
def _unfinished(owner: Slot) -> QuerySet[Any]:
    return unfinished_sessions(owner).values_list("wallet", "date", *Amounts._fields)


@Compiled
def _tickets(owner: Slot) -> QuerySet[Any]:
    tickets = Ticket.objects.filter(owner=owner)
    return tickets.values_list("pk", "wallet", "face_value", "date", "ended_on")


@Compiled
def _ticket_uses(owner: Slot, before: Slot) -> QuerySet[Any]:
    # Scoped by the ticket's owner, so that the search starts from the few tickets.
    tickets = Ticket.objects.filter(owner=owner, uses__deleted=None, uses__position__lt=before)
    return tickets.values_list("pk", "uses__wallet")


def unspent_tickets(owner: Slot) -> QuerySet[Ticket]:
    used = Exists(Session.objects.filter(paid_with=OuterRef("pk")))
    return Ticket.objects.filter(~used, owner=owner, end="")


_held = Compiled(unspent_tickets)
