"""The rules and the worked example of stables in docs/accounting.md."""

import datetime as dt
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from sessions_log.models import Chop, Movement, Session, Stable, Ticket
from sessions_log.queries.selection import ALL, EVERYTHING, OWN_MONEY
from sessions_log.queries.stables import deal_of
from sessions_log.rules.stables import Standing
from sessions_log.services import currency, deletion, stables, tickets, wallets
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_session
from sessions_log.services.wallets import main_wallet

MARCH = "2026-03-31"


def undo(chop):
    return deletion.delete(chop.owner, chops=Chop.objects.filter(pk=chop.pk))


def change(stable, held=None, **terms):
    stable = Stable.objects.get(pk=stable.pk)
    vars(stable).update(terms)
    return stables.save_stable(stable.owner, stable, held or list(stable.wallets.all()))


def test_the_worked_example(log):
    stable = log.stable(site := log.wallet("USD"))

    def figures():
        now = log.standing(stable)
        return now.makeup / 100, now.to_chop / 100, log.bankroll().total / 100

    log.movement("deposit", 5000, "2026-01-02", wallet=site)
    assert figures() == (0, 0, 0)
    log.session("2026-01-20", result=-3000, wallet=site)
    assert figures() == (3000, 0, 0)
    log.session("2026-02-20", result=2000, wallet=site)
    assert figures() == (1000, 0, 0)
    march = log.session("2026-03-20", result=5000, wallet=site)
    assert figures() == (0, 4000, 0)
    chop = log.chop(stable, MARCH)
    assert figures() == (0, 0, 2000)
    assert (chop.players_part, chop.stables_part) == (2000_00, 2000_00)
    assert log.balance(site).cash == log.bankroll(stable).total == 5000_00
    log.session("2026-04-20", result=-1500, wallet=site)
    assert figures() == (1500, 0, 2000)
    march.result += 200_00
    save_session(log.owner, Draft.of(march))
    assert figures() == (1300, 0, 2000)


def test_a_chop_is_income_and_neither_a_deposit_nor_a_session(log):
    stable, _site = log.stable_example()
    log.chop(stable, MARCH)
    own, theirs = log.summary(OWN_MONEY), log.summary(EVERYTHING.of(stable))

    assert (own.income, own.deposits, own.sessions, own.net) == (2000_00, 0, 0, 0)
    assert (theirs.net, theirs.chopped, theirs.withdrawals) == (4000_00, 4000_00, 0)
    assert log.summary(EVERYTHING.of(ALL)).sessions == 3


def test_each_row_of_the_log_has_its_owners_bankroll(log):
    log.start_with(100)
    stable, _site = log.stable_example()
    log.session("2026-02-01", result=10)
    log.chop(stable, MARCH)

    bankrolls = [line.bankroll / 100 for line in log.lines()]
    assert bankrolls == [5000, 2000, 110, 4000, 9000, 5000, 2110]
    assert [line.bankroll / 100 for line in log.lines(selection=OWN_MONEY)] == [110, 2110]


@pytest.mark.parametrize(
    ("code", "profit", "share", "players"),
    [
        ("USD", "0.01", 50, 0),
        ("USD", "100.01", 50, 50_00),
        ("USD", 100, "33.3333", 33_33),
        ("JPY", 101, 50, 50_00),
        ("USD", 10, 0, 0),
        ("USD", 10, 100, 10_00),
    ],
)
def test_the_stables_part_is_rounded_and_the_player_takes_the_rest(
    log, code, profit, share, players
):
    site, own = log.wallet(code), log.wallet(code, "Own")
    stable = log.stable(site, share=share)
    log.session(result=profit, wallet=site)
    log.chop(stable, MARCH, target=own)

    assert (log.balance(own).cash, log.balance(site).cash) == (players, 0)


def test_a_partial_chop_keeps_the_share_of_its_day(log):
    stable, _site = log.stable_example()
    log.chop(stable, MARCH, 1000)
    log.chop(change(stable, player_share=Decimal(60)), MARCH)

    assert log.bankroll().total == 500_00 + 1800_00


def test_reloads_and_money_sent_back_move_no_makeup(log):
    stable = log.stable(site := log.wallet("USD", balance=300), makeup=700)
    for kind, amount in [("deposit", 900), ("withdrawal", -400), ("correction", 7)]:
        log.movement(kind, amount, wallet=site)
    log.session(result=0, transfer=50, wallet=site)
    totals = deal_of(log.owner, stable).totals()

    assert log.standing(stable).makeup == 700_00
    assert (totals.reloads, totals.sent_back) == (957_00, 400_00)


