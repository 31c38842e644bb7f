"""Rows of a player's own sheet that have a result and are no session."""

import re
from collections import Counter

from django.utils.translation import gettext as _

from sessions_log.reading.cells import words
from sessions_log.reading.movements import Labels, transfers_of
from sessions_log.reading.roles import COSTS, PAYOUTS, RUNNING, Role
from sessions_log.reading.rows import MovementKind, Session
from sessions_log.reading.table import Table

_DESCRIBING = (Role.KIND, Role.VENUE, Role.NAME, Role.GAME, Role.NOTES, Role.EXTRA)
# "Bonus" and "Cost" begin too many other things, so they count only alone.
_OPENING = re.compile(
    r"(?:(?:initial|first|new|bank|primeiro|novo) )?"
    r"(dep[oó]sito?|aporte|withdraw(?:al)?|saque|retirada|retiro|prelievo|versamento|einzahlung"
    r"|abhebung|levantamento|rakeback|b[oô]nus$|expense$|despesa$)"
    r"(?:\W+\w+){0,3}\W*",
    re.IGNORECASE,
)
_BANK = r"(?:my |minha |[oa] )?(?:bank|savings|banco|poupança)\b"
_TO_BANK = re.compile(
    rf"(?:cash(?:ed)? ?-?out|transfer(?:[eê]ncia)?) (?:to|para|pr[oa]) {_BANK}", re.IGNORECASE
)
_FROM_BANK = re.compile(rf"transfer(?:[eê]ncia)? (?:from|d[aeo]) {_BANK}", re.IGNORECASE)
_TRANSFER = re.compile(
    r"(?:bank )?transfer(?:[eê]ncia)?(?P<whither> (?:from|to|para|pr[oa]|d[aeo])\b)?"
    r"(?:\W+\w+){0,3}\W*",
    re.IGNORECASE,
)
_EARLIER = re.compile(
    r"(?:balance )?(?:carr(?:y|ied) ?-?(?:over|forward)|brought forward)|previous balance"
    r"|saldo anterior",
    re.IGNORECASE,
)
_CASINO_GAME = re.compile(
    r"\b(?:black ?jack|roulette|r[ou]leta|bac+ar+at|bacará|craps|slots|sports? ?bet(?:s|ting)?)\b",
    re.IGNORECASE,
)


def _was_played(draft: Session) -> bool:
    return bool(draft.duration or draft.periods or draft.stakes or draft.hands or draft.place)


def label_described(table: Table, drafts: list[Session], labels: Labels) -> None:
    """A lone amount beside "Deposit by card" is no win. That is a judgement, so it is listed."""
    lone = [
        index
        for index, draft in enumerate(drafts)
        if (draft.result or bool(draft.buy_in) != bool(draft.cash_out)) and not _was_played(draft)
    ]
    for column in table.columns if lone else ():
        if column.role not in _DESCRIBING or (column.chosen and column.role is Role.EXTRA):
            continue
        for index in lone:
            cell = column.cells[index]
            if not isinstance(cell, str) or labels[index]:
                continue
            draft, kind = drafts[index], _movement_in(cell)
            is_remark = column.role in (Role.NOTES, Role.EXTRA)
            if not (kind or _is_transfer(cell, is_remark, draft)):
                continue
            if not kind and is_remark and draft.venue:  # as likely how a game was settled
                message = _("This row was read as a session, though it says “%(cell)s”.")
            else:
                labels[index] = kind or MovementKind.DEPOSIT  # or by its sign a withdrawal
                message = _("“%(cell)s” was read as money moved, not as a session.")
            table.report(draft.row, column, message % {"cell": cell}, skipped=False)


def _movement_in(text: str) -> MovementKind | None:
    if _EARLIER.match(text):
        return MovementKind.CORRECTION
    if _TO_BANK.match(text):
        return MovementKind.WITHDRAWAL
    if _FROM_BANK.match(text):
        return MovementKind.DEPOSIT
    found = _OPENING.fullmatch(text.strip())
    return words.movement_in(found[1]) if found and not words.kind_in(text) else None


def _is_transfer(text: str, is_remark: bool, draft: Session) -> bool:
    """Among remarks, "Bank transfer" is how a session was paid, and "Transfer from Ana" is not."""
    found = _TRANSFER.fullmatch(text.strip())
    return bool(found and (not is_remark or (found["whither"] and draft.result)))


def forget_idle_zeros(table: Table, drafts: list[Session]) -> None:
    """A net formula shows 0 on a day off, and beside a deposit."""
    zeros = [index for index, draft in enumerate(drafts) if draft.result == 0]
    if not zeros:
        return
    worked_out = (table.column(*COSTS) and table.column(*PAYOUTS)) or table.column(*RUNNING)
    transfers = transfers_of(table)
    for index in zeros:
        draft = drafts[index]
        day_off = worked_out and not (draft.venue or draft.game or draft.name)
        if (day_off or transfers[index]) and not (draft.expenses or _was_played(draft)):
            draft.result = None


def report_casino_games(table: Table) -> None:
    """They stay sessions, as in the sheet's own totals, but would pass for poker in the hourly."""
    message = _("“%(cell)s” is not poker, but will count in your results. Rows: %(count)s.")
    games = table.said((Role.GAME, Role.KIND), _casino_game_in)
    for game, count in Counter(filter(None, games)).items():
        row = table.row_numbers[games.index(game)]
        table.report(row, None, message % {"cell": game, "count": count}, skipped=False)


def _casino_game_in(text: str) -> str | None:
    found = _CASINO_GAME.search(text[:200])
    return found[0].capitalize() if found else None
