"""Time zones, and what a browser gives away about the player's currency."""

from functools import cache
from zoneinfo import available_timezones

from babel.core import get_global
from django.utils.translation.trans_real import parse_accept_lang_header

from notation.currencies import currency_of


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def time_zone_choices(*also: str) -> list[tuple[str, str]]:
    """The zones named after a city, without the many aliases such as `EST5EDT`."""
    cities = {zone for zone in time_zones() if _territory(zone) and "/" in zone}
    return [(zone, zone.replace("_", " ")) for zone in sorted(cities | {"UTC", *also})]


def _territory(zone: str) -> str | None:
    known_as = get_global("zone_aliases").get(zone, zone)
    territory = get_global("zone_territories").get(known_as)
    return territory if territory and territory.isalpha() else None


def guess_currency(time_zone: str, accept_language: str) -> str:
    """The time zone comes first: people the world over keep their browser in US English."""
    territories = [_territory(time_zone)]
    for tag, _ in parse_accept_lang_header(accept_language):
        language, *rest = tag.split("-")
        likely = get_global("likely_subtags").get(language, "")
        territories.append(rest[-1].upper() if rest else likely.rpartition("_")[2])
    currencies = (currency_of(territory) for territory in territories if territory)
    return next(filter(None, currencies), "USD")
