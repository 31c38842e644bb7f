"""Read amounts, with one decimal mark for a whole column."""

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from notation.numbers import LONGEST_NUMBER, read_number
from sessions_log.reading.cells.currencies import currency_of
from sessions_log.reading.cells.text import is_blank, text_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.limits import AMOUNT

_PLAIN = re.compile(r"-?[0-9]{1,12}(?:[.,][0-9]{1,2})?")
_EXPONENT = re.compile(r"[-+]?[0-9]{1,3}(?:[.,][0-9]{1,20})?E[-+]?[0-9]{1,3}")
_UNIT = re.compile(r"[^0-9\s.,'’()+\-−–]+")
_PENCE = re.compile(r"([-+]?[0-9]{1,4}) ?[PC¢]")
_SUM = re.compile(r"(?<=[^\s(]) ?\+ ?(?=\D{0,3}\d)")
_FREE = frozenset({"FREE", "FREEROLL", "GRATIS", "GRÁTIS"})
_DIGITS = re.compile(r"[0-9][0-9.,]*")
TWO_READINGS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_DOUBTFUL = re.compile(rf"(?<![0-9.,]){TWO_READINGS.pattern}(?![0-9]|[Ee][-+0-9]|[.,][0-9])")
_ORDINAL = re.compile(r"#|(?<=\d) ?(?:st|nd|rd|th|[ºª°oa]|\.$|x$)", re.IGNORECASE)


def number_of(cell: Cell, decimal_mark: str) -> Decimal | None:
    """None for a blank; ValueError for anything that is not a number."""
    if isinstance(cell, int | float) and math.isfinite(cell):
        return Decimal(f"{cell:.15g}")  # the digits that the spreadsheet shows
    if not isinstance(cell, str) or len(cell) > 2 * LONGEST_NUMBER:
        raise ValueError("not a number")
    if is_blank(cell):
        return None
    text = unicodedata.normalize("NFKC", text_of(cell)).upper().lstrip("'")
    if text in _FREE:
        return Decimal(0)
    if _EXPONENT.fullmatch(text):
        return Decimal(text.replace(",", "."))
    if found := _PENCE.fullmatch(text):
        return Decimal(found[1]) / 100
    bare = _UNIT.sub(_without_currency, text).strip()
    if bare == "-" != text:
        return Decimal(0)  # "R$ -" is how the accounting format shows it
    bare = re.sub(r"[.,][-–]$", "", bare)  # "50,-" is a round 50
    if bare.endswith(("-", "−")):
        bare = "-" + bare[:-1]
    # "50+5" is a buy-in and its fee.
    terms = (re.sub(r"\s+", " ", term) for term in _SUM.split(bare))
    return sum((read_number(term, decimal_mark).value for term in terms), Decimal(0))


def _without_currency(unit: re.Match[str]) -> str:
    if unit[0] in ("K", "MIL"):
        return unit[0]
    if currency_of(unit[0]):
        return ""
    raise ValueError("a word that is no currency")  # "lost 200" must not read as +200


def hundredths_of(cell: Cell, decimal_mark: str) -> int | None:
    if isinstance(cell, str) and _PLAIN.fullmatch(cell):
        cell = float(cell.replace(",", "."))
    if isinstance(cell, float) and abs(scaled := cell * 100) <= AMOUNT:
        nearest = round(scaled)
        if abs(scaled - nearest) < 0.4:  # no tie, so floating point cannot have decided it
            return nearest
    number = number_of(cell, decimal_mark)
    if number is None:
        return None
    if abs(number) * 100 > AMOUNT:
        raise ValueError("too large")
    return int((number * 100).to_integral_value(ROUND_HALF_UP))


def amount_or_none(cell: Cell, decimal_mark: str = ".") -> int | None:
    try:
        return hundredths_of(cell, decimal_mark)
    except ValueError:
        return None


def count_of(cell: Cell) -> int | None:
    """A whole number of things: `1.234` and `1,234` can only be thousands."""
    mark = "."
    if isinstance(cell, str):
        cell = _ORDINAL.sub("", cell)
        mark = "," if "." in cell else "."
    number = number_of(cell, mark)
    if number is None:
        return None
    if not 0 <= number < 10**9 or number % 1:
        raise ValueError("not a count")
    return int(number)


def currency_in(cell: Cell) -> str:
    """The currency written beside an amount, as `currency_of` gives it."""
    if not isinstance(cell, str) or len(cell) > 2 * LONGEST_NUMBER or _PLAIN.fullmatch(cell):
        return ""
    units = _UNIT.findall(unicodedata.normalize("NFKC", cell))
    return next(filter(None, map(currency_of, units)), "")


def marks_in(cells: Iterable[Cell]) -> set[str]:
    """The decimal marks that some cell proves."""
    marks = set()
    for digits in digits_in(cells):
        last = max(digits.rfind("."), digits.rfind(","))
        if last < 0 or TWO_READINGS.fullmatch(digits):
            continue
        if digits.count(digits[last]) == 1:
            marks.add(digits[last])
        elif len(digits) - last == 4:
            marks.add("." if digits[last] == "," else ",")
    return marks


def digits_in(cells: Iterable[Cell]) -> set[str]:
    """Each number that is written as text, without its sign and currency."""
    texts = (cell[: 2 * LONGEST_NUMBER] for cell in cells if isinstance(cell, str))
    return {digits.rstrip(".,") for digits in _DIGITS.findall(" ".join(texts))}


def doubtful_among(cells: Iterable[Cell]) -> list[str]:
    """The cells that read differently with each decimal mark, such as "1.500"."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    return list(filter(_DOUBTFUL.search, texts)) if _DOUBTFUL.search(" ".join(texts)) else []
