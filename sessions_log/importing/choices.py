"""Everything that the player decides about one file. It is stored with the upload as JSON."""

from dataclasses import dataclass, field

from accounts.models import Player
from sessions_log.reading import Options, Reading, read

OWN_WALLET = "own"


@dataclass
class Choices:
    answers: list[list[str]] = field(default_factory=list)  # option and value, oldest first

    # Where the file does not say. Blank is the player's own.
    currency: str = ""
    live: bool = True
    time_zone: str = ""
    wallet: str = ""  # a UUID
    sites: dict[str, str] = field(default_factory=dict)  # a wallet's UUID, or OWN_WALLET
    wallet_per_site: bool = False  # for the sites that are not listed there
    rates: dict[str, str] = field(default_factory=dict)  # by currency, for days with none known

    deleted_too: bool = False
    skip_doubles: bool = False
    replace_bankroll: bool = False
    adopt_currency: bool | None = None  # None: only if it is the one chosen above

    def options(self, owner: Player | None = None) -> Options:
        currency, zone = (owner.currency, owner.time_zone) if owner else ("USD", "")
        options = Options(self.currency or currency, self.live, self.time_zone or zone)
        for option, value in self.answers:
            options = options.answered(option, value)
        return options

    def read(self, data: bytes, owner: Player | None) -> Reading:
        """Until a currency is chosen, this chooses the one that the cells are formatted in."""
        options = self.options(owner)
        found = read(data, options)
        if self.currency or found.shown_currency in ("", options.currency):
            return found
        self.currency = found.shown_currency
        del found  # two readings of a large file need not be in memory at once
        return read(data, self.options(owner))

    def answer(self, option: str, value: str) -> None:
        """Raises ValueError if `value` is no answer to it."""
        Options().answered(option, value)
        # A column's newest role must come last, to win that role from another column.
        subject = _subject(option, value)
        self.answers = [each for each in self.answers if _subject(*each) != subject]
        self.answers.append([option, value])


def _subject(option: str, value: str) -> tuple[str, str]:
    return option, value.rpartition("=")[0] if option in ("column", "table") else ""
