"""Search finds whatever a row of the log shows."""

import datetime as dt
import re
from decimal import Decimal
from html import unescape

import pytest
from django.utils import translation
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sessions_log.models import Stake
from sessions_log.queries.selection import EVERYTHING
from tests.logbook import period


@pytest.fixture
def rows(log, strangers_log):
    strangers_log.first_example()
    log.start_with(2000)
    euros = log.wallet("EUR", name="Câmbio", rate="1.25")
    evening = [period("2026-02-10 19:30", "2026-02-10 23:45")]
    backers = [Stake(backer="Bia", percent=Decimal(50))]
    return {
        "won": log.session(
            "2026-01-03", 6, venue="Aria", big_blind=2, buy_in=300, cash_out=545, expenses=20
        ),
        "lost": log.session("2026-01-05", 2, live=False, buy_in=50, cash_out=31.5, rakeback=4),
        "deposit": log.movement("deposit", 1500, "2026-01-08"),
        "bust": log.tournament(
            date="2026-02-10",
            start_time=dt.time(19, 30),
            periods=evening,
            buy_in=120,
            cash_out=0,
            expenses=15,
            transfer=-200,
            place=7,
        ),
        "staked": log.tournament(
            date="2026-03-01",
            wallet=euros,
            rate="1.25",
            buy_in=100,
            cash_out=900,
            backers=backers,
            place=3,
            field_size=1090,
        ),
        "open": log.session("2025-12-31", buy_in=135, transfer=60),
        "move": log.movement("move", -250, "2026-03-02", to_amount=199, to_wallet=euros),
    }


def found(log, rows, text):
    selection = EVERYTHING.searched(text)
    selected = {*selection.sessions_of(log.owner), *selection.movements_of(log.owner)}
    assert selected <= set(rows.values())
    return " ".join(name for name, row in rows.items() if row in selected)


SEARCHES = {
    "won": ["545", "545.00", "545,00", "$545", "R$ 545", "+225", "37.50", "112,5", "aria 545"],
    "lost": [
        "31,50",
        "31.5",
        "−$18.50",
        "online",
        "onl",
        "rakeback",
        "Jan 5",
        "5 de janeiro",
        "Mon, Jan 5",
        "05/01/2026",
    ],
    "deposit": ["1,500", "1.500", "1500", "1.500,00", "1.5k", "2026-01-08", "Jan 8, 2026"],
    "bust": [
        "-135",
        "7th",
        "7º",
        "saque",
        "19:30",
        "7:30 PM",
        "4.25",
        "4h 15m",
        "4h15min",
        "fevereiro",
        "$0",
    ],
    "staked": ["+500", "€400", "800", "3/1,090", "1090", "before backers", "eur 900"],
    "open": ["+135", "2025", "no cash-out yet", "depósito 60"],
    "move": ["199", "-250", "câmbio", "main wallet"],
    "bust open": ["135"],
    "deposit open": ["deposit", "Deposits", "depósito", "deposito"],
    "bust staked": ["tournament", "torneio", "torneios ao vivo"],
    "won bust staked open": ["live", "ao vivo"],
    "": [
        "54",
        "-545",
        "545 online",
        "7:30 am",
        "1.5",
        "plo545",
        "4h",
        "5 de fev.",
        "9" * 30,
        "1,2,3",
        "31/31/2026",
    ],
}


@pytest.mark.parametrize("language", ["en", "pt-br"])
def test_amounts_labels_places_and_dates(log, rows, language):
    expected = {text: names for names, texts in SEARCHES.items() for text in texts}
    with translation.override(language):
        assert {text: found(log, rows, text) for text in expected} == expected


@pytest.mark.parametrize("language", ["en", "pt-br"])
def test_every_cell_of_the_log_finds_its_row(site, log, rows, language):
    log.owner.language = language
    log.owner.save()
    names = {str(row.uuid): name for name, row in rows.items()}
    pages = site.get("/sessions/").text + site.get("/sessions/?sort=net").text
    shown = re.findall(r'<tr>(<td class="date.*?)<td class="bankroll', pages, re.S)

    assert len(shown) == 2 * len(rows)
    for html in shown:
        uuid = re.search(r'href="/\w+/(.*?)/', html)[1]
        for cell in re.split("<[^>]+>", html):
            text = re.sub("[·→–]", "", unescape(cell))
            assert names[uuid] in found(log, rows, text).split(), text


def test_the_pages_search_alike(site, rows):
    assert len(site.get("/sessions/?q=135").context["page"]) == 2
    assert site.get("/?q=torneio+eur").context["summary"].net == 500_00


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("0139.,-+$€:/k thjan'’%_ºⅫ٣²\u0301", max_size=24))
def test_no_text_is_an_error(site, text):
    assert site.get("/sessions/", {"q": text}).status_code == 200
