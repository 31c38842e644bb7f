"""Filters change results, never the bankroll, so no sentence explains one by the other."""

import pytest

from tests.pages import figure, text_of

HOLDING = "Deposits are holding this bankroll up"


@pytest.mark.parametrize("query", ["period=7-days", "from=2026-01-04", "q=aria"])
def test_a_bad_week_does_not_make_a_winner_live_on_deposits(site, log, query):
    today = str(log.owner.today())
    log.session("2026-01-03", result=8000)
    log.session(today, result=-153, venue="Aria")
    log.movement("deposit", 200, today, venue="Aria")

    page = site.get(f"/?{query}")

    assert HOLDING not in text_of(page)
    assert (figure(page, "bankroll"), figure(page, "net")) == ("$8,047.00", "−$153.00")


def test_the_whole_log_still_says_when_deposits_hold_the_bankroll_up(site, log):
    log.session(result=-153)
    log.movement("deposit", 200)

    assert f"{HOLDING}: play made −$153.00, and you put in $200.00." in text_of(site.get("/"))
