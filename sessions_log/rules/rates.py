import datetime as dt
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

FRESH_FOR = dt.timedelta(days=4)  # a weekend with a holiday at each end


class Source(StrEnum):
    ECB = "ecb"
    TYPED = "typed"
    FILE = "file"
    CARRIED = "carried"  # the player's last typed rate, for a currency that the ECB lacks


class Rate(NamedTuple):
    """What one unit of a row's currency was worth in another, on `date`."""

    value: Decimal
    source: Source
    date: dt.date

    @property
    def stated(self) -> bool:
        """Whether the player gave this rate, typed or in a file. Such a rate is never replaced."""
        return self.source in (Source.TYPED, Source.FILE)

    def is_provisional(self, row_date: dt.date) -> bool:
        return not self.stated and row_date - self.date > FRESH_FOR

    def stored(self) -> dict[str, str]:
        return {"value": f"{self.value:f}", "source": self.source, "date": self.date.isoformat()}

    @classmethod
    def load(cls, stored: dict[str, str] | None) -> "Rate | None":
        if not stored:
            return None
        date = dt.date.fromisoformat(stored["date"])
        return cls(Decimal(stored["value"]), Source(stored["source"]), date)
