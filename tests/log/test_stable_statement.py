"""A stable's monthly statement, against sums done by hand."""

import datetime as dt
import re
from decimal import Decimal
from html import unescape

import pytest
from hypothesis import given, settings

from sessions_log.figures.deal import IN_POSITION
from sessions_log.models import Stable, Stake, Ticket
from sessions_log.queries.stable_statement import Statements
from sessions_log.services import tickets
from sessions_log.services.stables import save_stable
from sessions_log.views import statement_parts
from tests.histories import new_player, stable_histories
from tests.pages import figure, text_of
from tests.rules.test_identity import position_row_by_row


def rows_of(page, table):
    """Each row's cells that have a value, by their column. Its heading is under ""."""

    def text(html):
        html = re.sub('<span class="print-only">.*?</span>', "", html)
        return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())

    body = re.search(rf'<table[^>]* id="{table}".*?</thead>(.*?)</table>', page.text, re.S)[1]
    cell = r'<t[hd] (?:scope="row"|[^>]*data-label="([^"]*)")>(.*?)</t[hd]>'
    return [
        {label: text(value) for label, value in re.findall(cell, row, re.S) if text(value)}
        for row in body.split("<tr>")[1:]
    ]


def values_of(page, table):
    return [" | ".join(row.values()) for row in rows_of(page, table)]


def statement(site, stable, **query):
    return site.get(f"/stables/{stable.uuid}/statement/", query)


def test_the_worked_example_month_by_month(site, log):
    stable, wallet = log.stable_example()
    page = statement(site, stable)
    parts = [figure(page, name) for name in ("to-chop", "players-part", "stables-part")]
    assert parts == ["$4,000.00", "$2,000.00", "$2,000.00"]

    log.chop(stable, "2026-03-31")
    log.tournament(date="2026-04-01", result=-1500, wallet=wallet)
    page = statement(site, stable)

    assert figure(page, "makeup") == "$1,500.00"
    assert values_of(page, "months") == [
        "April 2026 | $0.00 | 1 | −$1,500.00 | −$1,500.00",
        "March 2026 | −$1,000.00 | 1 | +$5,000.00 | −$4,000.00 | $0.00",
        "February 2026 | −$3,000.00 | 1 | +$2,000.00 | −$1,000.00",
        "January 2026 | $0.00 | 1 | −$3,000.00 | −$3,000.00",
        "Whole deal | $0.00 | 4 | +$2,500.00 | −$4,000.00 | −$1,500.00",
    ]
    assert rows_of(page, "apart") == [{"": "January 2026", "Reloads": "+$5,000.00"}]


def test_a_chop_keeps_the_share_of_its_day(site, log):
    stable, wallet = log.stable_example()
    log.chop(stable, "2026-03-31", 1000)
    stable.player_share = Decimal("62.5")
    save_stable(log.owner, stable, [wallet])
    log.chop(stable, "2026-04-30", 2000)

    assert values_of(statement(site, stable), "chops") == [
        "Apr 30, 2026 | 62.5% | $1,250.00 | $750.00 | $2,000.00",
        "Mar 31, 2026 | 50% | $500.00 | $500.00 | $1,000.00",
    ]
    assert len(rows_of(statement(site, stable, month="2026-03"), "chops")) == 1


