"""A page of the log: sessions and movements together, with the totals of all its pages."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from django.core.paginator import Page, Paginator
from django.db.models import F, Q, Sum
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from accounts.models import Player
from sessions_log.figures.days import Day, days_played
from sessions_log.figures.diary import AT_THE_TABLES, WITHHELD, spent_on, totals_of
from sessions_log.figures.ledger import Ints, Table, days_of, in_order
from sessions_log.figures.summary import Results, results_of
from sessions_log.models import Category, Movement, Session, Tagging, Wallet
from sessions_log.queries.balances import unfinished_sessions, wallets_of
from sessions_log.queries.columns import OWN_NET, Columns, columns_of, compiled_columns, grouped
from sessions_log.queries.diary import entries_of
from sessions_log.queries.ledger import (
    WALLET,
    all_movements,
    all_sessions,
    owned_sessions,
    periods_of,
)
from sessions_log.queries.selection import ALL, FINISHED, SHOW_FILTERS, Selection
from sessions_log.rules.money import Amounts
from sessions_log.rules.words import folded

PAGE_SIZE = 50
_LAST = np.finfo(np.float64).max  # sorts a session last; movements follow, at infinity

# The index `session_in_order` holds the columns of both, so the table itself is not read.
_FOR_ORDER: Columns = {name: F(name) for name in ("id", "position", "sequence", "change")}
_FOR_RESULTS: Columns = {
    **{name: F(name) for name in ("id", "position", "began", "seconds")},
    "net": F("home_net"),
}
_MOVEMENT_FIELDS = (
    *("uuid", "date", "kind", "venue", "notes", "wallet", "rate_state"),
    *("amount", "change", "to_wallet", "to_amount", "category", "tag_lines"),
)
_SESSION_FIELDS = (
    *("uuid", "date", "start_time", "kind", "live", "state", "name", "stakes", "game", "venue"),
    *("notes", "seconds", "place", "field_size", "big_blind", "wallet", "rate_state", "home_net"),
    *("category", "withheld", *Amounts._fields),
)
_ID: Columns = {"id": F("id")}
_DEPOSIT: Columns = {"deposit": Q(kind=Movement.Kind.DEPOSIT)}


class SortKey(NamedTuple):
    """Sorts sessions by numerator ÷ denominator, unless `unknown` holds or that is undefined."""

    numerator: Any
    unknown: Q
    denominator: Any = None


# Rows with no such figure, movements among them, come last.
SORTS = {
    "date": None,
    "venue": None,
    "hours": SortKey(F("seconds"), Q(seconds=0)),
    "buy_in": SortKey(F("home_buy_in"), Q(buy_in=None)),
    "cash_out": SortKey(F("home_cash_out"), Q(cash_out=None)),
    "net": SortKey(F("home_net"), ~FINISHED),
    "big_blinds": SortKey(OWN_NET, ~FINISHED | ~Q(kind="cash"), Coalesce("big_blind", 0)),
    "hourly": SortKey(F("home_net"), ~FINISHED, F("seconds")),
    "bankroll": None,
}
# The values of `show` that are money outside net, and what a session adds to the bankroll by it.
MONEY: dict[str, Any] = {
    "deposits": F("home_transfer"),
    "withdrawals": F("home_transfer"),
    "rakeback": F("home_rakeback"),
    "expenses": -F("home_expenses"),
    "other-expenses": None,
    "tickets": None,
    "jackpots": None,
    "income": None,
    "chops": None,
}
_KINDS_OF_MONEY = [key for key in MONEY if key != "other-expenses"]
# The statement's lines, which are parts of net or of the money above.
MONEY |= dict.fromkeys(AT_THE_TABLES, F("home_net") + F("home_expenses"))
MONEY |= dict.fromkeys(map(spent_on, Category), MONEY["expenses"])


@dataclass(frozen=True)
class LogLine:
    row: Session | Movement
    bankroll: int
    tags: list[str]


@dataclass(frozen=True)
class Listing:
    page: "Page[Any]"  # of LogLines
    results: Results  # of every page. Its `table_result` is only the net.
    open: int
    money: dict[str, int]  # the total behind each of these values of `show`
    days: dict[dt.date, Day]  # the whole of each day on the page, if it is sorted by date
    has_bankroll: bool  # as in Ledger
    has_other_currency: bool
    has_stables: bool


def listing_of(
    owner: Player, selection: Selection, sort: str, number: str | None, show: str = ""
) -> Listing:
    """`sort` is a key of SORTS, with a minus in front for descending.

    `show` is the key of SHOW_FILTERS that is part of the selection, if one is.
    """
    column = sort.removeprefix("-")
    wallets = {wallet.pk: wallet for wallet in wallets_of(owner)}
    starting = sum(wallet.home_starting_balance for wallet in wallets.values())
    extra = WALLET if any(each.stable_id for each in wallets.values()) else {}
    if extra and selection.whose != ALL:
        selection = selection.narrowed(selection.wallets, selection.wallets)
    sessions, shown = _sessions(owner, selection, SORTS[column], MONEY.get(show), extra)
    movements = Table(compiled_columns(all_movements, owner, {**_FOR_ORDER, **_DEPOSIT, **extra}))
    order = in_order(sessions, movements)
    # These arrays are in the order of the log. Movements' ids are negated, to tell them apart.
    ids = np.concatenate([sessions.id, -movements.id])[order]
    changes = np.concatenate([sessions.change, movements.change])[order]
    if extra:
        in_wallet = np.concatenate([sessions.wallet, movements.wallet])[order]
        bankroll = _bankroll_of_each_owner(changes, in_wallet, list(wallets.values()))
    else:
        bankroll = starting + changes.cumsum()
    places = np.arange(len(ids))
    if selection:
        moved = columns_of(selection.movements_of(owner), _ID)["id"]
        places = places[np.isin(ids, np.concatenate([shown["id"], -moved]))]
    if column in ("date", "bankroll"):
        if column == "bankroll":
            places = places[np.argsort(bankroll[places], kind="stable")]
        places = places if sort == column else places[::-1]
    else:
        keys = np.append(_sort_keys(owner, sessions, sort), np.full(len(movements), np.inf))[order]
        places = places[::-1][np.argsort(keys[places[::-1]], kind="stable")]
    page: Page[Any] = Paginator(places, PAGE_SIZE).get_page(number)
    at = np.asarray(page.object_list)
    page.object_list = lines = _lines(ids[at].tolist(), bankroll[at].tolist(), wallets)
    played, periods = _played(owner, shown)
    return Listing(
        page,
        results_of(played, periods),
        open=len(shown["id"]) - len(played),
        money=_money(owner, selection, show, Table(shown)),
        days=_days(played, lines) if column == "date" else {},
        has_bankroll=bool(starting or movements.deposit.any() or _deposited_at_the_table(owner)),
        has_other_currency=any(each.currency != owner.currency for each in wallets.values()),
        has_stables=bool(extra),
    )


def _bankroll_of_each_owner(changes: Ints, in_wallet: Ints, wallets: list[Wallet]) -> Ints:
    """After each row, the bankroll of whoever owns that row's wallet."""
    bankroll = np.zeros_like(changes)
    for stable in {each.stable_id for each in wallets}:
        theirs = [each for each in wallets if each.stable_id == stable]
        rows = np.isin(in_wallet, [each.pk for each in theirs])
        bankroll[rows] = sum(each.home_starting_balance for each in theirs) + changes[rows].cumsum()
    return bankroll


