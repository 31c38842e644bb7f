"""The words that a spreadsheet is read back by. Files outlive the code, so they must not change."""

from django.utils.translation import pgettext_lazy

HEADERS = {
    "date": pgettext_lazy("sheet", "Date"),
    "start": pgettext_lazy("sheet", "Start"),
    "type": pgettext_lazy("sheet", "Type"),
    "where": pgettext_lazy("sheet", "Live or online"),
    "venue": pgettext_lazy("sheet", "Venue"),
    "game": pgettext_lazy("sheet", "Game"),
    "stakes": pgettext_lazy("sheet", "Stakes"),
    "big_blind": pgettext_lazy("sheet", "Big blind"),
    "hours": pgettext_lazy("sheet", "Hours"),
    "wallet": pgettext_lazy("sheet", "Wallet"),
    "currency": pgettext_lazy("sheet", "Currency"),
    "rate": pgettext_lazy("sheet", "Rate"),
    "buy_in": pgettext_lazy("sheet", "Buy-in"),
    "cash_out": pgettext_lazy("sheet", "Cash-out"),
    "result": pgettext_lazy("sheet", "Result alone"),
    "expenses": pgettext_lazy("sheet", "Expenses"),
    "staking": pgettext_lazy("sheet", "From or to backers"),
    "net": pgettext_lazy("sheet", "Net"),
    "in_blinds": pgettext_lazy("sheet", "Net in big blinds"),
    "hourly": pgettext_lazy("sheet", "Per hour"),
    "rakeback": pgettext_lazy("sheet", "Rakeback"),
    "transfer": pgettext_lazy("sheet", "Deposit or withdrawal"),
    "ticket": pgettext_lazy("sheet", "Gain or loss on a ticket"),
    "moved": pgettext_lazy("sheet", "Moved out"),
    "to_wallet": pgettext_lazy("sheet", "To wallet"),
    "to_currency": pgettext_lazy("sheet", "To currency"),
    "arrived": pgettext_lazy("sheet", "Arrived"),
    "left_out": pgettext_lazy("sheet", "Rows left out above"),
    "bankroll": pgettext_lazy("sheet", "Bankroll"),
    "name": pgettext_lazy("sheet", "Tournament name"),
    "entries": pgettext_lazy("sheet", "Entries"),
    "field_size": pgettext_lazy("sheet", "Field"),
    "place": pgettext_lazy("sheet", "Place"),
    "bounties": pgettext_lazy("sheet", "Bounties"),
    "itm": pgettext_lazy("sheet", "In the money"),
    "site": pgettext_lazy("sheet", "Site"),
    "number": pgettext_lazy("sheet", "Tournament number"),
    "hands": pgettext_lazy("sheet", "Hands"),
    "tags": pgettext_lazy("sheet", "Tags"),
    "notes": pgettext_lazy("sheet", "Notes"),
    "time_zone": pgettext_lazy("sheet", "Time zone"),
    "periods": pgettext_lazy("sheet", "Periods"),
    "overlap": pgettext_lazy("sheet", "Overlap"),
    "overlap_where": pgettext_lazy("sheet", "Overlap within live or online"),
    "overlap_type": pgettext_lazy("sheet", "Overlap within its type"),
    "counted": pgettext_lazy("sheet", "Counted hours"),
    "counted_where": pgettext_lazy("sheet", "Counted within live or online"),
    "counted_type": pgettext_lazy("sheet", "Counted within its type"),
    "wallet_row": pgettext_lazy("sheet", "Wallet number"),
    "to_wallet_row": pgettext_lazy("sheet", "To wallet number"),
    "rate_used": pgettext_lazy("sheet", "Rate used"),
    "signed": pgettext_lazy("sheet", "Transfer with its sign"),
    "other": pgettext_lazy("sheet", "Expense outside a session"),
    "in_play": pgettext_lazy("sheet", "In play"),
    "entered": pgettext_lazy("sheet", "Entries counted"),
    "cashed": pgettext_lazy("sheet", "Prize counted"),
    "own_change": pgettext_lazy("sheet", "Change to the wallet"),
    "change": pgettext_lazy("sheet", "Change to the bankroll"),
    "starting_balance": pgettext_lazy("sheet", "Starting balance"),
    "latest_rate": pgettext_lazy("sheet", "Latest rate"),
    "wallet_name": pgettext_lazy("sheet", "Name in PokerRoll"),
    "id": "PokerRoll ID",  # the column that such a file is known by
}
TYPES = {
    "cash": pgettext_lazy("sheet", "Cash game"),
    "tournament": pgettext_lazy("sheet", "Tournament"),
    "deposit": pgettext_lazy("sheet", "Deposit"),
    "withdrawal": pgettext_lazy("sheet", "Withdrawal"),
    "bonus": pgettext_lazy("sheet", "Bonus"),
    "expense": pgettext_lazy("sheet", "Expense"),
    "correction": pgettext_lazy("sheet", "Correction"),
    "move": pgettext_lazy("sheet", "Move"),
    "ticket": pgettext_lazy("sheet", "Ticket"),
    "starting_balance": HEADERS["starting_balance"],
}
WHERE = {"live": pgettext_lazy("sheet", "Live"), "online": pgettext_lazy("sheet", "Online")}
ANSWERS = {
    "yes": pgettext_lazy("sheet", "Yes"),
    "no": pgettext_lazy("sheet", "No"),
    "unknown": pgettext_lazy("sheet", "Unknown"),
}
# Of the cells on the summary that are read back.
LABELS = {
    "starting": pgettext_lazy("sheet", "Starting bankroll"),
    "currency": HEADERS["currency"],
    "time_zone": HEADERS["time_zone"],
}
UNNAMED = {"wallet": pgettext_lazy("sheet", "Main wallet")}


def header(key: str, currency: str) -> str:
    """A rate names the currency that it converts to, and so does a converted amount."""
    plain = key.removeprefix("home_")
    converts = plain != key or key in ("rate", "latest_rate")
    return f"{HEADERS[plain]} ({currency})" if converts else str(HEADERS[key])
