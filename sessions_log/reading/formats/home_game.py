"""A home game's sheet, which holds everyone's results: a row or a column for each player."""

from collections import defaultdict
from collections.abc import Iterable

from django.utils.translation import gettext as _

from sessions_log.reading import contents, dating, mapping, running
from sessions_log.reading.cells import words
from sessions_log.reading.cells.text import is_blank, key_of, text_of
from sessions_log.reading.formats.spreadsheet import Spreadsheet
from sessions_log.reading.options import ALL, Unanswered
from sessions_log.reading.roles import COSTS, MONEY, PAYOUTS, Role
from sessions_log.reading.table import Cells, Table
from sessions_log.reading.vocabulary import VAGUE_AMOUNTS, Vague

_MOST_PLAYERS = 500


def _identity(name: str) -> str:
    return key_of(name) or name


def who(table: Table, names: Iterable[str], or_all: bool = False) -> str:
    """The identity of the player whose results these are."""
    listed = (name for name in reversed(dict.fromkeys(names)) if name)
    players = {_identity(name): name for name in listed if not words.names_total(name)}
    answer = table.options.player
    if answer and (_identity(answer) in players or (or_all and answer == ALL)):
        return _identity(answer)
    message = _("This sheet has several players. Which one are you?")
    if answer:
        message = _("No player here is called “%(name)s”. Which one are you?") % {"name": answer}
    choices = {name: name for name in sorted(players.values(), key=key_of)[:_MOST_PLAYERS]}
    raise Unanswered("player", message, choices | ({ALL: _("Every row is mine")} if or_all else {}))


def keep_own_rows(table: Table, player: str) -> None:
    dating.decide_order(table)  # everyone's rows tell how dates are written
    dating.carry_dates_down(table)
    dating.write_years(table)
    column = table.column(Role.PLAYER)
    identities = table.meanings(column, _identity)
    if player == ALL and column:
        column.role = Role.EXTRA
    table.keep([index for index, each in enumerate(identities) if player in (each, ALL)])
    others = {problem.row for problem in table.problems} - {*table.row_numbers}
    table.problems = [problem for problem in table.problems if problem.row not in others]


def _mapped_copy(table: Table, rows: int = 2000) -> Table:
    copy = table.excerpt(range(min(len(table), rows)))
    mapping.by_headers(copy)
    return copy


class HomeGameRows(Spreadsheet):
    name = "home_game"
    totals_are_comparable = False

    def recognises(self, table: Table) -> bool:
        return self._names(table) is not None

    def _names(self, table: Table) -> Cells | None:
        for column in table.columns:
            meaning = column.role if column.chosen else column.header.meaning
            if meaning not in (Role.PLAYER, Vague.NAME) or contents.holds_numbers(column):
                continue
            names = {
                _identity(name) for name in set(table.texts(column)) if not words.names_total(name)
            }
            if len(names - {""}) > 1 and (meaning is Role.PLAYER or _are_people(table, column)):
                return column
        return _names_that_balance(table)

    def map_columns(self, table: Table) -> None:
        if column := self._names(table):
            mapping.assign(table, column, Role.PLAYER)
        super().map_columns(table)

    def finish_mapping(self, table: Table) -> None:
        player = who(table, table.texts(table.column(Role.PLAYER)), or_all=True)
        super().finish_mapping(table)
        keep_own_rows(table, player)


def _names_that_balance(table: Table) -> Cells | None:
    """Under any header, people are those who win each night what the others lose."""
    unknown = [
        index
        for index, column in enumerate(table.columns)
        if column.header.meaning in (None, Vague.PLAYERS) and not column.chosen
    ]
    copy = _mapped_copy(table, 200) if unknown else table
    dates = dating.date_column(copy)
    cost, payout = copy.column(*COSTS), copy.column(*PAYOUTS)
    vague = (each for each in copy.columns if each.header.meaning in VAGUE_AMOUNTS)
    net = copy.column(Role.NET) or next(vague, None)
    if not (unknown and dates):
        return None
    won, paid = (payout, cost) if cost and payout else (net, None)
    nights = [night for night in _nights(dates) if any(_sum(won, [at]) for at in night)]
    even = [night for night in nights if _sum(won, night) == _sum(paid, night) and night[1:]]
    for index in unknown if 2 * len(even) > len(nights) else ():
        names = copy.columns[index]
        if contents.holds_words(names) and all(
            len({names.cells[at] for at in night}) > 1 for night in even
        ):
            return table.columns[index]
    return None


def _nights(dates: Cells) -> list[list[int]]:
    nights: dict[object, list[int]] = defaultdict(list)
    date: object = ""
    for index, cell in enumerate(dates.cells):
        date = date if is_blank(cell) else cell
        nights[date].append(index)
    return list(nights.values())


def _are_people(table: Table, column: Cells) -> bool:
    """Under "Name", people share their dates; tournaments do too, but look like tournaments."""
    if table.options.player:
        return True
    copy = _mapped_copy(table)
    dates = dating.date_column(copy)
    if dates is None or contents.share_saying(column, words.kind_in) > 0.2:
        return False
    if contents.share(column, lambda cell: any(sign in text_of(cell) for sign in "$€£#")) > 0.2:
        return False
    nights = _nights(dates)
    shared = [night for night in nights if len({column.cells[at] for at in night}) > 1]
    if 2 * len(shared) < len(nights):
        return False
    if not copy.column(Role.PRIZE, Role.PLACE, Role.FIELD, Role.ITM):
        return True
    # A home tournament: what the players paid is what they won.
    cost, payout = copy.column(Role.BUY_IN), copy.column(Role.PRIZE, Role.CASH_OUT)
    return bool(cost and payout) and 2 * sum(
        _sum(cost, night) == _sum(payout, night) for night in shared
    ) >= len(shared)


def _sum(column: Cells | None, rows: list[int]) -> int:
    return sum(contents.rough_amount(column.cells[at]) or 0 for at in rows) if column else 0


class HomeGameColumns(Spreadsheet):
    name = "home_game"

    def recognises(self, table: Table) -> bool:
        if not table.header_row or any(column.role in MONEY for column in table.columns):
            return False
        if sum(column.header.meaning in MONEY for column in table.columns) > 1:
            return False
        players = _players(table)
        losers = sum(min(contents.rough_amounts(column), default=0) < 0 for column in players)
        if table.options.player and any(
            _identity(c.label) == _identity(table.options.player) for c in players
        ):
            return True
        return losers > (2 if mapping.has_money(_mapped_copy(table)) else 1)

    def finish_mapping(self, table: Table) -> None:
        players = _players(table)
        player = who(table, (column.label for column in players))
        for column in table.columns:
            if column in players or column.role in MONEY or words.names_total(column.label):
                mapping.assign(table, column, Role.IGNORE)
        own = next(column for column in players if _identity(column.label) == player)
        own.role = Role.NET
        running.doubt(table, own)
        dating.decide_order(table)
        dating.write_years(table)
        absent = {
            c for c in set(own.cells) if is_blank(c) or text_of(c).lower() in ("x", "n/a", "dnp")
        }
        table.keep([index for index, cell in enumerate(own.cells) if cell not in absent])


def _players(table: Table) -> list[Cells]:
    return [
        column
        for column in table.columns
        if column.header.key
        and column.header.meaning is None
        and column.role in (Role.EXTRA, Role.IGNORE)
        and not words.names_total(column.label)
        and contents.holds_numbers(column)
    ]
