"""The columns that hold no money: by their header, or by their cells where it has two meanings."""

import datetime as dt
import re
from statistics import median

from django.utils.translation import gettext as _

from sessions_log.reading.cells import words
from sessions_log.reading.cells.amounts import amount_or_none
from sessions_log.reading.cells.text import text_of, word_set
from sessions_log.reading.files.sheet import Cell, column_index
from sessions_log.reading.grid import Cells
from sessions_log.reading.mapping import Reason
from sessions_log.reading.roles import COSTS, MONEY, PAYOUTS, RESULTS, Role
from sessions_log.reading.suggest import looks
from sessions_log.reading.suggest.proposal import Proposal
from sessions_log.reading.vocabulary import DAY_WORDS, HOW_MANY, Meaning, Vague

_LENGTHS = (Role.HOURS, Role.MINUTES, Role.SECONDS)
_NUMERIC: set[Meaning] = {Role.BIG_BLIND, Role.SMALL_BLIND, Role.HANDS, Role.FIELD, Role.PLACE}
_NUMERIC |= {Role.RATE, Role.BREAK, Role.BANKROLL, Role.BOUNTIES, Role.REBUYS_INCLUDED, Role.ADD_ON}
_NUMERIC |= {Role.LOSS, Role.PRIZE, Vague.RESULT, Vague.WINNINGS, Vague.TIPS, Vague.OUTLAY}
_WORDED: set[Meaning] = {Role.VENUE, Role.GAME, Role.KIND, Role.LIVE, Role.NAME, Role.TAGS}
_WORDED |= {Role.ITM, Role.PLAYER, Vague.TYPE, Vague.NAME, Vague.TOURNAMENT}
_LATER = {*MONEY, Role.BANKROLL, Role.PLAYER, Role.REBUYS_INCLUDED, Role.ENTRIES_INCLUDED}
_PLAIN_WORDS = word_set("cash paid entry return price")  # "Paid?" is no amount
_AS_TIMES = dict.fromkeys(word_set("out finish finished saida salida uscita"), Role.END)
_AS_TIMES |= {"in": Role.START, "entrada": Role.START}
_AS_STACKS = {"start": Vague.BEFORE, "end": Vague.AFTER}
_ORDINAL = re.compile(r"\d+ ?(?:st|nd|rd|th|[º°])", re.IGNORECASE)
_RANK = re.compile(r"(?!888)\d")  # 888 is a site
_VARIANT = re.compile(r"\b(?:nlhe?|nl|plo\d?|hold.?em|omaha|texas|stud|razz)\b", re.IGNORECASE)


def settle_dates(proposal: Proposal) -> None:
    """With a tracker's export, all of its columns."""
    for column in proposal.open():
        if proposal.format:
            proposal.settle(column, proposal.format.role_of(column), Reason.TRACKER)
        elif proposal.meaning(column) is column.header.meaning:
            proposal.meanings[column.label] = _as_its_cells_show(column)
    for role in (Role.DATE, Role.START):
        for column in proposal.open(role)[:1]:
            proposal.settle(column, role)
    start = proposal.column(Role.START)
    if not (proposal.column(Role.DATE) or (start and (looks.dated(start) or not start.cells))):
        free = proposal.open(None, Role.NOTES, Role.IGNORE, *set(Vague) - {Vague.STAKE})
        if dates := next(filter(looks.dated, free), None):
            proposal.settle(dates, Role.DATE, Reason.CELLS)


def _as_its_cells_show(column: Cells) -> Meaning:
    """None where the cells belie the header, as amounts under "Room" do."""
    key, meaning = column.header.key, column.header.meaning
    if key in _AS_TIMES and 2 * len(looks.clock_times(column)) > len(column.sample()):
        return _AS_TIMES[key]
    if key in _AS_STACKS and looks.share(column, _is_stack) > 0.3:
        return _AS_STACKS[key]
    if meaning is Vague.RESULT and looks.saying(column, _ORDINAL.match) > 0.5:
        return Role.PLACE
    if key in DAY_WORDS and looks.share(column, looks.is_a_day) <= 0.5:
        return Role.EXTRA
    if not looks.numeric(column):
        wants_numbers = meaning in _NUMERIC or not key
        is_words = key in _PLAIN_WORDS or (wants_numbers and looks.worded(column))
        return None if is_words and not looks.has_amounts(column) else meaning
    amounts = [amount_or_none(cell) or 0 for cell in column.sample()]
    is_label = set(amounts) <= {0, 100, 888_00} or min(amounts) > 99_999_00  # a flag, a site, an id
    is_count = meaning in (Role.PLACE, Role.FIELD, Role.HANDS, Vague.PLACE, Vague.TIME)
    if (
        key in HOW_MANY
        or (meaning in _WORDED and not is_label)
        or (is_count and looks.priced(column))
    ):
        return None
    return meaning


def _is_stack(cell: Cell) -> bool:
    """A number that is no hour, no time such as 1930 and no spreadsheet's date."""
    whole = (amount_or_none(cell) or 0) // 100
    is_time = len(text_of(cell)) == 4 and whole < 2400 and whole % 100 < 60
    return 24 < whole < 25_569 and not is_time


