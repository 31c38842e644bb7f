"""The rows that show what was typed into the search box, in either language.

A row's own text is stored folded, in `words`. All else that it shows is matched in its columns.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache, reduce
from operator import or_
from typing import Any, NamedTuple

from babel.numbers import is_currency
from django.conf import settings
from django.db.models import F, FloatField, Q
from django.db.models.functions import Abs, Cast, NullIf
from django.db.models.lookups import In, Range
from django.utils import translation
from django.utils.translation import gettext as _

from notation import formatting
from notation.currencies import LARGEST_AMOUNT
from notation.numbers import read_number
from sessions_log.models import Category, Movement, RateState, Session
from sessions_log.queries.columns import OWN_NET
from sessions_log.rules.words import folded

SHORTEST_PREFIX = 3  # letters of a label
_SIGN = "[-+−]?"
_AMOUNT = rf"{_SIGN}(?:[a-z]{{0,3}}\$ ?|[€£¥₩₹₱₽₺₪฿₮] ?)?{_SIGN}\d[\d.,]*k?[$€£]?"
_CLOCK = r"(\d\d?):(\d\d)(?: ?([ap])m)?"
_MONTH_AND_DAY = r"(\w+) (\d\d?),?(?: (\d{4}))?"
_DAY_AND_MONTH = r"(\d\d?) de (\w+)\.?(?: de (\d{4}))?"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|s[aá][tb]|sun|seg|ter|qua|qui|sex|dom)\.?, "  # before a date
_DURATION = r"(\d\d?)h(?: ?(\d\d?)m(?:in)?)?|(\d\d?)m(?:in)?"
_FINISHED = Q(state=Session.State.FINISHED)
_MOVE = Q(kind=Movement.Kind.MOVE)


class Match(NamedTuple):
    """A condition for each kind of row. An empty one adds nothing to the alternatives."""

    sessions: Q = Q()
    movements: Q = Q()


def matching(text: str) -> Match:
    """The rows that show every term of the text."""
    terms = [_any(_readings(term)) for term in dict.fromkeys(_terms(text))]
    return Match(Q(*(each.sessions for each in terms)), Q(*(each.movements for each in terms)))


def _terms(text: str) -> list[str]:
    """The words, with `R$ 5`, `Jan 3, 2026`, `7:30 PM` and `4h 15m` each kept whole."""
    months = "|".join(_months())
    day = rf"(?:{months}) \d\d?,?(?: \d{{4}})?|{_DAY_AND_MONTH}"
    phrase = rf"(?:{_WEEKDAY})?(?:{day})|{_AMOUNT}|{_CLOCK}|{_DURATION}"
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    found = re.finditer(rf"(?:{phrase})(?!\S)|\S+", plain)
    return [each[0] for each in found if folded(each[0]).strip()]


def _any(matches: Iterable[Match]) -> Match:
    return Match(*(reduce(or_, conditions) for conditions in zip(*matches, strict=True)))


def _readings(term: str) -> Iterator[Match]:
    """Each thing that a term could be."""
    word = folded(term)
    in_text = Q(*(("words__contains", each) for each in word.split()))
    yield Match(in_text, in_text)
    yield from (match for words, match in _labels() if _is_among(word, words))
    wallets = Q(wallet__name__icontains=term) | Q(to_wallet__name__icontains=term)
    yield Match(movements=_MOVE & wallets)
    if is_currency(code := word.upper()):
        yield Match(
            Q(wallet__currency=code), Q(wallet__currency=code) | Q(to_wallet__currency=code)
        )
    if dated := _dates(re.sub(f"^{_WEEKDAY}", "", word)):
        yield Match(dated, dated)
    if clock := re.fullmatch(_CLOCK, word):
        yield from (Match(Q(start_time__startswith=each)) for each in _times(*clock.groups()))
    if length := re.fullmatch(_DURATION, word):
        seconds = int(length[1] or 0) * 3600 + int(length[2] or length[3] or 0) * 60
        yield Match(Q(seconds__gte=max(1, seconds - 30), seconds__lt=seconds + 30))
    if place := re.fullmatch(r"([0-9][0-9.,]{0,8})(?:st|nd|rd|th|o|°|/([0-9][0-9.,]{0,8}))", word):
        given = zip(("place", "field_size"), place.groups(), strict=True)
        yield Match(Q(*((name, int(re.sub(r"\D", "", each))) for name, each in given if each)))
    if re.fullmatch(_AMOUNT, word):
        yield from _numbers(word)


def _is_among(word: str, words: list[str]) -> bool:
    """Whether the word is one of these, its plural, or the start of one."""
    if len(word) < SHORTEST_PREFIX:
        return word in words
    return word.removesuffix("s") in words or any(each.startswith(word) for each in words)


@cache
def _labels() -> list[tuple[list[str], Match]]:
    """The words of each label in every language, with the rows that show it."""
    found = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found += [(folded(str(label)).split(), match) for label, match in _shown_labels()]
    return found


def _shown_labels() -> Iterator[tuple[Any, Match]]:
    provisional, unnamed = Q(rate_state=RateState.PROVISIONAL), Q(wallet__name="")
    yield _("Live"), Match(Q(live=True))
    yield _("Online"), Match(Q(live=False))
    yield _("Expenses"), Match(Q(expenses__gt=0))
    yield _("Rakeback"), Match(Q(rakeback__gt=0))
    yield _("Deposit"), Match(Q(transfer__gt=0))
    yield _("Withdrawal"), Match(Q(transfer__lt=0))
    yield _("Tax withheld"), Match(Q(withheld__gt=0))
    yield _("Before backers"), Match(_FINISHED & ~Q(staking=0))
    yield _("provisional rate"), Match(provisional, provisional)
    yield _("Main wallet"), Match(movements=_MOVE & (unnamed | Q(to_wallet__name="")))
    for kind, label in Session.Kind.choices:
        yield label, Match(Q(kind=kind))
    for state, label in Session.State.choices:
        if state != Session.State.FINISHED:
            yield label, Match(Q(state=state))
    for category, label in Category.choices:
        yield label, Match(Q(category=category), Q(category=category))
    for kind, label in Movement.Kind.choices:
        yield label, Match(movements=Q(kind=kind))


@cache
def _months() -> dict[str, int]:
    found: dict[str, int] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names = formatting.locale().months["format"]
        for width in ("abbreviated", "wide"):
            found |= {folded(name).rstrip("."): month for month, name in names[width].items()}
    return found


def _dates(word: str) -> Q | None:
    """A day, a month or a year. Dates are compared as text, which needs no call into Python."""
    if word in _months():
        return Q(date__contains=f"-{_months()[word]:02}-")
    if re.fullmatch(r"\d{4}(?:-\d\d){0,2}", word):
        return Q(date__startswith=word)
    if found := re.fullmatch(r"(\d\d?)/(\d\d?)/(\d{4})", word):
        return Q(date__startswith=f"{found[3]}-{found[2]:0>2}-{found[1]:0>2}")
    word = re.sub(f"^{_DAY_AND_MONTH}$", r"\2 \1 \3", word).strip()
    if (found := re.fullmatch(_MONTH_AND_DAY, word)) and found[1] in _months():
        return Q(date__endswith=f"{found[3] or ''}-{_months()[found[1]]:02}-{found[2]:0>2}")
    return None


def _times(hour: str, minute: str, half: str | None) -> list[str]:
    """The times of day that a clock could mean: `7:30` is morning or evening."""
    morning = int(hour) % 12
    hours = {"a": [morning], "p": [morning + 12]}.get(half or "", [int(hour), int(hour) + 12])
    return [f"{each:02}:{minute}" for each in hours]


def _numbers(word: str) -> Iterator[Match]:
    """The rows that show this number. With no sign it may be a win or a loss."""
    try:
        # No figure in the log has three decimals, so `1,500` and `1.500` are both thousands.
        size = max(abs(read_number(word, mark).value) for mark in ".,")
    except ValueError:
        return
    if size * 100 > 10 * LARGEST_AMOUNT or size * 100 % 1:
        return
    sign = re.search("[-+−]", word)
    values = [size, -size] if not sign else [size if sign[0] == "+" else -size]
    cents = [int(100 * each) for each in values]
    yield from _amounts(cents)
    # Each of these is worked out for every session, so once for both signs and before the state.
    results = Q(In(F("home_net"), cents)) | Q(In(OWN_NET, cents))
    results |= ~Q(staking=0) & Q(In(OWN_NET - F("staking"), cents))
    results |= _shows(3600 / 100, F("home_net"), "seconds", values, 2)
    is_bare = not re.search(r"[^-+−\d.,k]", word)  # with a currency sign it is nothing but money
    if is_bare and size * 10 % 1 == 0:
        results |= _shows(1, OWN_NET, "big_blind", values, 1)
    yield Match(results & _FINISHED)
    if is_bare and size and not sign:
        yield Match(Q(seconds__gte=int(size * 3600) - 18, seconds__lt=int(size * 3600) + 18))
        if size % 1 == 0:
            yield Match(Q(place=int(size)) | Q(field_size=int(size)))


def _amounts(cents: list[int]) -> Iterator[Match]:
    yield Match(Q(buy_in__in=cents) | Q(cash_out__in=cents))
    if any(cents):  # these are shown only if there is some
        yield Match(
            Q(expenses__in=cents)
            | Q(rakeback__in=cents)
            | Q(transfer__in=cents)
            | Q(withheld__in=cents),
            Q(amount__in=cents) | Q(to_amount__in=cents) | Q(change__in=cents),
        )


def _shows(factor: float, amount: Any, per: str, values: list[Decimal], places: int) -> Q:
    """The sessions for which factor × amount ÷ `per` rounds to one of `values`: x, or ±x."""
    rate = Cast(amount, FloatField()) * factor / NullIf(Cast(per, FloatField()), 0.0)
    middle, half = float(values[0]), 0.500001 / 10**places
    return Q(Range(Abs(rate) if len(values) > 1 else rate, (middle - half, middle + half)))
