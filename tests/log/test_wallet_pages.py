import datetime as dt
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.core.management import CommandError, call_command

from sessions_log.models import Session, Stake, Ticket, Wallet
from sessions_log.rates import ecb
from tests.pages import figure, form_of, submit, text_of

AFTER_THE_BUNDLE = max(ecb.bundled()) + dt.timedelta(days=7)


@pytest.fixture
def bank(settings):
    """A stand-in for the ECB on loopback. Call it with the table that it is to serve."""
    reply = io.BytesIO()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if reply.getvalue() else 503)
            self.end_headers()
            self.wfile.write(reply.getvalue())

    def publish(table):
        with zipfile.ZipFile(reply, "w") as archive:
            archive.writestr("eurofxref-hist.csv", table)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.ECB_URL = f"http://127.0.0.1:{server.server_port}/eurofxref-hist.zip"
        yield publish
        server.shutdown()


@pytest.mark.parametrize("by", ["button", "command"])
def test_a_refresh_replaces_provisional_rates_and_never_typed_ones(site, log, bank, by):
    euros = log.wallet("EUR")
    log.session(str(AFTER_THE_BUNDLE), wallet=euros, result=100)
    log.session(str(AFTER_THE_BUNDLE), wallet=euros, result=100, rate="1.5")
    bank(f"Date,USD,RUB,\n{AFTER_THE_BUNDLE},2.0000,N/A,\n")
    site.post("/rates/refresh/") if by == "button" else call_command("refresh_rates")

    assert list(Session.objects.order_by("id").values_list("home_net", "rate_state")) == [
        (200_00, "found"),
        (150_00, "stated"),
    ]


@pytest.mark.parametrize(
    "table",
    [
        None,
        "<html>",
        f"Date,USD\n{AFTER_THE_BUNDLE},NaN",
        f"Date,USD\n{AFTER_THE_BUNDLE},0",
        "Date,USD\nsoon,1",
    ],
)
def test_a_failed_refresh_says_so_and_changes_nothing(site, bank, table):
    if table:
        bank(table)

    assert "The rates are as they were" in text_of(site.post("/rates/refresh/", follow=True))
    with pytest.raises(CommandError, match="as they were"):
        call_command("refresh_rates")
    assert ecb.History().days == ecb.bundled()


def test_the_form_is_told_the_rate_with_its_date(site):
    known = site.get("/rates/known/", {"currency": "EUR", "date": "2024-12-26"}).json()

    assert known == {"value": "1.0395", "note": "ECB rate of Dec 24, 2024."}


def test_a_wallet_with_no_known_rate_asks_for_one(site):
    typed = {"name": "Club", "currency": "usdt", "starting_balance": "100"}
    assert "what 1 USDT was worth in USD" in text_of(submit(site, "/wallets/new/", **typed))

    submit(site, "/wallets/new/", **typed, rate="0.98")
    assert figure(site.get("/"), "bankroll") == "$98.00"


def test_a_typed_rate_is_kept_until_it_is_cleared(site, log):
    euros = str(log.wallet("EUR").uuid)
    submit(site, "/sessions/new/", date="2024-12-26", wallet=euros, result="100", rate="1.25")
    url = Session.objects.get().get_absolute_url()
    submit(site, url, date="2024-12-25")
    assert log.summary().net == 125_00

    submit(site, url, rate="")
    assert log.summary().net == 103_95


def test_moving_money_and_setting_the_real_balance(site, log):
    cash, online = log.start_with(1000), log.wallet("USD")
    submit(site, "/money/new/?kind=move", amount="300", to_wallet=str(online.uuid))
    site.post(f"/wallets/{online.uuid}/", {"amount": "310"})

    assert (log.balance(cash).cash, log.balance(online).cash) == (700_00, 310_00)
    assert log.summary().deposits == 10_00


def test_only_an_unused_wallet_is_removed(site, log):
    used, unused = log.wallet("EUR"), log.wallet("GBP")
    log.session(wallet=used, result=1)
    for wallet in (used, unused):
        site.post(f"/wallets/{wallet.uuid}/remove/")

    assert [each.currency for each in Wallet.objects.all()] == ["USD", "EUR"]


def test_changing_currency_asks_what_is_meant_and_for_a_missing_rate(site, log):
    log.first_example()
    page = submit(site, "/bankroll/", currency="ARS")
    assert "What about the amounts already logged?" in text_of(page)
    page = site.post("/bankroll/", form_of(page) | {"meaning": "convert"})
    assert "what 1 USD was worth in ARS" in text_of(page)
    page = site.post("/bankroll/", form_of(page) | {"rate_USD_ARS": "1000"}, follow=True)
    assert figure(page, "net") == "+ARS 71,500.00"

    assert figure(submit(site, "/bankroll/", currency="USD"), "bankroll") == "$2,371.50"