def leave_what_is_beside(proposal: Proposal) -> None:
    """A summary or a second table at the side has headers like the log's, and is no part of it."""
    seen: set[Meaning] = set()
    previous, beyond, second, labelled = -1, False, False, False
    message = _("A second table seems to start here. Move it to a sheet of its own to import it.")
    for column in proposal.grid.columns:
        index, meaning = column_index(column.letter), proposal.meaning(column)
        whole = Role.DATE in seen and not seen.isdisjoint({*RESULTS, *PAYOUTS, Vague.RESULT})
        beyond, previous = beyond or (whole and index > previous + 1), index
        if whole and meaning is Role.DATE and looks.dated(column):
            proposal.notice(column, message)
            second = second or beyond
        unnamed = not any(map(str.isalpha, column.header.key))
        repeats = words.names_total(column.label) or (meaning and meaning in seen)
        is_sparse = 2 * column.cells.count("") > len(column.cells)
        if second or (whole and unnamed and labelled) or (beyond and repeats and is_sparse):
            proposal.settle(column, Role.IGNORE, Reason.BESIDE)
        labelled = (beyond or unnamed) and (labelled or looks.worded(column))
        seen.add(meaning)


def settle_details(proposal: Proposal) -> None:
    # "Total hours" may be a running sum, so any other column comes first.
    for column in sorted(proposal.open(), key=lambda each: "total" in each.header.key):
        role = proposal.meaning(column)
        if isinstance(role, Role) and role not in _LATER and not column.header.running:
            proposal.settle(column, role, Reason.FOLLOWS if role is Role.IGNORE else Reason.HEADER)
    for meaning in Vague:
        for column in proposal.open(meaning):
            if found := _detail(proposal, column):
                proposal.settle(column, found, Reason.CELLS)


def _detail(proposal: Proposal, column: Cells) -> Role | None:
    """The role of a column with a vague header; None leaves it for the later steps."""
    match proposal.meaning(column):
        case Vague.STAKE:
            is_cost = looks.numeric(column) and proposal.meant(*PAYOUTS, Vague.WINNINGS)
            return Role.BUY_IN if is_cost and not proposal.meant(*COSTS) else Role.STAKES
        case Vague.TIME if (times := looks.clock_times(column)) and not proposal.column(Role.START):
            says_half = re.search("(?i)[ap]m", " ".join(map(text_of, column.sample())))
            has_length = proposal.meant(Role.END, Vague.LENGTH, *_LENGTHS)
            if not (says_half or has_length or max(times) >= dt.time(16)):
                proposal.ask(column, Role.START, Role.HOURS)
            return Role.START
        case Vague.TIME | Vague.LENGTH:
            is_spare = proposal.column(*_LENGTHS) or looks.worded(column)
            return Role.EXTRA if is_spare else _length(proposal, column)
        case Vague.TYPE:
            return _type(proposal, column)
        case Vague.TOURNAMENT if looks.saying(column, words.yes_in) > 0.9:
            return Role.IS_TOURNAMENT
        case Vague.TOURNAMENT:
            return Role.NUMBER if looks.numeric(column) else Role.NAME
        case Vague.PLACE:
            return Role.PLACE if looks.saying(column, _RANK.match) > 0.5 else Role.VENUE
        case Vague.ENTRIES if proposal.typical(column) > 5 and proposal.holds_counts(column, 10**6):
            return Role.FIELD
        case Vague.ENTRIES:
            proposal.meanings[column.label] = Role.ENTRIES_INCLUDED
        case Vague.PLAYERS if looks.numeric(column):
            return Role.FIELD if proposal.meant(Role.PLACE, Vague.PLACE) else Role.EXTRA
        case Vague.BB:
            return Role.BIG_BLIND if min(proposal.numbers(column), default=0) > 0 else Role.EXTRA
    return None


def _length(proposal: Proposal, column: Cells) -> Role:
    """The first length and the usual one must agree on the unit."""
    lengths = proposal.numbers(column) or [0]
    first, usual = lengths[0] / 100, median(lengths) / 100
    if first > 16 and 30 <= usual <= 1000:
        return Role.MINUTES
    if max(first, usual) > 16:
        proposal.ask(column, *_LENGTHS)
    return Role.HOURS


def _type(proposal: Proposal, column: Cells) -> Role:
    kinds = looks.saying(column, lambda text: words.kind_in(text) or words.movement_in(text))
    if looks.saying(column, words.live_in) > max(kinds, 0.5):
        return Role.LIVE
    names_games = looks.saying(column, _VARIANT.search) > 0.5 and not proposal.column(Role.GAME)
    if names_games and not looks.saying(column, words.movement_in):
        return Role.GAME  # which is also searched for "MTT" and the like
    if kinds:
        return Role.KIND
    return Role.GAME if re.search("game|^variant$", column.header.key) else Role.EXTRA


def settle_words(proposal: Proposal) -> None:
    """The columns that are left and hold no numbers."""
    for column in proposal.open(Vague.NAME):
        is_event = proposal.column(Role.PLACE, Role.PRIZE, Role.ITM)
        is_event_name = is_event or looks.saying(column, words.kind_in) > 0.3
        proposal.settle(column, Role.NAME if is_event_name else Role.EXTRA, Reason.CELLS)
    for column in proposal.open(Role.PLAYER):
        proposal.settle(column, Role.PLAYER)
    for column in () if proposal.grid.header_row else proposal.open(None):
        for role, meaning_of in (Role.LIVE, words.live_in), (Role.KIND, words.kind_in):
            if looks.saying(column, meaning_of) == 1:
                proposal.settle(column, role, Reason.CELLS)
