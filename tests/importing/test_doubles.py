"""Rows that the log may have under another identity are shown, and left out if the player says."""

import pytest

from sessions_log.models import Movement, Session
from tests.importing.files import DAY_1, DAY_2, send, sharkscope, sheet, upload
from tests.pages import figure, text_of

DAY, LOST, WON = "2026-03-01", "2026-03-01,11,0", "2026-03-02,100,250"
TRANSFERS = "Date,Buy-in,Cash-out,Deposit"


def doubles(bring, content):
    return bring(content, "--dry-run")["likely_doubles"]


def test_a_typed_session_is_offered_for_leaving_out(site, log):
    typed = log.session("2026-03-02", buy_in=100, cash_out=250, expenses=20)

    page = upload(site, sheet(LOST, WON))

    assert "1 row may be in your log already" in text_of(page)
    assert "+$150.00 +$130.00" in text_of(page)
    assert typed.get_absolute_url() in page.text
    assert figure(send(site, page, "import", skip_doubles="yes"), "bankroll") == "$119.00"


def test_nothing_is_left_out_unless_asked(bring, log):
    log.session(DAY, buy_in=11, cash_out=0)

    outcome = bring(sheet(WON, LOST))

    assert (outcome["added"], log.summary().net) == (2, 128_00)
    assert "row 3. --skip-doubles" in outcome["stderr"]


def test_a_stored_row_stands_for_one_new_row(bring, log):
    log.session(DAY, result=-11)

    assert bring(sheet(LOST, LOST, LOST), "--skip-doubles")["added"] == 2
    assert log.summary().net == -33_00


@pytest.mark.parametrize(
    "fields", [{"date": "2026-03-02", "result": -11}, {"date": DAY, "result": -12}], ids=str
)
def test_another_day_or_amount_is_another_session(bring, log, fields):
    log.session(**fields)

    assert doubles(bring, sheet(LOST, WON)) == 0


def test_another_currency_or_player_is_another_session(bring, log, strangers_log):
    log.session(DAY, result=-11, wallet=log.wallet("EUR"))
    strangers_log.session(DAY, result=-11)

    assert doubles(bring, sheet(LOST)) == 0


def test_a_row_that_the_file_repeats_doubles_no_other(bring):
    bring(sheet(LOST))

    assert doubles(bring, sheet(LOST, LOST, f"{DAY},20,5")) == 0


def test_a_session_that_the_file_finishes_doubles_no_other(bring):
    bring(sheet(WON, f"{DAY},11,"))

    assert doubles(bring, sheet(WON, LOST, f"{DAY},20,5")) == 0


def test_another_file_with_other_money_corrects_nothing(bring):
    bring(sheet(WON))

    assert doubles(bring, sheet("2026-03-02,100,205")) == 0


def test_numbers_tell_tournaments_apart_where_both_have_one(bring):
    bring(sharkscope(1))

    assert doubles(bring, sharkscope(1, 2)) == doubles(bring, sharkscope(2)) == 0
    assert doubles(bring, sheet(f"{DAY},10,0")) == 1


def test_the_days_of_one_tournament_are_no_doubles(bring):
    bring(DAY_1, name="first.txt")

    assert bring(DAY_2, name="second.txt")["likely_doubles"] == 0


def test_a_deposit_is_known_alone_or_entered_with_a_session(site, log):
    log.movement("deposit", 500, DAY)
    log.session("2026-03-02", buy_in=100, cash_out=250, transfer=300)
    rows = f"{DAY},,,500", f"{WON},300", "2026-03-03,,,500"

    page = upload(site, sheet(*rows, header=TRANSFERS))
    send(site, page, "import", skip_doubles="yes")

    assert "3 rows may be in your log already" in text_of(page)
    assert "+$300.00 +$300.00" in text_of(page)
    assert (Session.objects.count(), Movement.objects.count()) == (1, 2)
    assert log.bankroll().total == 1450_00


def test_a_profit_after_expenses_is_known_too(bring, log):
    log.session(DAY, buy_in=100, cash_out=250, expenses=20)

    assert doubles(bring, sheet(f"{DAY},130", header="Date,Profit")) == 1


def test_skipping_doubles_keeps_a_result_that_an_open_session_lacks(bring, log):
    log.session("2026-03-02", buy_in=100)
    log.session("2026-03-02", buy_in=100, cash_out=0)

    bring(sheet("2026-03-02,100,900", "2026-03-02,100,0"), "--skip-doubles")

    assert log.summary().net == 700_00
