"""Find the big blind in the way players name their stakes."""

import re
from decimal import Decimal

from notation.numbers import read_number

_GAME = r"(?:NLHE|NLH|NL|PLO|PL)"
_BUY_IN_NAME = re.compile(rf"\b{_GAME} ?(\d+K?)\b|\b(\d+K?) ?{_GAME}\b")
_BLIND = r"(?:[A-Z]{0,2}\$|[€£¥])? ?[.,]?\d[\d.,]*(?:[KPC]\b|¢)? ?[$€£]?"
_BLINDS = re.compile(rf"(?<![A-Z\d]){_BLIND}(?: ?[/-] ?{_BLIND})+")
_TYPED_BLINDS = re.compile(rf"(?<!\S){_BLINDS.pattern}(?!\S)(?! ?car[dt])", re.IGNORECASE)
# 5x10 is tried last, as `4 x 1/2` and `6x25NL` count tables.
_BLINDS_WITH_X = re.compile(rf"(?<![A-Z\d])({_BLIND}) ?X ?({_BLIND})(?![.,]?[A-WYZ\d])")
_OMAHA_CARDS = re.compile(r"\bPLO[4568]\b")


def big_blind_of(stakes: str, decimal_mark: str = ".") -> Decimal | None:
    """2 for `1/2`, 5 for `2/5/10` (the third is a straddle), 0.25 for `NL25`; else None."""
    text = _OMAHA_CARDS.sub("", stakes[:100].upper())
    text = re.sub(rf"({_GAME})(?=[\d.,]+ ?/)", r"\1 ", text)
    try:
        if found := _BLINDS.search(text):
            return _blind(re.split("[/-]", found[0])[1], decimal_mark) or None
        if found := _BUY_IN_NAME.search(text):
            return read_number(found[1] or found[2]).value / 100 or None
        if found := _BLINDS_WITH_X.search(text):
            small, big = (_blind(each, decimal_mark) for each in found.groups())
            return big if 0 < small <= big <= 3 * small else None  # `$25 x 4` is four tables
    except ValueError:
        pass
    return None


def split_blinds(game: str) -> tuple[str, str]:
    """The blinds and the game: (`1/3`, `NL`) for `1/3 NL`. The blinds are blank if it has none."""
    found = _TYPED_BLINDS.search(game[:100])
    if not found or "/" not in found[0] or found[0].strip() == "2/7":  # a game, as 2-7 is
        return "", game
    return found[0].strip(), " ".join(game.replace(found[0], " ", 1).split()).strip(" -,")


def _blind(text: str, decimal_mark: str) -> Decimal:
    text = text.strip(" ").rstrip(".,")
    if text.endswith(("P", "C", "¢")):
        return read_number(text[:-1], decimal_mark).value / 100
    return read_number(text, decimal_mark).value
