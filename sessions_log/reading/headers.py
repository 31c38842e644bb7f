"""Understand one header."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sessions_log.reading.cells.currencies import currency_of
from sessions_log.reading.cells.text import key_of, word_set, words_of
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.roles import Role
from sessions_log.reading.vocabulary import (
    COUNTED,
    MEANINGS,
    MEASURES,
    MONEY_WORDS,
    NOT_MONEY,
    OTHERS_MONEY,
    PADDING,
    PLAIN_AMOUNTS,
    Vague,
)

_LONGEST = 80
_BRACKETS = re.compile(r"[(\[（]([^)\]）]*)[)\]）]")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SYMBOL = re.compile(r"[A-Z]{0,2}\$|[€£¥₩₹₱₽]|\b[A-Z]{3,4}$")
_SO_FAR = re.compile(
    r"\b(?:cumulative|cumul|cum|running|accumulated|acumulad[oa]|acum|cumulat[oa]|kumuliert|ytd"
    r"|(?:year )?to date|so far|lifetime|all time)\b"
)
_COMPUTED = re.compile(
    r"\b(?:hourly|horaria|average|avg"
    r"|(?:per|por|pro) (?:hour|hr|hora|ora|stunde|100)"
    r"|big blinds|bbs|bb (?:won|100)|(?:in|em) bb)\b"
)
_PER = re.compile(r"/ ?(?:h|hr|hour|hora|100)\b", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:buyin|rebuy|recompra)[1-9]|[1-9](?:st|nd|rd|th|o|a)?(?:buyin|rebuy)")
_OTHERS_MONEY = re.compile(OTHERS_MONEY)
_NO_UNITS = word_set("live online mtt net gross loss optional auto all liquido bruto")
_CENTS = re.compile(r"(?:[ _(]|(?<=[a-z])(?=C))(?i:(?:in |em )?(?:cents|centavos|pence))\)?$")
_LATE = 1000  # the rank of a name that was only known once trimmed


class Header(NamedTuple):
    key: str = ""
    meaning: Role | Vague | None = None
    rank: int = 0
    currency: str = ""
    bracketed: str = ""
    numbered: bool = False  # one of a series, as in "Rebuy 2"
    cents: bool = False  # as in "buy_in_cents"
    running: bool = False  # the results so far, as in "Cumulative profit"
    unit: str = ""  # a word in brackets that is no currency, as in "Profit (points)"
    measures: bool = False  # something other than money, as in "Players per table"
    is_others_money: bool = False  # as in "Prize pool"


@lru_cache(maxsize=4096)
def understand(text: str) -> Header:
    text = text[:_LONGEST]
    if (bare := _CENTS.sub("", text)) not in ("", text):
        return understand(bare)._replace(cents=True)
    key = key_of(text)
    bracketed = " ".join(_BRACKETS.findall(text)).strip()
    symbols = [bracketed, *_SYMBOL.findall(text), *text.split("_")[1:]]
    currency = next(filter(None, map(currency_of, symbols)), "")
    if _NUMBERED.fullmatch(key):
        is_first = "buyin" in key and "1" in key
        role = Role.BUY_IN if is_first else Role.REBUY_COST
        return Header(key, role, _LATE, currency, bracketed, numbered=True)
    summed, marks = _SO_FAR.subn("", " ".join(words_of(_HUMP.sub(" ", text.replace("R$", "")))))
    if marks and key not in MEANINGS and key != "todate":
        return Header(key, Role.IGNORE, 0, currency, bracketed, running=_is_result(summed, text))
    meaning, rank = _meaning(text, key, key_of(bracketed))
    header = Header(key, meaning, rank, currency, bracketed, unit=_unit(key, bracketed, currency))
    said = words_of(_HUMP.sub(" ", text))
    only_measures = not MEASURES.isdisjoint(said) and (MEASURES | PADDING).issuperset(said)
    counts = not COUNTED.isdisjoint(said) and MONEY_WORDS.isdisjoint(said)
    return header._replace(
        measures=not meaning and ("%" in text or only_measures or counts),
        is_others_money=bool(_OTHERS_MONEY.search(" ".join(said))) and key not in MEANINGS,
    )


def _unit(key: str, bracketed: str, currency: str) -> str:
    unit = key_of(bracketed)
    if "chips" in key or "fichas" in key:
        return "chips"
    if currency or key in MEANINGS or key == "buyinbi":  # its own initials
        return ""
    is_one_word = bracketed.isalpha() and unit not in _NO_UNITS | PADDING
    return unit if unit in NOT_MONEY or (is_one_word and unit not in MEANINGS) else ""


def is_plain_amount(text: str) -> bool:
    """Whether it says no more than "Amount" or "Cash amount (USD)" does."""
    said = [word for word in words_of(text) if not currency_of(word) and word != "r"]
    return not PLAIN_AMOUNTS.isdisjoint(said) and (PADDING | PLAIN_AMOUNTS).issuperset(said)


def _is_result(summed: str, text: str) -> bool:
    if "%" in text or _PER.search(text):
        return False
    results = (Role.NET, Vague.RESULT, Vague.WINNINGS, Role.BANKROLL)
    return PADDING.issuperset(summed.split()) or understand(summed).meaning in results


def _meaning(text: str, key: str, unit: str) -> tuple[Role | Vague | None, int]:
    if "%" in text:
        return (Role.IGNORE if key in MEANINGS else None), 0
    if text.replace(" ", "") in ("+/-", "+-", "±"):
        return Role.NET, _LATE
    if _PER.search(text) or text == "#":
        return Role.IGNORE, 0
    if key in MEANINGS:
        return MEANINGS[key]
    words = words_of(_HUMP.sub(" ", _BRACKETS.sub(" ", text).replace("R$", "").replace("US$", "")))
    if words and currency_of(words[-1]) and len(words) > 1:
        words.pop()
    if _COMPUTED.search(" ".join(words_of(_HUMP.sub(" ", text)))):
        return Role.IGNORE, 0
    for kept in (words, [word for word in words if word not in PADDING]):
        meaning, rank = MEANINGS.get("".join(kept), (None, 0))
        if meaning in (Vague.LENGTH, Vague.TIME) and unit in MEANINGS:
            stated = MEANINGS[unit][0]
            meaning = stated if stated in (Role.HOURS, Role.MINUTES, Role.SECONDS) else meaning
        if meaning:
            return meaning, rank + _LATE * (kept is not words)
    return None, 0


def meanings_in(row: Sequence[Cell]) -> set[Role | Vague]:
    found = (understand(cell[:_LONGEST]).meaning for cell in row if cell and isinstance(cell, str))
    return {meaning for meaning in found if meaning}
