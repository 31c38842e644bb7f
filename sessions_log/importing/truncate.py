"""Round and shorten a file's row to what the log can hold, and say what changed."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils.translation import gettext as _

from notation.currencies import round_money
from sessions_log import reading
from sessions_log.reading.rows import FileRow
from sessions_log.rules.limits import LONGEST_NAME, LONGEST_NOTE, MOST_PARTS
from sessions_log.services import checks

# A file's row holds the log's `unnamed_staking` as `staking`.
_AMOUNTS = {*checks.SESSION_AMOUNTS, "amount", "staking", "withheld"} - {"unnamed_staking"}


def fit(row: FileRow) -> Iterator[str]:
    yield from _fit_amounts(row)
    yield from _fit_texts(row)


def _fit_amounts(row: FileRow) -> Iterator[str]:
    stated = {name: getattr(row, name, None) for name in _AMOUNTS}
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
    for name in checks.SESSION_NAMES:
        if text := getattr(row, name, ""):
            text = text.replace("\0", "")
            setattr(row, name, text[:LONGEST_NAME])
            overflow += [text] * (len(text) > LONGEST_NAME)
    kept = tuple(filter(checks.is_storable_tag, row.tags))[:MOST_PARTS]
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