@pytest.mark.parametrize(("shared", "position", "owed"), [(True, 120, 0), (False, 70, 50)])
def test_rakeback_is_shared_or_owed_to_the_player(log, shared, position, owed):
    stable = log.stable(site := log.wallet("USD"), shares_rakeback=shared)
    log.session(result=100, rakeback=20, wallet=site)
    log.movement("bonus", 25, wallet=site)
    log.movement("jackpot", 5, wallet=site)
    log.movement("expense", -30, wallet=site)
    assert log.standing(stable) == (position * 100, owed * 100)

    log.chop(stable, MARCH)
    assert log.bankroll().total == position * 50 + owed * 100
    assert (log.standing(stable), log.balance(site).cash) == ((0, 0), 0)


def test_the_players_own_rakeback_is_paid_in_makeup_too(log):
    stable = log.stable(site := log.wallet("USD"), shares_rakeback=False)
    log.session(result=-100, rakeback=20, wallet=site)
    log.chop(stable, MARCH)

    assert (log.standing(stable), log.bankroll().total) == ((-100_00, 0), 20_00)


def test_an_expired_ticket_cannot_be_chopped(log):
    stable = log.stable(site := log.wallet("USD"))
    seat = Ticket(face_value=109_00)
    log.tournament(buy_in=11, cash_out=109, tickets_won=[seat], wallet=site)
    assert log.standing(stable).to_chop == 98_00

    tickets.end_ticket(log.owner, seat, "expired", dt.date(2026, 2, 1))
    assert log.standing(stable).makeup == 11_00


def test_open_sessions_and_rows_dated_ahead_are_not_in_the_position(log):
    stable = log.stable(site := log.wallet("USD"))
    log.session(buy_in=100, wallet=site)
    log.session("2099-01-01", result=500, wallet=site)

    assert log.standing(stable) == (0, 0)


def test_rows_in_other_currencies_count_at_their_own_days_rate(log):
    dollars, euros = log.wallet("USD"), log.wallet("EUR")
    stable = log.stable(dollars, euros)
    log.session(result=100, wallet=euros, rate=1.1)
    log.session(result=100, wallet=euros, rate=1.2)
    log.session(result=-30, wallet=dollars)

    assert (stable.currency, log.standing(stable).to_chop) == ("USD", 200_00)


def test_a_deal_in_club_chips_converts_through_the_players_currency(log):
    chips, coins = log.wallet("CHIPS", rate=0.2), log.wallet("USDT", rate=1)
    stable = log.stable(chips, coins, dollars := log.wallet("USD"), currency="CHIPS")
    log.session(result=100, wallet=chips, rate=0.2)
    log.session(result=100, wallet=coins, rate=0.98)
    log.movement("expense", -10, wallet=dollars)
    assert log.standing(stable).to_chop == 100_00 + 490_00 - 50_00

    log.chop(stable, MARCH, source=coins, to_amount=53_50)
    assert log.balance(coins).cash == 100_00 - 110_20  # 540 chips at 0.20, and 0.98 a coin
    assert log.bankroll().total == 53_50


def test_a_chop_dated_back_takes_what_there_was_then(log):
    stable, site = log.stable_example()
    log.session("2026-04-20", result=-1500, wallet=site)

    assert log.chop(stable, MARCH).amount == 4000_00
    assert log.standing(stable).makeup == 1500_00


def test_money_that_a_later_chop_took_cannot_be_chopped_again(log):
    stable, _site = log.stable_example()
    log.chop(stable, "2026-04-30", 3000)

    assert log.chop(stable, MARCH).amount == 1000_00


def test_undoing_a_chop_and_bringing_it_back(log):
    stable, site = log.stable_example()
    undone = undo(log.chop(stable, MARCH))
    assert (log.standing(stable).to_chop, log.bankroll().total) == (4000_00, 0)
    assert log.balance(site).cash == 9000_00

    again = log.chop(stable, MARCH, 1)
    with pytest.raises(ValidationError, match="cannot come back"):
        deletion.restore(log.owner, undone)
    undo(again)
    deletion.restore(log.owner, undone)
    assert (log.standing(stable).to_chop, log.bankroll().total) == (0, 2000_00)
    deletion.forget_deleted(log.owner)
    assert Chop.with_deleted.count() == 1


def test_half_a_chop_cannot_be_deleted(log):
    log.chop(log.stable_example()[0], MARCH)

    assert not deletion.delete(log.owner, movements=Movement.objects.filter(kind="income"))


def test_ending_a_deal_charges_the_player_nothing(log):
    stable = log.stable(site := log.wallet("USD"))
    log.session(result=-800, wallet=site)
    change(stable, end=log.owner.today())

    assert (log.standing(stable).makeup, log.bankroll().total) == (800_00, 0)


def test_removing_a_deal_made_by_mistake_gives_its_wallets_back(log):
    stable, _site = log.stable_example()
    stables.remove_stable(log.owner, stable)

    assert log.bankroll().total == 9000_00


def test_relabelling_the_currency_takes_the_deal_along(log):
    stable, _site = log.stable_example()
    currency.relabel(log.owner, "BRL")
    stable.refresh_from_db()

    assert (stable.currency, log.standing(stable).to_chop) == ("BRL", 4000_00)


