"""The rows that a filter selects. The dashboard, the log and the exports all use this."""

import datetime as dt
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from sessions_log.models import Movement, RateState, Session, Tagging
from sessions_log.queries.search import matching
from sessions_log.rules.money import TRANSFERS

NOTHING = Q(sequence=-1)  # not an empty list, which the raw queries cannot compile
FINISHED = Q(state=Session.State.FINISHED)
_TRANSFERS = Q(kind__in=TRANSFERS)
_PROVISIONAL = Q(rate_state=RateState.PROVISIONAL)


class ShowFilter(NamedTuple):
    label: Promise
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
}


@dataclass(frozen=True)
class Selection:
    """Conditions on the two kinds of row. An empty one selects everything."""

    sessions: Q = field(default_factory=Q)
    movements: Q = field(default_factory=Q)
    first_day: dt.date | None = None
    last_day: dt.date | None = None

    def __bool__(self) -> bool:
        return bool(self.sessions or self.movements)

    @property
    def is_by_date_alone(self) -> bool:
        """Whether it is all the rows from `first_day` to `last_day`, and so needs no query."""
        return self == EVERYTHING.between(self.first_day, self.last_day)

    def narrowed(self, sessions: Q, movements: Q = NOTHING) -> "Selection":
        """A selection with these conditions added. By default it drops all movements."""
        both = self.sessions & sessions, self.movements & movements
        return Selection(*both, self.first_day, self.last_day)

    def between(self, first: dt.date | None, last: dt.date | None) -> "Selection":
        days = (Q(date__gte=first) if first else Q()) & (Q(date__lte=last) if last else Q())
        first = max(filter(None, [first, self.first_day]), default=None)
        last = min(filter(None, [last, self.last_day]), default=None)
        return Selection(self.sessions & days, self.movements & days, first, last)

    def searched(self, text: str) -> "Selection":
        return self.narrowed(*matching(text))

    def tagged(self, owner: Player, tag: str) -> "Selection":
        taggings = Tagging.objects.filter(tag__owner=owner, tag__name=tag)
        return self.narrowed(Q(pk__in=taggings.values("session")))

    def sessions_of(self, owner: Player) -> QuerySet[Session]:
        return Session.objects.filter(self.sessions, owner=owner)

    def movements_of(self, owner: Player) -> QuerySet[Movement]:
        return Movement.objects.filter(self.movements, owner=owner)


EVERYTHING = Selection()
