"""Currencies. Amounts are stored as whole hundredths in all of them, yen included."""

from decimal import ROUND_HALF_UP, Decimal
from functools import cache

from babel import Locale
from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_symbol, get_territory_currencies

# Fixed here, since the precision in Babel's data is for display and changes between releases.
WITHOUT_CENTS = frozenset(
    "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF".split()  # noqa: SIM905
)
LARGEST_AMOUNT = 10**12 - 1  # in cents: millions of these still sum within 64 bits


def smallest_unit(currency: str) -> int:
    return 100 if currency in WITHOUT_CENTS else 1


def round_money(cents: Decimal, currency: str = "") -> int:
    """Cents rounded to the currency's smallest unit, halves away from zero."""
    unit = smallest_unit(currency)
    return int((cents / unit).to_integral_value(ROUND_HALF_UP)) * unit


def to_amount(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def could_mean(unit: str, currency: str) -> bool:
    """Whether a typed sign or code may stand for this currency. A bare $ stands for many."""
    signs = (get_currency_symbol(currency, locale).upper() for locale in ("en", "en_001", "pt"))
    return unit in ("$", currency) or any(sign.endswith(unit) for sign in signs)


def currency_of(territory: str) -> str | None:
    return next(iter(get_territory_currencies(territory)), None)


@cache
def current_currencies() -> frozenset[str]:
    territories = get_global("territory_currencies")
    return frozenset(code for place in territories for code in get_territory_currencies(place))


def currency_choices(locale: Locale, *also: str) -> list[tuple[str, str]]:
    names = {
        code: get_currency_name(code, locale=locale)
        for code in sorted(current_currencies() | {*also})
    }
    return [(code, code if code == name else f"{code} · {name}") for code, name in names.items()]
