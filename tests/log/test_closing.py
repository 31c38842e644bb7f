"""Closing a day by balances, with the examples of docs/balances.md."""

import datetime as dt
from decimal import Decimal
from uuid import uuid4

import pytest
from django.utils import timezone

from sessions_log.models import Movement, Receipt, Session, Stake, Ticket
from sessions_log.queries.real_balances import should_hold
from sessions_log.rules.staking import Payment
from sessions_log.services.wallets import main_wallet
from tests.pages import answer, answers_of, figure, form_of, submit, text_of

URL, DAY = "/close-day/", "2026-03-10"


@pytest.fixture
def club(log):
    return log.wallet("USD", "PPPoker", 800)


def typed(wallet, balance, **more):
    return {f"{wallet.uuid}-{name}": str(v) for name, v in ({"balance": balance} | more).items()}


def close(site, wallet, balance, date=DAY, **more):
    return submit(site, URL, date=date, **typed(wallet, balance, **more))


def results():
    rows = Session.objects.filter(result__isnull=False).order_by("sequence")
    return [each.result / 100 for each in rows]


def moved():
    return [(each.kind, each.amount / 100) for each in Movement.objects.order_by("sequence")]


def undo(site, page):
    return site.post(page.wsgi_request.path + "undo/", follow=True)


def test_from_800_to_1450_with_a_reload_of_200(site, log, club):
    assert "Should hold $800.00" in text_of(site.get(URL))
    page = close(site, club, "1,450", reload=200, hours="3")

    session = Session.objects.get()
    assert (session.result, session.buy_in, session.live) == (450_00, None, False)
    assert (session.venue, session.wallet, str(session.date)) == ("PPPoker", club, DAY)
    assert moved() == [("deposit", 200)]
    assert log.balance(club).cash == 1450_00
    assert (log.summary().hourly, log.summary().tournament.roi) == (150_00, None)
    assert figure(page, "net") == "+$450.00"


def test_every_term_of_the_formula(site, log, club):
    log.tournament(date=DAY, buy_in=50, cash_out=150, wallet=club)
    close(site, club, 1000, reload=200, withdrawal=300, rakeback=40)

    assert results() == [1000 - 800 - 200 + 300 - 40 - 100]
    assert moved() == [("deposit", 200), ("withdrawal", -300), ("bonus", 40)]


def test_blank_zero_and_unchanged(site, log, club):
    blank, same = log.wallet("USD", "Suprema", 70), log.wallet("USD", "ClubGG", 90)
    page = submit(site, URL, date=DAY, **typed(club, 0), **typed(same, 90))

    assert results() == [-800]
    assert log.balance(blank).cash == 70_00
    assert "ClubGG No change, so no session" in text_of(page)
    assert "Suprema" not in text_of(page)


def test_a_stables_wallet_moves_its_makeup_and_an_ended_deal_is_not_listed(site, log, club):
    stable, old = log.stable(club), log.wallet("USD", "Old club", 5)
    log.stable(old, name="Kings", start=dt.date(2026, 1, 1), end=dt.date(2026, 1, 2))
    assert "Old club" not in text_of(site.get(URL))
    page = submit(site, URL, date=DAY, **typed(club, 500), **typed(old, 9))
    assert "its deal ended" in text_of(page)
    assert results() == []

    close(site, club, 500)
    assert log.standing(stable).makeup == 300_00


def test_a_double_tap_saves_once_and_shows_the_same_results(site, club):
    form = form_of(site.get(URL)) | typed(club, 1450, reload=200)
    first, second = site.post(URL, form), site.post(URL, form)

    assert first.url == second.url
    assert (results(), moved()) == ([450], [("deposit", 200)])


def test_the_log_changed_while_the_page_was_open(site, log, club):
    form = form_of(site.get(URL)) | typed(club, 1450) | {"date": DAY}
    log.session(DAY, buy_in=100, cash_out=200, wallet=club)
    page = site.post(URL, form, follow=True)

    assert results() == [550]
    assert "The result counts from $900.00" in text_of(page)


@pytest.mark.parametrize(("said", "result", "count"), [("same one", 450, 1), ("another", 250, 2)])
def test_a_reload_that_is_already_logged(site, log, club, said, result, count):
    log.movement("deposit", 200, DAY, wallet=club)
    answer(site, close(site, club, 1450, reload=200), said)

    assert (results(), moved()) == ([result], count * [("deposit", 200)])


@pytest.mark.parametrize(("said", "result", "now"), [("Yes", 150, 1000), ("No", 200, 1050)])
def test_rows_after_the_day(site, log, club, said, result, now):
    log.movement("deposit", 50, "2026-03-11", wallet=club)
    answer(site, close(site, club, 1000), said)

    assert results() == [result]
    assert log.balance(club).cash == now * 100


