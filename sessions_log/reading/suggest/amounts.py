"""Every other column of numbers is accounted for: by its header, the sheet's net or the player."""

import re

from django.utils.translation import gettext as _

from sessions_log.reading.cells import words
from sessions_log.reading.grid import Cells
from sessions_log.reading.mapping import Reason
from sessions_log.reading.roles import COSTS, MOVED, PAYOUTS, Role
from sessions_log.reading.suggest import looks, running
from sessions_log.reading.suggest.arithmetic import Readings, choose
from sessions_log.reading.suggest.proposal import Proposal
from sessions_log.reading.suggest.results import may_be_money
from sessions_log.reading.vocabulary import HOW_MANY, Vague

_AS_NAMED = (*MOVED, Role.STAKING, Role.TICKET, Role.BANKROLL)
_COUNTS = (Role.REBUYS_INCLUDED, Role.ENTRIES_INCLUDED)
_OF_THE_BUY_IN = (Role.FEE, Role.REBUY_COST, Role.ADD_ON, *_COUNTS)
_WON = (Role.NET, Role.GROSS, Vague.RESULT, Vague.WINNINGS, *PAYOUTS)
_REBUYS = re.compile(r"rebuy|reentr|recompra|addon")
_PAID = re.compile(r"buy|bought|reentr|recompra|add|reload|top|invest")
_KNOCKOUTS = re.compile(r"knockout|^p?kos?(?:total)?$")  # beside bounties, their number
_SHARES = re.compile(r"sold|vendid|^cotas?$|swap|staked|backed|myshare|myaction|minhaparte")


def settle(proposal: Proposal) -> None:
    for column in proposal.open(*_AS_NAMED, *_OF_THE_BUY_IN, Role.BOUNTIES):
        role = Role(str(proposal.meaning(column)))
        is_idle = role in _OF_THE_BUY_IN and not _has_price(proposal)
        is_sure = column.header.numbered or (role in _AS_NAMED and not proposal.column(role))
        if is_idle or is_sure or not proposal.numbers(column):
            proposal.settle(column, role)
    for column in proposal.open():
        if column.header.running or _follows(proposal, column):
            is_converted = column.header.currency and not column.header.running
            proposal.settle(column, Role.EXTRA if is_converted else Role.IGNORE, Reason.FOLLOWS)
        elif _is_no_money(proposal, column):
            proposal.settle(column, Role.EXTRA, Reason.NO_MONEY)
            _remark_if_it_counts(proposal, column)
    doubts = {column: _readings(proposal, column) for column in proposal.open()}
    net = proposal.column(Role.NET)
    if net and not proposal.is_chosen(net) and not proposal.column(Role.GROSS):
        may_be_spent = any(Role.EXPENSES in each.roles for each in doubts.values())
        spent = any(map(proposal.numbers, proposal.every(Role.EXPENSES)))
        if spent or (may_be_spent and not proposal.has_both_amounts):
            is_sure = proposal.has_both_amounts or bool(re.search("net|liquido", net.header.key))
            doubts[net] = Readings((Role.NET, Role.GROSS), is_sure)
    choose(proposal, doubts)


def _has_price(proposal: Proposal) -> bool:
    """Whether rebuys and fees can add to the buy-in."""
    return bool(proposal.column(Role.BUY_IN)) and not proposal.column(Role.TOTAL_PAID)


def _is_how_many(proposal: Proposal, column: Cells) -> bool:
    most = 500 if _has_price(proposal) else 60
    return column.header.key in HOW_MANY and proposal.holds_counts(column, most)


def _is_no_money(proposal: Proposal, column: Cells) -> bool:
    if _is_how_many(proposal, column):  # a day's twenty Spins may each have cost the buy-in
        return not _has_price(proposal) or max(proposal.numbers(column), default=0) <= 100
    if _KNOCKOUTS.search(column.header.key) and proposal.meant(Role.BOUNTIES, Role.BOUNTIES_ON_TOP):
        return proposal.holds_counts(column, most=100)
    return proposal.meaning(column) is Vague.BEFORE or not may_be_money(proposal, column)


def _remark_if_it_counts(proposal: Proposal, column: Cells) -> None:
    """A share sold or a rebuy marked "yes" changes what was won, but by no stated amount."""
    key = column.header.key
    said_yes = _REBUYS.match(key) and looks.saying(column, lambda text: words.yes_in(text) or None)
    is_checked = proposal.column(Role.NET, Role.GROSS, Role.STAKING)
    if (said_yes or (_SHARES.search(key) and column.sample())) and not is_checked:
        proposal.notice(column, _("This column is kept in the note, and changes no amount."))


