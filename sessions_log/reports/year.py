"""Which year's statement a request asks for, and whose. The page and its workbook share it."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from accounts.models import PlayerRequest
from notation.formatting import day
from sessions_log.figures.diary import Entry
from sessions_log.forms.filters import FilterForm
from sessions_log.models import Stable, Ticket, Wallet
from sessions_log.queries.dimensions import YEAR
from sessions_log.queries.ledger import years_of
from sessions_log.queries.selection import ALL, OWN


class Year:
    def __init__(self, request: PlayerRequest) -> None:
        self.owner = owner = request.user
        self.years, asked = years_of(owner), request.GET.get("year", "")
        latest = max(self.years, default=owner.today().year)
        self.number = int(asked) if asked in YEAR.starts else latest
        wanted = {"year": str(self.number), "whose": request.GET.get("whose", "")}
        self.filters = FilterForm(wanted, owner, usual=OWN)
        self.whose = self.filters.whose if self.filters.stables else OWN
        self.selection = self.filters.selection().of(self.whose)

    @property
    def title(self) -> str:
        return _("Poker statement for %(year)s") % {"year": self.number}

    @property
    def byline(self) -> str:
        owner = self.owner
        details = {"name": owner.username, "currency": owner.currency, "date": day(owner.today())}
        return _("%(name)s · in %(currency)s · as recorded on %(date)s") % details

    @property
    def scope(self) -> str:
        """Whose money it is, for a player who has a stable."""
        if isinstance(self.whose, Stable):
            return _("Played for %s. This is the stable’s money, not yours.") % self.whose
        if self.whose == ALL:
            return _(
                "All play, with your money and stables’. Chops are left out, as the sessions that "
                "they came from are counted."
            )
        own = _("Your own money. Of your play for a stable, only what it paid you counts.")
        return own if self.filters.stables else ""

    def notes(self, entries: Sequence[Entry]) -> Iterator[str]:
        """How the figures were made, as far as it concerns these entries."""
        owner = self.owner
        if entries:
            yield _("Each session is a win or a loss before expenses, and before any tax withheld.")
        if any(entry.staking for entry in entries):
            yield _("Winnings and losses are your own part, after backers and swaps.")
        if Wallet.objects.filter(owner=owner).exclude(currency=owner.currency).exists():
            yield _("Other currencies are converted at the rate of the day.")
        if Ticket.objects.filter(owner=owner).exists():
            yield _("Tickets are in buy-ins and cash-outs at their face value.")
        yield _("This is a record of what you entered. It computes no tax.")
