import pytest

from tests.live.devices import Device


@pytest.fixture
def phone(player):
    return Device(player)


@pytest.fixture
def laptop(player):
    return Device(player)
