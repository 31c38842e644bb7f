"""From a file's tables to a mapping for each, in the order that lets each step use the last."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from sessions_log.reading.dating import DATES
from sessions_log.reading.formats.format import Format
from sessions_log.reading.formats.pokerroll import PokerRoll
from sessions_log.reading.mapping import Mapping
from sessions_log.reading.options import ALL, Options
from sessions_log.reading.result import NoTable
from sessions_log.reading.roles import Role
from sessions_log.reading.suggest import (
    amounts,
    names,
    notation,
    odd_rows,
    players,
    results,
    rows,
    running,
    statements,
    tables,
)
from sessions_log.reading.suggest.answers import Answers
from sessions_log.reading.suggest.layout import Part
from sessions_log.reading.suggest.proposal import Proposal

_FOR_OWN_SHEETS = (
    statements.refuse_statement,
    names.leave_what_is_beside,
    players.keep_nights_played,
    results.settle_outcome,
    running.leave_out_sums,
    names.settle_details,
    results.settle,
    players.settle_rows,
    names.settle_words,
    running.doubt_lone_net,
    amounts.settle,
    odd_rows.describe_movements,
    odd_rows.remark_on_casino_games,
)


class Suggestion(NamedTuple):
    mappings: list[Mapping]  # with a stand-in for each answer that is missing
    answers: Answers
    format: Format | None  # of the first table
    has_players: bool
    logs: list[str]  # the sheets that are most like one
    dated: list[str]  # all that have a column of dates


def suggest(sheets: Sequence[list[Part]], options: Options) -> Suggestion:
    answers = Answers(options)
    dated = [(like, parts) for parts in sheets if (like := tables.likeness(parts, answers))]
    best = max((like for like, _parts in dated), default=None)
    logs = [parts for like, parts in dated if like == best or _name(parts) == options.sheet]
    chosen = tables.chosen_sheets(logs, answers)
    everywhere = [part for parts in chosen for part in parts]
    found = [each for parts in chosen for each in tables.proposals_for(parts, answers, everywhere)]
    if not (proposals := list(filter(_has_dates, found))):
        raise NoTable(
            _(
                "No table of sessions was found. It needs a column of dates, "
                "and a buy-in and a cash-out or a result."
            )
        )
    mark, is_sure = notation.decimal_mark(proposals)
    for proposal in proposals:
        notation.take_decimal_mark(proposal, mark, is_sure)
        if not isinstance(proposal.format, PokerRoll):
            rows.set_aside(proposal)
        for step in (_take_preset,) if proposal.format else _FOR_OWN_SHEETS:
            step(proposal)
        notation.confirm_decimal_mark(proposal, is_sure)
    notation.settle_date_orders(proposals)
    for proposal in proposals:
        notation.settle_dates_and_times(proposal)
        odd_rows.settle_blank_cash_outs(proposal)
    _remark_on_unused_answers(proposals, options)
    first, mappings = proposals[0], [each.mapping() for each in proposals]
    titles = list(map(_name, logs)), [_name(parts) for _like, parts in dated]
    return Suggestion(mappings, answers, first.format, first.has_players, *titles)


def _name(parts: list[Part]) -> str:
    return parts[0].grid.sheet.name


def _has_dates(proposal: Proposal) -> bool:
    own = proposal.format if isinstance(proposal.format, PokerRoll) else None
    if own and not own.known_roles.issuperset(proposal.roles.values()):
        proposal.format = None
    if not proposal.format:
        players.settle_columns(proposal)
    names.settle_dates(proposal)
    return bool(proposal.column(*DATES))


def _remark_on_unused_answers(proposals: list[Proposal], options: Options) -> None:
    unused = [name for name in options.columns if all(name not in p.heeded for p in proposals)]
    if options.player not in ("", ALL) and not any(
        p.has_players or p.column(Role.PLAYER) for p in proposals
    ):
        unused.append(options.player)
    for name in unused:
        proposals[0].notice(
            None,
            _("Nothing here is called “%(name)s”, so that answer was not used.") % {"name": name},
        )


def _take_preset(proposal: Proposal) -> None:
    format = proposal.format
    assert format
    rules = "live", "net_decides", "unused", "adjust"
    proposal.decided |= {name: getattr(format, name) for name in rules} | {"totals": None}
    if format.player_id:
        players.settle_rows(proposal)
    if format.may_count_cents:
        players.settle_unit(proposal)
