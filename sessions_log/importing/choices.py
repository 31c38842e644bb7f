"""Everything that the player decides about one file. It is stored with the upload as JSON."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from accounts.models import Player
from sessions_log.queries.mappings import mappings_of
from sessions_log.reading import File, Options, Reading

OWN_WALLET = "own"
KEEP, UPDATE, ADD = CHANGED = "keep", "update", "add"  # what to do with rows that have changed
_LAYOUT = ("encoding", "separator", "header_row", "rows")
_UNSAID = ("currency", "live", "time_zone", "wallet", "sites", "wallet_per_site")


@dataclass
class Choices:
    answers: list[list[str]] = field(default_factory=list)  # option and value, oldest first

    # Where the file does not say. Blank is the player's own.
    currency: str = ""
    live: bool | None = None  # None is live
    time_zone: str = ""
    wallet: str = ""  # a UUID
    sites: dict[str, str] = field(default_factory=dict)  # a wallet's UUID, or OWN_WALLET
    wallet_per_site: bool = False  # for the sites that are not listed there
    rates: dict[str, str] = field(default_factory=dict)  # by currency, for days with none known

    deleted_too: bool = False
    skip_doubles: bool = False
    replace_bankroll: bool = False
    adopt_currency: bool | None = None  # None: only if it is the one chosen above
    changed: str = KEEP

    known_by: list[str] | None = None  # the file's `reading.Known`; None until it has been read
    remembered: dict[str, str] = field(default_factory=dict)  # answers from an earlier import
    forget: bool = False

    def options(self, owner: Player | None = None) -> Options:
        currency, zone = (owner.currency, owner.time_zone) if owner else ("USD", "")
        options = Options(
            self.currency or currency,
            self.live is not False,
            self.time_zone or zone,
            remembered=self.remembered,
        )
        for option, value in self.answers:
            options = options.answered(option, value)
        return options

    def read(self, data: bytes | File, owner: Player | None) -> Reading:
        """Until a currency is chosen, this chooses the one that the cells are formatted in."""
        file = data if isinstance(data, File) else File(data)
        if owner and self.known_by is None:
            self.known_by = list(file.known_by() or ())
            self._recall(owner)
        options = self.options(owner)
        found = file.read(options)
        if self.currency or found.shown_currency in ("", options.currency):
            return found
        self.currency = found.shown_currency
        del found  # two readings of a large file need not be in memory at once
        return file.read(self.options(owner))

    def answer(self, option: str, value: str) -> None:
        """Raises ValueError if `value` is no answer to it."""
        Options().answered(option, value)
        # A column's newest role must come last, to win that role from another column.
        subject = _subject(option, value)
        self.answers = [each for each in self.answers if _subject(*each) != subject]
        self.answers.append([option, value])

    def to_remember(self, found: Reading) -> dict[str, Any]:
        """For `ImportBatch.mappings`."""
        if not self.known_by:
            return {}
        headers, *ends = self.known_by
        layout = {option: value for option, value in self.answers if option in _LAYOUT}
        unsaid = {name: getattr(self, name) for name in _UNSAID}
        return {headers: {"answers": found.answers, "ends": ends, "layout": layout, **unsaid}}

    def _recall(self, owner: Player) -> None:
        """Answers hold for any file with these headers, and the rest only for this one, grown."""
        if self.forget or not self.known_by:
            return
        headers, *ends = self.known_by
        if not (earlier := mappings_of(owner, headers).get(headers)):
            return
        self.remembered = earlier["answers"]
        same = [ours == theirs for ours, theirs in zip(ends, earlier["ends"], strict=False)]
        if not any(same):
            return
        for name in _UNSAID:
            if getattr(self, name) == getattr(Choices(), name):
                setattr(self, name, earlier[name])
        given = {option for option, _value in self.answers}
        for option, value in earlier["layout"].items():
            # A last row would cut off the rows that were added below it.
            value = value.rstrip("0123456789") if option == "rows" and not all(same) else value
            with suppress(ValueError):
                if option in _LAYOUT and option not in given and value != "-":
                    self.answer(option, value)


def _subject(option: str, value: str) -> tuple[str, str]:
    return option, value.rpartition("=")[0] if option in ("column", "table") else ""
