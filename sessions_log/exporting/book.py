"""The data for a CSV or workbook export, so that the writers need no database code."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from heapq import merge
from operator import attrgetter
from typing import NamedTuple

from django.db.models import F, Q

from accounts.models import Player
from sessions_log.figures.ledger import Ledger
from sessions_log.models import Movement, Period, Session, Stable, Tagging, Wallet
from sessions_log.own_files import words
from sessions_log.own_files.columns import FIELDS, OWN_COLUMNS
from sessions_log.queries.balances import Balance, Bankroll, Holdings, balances_of, bankroll_of
from sessions_log.queries.ledger import ledger_of
from sessions_log.queries.selection import ALL, EVERYTHING, OWN, Selection, includes
from sessions_log.queries.stables import deal_of, stables_of
from sessions_log.rules.stables import Standing
from sessions_log.rules.time import last_current_day
from sessions_log.services.storage import chunks


class Entry(NamedTuple):
    """A row of the log, with the parts that a spreadsheet shows."""

    row: Session | Movement
    tags: Sequence[str] = ()
    periods: Sequence[tuple[int, int]] = ()


@dataclass(frozen=True)
class Book:
    currency: str
    time_zone: str
    ledger: Ledger
    bankroll: Bankroll
    balances: list[Balance]
    entries: Iterable[Entry]  # the selected rows in order; can be iterated only once
    extras: frozenset[str] = frozenset()  # the columns that only some players need
    subtitle: str = ""
    last_day: dt.date = dt.date.max  # later rows are in no balance
    # The rest is empty unless the player has a stable. The keys are stables' ids, or None.
    owners: dict[int | None, str] = field(default_factory=dict)  # as the sheet names them
    ledgers: dict[int | None, Ledger] = field(default_factory=dict)  # if there are several owners
    standings: Sequence[tuple[Stable, Standing]] = ()

    @property
    def has_rates(self) -> bool:
        return any(balance.rate for balance in self.balances)

    @property
    def has_wallets(self) -> bool:
        return len(self.balances) > 1 or self.has_rates or bool(self.owners)

    @property
    def length(self) -> int:
        return int(self.ledger.sessions.selected.sum() + self.ledger.movements.selected.sum())


def book_of(owner: Player, selection: Selection = EVERYTHING, subtitle: str = "") -> Book:
    ledger = ledger_of(owner, selection)
    unused = Wallet(currency=owner.currency, date=owner.today())
    balances = [each for each in balances_of(owner) if each.wallet.pk in ledger.wallets]
    balances = balances or [Balance(unused, Holdings(), Holdings(), None)]
    wallets = {balance.wallet.pk: balance.wallet for balance in balances}
    entries = merge(
        _sessions(ledger.sessions.id[ledger.sessions.selected].tolist(), wallets),
        _movements(owner, selection),
        key=attrgetter("row.position", "row.sequence"),
    )
    stables = stables_of(owner)
    bankroll = bankroll_of(owner, ledger)
    extras = frozenset([*_extras(owner, selection), *["whose"] * bool(stables)])
    parts = ledger, bankroll, balances, entries, extras, subtitle
    last_day = last_current_day(owner.today()) if bankroll.ahead else dt.date.max
    book = Book(owner.currency, owner.time_zone, *parts, last_day)
    return _with_owners(book, owner, selection, stables) if stables else book


def _with_owners(book: Book, owner: Player, selection: Selection, stables: list[Stable]) -> Book:
    whose = selection.whose
    names: dict[int | None, str] = {None: str(words.WHOSE["own"])}
    names |= {each.pk: f"{words.WHOSE['stable']}: {each.name}" for each in stables}
    book = replace(book, owners={pk: name for pk, name in names.items() if includes(whose, pk)})
    if whose == ALL:
        ledgers: dict[int | None, Ledger] = {None: ledger_of(owner, selection.of(OWN))}
        ledgers |= {each.pk: ledger_of(owner, selection.of(each)) for each in stables}
        return replace(book, ledgers=ledgers)
    shown = (each for each in stables if whose in (OWN, each))
    return replace(book, standings=[(each, deal_of(owner, each).standing()) for each in shown])


def _sessions(ids: list[int], wallets: dict[int, Wallet]) -> Iterator[Entry]:
    """An entry for each id. There is no owner check: the ids come from the owner's ledger."""
    for chunk in chunks(ids):
        sessions = Session.with_deleted.in_bulk(chunk)
        tags: dict[int, list[str]] = {pk: [] for pk in chunk}
        periods: dict[int, list[tuple[int, int]]] = {pk: [] for pk in chunk}
        for pk, tag in Tagging.objects.filter(session__in=chunk).values_list(
            "session", "tag__name"
        ):
            tags[pk].append(tag)
        timed = Period.objects.filter(session__in=chunk)
        for pk, start, end in timed.values_list("session", "start", "end"):
            if end is not None:
                periods[pk].append((start, end))
        for pk in chunk:
            sessions[pk].wallet = wallets[sessions[pk].wallet_id]
            yield Entry(sessions[pk], sorted(tags[pk]), periods[pk])


def _movements(owner: Player, selection: Selection) -> Iterator[Entry]:
    rows = selection.movements_of(owner).select_related("wallet", "to_wallet")
    return (Entry(each, each.tags) for each in rows.order_by("position", "sequence").iterator())


def _extras(owner: Player, selection: Selection) -> Iterator[str]:
    """The `needs` of the optional columns that the selected rows use."""
    sessions = selection.sessions_of(owner)
    prize, blank = Q(cash_out__gt=F("bounties")), Session()
    needed_by = {
        **{key: ~Q(**{key: getattr(blank, key)}) for key in FIELDS if FIELDS[key].needs == key},
        "time_zone": Q(start_time__isnull=False) & ~Q(time_zone=owner.time_zone),
        "itm": Q(kind=Session.Kind.TOURNAMENT, cash_out__isnull=False)
        & ~(prize & Q(cashed=1) | ~prize & Q(cashed=0)),
    }
    yield from (key for key, rows in needed_by.items() if sessions.filter(rows).exists())
    moved = set(selection.movements_of(owner).values_list("kind", "category").distinct())
    kinds = {kind for kind, _category in moved}
    yield from kinds.intersection(OWN_COLUMNS)
    if any(category for _kind, category in moved):
        yield "category"
    if owner.uses_staking:
        yield "staking"
    if owner.uses_tickets or "ticket" in kinds:
        yield "ticket"
    if selection:
        yield "left_out"
