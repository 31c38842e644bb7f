"""Whole sites, each with a data folder and a database of its own, standing in for the default."""

import shutil
from contextlib import ExitStack, contextmanager
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections

from accounts.models import Player
from pokerroll import environment
from pokerroll.backups import schema
from tests.logbook import Logbook
from tests.ops.sites import standing_in


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory, django_db_blocker):
    file = tmp_path_factory.mktemp("migrated") / "site.sqlite3"
    with django_db_blocker.unblock():
        schema.upgrade(file)
    return file


@pytest.fixture
def data(tmp_path, settings, django_db_blocker):
    settings.DATA_DIR = tmp_path / "data"
    (settings.DATA_DIR / "cache").mkdir(parents=True)
    with django_db_blocker.unblock():
        yield settings.DATA_DIR


@pytest.fixture
def new_sqlite(data, monkeypatch):
    """A site that has never been started. The value is where its database will be."""
    with monkeypatch.context() as patch:
        patch.delenv("DATABASE_URL", raising=False)
        config = environment.database(data)
    with standing_in(config):
        yield config["NAME"]


@pytest.fixture
def on_sqlite(new_sqlite, migrated_file):
    shutil.copy(migrated_file, new_sqlite)
    return new_sqlite


@contextmanager
def database_on_the_server(template="template1"):
    if connection.vendor != "postgresql":
        pytest.skip("runs when DATABASE_URL names a PostgreSQL server")
    server, name = connections[DEFAULT_DB_ALIAS], f"test_site_{uuid4().hex}"
    with server._nodb_cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    yield server.settings_dict | {"NAME": name}
    with server._nodb_cursor() as cursor:
        cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgresql(data):
    """The settings of an empty database."""
    with database_on_the_server() as config:
        yield config


@pytest.fixture(scope="session")
def migrated_database(django_db_blocker):
    with ExitStack() as stack:
        with django_db_blocker.unblock():
            config = stack.enter_context(database_on_the_server())
            with standing_in(config):
                call_command("migrate", verbosity=0)
        yield config["NAME"]
        with django_db_blocker.unblock():
            stack.close()


@pytest.fixture
def on_either(request, data):
    """A migrated site on whichever database the suite is run on."""
    if connection.vendor == "sqlite":
        yield request.getfixturevalue("on_sqlite")
        return
    template = request.getfixturevalue("migrated_database")
    with database_on_the_server(template) as config, standing_in(config):
        yield


@pytest.fixture
def ana():
    """Ask for it after the site. The worked example, whose bankroll is 2,371.50."""
    log = Logbook(Player.objects.create_user("ana", password="river-card-42"))
    log.first_example()
    return log
