"""What every pasted list shares: lines, words, and numbers in either language."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from notation import formatting
from notation.numbers import read_number

LARGEST = Decimal(10**15)
SMALLEST = Decimal("0.000001")
Speller = Callable[[Decimal], str]

_NUMBER = re.compile(r"(?:([0-9][0-9.,]{0,8})x)?([-+]?[.,]?[0-9][0-9.,']*(?:k|m|mil)?)%?", re.I)
# Each rule has a quicker test for whether a line could need it.
_TIDYING = [
    (re.compile(hint, re.I), re.compile(pattern, re.I), replacement)
    for hint, pattern, replacement in [
        ("[\xa0\u202f\u2009]", r"(?<=\d)[\xa0\u202f\u2009](?=\d{3}\b)", "'"),
        (r"[^\S\t ]|  ", r"[^\S\t]+", " "),
        ("[−–]", "[−–]", "-"),
        ("[$€£]", r"(?<!\w)(?:R|US|C|A)?[$€£] ?(?=-?\d)|(?<=\d) ?[$€£](?!\w)", ""),
        ("kk|mi", r"(?<![\w.,])([\d.,]{1,20})(?:kk| ?mi| ?milh(?:ão|ões)| ?millions?)\b", r"\1m"),
        ("thousand", r"(?<=\d) ?thousand\b", "k"),
        (" [km%]", r"(?<=\d) (?=(?:k|m|mil)\b|%)", ""),
        ("[x×*]", r"(?<=\d) ?[x×*] ?(?=\d)", "x"),
    ]
]
_SEPARATORS_EACH = 8  # more than any one entry has
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_BETWEEN_WORDS = re.compile(r'[\s:=|/()"]+|(?<![0-9]),|,(?![0-9])')


def refusal(message: str, **values: str | int) -> ValidationError:
    shown = {
        name: Truncator(value[:50]).chars(40)
        if isinstance(value, str)
        else formatting.number(value)
        for name, value in values.items()
    }
    return ValidationError(message.format(**shown))


def not_a_number(word: str) -> ValidationError:
    return refusal(_("“{text}” is not a number."), text=word)


def spaced(text: str) -> ValidationError:
    message = _("“{text}” could be one number or several. Write one a line, without spaces.")
    return refusal(message, text=text)


def too_many(limit: int) -> ValidationError:
    return refusal(_("This list is too long: the most is {limit}."), limit=limit)


def lines_of(text: str, limit: int) -> list[str]:
    """The lines that hold anything. There may be one more than the limit, for a heading."""
    lines = [kept for line in text.replace(";", "\n").splitlines() if (kept := line.strip())]
    separators = sum(map(max(lines, key=len, default="").count, " \t,/|"))
    if len(lines) > limit + 1 or separators > _SEPARATORS_EACH * limit:
        raise too_many(limit)
    return lines


def tidy(line: str) -> str:
    """Drop currency signs, and close up `12 k` and `300 x 4000` so that each is one word."""
    for hint, pattern, replacement in _TIDYING:
        if hint.search(line):
            line = pattern.sub(replacement, line)
    return line


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def is_heading(line: str) -> bool:
    return not re.search(r"\d|\b(?:nan|inf|infinity)\b", line, re.I)


@dataclass
class Reader:
    """Reads one list's numbers, and keeps what the page should say of how it read them."""

    mark: str
    guesses: list[tuple[str, Decimal]] = field(default_factory=list)
    heading: str = ""
    totals: list[str] = field(default_factory=list)  # lines that were skipped
    ranks: list[int] = field(default_factory=list)  # a first column that was not stacks
    choice: str = ""  # which of a line's numbers was taken for what
    follows: bool = False  # a link does not: its point is always a decimal point
    in_thousands: bool = False

    def follow(self, text: str, *, chips: bool = False) -> None:
        """Read `12.345` as thousands in any language, if the list shows that it means them.

        `1.250.000` shows it, and so does `5.000` among chips, unless a `12.5` says otherwise.
        """
        self.follows = True
        ours = re.escape(self.mark)
        grouped = rf"\d{ours}\d{{3}}[.,]\d" + (rf"|(?<![\d.,])[1-9]\d?\d?{ours}\d\d0\b" * chips)
        if re.search(grouped, text) and not re.search(rf"\d{ours}(?:\d\d?|\d{{4,9}})\b", text):
            self.in_thousands = True

    def without_heading(self, lines: list[str]) -> list[str]:
        if len(lines) > 1 and is_heading(lines[0]):
            self.heading = lines[0]
            return lines[1:]
        return lines

    def words(self, line: str, *, alone: bool = False) -> list[str]:
        """Commas split `50,30,20`. Only in a list's one word can they split `500,300,200` too."""
        words = [word for word in _BETWEEN_WORDS.split(line) if word]
        if alone and len(words) == 1 and self._could_be_a_list(words[0]):
            return words[0].split(",")
        return [part for word in words for part in self._apart(word)]

    def _could_be_a_list(self, word: str) -> bool:
        if not re.fullmatch(r"[1-9][0-9]*(?:,[1-9][0-9]*)+", word):
            return False
        first, second, *others = word.split(",")
        if others or len(second) > 3:
            return True
        return len(first) > 3 if len(second) == 3 else self.mark == "."

    def _apart(self, word: str) -> list[str]:
        if "," not in word or _GROUPED.fullmatch(word):
            return [word]
        try:
            found = _NUMBER.fullmatch(word)
            read_number(found[2] if found else "")
        except ValueError:
            parts = word.split(",")
            if not any(re.match("0[0-9]", part) for part in parts):
                return parts
        return [word]

    def number(self, word: str) -> Decimal:
        if word.isascii() and word.isdigit() and len(word) < 16:
            return Decimal(word)
        try:
            value, ambiguous = read_number(word.removesuffix("%") * is_number(word), self.mark)
        except ValueError:
            raise not_a_number(word) from None
        if ambiguous and self.in_thousands and word[-1].isdigit():
            value = Decimal(re.sub("[.,]", "", word))
        if abs(value) > LARGEST:
            raise refusal(_("“{text}” is too large."), text=word)
        if 0 < abs(value) < SMALLEST:
            raise refusal(_("“{text}” is too small."), text=word)
        if ambiguous:
            self.guesses.append((word, value))
        return value

    def repeated(self, word: str) -> tuple[int, Decimal]:
        """How many and how much in `300x4000`, or in `4000`. Neither may be negative."""
        found = _NUMBER.fullmatch(word)
        if not found:
            raise not_a_number(word)
        count = found[1]
        if count and not re.fullmatch(r"[1-9][0-9]*|[1-9][0-9]{0,2}[.,][0-9]{3}", count):
            raise refusal(_("The count in “{text}” must be a whole number above zero."), text=word)
        value = self.number(found[2])
        if value < 0:
            raise refusal(_("“{text}” is negative, and these amounts cannot be."), text=word)
        return int(re.sub("[.,]", "", count)) if count else 1, abs(value)