def _sessions(
    owner: Player, selection: Selection, sort_key: SortKey | None, money: Any, extra: Columns
) -> tuple[Table, dict[str, Any]]:
    """All the sessions, with what orders them; and the columns of the selected ones' totals."""
    more = {name: each for name, each in sort_key._asdict().items() if each} if sort_key else {}
    more |= extra
    if not selection:
        every = compiled_columns(all_sessions, owner, {**_FOR_ORDER, **_FOR_RESULTS, **more})
        return Table(every), every
    columns = {**_FOR_RESULTS, "money": money} if money else _FOR_RESULTS
    shown = columns_of(all_sessions(owner).filter(selection.sessions), columns)
    return Table(compiled_columns(all_sessions, owner, {**_FOR_ORDER, **more})), shown


def _played(owner: Player, shown: dict[str, Any]) -> tuple[Table, Ints]:
    """The finished sessions and the periods, for `results_of`.

    Few sessions are open or in parts, so their ids are quicker to read than a flag on each.
    """
    periods = periods_of(owner)
    more = {"in_parts": np.isin(shown["id"], periods[:, 0]), "staking": np.zeros_like(shown["id"])}
    is_open = np.isin(shown["id"], compiled_columns(unfinished_sessions, owner, _ID)["id"])
    return Table(shown | more)[~is_open], periods


