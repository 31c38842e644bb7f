"""One line of stacks, with no heading to say which of its numbers is the stack."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from calculators.pasting import layout, tokens
from calculators.pasting.tokens import Reader, is_number, refusal
from notation.numbers import read_number

Entry = tuple[str, str]  # a name, which may be empty, and its stack as written

LONGEST_LINE = 300
_RANK = re.compile(r"#?\d{1,5}(?:st|nd|rd|th|[.)º°o])?")
_MARKED_RANK = re.compile(r"^(?:#(\d{1,5})|(\d{1,5})(?:st|nd|rd|th|[º°o]))(?=\s)")
_SEAT = re.compile(
    r"(?:seat|lugar|assento) \d+: (.+) \(([^ ,]+(?:,\d[^ ,]*)*)(?:\)| (?:in|em) (\w+)).*", re.I
)
_NO_NAME = re.compile(r"NaN|-?inf|-?Infinity|[-\d.]+[eE][-+]?\d+")
_NUMBERED = re.compile(rf"{layout.NUMBERED} \d+", re.I)
_UNITS = re.compile(r"(\d[km]?) ?(?:bbs?|chips|fichas)\b", re.I)
_FIGURE = r"\d[\d.,']{0,20}(?<![.,])[km]?"
_SHARE = re.compile(r"\d[km]? ?(?:%|bbs?\b)", re.I)
_ASIDE = re.compile(
    rf"(?<![^\s(,])(?<!\d,)(?:(?:R|US)?[$€£] ?({_FIGURE})|({_FIGURE})(?: ?%| ?bbs?|[$€£]))"
    r"(?![^\s),])",
    re.I,
)
_LATER_COLUMN = re.compile(r"\d{3}\W* (?:bounty|table|mesa|\d\d?)$", re.I)


def unclear(line: str) -> ValidationError:
    message = _(
        "“{text}” has more than one number. Write one player a line, as name: stack, or add a "
        "heading that calls the stacks’ column Chips."
    )
    return refusal(message, text=line)


def cell(text: str) -> str:
    return _UNITS.sub(r"\1", tokens.tidy(text.strip()))


def is_bare_stack(line: str) -> bool:
    return is_number(cell(re.sub(r" ?\([^()]*\)$", "", line[:LONGEST_LINE])))


def is_name(line: str) -> bool:
    words = re.split(r"[\s:=,]+", cell(line[:LONGEST_LINE]))
    return bool(_NUMBERED.fullmatch(line)) or not any(
        is_number(word) or _NO_NAME.fullmatch(word) for word in words
    )


def whole_list(line: str, reader: Reader) -> list[Entry]:
    """A list on one line, unless it is a table whose line breaks were lost."""
    found = _along(line, reader, alone=True)
    if found and layout.is_summary(" ".join(found[-1])):
        reader.totals.append(" ".join(found.pop()))
    words = [word.rstrip(".") for _name, word in found]
    ranked = len(words) > 3 and words[::2] == [str(n + 1) for n in range(len(words) // 2)]
    if ranked and all(word.isalnum() and len(word) > 2 for word in words[1::2]):
        raise unclear(line)
    if 1 < len(_SHARE.findall(line)) < len(found):
        raise unclear(line)
    return found


def _along(line: str, reader: Reader, *, alone: bool = False) -> list[Entry]:
    """One line holds numbers alone, or a name before every number."""
    found: list[Entry] = []
    name: list[str] = []
    for word in reader.words(cell(line), alone=alone):
        if is_number(word):
            found.append((" ".join(name), word))
            name = []
        elif _NO_NAME.fullmatch(word):
            raise tokens.not_a_number(word)
        else:
            name.append(word)
    names = [each for each, _word in found if each]
    if name or 0 < len(names) < len(found):
        raise tokens.not_a_number((name or names)[0])
    return found


def in_line(line: str, reader: Reader) -> list[Entry]:
    """One line of several. It gives a player, or every number if it holds nothing else."""
    if line.isdigit():
        return [("", line)]
    if len(line) > LONGEST_LINE:
        return _along(line, reader)
    if seat := _SEAT.fullmatch(line):
        name, stack = seat[1], tokens.tidy(seat[2])
        if is_number(stack) and not _is_aside(name, seat[2], seat[3]):
            return [(name, stack)]
        # A live report's listing, whose bracket holds a country or a count of blinds.
        line = re.sub(r" \([^()]*\)", "", line.partition(": ")[2])
    name, colon, rest = line.rpartition(":")
    if colon and is_number(word := tokens.tidy(rest.strip())) and not re.search("[:\t]", name):
        if _LATER_COLUMN.search(name):
            raise unclear(line)
        return [(name, word)]
    plain = _MARKED_RANK.sub(r"\1\2", line.replace("|", "\t").strip())
    if re.search(r"[^\W\d],\d+,\d\d?\b|[^\W\d],\d+,\d{4}", plain):
        plain = plain.replace(",", "\t")  # commas between columns, not before decimals
    if re.search("[$€£%]|bb", plain, re.I):
        plain = _without_asides(plain, reader)
    plain = cell(plain)
    words = reader.words(plain)
    if all(map(is_number, words)) or re.search(r"\d, +[^\W\d]", plain):
        return _along(plain, reader)
    if "\t" in plain:
        words = [kept for each in plain.split("\t") if (kept := each.strip())]
    name, stack = _player(words, line, in_cells="\t" in plain)
    if any(map(is_number, name.split())) and not _NUMBERED.fullmatch(name):
        _tell(line, stack, reader)
    return [(name, stack)]


def _is_aside(name: str, bracket: str, unit: str | None) -> bool:
    """As `(50)` is after `Ana 1.2M`, and `(1500)` is not after `joao 1987`."""
    before, _space, last = cell(name).rpartition(" ")
    if not is_number(last):
        return False
    if unit:
        return unit.lower() in ("bb", "bbs", "big", "blinds")
    if re.search(r"[$€£] ?[\d.,]+$|\d[.,]\d{3}$", name):  # no screen name is written so
        return True
    if not before or re.search("[$€£]", bracket):
        return False
    return _size(last) >= 10 * _size(tokens.tidy(bracket)) > 0


def _tell(line: str, stack: str, reader: Reader) -> None:
    if not reader.choice:
        said = _("In “{text}” the stack was read as {stack}.")
        reader.choice = said.format(text=line[:60], stack=stack)


def _size(word: str) -> float:
    try:
        return float(read_number(re.sub(r"[.,](?=\d{3}\b)", "", word)).value)
    except ValueError:
        return 0


def _without_asides(line: str, reader: Reader) -> str:
    """Drop a share, a bounty or a count of blinds that stands beside a larger count of chips."""
    asides = [_size(money or other) for money, other in _ASIDE.findall(line)]
    rest = _ASIDE.sub("", line)
    words = reader.words(cell(rest))
    if not asides or not words:
        return line
    if not all(map(is_number, words)):
        words = words[1:]  # a name, or a rank
    stack = max(words, key=_size, default="")
    if _size(stack) < 100 or _size(stack) <= max(asides):
        return line
    _tell(line, stack, reader)
    return re.sub(r"\(\s*\)", "", rest)


def _player(words: list[str], line: str, *, in_cells: bool) -> Entry:
    if len(words) > 2 and _RANK.fullmatch(words[0]) and any(map(is_number, words[1:])):
        rank, *words = words
        if len(rank) > 2 and _size(rank) > max(map(_size, words)):
            raise unclear(line)  # perhaps the stack, a name, then a table
    numbers = [index for index, word in enumerate(words) if is_number(word)]
    if not numbers:
        raise refusal(_("There is no stack in “{text}”."), text=line)
    word = words.pop(numbers[-1])
    name = " ".join(words).removesuffix(" -").removeprefix("- ")
    if len(numbers) > 1 and (in_cells or not _NUMBERED.fullmatch(name)):
        # "Ana 12 5000" has 12 in its name, or for its table. "Ana 12 500" could be anything.
        if in_cells or any(len(words[index]) > 2 for index in numbers[:-1]):
            raise unclear(line)
        if re.fullmatch(r"\d{3}", word):
            raise tokens.spaced(line)
        if _size(word) < 1000:
            raise unclear(line)
    return words[0] if in_cells and words else name, word
