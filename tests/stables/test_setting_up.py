"""The one screen that sets up, edits, ends and removes a deal."""

import datetime as dt
from decimal import Decimal

import pytest

from accounts.models import Player
from sessions_log.models import Stable, Wallet
from sessions_log.services.wallets import main_wallet
from tests.pages import answer, answers_of, figure, form_of, submit, text_of

NEW = "/stables/new/"


def edit_url(stable):
    return f"/stables/{stable.uuid}/edit/"


def test_a_newcomer_sets_up_a_deal_and_its_wallet_in_one_screen(site, log):
    page = submit(
        site, NEW, name="Aces", player_share="40%", opening_makeup="1,000",
        wallet_name="GGPoker", wallet_balance="5000",
    )  # fmt: skip

    stable = Stable.objects.get()
    wallet = stable.wallets.get()
    assert page.redirect_chain == [(f"/stables/{stable.uuid}/", 302)]
    assert (stable.player_share, stable.currency, stable.shares_rakeback) == (40, "USD", True)
    assert (stable.start, stable.end) == (log.owner.today(), None)
    assert (str(wallet), wallet.starting_balance) == ("GGPoker (USD) · Aces", 5000_00)
    assert (figure(page, "standing"), log.bankroll().total) == ("$1,000.00", 0)


def test_a_name_is_enough(site):
    submit(site, NEW, name="Aces")

    assert (Stable.objects.get().player_share, Stable.objects.get().wallets.get().name) == (
        50,
        "Aces",
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"player_share": "101"}, "the most is 100"),
        ({"opening_makeup": "-5"}, "cannot be negative"),
        ({"start": "2026-02-01", "end": "2026-01-01"}, "cannot end before it starts"),
        ({"wallet_currency": "€"}, "Use 3 to 8 letters"),
        ({"wallet_currency": "JPY", "wallet_balance": "1.50"}, "JPY"),
        ({"wallets": "nonsense"}, "no longer available"),
    ],
)
def test_bad_input_keeps_what_was_typed_and_stores_nothing(site, typed, message):
    page = submit(site, NEW, name="Aces", wallet_name="GGPoker", **typed)

    assert message in text_of(page)
    assert form_of(page)["wallet_name"] == "GGPoker"
    assert (Stable.objects.count(), Wallet.objects.count()) == (0, 1)
    assert not Player.objects.get().uses_wallets


def test_a_wallet_in_two_deals_or_the_main_one_is_refused(site, log):
    _, taken = log.stable_example()
    assert str(taken.uuid) not in site.get(NEW).text

    for wallet, message in [(taken, "can be in only one"), (main_wallet(log.owner), "stays yours")]:
        assert message in text_of(submit(site, NEW, name="Kings", wallets=wallet.uuid))
    assert (Stable.objects.count(), Wallet.objects.count()) == (1, 2)


def test_a_new_wallets_name_that_is_taken_is_blamed_on_its_own_field(site, log):
    log.wallet("USD", "GGPoker")
    page = submit(site, NEW, name="Aces", wallet_name="GGPoker")

    assert list(page.context["form"].errors) == ["wallet_name"]


def test_with_wallets_to_tick_one_must_be_ticked_or_added(site, log):
    log.wallet("USD")

    assert "Tick the wallets" in text_of(submit(site, NEW, name="Aces"))


def test_a_rate_is_asked_for_only_when_none_is_known(site):
    assert "rate_" not in site.get(NEW).text
    page = submit(site, NEW, name="Aces", wallet_currency="chips", wallet_balance="1000")
    assert "Enter what 1 CHIPS was worth in USD" in text_of(page)
    assert not Stable.objects.exists()

    site.post(NEW, form_of(page) | {"rate_CHIPS": "0.2"})

    stable = Stable.objects.get()
    assert (stable.currency, stable.wallets.get().home_starting_balance) == ("CHIPS", 200_00)


def test_a_double_tap_makes_one_deal_and_one_wallet(site, log):
    typed = {"name": "Aces", "wallet_name": "GG", "wallet_balance": "9"}
    data = form_of(site.get(NEW)) | typed
    first, second = site.post(NEW, data), site.post(NEW, data)
    assert first.url == second.url

    url = edit_url(Stable.objects.get())
    data = form_of(site.get(url)) | {"wallet_name": "Stars", "wallet_balance": "7"}
    assert site.post(url, data).url == site.post(url, data).url
    assert [each.name for each in Stable.objects.get().wallets.all()] == ["GG", "Stars"]


@pytest.mark.parametrize(("chosen", "share"), [("50%", 50), ("0.5%", Decimal("0.5"))])
def test_a_share_under_one_is_asked_about(site, chosen, share):
    page = submit(site, NEW, name="Aces", player_share="0.5")
    assert (list(answers_of(page)), Stable.objects.count()) == (["50%", "0.5%"], 0)

    answer(site, page, chosen)

    assert Stable.objects.get().player_share == share


