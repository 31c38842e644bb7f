"""Fetch the European Central Bank's history: the only thing here that uses the network."""

import csv
import http.client
import ssl
import zipfile
import zlib
from decimal import Decimal
from urllib.request import urlopen

import certifi
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from sessions_log.rates import ecb

TIMEOUT = 20
_UNREADABLE = (zipfile.BadZipFile, zlib.error, csv.Error, EOFError, RuntimeError, LookupError)


def newer_days(url: str) -> ecb.Days:
    """Returns the prices of the days after the bundled history."""
    try:
        with urlopen(url, timeout=TIMEOUT, context=tls_context()) as reply:
            zipped = reply.read(ecb.LARGEST_HISTORY)
    except (OSError, ValueError, http.client.HTTPException) as error:
        message = _("The ECB could not be reached (%s). The rates are as they were.")
        raise ValidationError(message % error) from None
    last = max(ecb.bundled())
    try:
        history = ecb.read_history(zipped)
        days = {day: prices for day, prices in history.items() if day > last}
        if history and all(
            _is_a_price(price) for prices in days.values() for price in prices.values()
        ):
            return days
    except (*_UNREADABLE, ValueError, ArithmeticError):
        pass
    raise ValidationError(_("The reply was not the ECB’s table. The rates are as they were."))


def tls_context() -> ssl.SSLContext:
    """Trusts certifi's authorities as well as the system's: python.org's macOS build has none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _is_a_price(text: str) -> bool:
    return Decimal("1e-4") < Decimal(text) < Decimal("1e6")
