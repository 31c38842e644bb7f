"""Try each way to read the columns in doubt against the sheet's own net."""

from itertools import islice, product
from math import prod
from typing import NamedTuple

from sessions_log.reading.apply import money
from sessions_log.reading.grid import Cells, Grid
from sessions_log.reading.mapping import Mapping, Reason
from sessions_log.reading.roles import Role
from sessions_log.reading.suggest.proposal import Proposal
from sessions_log.reading.table import Table

_ROWS_TRIED = 60  # for each column in doubt
_MOST_TRIALS = 500


class Readings(NamedTuple):
    roles: tuple[Role, ...]  # the likeliest first
    is_named: bool = False  # its header means the first, unless the sheet's net shows another


class Trial(NamedTuple):
    roles: dict[str, Role]
    fits: frozenset[int]  # the rows that come to the sheet's own net
    nets: tuple[int | None, ...]


def choose(proposal: Proposal, doubts: dict[Cells, Readings]) -> None:
    """Keep the readings that no other outdoes in fitting rows. Ask where they give other nets."""
    grid, options = _telling_rows(proposal, doubts), [each.roles for each in doubts.values()]
    tries_all = prod(map(len, options)) <= _MOST_TRIALS
    labels = [column.label for column in doubts]
    trials = [
        _trial(proposal, grid, dict(zip(labels, roles, strict=True)))
        for roles in islice(product(*options), None if tries_all else 1)
    ]
    best = [each for each in trials if not any(each.fits < other.fits for other in trials)]
    for column, (roles, is_named) in doubts.items():
        label, was = column.label, proposal.reasons.get(column.label)
        nets = {role: {each.nets for each in best if each.roles[label] is role} for role in roles}
        left = [role for role in roles if nets[role]]
        stands = is_named and left[0] is roles[0] and len({each.fits for each in best}) == 1
        was_tried = tries_all or len(best[0].fits) == len(grid)
        proposal.reopen(column)
        if stands or was is Reason.IN_DOUBT or len(roles) == 1:
            proposal.settle(column, roles[0], was or Reason.HEADER)
        elif was_tried and all(nets[role] == nets[left[0]] for role in left):
            reason = (was or Reason.SAME_NET) if len(left) == len(roles) else Reason.ADDS_UP
            proposal.settle(column, left[0], reason)
        else:
            proposal.ask(column, *roles, meanwhile=Role.GROSS if was else left[0])
        best = [each for each in best if each.roles[label] is proposal.roles[label]] or best


def _telling_rows(proposal: Proposal, doubts: dict[Cells, Readings]) -> Grid:
    """The first in which each column has an amount, with a net of their own and without."""
    stated, rows = proposal.amounts(proposal.column(Role.NET, Role.GROSS)), set[int]()
    for column in [*doubts, *proposal.every(Role.EXPENSES)] if doubts else ():
        filled = [index for index, amount in enumerate(proposal.amounts(column)) if amount]
        for blank in (True, False):
            rows.update(islice((at for at in filled if (stated[at] is None) is blank), _ROWS_TRIED))
    return proposal.grid.excerpt(sorted(rows))


def _trial(proposal: Proposal, grid: Grid, roles: dict[str, Role]) -> Trial:
    table = Table(Mapping(grid, proposal.roles | roles, proposal.notation), proposal.options)
    columns = money.costs(table), money.payouts(table), money.stated_results(table)
    others = money.outflows(table, Role.EXPENSES), table.amounts(table.column(Role.STAKING))
    fits, nets = set(), []
    for index, (cost, payout, stated, spent, staked) in enumerate(
        zip(*columns, *others, strict=True)
    ):
        added = None if cost is None else (payout or 0) - cost
        if stated is not None and stated == added:
            fits.add(index)
        result = stated if added is None or (payout is None and stated is not None) else added
        nets.append(None if result is None else result - (spent or 0) + (staked or 0))
    return Trial(roles, frozenset(fits), tuple(nets))
