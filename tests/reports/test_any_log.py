"""No log and no address breaks a page, and none costs more queries than another."""

import datetime as dt
import re
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from notation.currencies import LARGEST_AMOUNT
from sessions_log.queries.dimensions import DIMENSIONS
from tests.pages import text_of
from tests.reports.careers import cash, save, tangled

TABS = ["", "calendar/", "risk/", "downswings/", "statement/"]
PAGES = ["/", *(f"/reports/{tab}" for tab in TABS)]
EVENT = {"kind": "tournament", "buy_in": 10_00, "cash_out": 0}
ODD_LOGS = {
    "nothing": [],
    "only open": [{"buy_in": 1}],
    "all the same": [{"result": 5_00, "duration": 60}] * 25,
    "all even": [{"result": 0, "big_blind": 1, "hands": 1}] * 25,
    "even overall": [{"result": 1}, {"result": -1}] * 15,
    "never cashed": [EVENT] * 25,
    "freerolls": [EVENT | {"buy_in": 0, "cash_out": cents} for cents in range(25)],
    "results alone": [{"kind": "tournament", "result": cents} for cents in range(-12, 13)],
    "a field of one": [EVENT | {"field_size": size} for size in (1, 2, 10**7)] * 9,
    "huge": [
        {"result": LARGEST_AMOUNT // at, "duration": 1, "big_blind": 1, "hands": 1, "stakes": "x"}
        for at in [*range(-12, 0), *range(1, 25)]
    ],
    "huge prizes": [
        EVENT | {"buy_in": 1, "cash_out": LARGEST_AMOUNT * (at % 2)} for at in range(30)
    ],
    "the ends of time": [
        {"result": 1, "date": day, "start_time": dt.time(), "duration": 60, "time_zone": zone}
        for day in (dt.date(1970, 1, 2), dt.date(2099, 12, 31))
        for zone in ("UTC", "Asia/Tokyo")
    ]
    * 6,
}


@pytest.mark.parametrize("name", ODD_LOGS)
def test_an_odd_log_breaks_no_page(site, log, name):
    save(log, ODD_LOGS[name])
    for url in [*PAGES, "/reports/?by=buy_in", "/sessions/?sort=venue"]:
        page = site.get(url)

        assert page.status_code == 200
        assert not re.search(r"\b(nan|inf|infinity)\b", text_of(page), re.I), url


def test_no_parameter_breaks_a_page(site, log):
    tangled(log, 40)
    random = Random(2)
    names = ["by", "risk", "page", "show", "from", "to", "period", "kind", "q"]
    names += [*DIMENSIONS, *(each.missing_key for each in DIMENSIONS.values())]
    values = ["", "\0", "1", "0", "-1", "²", "9" * 400, "nan", "%s{}", "2099", "2099-12", "1970-01"]
    values += ["0001-01-01", "2024-12-31", "free", "500000000", "night", "live", *DIMENSIONS]
    for url in [*PAGES, "/sessions/"] * 4:
        query = {name: random.choice(values) for name in random.sample(names, 7)}

        assert site.get(url, query).status_code == 200, (url, query)


def test_the_number_of_queries_does_not_grow(site, log):
    def counts():
        found = []
        for url in [*PAGES, "/reports/?by=tag", "/sessions/?sort=venue", "/sessions/?sort=hourly"]:
            with CaptureQueriesContext(connection) as queries:
                site.get(url)
            found.append(len(queries))
        return found

    tangled(log, 30)
    counts()
    few = counts()
    for number in range(3):
        cash(log, range(-10, 30), venue=f"Club {number}", stakes=f"NL{number}")

    assert all(later <= before for before, later in zip(few, counts(), strict=True))
