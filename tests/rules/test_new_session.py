"""The quick way to make a session gives what the model's own constructor does."""

import datetime as dt

import pytest
from django.forms.models import model_to_dict

from sessions_log.models import Session, Wallet
from sessions_log.services.draft import new_session

WALLET = Wallet(pk=7, owner_id=3, currency="EUR")


def test_it_has_the_fields_given_and_the_models_defaults():
    fields = {"place": 4, "date": dt.date(2026, 3, 1), "buy_in": 100, "venue": "Club"}

    session = new_session(WALLET, fields)

    usual = Session(owner_id=3, wallet=WALLET, uuid=session.uuid, **fields)
    assert model_to_dict(session) == model_to_dict(usual)
    assert session.wallet is WALLET


def test_two_sessions_share_no_address_and_no_rates():
    first, second = new_session(WALLET, {}), new_session(WALLET, {})

    assert first.uuid != second.uuid
    assert first.rates is not second.rates


def test_a_misspelt_field_is_an_error():
    with pytest.raises(TypeError, match="buyin"):
        new_session(WALLET, {"buyin": 100})
