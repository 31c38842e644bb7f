import json
import re
from decimal import Decimal
from html import unescape

import pytest

from sessions_log import demo
from sessions_log.models import Session, Stake
from sessions_log.services import deletion
from tests.logbook import period
from tests.pages import figure, text_of


def card_of(page):
    """What the picture is drawn from, or None if the page has no picture."""
    found = re.search(r'data-card="([^"]+)"', page.text)
    card = found and json.loads(unescape(found[1]).replace("\\u00a0", " "))
    return card and card | {"figures": dict(card["figures"])}


def links_of(page):
    return re.findall(r'href="\?([^"]+)"', unescape(page.text))


def test_a_month_has_the_figures_of_the_worked_example(site, log):
    log.first_example()
    log.session("2026-02-01", result=999)
    log.session(buy_in=999)

    page = site.get("/card/?month=2026-01")
    card = card_of(page)

    assert "33.3% Top of the curve +$225.00 Bottom of the curve $0.00" in text_of(page)
    assert (card["title"], card["net"]) == ("January 2026", "+$71.50")
    assert card["curve"] == [[0, 0], [1, 225_00], [2, 206_50], [3, 71_50]]
    assert card["figures"] == {
        "Sessions": "3",
        "Hours": "12h 30m",
        "Hourly": "+$5.72",
        "Tournament ROI": "−100.0%",
        "Biggest win": "+$225.00",
        "Winning sessions": "33.3%",
    }


@pytest.mark.parametrize(("query", "period"), [("", "month"), ("year={}", "year")])
def test_it_agrees_with_the_dashboard(site, player, log, query, period):
    demo.fill(player, 60)
    log.session(player.today().isoformat(), 2, result=1)
    card = card_of(site.get("/card/?" + query.format(player.today().year)))
    dashboard = site.get(f"/?period={period}")

    assert [card["net"], card["figures"]["Hourly"], card["figures"]["Sessions"]] == [
        figure(dashboard, name) for name in ("net", "hourly", "sessions")
    ]


def test_only_the_demos_card_says_that_it_is_made_up(site, player, log):
    log.session(result=1)
    before = card_of(site.get("/card/?year=2026"))
    player.is_demo = True
    player.save()

    assert (before["badge"], card_of(site.get("/card/?year=2026"))["badge"]) == ("", "Made-up data")


def test_a_tournament_has_its_place_and_says_that_backers_took_a_share(site, log):
    half = Stake(backer="Zelda", percent=Decimal(50))
    played = {"name": "Main", "venue": "Aria", "place": 3, "field_size": 1204, "backers": [half]}
    session = log.tournament(buy_in=100, cash_out=900, **played)

    card = card_of(site.get(f"/card/?session={session.uuid}"))

    assert (card["title"], card["subtitle"]) == ("Main", "Aria · Jan 3, 2026")
    assert (card["label"], card["net"]) == ("Net, after backers", "+$400.00")
    assert card["figures"] == {
        "Place": "3rd of 1,204",
        "Buy-in": "$100.00",
        "Cash-out": "$900.00",
        "ROI": "+800.0%",
    }


def test_a_session_is_in_its_own_currency_and_in_the_players(site, log):
    session = log.session(hours=2, result=100, wallet=log.wallet("EUR"), rate=1.25)

    card = card_of(site.get(f"/card/?session={session.uuid}"))

    assert card["net"] == "+€100.00"
    assert card["figures"] == {"Hours": "2h", "Hourly": "+€50.00", "Net in USD": "+$125.00"}


def test_the_page_holds_no_bankroll_note_or_backer(site, log):
    log.start_with(7654)
    half = Stake(backer="Zelda", percent=Decimal(50))
    session = log.session(buy_in=100, cash_out=300, notes="Tilted", backers=[half])
    log.session(result=10)

    for query in (f"session={session.uuid}", "month=2026-01", "year=2026"):
        page = site.get(f"/card/?{query}")
        content = re.search("<main.*</main>", page.text, re.S)[0].replace(str(session.uuid), "")
        assert card_of(page)
        assert not re.search(r"Zelda|Tilted|\b7,?(654|754|764)(00)?\b", content)


