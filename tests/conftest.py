import gc

import pytest
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings

from accounts.models import Player
from tests.logbook import Logbook

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The garbage collector spent a tenth of the run walking modules that never go away."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _fresh_process_state():
    """Rate limits and the last request's language would leak from one test into the next."""
    cache.clear()
    translation.activate("en")


@pytest.fixture
def player(db):
    return Player.objects.create_user("player", password="river-card-42")


@pytest.fixture
def stranger(db):
    return Player.objects.create_user("stranger", password="river-card-42")


@pytest.fixture
def site(client, player):
    """A client that is logged in as `player`."""
    client.force_login(player)
    return client


@pytest.fixture
def log(player):
    return Logbook(player)


@pytest.fixture
def strangers_log(stranger):
    return Logbook(stranger)
