"""Which columns give each row's result: a buy-in and a cash-out, or a net.

Evidence for one reading settles a column. None, or evidence for two, makes it a question. So a
longer sheet can raise a question, but does not turn an earlier row into something else unasked.
"""

from itertools import permutations

from django.utils.translation import gettext as _

from sessions_log.reading.cells import words
from sessions_log.reading.cells.text import text_of, word_set
from sessions_log.reading.grid import Cells
from sessions_log.reading.mapping import Reason
from sessions_log.reading.roles import COSTS, MOVED, PAYOUTS, RESULTS, RUNNING, TRANSFERS, Role
from sessions_log.reading.suggest import looks, running
from sessions_log.reading.suggest.proposal import Proposal
from sessions_log.reading.vocabulary import NOT_MONEY, Vague

_NAMED = (*COSTS, *PAYOUTS, Role.NET, Role.GROSS, Role.LOSS)
_NETS = (Role.NET, Vague.RESULT, Vague.WINNINGS)
_STACKS = word_set("endingstack endstack finalstack stackfinal")
_HOW_OFTEN = word_set("wins losses cashes")
_ROWS_TRIED, _COLUMNS_TRIED = 200, 10


def may_be_money(proposal: Proposal, column: Cells) -> bool:
    """Any column of numbers may, unless its header says that it counts something else."""
    header, cost = column.header, proposal.column(*COSTS)
    if not proposal.numbers(column) or header.is_others_money:
        return False
    if header.unit == "chips":  # a tournament's are many times its buy-in
        return not cost or proposal.typical(column) <= 10 * abs(proposal.typical(cost))
    return looks.priced(column) or not (header.unit in NOT_MONEY or header.measures)


def settle_outcome(proposal: Proposal) -> None:
    """Some sheets write results with no sign, and say in another column which were lost."""
    net = next(filter(proposal.numbers, proposal.meant(*_NETS, Role.GROSS)), None)
    for column in proposal.open(None, Vague.TYPE, Role.NOTES):
        reader = words.outcome_reader(column.header.key)
        if column.header.meaning is Vague.RESULT and looks.saying(column, reader) > 0.5:
            proposal.settle(column, Role.OUTCOME, Reason.CELLS)
        if not net or proposal.meant(Role.OUTCOME, Role.LOSS, *PAYOUTS) or looks.numeric(column):
            continue
        said = {cell: reader(text_of(cell)) for cell in column.distinct[:50] if cell != ""}
        unknown = list(said.values()).count(None)
        if unknown and (True not in said.values() or 2 * unknown > len(said)):
            continue
        rows = zip(column.cells, proposal.rows(net), strict=True)
        if any(said.get(cell) is False and amount > 0 for cell, (amount,) in rows):
            if proposal.has_negative(net):
                proposal.ask(column, Role.OUTCOME, Role.EXTRA)
            proposal.settle(column, Role.OUTCOME, Reason.CELLS)


def settle(proposal: Proposal) -> None:
    named = proposal.open(*_NAMED, *_NETS)
    all_in_chips = all(each.header.unit == "chips" for each in named)  # as in a club's sheet
    for column in named:
        if column.header.unit in NOT_MONEY or (column.header.unit == "chips" and not all_in_chips):
            proposal.meanings[column.label] = None
        elif column.header.key == "cash" and not proposal.meant(*COSTS):
            proposal.meanings[column.label] = Vague.RESULT  # beside a column for tournaments
    # "Total profit" may be a running sum, so any other result comes first.
    totals = [each for each in proposal.open(Role.NET) if "total" in each.header.key]
    for column in sorted(proposal.open(*_NAMED), key=lambda each: bool(each.header.unit)):
        if column not in totals:
            _settle_named(proposal, column)
    _settle_by_arithmetic(proposal)
    for column in proposal.open(Vague.WINNINGS) + proposal.open(Vague.RESULT):
        _settle_vague(proposal, column)
    for column in totals:
        _settle_named(proposal, column)
    before, after = proposal.open(Vague.BEFORE), proposal.open(Vague.AFTER)
    if before and after and not proposal.column(*COSTS, *PAYOUTS, *RESULTS):
        proposal.settle(before[0], Role.BUY_IN)
        proposal.settle(after[0], Role.CASH_OUT)
    proposal.meanings |= {each.label: Role.BANKROLL for each in after}
    if not _is_whole(proposal):
        _ask_for_results(proposal)


