import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction

from accounts.models import Player
from sessions_log.models import Session, Stake, Ticket
from sessions_log.services import deletion, tickets
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_session
from tests.logbook import Logbook

LATER = dt.date(2026, 2, 1)


@pytest.fixture
def ticket(log):
    """An 11 satellite has won a 109 ticket."""
    ticket = Ticket(face_value=109_00)
    log.tournament(buy_in=11, cash_out=109, tickets_won=[ticket])
    return ticket


def figures(log):
    bankroll = log.bankroll()
    return [cents / 100 for cents in (log.summary().net, bankroll.cash, bankroll.tickets)]


def delete(log, session):
    return deletion.delete(log.owner, sessions=Session.objects.filter(pk=session.pk))


def test_a_ticket_is_a_result_but_not_cash(log, ticket):
    assert figures(log) == [98, -11, 109]
    assert log.summary().tournament.in_the_money == 1


def test_its_target_pays(log, ticket):
    target = log.tournament(buy_in=109, cash_out=300, paid_with=ticket)

    assert target.net == 191_00
    assert figures(log) == [289, 289, 0]


def test_it_expires_as_a_loss_on_that_day(log, player, ticket):
    tickets.end_ticket(player, ticket, "expired", LATER)
    last = log.lines()[-1]

    assert (last.row.date, last.row.amount, last.bankroll) == (LATER, -109_00, -11_00)
    assert figures(log) == [98, -11, 0]


def test_it_is_sold_and_taken_back(log, player, ticket):
    tickets.end_ticket(player, ticket, "sold", LATER, 100_00)
    assert (figures(log), log.summary().ticket_gain) == ([98, 89, 0], -9_00)

    tickets.end_ticket(player, ticket, "", None)
    assert (figures(log), log.summary().ticket_gain) == ([98, -11, 109], 0)


def test_cash_covers_a_shortfall(log, ticket):
    log.tournament(buy_in=215, cash_out=0, paid_with=ticket)

    assert figures(log) == [98 - 215, -11 - 106, 0]


def test_it_pays_one_entry_and_the_excess_is_a_loss(log, ticket):
    log.tournament(buy_in=200, entries=2, cash_out=0, paid_with=ticket)

    assert (log.summary().ticket_gain, log.bankroll().cash) == (-9_00, -111_00)


def test_it_pays_from_another_wallet_in_its_own_currency_only(log, ticket):
    with pytest.raises(ValidationError, match="own currency"):
        log.tournament(buy_in=109, paid_with=ticket, wallet=log.wallet("EUR"))
    site = log.wallet("USD")
    log.tournament(buy_in=109, cash_out=300, paid_with=ticket, wallet=site)

    assert (log.balance(ticket.wallet).cash, log.balance(site).cash) == (-11_00, 300_00)


def test_a_gift_is_a_bonus(log, player):
    tickets.add_gift(player, Ticket(wallet=log.start_with(0), date=LATER, face_value=55_00))

    assert (figures(log), log.summary().rakeback) == ([0, 0, 55], 55_00)


def test_a_staked_player_keeps_the_ticket_and_owes_cash(log):
    half = Stake(backer="Backer A", percent=50)
    log.tournament(buy_in=10, cash_out=100, tickets_won=[Ticket(face_value=100_00)], backers=[half])

    assert figures(log) == [45, -55, 100]
    assert Stake.objects.get().owed == 45_00


def test_a_satellite_cannot_lose_a_ticket_that_has_been_used(log, player, ticket):
    log.tournament(buy_in=109, cash_out=0, paid_with=ticket, name="Main")
    satellite = Draft.of(ticket.won_in)
    satellite.tickets_won = []

    with pytest.raises(ValidationError, match="Main"):
        delete(log, ticket.won_in)
    with pytest.raises(ValidationError, match="has been used"):
        save_session(player, satellite)
    assert figures(log) == [-11, -11, 0]


def test_undoing_a_deletion_does_not_spend_a_ticket_again(log, player, ticket):
    first = log.tournament(buy_in=109, cash_out=0, paid_with=ticket)
    deleted = delete(log, first)
    assert figures(log) == [98, -11, 109]
    log.tournament(buy_in=109, cash_out=0, paid_with=ticket)

    assert deletion.restore(player, deleted) == [first]
    assert figures(log) == [-120, -120, 0]


def test_another_players_ticket_pays_for_nothing(strangers_log, ticket):
    with pytest.raises(ValidationError):
        strangers_log.tournament(buy_in=109, paid_with=ticket)


def test_the_database_itself_refuses_a_second_use(log, ticket):
    log.tournament(buy_in=109, paid_with=ticket)
    other = log.tournament(buy_in=109)

    with pytest.raises(IntegrityError), transaction.atomic():
        Session.objects.filter(pk=other.pk).update(paid_with=ticket)


@pytest.mark.django_db(transaction=True)
def test_devices_racing_to_use_or_sell_a_ticket_spend_it_once(player, ticket):
    together = Barrier(6)

    def spend(device):
        owner, mine = Player.objects.get(pk=player.pk), Ticket.objects.get(pk=ticket.pk)
        together.wait()
        try:
            if device % 2:
                Logbook(owner).tournament(buy_in=109, paid_with=mine)
            else:
                tickets.end_ticket(owner, mine, "sold", LATER, 100_00)
        except ValidationError:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(6) as devices:
        assert sum(devices.map(spend, range(6))) == 1