def test_a_wallet_with_a_history_changes_hands_only_once_confirmed(site, log):
    wallet = log.wallet("USD", "GGPoker", 100)
    log.session(result=300, rakeback=20, wallet=wallet)
    log.session(buy_in=80, cash_out=30, wallet=wallet)
    log.movement("deposit", 1000, wallet=wallet)
    history = "GGPoker holds $1,370.00 and has 3 records, with a net of +$250.00."

    page = submit(site, NEW, name="Aces", wallets=wallet.uuid)
    assert f"{history} All of it will leave your own bankroll" in text_of(page)
    assert log.bankroll().total == 1370_00
    answer(site, page, "all the stable’s")
    assert log.bankroll().total == 0

    page = submit(site, edit_url(Stable.objects.get()), wallets=[], wallet_name="Stars")
    assert f"{history} All of it will leave the deal" in text_of(page)
    assert log.bankroll().total == 0
    answer(site, page, "all mine")
    assert log.bankroll().total == 1370_00


def test_a_starting_balance_is_asked_about_and_an_empty_wallet_is_not(site, log):
    full, empty = log.wallet("USD", "Full", 100), log.wallet("USD", "Empty")

    assert "Full holds $100.00." in text_of(submit(site, NEW, name="Aces", wallets=full.uuid))
    assert submit(site, NEW, name="Aces", wallets=empty.uuid).redirect_chain


def test_an_opening_makeup_never_takes_a_currency_by_guess(site, log):
    euros = log.wallet("EUR")
    page = submit(
        site, NEW, name="Aces", opening_makeup="900", wallets=euros.uuid, wallet_name="GG"
    )
    assert list(answers_of(page)) == ["€900.00", "$900.00"]
    assert figure(answer(site, page, "€"), "standing") == "€900.00"

    stable = Stable.objects.get()
    both = [each.uuid for each in stable.wallets.all()]
    page = submit(site, edit_url(stable), currency="USD", wallets=both)
    assert "is not converted: it becomes $900.00" in text_of(page)


def test_saving_the_screen_untouched_changes_nothing(site, log):
    terms = {"share": "33.3333", "makeup": 12.5, "shares_rakeback": False}
    stable = log.stable(log.wallet("EUR"), start=dt.date(2026, 1, 1), **terms)
    before = list(Stable.objects.values()), list(Wallet.objects.values())

    assert submit(site, edit_url(stable)).redirect_chain
    assert (list(Stable.objects.values()), list(Wallet.objects.values())) == before


def test_an_ended_deal_shows_its_makeup_and_charges_nothing(site, log):
    stable = log.stable(log.wallet("USD"), makeup=700)
    page = submit(site, edit_url(stable), end_today="1")

    assert Stable.objects.get().end == log.owner.today()
    assert "Makeup left over" in text_of(page)
    assert (figure(page, "standing"), log.bankroll().total) == ("$700.00", 0)
    assert "Makeup left over" not in text_of(submit(site, edit_url(stable), end=""))


def test_only_a_deal_with_no_chop_can_be_removed(site, log):
    stable, _ = log.stable_example()
    assert "has 4 records, with a net of +$4,000.00" in text_of(site.get(edit_url(stable)))
    log.chop(stable, "2026-03-31")
    assert "Remove the deal" not in text_of(site.get(edit_url(stable)))
    assert "can only be ended" in text_of(site.post(f"/stables/{stable.uuid}/remove/", follow=True))

    mistake = log.stable(log.wallet("USD", "Other", 30), name="Kings")
    site.post(f"/stables/{mistake.uuid}/remove/")
    assert (Stable.objects.get(), log.bankroll().total) == (stable, 2030_00)


def test_play_in_the_main_wallet_can_be_moved_as_the_page_says(site, log):
    assert "tap Select" not in text_of(site.get(NEW))
    session = log.session(result=-300)
    assert "tap Select" in text_of(site.get(NEW))
    assert "Choose the sessions" in text_of(submit(site, NEW, name="Aces"))

    stable = Stable.objects.get()
    moved = {"rows": session.uuid, "action": "save", "wallet": stable.wallets.get().uuid}
    asked = site.post("/sessions/bulk/", moved)
    site.post("/sessions/bulk/", moved | answers_of(asked)["Yes, move them"])

    assert (log.standing(stable).makeup, log.bankroll().total) == (300_00, 0)


def test_wallets_in_two_currencies_leave_the_deals_to_the_player(site, log):
    both = [log.wallet(code).uuid for code in ("EUR", "USD")]
    page = submit(site, NEW, name="Aces", wallets=both)

    assert list(answers_of(page)) == ["EUR", "USD"]
    assert figure(answer(site, page, "EUR", wallets=both), "standing") == "€0.00"


def test_a_wallet_with_withdrawals_warns_of_chopping_its_profit_twice(site, log):
    wallet = log.wallet("USD")
    log.session(result=3000, wallet=wallet)
    assert "already chopped" not in text_of(submit(site, NEW, name="Aces", wallets=wallet.uuid))

    log.movement("withdrawal", -2000, wallet=wallet)
    page = submit(site, NEW, name="Aces", wallets=wallet.uuid)

    assert "add any profit that you have already chopped" in text_of(page)
    page = answer(site, page, "all the stable’s", opening_makeup="2000")
    assert figure(page, "standing") == "$1,000.00"