def _is_whole(proposal: Proposal) -> bool:
    return bool(proposal.column(*RESULTS)) or proposal.has_both_amounts


def _settle_named(proposal: Proposal, column: Cells) -> None:
    """A column that stays open here is one of the other amounts."""
    role, key = proposal.meaning(column), column.header.key
    assert isinstance(role, Role)
    if key.endswith("buyins") and proposal.numbers(column) and proposal.holds_counts(column, 5):
        proposal.meanings[column.label] = Role.ENTRIES_INCLUDED
    elif holder := proposal.column(role):
        if proposal.is_chosen(holder):
            proposal.settle(column, Role.EXTRA, Reason.TAKEN)
    elif key in _STACKS and any(_rivals(proposal, column, c) for c in proposal.meant(Role.PRIZE)):
        proposal.settle(column, Role.EXTRA, Reason.NO_MONEY)  # a tournament's chips
    elif not (role is Role.PRIZE and _may_be_pool(proposal, column)):
        _settle_in_money(proposal, column, role, Reason.HEADER)


def _settle_in_money(proposal: Proposal, column: Cells, role: Role, reason: Reason) -> None:
    """Unless it may count points, or how many times the player won."""
    may_count = (
        column.header.key in _HOW_OFTEN
        and proposal.numbers(column)
        and proposal.holds_counts(column, 30)
    )
    if (may_count or column.header.unit not in ("", "chips")) and not looks.priced(column):
        proposal.ask(column, role, Role.EXTRA)
    proposal.settle(column, role, reason)


def _rivals(proposal: Proposal, one: Cells, other: Cells) -> bool:
    return any(a and b and a != b for a, b in proposal.rows(one, other))


def _may_be_pool(proposal: Proposal, prize: Cells) -> bool:
    """A prize stands in for a cash-out of 0, unless it also rivals one or is never missing."""
    for column in proposal.meant(Role.CASH_OUT):
        if column.header.key not in _STACKS:
            won, out = proposal.amounts(prize), proposal.amounts(column)
            return (all(won) and None not in out and won != out) or _rivals(proposal, prize, column)
    return False


def _settle_by_arithmetic(proposal: Proposal) -> None:
    """Under any headers, a buy-in, a cash-out and a net show by adding up."""
    known = {Role.BUY_IN: proposal.column(*COSTS), Role.CASH_OUT: proposal.column(*PAYOUTS)}
    known[Role.NET] = proposal.column(Role.NET)
    missing = [role for role, column in known.items() if not column]
    free = proposal.open(None, *_NETS, *[Role.DEPOSIT, Role.WITHDRAWAL] * bool(known[Role.NET]))
    free = [each for each in free if may_be_money(proposal, each)][:_COLUMNS_TRIED]
    for tried in permutations(free, len(missing)):
        cost, payout, net = (known | dict(zip(missing, tried, strict=True))).values()
        rows = zip(
            proposal.rows(cost, payout, first=_ROWS_TRIED),
            proposal.amounts(net, _ROWS_TRIED),
            strict=True,
        )
        stated = [(a, b, c) for (a, b), c in rows if c is not None]
        if not any(a for a, _b, _c in stated) or any(
            b - a != c or min(a, b) < 0 for a, b, c in stated
        ):
            continue
        # With no loss, a net cannot be told from a buy-in, and one row may be chance.
        is_named = net and proposal.meaning(net) in (Role.NET, Vague.RESULT)
        if is_named or (stated[1:] and any(c < 0 for _a, _b, c in stated)):
            for column, role in zip(tried, missing, strict=True):
                is_prize = role is Role.CASH_OUT and proposal.meaning(column) in _NETS
                proposal.settle(column, Role.PRIZE if is_prize else role, Reason.ADDS_UP)
            return


