"""The rows that a filter selects. The dashboard, the log and the exports all use this."""

import datetime as dt
from dataclasses import dataclass, field, replace
from typing import Final, Literal, NamedTuple

from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from sessions_log.figures.diary import spent_on
from sessions_log.models import Category, Movement, RateState, Session, Stable, Tagging
from sessions_log.queries.search import matching
from sessions_log.rules.money import TRANSFERS

NOTHING = Q(sequence=-1)  # not an empty list, which the raw queries cannot compile
FINISHED = Q(state=Session.State.FINISHED)
_TRANSFERS = Q(kind__in=TRANSFERS)
_PROVISIONAL = Q(rate_state=RateState.PROVISIONAL)
_WON = FINISHED & Q(home_net__gt=-F("home_expenses"))  # before expenses
_LOST = FINISHED & Q(home_net__lt=-F("home_expenses"))
_OWN_WALLET = Q(wallet__stable=None)

OWN: Final = "own"
ALL: Final = "all"
Whose = Stable | Literal["own", "all"]  # whose money: one stable's, the player's own, or anyone's


def includes(whose: Whose, stable_id: int | None) -> bool:
    """Whether a wallet with this `stable_id` holds that money."""
    return whose == ALL or stable_id == (whose.pk if isinstance(whose, Stable) else None)


class ShowFilter(NamedTuple):
    label: Promise | str
    sessions: Q
    movements: Q = NOTHING


# The rows behind each total, by the value of the `show` parameter.
SHOW_FILTERS = {
    "sessions": ShowFilter(_("Finished sessions"), FINISHED),
    "winning": ShowFilter(_("Winning sessions"), Q(home_net__gt=0)),
    "losing": ShowFilter(_("Losing sessions"), Q(home_net__lt=0)),
    "open": ShowFilter(_("Open sessions"), ~FINISHED),
    "timed": ShowFilter(_("Sessions with hours"), FINISHED & Q(seconds__gt=0)),
    "untimed": ShowFilter(_("Sessions with no hours"), FINISHED & Q(seconds=0)),
    "deposits": ShowFilter(_("Deposits"), Q(transfer__gt=0), _TRANSFERS & Q(amount__gt=0)),
    "withdrawals": ShowFilter(_("Withdrawals"), Q(transfer__lt=0), _TRANSFERS & Q(amount__lt=0)),
    "rakeback": ShowFilter(_("Rakeback and bonuses"), Q(rakeback__gt=0), Q(kind="bonus")),
    "jackpots": ShowFilter(_("Jackpots and promotions"), NOTHING, Q(kind="jackpot")),
    "income": ShowFilter(_("Income from stables"), NOTHING, Q(kind="income")),
    "chops": ShowFilter(_("Chops"), NOTHING, Q(kind="chop")),
    "expenses": ShowFilter(
        _("Expenses"), FINISHED & Q(expenses__gt=0), Q(kind__in=["expense", "move"], change__lt=0)
    ),
    "other-expenses": ShowFilter(
        _("Expenses outside sessions"), NOTHING, Q(kind__in=["expense", "move"], change__lt=0)
    ),
    "tickets": ShowFilter(_("Gain or loss on tickets"), NOTHING, Q(kind="ticket")),
    "bounties": ShowFilter(_("Tournaments with bounties"), FINISHED & Q(bounties__gt=0)),
    "staked": ShowFilter(_("Staked sessions"), ~Q(staking=0)),
    "provisional": ShowFilter(_("Provisional rates"), _PROVISIONAL, _PROVISIONAL),
    "winnings": ShowFilter(_("Winnings"), _WON & _OWN_WALLET),
    "losses": ShowFilter(_("Losses"), _LOST & _OWN_WALLET),
    "stable-winnings": ShowFilter(_("Won for a stable"), _WON & ~_OWN_WALLET),
    "stable-losses": ShowFilter(_("Lost for a stable"), _LOST & ~_OWN_WALLET),
    "withheld": ShowFilter(_("Tax withheld"), FINISHED & Q(withheld__gt=0)),
}


def _expenses_on(category: Category) -> ShowFilter:
    label, among = category.label, Q(category=category.value)
    if category == Category.OTHER:
        label, among = _("Other expenses"), among | Q(category="")
    expenses = SHOW_FILTERS["expenses"]
    return ShowFilter(label, expenses.sessions & among, expenses.movements & among)


SHOW_FILTERS |= {spent_on(category): _expenses_on(category) for category in Category}


@dataclass(frozen=True)
class Selection:
    """Conditions on the two kinds of row. An empty one selects all the rows of `whose`."""

    sessions: Q = field(default_factory=Q)
    movements: Q = field(default_factory=Q)
    first_day: dt.date | None = None
    last_day: dt.date | None = None
    whose: Whose = ALL  # unlike the conditions, it decides which bankroll is meant

    def __bool__(self) -> bool:
        return bool(self.sessions or self.movements)

    @property
    def is_by_date_alone(self) -> bool:
        """Whether it is all the rows from `first_day` to `last_day`, and so needs no query."""
        return self == Selection(whose=self.whose).between(self.first_day, self.last_day)

    def narrowed(self, sessions: Q, movements: Q = NOTHING) -> "Selection":
        """A selection with these conditions added. By default it drops all movements."""
        both = self.sessions & sessions, self.movements & movements
        return Selection(*both, self.first_day, self.last_day, self.whose)

    def of(self, whose: Whose) -> "Selection":
        return replace(self, whose=whose)

    def between(self, first: dt.date | None, last: dt.date | None) -> "Selection":
        days = (Q(date__gte=first) if first else Q()) & (Q(date__lte=last) if last else Q())
        first = max(filter(None, [first, self.first_day]), default=None)
        last = min(filter(None, [last, self.last_day]), default=None)
        return Selection(self.sessions & days, self.movements & days, first, last, self.whose)

    def searched(self, text: str) -> "Selection":
        return self.narrowed(*matching(text))

    def tagged(self, owner: Player, tag: str) -> "Selection":
        taggings = Tagging.objects.filter(tag__owner=owner, tag__name=tag)
        # Not `contains`, which ignores case on SQLite.
        has_it: GreaterThan[int] = GreaterThan(StrIndex("tag_lines", Value(f"\n{tag}\n")), 0)
        return self.narrowed(Q(pk__in=taggings.values("session")), Q(has_it))

    @property
    def wallets(self) -> Q:
        """The condition that a row is in one of `whose` wallets."""
        if self.whose == ALL:
            return Q()
        return Q(wallet__stable=None if self.whose == OWN else self.whose)

    def sessions_of(self, owner: Player) -> QuerySet[Session]:
        return Session.objects.filter(self.sessions, self.wallets, owner=owner)

    def movements_of(self, owner: Player) -> QuerySet[Movement]:
        return Movement.objects.filter(self.movements, self.wallets, owner=owner)


EVERYTHING = Selection()
OWN_MONEY = Selection(whose=OWN)