def test_a_month_with_everything_adds_up_entry_by_entry(site, log):
    dollars, reais = log.wallet("USD", "A"), log.wallet("BRL", "B", rate=0.2)
    stable, here = log.stable(dollars, reais, makeup=100), {"wallet": dollars}
    log.movement("deposit", 900, "2026-02-01", **here)
    sold = [Stake(backer="Bia", percent=Decimal(10))]
    played = {"name": "Major", "venue": "Stars", "buy_in": 100, "cash_out": 600, "expenses": 5}
    log.tournament(date="2026-02-02", rakeback=7, backers=sold, **played, **here)
    log.session("2026-02-03", buy_in=55.55, cash_out=11.11, wallet=reais, rate=0.19, stakes="1/2")
    log.session("2026-02-04", buy_in=20, cash_out=20, **here)
    log.session("2026-02-04", buy_in=77, **here)
    log.movement("expense", -30, "2026-02-05", **here)
    gift = Ticket(name="Gift", face_value=11_00, date=dt.date(2026, 2, 6), **here)
    tickets.add_gift(log.owner, gift)
    log.chop(stable, "2026-02-27", 200, source=dollars)
    log.movement("withdrawal", -400, "2026-02-28", **here)

    page = statement(site, stable, month="2026-02")

    # 600 − 100 − 5, and 10 paid for 60 given: 445. 2.11 − 10.55 is −8.44.
    assert values_of(page, "rows") == [
        "Feb 1 Reload | +$900.00",
        "Feb 2 Major | Stars | $100.00 | $600.00 | $5.00 | −$50.00 | +$445.00 | +$345.00",
        "Feb 2 Shared rakeback | Stars | +$7.00 | +$352.00",
        "Feb 3 1/2 | R$55.55 | R$11.11 | BRL × 0.19 | −$8.44 | +$343.56",
        "Feb 4 Cash game | $20.00 | $20.00 | $0.00 | +$343.56",
        "Feb 5 Expense | −$30.00 | +$313.56",
        "Feb 6 Shared rakeback | +$11.00 | +$324.56",
        "Feb 27 Chop | −$200.00 | +$124.56",
        "Feb 28 Sent back | −$400.00",
    ]
    assert figure(page, "sum") == (
        "Opening position −$100.00 Net of 3 sessions +$436.56 Shared rakeback +$18.00 "
        "Other expenses −$30.00 Chopped −$200.00 Closing position +$124.56 To chop"
    )
    assert figure(page, "apart") == "Reloads +$900.00 Sent back −$400.00"
    assert "1 open session is not counted yet" in text_of(statement(site, stable))


def test_the_players_own_rakeback_is_outside_the_position(site, log):
    wallet = log.wallet("USD")
    stable = log.stable(wallet, shares_rakeback=False)
    log.session("2026-01-05", result=-100, rakeback=40, wallet=wallet)
    log.chop(stable, "2026-01-31")
    log.movement("bonus", 15, "2026-02-01", wallet=wallet)
    page = statement(site, stable)

    assert (figure(page, "makeup"), figure(page, "rakeback-owed")) == ("$100.00", "$15.00")
    assert values_of(page, "apart") == [
        "February 2026 | +$15.00",
        "January 2026 | +$40.00 | −$40.00",
        "Whole deal | +$55.00 | −$40.00",
    ]
    assert 'id="chops"' not in page.text


def test_a_ticket_that_expires_is_a_loss_in_its_month(site, log):
    wallet = log.wallet("USD")
    stable = log.stable(wallet)
    log.tournament(buy_in=11, cash_out=109, tickets_won=[Ticket(face_value=109_00)], wallet=wallet)
    tickets.end_ticket(log.owner, Ticket.objects.get(), "expired", dt.date(2026, 2, 1))
    february = rows_of(statement(site, stable), "months")[0]

    columns = "Opening position", "Tickets", "Closing position"
    assert [february[name] for name in columns] == ["+$98.00", "−$109.00", "−$11.00"]


@pytest.mark.django_db
@settings(max_examples=15)
@given(stable_histories(60))
def test_every_entry_of_any_history_leads_to_the_closing_position(history):
    history(owner := new_player())
    for stable in Stable.objects.filter(owner=owner):
        source, position = Statements(stable), -stable.opening_makeup
        for first, month in reversed(source.statement().months.items()):
            assert month.opening == position
            for entry in source.entries(first)[:]:
                position += entry.amount * (entry.column in IN_POSITION)
                assert (entry.position, entry.date.replace(day=1)) == (position, first)
            assert month.closing == position
        if expected := position_row_by_row(stable):
            assert position == expected[0]


def test_a_long_month_is_paged_and_can_be_shown_whole(site, log, monkeypatch):
    monkeypatch.setattr(statement_parts, "PAGE_SIZE", 2)
    wallet = log.wallet("USD")
    stable = log.stable(wallet)
    for day in range(1, 6):
        log.session(f"2026-01-0{day}", result=day, wallet=wallet)

    def positions(page):
        rows = rows_of(statement(site, stable, month="2026-01", page=page), "rows")
        return [int(row["Position"][2:-3]) for row in rows]

    pages = [positions(page) for page in ("x", 2, 99, "all")]
    assert pages == [[1, 3], [6, 10], [15], [1, 3, 6, 10, 15]]
    assert "3–4 of 5" in text_of(statement(site, stable, month="2026-01", page=2))


def test_a_new_deal_shows_its_opening_makeup_whatever_month_is_asked_for(site, log):
    stable = log.stable(log.wallet("USD"), makeup=250)

    for month in ("", "2026-01", "0000-13", "\0"):
        assert figure(statement(site, stable, month=month), "makeup") == "$250.00"
