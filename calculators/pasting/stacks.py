"""Stacks: `5000 3000`, `Ana 12k`, `3  Bia  1,250,000  31 BB` or `300 x 4000`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from calculators.pasting import tokens
from calculators.pasting.tokens import Reader, Speller, is_number, refusal
from calculators.pokermath.icm import MAX_PLAYERS

LONGEST_NAME = 40
LONGEST_LINE = 300
_RANK = re.compile(r"#?\d{1,5}(?:st|nd|rd|th|[.)º°])?")
_SEAT = re.compile(
    r"(?:seat|lugar|assento) \d+: (.+) \(([^ ,]+(?:,\d[^ ,]*)*) (?:in|em) \w+.*", re.I
)
_NO_NAME = re.compile(r"NaN|-?inf|-?Infinity|[-\d.]+[eE][-+]?\d+")
_UNITS = re.compile(r"(\d[km]?) ?(?:bbs?|chips|fichas)\b", re.I)
_IN_BLINDS = re.compile(r"([ \t][\d.,']+[km]?)[ \t]+\(?[\d.,]{1,9} ?bbs?\)?$", re.I)


class Stack(NamedTuple):
    name: str
    chips: Decimal
    players: int = 1


def read(text: str, reader: Reader) -> list[Stack]:
    lines = reader.without_heading(tokens.lines_of(text, MAX_PLAYERS))
    found = _along(lines[0], reader, alone=True) if len(lines) == 1 else _down(lines, reader)
    stacks, players = [], 0
    for name, word in found:
        count, chips = reader.repeated(word)
        players += count
        if players > MAX_PLAYERS:
            raise tokens.too_many(MAX_PLAYERS)
        stacks.append(Stack(_plain(name), chips, count))
    return stacks


def write(stacks: list[Stack], spell: Speller, new_line: str) -> str:
    words = [
        f"{name}: " * bool(name) + f"{players}x" * (players > 1) + spell(chips)
        for name, chips, players in stacks
    ]
    return (new_line if any(stack.name for stack in stacks) else " ").join(words)


def _plain(name: str) -> str:
    shown = "".join(filter(str.isprintable, " ".join(name.replace(":", " ").split())))
    return shown[:LONGEST_NAME].strip()


def _along(line: str, reader: Reader, *, alone: bool = False) -> list[tuple[str, str]]:
    """One line holds numbers alone, or a name before every number."""
    found: list[tuple[str, str]] = []
    name: list[str] = []
    for word in reader.words(_UNITS.sub(r"\1", tokens.tidy(line)), alone=alone):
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


def _down(lines: list[str], reader: Reader) -> Iterator[tuple[str, str]]:
    ranked = all(_starts_with(str(rank), line) for rank, line in enumerate(lines, 1))
    named = False
    for line in lines:
        found = _in_line(line.split(maxsplit=1)[1] if ranked else line, reader)
        if named and len(found) > 1 and "\t" in line:
            raise _unclear(line)  # a screen name of digits alone
        named = named or any(name for name, _word in found)
        yield from found


def _starts_with(rank: str, line: str) -> bool:
    first, *rest = line.split(maxsplit=1)
    return bool(rest) and first.rstrip(".)") == rank


def _unclear(line: str) -> ValidationError:
    return refusal(_("“{text}” has more than one number. Write it as name: stack."), text=line)


def _in_line(line: str, reader: Reader) -> list[tuple[str, str]]:
    if line.isdigit():
        return [("", line)]
    if len(line) > LONGEST_LINE:
        return _along(line, reader)
    if seat := _SEAT.fullmatch(line):
        return [(seat[1], tokens.tidy(seat[2]))]
    name, colon, rest = line.rpartition(":")
    if colon and ":" not in name and is_number(word := tokens.tidy(rest.strip())):
        return [(name, word)]
    line = tokens.tidy(line)
    if re.search("bb|chips|fichas", line.lower()):
        line = _UNITS.sub(r"\1", _IN_BLINDS.sub(r"\1", line))
    words = reader.words(line)
    if all(map(is_number, words)) or re.search(r"\d, +[^\W\d]", line):
        return _along(line, reader)
    if "\t" in line:
        words = [kept for cell in line.split("\t") if (kept := cell.strip())]
    if len(words) > 2 and _RANK.fullmatch(words[0]) and any(map(is_number, words[1:])):
        words = words[1:]
    numbers = [index for index, word in enumerate(words) if is_number(word)]
    if not numbers:
        raise refusal(_("There is no stack in “{text}”."), text=line)
    if "\t" in line and numbers[0]:
        return [(words[0], words[numbers[0]])]  # later columns are bounties and the like
    if any(len(words[index]) > 2 for index in numbers[:-1]):
        raise _unclear(line)
    word = words.pop(numbers[-1])
    return [(" ".join(words).removesuffix(" -"), word)]
