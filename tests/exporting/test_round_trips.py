"""Export, then import into a new account."""

import datetime as dt
import io
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from accounts.models import Player
from sessions_log.queries.balances import balances_of
from tests.exporting.careers import everything
from tests.exporting.office import exported, typed_into
from tests.exporting.tables import stored
from tests.histories import histories, new_player
from tests.logbook import Logbook

CURRENCIES = st.sampled_from(["USD", "BRL", "JPY"])
few = settings(max_examples=6, phases=[Phase.generate], suppress_health_check=list(HealthCheck))


def imported(owner, data, ending):
    with TemporaryDirectory() as folder:
        (path := Path(folder, f"export.{ending}")).write_bytes(data)
        quiet = {"stdout": io.StringIO(), "stderr": io.StringIO()}
        call_command("import_sessions", path, user=owner.username, **quiet)
    return Logbook(Player.objects.get(pk=owner.pk))


def figures(log):
    wallets = {(b.wallet.name, b.wallet.currency) for b in balances_of(log.owner)}
    return log.summary(), log.bankroll().starting, log.lines("-date")[0].bankroll, wallets


@pytest.mark.parametrize("ending", ["xlsx", "csv"])
@few
@given(histories(), CURRENCIES, st.sampled_from(["en", "pt-br"]))
def test_a_spreadsheet_gives_the_same_summary(db, ending, history, currency, language):
    history(owner := new_player(currency=currency))

    copy = imported(new_player(currency=currency), exported(owner, ending, language), ending)

    assert figures(copy) == figures(Logbook(owner))


@few
@given(histories(), CURRENCIES)
def test_json_gives_the_same_data(db, history, currency):
    history(owner := new_player(currency=currency))
    data = exported(owner, "json")

    copy = imported(new_player(), data, "json")

    assert stored(copy.owner) == stored(owner)
    assert exported(copy.owner, "json") == data


@pytest.mark.parametrize("ending", ["xlsx", "csv"])
def test_an_account_that_uses_everything(log, ending):
    everything(log)

    copy = imported(new_player(currency="BRL"), exported(log.owner, ending), ending)

    assert figures(copy) == figures(log)


def test_a_workbook_brings_only_its_typed_rows_back_to_its_own_account(log):
    log.first_example()
    row = {"Date": dt.date(2026, 3, 2), "Buy-in": 100, "Cash-out": 110}

    imported(log.owner, typed_into(exported(log.owner), row), "xlsx")

    assert (log.summary().sessions, log.bankroll().total) == (4, 2381_50)
