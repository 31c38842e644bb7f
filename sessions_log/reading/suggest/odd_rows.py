"""Rows of a player's own sheet that may be no finished session of poker."""

import re
from collections import Counter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sessions_log.reading.cells import words
from sessions_log.reading.cells.text import is_blank, text_of
from sessions_log.reading.dating import whens
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.mapping import Described
from sessions_log.reading.options import SKIP
from sessions_log.reading.roles import COSTS, PAYOUTS, Role
from sessions_log.reading.rows import MovementKind
from sessions_log.reading.suggest.proposal import Proposal
from sessions_log.reading.table import Table

_OPEN_AT_ONCE = 2
_DESCRIBING = (Role.KIND, Role.VENUE, Role.NAME, Role.GAME, Role.NOTES, Role.EXTRA)
_BANK = r"(?:my |minha |[oa] )?(?:bank|savings|banco|poupança)\b"
_TRANSFER, _A_FEW_WORDS = r"transfer(?:[eê]ncia)?", r"(?:\W+\w+){0,3}\W*$"
# "Bonus" and "Cost" begin too many other things, so they count only alone.
_DESCRIPTION = re.compile(
    r"(?P<correction>(?:balance )?(?:carr(?:y|ied) ?-?(?:over|forward)|brought forward)"
    r"|previous balance|saldo anterior)"
    rf"|(?P<withdrawal>(?:cash(?:ed)? ?-?out|{_TRANSFER}) (?:to|para|pr[oa]) {_BANK})"
    rf"|(?P<deposit>{_TRANSFER} (?:from|d[aeo]) {_BANK})"
    r"|(?:(?:initial|first|new|bank|primeiro|novo) )?(?P<named>dep[oó]sito?|aporte|withdraw(?:al)?"
    r"|saque|retirada|retiro|prelievo|versamento|einzahlung|abhebung|levantamento|rakeback"
    rf"|b[oô]nus$|expense$|despesa$){_A_FEW_WORDS}"
    rf"|(?:bank )?(?P<transfer>{_TRANSFER}(?P<whither> (?:from|to|para|pr[oa]|d[aeo])\b)?)"
    + _A_FEW_WORDS,
    re.IGNORECASE,
)
_CASINO_GAME = re.compile(
    r"\b(?:black ?jack|roulette|r[ou]leta|bac+ar+at|bacará|craps|slots|sports? ?bet(?:s|ting)?)\b",
    re.IGNORECASE,
)


def describe_movements(proposal: Proposal) -> None:
    """A lone amount beside "Deposit by card" is no win. That is a judgement, so it is listed."""
    found: dict[str, dict[Cell, Described]] = {}
    for column in proposal.every(*_DESCRIBING):
        role = proposal.roles[column.label]
        if role is not Role.EXTRA or not proposal.is_chosen(column):
            texts = (cell for cell in column.distinct if isinstance(cell, str))
            said = ((text, _described(text, role in (Role.NOTES, Role.EXTRA))) for text in texts)
            found[column.label] = {text: each for text, each in said if each}
    proposal.decided["described"] = found


def _described(text: str, is_remark: bool) -> Described | None:
    if not (found := _DESCRIPTION.match(text)):
        return None
    if found["named"]:
        kind = None if words.kind_in(text) else words.movement_in(found["named"])
        return Described(kind) if kind else None
    if not found["transfer"]:
        return Described(MovementKind(str(found.lastgroup)))
    # Among remarks, "Bank transfer" is how a session was paid, and "Transfer from Ana" is not.
    return Described(MovementKind.DEPOSIT, is_remark) if found["whither"] or not is_remark else None


def remark_on_casino_games(proposal: Proposal) -> None:
    """They stay sessions, as in the sheet's own totals, but would pass for poker in the hourly."""
    message = _("“%(cell)s” is not poker, but will count in your results. Rows: %(count)s.")
    for column in proposal.every(Role.GAME, Role.KIND):
        found = {cell: _CASINO_GAME.search(text_of(cell)[:200]) for cell in column.distinct}
        if any(found.values()):
            games = [game[0].capitalize() if (game := found[cell]) else "" for cell in column.cells]
            for name, count in Counter(filter(None, games)).items():
                row = proposal.grid.row_numbers[games.index(name)]
                proposal.notice(None, message % {"cell": name, "count": count}, row)


def settle_blank_cash_outs(proposal: Proposal) -> None:
    """Only the newest row or two can be taken as still being played. A blank prize is 0."""
    if not proposal.has_both_amounts:
        return
    column, answer = proposal.every(*PAYOUTS)[0], proposal.answers.given("blank_cash_out")
    if proposal.roles[column.label] is Role.PRIZE:
        proposal.decided["blank_is_lost"] = answer != "open"
        return
    blanks = _blank_rows(proposal) if any(map(is_blank, column.distinct)) else []
    if blanks and not proposal.format and not _are_newest(proposal, blanks):
        message = ngettext(
            "%(count)s row has a buy-in and nothing under “%(column)s”. What does that mean?",
            "%(count)s rows have a buy-in and nothing under “%(column)s”. What does that mean?",
            len(blanks),
        )
        choices = {
            "lost": _("The buy-in was lost"),
            "open": _("The session is still open"),
            SKIP: _("Leave out such rows"),
        }
        message %= {"count": len(blanks), "column": column.label}
        answer = proposal.answers.ask("blank_cash_out", message, choices)
    proposal.decided["blank_is_lost"] = answer == "lost"
    if answer == SKIP:
        proposal.leave_out(column, blanks)


def _blank_rows(proposal: Proposal) -> list[int]:
    """Those with a buy-in that nothing else ends, and that are no deposit."""
    cash_outs, costs = proposal.every(*PAYOUTS)[0].cells, proposal.amounts(proposal.column(*COSTS))
    endings = [proposal.amounts(each) for each in proposal.every(Role.NET, Role.GROSS, Role.PRIZE)]
    texts = [each.cells for each in proposal.every(*_DESCRIBING)]

    def is_movement(index: int) -> bool:
        said = [text_of(cells[index]) for cells in texts]
        return any(words.movement_in(text) or _described(text, True) for text in said)

    return [
        index
        for index in (range(len(costs)) if proposal.mine is None else proposal.mine)
        if costs[index] is not None
        and is_blank(cash_outs[index])
        and all(each[index] is None for each in endings)
        and not is_movement(index)
    ]


def _are_newest(proposal: Proposal, blanks: list[int]) -> bool:
    """On the sheet's last day, or in its last row unless the sheet runs backwards."""
    if len(blanks) > _OPEN_AT_ONCE:
        return False
    column = proposal.dates
    table = Table(proposal.mapping(), proposal.options)
    days = [day for day, _time in whens(table, column, proposal.roles[column.label])]
    known = list(filter(None, days))
    backwards = len(known) > 2 and known == sorted(known, reverse=True)
    newest = max(known, default=None)
    return all(
        days[at] in (newest, None) or (at == len(days) - 1 and not backwards) for at in blanks
    )
