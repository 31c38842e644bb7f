"""Every format that the reader knows. A new tracker is one module and one line here."""

from typing import Protocol

from sessions_log.reading.formats import ggpoker
from sessions_log.reading.formats.bankroll_tracker import BankrollTracker
from sessions_log.reading.formats.format import Format
from sessions_log.reading.formats.left_pocket import LeftPocket
from sessions_log.reading.formats.poker_ledger import PokerLedger
from sessions_log.reading.formats.poker_now import PokerNow
from sessions_log.reading.formats.pokerroll import PokerRoll
from sessions_log.reading.formats.sharkscope import SharkScope
from sessions_log.reading.options import Options
from sessions_log.reading.result import Reading


class TextFormat(Protocol):
    """A module that reads text which is no table."""

    def recognises(self, text: str) -> bool: ...

    def read(self, texts: list[tuple[str, str]], options: Options) -> Reading: ...


# The first to recognise a table reads it. Any other is a player's own sheet.
TABLES: tuple[Format, ...] = (
    PokerRoll(),
    BankrollTracker(),
    SharkScope(),
    LeftPocket(),
    PokerLedger(),
    PokerNow(),
)

TEXTS: tuple[TextFormat, ...] = (ggpoker,)


def text_format(texts: list[tuple[str, str]]) -> TextFormat | None:
    known = (each for each in TEXTS if any(each.recognises(text) for _name, text in texts))
    return next(known, None)
