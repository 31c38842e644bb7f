"""The dashboard's figures."""

from decimal import Decimal
from typing import Any

from ninja import Router
from pydantic import Field

from api.v1.access import TokenRequest
from api.v1.errors import responses
from api.v1.filters import FILTERS, selection_of
from api.v1.values import Percent, Schema, Total
from api.v1.wallets import Holdings
from notation.currencies import round_money
from sessions_log.figures import summary as figures
from sessions_log.queries.balances import bankroll_of
from sessions_log.queries.ledger import ledger_of
from sessions_log.queries.selection import ALL, OWN, OWN_MONEY

router = Router(tags=["bankroll"])


class Bankroll(Holdings):
    """The player's own, unless `whose` is a stable. No other filter changes it."""

    starting: Total
    currency_gain: Total
    ahead: Total = Field(description="What rows dated over a day ahead will add. Not in `total`.")


class Results(Schema):
    sessions: int = Field(description="Finished ones.")
    untimed: int = Field(description="Those with no hours, which stay out of `hourly`.")
    seconds: int = Field(description="Time at several tables counts once.")
    net: Total
    table_result: Total = Field(description="The net before backers and swaps.")
    hourly: Total | None
    average: Total | None
    winning: Percent | None
    biggest_win: Total | None
    biggest_loss: Total | None


class TournamentResults(Results):
    entries: int
    roi: Percent | None
    in_the_money: Percent | None
    average_buy_in: Total | None
    prizes: Total = Field(description="The cash-outs less `bounties`. Tickets won count.")
    bounties: Total


class Summary(Results):
    currency: str = Field(description="The player's, which every amount here is in.")
    bankroll: Bankroll
    open: int = Field(description="Sessions with no cash-out yet.")
    rakeback: Total
    net_with_rakeback: Total
    expenses: Total
    other_expenses: Total = Field(description="The part of `expenses` that is in no session.")
    deposits: Total
    withdrawals: Total
    ticket_gain: Total
    jackpots: Total = Field(description="With promotions. In the bankroll, but not in `net`.")
    income: Total = Field(description="From stables. In the bankroll, but not in `net`.")
    chopped: Total = Field(description="What left a stable's wallets in chops.")
    live: Results
    online: Results
    cash: Results
    tournaments: TournamentResults


@router.get("/summary", response=responses(Summary), openapi_extra=FILTERS)
def read_summary(request: TokenRequest) -> Summary:
    player = request.auth
    selection = selection_of(request, usual=OWN)
    ledger = ledger_of(player, selection)
    held = ledger_of(player, OWN_MONEY) if selection.whose == ALL else ledger
    summary = figures.summarise(ledger)

    def rounded(cents: Decimal | None) -> int | None:
        return None if cents is None else round_money(cents, player.currency)

    def serialise(schema: type[Results], results: figures.Results, **more: Any) -> Any:
        hourly, average = rounded(results.hourly), rounded(results.average)
        return schema.of(results, hourly=hourly, average=average, **more)

    tournament_fields = vars(summary.tournament) | {
        "average_buy_in": rounded(summary.tournament.average_buy_in)
    }
    reply: Summary = serialise(
        Summary,
        summary,
        currency=player.currency,
        bankroll=Bankroll.of(bankroll_of(player, held)),
        tournaments=serialise(TournamentResults, summary.tournaments, **tournament_fields),
        **{name: serialise(Results, getattr(summary, name)) for name in ("live", "online", "cash")},
    )
    return reply
