"""The dashboard's figures as text, each with a link to the sessions behind it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from notation.filters import result, result_percent, signed_money
from notation.formatting import duration, money, number, percent
from sessions_log.figures.ledger import Ledger, dated_between
from sessions_log.figures.skill import Unit
from sessions_log.figures.summary import Results, Summary
from sessions_log.forms.filters import FilterForm, days_of
from sessions_log.models import Stable
from sessions_log.queries.balances import Bankroll
from sessions_log.queries.selection import ALL, Selection
from sessions_log.reports import wording
from sessions_log.rules.time import last_current_day


class Figure(NamedTuple):
    id: str
    label: str
    value: str
    link: str
    note: str = ""  # what ⓘ says, or the second line of a row
    aside: str = ""


@dataclass
class DashboardFigures:
    """A figure that the player does not have is left out."""

    filters: FilterForm
    selection: Selection
    ledger: Ledger
    summary: Summary
    bankroll: Bankroll

    def __post_init__(self) -> None:
        self.currency, self.log = self.filters.owner.currency, reverse("log")
        self.is_a_stables = isinstance(self.selection.whose, Stable)
        # The player's money and a stable's add up to nobody's bankroll.
        self.has_one_owner = self.selection.whose != ALL or not self.filters.stables
        self.has_bankroll = self.has_one_owner and self.ledger.has_bankroll
        is_own = self.has_one_owner and not self.is_a_stables
        self.can_set_bankroll = is_own and not self.has_bankroll
        self.all_rows = reverse("log", query=self.filters.whose_parameter)

    def _rows(self, show: str = "sessions", **filters: str) -> str:
        return f"{self.log}?{self.filters.query_with(show=show, **filters)}"

    def headline(self) -> Iterator[Figure]:
        summary, currency = self.summary, self.currency
        hint = _(
            "Cash-outs, less buy-ins and the sessions’ expenses. Deposits and rakeback are not "
            "in it."
        )
        aside = self._this_month() if summary.sessions else _("No finished sessions")
        yield Figure("net", _("Net"), result(summary.net, currency), self._rows(), hint, aside)
        hourly = result(summary.hourly, currency)
        yield Figure("hourly", _("Hourly"), hourly, self._rows("timed"), self._about_hourly())
        if not summary.cash.sessions:
            yield self._roi()
        yield Figure("sessions", _("Sessions"), number(summary.sessions or None), self._rows())
        if summary.income and self.has_one_owner:
            hint = _("Your part of the chops. It is in your bankroll, but not in your net.")
            income = result(summary.income, currency)
            yield Figure("income", _("From stables"), income, self._rows("income"), hint)
        if self.has_bankroll:
            yield self._bankroll()

    def _this_month(self) -> str:
        """This month's part of the all-time net, unless that is none or all of it."""
        played, (first, last) = self.ledger.played, days_of("month", self.filters.owner.today())
        inside = dated_between(played, first, last)
        if self.filters.active or inside.all() or not inside.any():
            return ""
        net = result(int(played.net[inside].sum()), self.currency)
        text = format_html(_("{net} this month"), net=net)
        return format_html('<a href="/?{}">{}</a>', self.filters.query_with(period="month"), text)

    def _about_hourly(self) -> str:
        meaning = _("The net of the sessions that have hours, divided by those hours.")
        if untimed := self.summary.untimed:
            left_out = wording.untimed(untimed)
            return format_html('{} <a href="{}">{}</a>', meaning, self._rows("untimed"), left_out)
        return meaning

    def _roi(self) -> Figure:
        hint = _("All cash-outs less all buy-ins, over all buy-ins, before expenses.")
        roi = result_percent(self.summary.tournament.roi)
        label = _("Tournament ROI") if self.summary.cash.sessions else "ROI"
        return Figure("roi", label, roi, self._rows(kind="tournament"), hint)

    def _bankroll(self) -> Figure:
        hint = _(
            "All your poker money today, whatever the filters. Under it is how much it changed "
            "in this period, deposits and withdrawals included."
        )
        if self.is_a_stables:
            hint = _(
                "The stable’s money that you hold today. Under it is how much it changed in this "
                "period, reloads and chops included."
            )
        if gain := self.bankroll.currency_gain:
            hint += " " + _(
                "It includes {gain} from exchange rates, which that change, the chart and the "
                "list of sessions leave out."
            ).format(gain=signed_money(gain, self.currency))
        change = self._bankroll_change()
        aside = signed_money(change, self.currency) if change else ""
        total = money(self.bankroll.total, self.currency)
        label = _("Stable’s bankroll") if self.is_a_stables else _("Bankroll")
        return Figure("bankroll", label, total, self.all_rows, hint, aside)

    def _bankroll_change(self) -> int:
        selection, now = self.selection, last_current_day(self.filters.owner.today())
        return self.ledger.change_between(selection.first_day, min(selection.last_day or now, now))

    def halves(self) -> list[tuple[str, list[Figure]]]:
        """Live against online and cash against tournaments, where the player has both."""
        summary = self.summary
        places = [
            ("live", _("Live"), self._rows(where="live"), summary.live),
            ("online", _("Online"), self._rows(where="online"), summary.online),
        ]
        kinds = [
            ("cash", _("Cash"), self._rows(kind="cash"), summary.cash),
            ("tournaments", _("Tournaments"), self._rows(kind="tournament"), summary.tournaments),
        ]
        pairs = {_("Live against online"): places, _("Cash against tournaments"): kinds}
        return [
            (title, [self._half(*half) for half in pair])
            for title, pair in pairs.items()
            if all(half[-1].sessions for half in pair)
        ]

    def _half(self, key: str, label: str, link: str, half: Results) -> Figure:
        played = wording.volume(half.sessions, Unit.SESSION)
        hourly = ""
        if half.hourly is not None:
            played += f" · {duration(half.seconds)}"
            hourly = f"{signed_money(half.hourly, self.currency)}/h"
        return Figure(key, label, result(half.net, self.currency), link, played, hourly)

    def play(self) -> Iterator[Figure]:
        summary, currency = self.summary, self.currency
        hint = _("Time played, without breaks. Several tables at once count once.")
        yield Figure("hours", _("Hours"), duration(summary.seconds), self._rows("timed"), hint)
        yield Figure(
            "average", _("Average a session"), result(summary.average, currency), self._rows()
        )
        yield Figure(
            "winning", _("Winning sessions"), percent(summary.winning), self._rows("winning")
        )
        best, worst = self._rows("winning", sort="-net"), self._rows("losing", sort="net")
        yield Figure("biggest-win", _("Biggest win"), result(summary.biggest_win, currency), best)
        yield Figure(
            "biggest-loss", _("Biggest loss"), result(summary.biggest_loss, currency), worst
        )
        if summary.table_result != summary.net:
            hint = _("The net before backers and swaps. It is what measures your play.")
            before = result(summary.table_result, currency)
            yield Figure("table-result", _("Before backers"), before, self._rows("staked"), hint)
        if summary.tournament.entries:
            yield from self._tournaments()

    def _tournaments(self) -> Iterator[Figure]:
        events, link = self.summary.tournament, self._rows(kind="tournament")
        if self.summary.cash.sessions:
            yield self._roi()
        hint = _("The share of tournaments that paid a prize. Bounties alone do not count.")
        yield Figure("in-the-money", _("In the money"), percent(events.in_the_money), link, hint)
        hint = _("All tournament buy-ins over the number of entries, re-entries included.")
        average = money(events.average_buy_in, self.currency)
        yield Figure("average-buy-in", _("Average buy-in"), average, link, hint)
        if events.bounties:
            hint = _("All tournament cash-outs, less the bounties. Tickets won count.")
            yield Figure("prizes", _("Prizes"), money(events.prizes, self.currency), link, hint)
            hint = _("What you won by knocking players out. It is in the net and the ROI.")
            bounties = money(events.bounties, self.currency)
            yield Figure("bounties", _("Bounties"), bounties, self._rows("bounties"), hint)

    def money_moved(self) -> list[Figure]:
        return [*self._outside_net(), *(self._holdings() if self.has_one_owner else ())]

    def _outside_net(self) -> Iterator[Figure]:
        summary, currency = self.summary, self.currency
        kinds = {
            "expenses": (
                _("Expenses"),
                summary.expenses,
                _("All of them. Those of a session are already in its net."),
            ),
            "other-expenses": (
                _("Expenses outside sessions"),
                summary.other_expenses,
                _("A hotel or a course: in the bankroll, but in no net or hourly."),
            ),
            "deposits": (_("Deposits"), summary.deposits, ""),
            "withdrawals": (_("Withdrawals"), summary.withdrawals, ""),
            "rakeback": (
                _("Rakeback and bonuses"),
                summary.rakeback,
                _("In the bankroll, but not in net."),
            ),
            "jackpots": (
                _("Jackpots and promotions"),
                summary.jackpots,
                _("In the bankroll, but not in net."),
            ),
            "chops": (_("Chops"), summary.chopped, ""),
        }
        for key, (label, cents, hint) in kinds.items():
            if cents:
                yield Figure(key, label, money(cents, currency), self._rows(key), hint)
        if summary.rakeback:
            both = result(summary.net_with_rakeback, currency)
            yield Figure("with-rakeback", _("Net with rakeback"), both, self._rows(""))
        if summary.ticket_gain:
            hint = _("From tickets that were sold, expired or were worth more than the entry.")
            gain = result(summary.ticket_gain, currency)
            yield Figure(
                "ticket-gain", _("Gain or loss on tickets"), gain, self._rows("tickets"), hint
            )

    def _holdings(self) -> Iterator[Figure]:
        held, currency = self.bankroll, self.currency
        if held.currency_gain:
            hint = _(
                "What exchange rates have done to your balances, over all time. Not a poker result."
            )
            gain = result(held.currency_gain, currency)
            yield Figure("currency-gain", _("Currency gain"), gain, reverse("wallets"), hint)
        if held.starting:
            starting = money(held.starting, currency)
            page = reverse("wallets" if self.is_a_stables else "bankroll")
            yield Figure("starting", _("Starting bankroll"), starting, page)
        if held.in_play:
            in_play = money(held.in_play, currency)
            rows = reverse("log", query={"show": "open", **self.filters.whose_parameter})
            yield Figure("in-play", _("In play"), in_play, rows)
        if held.tickets:
            yield Figure("tickets", _("Tickets"), money(held.tickets, currency), reverse("tickets"))
        if not self.ledger.has_bankroll:
            yield Figure(
                "bankroll", _("Everything together"), money(held.total, currency), self.all_rows
            )
        elif held.cash != held.total:
            yield Figure(
                "cash-in-hand", _("Cash in hand"), money(held.cash, currency), self.all_rows
            )