def _settle_vague(proposal: Proposal, column: Cells) -> None:
    """A column of "Winnings" is the net in one sheet, and the payout in another."""
    cost, net = proposal.column(*COSTS), proposal.column(Role.NET)
    lost, may_be_prize = proposal.has_negative(column), proposal.meaning(column) is Vague.WINNINGS
    if cost and not proposal.column(*PAYOUTS, Role.LOSS, Role.OUTCOME):
        paid_nothing = may_be_prize and any(a and not b for a, b in proposal.rows(cost, column))
        if may_be_prize and not lost and (net or paid_nothing):
            _settle_in_money(proposal, column, Role.PRIZE, Reason.CELLS)
        elif not net and lost and not paid_nothing:
            _settle_in_money(proposal, column, Role.NET, Reason.CELLS)
        elif not net:
            proposal.ask(column, Role.NET, Role.PRIZE)
    elif proposal.is_chosen(net) or (not net and (lost or not proposal.has_both_amounts)):
        _settle_in_money(proposal, column, Role.NET, Reason.HEADER)


def _ask_for_results(proposal: Proposal) -> None:
    cost, payout = proposal.column(*COSTS), proposal.column(*PAYOUTS)
    numeric = list(filter(looks.numeric, proposal.open()))
    sums = [each for each in numeric if each.header.running]
    if len(sums) == 1 and not (cost or payout) and running.says_profit(sums[0]):
        return proposal.settle(sums[0], Role.RUNNING_NET)
    unknown = [c for c in proposal.open(None, *_NAMED, *_NETS) if may_be_money(proposal, c)]
    moves = proposal.meant(*MOVED) and not (cost or payout or unknown or sums)
    bankrolls = [each for each in numeric if proposal.meaning(each) is Role.BANKROLL]
    moved = list(proposal.rows(None, *proposal.meant(*TRANSFERS)))
    if moves and (not bankrolls or all(map(any, moved[1:]))):
        return None  # the table only moves money
    missing = [Role.CASH_OUT] * (not payout) + [Role.BUY_IN] * (not cost)
    missing.insert(bool(cost or payout), Role.NET)
    for column in unknown or sums or bankrolls or numeric:
        own = proposal.meaning(column)
        if column in sums or own is Role.BANKROLL:
            roles = [Role.RUNNING_NET if column in sums else Role.BALANCE, *RUNNING, *missing]
        elif unknown[1:]:
            roles = [_likeliest(proposal, column), *missing, Role.EXPENSES, Role.MORE_WON]
            roles += [Role.REBUY_COST] * (column is not unknown[0] or bool(cost))
        else:
            roles = [*missing, *RUNNING * (not (cost or payout))]
        proposal.ask(column, *roles, own if isinstance(own, Role) else Role.EXTRA, Role.EXTRA)
    if not _is_whole(proposal):
        message = _("No result was found. A log needs a buy-in and a cash-out, or a result.")
        proposal.leave_out_table(message)
    return None


def _likeliest(proposal: Proposal, column: Cells) -> Role:
    """Among several unknown columns, so that there is a net to show beside the others' choices."""
    if _is_whole(proposal):
        is_another_result = proposal.has_negative(column) and not words.names_total(column.label)
        return Role.MORE_WON if is_another_result and not proposal.has_both_amounts else Role.EXTRA
    if proposal.has_negative(column):
        return Role.NET
    return Role.CASH_OUT if proposal.column(*COSTS) else Role.BUY_IN
