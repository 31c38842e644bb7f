"""One share, sold of many sessions. Expected amounts are worked out by hand."""

import re
from decimal import Decimal

import pytest

from sessions_log.models import Session, Stake
from sessions_log.queries.backers import accounts_of
from sessions_log.services.backers import settle
from tests.pages import answer, figure, form_of, submit, text_of

SELL = "/backers/sell/"
HALF = {"do": "sell", "backer": "Ana", "percent": "50", "markup": "1.2"}
OFF = {"do": "take-off", "backer": "ana"}


@pytest.fixture(autouse=True)
def _sells_action(player):
    player.switch_on("uses_staking")


def share(backer="Ana", percent=50, markup="1.2", **more):
    return Stake(backer=backer, percent=Decimal(percent), markup=Decimal(markup), **more)


def ticked(*rows):
    return {"rows": [row.uuid for row in rows]}


def seen(page):
    return {"seen": re.search(r'name="seen" value="(\w+)"', page.text)[1]}


def confirmed(site, fields, url=SELL):
    return site.post(url, fields | seen(site.post(url, fields)), follow=True)


def nets():
    return [each.net for each in Session.objects.order_by("pk")]


def test_half_sold_at_a_markup_is_previewed_and_then_saved(site, log):
    rows = ticked(*(log.tournament(buy_in=1000, cash_out=prize) for prize in (0, 5000)))

    page = site.post(SELL, rows | HALF)

    assert figure(page, "total-USD") == (
        "Sessions 2 Buy-ins $2,000.00 The backer pays $1,200.00 The backer gets $2,500.00 "
        "Change in net −$1,300.00"
    )
    assert nets() == [-1000_00, 4000_00]
    done = site.post(SELL, rows | HALF | seen(page), follow=True)
    assert "Ana now has a share of 2 more sessions." in text_of(done)
    assert nets() == [-400_00, 2100_00]


def test_each_session_is_rounded_alone_in_its_own_currency(site, log):
    """15% of 0.55 at 1.1 is 0.09075, and of ¥1,010 is ¥166.65. Of the sum, 0.91 and ¥333."""
    yen = log.wallet("JPY", rate="0.01")
    rows = [log.tournament(buy_in="0.55", cash_out=0) for _ in range(10)]
    rows += [log.tournament(buy_in=1010, cash_out=0, wallet=yen, rate="0.01") for _ in range(2)]

    page = site.post(SELL, ticked(*rows) | HALF | {"percent": "15%", "markup": "1.1"})

    assert "Buy-ins $5.50 The backer pays $0.90" in figure(page, "total-USD")
    assert "Buy-ins ¥2,020 The backer pays ¥334" in figure(page, "total-JPY")


def test_an_open_session_is_paid_for_and_changes_no_net_yet(site, log):
    page = site.post(SELL, ticked(log.tournament(buy_in=100)) | HALF)

    assert "pays $60.00 The backer gets $0.00 Change in net $0.00" in figure(page, "total-USD")
    assert "1 has no cash-out yet" in text_of(page)


def test_a_second_tap_sells_nothing_more(site, log):
    fields = ticked(log.tournament(buy_in=1000, cash_out=0)) | HALF
    fields |= seen(site.post(SELL, fields))
    site.post(SELL, fields)

    again = site.post(SELL, fields | {"backer": "ANA", "markup": "1.20"})

    assert "1 session already has this share" in text_of(again)
    assert nets() == [-400_00]


def test_sessions_that_cannot_take_it_are_named_with_the_reason(site, log, player):
    played = {"buy_in": 100, "cash_out": 0}
    settled = log.tournament(name="Paid", backers=[share(percent=10)], **played)
    settle(player, "Ana", "USD", -12_00)
    left = {
        "You have settled with Ana here": settled,
        "not a result alone": log.tournament(name="Alone", result=5),
        "more than the whole": log.tournament(name="Full", backers=[share("Bo", 51)], **played),
        "shares with no names": log.tournament(name="Filed", unnamed_staking=5, **played),
        "on other terms": log.tournament(name="Other", backers=[share(markup="1.1")], **played),
    }
    before = nets()
    fields = ticked(*left.values(), log.tournament(**played), log.movement("deposit", 5)) | HALF

    text = text_of(site.post(SELL, fields))

    for reason, session in left.items():
        assert re.search(rf"{reason}[^$]*?\. {session.name} ", text)
    assert "1 more item is not a session" in text
    assert "1 more session. 5 sessions are left out." in text_of(confirmed(site, fields))
    assert nets() == [*before, -40_00]