def test_each_cash_game_counts_in_its_own_big_blind_and_no_money_shows(site, log):
    log.session(hours=1, result=100, big_blind=2, stakes="1/2")
    log.session(hours=3, result=-100, big_blind=5, wallet=log.wallet("EUR"), rate=1.25)
    log.session(result=3, big_blind=0.5, rakeback=40)
    log.tournament(hours=5, buy_in=10, cash_out=5000)

    page = site.get("/card/?month=2026-01&unit=bb")
    card = card_of(page)

    assert (card["subtitle"], card["net"]) == ("Cash games only", "+36.0 bb")
    assert [total for _, total in card["curve"]] == [0, 50, 30, 36]
    assert card["figures"] == {
        "Sessions": "3",
        "Hours": "4h",
        "Hourly": "+7.5 bb",
        "Biggest win": "+50.0 bb",
        "Winning sessions": "66.7%",
    }
    assert card["note"] == "The hourly leaves out 1 session with no hours."
    assert not re.search("[$€]", text_of(page))


def test_a_total_on_a_half_is_rounded_as_on_paper(site, log):
    log.session(result=0.7, big_blind=1)
    log.session(result=0.2, big_blind=4)
    log.session(result=-0.4, big_blind=1)  # 0.7 + 0.05 − 0.4 is 0.3499… in floats

    assert card_of(site.get("/card/?year=2026&unit=bb"))["net"] == "+0.4 bb"


@pytest.mark.parametrize(("game", "title"), [("Omaha", "Omaha"), ("NL200", "Cash game")])
def test_a_session_in_big_blinds_gives_no_stakes_away(site, log, game, title):
    session = log.session(hours=2, buy_in=200, cash_out=451, big_blind=2, stakes="1/2", game=game)

    card = card_of(site.get(f"/card/?session={session.uuid}&unit=bb"))

    assert (card["title"], card["net"]) == (title, "+125.5 bb")
    assert card["figures"] == {"Hours": "2h", "Hourly": "+62.8 bb"}


def test_big_blinds_are_not_offered_if_a_cash_game_has_none(site, log):
    log.session(result=100, big_blind=2)
    assert "month=2026-01&unit=bb" in links_of(site.get("/card/?month=2026-01"))
    log.session(result=100)

    in_money, asked = (site.get(f"/card/?month=2026-01{unit}") for unit in ("", "&unit=bb"))

    assert "month=2026-01&unit=bb" not in links_of(in_money)
    assert card_of(asked) is None
    assert all("1 cash game has no big blind" in text_of(page) for page in (in_money, asked))


def test_the_arrows_skip_months_and_years_with_no_play(site, log, strangers_log):
    for date in ("2023-11-05", "2025-02-05", "2025-06-05"):
        log.session(date, result=1)
    log.session("2025-04-05", buy_in=1)
    strangers_log.session("2025-03-05", result=1)

    def arrows(query):
        return re.findall(r'rel="(\w+)"\s+href="\?([^"]+)"', site.get(f"/card/?{query}").text)

    assert arrows("month=2025-02") == [("prev", "month=2023-11"), ("next", "month=2025-06")]
    assert arrows("year=2025") == [("prev", "year=2023")]
    assert links_of(site.get("/card/?year=2025"))[1:] == [
        *("year=2023", "year=2025", "month=2025-02", "month=2025-06")
    ]


def test_another_players_or_a_deleted_session_is_a_404(site, log, strangers_log):
    theirs, deleted = strangers_log.session(result=1), log.session(result=1)
    deletion.delete(log.owner, Session.objects.filter(pk=deleted.pk))

    for session in (theirs, deleted):
        assert site.get(f"/card/?session={session.uuid}").status_code == 404


@pytest.mark.parametrize(
    ("query", "status", "said"),
    [
        ("session={running}", 200, "no result yet"),
        ("session={event}&unit=bb", 200, "Only a cash game with a big blind"),
        ("year=2026&unit=bb", 200, "you played none in 2026"),
        ("month=2025-02", 200, "no finished sessions in February 2025"),
        ("month=9999-12", 200, "no finished sessions in December 9999"),
        ("session=7", 400, "not the address of a session"),
        ("month=2026-13", 400, "like 2026-03"),
        ("month=%00", 400, "like 2026-03"),
        ("year=0000", 400, "four digits"),
        ("year=２０２６", 400, "four digits"),
        ("unit=euros", 400, "unit=bb"),
        ("year=2026&month=2026-01", 400, "one month or one year"),
    ],
)
def test_with_no_card_the_page_says_why(site, log, query, status, said):
    running = log.session(buy_in=5, periods=[period("2026-01-03 19:00", None)])
    event = log.tournament(buy_in=5, cash_out=0)

    page = site.get("/card/?" + query.format(running=running.uuid, event=event.uuid))

    assert (page.status_code, card_of(page)) == (status, None)
    assert said in text_of(page)
