"""Every format that the reader knows. A new tracker is one module and one line here."""

from sessions_log.reading.formats import ggpoker
from sessions_log.reading.formats.bankroll_tracker import BankrollTracker
from sessions_log.reading.formats.format import Format
from sessions_log.reading.formats.home_game import HomeGameColumns, HomeGameRows
from sessions_log.reading.formats.left_pocket import LeftPocket
from sessions_log.reading.formats.poker_ledger import PokerLedger
from sessions_log.reading.formats.poker_now import PokerNow
from sessions_log.reading.formats.sharkscope import SharkScope
from sessions_log.reading.formats.spreadsheet import Spreadsheet

# The first to recognise a table reads it.
TABLES: tuple[Format, ...] = (
    BankrollTracker(),
    SharkScope(),
    LeftPocket(),
    PokerLedger(),
    PokerNow(),
    HomeGameRows(),
    HomeGameColumns(),
    Spreadsheet(),
)

# Text that is no table: modules with `recognises(text)` and `read(texts, options)`.
TEXTS = (ggpoker,)