def _follows(proposal: Proposal, column: Cells) -> bool:
    """Whether it numbers the rows, or is other columns summed, repeated or converted."""
    header, values = column.header, proposal.amounts(column)
    if not proposal.numbers(column):
        return False
    if values[1:] and values == list(
        range(start := values[0] or 0, start + 100 * len(values), 100)
    ):
        return not proposal.meaning(column) and (
            column is proposal.grid.columns[0] or len(values) > 4
        )
    net, spent = proposal.column(Role.NET), proposal.column(Role.EXPENSES)
    if header.meaning in _WON and all(
        a == b + abs(c) for a, b, c in proposal.rows(column, net, spent)
    ):
        return True
    payouts, costs = proposal.every(*PAYOUTS)[:1], proposal.every(*COSTS)[:1]
    if running.sums(proposal, column, *payouts, less=costs):
        return True
    return any(
        _repeats(proposal, column, each)
        for each in proposal.every(Role.NET, Role.GROSS) + payouts + costs
    )


def _repeats(proposal: Proposal, column: Cells, other: Cells) -> bool:
    header, summed = column.header, running.sums(proposal, column, other)
    if summed or (summed is None and header.meaning and "total" in header.key):
        return True
    is_alike = header.meaning and other.header.meaning is header.meaning
    if is_alike and header.currency not in ("", other.header.currency or "$"):
        return all(a * b > 0 or a == b for a, b in proposal.rows(column, other))
    # A second buy-in may well equal the first.
    is_won = header.meaning in _WON and proposal.meaning(other) not in COSTS
    return is_won and all(a == b for a, b in proposal.rows(column, other))


def _readings(proposal: Proposal, column: Cells) -> Readings:
    are_counts, in_money = proposal.holds_counts(column), not column.header.unit
    rebuy_costs = proposal.meant(Role.REBUY_COST, Role.REBUY_PRICE)
    priced = [c for c in rebuy_costs if _REBUYS.search(c.header.key) and proposal.numbers(c)]
    match proposal.meaning(column):
        case Role.NET | Role.GROSS if proposal.has_both_amounts:
            return Readings((Role.EXTRA,))
        case meaning if _is_how_many(proposal, column) or (
            meaning is Role.ENTRIES_INCLUDED and are_counts
        ):
            return Readings((Role.ENTRIES_INCLUDED, Role.ENTRY_COUNT))
        case Role.REBUYS_INCLUDED if are_counts:
            others = () if priced else (Role.REBUY_COUNT, Role.REBUY_COST)
            return Readings((Role.REBUYS_INCLUDED, *others))
        case Role.REBUYS_INCLUDED:
            return Readings((Role.REBUY_COST, Role.EXTRA), in_money and not priced)
        case Role.REBUY_COST if column in priced and _may_be_price(proposal, column):
            return Readings((Role.REBUY_COST, Role.REBUY_PRICE))
        case Role.ADD_ON if are_counts:
            return Readings((Role.ADD_ON, Role.ADD_ON_COUNT, Role.EXTRA))
        case Role.REBUY_COST | Role.ADD_ON | Role.FEE as role:
            return Readings((role, Role.EXTRA), in_money)
        case Vague.RAKE:
            return Readings((Role.EXTRA, Role.FEE) if _has_price(proposal) else (Role.EXTRA,))
        case Role.BOUNTIES:
            payout = proposal.column(*PAYOUTS)
            if payout and not are_counts and any(a > b for a, b in proposal.rows(column, payout)):
                return Readings((Role.BOUNTIES_ON_TOP, Role.EXTRA), in_money)
            return Readings((Role.BOUNTIES, Role.BOUNTIES_ON_TOP, Role.EXTRA))
        case Vague.TIPS | Vague.OUTLAY | Role.EXPENSES:
            return Readings((Role.EXTRA, Role.EXPENSES))
        case Role.PRIZE if not proposal.column(Role.PRIZE):
            return Readings((Role.EXTRA, Role.PRIZE, Role.MORE_WON))
    roles = _unknown(proposal, column)
    return Readings((Role.EXTRA, *(role for role in roles if not proposal.is_taken(role))))


def _unknown(proposal: Proposal, column: Cells) -> list[Role]:
    has_payouts = proposal.column(*PAYOUTS)
    if proposal.has_negative(column) and (max(proposal.numbers(column)) > 0 or not has_payouts):
        return [Role.STAKING if has_payouts else Role.MORE_WON, Role.EXPENSES, Role.TRANSFER]
    roles = [Role.EXPENSES, Role.MORE_WON]
    if _has_price(proposal):
        roles.insert(0 if _PAID.search(column.header.key) else 1, Role.REBUY_COST)
        roles += [Role.ENTRY_COUNT, Role.REBUY_COUNT] * proposal.holds_counts(column)
    return roles if proposal.column(*COSTS) else [Role.BUY_IN, *roles]


def _may_be_price(proposal: Proposal, column: Cells) -> bool:
    """Beside a number of rebuys, "Rebuy amount" is that of each or that of all."""
    return "total" not in column.header.key and any(
        price and count != 100
        for counts in filter(proposal.holds_counts, proposal.meant(Role.REBUYS_INCLUDED))
        for price, count in proposal.rows(column, counts)
    )