@pytest.mark.parametrize(("hour", "day"), [(4, "2026-03-09"), (9, "2026-03-10")])
def test_before_dawn_it_offers_yesterday(site, player, monkeypatch, hour, day):
    player.time_zone = "America/Sao_Paulo"  # three hours behind
    player.save()
    monkeypatch.setattr(timezone, "now", lambda: dt.datetime(2026, 3, 10, hour, tzinfo=dt.UTC))

    assert form_of(site.get(URL))["date"] == day


def test_a_first_balance_may_be_the_starting_one_and_undo_clears_it(site, log):
    new = log.wallet("USD")
    page = answer(site, close(site, new, 800, reload=200), "already there")
    new.refresh_from_db()
    assert (new.starting_balance, results(), moved()) == (600_00, [], [("deposit", 200)])
    assert "Starting balance Site $600.00" in text_of(page)

    undo(site, page)
    assert log.balance(new).cash == 0


def test_a_first_balance_may_be_a_win_and_is_asked_about_once(site, log):
    new = log.wallet("USD")
    answer(site, close(site, new, 800), "I won it")
    close(site, new, 900, "2026-03-11")

    assert results() == [800, 100]


def test_a_first_balance_below_the_log_may_be_a_correction(site, log):
    new = log.wallet("USD")
    log.session(buy_in=100, cash_out=3100, wallet=new)
    answer(site, close(site, new, 800), "Correct the balance")

    assert (results(), moved()) == ([], [("correction", -2200)])


def test_backers_money_is_in_a_real_balance_and_tickets_are_not(site, log):
    wallet = log.wallet("USD", balance=5000)
    backer, won = Stake(backer="Bia", percent=Decimal(50)), Ticket(face_value=100_00)
    log.tournament(buy_in=1000, cash_out=5000, backers=[backer], wallet=wallet)
    log.tournament(buy_in=0, cash_out=100, tickets_won=[won], wallet=wallet)

    assert "No change" in text_of(close(site, wallet, 9000))
    backer = Stake.objects.get()
    backer.pay(Payment(uuid4(), dt.date(2026, 3, 11), 2000_00))
    backer.save()
    assert should_hold(log.owner)[wallet] == 7000_00
    assert should_hold(log.owner, dt.date(2026, 3, 10))[wallet] == 9000_00


def test_an_open_session_is_asked_about_and_its_money_left_out(site, log, club):
    log.tournament(date=DAY, name="Main Event", buy_in=100, wallet=club)
    page = close(site, club, 750)
    assert "“Main Event” is still open" in text_of(page)
    assert results() == []

    answer(site, page, "still going")
    assert results() == [50]


@pytest.mark.parametrize("balance", [14500, 145, -100])
def test_a_slipped_digit_is_asked_about(site, club, balance):
    page = close(site, club, balance)
    assert results() == []

    answer(site, page, "Yes")
    assert results() == [balance - 800]


@pytest.mark.parametrize(("said", "saved"), [("break-even", [0]), ("Leave the hours out", [])])
def test_hours_with_no_result(site, club, said, saved):
    assert "Day closed" in text_of(answer(site, close(site, club, 800, hours=2), said))
    assert results() == saved


def test_with_no_rate_nothing_is_saved_until_it_is_given(site, log, club):
    chips = log.wallet("USDT", "Chips", 100, date="2026-04-01", rate="0.98")
    page = submit(site, URL, date=DAY, **typed(club, 900, reload=5), **typed(chips, 300))
    assert "Enter what 1 USDT was worth in USD" in text_of(page)
    assert (results(), moved()) == ([], [])

    page = site.post(URL, form_of(page) | {f"{chips.uuid}-rate": "0.99"}, follow=True)
    assert results() == [95, 200]
    assert figure(page, "net") == "+$293.00"


@pytest.mark.parametrize(
    ("balance", "more", "said"),
    [
        ("", {}, "at least one balance"),
        ("", {"reload": "200"}, "Enter the balance too"),
        ("lots", {}, "Enter a number"),
        ("900.50", {}, "JPY has no cents"),
        ("900", {"rakeback": "-1"}, "cannot be negative"),
        ("900", {"date": "2099-01-01"}, "has not come yet"),
    ],
)
def test_bad_input_is_kept_and_saves_nothing(site, log, balance, more, said):
    yen = log.wallet("JPY", balance=800)
    page = close(site, yen, balance, **more)

    assert said in text_of(page)
    assert form_of(page)[f"{yen.uuid}-balance"] == balance
    assert (results(), moved()) == ([], [])


def test_undo_twice_and_then_the_same_form_again(site, log, club):
    form = form_of(site.get(URL)) | typed(club, 1450, reload=200)
    page = site.post(URL, form, follow=True)
    assert [undo(site, page).status_code for _ in range(2)] == [200, 200]
    assert log.balance(club).cash == 800_00
    assert "undone" in text_of(site.get(page.wsgi_request.path))

    site.post(URL, form)
    assert (results(), moved()) == ([450], [("deposit", 200)])


