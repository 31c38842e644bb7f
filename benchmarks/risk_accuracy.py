"""Each risk formula beside a simulation or a numerical solution.

`python -m benchmarks.risk_accuracy`. A simulation must agree within four standard errors.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from calculators.pokermath import downswings, moving_down, risk, tournaments, variance
from calculators.pokermath.checks import Floats
from calculators.pokermath.moving_down import Stake

from .scorecard import Scorecard

RUNS = 200_000
STD_DEV = 90
LADDER = [Stake(0, 8, 90, 0.25), Stake(600, 6, 90, 0.5), Stake(1500, 5, 90, 1)]


def ruined(random: Generator, win_rates: Floats, bankroll: float, steps: Floats) -> Floats:
    """Whether each walk hits zero. Each step's lowest point is drawn too, so none is missed."""
    money, lowest = np.full(RUNS, float(bankroll)), np.full(RUNS, float(bankroll))
    for step in steps:
        change = random.normal(win_rates * step, STD_DEV * math.sqrt(step), RUNS)
        dip = np.sqrt(change**2 + 2 * STD_DEV**2 * step * random.standard_exponential(RUNS))
        lowest = np.minimum(lowest, money + (change - dip) / 2)
        money += change
    return (lowest <= 0).astype(np.float64)


def downswing_by_differences(win_rate: float, depth: float, volume: float) -> float:
    """The distance below the peak, as a chain on a grid, held at 0 and stopped at `depth`."""
    cells = 1000
    gap = depth / cells
    spread, drift = STD_DEV**2 / 2 / gap**2, win_rate / 2 / gap
    moves = np.diag(np.full(cells, -2 * spread))
    moves += (spread - drift) * np.eye(cells, k=1) + (spread + drift) * np.eye(cells, k=-1)
    moves[0, 1] = 2 * spread
    # Crank-Nicolson over 2²⁰ steps, by repeated squaring.
    half = moves * volume / 2**21
    step = np.linalg.solve(np.eye(cells) - half, np.eye(cells) + half)
    return float(1 - np.linalg.matrix_power(step, 2**20)[0].sum())


def ladder_by_differences(bankroll: int) -> float:
    """Solves σ²u″ ÷ 2 + μu′ = 0 on a grid, with u = 1 at no money and 0 very far above."""
    gap = 0.25
    money = np.arange(gap, 40_000, gap)

    def decay(side: float) -> Floats:
        rung = np.searchsorted([stake.start for stake in LADDER], money + side) - 1
        return np.array([2 * s.win_rate / s.std_dev**2 / s.big_blind for s in LADDER])[rung]

    slopes = np.cumprod(np.append(1, (2 - decay(-0.1) * gap) / (2 + decay(0.1) * gap)))
    return float(slopes[int(bankroll / gap) :].sum() / slopes.sum())


def tournament_ruin(random: Generator, entry: tournaments.Results, bankroll: float) -> Floats:
    """Whether each player goes broke before reaching a bankroll with a risk under 1 in 100,000."""
    money, safe = np.full(RUNS // 10, float(bankroll)), entry.bankroll_for_risk(1e-5)
    while (playing := np.flatnonzero((money > 0) & (money < safe))).size:
        nets = random.choice(entry.nets, (len(playing), 100), p=entry.chances)
        paths = money[playing, None] + nets.cumsum(axis=1)
        money[playing] = np.where(paths.min(axis=1) <= 0, 0, paths[:, -1])
    return (money <= 0).astype(np.float64)


def logged_downswings(random: Generator) -> Floats:
    """Whether 200 sessions of 500 hands show a fall of 2,000."""
    curves = random.normal(25, STD_DEV * math.sqrt(5), (RUNS // 10, 200)).cumsum(axis=1)
    falls = np.maximum.accumulate(curves.clip(min=0), axis=1) - curves
    deep: Floats = (falls.max(axis=1) >= 2000).astype(np.float64)
    return deep


def simulations(row: Callable[[str, float, Floats], None]) -> None:
    random = np.random.default_rng(5)
    winner, for_ever, some = np.full(RUNS, 5.0), np.geomspace(1, 1e12, 100), np.full(50, 20.0)
    row("Ruin", risk.risk_of_ruin(5, 90, 2000), ruined(random, winner, 2000, for_ever))
    needed = risk.bankroll_for_risk(5, 90, 0.05)
    row("Ruin at the bankroll for 5%", 0.05, ruined(random, winner, needed, for_ever))
    for rate in (5, -2):
        outcomes = ruined(random, np.full(RUNS, float(rate)), 2000, some)
        row(f"Ruin within 1,000, μ = {rate}", risk.risk_within(rate, 90, 2000, 1000), outcomes)
    doubtful = random.normal(5, 90 / math.sqrt(500), RUNS)
    outcomes = ruined(random, doubtful, 2000, for_ever)
    row("Ruin given a sample of 500", risk.risk_given_sample(5, 90, 2000, 500), outcomes)
    cautious = risk.bankroll_given_sample(5, 90, 0.15, 500) or 0
    row("The same, at the bankroll for 15%", 0.15, ruined(random, doubtful, cautious, for_ever))
    totals = sum(random.normal(5 * step, 90 * math.sqrt(step), RUNS) for step in some)
    row(
        "Behind after 1,000",
        variance.chance_behind(5, 90, 1000),
        np.where(np.array(totals) < 0, 1.0, 0.0),
    )
    logged = downswings.chance(5, 90, 2000, 1000, 200)
    row("Downswing of 2,000 in a log of 200 sessions", logged, logged_downswings(random))
    small = tournaments.Results.of([3.05, 1.43, 0.62, -1], [0.14, 0.13, 0.12, 0.61])
    row("Sit-and-go, 40 buy-ins", small.risk_of_ruin(40), tournament_ruin(random, small, 40))
    large = tournaments.results(1000, 0.3, 10, 1)
    outcomes = tournament_ruin(random, large, 150)
    row("1,000 players, ROI 30%, 150 buy-ins", large.risk_of_ruin(150), outcomes)


def main() -> None:
    card = Scorecard()

    def simulated(name: str, formula: float, outcomes: Floats) -> None:
        mean, error = outcomes.mean(), outcomes.std() / math.sqrt(len(outcomes))
        met = abs(formula - mean) <= 4 * error
        card.row(name, f"{formula:.4f}", f"{mean:.4f} ± {error:.4f}", met=met)

    def solved(name: str, formula: float, solution: float) -> None:
        met = math.isclose(formula, solution, rel_tol=1e-4)
        card.row(name, f"{formula:.6f}", f"{solution:.6f}", met=met)

    card.table("Chance of", "Formula", "Simulation ± standard error")
    simulations(simulated)
    card.table("Chance of", "Formula", "Finite differences")
    for rate, depth, volume in [(5, 2000, 1000), (5, 4000, 1000), (-2, 3000, 500), (-30, 3000, 90)]:
        solved(
            f"Downswing of {depth:,} within {volume:,}, μ = {rate}",
            risk.downswing_chance(rate, STD_DEV, depth, volume),
            downswing_by_differences(rate, depth, volume),
        )
    for bankroll in (500, 2000):
        formula = moving_down.ladder_risk(LADDER, bankroll).moving_down
        solved(f"Ruin moving down from {bankroll:,}", formula, ladder_by_differences(bankroll))
    card.finish()


if __name__ == "__main__":
    main()
