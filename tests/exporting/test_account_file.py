import json
from pathlib import Path

import pytest
from django.apps import apps
from pydantic import TypeAdapter

from accounts.models import Player
from sessions_log import models
from sessions_log.importing import account_file
from sessions_log.own_files import account
from sessions_log.reading import Refusal
from sessions_log.services import deletion
from tests.exporting import office
from tests.exporting.careers import everything
from tests.exporting.tables import CARRIED, stored

# What no player states: derived columns, one server's bookkeeping, and the login.
OF_A_ROW = "version batch position change own_change words rate_state "
LEFT_OUT = {
    "Player": "password last_login is_superuser username first_name last_name email is_staff "
    "is_active date_joined",
    "Wallet": "rate_state home_starting_balance",
    "Session": OF_A_ROW + "staking cashed began seconds in_parts home_net home_buy_in "
    "home_cash_out home_bounties home_expenses home_staking home_rakeback home_transfer",
    "Movement": OF_A_ROW + "tag_lines",  # carried as `tags`
    "Tag": "name",  # carried as each session's `tags`
    "Tagging": "tag",
    "SiteRecord": "batch",
    "EcbDay": "*",
    "ImportBatch": "*",
    "Receipt": "*",
    "Upload": "*",
    "UploadContent": "*",
}


def exported(owner):
    return office.exported(owner, "json")


def load(owner, data):
    return account_file.load(owner, account_file.read(data))


def test_every_stated_column_is_in_the_format():
    missing = []
    for model in [Player, *apps.get_app_config("sessions_log").get_models()]:
        known = set(CARRIED.get(model, account.Record).model_fields)
        known |= {"id", "owner", "session", *LEFT_OUT.get(model.__name__, "").split()}
        if "*" not in known:
            fields = model._meta.concrete_fields
            missing += [str(field) for field in fields if field.name not in known]

    assert missing == []


@pytest.mark.parametrize("model", CARRIED)
def test_every_choice_is_in_the_format(model):
    with_choices = (field for field in model._meta.concrete_fields if field.choices)
    for field in with_choices:
        if described := CARRIED[model].model_fields.get(field.name):
            adapter = TypeAdapter(described.rebuild_annotation())
            for value, _label in field.choices:
                assert adapter.validate_python(adapter.dump_python(value, mode="json")) == value


def test_an_account_comes_back_with_nothing_lost(log, strangers_log):
    everything(log)
    strangers_log.start_with(77)
    data = exported(log.owner)

    plan = load(strangers_log.owner, data)

    assert stored(strangers_log.owner) == stored(log.owner)
    assert exported(strangers_log.owner) == data
    assert strangers_log.bankroll() == log.bankroll()
    assert "Your starting bankroll of $77.00 is replaced." in plan.remarks


def test_a_file_of_version_1_still_loads(log):
    """That file is never regenerated: it stands for those that players have kept."""
    load(log.owner, Path(__file__).with_name("version_1.json").read_bytes())

    [staked] = models.Session.objects.filter(name="Main")
    assert staked.net == 1670_00  # 4,000 at the table, +600 − 2,500 sold, +70 − 500 swapped
    assert staked.seconds == 16.25 * 3600
    assert (log.summary().sessions, log.summary().open) == (12, 2)


def test_the_preview_needs_no_database(log, django_assert_num_queries):
    log.first_example()
    data = exported(log.owner)

    with django_assert_num_queries(0):
        found = account_file.read(data)

    assert (found.sessions, found.tournaments, found.movements) == (3, 1, 1)
    assert found.net == {"USD": 71_50}
    assert (str(found.first_date), str(found.last_date)) == ("2026-01-03", "2026-01-10")


def test_the_same_file_again_adds_nothing(log):
    everything(log)
    before = stored(log.owner)

    plan = load(log.owner, exported(log.owner))

    assert (plan.new, plan.duplicates) == (0, len(log.lines()))
    assert stored(log.owner) == before


def test_a_later_file_adds_its_new_rows_and_leaves_edits_alone(log, strangers_log):
    log.first_example()
    load(strangers_log.owner, exported(log.owner))
    theirs = models.Session.objects.filter(owner=strangers_log.owner)
    deletion.delete(strangers_log.owner, theirs.filter(kind="tournament"))
    log.session(result=10)

    plan = load(strangers_log.owner, exported(log.owner))

    assert plan.new == 1
    assert strangers_log.summary().net == 225_00 - 18_50 + 10_00
    assert "among your deleted rows" in plan.remarks[-1]


def test_a_row_that_both_accounts_imported_counts_once(log, strangers_log):
    for each in (log, strangers_log):
        each.session(result=10, fingerprint="abc-1")

    assert load(strangers_log.owner, exported(log.owner)).duplicates == 1
    assert strangers_log.summary().net == 10_00


def test_an_account_in_use_keeps_its_currency(log, strangers_log):
    log.session("2026-01-05", result=100)
    stranger = strangers_log.owner
    stranger.currency = "EUR"
    stranger.save()
    strangers_log.session(result=1)

    plan = load(stranger, exported(log.owner))

    assert Player.objects.get(pk=stranger.pk).currency == "EUR"
    loaded = models.Session.objects.get(owner=stranger, wallet__currency="USD")
    assert (loaded.result, loaded.rates["EUR"]["source"]) == (100_00, "ecb")
    assert "The file is in USD and your account is in EUR" in plan.remarks[1]


def test_with_no_rate_nothing_is_loaded(log, strangers_log):
    everything(log)
    strangers_log.session(result=1)
    before = stored(strangers_log.owner)

    with pytest.raises(Refusal, match="No rate is known from CHIPS to USD"):
        load(strangers_log.owner, exported(log.owner))

    assert stored(strangers_log.owner) == before


def test_it_holds_nobody_elses_rows_and_no_login(log, strangers_log):
    strangers_log.session(result=1, notes="Not yours", tags=["secret"])

    file = json.loads(exported(log.owner))

    assert file.pop("preferences") == {"currency": "USD", "time_zone": "UTC"}
    assert file == {"format": "pokerroll", "version": 2, "mappings": [], "site_records": []} | {
        name: [] for name in account.LISTS
    }
