"""The fixed words in a spreadsheet's cells. Saved files are read by them, so none may change."""

from django.utils.translation import pgettext_lazy

from sessions_log.own_files.columns import HEADERS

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
    "jackpot": pgettext_lazy("sheet", "Jackpot"),
    "income": pgettext_lazy("sheet", "Income"),
    "chop": pgettext_lazy("sheet", "Chop"),
    "starting_balance": HEADERS["starting_balance"],
}
WHERE = {"live": pgettext_lazy("sheet", "Live"), "online": pgettext_lazy("sheet", "Online")}
FORMATS = {
    "regular": pgettext_lazy("sheet", "Regular"),
    "pko": pgettext_lazy("sheet", "Knockout"),
    "mystery": pgettext_lazy("sheet", "Mystery"),
    "satellite": pgettext_lazy("sheet", "Satellite"),
    "spin": pgettext_lazy("sheet", "Spin"),
    "sng": pgettext_lazy("sheet", "Sit & Go"),
}
CATEGORIES = {
    "travel": pgettext_lazy("sheet", "Travel"),
    "lodging": pgettext_lazy("sheet", "Lodging"),
    "food": pgettext_lazy("sheet", "Food"),
    "tips": pgettext_lazy("sheet", "Tips"),
    "study": pgettext_lazy("sheet", "Study"),
    "other": pgettext_lazy("sheet", "Other"),
}
# A stable's is followed by a colon and its name, so that no name can pass for the player's own.
WHOSE = {"own": pgettext_lazy("sheet", "Mine"), "stable": pgettext_lazy("sheet", "Stable")}
ANSWERS = {
    "yes": pgettext_lazy("sheet", "Yes"),
    "no": pgettext_lazy("sheet", "No"),
    "unknown": pgettext_lazy("sheet", "Unknown"),
}
# The labels of the summary's cells that the reader takes values from.
LABELS = {
    "starting": pgettext_lazy("sheet", "Starting bankroll"),
    "currency": HEADERS["currency"],
    "time_zone": HEADERS["time_zone"],
    "whose": HEADERS["whose"],
}
UNNAMED = {"wallet": pgettext_lazy("sheet", "Main wallet")}
