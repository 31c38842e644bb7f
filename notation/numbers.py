"""Read a number as people type it. `static/js/numbers.js` mirrors this for the live preview."""

import re
from decimal import Decimal
from typing import NamedTuple

LONGEST_NUMBER = 40

_UNIT = r"(?:[A-Z]{0,3}\$|[€£¥₩₹₱₽₺₪฿₮]|[A-Z]{3,4})"
_NUMBER = re.compile(
    rf"(?P<before>[-+]?) ?{_UNIT}? ?(?P<after>[-+]?) ?"
    rf"(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9.,])?) ?(?P<scale>MIL|K|M)? ?{_UNIT}?"
)
_SCALES = {None: 1, "K": 1000, "MIL": 1000, "M": 1_000_000}
_PLAIN = str.maketrans({"−": "-", "–": "-", "\xa0": " ", "\u202f": " ", "\u2009": " ", "’": "'"})
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
# India's 12,34,567. Only with commas, as `1.50.000` and `1 50 000` are more likely slips.
LAKHS = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
_WHOLE = re.compile(rf"[0-9]*|[1-9][0-9]{{0,2}}([.,' ])[0-9]{{3}}(?:\1[0-9]{{3}})*|{LAKHS}")


class Reading(NamedTuple):
    value: Decimal
    ambiguous: bool  # as "1.500" is; the language's decimal mark decided


def read_number(text: str, decimal_mark: str = ".") -> Reading:
    """Read `1,234.50`, `1.234,50`, `1,50,000`, `R$ 200`, `($250)` or `12k`, or raise ValueError."""
    text = text.translate(_PLAIN).strip().upper()
    bracketed = text.startswith("(") and text.endswith(")")
    found = (
        _NUMBER.fullmatch(text[1:-1] if bracketed else text)
        if len(text) <= LONGEST_NUMBER
        else None
    )
    if not found:
        raise ValueError("not a number")
    signs = found["before"] + found["after"] + "-" * bracketed
    if len(signs) > 1:
        raise ValueError("more than one sign")
    value, ambiguous = _read_digits(found["digits"], decimal_mark)
    value *= _SCALES[found["scale"]]
    return Reading(-value if signs == "-" else value, ambiguous)


def read_sum(text: str, decimal_mark: str = ".") -> Reading:
    """The value of one number or of a sum, such as `300+200` for a buy-in and a rebuy."""
    terms = [
        read_number(term, decimal_mark) for term in re.split(r"(?<=\d) ?\+", text, maxsplit=20)
    ]
    return Reading(sum((term.value for term in terms), Decimal()), any(t.ambiguous for t in terms))


def unit_in(text: str) -> str:
    """The currency sign or code typed beside a number, if any."""
    found = re.search(_UNIT, text.upper().replace("MIL", ""))
    return found[0] if found else ""


def _read_digits(digits: str, decimal_mark: str) -> Reading:
    ambiguous = bool(_AMBIGUOUS.fullmatch(digits))
    last = max(digits.rfind("."), digits.rfind(","))
    if ambiguous:
        has_fraction = digits[last] == decimal_mark
    else:
        has_fraction = last >= 0 and digits.count(digits[last]) == 1
    whole, fraction = (digits[:last], digits[last + 1 :]) if has_fraction else (digits, "")
    if not (whole or fraction) or not _WHOLE.fullmatch(whole) or re.search(r"\D", fraction):
        raise ValueError("separators in the wrong places")
    whole = re.sub(r"\D", "", whole)
    return Reading(Decimal(f"{whole or 0}.{fraction}"), ambiguous)
