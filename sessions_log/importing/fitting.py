"""Bring a file's row within what the log can hold, and say what that changed."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils.translation import gettext as _

from notation.currencies import WITHOUT_CENTS, round_money
from notation.fields import FIRST_DAY, LAST_DAY, LONGEST_SESSION
from sessions_log import reading
from sessions_log.importing.drafting import FileRow, spans_of
from sessions_log.rules.limits import (
    LARGEST_COUNT,
    LONGEST_NAME,
    LONGEST_NOTE,
    LONGEST_TAG,
    MOST_PARTS,
)

_NAMES = ("venue", "game", "stakes", "name", "site", "number")
_AMOUNTS = ("buy_in", "cash_out", "result", "expenses", "rakeback", "staking", "transfer")
_AMOUNTS_TOO = ("bounties", "big_blind", "amount")


def is_plain(row: reading.Session, largest: int) -> bool:
    """A quick screen. A row that passes needs no fitting, and no check of the log refuses it.

    The others, which are few, go through the checks themselves.
    """
    names = f"{row.venue}{row.game}{row.stakes}{row.name}{row.site}{row.number}"
    if len(names) > LONGEST_NAME or len(row.notes) > LONGEST_NOTE or "\0" in names + row.notes:
        return False
    if row.tags and (len(row.tags) > MOST_PARTS or not all(map(_fits_a_tag, row.tags))):
        return False
    if row.periods:
        (start, end), *more = spans_of(row)
        if more or not 0 <= end - start <= LONGEST_SESSION:
            return False
    cash_out, place, field = row.cash_out, row.place, row.field_size
    paid = (row.buy_in or 0, cash_out or 0, row.expenses, row.rakeback, row.bounties)
    signed = abs(row.result or 0), abs(row.staking), abs(row.transfer)
    if row.currency in WITHOUT_CENTS and any(
        cents % 100 for cents in (*paid, *signed, row.big_blind or 0)
    ):
        return False
    return (
        min(paid) >= 0
        and sum(paid) + sum(signed) <= largest
        and (row.buy_in is not None if row.result is None else row.buy_in is cash_out is None)
        and (cash_out is None or row.bounties <= cash_out)
        and (row.big_blind is None or 0 < row.big_blind <= largest)
        and (field is None or 0 < field <= LARGEST_COUNT)
        and (place is None or 0 < place <= (field or LARGEST_COUNT))
        and 0 < row.entries <= LARGEST_COUNT
        and 0 <= (row.hands or 0) <= LARGEST_COUNT
        and 0 <= (row.duration or 0) <= LONGEST_SESSION
        and FIRST_DAY <= row.date <= LAST_DAY
    )


def fit(row: FileRow) -> Iterator[str]:
    yield from _fit_amounts(row)
    yield from _fit_texts(row)


def _fits_a_tag(tag: str) -> bool:
    return len(tag) <= LONGEST_TAG and "\0" not in tag


def _fit_amounts(row: FileRow) -> Iterator[str]:
    stated = {name: getattr(row, name, None) for name in _AMOUNTS + _AMOUNTS_TOO}
    rounded = {
        name: whole
        for name, cents in stated.items()
        if cents and (whole := round_money(Decimal(cents), row.currency)) != cents
    }
    for name, whole in rounded.items():
        setattr(row, name, None if name == "big_blind" and not whole else whole)
    if rounded:
        yield _("%s has no cents, so the amounts are rounded.") % row.currency


def _fit_texts(row: FileRow) -> Iterator[str]:
    overflow = []
    for name in _NAMES:
        if text := getattr(row, name, ""):
            text = text.replace("\0", "")
            setattr(row, name, text[:LONGEST_NAME])
            overflow += [text] * (len(text) > LONGEST_NAME)
    if isinstance(row, reading.Session):
        kept = tuple(filter(_fits_a_tag, row.tags))[:MOST_PARTS]
        overflow += [tag for tag in row.tags if tag not in kept]
        row.tags = kept
    if overflow:
        yield _("A name or a tag does not fit, and is kept whole in the note.")
    attribute = "notes" if isinstance(row, reading.Session) else "note"
    parts = filter(None, [getattr(row, attribute), *dict.fromkeys(overflow)])
    note = "\n".join(parts).replace("\0", "")
    setattr(row, attribute, note[:LONGEST_NOTE])
    if len(note) > LONGEST_NOTE:
        yield _("The note is cut after %d characters.") % LONGEST_NOTE
