"""Headers whose cells show that they mean something other than usual."""

import re

from sessions_log.reading import contents
from sessions_log.reading.cells.text import key_of, text_of, word_set
from sessions_log.reading.files.sheet import Cell
from sessions_log.reading.roles import COSTS, PAYOUTS, RESULTS, TRANSFERS, Role
from sessions_log.reading.table import Cells, Table
from sessions_log.reading.vocabulary import VAGUE_AMOUNTS, Vague

_NUMERIC = frozenset(
    {Role.BIG_BLIND, Role.SMALL_BLIND, Role.HANDS, Role.FIELD, Role.PLACE, Role.RATE, Role.BREAK}
    | {Role.BANKROLL, Role.BOUNTIES, Role.REBUYS_INCLUDED, Role.ADD_ON, Role.LOSS, Role.PRIZE}
)
_DAY = word_set("day dia giorno tag when")  # as often a weekday or a count
_PLAIN_WORDS = word_set("cash paid entry return price")  # "Paid?" is no amount
_AS_TIMES = {"in": Role.START, "entrada": Role.START} | dict.fromkeys(
    word_set("out finish finished saida salida uscita"), Role.END
)
_AS_STACKS = {"start": Vague.BEFORE, "end": Vague.AFTER}
_HOW_MANY = word_set(
    "quantity qty count volume games ofgames numberofgames gamesplayed played tournaments "
    "oftournaments numberoftournaments tournamentsplayed tourneys mtts sngs spins quantidade qtd "
    "qtde qnt jogos partidas torneios qtdtorneios qtddetorneios quantidadedetorneios "
    "nodetorneios ndetorneios numerodetorneios qtdjogos qtddejogos cantidad torneos quantita "
    "tornei anzahl turniere"
)
# Never counted in a tournament's chips.
_AT_FACE_VALUE = frozenset(
    {Role.STAKES, Role.SMALL_BLIND, Role.BIG_BLIND, Role.EXPENSES, Role.RAKEBACK, *TRANSFERS}
    | {Vague.TIPS, Vague.RAKE}
)
_STACKS = word_set("endingstack endstack finalstack stackfinal")
_HALF = re.compile(
    r"(?:tournament|tourney|table|torneio)?(?:buyin|rebuy|reentry|addon|(?:un)?registration|cashout"
    r"|leavetable|(?:interim)?payout|prize|inscricao|inscripcion|recompra|premio|premiacao)"
    r"|tournamentwon"
)
_ALSO_A_FORMAT = re.compile(r"(?:tournament|tourney|torneio)?(?:rebuy|reentry|addon|recompra)")


def meaning_of(table: Table, column: Cells) -> Role | Vague | None:
    key, meaning = column.header.key, column.header.meaning
    if key in _AS_TIMES and 2 * len(contents.clock_times(column)) > len(column.sample()):
        return _AS_TIMES[key]
    if key in _AS_STACKS and contents.share(column, _is_stack) > 0.3:
        return _AS_STACKS[key]
    if key == "buyins" and table.named("buyin", "buyinamount") and contents.typical(column) < 6:
        return Role.ENTRIES_INCLUDED
    if key == "buyins" and _counts_stacks(table, column):
        return None
    if _in_chips(column) and any(_is_money(each) and not _in_chips(each) for each in table.columns):
        if _is_money(column):  # in a club's sheet, which is all in chips, it would be
            return Role.IGNORE
        return meaning if meaning in _AT_FACE_VALUE else None  # `leftovers` asks about rebuys
    if key in _HOW_MANY and _counts_buy_ins(table, column):
        return Role.ENTRIES_INCLUDED
    if key in _STACKS and _holds_chips(table, column):
        return None
    if meaning is Role.NET and not key and set(column.sample()) == {"+", "-"}:
        return None
    if key in _DAY and not contents.holds_dates(column):
        return None
    if key == "cash" and min(contents.rough_amounts(column), default=0) < 0:
        return Vague.RESULT  # of cash games, beside a column for tournaments
    if key in _PLAIN_WORDS or (meaning in _NUMERIC and contents.holds_words(column)):
        return meaning if contents.holds_numbers(column) else None
    return meaning


def _in_chips(column: Cells) -> bool:
    return key_of(column.header.bracketed) in ("chips", "fichas")


def _is_money(column: Cells) -> bool:
    return column.header.meaning in (*COSTS, *PAYOUTS, *RESULTS, *VAGUE_AMOUNTS)


def _counts_buy_ins(table: Table, column: Cells) -> bool:
    """A row for a day's twenty Spins, whose buy-in may be that of one."""
    if not any(each.header.meaning is Role.BUY_IN for each in table.columns):
        return False
    counts = contents.rough_amounts(column) if contents.holds_numbers(column) else []
    return max(counts, default=0) > 100 and all(n >= 0 and n % 100 == 0 for n in counts)


def _counts_stacks(table: Table, column: Cells) -> bool:
    """Two buy-ins beside a cash-out of 450 were not 2.00."""
    outs = [each for each in table.columns if each.header.meaning is Role.CASH_OUT]
    usual = contents.typical(column)
    whole = not any(amount % 100 for amount in contents.rough_amounts(column))
    return whole and 0 < usual < 6 and any(contents.typical(each) > 10 * usual for each in outs)


def _holds_chips(table: Table, column: Cells) -> bool:
    """A stack that is not the prize beside it."""
    prize = next((each for each in table.columns if each.header.meaning is Role.PRIZE), None)
    pairs = set(zip(column.cells, prize.cells, strict=True)) if prize else set()
    amounts = (map(contents.rough_amount, pair) for pair in pairs)
    return any(stack and won and stack != won for stack, won in amounts)


def correct_transfers(table: Table) -> None:
    """Deposits and withdrawals that come to each row's net are buy-ins and cash-outs."""
    paid, taken, net = map(table.column, (Role.DEPOSIT, Role.WITHDRAWAL, Role.NET))
    if (
        not (paid and taken and net)
        or paid.chosen
        or taken.chosen
        or table.column(*COSTS, *PAYOUTS)
    ):
        return
    rows = zip(paid.cells, taken.cells, net.cells, strict=True)
    amounts = ([contents.rough_amount(cell) or 0 for cell in row] for row in rows)
    if paid.sample() and all(b - a == c for a, b, c in amounts):
        paid.role, taken.role = Role.BUY_IN, Role.CASH_OUT


def _is_stack(cell: Cell) -> bool:
    """A number that is no hour, no time such as 1930 and no spreadsheet's date."""
    whole = (contents.rough_amount(cell) or 0) // 100
    is_time = len(text_of(cell)) == 4 and whole < 2400 and whole % 100 < 60
    return 24 < whole < 25_569 and not is_time


def lists_halves_of_sessions(table: Table) -> bool:
    """Whether buy-ins and cash-outs are rows of their own, which would each read as a session."""
    return any(
        _share_named(column, _HALF) > 0.5
        and _share_named(column, _HALF) > _share_named(column, _ALSO_A_FORMAT)
        for column in table.columns
        if column.role in (Role.KIND, Role.EXTRA, Role.NOTES)
        and 2 * column.cells.count("") < len(table)
    )


def _share_named(column: Cells, names: re.Pattern[str]) -> float:
    return contents.share(column, lambda cell: names.fullmatch(key_of(text_of(cell))))
