"""Read lines of stacks when no heading says which number is the stack."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from calculators.pasting import layout, tokens
from calculators.pasting.tokens import Reader, is_number, list_error
from notation.numbers import read_number

Entry = tuple[str, str]  # a name, which may be empty, and its stack as written

LONGEST_LINE = 300
_RANK = re.compile(r"#?\d{1,5}(?:st|nd|rd|th|[.)º°o])?")
_MARKED_RANK = re.compile(r"^(?:#(\d{1,5})|(\d{1,5})(?:st|nd|rd|th|[º°o]))(?=\s)")
_SEAT = re.compile(
    r"(?:seat|lugar|assento) \d+: (.+) \(([^ ,]+(?:,\d[^ ,]*)*)(?:\)| (?:in|em) (\w+)).*", re.I
)
_NOT_A_NAME = re.compile(r"NaN|-?inf|-?Infinity|[-\d.]+[eE][-+]?\d+")
_NUMBERED = re.compile(rf"{layout.NUMBERED} \d+", re.I)
_UNITS = re.compile(r"(\d[km]?) ?(?:bbs?|chips|fichas)\b", re.I)
_FIGURE = r"\d[\d.,']{0,20}(?<![.,])[km]?"
_SHARE = re.compile(r"\d[km]? ?(?:%|bbs?\b)", re.I)
_EXTRA_FIGURE = re.compile(
    rf"(?<![^\s(,])(?<!\d,)(?:(?:R|US)?[$€£] ?({_FIGURE})|({_FIGURE})(?: ?%| ?bbs?|[$€£]))"
    r"(?![^\s),])",
    re.I,
)
_LATER_COLUMN = re.compile(r"\d{3}\W* (?:bounty|table|mesa|\d\d?)$", re.I)


def ambiguous_line(line: str) -> ValidationError:
    message = _(
        "“{text}” has more than one number. Write one player a line, as name: stack, or add a "
        "heading that calls the stacks’ column Chips."
    )
    return list_error(message, text=line)


def clean_cell(text: str) -> str:
    return _UNITS.sub(r"\1", tokens.tidy(text.strip()))


def is_bare_stack(line: str) -> bool:
    return is_number(clean_cell(re.sub(r" ?\([^()]*\)$", "", line[:LONGEST_LINE])))


def is_name(line: str) -> bool:
    words = re.split(r"[\s:=,]+", clean_cell(line[:LONGEST_LINE]))
    return bool(_NUMBERED.fullmatch(line)) or not any(
        is_number(word) or _NOT_A_NAME.fullmatch(word) for word in words
    )


def read_one_line_list(line: str, reader: Reader) -> list[Entry]:
    """The entries of a list typed on one line. A table that lost its line breaks is an error."""
    found = _read_sequence(line, reader, alone=True)
    if found and layout.is_summary(" ".join(found[-1])):
        reader.totals.append(" ".join(found.pop()))
    words = [word.rstrip(".") for _name, word in found]
    ranked = len(words) > 3 and words[::2] == [str(n + 1) for n in range(len(words) // 2)]
    if ranked and all(word.isalnum() and len(word) > 2 for word in words[1::2]):
        raise ambiguous_line(line)
    if 1 < len(_SHARE.findall(line)) < len(found):
        raise ambiguous_line(line)
    return found


def _read_sequence(line: str, reader: Reader, *, alone: bool = False) -> list[Entry]:
    """The entries of a line that has only numbers, or a name before every number."""
    found: list[Entry] = []
    name: list[str] = []
    for word in reader.words(clean_cell(line), alone=alone):
        if is_number(word):
            found.append((" ".join(name), word))
            name = []
        elif _NOT_A_NAME.fullmatch(word):
            raise tokens.not_a_number(word)
        else:
            name.append(word)
    names = [each for each, _word in found if each]
    if name or 0 < len(names) < len(found):
        raise tokens.not_a_number((name or names)[0])
    return found


def read_line(line: str, reader: Reader) -> list[Entry]:
    """The entries on one line of several: one player, or every number if it has no names."""
    if line.isdigit():
        return [("", line)]
    if len(line) > LONGEST_LINE:
        return _read_sequence(line, reader)
    if seat := _SEAT.fullmatch(line):
        name, stack = seat[1], tokens.tidy(seat[2])
        if is_number(stack) and not _stack_precedes_bracket(name, seat[2], seat[3]):
            return [(name, stack)]
        # A live report's listing, whose bracket holds a country or a count of blinds.
        line = re.sub(r" \([^()]*\)", "", line.partition(": ")[2])
    name, colon, rest = line.rpartition(":")
    if colon and is_number(word := tokens.tidy(rest.strip())) and not re.search("[:\t]", name):
        if _LATER_COLUMN.search(name):
            raise ambiguous_line(line)
        return [(name, word)]
    plain = _MARKED_RANK.sub(r"\1\2", line.replace("|", "\t").strip())
    if re.search(r"[^\W\d],\d+,\d\d?\b|[^\W\d],\d+,\d{4}", plain):
        plain = plain.replace(",", "\t")  # commas between columns, not before decimals
    if re.search("[$€£%]|bb", plain, re.I):
        plain = _without_extra_figures(plain, reader)
    plain = clean_cell(plain)
    words = reader.words(plain)
    if all(map(is_number, words)) or re.search(r"\d, +[^\W\d]", plain):
        return _read_sequence(plain, reader)
    if "\t" in plain:
        words = [kept for each in plain.split("\t") if (kept := each.strip())]
    name, stack = _name_and_stack(words, line, in_cells="\t" in plain)
    if any(map(is_number, name.split())) and not _NUMBERED.fullmatch(name):
        _remark_on_stack(line, stack, reader)
    return [(name, stack)]


def _stack_precedes_bracket(name: str, bracket: str, unit: str | None) -> bool:
    """Whether the stack is the number before the bracket in a `Seat 1:` line.

    It is in `Ana 1.2M (50)`. In `joao 1987 (1500)` that number is part of the name.
    """
    before, _space, last = clean_cell(name).rpartition(" ")
    if not is_number(last):
        return False
    if unit:
        return unit.lower() in ("bb", "bbs", "big", "blinds")
    if re.search(r"[$€£] ?[\d.,]+$|\d[.,]\d{3}$", name):  # no screen name is written so
        return True
    if not before or re.search("[$€£]", bracket):
        return False
    return _rough_value(last) >= 10 * _rough_value(tokens.tidy(bracket)) > 0


def _remark_on_stack(line: str, stack: str, reader: Reader) -> None:
    if not reader.column_remark:
        remark = _("In “{text}” the stack was read as {stack}.")
        reader.column_remark = remark.format(text=line[:60], stack=stack)


def _rough_value(word: str) -> float:
    if tokens.IN_LAKHS.search(word):
        word = word.replace(",", "")
    try:
        return float(read_number(re.sub(r"[.,](?=\d{3}\b)", "", word)).value)
    except ValueError:
        return 0


def _without_extra_figures(line: str, reader: Reader) -> str:
    """The line without any percentage, bounty or count of blinds beside a larger chip count."""
    extras = [_rough_value(money or other) for money, other in _EXTRA_FIGURE.findall(line)]
    rest = _EXTRA_FIGURE.sub("", line)
    words = reader.words(clean_cell(rest))
    if not extras or not words:
        return line
    if not all(map(is_number, words)):
        words = words[1:]  # a name, or a rank
    stack = max(words, key=_rough_value, default="")
    if _rough_value(stack) < 100 or _rough_value(stack) <= max(extras):
        return line
    _remark_on_stack(line, stack, reader)
    return re.sub(r"\(\s*\)", "", rest)


def _name_and_stack(words: list[str], line: str, *, in_cells: bool) -> Entry:
    if len(words) > 2 and _RANK.fullmatch(words[0]) and any(map(is_number, words[1:])):
        rank, *words = words
        if len(rank) > 2 and _rough_value(rank) > max(map(_rough_value, words)):
            raise ambiguous_line(line)  # perhaps the stack, a name, then a table
    numbers = [index for index, word in enumerate(words) if is_number(word)]
    if not numbers:
        raise list_error(_("There is no stack in “{text}”."), text=line)
    word = words.pop(numbers[-1])
    name = " ".join(words).removesuffix(" -").removeprefix("- ")
    if len(numbers) > 1 and (in_cells or not _NUMBERED.fullmatch(name)):
        # "Ana 12 5000" has 12 in its name, or for its table. "Ana 12 500" could be anything.
        if in_cells or any(len(words[index]) > 2 for index in numbers[:-1]):
            raise ambiguous_line(line)
        if re.fullmatch(r"\d{3}", word):
            raise tokens.ambiguous_spaces(line)
        if _rough_value(word) < 1000:
            raise ambiguous_line(line)
    return words[0] if in_cells and words else name, word
