"""The statement with winnings and losses apart."""

import re
from decimal import Decimal
from html import unescape

import pytest

from tests.pages import figure, text_of
from tests.reports.careers import links_of, opened, rows_of, tangled
from tests.year.years import STATEMENT, full_year

OWN_LINES = {
    "winnings": "$5,210.01",
    "rakeback": "$49.00",
    "jackpots": "$250.00",
    "income": "$2,000.00",
    "losses": "$2,500.00",
    "spent-on-travel": "$350.00",
    "spent-on-lodging": "$900.00",
    "spent-on-food": "$20.00",
    "spent-on-tips": "$11.01",
    "spent-on-study": "$55.00",
    "spent-on-other": "$12.00",
    "tickets": "$30.00",
}


def lines_of(page):
    return {
        line.key: figure(page, line.key) for side in page.context["sides"] for line in side.lines
    }


def amount(html):
    return Decimal(re.sub(r"<[^>]+>|[$,]", "", html).replace("−", "-"))


def test_wins_and_losses_print_apart_over_a_dated_diary(site, log, player):
    player.switch_on("uses_taxes")
    log.session("2026-01-03", buy_in=500, cash_out=1500, expenses=40, withheld=240_00, venue="Aria")
    log.session("2026-01-04", result=-1500, venue="<b>Wynn</b>", stakes="2/5")
    page = site.get(STATEMENT)

    assert lines_of(page) == {
        "winnings": "$1,000.00",
        "losses": "$1,500.00",
        "spent-on-other": "$40.00",
    }
    assert (figure(page, "total"), figure(page, "withheld")) == ("−$540.00", "$240.00")
    assert (
        "Jan 3 Cash game · Aria $1,000.00 $40.00 $240.00 Jan 4 2/5 · <b>Wynn</b> $1,500.00"
        in figure(page, "diary")
    )
    assert "It computes no tax." in text_of(page)


def test_every_line_of_a_full_year(site, log):
    full_year(log)
    page = site.get(STATEMENT)

    assert lines_of(page) == OWN_LINES
    assert [amount(side.total) for side in page.context["sides"]] == [
        Decimal("7509.01"),
        Decimal("-3878.01"),
    ]
    assert figure(page, "total") == "+$3,631.00"
    assert figure(page, "withheld") == "$633.00"  # 600, and €30 at 1.1001
    january, *_others, year = rows_of(page, "months")
    assert january == ["Jan", "2", "$2,100.00", "$400.00", "", "", "", "+$1,700.00", "$600.00"]
    assert year[5:7] == ["$269.00", "$2,000.00"]  # other money is 49 + 250 − 30
    assert rows_of(page, "statement")[-1][-1] == "+$2,672.00"  # 5,210.01 − 2,500 − 38.01
    assert "Mar 2 Expense $3.00" in text_of(page)
    assert "your own part, after backers and swaps" in text_of(page)
    assert "Before backers +$4,000.00" in text_of(page)
    assert "+€100.00 × 1.1001" in text_of(page)


def test_each_line_opens_rows_that_add_up_to_it(site, log):
    stable = full_year(log)
    for whose in ("own", "all", stable.uuid):
        page = site.get(f"{STATEMENT}&whose={whose}")
        for line in (line for side in page.context["sides"] for line in side.lines):
            total = figure(site.get(line.link), f"total-{line.key}")

            assert total.lstrip("−") == line.value, (whose, line.key)
        assert all(f"whose={whose}" in link for link in links_of(page, r"/sessions/\?"))
    withheld = "/sessions/?year=2026&show=withheld"
    assert len(opened(site, withheld)) == 2
    assert figure(site.get(withheld), "total-withheld") == "$633.00"


def test_rakeback_alone_has_a_column_in_its_own_name(site, log, player):
    player.switch_on("uses_taxes")
    log.session("2026-01-03", result=100, rakeback=5)
    diary = figure(site.get(STATEMENT), "diary")

    assert diary.endswith("Winnings Rakeback and bonuses Jan 3 Cash game $100.00 $5.00")


def test_a_stables_sessions_are_never_the_players_winnings(site, log):
    stable = full_year(log)
    theirs = {"stable-winnings": "$7,000.00", "stable-losses": "$3,000.00"}
    alone, every = (site.get(f"{STATEMENT}&whose={whose}") for whose in (stable.uuid, "all"))

    assert (lines_of(alone), figure(alone, "total")) == (theirs, "+$4,000.00")
    assert "Chops $4,000.00 Not in the total" in figure(alone, "transfers")
    assert lines_of(every) == {k: v for k, v in OWN_LINES.items() if k != "income"} | theirs
    assert figure(every, "total") == "+$5,631.00"  # 3,631 − the chop's 2,000 + 4,000
    assert "Income from stables $2,000.00 Not in the total" in figure(every, "transfers")


@pytest.mark.parametrize(("whose", "total"), [("own", "+$2,070.00"), ("all", "+$4,070.00")])
def test_the_short_statement_adds_up_too(site, log, whose, total):
    log.chop(log.stable_example()[0], "2026-03-31")
    log.movement("jackpot", 70)
    page = site.get(f"{STATEMENT}&whose={whose}")
    *parts, last = rows_of(page, "statement")[-1][-3:]

    assert figure(page, "total") == last == total
    assert sum(map(amount, parts)) == amount(total)
    assert "Diary" not in text_of(page)


def test_what_is_stored_shows_with_the_extra_off(site, log):
    log.session("2025-05-05", result=100, withheld=30_00)
    log.session(result=100)

    assert figure(site.get("/reports/statement/?year=2025"), "withheld") == "$30.00"
    assert "Winnings" not in text_of(site.get(STATEMENT))


def test_the_lines_the_months_and_the_diary_add_up_in_a_tangled_log(site, log, player):
    player.switch_on("uses_taxes")
    tangled(log)
    page = site.get("/reports/statement/?year=2024")
    total = amount(unescape(figure(page, "total")))

    assert total
    assert sum(amount(side.total) for side in page.context["sides"]) == total
    assert sum(amount(month.total) for month in page.context["diary"]) == total
    assert sum(amount(row[-1]) for row in rows_of(page, "months")[:-1]) == total


def test_an_unknown_stable_is_reported_and_not_downloaded(site, log):
    log.session(result=1)
    page = site.get("/reports/statement/download/?year=2026&whose=x", follow=True)

    assert "The filter “Whose money” was left out" in text_of(page)
