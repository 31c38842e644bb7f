"""PokerRoll's own files, brought into an account that has a story of its own."""

import datetime as dt
import io

import pytest

from sessions_log.exporting import files
from sessions_log.models import Ticket, Wallet
from sessions_log.services import currency, deletion
from sessions_log.services.tickets import add_gift
from sessions_log.services.wallets import main_wallet
from tests.importing.files import undo_last
from tests.logbook import period


def exported(owner, ending):
    file = io.BytesIO()
    files.export(owner, ending, file)
    return file.getvalue()


def with_a_gift(log):
    log.session(result=1)
    wallet = main_wallet(log.owner)
    add_gift(log.owner, Ticket(wallet=wallet, face_value=109_00, date=dt.date(2026, 1, 1)))


@pytest.mark.parametrize("import_first", [False, True])
def test_a_gift_that_is_deleted_restored_and_imported_counts_once(bring, player, log, import_first):
    with_a_gift(log)
    table = exported(player, "csv")
    deleted = deletion.delete(player, gifts=Ticket.objects.all())

    if import_first:
        bring(table)
    deletion.restore(player, deleted)
    bring(table)

    assert log.bankroll().total == 110_00


def test_a_gift_in_a_table_and_then_in_the_whole_account_counts_once(bring, log, strangers_log):
    with_a_gift(strangers_log)

    for ending in ("csv", "json"):
        bring(exported(strangers_log.owner, ending))

    assert (log.bankroll().cash, log.bankroll().tickets) == (1_00, 109_00)


@pytest.mark.parametrize(("start", "shown_in"), [(1000, "BRL"), (3000, "BRL"), (3000, "USD")])
def test_undoing_a_whole_account_restores_the_bankroll_and_its_currency(
    bring, player, log, stranger, strangers_log, start, shown_in
):
    log.start_with(1000)
    stranger.is_demo = True
    currency.relabel(stranger, "BRL")
    strangers_log.start_with(start)
    strangers_log.session(result=5)
    currency.convert(stranger, shown_in)
    stranger.save()
    bring(exported(stranger, "json"))
    assert player.is_demo

    undo_last()

    player.refresh_from_db()
    wallet = Wallet.objects.get(owner=player)
    assert (player.currency, wallet.currency, log.bankroll().total) == ("USD", "USD", 1000_00)
    assert not player.is_demo


def test_the_command_gives_a_whole_account_the_figures_of_any_file(bring, strangers_log):
    strangers_log.first_example()
    for start in ("19:00", "20:00"):
        clock = [period(f"2026-01-11 {start}", "2026-01-11 23:00")]
        strangers_log.tournament(buy_in=10, cash_out=10, periods=clock)

    said = bring(exported(strangers_log.owner, "json"), "--dry-run")

    assert (said["transfers"], said["hours"], said["starting_bankroll"]) == (2, "16.50", "2000.00")
