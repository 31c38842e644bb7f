"""Time zones, and a guess at a new player's currency from their browser."""

from functools import cache
from zoneinfo import available_timezones

from babel.core import get_global
from django.utils.translation.trans_real import parse_accept_lang_header

from notation.currencies import currency_of


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def time_zone_choices(*also: str) -> list[tuple[str, str]]:
    """Returns UTC, `also` and the zones named after a city, but no alias such as `EST5EDT`."""
    cities = {zone for zone in time_zones() if _territory(zone) and "/" in zone}
    return [(zone, zone.replace("_", " ")) for zone in sorted(cities | {"UTC", *also})]


def _territory(zone: str) -> str | None:
    known_as = get_global("zone_aliases").get(zone, zone)
    territory = get_global("zone_territories").get(known_as)
    return territory if territory and territory.isalpha() else None


def guess_currency(time_zone: str, accept_language: str) -> str:
    """Returns the zone's currency, or else the language's: browsers are often left in en-US."""
    territories = [_territory(time_zone)]
    for tag, _ in parse_accept_lang_header(accept_language):
        language, *rest = tag.split("-")
        likely = get_global("likely_subtags").get(language, "")
        territories.append(rest[-1].upper() if rest else likely.rpartition("_")[2])
    currencies = (currency_of(territory) for territory in territories if territory)
    return next(filter(None, currencies), "USD")