@pytest.mark.parametrize("change", ["terms", "log"])
def test_only_what_was_previewed_is_saved(site, log, change):
    log.tournament(buy_in=100, cash_out=0)
    fields = {"all": "1"} | HALF
    fields |= seen(site.post(SELL, fields))
    if change == "terms":
        fields["percent"] = "60"
    else:
        log.tournament(buy_in=5, cash_out=0)

    assert "Not saved yet" in text_of(site.post(SELL, fields))
    assert not Stake.objects.exists()


def test_all_that_match_the_filters_are_sold_however_many(site, log, strangers_log):
    for _ in range(120):
        log.tournament(buy_in=10, cash_out=0, venue="Aria")
    log.tournament(buy_in=10, cash_out=0, venue="Wynn")
    strangers_log.tournament(buy_in=10, cash_out=0, venue="Aria")
    selecting = site.get("/sessions/?venue=Aria&select=1").text
    url = re.search(r'formaction="([^"]+)"', selecting)[1].replace("&amp;", "&")

    page = site.post(url, {"all": "1", "from_log": "1"})
    done = confirmed(site, form_of(page) | HALF, url)

    assert nets() == [-4_00] * 120 + [-10_00] * 2
    assert done.redirect_chain == [("/sessions/?venue=Aria", 302)]


def test_another_players_sessions_are_a_404(site, strangers_log):
    theirs = strangers_log.tournament(buy_in=10, cash_out=0)

    assert site.post(SELL, ticked(theirs) | HALF).status_code == 404


def test_nothing_ticked_is_not_taken_for_a_series(site):
    assert "Tick a session first." in text_of(site.post(SELL, {"from_log": "1"}, follow=True))


def test_taking_a_backer_off_keeps_other_backers_swaps_and_payments(site, log, player):
    played = {"buy_in": 1000, "cash_out": 0}
    log.tournament(backers=[share()], **played)
    settle(player, "Ana", "USD", -600_00)
    log.tournament(backers=[share(), share("Bo", 10, "1")], **played)
    log.tournament(backers=[share(kind="swap", their_cash_out=100_00)], **played)
    log.tournament(**played)
    fields = {"all": "1", "percent": "junk"} | OFF

    page = site.post(SELL, fields)

    assert "no longer pays $600.00" in figure(page, "total-USD")
    assert "Change in net −$600.00" in figure(page, "total-USD")
    assert "1 session does not have this backer." in text_of(page)
    assert "taken off 1 session. 2 sessions are left out." in text_of(confirmed(site, fields))
    assert nets() == [-400_00, -900_00, -950_00, -1000_00]


def test_selling_keeps_what_another_backer_has_paid(site, log, player):
    session = log.tournament(buy_in=100, cash_out=0, backers=[share("Bo", 10, "1")])
    settle(player, "Bo", "USD", -10_00)

    confirmed(site, ticked(session) | HALF)

    assert {each.backer: each.owed for each in accounts_of(player).values()} == {
        "Bo": 0,
        "Ana": -60_00,
    }


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"backer": " "}, "Enter the backer’s name."),
        ({"percent": ""}, "Enter the share that you sold."),
        ({"percent": "101"}, "100"),
        ({"markup": "0.2"}, "What is the markup for Ana?"),
    ],
)
def test_a_bad_share_has_no_preview(site, log, typed, said):
    page = site.post(SELL, ticked(log.tournament(buy_in=1, cash_out=0)) | HALF | typed)

    assert said in text_of(page)
    assert 'name="seen"' not in page.text


def test_the_answer_about_a_markup_is_what_is_saved(site, log):
    asked = site.post(
        SELL, ticked(log.tournament(buy_in=1000, cash_out=0)) | HALF | {"markup": "0.2"}
    )
    page = answer(site, asked, "on top")

    site.post(SELL, form_of(page) | seen(page))

    assert nets() == [-400_00]


