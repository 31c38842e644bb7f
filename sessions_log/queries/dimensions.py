"""What reports can group by. To add one, define it here and list it in DIMENSIONS."""

import datetime as dt

import numpy as np
from django.db.models import Case, F, When
from django.db.models.functions import Coalesce
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from notation import formatting
from notation.fields import FIRST_DAY, LAST_DAY
from sessions_log.figures.ledger import days_of
from sessions_log.models import FORMAT_LABELS
from sessions_log.queries.dimension_kinds import Banded, Dated, Dimension, Named, Tagged, only_where
from sessions_log.rules.time import POSITIONS_A_DAY

HOUR = 3600
YEARS = range(FIRST_DAY.year, LAST_DAY.year + 1)
_DAY_STARTS = 6 * HOUR  # so that a late night is one band, on both sides of midnight


def _range(low: str, high: str | None) -> str:
    return f"{low}–{high}" if high else gettext("{least} or more").format(least=low)


def _buy_ins(start: int, end: int | None, currency: str) -> str:
    def amount(cents: int) -> str:
        return formatting.money(cents, currency, whole=True)

    if start == 0:
        return gettext("Freeroll")
    if end is None:
        return _range(amount(start), None)
    if start == 1:
        return gettext("Under {most}").format(most=amount(end))
    return gettext("{least} to under {most}").format(least=amount(start), most=amount(end))


def _fields(start: int, end: int | None, currency: str) -> str:
    return _range(formatting.number(start), formatting.number(end - 1) if end else None)


STAKES = Named("stakes", _("Stakes"), kind="cash")
GAME = Named("game", _("Game"))
VENUE = Named("venue", _("Venue"), on_movements=True)
WHERE = Banded(
    "where",
    _("Live or online"),
    number=Case(When(live=True, then=0), default=1),
    from_ledger=lambda played: 1 - played.live,
    starts={"live": 0, "online": 1},
    labels=[_("Live"), _("Online")],
)
WEEKDAY = Banded(
    "weekday",
    _("Weekday"),
    note=_("A session belongs to the day on which it started, where it was played."),
    number=(F("position") / POSITIONS_A_DAY - 1) % 7,
    from_ledger=lambda played: (days_of(played) - 1) % 7,
    starts={name: at for at, name in enumerate(["mon", "tue", "wed", "thu", "fri", "sat", "sun"])},
    labels=list(WEEKDAYS.values()),
)
TIME_OF_DAY = Banded(
    "time",
    _("Time of day"),
    note=_("By the time at which a session started, where it was played."),
    number=only_where(
        (F("position") % POSITIONS_A_DAY + 24 * HOUR - _DAY_STARTS) % (24 * HOUR),
        start_time__isnull=False,
    ),
    starts={
        name: hour * HOUR - _DAY_STARTS
        for name, hour in {"morning": 6, "afternoon": 12, "evening": 18, "night": 22}.items()
    },
    labels=[
        _("Morning (6–12)"),
        _("Afternoon (12–18)"),
        _("Evening (18–22)"),
        _("Late night (22–6)"),
    ],
)
LENGTH = Banded(
    "length",
    _("Session length"),
    note=_(
        "If you leave when ahead or stay when behind, the result decides the length, and a gap "
        "by length says nothing of skill."
    ),
    follows_result=True,
    number=F("seconds"),
    starts={"0-2": 1, "2-4": 2 * HOUR, "4-6": 4 * HOUR, "6-8": 6 * HOUR, "8-up": 8 * HOUR},
    labels=[_("Under 2 h"), "2–4 h", "4–6 h", "6–8 h", _("8 h or more")],
)
MONTH = Dated(
    "month",
    _("Month"),
    starts={
        f"{year}-{month:02}": Dated.start_of(dt.date(year, month, 1))
        for year in YEARS
        for month in range(1, 13)
    },
    labels=lambda start, end, currency: formatting.day(Dated.day_of(start), "yMMM"),
)
YEAR = Dated(
    "year",
    _("Year"),
    starts={str(year): Dated.start_of(dt.date(year, 1, 1)) for year in YEARS},
    labels=lambda start, end, currency: formatting.day(Dated.day_of(start), "y"),
)
BUY_IN = Banded(
    "buy_in",
    _("Tournament buy-in"),
    kind="tournament",
    note=_("By the cost of one entry, so a re-entry does not move a tournament up."),
    number=only_where(F("home_buy_in") / F("entries"), buy_in__isnull=False),
    from_ledger=lambda played: np.where(played.result_only, -1, played.buy_in // played.entries),
    starts={"free": 0, "0": 1}
    | {str(step * 10**power): step * 10**power * 100 for power in range(9) for step in (1, 2, 5)},
    labels=_buy_ins,
)
FIELD_SIZE = Banded(
    "field",
    _("Field size"),
    kind="tournament",
    number=Coalesce("field_size", 0),
    starts={str(least): least for least in (1, 11, 51, 201, 1001, 5001)},
    labels=_fields,
)
FORMAT = Banded(
    "format",
    _("Tournament format"),
    kind="tournament",
    number=Case(*(When(format=each, then=at) for at, each in enumerate(FORMAT_LABELS)), default=-1),
    starts={each: at for at, each in enumerate(FORMAT_LABELS)},
    labels=list(FORMAT_LABELS.values()),
)
TAG = Tagged("tag", _("Tag"), note=_("A session with several tags counts under each of them."))

DIMENSIONS: dict[str, Dimension] = {
    each.key: each
    for each in (
        STAKES,
        GAME,
        VENUE,
        WHERE,
        WEEKDAY,
        TIME_OF_DAY,
        LENGTH,
        MONTH,
        YEAR,
        BUY_IN,
        FIELD_SIZE,
        FORMAT,
        TAG,
    )
}
