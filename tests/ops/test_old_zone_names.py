"""Release 0.1.0 could store a zone name that only the system listed."""

import shutil
from importlib import import_module
from pathlib import Path

from accounts.models import Player
from accounts.places import time_zones
from sessions_log.models import Session
from tests.ops.sites import run, sql

RELEASE = Path(__file__).with_name("releases") / "0.1.0" / "site.sqlite3"


def test_names_that_tzdata_lacks_are_replaced_and_the_pages_open(on_either, tmp_path, client):
    backup = shutil.copy(RELEASE, tmp_path / "old.sqlite3")
    sql(backup, "PRAGMA journal_mode=WAL")  # as a site's own database, which has no checksum
    sql(backup, "UPDATE accounts_player SET time_zone = 'US/Pacific-New' WHERE username = 'ana'")
    sql(backup, "UPDATE accounts_player SET time_zone = 'Asia/Calcutta' WHERE username = 'bia'")
    sql(backup, "UPDATE sessions_log_session SET time_zone = 'SystemV/EST5EDT'")
    sql(backup, "UPDATE sessions_log_session SET time_zone = 'Local/Club' WHERE deleted_id > 0")
    run("restore", backup, "--no-input")

    assert dict(Player.objects.values_list("username", "time_zone")) == {
        "ana": "America/Los_Angeles",
        "bia": "Asia/Calcutta",
    }
    assert {session.time_zone for session in Session.objects.all()} == {"America/New_York"}
    assert Session.with_deleted.get(deleted__isnull=False).time_zone == "UTC"
    client.force_login(Player.objects.get(username="ana"))
    for page in ("/", "/sessions/", "/sessions/new/", "/reports/", "/export/pokerroll.csv"):
        assert client.get(page).status_code == 200


def test_every_replacement_is_a_known_zone():
    migration = import_module("pokerroll.migrations.0002_known_time_zones")

    assert set(migration.REPLACEMENTS.values()) <= time_zones()
