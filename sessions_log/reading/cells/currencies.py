"""Which currency a code, a symbol or a word means."""

import unicodedata
from functools import cache

from babel.numbers import list_currencies

_NAMES = {
    "EUR": "€ EURO EUROS",
    "GBP": "£ POUND POUNDS LIBRA LIBRAS",
    "BRL": "R$ REAL REAIS",
    "USD": "US$ U$ U$S",
    "CAD": "C$ CA$ CAD$",
    "AUD": "A$ AU$ AUD$",
    "NZD": "NZ$",
    "HKD": "HK$",
    "SGD": "S$",
    "MXN": "MX$",
    "TWD": "NT$",
    "CNY": "CN¥ RMB YUAN",
    "JPY": "JP¥ YEN",
    "KRW": "₩",
    "INR": "₹ RS",
    "PHP": "₱",
    "RUB": "₽",
    "TRY": "₺",
    "ILS": "₪",
    "THB": "฿",
    "CZK": "KČ",
    "PLN": "ZŁ",
    "USDT": "₮ USDT",
    "USDC": "USDC",
    "$": "$ DOLLAR DOLLARS DÓLAR DÓLARES DOLAR DOLARES",
    "¥": "¥",
}
_CODES = {name: code for code, names in _NAMES.items() for name in names.split()}
# A symbol that many currencies share means the player's own if it can, and else the first.
SHARED_SYMBOLS = {
    "$": ("USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN", "ARS", "CLP", "COP", "UYU"),
    "¥": ("JPY", "CNY"),
}
_iso_codes = cache(list_currencies)


def currency_of(text: str) -> str:
    """A code, or one of the shared symbols, or "" if the text names no currency."""
    text = unicodedata.normalize("NFKC", text).strip(" .").upper()
    return _CODES.get(text) or (text if len(text) == 3 and text in _iso_codes() else "")


def code_of(text: str) -> str:
    """As `currency_of`, but club chips and coins have codes that no standard lists."""
    if code := currency_of(text):
        return code
    if text.isascii() and text.isalpha() and 3 <= len(text) <= 5:
        return text.upper()
    raise ValueError("not a currency")


def resolve_code(currency: str, default: str) -> str:
    """The code for what `currency_of` gave."""
    if codes := SHARED_SYMBOLS.get(currency):
        return default if default in codes else codes[0]
    return currency or default