def test_a_gifted_ticket_is_used_from_its_page(site, log):
    site.post("/tickets/", {"name": "Sunday", "face_value": "109", "date": "2026-01-03"})
    submit(site, f"/tickets/{Ticket.objects.get().uuid}/use/", cash_out="300")

    assert (log.bankroll().cash, log.bankroll().tickets) == (300_00, 0)
    assert "Used in Sunday" in text_of(site.get("/tickets/"))


def test_a_backer_is_settled_and_reopened(site, log):
    stake = Stake(backer="Backer A", percent=50)
    session = log.tournament(buy_in=100, cash_out=500, backers=[stake])
    assert "You owe $200.00" in text_of(site.get("/backers/"))

    balance = {"backer": "Backer A", "currency": "USD", "owed": "20000"}
    assert "All square" in text_of(site.post("/backers/", balance, follow=True))
    submit(site, session.get_absolute_url(), cash_out="600")
    assert "You owe $50.00" in text_of(site.get("/backers/"))
    reopened = site.post(f"/backers/{session.uuid}/{stake.uuid}/unsettle/", follow=True)
    assert "You owe $250.00" in text_of(reopened)


def test_editing_a_move_that_all_arrived_invents_no_expense(site, log):
    move = log.movement(
        "move", -100, wallet=log.start_with(0), to_wallet=log.wallet("USD"), to_amount=100
    )
    submit(site, move.get_absolute_url(), amount="150")

    assert (log.summary().expenses, log.balance(move.to_wallet).cash) == (0, 150_00)


def test_a_rate_a_thousand_times_off_is_asked_about(site, log):
    euros = log.wallet("EUR")
    session = submit(site, "/sessions/new/", wallet=str(euros.uuid), result="100", rate="1,095")
    wallet = site.post(f"/wallets/{euros.uuid}/", {"latest": "1,095"})

    assert "The rate reads as 1,095, but" in text_of(session)
    assert "The rate reads as 1,095, but" in text_of(wallet)
    assert not log.lines()
    assert not Wallet.objects.get(currency="EUR").latest_rates


@pytest.mark.parametrize("change", [{"remove": "on"}, {"backer": "Backer B"}])
def test_a_line_that_was_settled_keeps_its_backer(site, log, change):
    stake = Stake(backer="Backer A", percent=50, handed_over=-50_00)
    url = log.tournament(buy_in=100, backers=[stake]).get_absolute_url()
    page = submit(site, url, **{f"backers-{stake.uuid.hex}-{k}": v for k, v in change.items()})

    assert "You have settled with Backer A" in text_of(page)
    assert Stake.objects.get().backer == "Backer A"


@pytest.mark.parametrize("with_rows", [True, False])
def test_a_new_currency_is_asked_about_when_only_another_wallet_has_money(
    site, player, log, with_rows
):
    wallet = log.wallet("USD", balance=0 if with_rows else 100)
    if with_rows:
        log.session(result=100, wallet=wallet)

    page = submit(site, "/bankroll/", currency="BRL")

    assert "What about the amounts already logged?" in text_of(page)
    assert set(Wallet.objects.values_list("currency", flat=True)) == {"USD"}


def test_giving_many_rows_a_wallet_leaves_moves_alone(site, log):
    main, old, new = log.start_with(1000), log.wallet("USD", "Old"), log.wallet("USD", "New")
    log.movement("move", -500, to_wallet=old, to_amount=500)
    log.session(result=100, wallet=old)
    change = {"all": "1", "action": "save", "wallet": new.uuid}

    page = site.post(f"/sessions/bulk/?wallet={old.uuid}", change, follow=True)
    site.post("/sessions/bulk/", change | {"venue": "Club"})

    assert "1 item changed." in text_of(page)
    assert [log.balance(each).cash for each in (main, old, new)] == [500_00, 500_00, 100_00]


def test_a_rate_for_a_day_to_come_values_no_balance_and_follows_a_corrected_date(site, player, log):
    wallet = log.wallet("USDT", balance=1000, rate=1)
    ahead = player.today() + dt.timedelta(days=300)
    session = log.session(str(ahead), result=0, wallet=wallet, rate=0.9)
    assert log.bankroll().total == 1000_00

    submit(site, session.get_absolute_url(), date="2026-01-02")

    assert log.bankroll().total == 900_00


def test_deleting_a_settled_session_says_what_goes_with_it(site, log):
    stake = Stake(backer="Ana", percent=50, handed_over=-500_00)
    session = log.tournament(buy_in=1000, cash_out=0, backers=[stake])

    page = site.post(f"/sessions/{session.uuid}/delete/", follow=True)

    assert "You had settled with Ana" in text_of(page)


def test_a_loss_is_not_called_a_bankroll_until_one_is_set(site, log):
    log.session(buy_in=100, cash_out=40)
    assert "Total −$60.00" in text_of(site.get("/wallets/"))

    submit(site, "/bankroll/", starting_balance="500")
    text = text_of(site.get("/wallets/"))
    assert "Bankroll $440.00" in text
    assert "Set your starting bankroll" not in text
