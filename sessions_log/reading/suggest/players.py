"""A home game's sheet, which holds everyone's results: rows, or columns, for each player."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from django.utils.translation import gettext as _

from sessions_log.reading.cells import words
from sessions_log.reading.cells.text import is_blank, key_of, text_of
from sessions_log.reading.files.sheet import column_index, width_of
from sessions_log.reading.fingerprints import row_digest
from sessions_log.reading.grid import Cells
from sessions_log.reading.headers import understand
from sessions_log.reading.mapping import Reason
from sessions_log.reading.options import ALL, NOBODY, SKIP
from sessions_log.reading.roles import COSTS, MONEY, PAYOUTS, Role
from sessions_log.reading.suggest import looks
from sessions_log.reading.suggest.proposal import Proposal
from sessions_log.reading.vocabulary import AMOUNTS, Meaning, Vague

Blocks = dict[str, dict[Cells, Meaning]]  # each player's columns, and what each means
_MOST_PLAYERS, _ROWS_TRIED = 500, 2000
_RESULT_OF = re.compile(
    r"(?:['’]s)? (?:profit|net|result|p/l)$|^(?:lucro|resultado) ", re.IGNORECASE
)
_ABSENT = ("x", "n/a", "dnp")


def _identity(name: str) -> str:
    return key_of(name) or name


def _who(proposal: Proposal, names: Iterable[str], everything: str) -> str:
    """The identity of the player whose results these are, or ALL, or NOBODY."""
    listed = (name for name in reversed(dict.fromkeys(names)) if name)
    players = {_identity(name): name for name in listed if not words.names_total(name)}
    choices = {name: name for name in sorted(players.values(), key=key_of)[:_MOST_PLAYERS]}
    choices |= {ALL: everything, NOBODY: _("None of them: leave it out")}
    given = players.get(_identity(proposal.options.player), proposal.options.player)
    if given not in ("", ALL, NOBODY, *players.values()):
        message = _("No player here is called “%(name)s”. Which one are you?") % {"name": given}
        proposal.answers.doubt("player", "player", message, choices)
        return _identity(next(iter(choices)))
    message = _("This sheet has several players. Which one are you?")
    if (answer := proposal.answers.ask("player", message, choices, given=given)) == NOBODY:
        proposal.leave_out_table()
    return _identity(answer)


def settle_columns(proposal: Proposal) -> None:
    blocks = _under_names(proposal) or _one_each(proposal)
    if not blocks or (player := _who(proposal, blocks, _("Every column is mine"))) == ALL:
        return
    proposal.has_players = True
    own = next((each for name, each in blocks.items() if _identity(name) == player), {})
    proposal.meanings |= {column.label: meaning for column, meaning in own.items()}
    for column in proposal.open():
        is_theirs = any(column in each for each in blocks.values())
        is_everyones = proposal.meaning(column) in MONEY or words.names_total(column.label)
        if column not in own and (is_theirs or is_everyones):
            proposal.settle(column, Role.IGNORE, Reason.NOT_YOURS)


def keep_nights_played(proposal: Proposal) -> None:
    if proposal.has_players and proposal.mine is None:
        nights = enumerate(zip(*(each.cells for each in proposal.meant(*AMOUNTS)), strict=True))
        proposal.mine = [
            index
            for index, cells in nights
            if not all(is_blank(cell) or text_of(cell).lower() in _ABSENT for cell in cells)
        ]


def _is_a_name(text: str) -> bool:
    other = words.kind_in(text) or words.live_in(text) is not None or words.names_total(text)
    return any(map(str.isalpha, text)) and not (other or understand(text).meaning)


def _under_names(proposal: Proposal) -> Blocks:
    """The same headers again for each player, whose name stands before or above them."""
    grid, name = proposal.grid, ""
    blocks: Blocks = defaultdict(dict)
    keys = Counter(each.header.key for each in grid.columns if each.header.meaning)
    above = grid.sheet.rows[grid.header_row - 2] if grid.header_row > 1 else []
    for column in grid.columns:
        titles = [text_of(cell) for cell in above[: column_index(column.letter) + 1] if cell != ""]
        if titles and width_of(above) > 1 and _is_a_name(titles[-1]):
            name = titles[-1]
        elif column.header.key and _is_a_name(column.label) and not looks.worded(column):
            blocks[name := column.label][column] = Role.NET if column.sample(1) else Role.IGNORE
        if name and keys[column.header.key] > 1:
            blocks[name][column] = column.header.meaning
    full = [name for name, own in blocks.items() if any(c.header.meaning in AMOUNTS for c in own)]
    return {name: blocks[name] for name in full} if full[1:] else {}


def _one_each(proposal: Proposal) -> Blocks:
    """A column of results under each name."""
    named = proposal.open(*AMOUNTS)
    unknown = (c for c in proposal.grid.columns if c.header.key and not c.header.meaning)
    columns = [c for c in unknown if looks.numeric(c) and not words.names_total(c.label)]
    names = [_RESULT_OF.sub("", each.label) for each in columns]
    names = names if len({*names} - {""}) == len(names) else [each.label for each in columns]
    blocks: Blocks = {name: {each: Role.NET} for name, each in zip(names, columns, strict=True)}
    is_named = _identity(proposal.options.player) in map(_identity, blocks)
    is_even = columns[1:] and not named and not any(map(sum, proposal.rows(*columns, first=100)))
    many_lose = sum(map(proposal.has_negative, columns)) > (0 if is_even else 1 + len(named))
    is_home_game = is_named or (many_lose and not proposal.column(*MONEY))
    return blocks if is_home_game and not named[1:] else {}


def settle_rows(proposal: Proposal) -> None:
    column = proposal.mine is None and (proposal.meant(Role.PLAYER) or _columns_of_names(proposal))
    if not column:
        return
    names = {cell: text_of(cell) for cell in column[0].distinct}
    people = {_identity(name) for name in names.values() if name and not words.names_total(name)}
    if len(people) < 2 and not proposal.format:
        return
    player = _who(proposal, names.values(), _("Every row is mine"))
    proposal.has_players, proposal.decided["totals"] = True, None  # any totals are everyone's
    proposal.reopen(column[0])
    proposal.settle(column[0], Role.EXTRA if player == ALL else Role.PLAYER, Reason.CELLS)
    if player not in (ALL, NOBODY):
        own = {cell for cell, name in names.items() if _identity(name) == player}
        ids = (proposal.format and proposal.grid.named(proposal.format.player_id)) or column[0]
        rows = list(zip(column[0].cells, ids.cells, strict=True))
        mine = {each for name, each in rows if name in own} - {""}
        proposal.mine = [at for at, (name, each) in enumerate(rows) if name in own or each in mine]


def _columns_of_names(proposal: Proposal) -> list[Cells]:
    """Under any header, people are those who win each night what the others lose."""
    nights: dict[object, list[int]] = defaultdict(list)
    date: object = ""
    for index, cell in enumerate(proposal.dates.cells[:_ROWS_TRIED]):
        nights[date := date if is_blank(cell) else cell].append(index)
    amounts = proposal.column(*PAYOUTS), proposal.column(*COSTS)
    won, paid = amounts if all(amounts) else (proposal.column(Role.NET), None)
    results = [a - b for a, b in proposal.rows(won, paid, first=_ROWS_TRIED)]
    played = [night for night in nights.values() if any(results[at] for at in night)]
    for column in proposal.open(Vague.NAME, Vague.PLAYERS, None):
        shared = [night for night in played if len({column.cells[at] for at in night}) > 1]
        even = [night for night in shared if _is_even([results[at] for at in night])]
        is_name = proposal.meaning(column) is Vague.NAME
        are_people = (
            is_name and 2 * len(shared) >= len(played) and not _are_events(proposal, column)
        )
        says_so = are_people or (is_name and proposal.options.player)
        if not looks.numeric(column) and (says_so or 2 * len(even) > len(played)):
            return [column]
    return []


def _is_even(results: list[int]) -> bool:
    """Give or take the rake, or a slip in counting."""
    return 10 * abs(sum(results)) <= sum(map(abs, results))


def _are_events(proposal: Proposal, column: Cells) -> bool:
    """Under "Name", tournaments share their dates as people do, but look like tournaments."""
    priced = looks.share(column, lambda cell: any(sign in text_of(cell) for sign in "$€£#"))
    has_finishes = proposal.column(Role.PRIZE, Role.PLACE, Role.FIELD, Role.ITM)
    return bool(has_finishes) or max(priced, looks.saying(column, words.kind_in)) > 0.2


def settle_unit(proposal: Proposal) -> None:
    """For a ledger that writes amounts in cents at some tables, and in whole units at others."""
    answer = proposal.options.unit
    if not any(
        each % 100 for column in proposal.every(*MONEY) for each in proposal.numbers(column)
    ):
        message = _(
            "A table that plays with cents writes 20.00 as 2000. What are these amounts in?"
        )
        choices = {"cents": _("Cents"), "whole": _("Whole units"), SKIP: _("Leave it out")}
        # Another table's ledger has the same headers, and may count the other way.
        topic = f"unit:{row_digest(proposal.grid, -1)}"
        answer = proposal.answers.ask("unit", message, choices, topic)
    proposal.note(cents=answer == "cents")
    if answer == SKIP:
        proposal.leave_out_table()
