"""The dashboard's figures, each as a formula beside the value that the app gives it."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from notation.currencies import round_money
from sessions_log.exporting.book import Book
from sessions_log.exporting.workbook.addresses import Addresses, quoted
from sessions_log.exporting.workbook.grid import Formula
from sessions_log.exporting.workbook.sessions import SheetTotals
from sessions_log.exporting.workbook.wallets import constant_term, total_at_latest_rates
from sessions_log.figures.summary import Results, summarise
from sessions_log.own_files import words


class SummaryFigure(NamedTuple):
    key: str  # other figures name its cell as {key}
    label: str
    holds: str
    content: Formula | str | float


class SummaryFigures:
    def __init__(self, book: Book, at: Addresses, totals: SheetTotals) -> None:
        self.book, self.at, self.totals = book, at, totals
        self.summary = summarise(book.ledger)
        self.net = at.column("home_net")

    def money(
        self, key: str, label: str, text: str, cents: int | Decimal | None, signed: bool = False
    ) -> SummaryFigure:
        value = None if cents is None else round_money(Decimal(cents), self.book.currency) / 100
        return SummaryFigure(
            key, label, "total_result" if signed else "total", Formula(text, value)
        )

    def _sum(self, key: str, *conditions: str) -> str:
        column = self.at.column(key)
        if conditions:
            return f"ROUND(SUMIFS({column},{','.join(conditions)}),2)"
        return f"ROUND(SUM({column}),2)"

    def _of_finished(self, key: str) -> str:
        """A formula that sums `key` over the finished sessions.

        It has two terms, since no single SUMIFS condition means "is a number" in every spreadsheet.
        """
        return "+".join(self._sum(key, self.net, sign) for sign in ('">=0"', '"<0"'))

    def bankroll(self) -> Iterator[SummaryFigure]:
        book, at, held = self.book, self.at, self.book.bankroll
        label = str(words.LABELS["starting"])
        if book.has_wallets:
            starts = f"ROUND(SUM({at.wallets('home_starting_balance')}),2)"
            yield self.money("starting", label, starts, held.starting)
        else:
            yield SummaryFigure("starting", label, "total", held.starting / 100)
        since = self._sum("change") + "+{later}" * ("left_out" in at)
        since += "-{ahead}" * bool(held.ahead)
        total = f"ROUND({{starting}}+{since}{'+{gain}' * book.has_rates},2)"
        yield self.money("bankroll", _("Current bankroll"), total, held.total)
        if held.in_play or held.tickets:
            yield from self._parts()
        if book.has_rates:
            gain = f"ROUND(SUM({at.wallets('value')})-{starts}-({since}),2)"
            yield self.money("gain", _("Currency gain"), gain, held.currency_gain, True)
        if held.ahead:
            label = _("Dated in the future, and left out")
            ahead = at.ahead("change") + constant_term(held.ahead - self.totals.ahead)
            yield self.money("ahead", label, f"ROUND({ahead},2)", held.ahead, True)
        if "left_out" in at:
            later = book.ledger.booked_bankroll - [held.starting, *self.totals.bankrolls][-1]
            yield SummaryFigure(
                "later", _("Rows left out after the last"), "total_result", later / 100
            )

    def _parts(self) -> Iterator[SummaryFigure]:
        at, held, has_wallets = self.at, self.book.bankroll, self.book.has_wallets
        cash = f"ROUND({{bankroll}}-{{in_play}}{'-{tickets}' * bool(held.tickets)},2)"
        yield self.money("cash", _("Cash in hand"), cash, held.cash)
        here = self._sum("in_play") + constant_term(held.in_play - self.totals.in_play.total())
        in_play = total_at_latest_rates("in_play", at) if has_wallets else here
        yield self.money("in_play", _("In play"), in_play, held.in_play)
        if held.tickets and has_wallets:
            yield self.money(
                "tickets", _("Tickets"), total_at_latest_rates("tickets", at), held.tickets
            )
        elif held.tickets:
            yield SummaryFigure("tickets", _("Tickets"), "total", held.tickets / 100)

    def results(self) -> Iterator[SummaryFigure]:
        at, summary, net, money = self.at, self.summary, self.net, self.money
        hourly = at.ratio(self._sum("home_net", at.column("hours"), '">0"'), "{hours}")
        yield money("net", _("Net"), self._sum("home_net"), summary.net, True)
        yield money("hourly", _("Hourly"), hourly, summary.hourly, True)
        yield _count("sessions", _("Sessions"), f"COUNT({net})", summary.sessions)
        yield _hours("hours", f"SUM({at.column('counted')})", summary)
        average = at.ratio("{net}", "{sessions}")
        yield money("average", _("Average a session"), average, summary.average, True)
        winning = _share(f'COUNTIF({net},">0")', "{sessions}", summary.winning)
        yield SummaryFigure("winning", _("Winning sessions"), "percent", winning)
        best, worst = f'IF(MAX({net})>0,MAX({net}),"–")', f'IF(MIN({net})<0,MIN({net}),"–")'
        yield money("best", _("Biggest win"), best, summary.biggest_win, True)
        yield money("worst", _("Biggest loss"), worst, summary.biggest_loss, True)
        if "staking" in at:
            table = f"ROUND({{net}}-({self._of_finished('home_staking')}),2)"
            yield money("table", _("Before backers"), table, summary.table_result, True)
        untimed = f"{{sessions}}-COUNT({at.column('counted')})"
        yield _count("untimed", _("Sessions with no hours"), untimed, summary.untimed)
        yield _count("open", _("Open sessions"), f"COUNT({at.column('in_play')})", summary.open)

    def tournaments(self) -> Iterator[SummaryFigure]:
        at, events = self.at, self.summary.tournament
        entered, cashed = at.column("entered"), at.column("cashed")
        paid, won = (self._sum(key, entered, '">0"') for key in ("home_buy_in", "home_cash_out"))
        roi = _share(f"({won}-{paid})", paid, events.roi)
        yield SummaryFigure("roi", _("Tournament ROI"), "percent_result", roi)
        share = _share(f"SUM({cashed})", f"COUNT({cashed})", events.in_the_money)
        yield SummaryFigure("itm", _("In the money"), "percent", share)
        average = at.ratio(paid, "{entries}")
        yield self.money("buy_in", _("Average buy-in"), average, events.average_buy_in)
        yield _count("entries", _("Entries"), f"SUM({entered})", events.entries)
        if events.bounties:
            yield self.money("prizes", _("Prizes"), f"ROUND({won}-{{bounties}},2)", events.prizes)
            bounties = self._sum("home_bounties", entered, '">0"')
            yield self.money("bounties", _("Bounties"), bounties, events.bounties)

    def money_in_and_out(self) -> Iterator[SummaryFigure]:
        summary, money, total = self.summary, self.money, self._sum
        yield money("rakeback", _("Rakeback and bonuses"), total("home_rakeback"), summary.rakeback)
        both = "ROUND({net}+{rakeback},2)"
        yield money("both", _("Net with rakeback"), both, summary.net_with_rakeback, True)
        expenses = f"ROUND({self._of_finished('home_expenses')}+{{other}},2)"
        yield money("expenses", _("Expenses"), expenses, summary.expenses)
        label = _("Expenses outside sessions")
        yield money("other", label, total("home_other"), summary.other_expenses)
        transfers = self.at.column("home_signed")
        put_in, taken_out = (total("home_signed", transfers, sign) for sign in ('">0"', '"<0"'))
        yield money("deposits", _("Deposits"), put_in, summary.deposits)
        yield money("withdrawals", _("Withdrawals"), f"ABS({taken_out})", summary.withdrawals)
        if "ticket" in self.at:
            label = _("Gain or loss on tickets")
            yield money("ticket_gain", label, total("home_ticket"), summary.ticket_gain, True)
        if "jackpot" in self.at:
            label = _("Jackpots and promotions")
            yield money("jackpots", label, total("home_jackpot"), summary.jackpots)
        if "income" in self.at:
            yield money("income", _("Income from stables"), total("home_income"), summary.income)
        if "chop" in self.at:
            yield money("chopped", _("Chops"), f"0-{total('home_chop')}", summary.chopped)

    def halves(self) -> Iterator[tuple[str, list[SummaryFigure]]]:
        """A label and figures for each of live, online, cash games and tournaments.

        A blank cell means live, or a cash game, so those two are the total less their opposite.
        """
        summary = self.summary
        online, event = words.WHERE["online"], words.TYPES["tournament"]
        yield _("Live"), self._half("live", "where", online, summary.live, True)
        yield _("Online"), self._half("online", "where", online, summary.online)
        yield _("Cash games"), self._half("ring", "type", event, summary.cash, True)
        yield _("Tournaments"), self._half("event", "type", event, summary.tournaments)

    def _half(
        self, key: str, by: str, word: object, half: Results, is_rest: bool = False
    ) -> list[SummaryFigure]:
        at, net = self.at, self.net
        only = f"{at.column(by)},{quoted(word)}"
        timed = f'{at.column("hours")},">0"'
        counted = at.column(f"counted_{by}" if f"counted_{by}" in at else "counted")

        def part(whole: str, said: str) -> str:
            return f"{whole}-({said})" if is_rest else said

        count = part("{sessions}", f'COUNTIFS({only},{net},">=0")+COUNTIFS({only},{net},"<0")')
        hours = part(f"SUM({counted})", f"SUMIFS({counted},{only})")
        total = f"ROUND({part('{net}', f'SUMIFS({net},{only})')},2)"
        with_hours = part(f"SUMIFS({net},{timed})", f"SUMIFS({net},{timed},{only})")
        hourly = at.ratio(f"ROUND({with_hours},2)", f"{{{key}_hours}}")
        return [
            _count(f"{key}_sessions", _("Sessions"), count, half.sessions),
            _hours(f"{key}_hours", hours, half),
            self.money(f"{key}_net", _("Net"), total, half.net, True),
            self.money(f"{key}_hourly", _("Hourly"), hourly, half.hourly, True),
        ]


def _count(key: str, label: str, text: str, value: int) -> SummaryFigure:
    return SummaryFigure(key, label, "count", Formula(text, value))


def _hours(key: str, text: str, results: Results) -> SummaryFigure:
    whole_seconds = f"ROUND(({text})*3600,0)/3600"
    return SummaryFigure(key, _("Hours"), "hours", Formula(whole_seconds, results.seconds / 3600))


def _share(top: str, bottom: str, value: Decimal | None) -> Formula:
    return Formula(f'IF({bottom}=0,"–",{top}/{bottom})', None if value is None else float(value))