def _money(owner: Player, selection: Selection, show: str, shown: Table) -> dict[str, int]:
    """The money that `show` asks for; or, if no session is selected, each kind that is."""
    if show == WITHHELD:  # no column has it in the owner's currency
        return {show: totals_of(entries_of(owner, selection))[WITHHELD]}
    if show not in MONEY and len(shown):
        return {}
    keys = [show] if show in MONEY else _KINDS_OF_MONEY
    sums = {key: Sum("change", filter=SHOW_FILTERS[key].movements, default=0) for key in keys}
    totals = selection.movements_of(owner).aggregate(**sums)
    if MONEY.get(show):
        totals[show] += int(shown.money.sum())
    return {key: int(cents) for key, cents in totals.items() if cents}


def _deposited_at_the_table(owner: Player) -> bool:
    # Only a session that adds more than its net can hold a deposit, and the index tells which.
    return all_sessions(owner).filter(change__gt=F("home_net"), home_transfer__gt=0).exists()


def _days(played: Table, lines: list[LogLine]) -> dict[dt.date, Day]:
    near = played[np.isin(days_of(played), [line.row.date.toordinal() for line in lines])]
    return days_played(near[np.argsort(near.position)])


def _sort_keys(owner: Player, sessions: Table, sort: str) -> NDArray[np.float64]:
    if sort_key := SORTS[sort.removeprefix("-")]:
        per = sessions.denominator if sort_key.denominator else np.ones(len(sessions))
        values = sessions.numerator / np.where(sessions.unknown | (per <= 0), np.nan, per)
    else:
        values = _venues(owner, sessions.id)
    return np.nan_to_num(-values if sort.startswith("-") else values, nan=_LAST)


def _venues(owner: Player, ids: Ints) -> NDArray[np.float64]:
    """The alphabetical rank of each session's venue, or NaN if it has none."""
    venues, at, codes = grouped(owned_sessions, owner, ("venue",), "id", ids)
    spellings = [folded(name) for (name,) in venues]
    rank = {name: place for place, name in enumerate(sorted(set(spellings))) if name}
    values = np.full(len(ids), np.nan)
    values[at] = np.array([rank.get(name, np.nan) for name in spellings])[codes]
    return values


def _lines(ids: list[int], bankrolls: list[int], wallets: dict[int, Wallet]) -> list[LogLine]:
    """The lines for signed ids. There is no owner check: the ids come from the owner's own rows."""
    rows: dict[int, Session | Movement] = {}
    tags = defaultdict(list)
    if sessions := [pk for pk in ids if pk > 0]:
        rows |= {
            each.pk: each
            for each in Session.with_deleted.filter(pk__in=sessions).only(*_SESSION_FIELDS)
        }
        taggings = Tagging.objects.filter(session__in=sessions)
        for pk, name in taggings.values_list("session", "tag__name"):
            tags[pk].append(name)
    if movements := [-pk for pk in ids if pk < 0]:
        moved = Movement.with_deleted.filter(pk__in=movements).only(*_MOVEMENT_FIELDS)
        rows |= {-each.pk: each for each in moved}
    for row in rows.values():
        row.wallet = wallets.get(row.wallet_id) or row.wallet
    return [
        LogLine(rows[pk], bankroll, sorted(tags[pk]))
        for pk, bankroll in zip(ids, bankrolls, strict=True)
        if pk in rows
    ]
