"""Which groups of sessions do worse than the rest by more than luck explains.

Among dozens of groups, some always look bad. So each group's shortfall is judged against the
worst shortfall in any group of a log whose results were shuffled: a max-statistic permutation
test. docs/maths.md explains the score and the route taken for long logs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import checks
from .checks import Floats, Numbers
from .evidence import MAX_GROUPS, MIN_SESSIONS
from .shortfalls import Members, observed, worst_in_the_limit, worst_when_shuffled

MIN_GROUP = 10  # sessions in a group, and outside it
MAX_COMPARED = 500  # groups; the largest are kept
MAX_SHUFFLED = 1500  # sessions; a longer log needs only the shuffles' Gaussian limit
SEED = 52


@dataclass(frozen=True)
class Grouping:
    """One way to split the log: each session's group from 0, or −1 for none.

    Where a session can be in several groups, as with tags, `groups` has an item for each
    membership and `sessions` gives each item's session.
    """

    groups: Numbers
    sessions: Numbers | None = None


@dataclass(frozen=True)
class Leak:
    grouping: int  # its position among those given
    group: int
    score: float  # standard errors below the other sessions
    p_value: float  # the chance that luck alone gives any group a score this bad


@dataclass(frozen=True)
class Findings:
    compared: int  # groups with enough sessions to be tested
    leaks: list[Leak]  # the worst first


def find(
    results: Numbers,
    volumes: Numbers,
    groupings: Sequence[Grouping],
    spreads: Numbers | None = None,
    level: float = 0.05,
) -> Findings:
    """The leaks across all groupings. `level` is the chance of a false alarm in a log with none.

    Results must be comparable across stakes: big blinds over each session's own hours, or buy-ins
    over entries. A session with no volume is left out. `spreads` gives each session's expected
    deviation for a unit of volume, such as `evidence.tournament_spreads`; luck is then never taken
    to be milder than that. Do not group by something that the result causes, like how long a
    tournament lasted.
    """
    nets, played = checks.numbers("results", results), checks.amounts("volumes", volumes)
    spread = np.ones(len(nets)) if spreads is None else checks.amounts("spreads", spreads)
    checks.same_length("volumes", played, len(nets))
    checks.same_length("spreads", spread, len(nets))
    checks.positive("spreads", spread.min(initial=1))
    level = checks.chance("level", level)
    counted = played > 0
    members = _members(groupings, counted)
    names = [(at, group) for at, each in members.items() for group in each.compared.tolist()]
    if not names:
        return Findings(0, [])

    # Scaled to equal variance, a session is its weight times the overall rate, plus luck.
    weights = np.sqrt(played[counted]) / spread[counted]
    scaled = nets[counted] / np.sqrt(played[counted]) / spread[counted]
    weights /= np.linalg.norm(weights)
    luck = scaled - (weights @ scaled) * weights
    if np.linalg.norm(luck) <= 1e-9 * np.linalg.norm(scaled):
        return Findings(len(names), [])
    least_variance = 0 if spreads is None else 1 / float(luck @ luck)
    luck /= np.linalg.norm(luck)

    tested = list(members.values())
    scores = observed(tested, weights, luck, least_variance)
    random = np.random.default_rng(SEED)
    p_values = _p_values(scores, worst_in_the_limit(tested, weights, random, scores.max(), level))
    # Shuffling assumes that all sessions share one distribution, and the Gaussian limit assumes
    # large groups. Either can fail in a short log, so a leak there has to pass both.
    if len(luck) <= MAX_SHUFFLED and p_values.min() <= level:
        shuffled = worst_when_shuffled(tested, weights, luck, least_variance, random)
        p_values = np.maximum(p_values, _p_values(scores, shuffled))
    leaks = [
        Leak(grouping, group, score, p_value)
        for (grouping, group), score, p_value in zip(
            names, scores.tolist(), p_values.tolist(), strict=True
        )
        if p_value <= level and score > 0
    ]
    leaks.sort(key=lambda leak: -leak.score)
    return Findings(len(names), leaks)


def _p_values(scores: Floats, worst: NDArray[Any]) -> Floats:
    # The margin counts a shuffle that ties within rounding error as being as bad as the log.
    as_bad = len(worst) - np.searchsorted(np.sort(worst), scores - 1e-4)
    return (1.0 + as_bad) / (1 + len(worst))


def _members(groupings: Sequence[Grouping], counted: NDArray[np.bool_]) -> dict[int, Members]:
    """The groupings with a group to compare, by position. Counted sessions are renumbered."""
    total = int(np.count_nonzero(counted))
    # The extra last item maps an index of −1 (no session) to −1.
    renumbered = np.append(np.where(counted, np.cumsum(counted) - 1, -1), -1)
    found = []
    for grouping in groupings:
        sessions = renumbered[:-1]
        if grouping.sessions is not None:
            listed = len(grouping.sessions)
            sessions = renumbered[
                checks.labels("sessions", grouping.sessions, listed, len(counted))
            ]
        groups = checks.labels("groups", grouping.groups, len(sessions), MAX_GROUPS)
        kept = (sessions >= 0) & (groups >= 0)
        if not kept.all():
            sessions, groups = sessions[kept], groups[kept]
        sizes = np.bincount(groups)
        sizes[(sizes < MIN_GROUP) | (total - sizes < MIN_GROUP)] = 0
        found.append((sessions, groups, sizes))
    if total < MIN_SESSIONS or not found:
        return {}
    every_size = np.concatenate([sizes for _, _, sizes in found])
    chosen = np.zeros(len(every_size), dtype=bool)
    chosen[np.argsort(-every_size, kind="stable")[:MAX_COMPARED]] = True
    cuts = np.cumsum([len(sizes) for _, _, sizes in found])[:-1]
    picks = np.split(chosen & (every_size > 0), cuts)
    return {
        at: Members(sessions, groups, np.flatnonzero(pick))
        for at, ((sessions, groups, _), pick) in enumerate(zip(found, picks, strict=True))
        if pick.any()
    }