@pytest.mark.parametrize("series", [{"tag": "BSOP"}, {"first": "2026-03-01", "last": "2026-03-05"}])
def test_a_series_is_the_players_own_tournaments_with_its_tag_or_days(site, log, series):
    played = {"buy_in": 1000, "cash_out": 0}
    within = played | {"tags": ["BSOP"], "date": "2026-03-05"}
    log.stable(theirs := log.wallet("USD"))
    log.tournament(**within)
    log.session(**within)
    log.tournament(wallet=theirs, **within)
    log.tournament(date="2026-03-06", **played)

    confirmed(site, form_of(site.get(SELL)) | HALF | {"percent": "20"} | series)

    assert nets() == [-760_00, -1000_00, -1000_00, -1000_00]


def test_a_series_needs_a_tag_or_a_first_day(site, log):
    log.tournament(buy_in=1, cash_out=0)

    assert "Choose the series’ tag, or its first day." in text_of(submit(site, SELL, **HALF))


def test_a_sale_in_a_stables_wallet_says_that_it_moves_the_deal(site, log):
    log.stable(theirs := log.wallet("USD"))

    page = site.post(SELL, ticked(log.tournament(buy_in=1, cash_out=0, wallet=theirs)) | HALF)

    assert "1 is in a stable’s wallet" in text_of(page)


def test_the_next_of_a_series_shows_the_shares_but_takes_no_swap_or_payment(site, log, player):
    backers = [share(), share("Bo", 5, kind="swap")]
    last = log.tournament(buy_in=100, cash_out=0, tags=["BSOP"], backers=backers)
    settle(player, "Ana", "USD", -60_00)
    url = f"/sessions/{last.uuid}/next/"

    assert "same-shares" not in site.get(f"/sessions/{last.uuid}/duplicate/").text
    assert "Ana 50% × 1.2" in figure(site.get(url), "same-shares")
    submit(site, url, buy_in="1000", cash_out="5000")

    new = Session.objects.latest("pk")
    assert (new.net, new.tags.get().name, new.backers.get().paid) == (2100_00, "BSOP", [])
    assert f"/sessions/{new.uuid}/next/" in site.get(SELL).text


def test_a_share_that_the_form_did_not_send_is_not_saved(site, log):
    last = log.tournament(buy_in=100, cash_out=0, backers=[share()])
    url = f"/sessions/{last.uuid}/next/"
    shown = {name: text for name, text in form_of(site.get(url)).items() if "backers" not in name}

    site.post(url, shown | {"buy_in": "1000", "cash_out": "0"})

    assert nets() == [-40_00, -1000_00]


EVENING = "/sessions/evening/"
LINES = {
    "line0-buy_in": "500",
    "line0-entries": "2",
    "line1-buy_in": "1000",
    "line1-cash_out": "5000",
}


def test_an_evenings_backer_has_a_share_of_every_line_once(site):
    fields = form_of(site.get(EVENING)) | LINES | HALF

    page = site.post(EVENING, fields, follow=True)
    site.post(EVENING, fields)

    assert "Sold of each: Ana 50% × 1.2." in text_of(page)
    assert nets() == [-400_00, 2100_00]


def test_an_evening_with_the_fold_left_alone_sells_nothing(site):
    submit(site, EVENING, **LINES)

    assert nets() == [-1000_00, 4000_00]


@pytest.mark.parametrize("typed", [{"backer": "Ana"}, {"percent": "50"}, {"markup": "1.2"}])
def test_half_a_share_holds_the_evening_back(site, typed):
    page = submit(site, EVENING, **LINES, **typed)

    assert re.search(r'id="backer"\s+open', page.text)
    assert nets() == []


def test_a_player_who_sells_no_action_is_offered_none(client, stranger, strangers_log):
    strangers_log.tournament(buy_in=1, cash_out=0)
    client.force_login(stranger)

    assert "backer" not in form_of(client.get(EVENING))
    assert SELL not in client.get("/sessions/?select=1").text
