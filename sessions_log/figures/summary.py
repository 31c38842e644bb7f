"""The summary. Money is in cents; a figure with nothing to divide by is None."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from sessions_log.figures.hours import counted_seconds
from sessions_log.figures.ledger import Ints, Ledger, Table
from sessions_log.rules.money import TRANSFERS, hourly, per


@dataclass(frozen=True)
class Results:
    sessions: int
    untimed: int
    seconds: int
    overlap: int  # seconds at a second or further table, which are not in `seconds`
    net: int
    table_result: int  # before backers and swaps
    hourly: Decimal | None
    average: Decimal | None
    winning: Decimal | None
    biggest_win: int | None
    biggest_loss: int | None


@dataclass(frozen=True)
class TournamentResults:
    entries: int
    roi: Decimal | None
    in_the_money: Decimal | None
    average_buy_in: Decimal | None
    prizes: int  # the cash-outs less the bounties, so tickets too
    bounties: int


@dataclass(frozen=True)
class Summary(Results):
    open: int
    rakeback: int
    session_expenses: int
    other_expenses: int
    deposits: int
    withdrawals: int
    ticket_gain: int
    jackpots: int
    income: int  # from stables
    chopped: int  # what left a stable's wallets in chops
    live: Results
    online: Results
    cash: Results
    tournaments: Results
    tournament: TournamentResults

    @property
    def expenses(self) -> int:
        return self.session_expenses + self.other_expenses

    @property
    def net_with_rakeback(self) -> int:
        return self.net + self.rakeback

    @property
    def groups_overlap(self) -> bool:
        """Whether live and online hours, or cash and tournament hours, exceed the total."""
        halves = (self.live, self.online), (self.cash, self.tournaments)
        return any(one.seconds + other.seconds > self.seconds for one, other in halves)


def results_of(played: Table, periods: Ints) -> Results:
    nets, timed = played.net, played.seconds > 0
    net, seconds = int(nets.sum()), int(counted_seconds(played, periods).sum())
    return Results(
        sessions=len(played),
        untimed=int((~timed).sum()),
        seconds=seconds,
        overlap=int(played.seconds.sum()) - seconds,
        net=net,
        table_result=net - int(played.staking.sum()),
        hourly=hourly(int(nets[timed].sum()), seconds),
        average=per(net, len(played)),
        winning=per(int((nets > 0).sum()), len(played)),
        biggest_win=int(nets.max(initial=0)) or None,
        biggest_loss=int(nets.min(initial=0)) or None,
    )


def tournament_results_of(played: Table) -> TournamentResults:
    """The tournament figures. Sessions with only a result have no buy-in, so are left out."""
    events = played[played.tournament & ~played.result_only]
    buy_ins, entries = int(events.buy_in.sum()), int(events.entries.sum())
    cash_outs, bounties = int(events.cash_out.sum()), int(events.bounties.sum())
    return TournamentResults(
        entries=entries,
        roi=per(cash_outs - buy_ins, buy_ins),
        in_the_money=per(int((events.cashed > 0).sum()), int((events.cashed >= 0).sum())),
        average_buy_in=per(buy_ins, entries),
        prizes=cash_outs - bounties,
        bounties=bounties,
    )


def summarise(ledger: Ledger) -> Summary:
    played, periods = ledger.played, ledger.periods
    sessions = ledger.sessions[ledger.sessions.selected]
    movements = ledger.movements[ledger.movements.selected]

    def moved(*kinds: str) -> Ints:
        return movements.change[np.isin(movements.kind, kinds)]

    transfers = sessions.transfer, moved(*TRANSFERS)
    return Summary(
        **vars(results_of(played, periods)),
        open=len(sessions) - len(played),
        rakeback=int(sessions.rakeback.sum() + moved("bonus").sum()),
        session_expenses=int(played.expenses.sum()),
        other_expenses=-int(moved("expense", "move").sum()),
        deposits=sum(int(cents[cents > 0].sum()) for cents in transfers),
        withdrawals=-sum(int(cents[cents < 0].sum()) for cents in transfers),
        ticket_gain=int(moved("ticket").sum()),
        jackpots=int(moved("jackpot").sum()),
        income=int(moved("income").sum()),
        chopped=-int(moved("chop").sum()),
        live=results_of(played[played.live], periods),
        online=results_of(played[~played.live], periods),
        cash=results_of(played[~played.tournament], periods),
        tournaments=results_of(played[played.tournament], periods),
        tournament=tournament_results_of(played),
    )
