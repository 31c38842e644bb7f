"""What a column can be taken for."""

from enum import StrEnum

from django.utils.translation import pgettext_lazy


class Role(StrEnum):
    """In the order of a drop-down."""

    label: object

    def __new__(cls, value: str, label: object = "") -> "Role":
        role = str.__new__(cls, value)
        role._value_, role.label = value, label
        return role

    DATE = "date", pgettext_lazy("column", "Date")
    START = "start", pgettext_lazy("column", "Start")
    END = "end", pgettext_lazy("column", "End")
    END_DATE = "end_date", pgettext_lazy("column", "End date")
    HOURS = "hours", pgettext_lazy("column", "Hours played")
    MINUTES = "minutes", pgettext_lazy("column", "Minutes played")
    SECONDS = "seconds", pgettext_lazy("column", "Seconds played")
    BREAK = "break", pgettext_lazy("column", "Minutes of breaks")
    TIME_ZONE = "time_zone", pgettext_lazy("column", "Time zone")
    KIND = "kind", pgettext_lazy("column", "Cash, tournament or transfer")
    IS_TOURNAMENT = "is_tournament", pgettext_lazy("column", "Tournament, yes or no")
    LIVE = "live", pgettext_lazy("column", "Live or online")
    VENUE = "venue", pgettext_lazy("column", "Venue or site")
    GAME = "game", pgettext_lazy("column", "Game")
    STAKES = "stakes", pgettext_lazy("column", "Stakes")
    SMALL_BLIND = "small_blind", pgettext_lazy("column", "Small blind")
    BIG_BLIND = "big_blind", pgettext_lazy("column", "Big blind")
    HANDS = "hands", pgettext_lazy("column", "Hands")
    BUY_IN = "buy_in", pgettext_lazy("column", "Buy-in")
    TOTAL_PAID = "total_paid", pgettext_lazy("column", "Total put in")
    FEE = "fee", pgettext_lazy("column", "Fee, on top of the buy-in")
    REBUY_COST = "rebuy_cost", pgettext_lazy("column", "Cost of rebuys, on top of the buy-in")
    REBUY_PRICE = "rebuy_price", pgettext_lazy("column", "Price of one rebuy, times their number")
    REBUY_COUNT = (
        "rebuy_count",
        pgettext_lazy("column", "Number of rebuys, each costing the buy-in"),
    )
    REBUYS_INCLUDED = "rebuys_included", pgettext_lazy("column", "Rebuys, already in the buy-in")
    ENTRY_COUNT = (
        "entry_count",
        pgettext_lazy("column", "Number of entries, each costing the buy-in"),
    )
    ENTRIES_INCLUDED = "entries_included", pgettext_lazy("column", "Entries, already in the buy-in")
    ADD_ON = "add_on", pgettext_lazy("column", "Cost of add-ons, on top of the buy-in")
    ADD_ON_COUNT = (
        "add_on_count",
        pgettext_lazy("column", "Number of add-ons, each costing the buy-in"),
    )
    CASH_OUT = "cash_out", pgettext_lazy("column", "Cash-out")
    PRIZE = "prize", pgettext_lazy("column", "Prize (blank is 0)")
    BOUNTIES = "bounties", pgettext_lazy("column", "Bounties, already in the cash-out")
    BOUNTIES_ON_TOP = "bounties_on_top", pgettext_lazy("column", "Bounties, on top of the cash-out")
    TICKET = "ticket", pgettext_lazy("column", "Ticket won, already in the cash-out")
    MORE_WON = "more_won", pgettext_lazy("column", "More won, on top of the cash-out or the net")
    NET = "net", pgettext_lazy("column", "Net, after expenses")
    GROSS = "gross", pgettext_lazy("column", "Result before expenses")
    LOSS = "loss", pgettext_lazy("column", "Amount lost")
    RUNNING_NET = "running_net", pgettext_lazy("column", "Net of all rows so far")
    BALANCE = "balance", pgettext_lazy("column", "Bankroll, whose changes are the results")
    OUTCOME = "outcome", pgettext_lazy("column", "Won or lost")
    EXPENSES = "expenses", pgettext_lazy("column", "Expenses")
    RAKEBACK = "rakeback", pgettext_lazy("column", "Rakeback or bonus")
    STAKING = "staking", pgettext_lazy("column", "From or to backers")
    TRANSFER = "transfer", pgettext_lazy("column", "Deposit or withdrawal")
    DEPOSIT = "deposit", pgettext_lazy("column", "Deposit")
    WITHDRAWAL = "withdrawal", pgettext_lazy("column", "Withdrawal")
    BANKROLL = "bankroll", pgettext_lazy("column", "Running bankroll")
    CURRENCY = "currency", pgettext_lazy("column", "Currency")
    RATE = "rate", pgettext_lazy("column", "Exchange rate")
    RATE_CURRENCY = "rate_currency", pgettext_lazy("column", "Currency the rate converts to")
    NAME = "name", pgettext_lazy("column", "Tournament name")
    NUMBER = "number", pgettext_lazy("column", "Tournament number")
    FIELD = "field", pgettext_lazy("column", "Field size")
    PLACE = "place", pgettext_lazy("column", "Place")
    ITM = "itm", pgettext_lazy("column", "In the money")
    PLAYER = "player", pgettext_lazy("column", "Player")
    TAGS = "tags", pgettext_lazy("column", "Tags")
    NOTES = "notes", pgettext_lazy("column", "Notes")
    EXTRA = "extra", pgettext_lazy("column", "Keep in the note")
    IGNORE = "ignore", pgettext_lazy("column", "Leave out")


# Any number of columns can have one of these two sets; every other role has one at most.
SUMMED = frozenset({Role.REBUY_COST, Role.EXPENSES, Role.MORE_WON})
SHARED = frozenset({Role.NOTES, Role.EXTRA, Role.IGNORE})
COSTS = (Role.TOTAL_PAID, Role.BUY_IN)
PAYOUTS = (Role.CASH_OUT, Role.PRIZE)
RUNNING = (Role.RUNNING_NET, Role.BALANCE)
RESULTS = (Role.NET, Role.GROSS, Role.LOSS, *RUNNING)
TRANSFERS = (Role.TRANSFER, Role.DEPOSIT, Role.WITHDRAWAL)
MOVED = frozenset({*TRANSFERS, Role.RAKEBACK, Role.EXPENSES})  # with no session
MONEY = frozenset(
    {*COSTS, *PAYOUTS, *RESULTS, *TRANSFERS, Role.FEE, Role.REBUY_COST, Role.REBUY_PRICE}
    | {Role.ADD_ON, Role.MORE_WON}
    | {Role.BOUNTIES, Role.BOUNTIES_ON_TOP, Role.TICKET, Role.EXPENSES, Role.RAKEBACK, Role.STAKING}
)


def role_labels() -> dict[Role, str]:
    """Every role in the player's language, in the order of a drop-down."""
    return {role: str(role.label) for role in Role}
