"""What a column can be taken for."""

from enum import StrEnum

from django.utils.translation import pgettext


class Role(StrEnum):
    DATE = "date"
    START = "start"
    END = "end"
    END_DATE = "end_date"
    HOURS = "hours"
    MINUTES = "minutes"
    SECONDS = "seconds"
    BREAK = "break"
    TIME_ZONE = "time_zone"
    KIND = "kind"
    IS_TOURNAMENT = "is_tournament"
    LIVE = "live"
    VENUE = "venue"
    GAME = "game"
    STAKES = "stakes"
    SMALL_BLIND = "small_blind"
    BIG_BLIND = "big_blind"
    HANDS = "hands"
    BUY_IN = "buy_in"
    TOTAL_PAID = "total_paid"
    FEE = "fee"
    REBUY_COST = "rebuy_cost"
    REBUY_PRICE = "rebuy_price"
    REBUY_COUNT = "rebuy_count"
    REBUYS_INCLUDED = "rebuys_included"
    ENTRY_COUNT = "entry_count"
    ENTRIES_INCLUDED = "entries_included"
    ADD_ON = "add_on"
    ADD_ON_COUNT = "add_on_count"
    CASH_OUT = "cash_out"
    PRIZE = "prize"
    BOUNTIES = "bounties"
    BOUNTIES_ON_TOP = "bounties_on_top"
    TICKET = "ticket"
    MORE_WON = "more_won"
    NET = "net"
    GROSS = "gross"
    LOSS = "loss"
    RUNNING_NET = "running_net"
    BALANCE = "balance"
    OUTCOME = "outcome"
    EXPENSES = "expenses"
    RAKEBACK = "rakeback"
    STAKING = "staking"
    TRANSFER = "transfer"
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    BANKROLL = "bankroll"
    CURRENCY = "currency"
    RATE = "rate"
    RATE_CURRENCY = "rate_currency"
    NAME = "name"
    NUMBER = "number"
    FIELD = "field"
    PLACE = "place"
    ITM = "itm"
    PLAYER = "player"
    TAGS = "tags"
    NOTES = "notes"
    EXTRA = "extra"
    IGNORE = "ignore"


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
    return {
        Role.DATE: pgettext("column", "Date"),
        Role.START: pgettext("column", "Start"),
        Role.END: pgettext("column", "End"),
        Role.END_DATE: pgettext("column", "End date"),
        Role.HOURS: pgettext("column", "Hours played"),
        Role.MINUTES: pgettext("column", "Minutes played"),
        Role.SECONDS: pgettext("column", "Seconds played"),
        Role.BREAK: pgettext("column", "Minutes of breaks"),
        Role.TIME_ZONE: pgettext("column", "Time zone"),
        Role.KIND: pgettext("column", "Cash, tournament or transfer"),
        Role.IS_TOURNAMENT: pgettext("column", "Tournament, yes or no"),
        Role.LIVE: pgettext("column", "Live or online"),
        Role.VENUE: pgettext("column", "Venue or site"),
        Role.GAME: pgettext("column", "Game"),
        Role.STAKES: pgettext("column", "Stakes"),
        Role.SMALL_BLIND: pgettext("column", "Small blind"),
        Role.BIG_BLIND: pgettext("column", "Big blind"),
        Role.HANDS: pgettext("column", "Hands"),
        Role.BUY_IN: pgettext("column", "Buy-in"),
        Role.TOTAL_PAID: pgettext("column", "Total put in"),
        Role.FEE: pgettext("column", "Fee, on top of the buy-in"),
        Role.REBUY_COST: pgettext("column", "Cost of rebuys, on top of the buy-in"),
        Role.REBUY_PRICE: pgettext("column", "Price of one rebuy, times their number"),
        Role.REBUY_COUNT: pgettext("column", "Number of rebuys, each costing the buy-in"),
        Role.REBUYS_INCLUDED: pgettext("column", "Rebuys, already in the buy-in"),
        Role.ENTRY_COUNT: pgettext("column", "Number of entries, each costing the buy-in"),
        Role.ENTRIES_INCLUDED: pgettext("column", "Entries, already in the buy-in"),
        Role.ADD_ON: pgettext("column", "Cost of add-ons, on top of the buy-in"),
        Role.ADD_ON_COUNT: pgettext("column", "Number of add-ons, each costing the buy-in"),
        Role.CASH_OUT: pgettext("column", "Cash-out"),
        Role.PRIZE: pgettext("column", "Prize (blank is 0)"),
        Role.BOUNTIES: pgettext("column", "Bounties, already in the cash-out"),
        Role.BOUNTIES_ON_TOP: pgettext("column", "Bounties, on top of the cash-out"),
        Role.TICKET: pgettext("column", "Ticket won, already in the cash-out"),
        Role.MORE_WON: pgettext("column", "More won, on top of the cash-out or the net"),
        Role.NET: pgettext("column", "Net, after expenses"),
        Role.GROSS: pgettext("column", "Result before expenses"),
        Role.LOSS: pgettext("column", "Amount lost"),
        Role.RUNNING_NET: pgettext("column", "Net of all rows so far"),
        Role.BALANCE: pgettext("column", "Bankroll, whose changes are the results"),
        Role.OUTCOME: pgettext("column", "Won or lost"),
        Role.EXPENSES: pgettext("column", "Expenses"),
        Role.RAKEBACK: pgettext("column", "Rakeback or bonus"),
        Role.STAKING: pgettext("column", "From or to backers"),
        Role.TRANSFER: pgettext("column", "Deposit or withdrawal"),
        Role.DEPOSIT: pgettext("column", "Deposit"),
        Role.WITHDRAWAL: pgettext("column", "Withdrawal"),
        Role.BANKROLL: pgettext("column", "Running bankroll"),
        Role.CURRENCY: pgettext("column", "Currency"),
        Role.RATE: pgettext("column", "Exchange rate"),
        Role.RATE_CURRENCY: pgettext("column", "Currency the rate converts to"),
        Role.NAME: pgettext("column", "Tournament name"),
        Role.NUMBER: pgettext("column", "Tournament number"),
        Role.FIELD: pgettext("column", "Field size"),
        Role.PLACE: pgettext("column", "Place"),
        Role.ITM: pgettext("column", "In the money"),
        Role.PLAYER: pgettext("column", "Player"),
        Role.TAGS: pgettext("column", "Tags"),
        Role.NOTES: pgettext("column", "Notes"),
        Role.EXTRA: pgettext("column", "Keep in the note"),
        Role.IGNORE: pgettext("column", "Leave out"),
    }