def ticket_in(wallet):
    gift = Ticket(face_value=5_00, wallet=wallet, date=wallet.date)
    return tickets.add_gift(wallet.owner, gift)


REFUSALS = {
    "between 0 and 100": lambda log, deal, site: change(deal, player_share=Decimal("100.01")),
    "only $3,000.00 to chop": lambda log, deal, site: log.chop(deal, MARCH, "3000.01"),
    "nothing to chop": lambda log, deal, site: log.chop(deal, "2026-02-28"),
    "other than zero": lambda log, deal, site: log.chop(deal, MARCH, 0),
    "negative": lambda log, deal, site: log.chop(deal, MARCH, -1),
    "future": lambda log, deal, site: log.chop(deal, "2099-01-01"),
    "has changed": lambda log, deal, site: log.chop(deal, MARCH, seen=Standing(4000_00, 0)),
    "this stable’s": lambda log, deal, site: log.chop(deal, MARCH, 1, main_wallet(log.owner)),
    "your own money": lambda log, deal, site: log.chop(deal, MARCH, 1, site, site),
    "or blank": lambda log, deal, site: log.chop(deal, MARCH, 10, to_amount=6_00),
    "only one": lambda log, deal, site: log.stable(site, name="Kings"),
    "stays yours": lambda log, deal, site: log.stable(main_wallet(log.owner), name="Kings"),
    "Choose the wallets": lambda log, deal, site: log.stable(name="Kings"),
    "after a chop": lambda log, deal, site: change(deal, shares_rakeback=False),
    "only be ended": lambda log, deal, site: stables.remove_stable(log.owner, deal),
    "end before": lambda log, deal, site: change(deal, end=dt.date(2025, 1, 1)),
    "only a chop": lambda log, deal, site: log.movement("chop", -5, wallet=site),
    "different owners": lambda log, deal, site: log.movement(
        "move", -5, wallet=site, to_wallet=main_wallet(log.owner), to_amount=5
    ),
}


@pytest.mark.parametrize("words", REFUSALS)
def test_bad_input_names_its_cause_and_changes_nothing(log, words):
    stable, site = log.stable_example()
    log.chop(stable, MARCH, 1000)

    def stored():
        return [list(each._base_manager.values()) for each in (Stable, Chop, Movement, type(site))]

    before = stored()
    with pytest.raises(ValidationError) as refusal:
        REFUSALS[words](log, stable, site)

    assert words in " ".join(refusal.value.messages)
    assert stored() == before


def test_a_wallet_that_is_tied_to_the_players_own_cannot_join_a_deal(log):
    moved, spent, paid = (log.wallet("USD", name) for name in "ABC")
    log.movement("move", -5, to_wallet=moved, to_amount=5)
    log.tournament(buy_in=5, wallet=spent, paid_with=ticket_in(main_wallet(log.owner)))
    log.chop(log.stable_example()[0], MARCH, target=paid)

    for wallet, words in [(moved, "was moved"), (spent, "A ticket from"), (paid, "was paid")]:
        with pytest.raises(ValidationError, match=words):
            log.stable(wallet, name="Kings")
    assert Stable.objects.count() == 1


def test_a_stables_ticket_pays_for_none_of_the_players_own_tournaments(log):
    log.stable(site := log.wallet("USD"))

    with pytest.raises(ValidationError, match="different owners"):
        log.tournament(buy_in=5, paid_with=ticket_in(site))
    assert not Session.objects.exists()


def test_a_deal_keeps_its_wallet_and_a_wallet_in_its_currency(log):
    site, euros = log.wallet("USD"), log.wallet("EUR")
    stale = type(site).objects.get(pk=site.pk)
    stable = log.stable(site, currency="EUR")

    for wallet in (site, euros):
        with pytest.raises(ValidationError, match="needs this wallet"):
            wallets.remove_wallet(log.owner, wallet)
    assert wallets.save_wallet(log.owner, stale).stable == stable


def test_another_players_wallet_joins_no_deal(log, strangers_log):
    with pytest.raises(ValidationError, match="Choose the wallets"):
        log.stable(log.wallet("USD"), strangers_log.wallet("USD"))


def test_changing_the_players_currency_moves_no_makeup(log):
    dollars, euros = log.wallet("USD"), log.wallet("EUR")
    stable = log.stable(dollars, euros)
    log.session(result=100, wallet=euros, rate=1.5)
    log.chop(stable, MARCH)

    currency.convert(log.owner, "EUR")

    assert log.standing(stable).position == 0


def test_a_chop_can_be_paid_into_a_wallet_before_its_first_rate(log):
    stable, _site = log.stable_example()
    coins = log.wallet("USDT", date="2026-06-01", rate=1)

    log.chop(stable, MARCH, target=coins, to_amount=1990_00)

    assert (log.balance(coins).cash, log.summary().income) == (1990_00, 2000_00)