def test_a_stranger_can_neither_see_undo_nor_close(site, club, stranger):
    page = close(site, club, 900)
    site.force_login(stranger)

    assert site.get(page.wsgi_request.path).status_code == undo(site, page).status_code == 404
    close(site, club, 1000)
    assert results() == [100]


def test_a_player_with_no_wallets(site, log):
    log.start_with(800)
    log.owner.switch_on("uses_balances")
    assert URL in site.get("/").text
    assert URL in site.get("/more/").text
    page = close(site, main_wallet(log.owner), 700)

    assert results() == [-100]
    assert "wallet" not in text_of(page).lower()


@pytest.mark.parametrize(
    ("said", "saved"), [("Play that", ([-300], [])), ("correction", ([], [("correction", -300)]))]
)
@pytest.mark.parametrize("why", ["feature", "stable"])
def test_a_wallets_page_asks_what_the_difference_is(site, log, club, why, said, saved):
    log.stable(club) if why == "stable" else log.owner.switch_on("uses_balances")
    page = site.post(f"/wallets/{club.uuid}/", {"amount": "500", "token": uuid4()})
    assert (results(), moved()) == ([], [])

    for _ in range(2):
        answer(site, page, said, amount="500")
    assert (results(), moved()) == saved


def test_for_other_players_a_wallets_page_makes_a_correction(site, club):
    page = site.post(f"/wallets/{club.uuid}/", {"amount": "500"}, follow=True)

    assert not answers_of(page)
    assert (results(), moved()) == ([], [("correction", -300)])


def test_what_a_wallet_held_on_each_day(log, club):
    other = log.wallet("USD")
    log.session("2026-03-02", buy_in=100, wallet=club)
    log.movement("move", -300, "2026-03-03", 290, wallet=club, to_wallet=other)
    log.session("2026-03-04", result=25, rakeback=5, wallet=club)
    held = [should_hold(log.owner, dt.date(2026, 3, day)) for day in (1, 2, 3, 4)]

    assert [each[club] for each in held] == [800_00, 700_00, 400_00, 430_00]
    assert [each[other] for each in held] == [0, 0, 290_00, 290_00]


def test_a_search_for_the_arrow_finds_these_sessions(site, log, club):
    log.session(venue="Harbour Club", result=77)
    close(site, club, 911)
    found = text_of(site.get("/sessions/", {"q": "→"}))

    assert "+$111.00" in found
    assert "+$77.00" not in found


def test_with_its_receipts_gone_a_closing_is_still_saved_once_and_can_be_undone(site, log, club):
    form = form_of(site.get(URL)) | typed(club, 1450)
    site.post(URL, form)
    Receipt.objects.all().delete()  # pruned, or left out of an account file
    log.session(buy_in=100, cash_out=200, wallet=club)
    page = site.post(URL, form, follow=True)
    assert (results(), figure(page, "net")) == ([650], "+$650.00")

    undo(site, page)
    assert results() == []


def test_closing_a_day_again_is_asked_about(site, log, club):
    close(site, club, 1540, hours=3)
    page = close(site, club, 1450, hours=3)
    assert "already closed, with a result of +$740.00" in text_of(page)
    assert results() == [740]

    answer(site, page, "played more")
    assert results() == [740, -90]


def test_a_loss_from_a_first_reload_needs_no_question(site, log):
    close(site, log.wallet("USD"), 150, reload=200)

    assert results() == [-50]


@pytest.mark.parametrize(("also_cash", "kind"), [(False, "Tournament"), (True, "Cash game")])
def test_a_tournament_player_closes_a_day_of_tournaments(site, log, club, also_cash, kind):
    log.tournament(date="2026-03-01", buy_in=10, cash_out=10)
    if also_cash:
        log.session("2026-03-01", buy_in=10, cash_out=10, wallet=club)

    assert f"PPPoker {kind} · From the balance" in text_of(close(site, club, 900))


def test_a_closing_is_of_the_kind_that_the_last_was_corrected_to(site, club):
    close(site, club, 900)
    submit(site, Session.objects.get().get_absolute_url(), kind="tournament", where="live")
    close(site, club, 950, "2026-03-11")

    assert list(Session.objects.values_list("kind", "live")) == 2 * [("tournament", True)]


def test_a_deals_last_day_can_be_closed_after_midnight(site, log, club, monkeypatch):
    log.stable(club, name="Kings", start=dt.date(2026, 1, 1), end=dt.date(2026, 3, 10))
    monkeypatch.setattr(timezone, "now", lambda: dt.datetime(2026, 3, 11, 2, tzinfo=dt.UTC))

    assert "Kings −$300.00" in text_of(close(site, club, 500))
