"""The pages, given the calibration benchmark's own players, compute what it measured."""

import numpy as np
import pytest

from benchmarks import calibration, players
from calculators.pokermath import evidence, leaks
from tests.pages import figure, text_of
from tests.reports.careers import day, on_the_clock, opened, save

CASH_LOGS = {
    "one stake": lambda random: players.cash_log(random, 100, calibration.ONE_STAKE),
    "mixed stakes": lambda random: players.cash_log(random, 100, calibration.MIXED_STAKES),
    "four tables": lambda random: players.multi_table_log(random, 100),
}


@pytest.fixture
def random():
    return np.random.default_rng(2026)


def figures(estimate):
    return estimate.low, estimate.high, estimate.winner_chance, estimate.volume_needed


def shown(site):
    """The estimate on the dashboard, and that in the one row of a report."""
    [verdict] = site.get("/").context["verdicts"]
    [line] = site.get("/reports/?by=where").context["lines"]
    in_report = line.figures.cash.estimate or line.figures.roi.estimate
    return figures(verdict.ranges[0].measure.estimate), figures(in_report)


@pytest.mark.parametrize("kind", CASH_LOGS)
def test_cash_ranges(site, log, random, kind):
    made = CASH_LOGS[kind](random)
    rows = zip(made.starts, made.ends, made.results, strict=True)
    save(log, (on_the_clock(start, end, result=round(100 * net)) for start, end, net in rows))
    calibrated = evidence.rate(made.results, made.hours, evidence.blocks(made.starts, made.ends))

    for estimate in shown(site):
        assert estimate == pytest.approx(figures(calibrated), rel=1e-3)  # cents and whole seconds


def test_tournament_ranges(site, log, random):
    costs = random.choice([11, 22, 109], 500)
    returns = costs * (
        1 + players.tournament_nets(random, calibration.entry(1000, 0.2, 10, 1), 500)
    )
    event = {"kind": "tournament", "field_size": 1000}
    money = zip(costs.tolist(), returns, strict=True)
    save(log, (event | {"buy_in": 100 * a, "cash_out": round(100 * b)} for a, b in money))

    for estimate in shown(site):
        assert estimate == pytest.approx(
            figures(evidence.roi(costs, returns, np.full(500, 1000))), rel=1e-3
        )


def play_cash(log, random, leak):
    """300 sessions at two stakes, one a day. With `leak`, late nights lose four errors."""
    hours, start = players.session_hours(random, 300), random.choice([9, 14, 19, 23], 300)
    blinds = players.WIN_RATE * hours + players.cash_luck(random, hours)
    blinds -= leak * calibration.shortfall(1.0 * (start == 23), hours, players.STD_DEV)
    big_blind, venue = random.choice([1, 10], 300), random.integers(4, size=300)
    drafts = [
        on_the_clock(
            24 * at + start[at],
            24 * at + start[at] + hours[at],
            result=round(100 * blinds[at] * big_blind[at]),
            big_blind=100 * int(big_blind[at]),
            stakes=f"NL{big_blind[at]}00",
            venue=f"Club {venue[at]}",
        )
        for at in range(300)
    ]
    save(log, drafts)
    days = [day(at) for at in range(300)]
    groups = [
        big_blind,
        venue,
        [each.weekday() for each in days],
        start,
        np.minimum(hours // 2, 4).astype(int),
        [each.month for each in days],
    ]
    return leaks.find(blinds, hours, [leaks.Grouping(np.array(each)) for each in groups]), start


def test_a_planted_leak_is_called_out_with_the_calibrated_score(site, log, random):
    calibrated, start = play_cash(log, random, leak=1.5)
    page = site.get("/reports/?by=time")
    findings = page.context["findings"]

    assert findings.leaks.compared == calibrated.compared
    assert [leak.score for leak in findings.leaks.found] == pytest.approx(
        [leak.score for leak in calibrated.leaks], rel=1e-3
    )
    assert f"Time of day: Late night (22–6) In {sum(start == 23)} cash sessions" in text_of(page)
    assert [line.label for line in page.context["lines"] if line.is_leak] == ["Late night (22–6)"]
    assert len(opened(site, findings.call_outs()[0].link)) == sum(start == 23)


def test_stopping_the_draws_early_changes_no_finding(random, monkeypatch):
    groupings = [leaks.Grouping(random.integers(count, size=200)) for count in (2, 4, 7)]
    logs = [
        random.normal(size=200) - gap * (groupings[0].groups == 0)
        for gap in np.linspace(0, 0.8, 30)
    ]

    def findings():
        return [leaks.find(results, np.ones(200), groupings) for results in logs]

    early, in_full = findings(), leaks.worst_in_the_limit
    monkeypatch.setattr(leaks, "worst_in_the_limit", lambda *given: in_full(*given[:3]))

    assert {bool(each.leaks) for each in early} == {True, False}
    assert early == findings()


def test_noise_is_not_called_out(site, log, random):
    calibrated, _ = play_cash(log, random, leak=0)

    assert f"None found in {calibrated.compared} comparisons" in figure(
        site.get("/reports/"), "leaks"
    )


def test_a_deep_run_is_not_a_leak_in_short_tournaments(site, log, random):
    nets = players.tournament_nets(random, calibration.entry(9, 0.05, 10, 1), 400)
    event = {"kind": "tournament", "field_size": 9, "buy_in": 11_00}
    save(
        log,
        (
            event | {"cash_out": round(11_00 * (1 + net)), "duration": 9000 if net > 0 else 1800}
            for net in nets
        ),
    )

    assert "None found" in figure(site.get("/reports/?by=length"), "leaks")


def test_a_tournament_leak_has_the_calibrated_score(site, log, random):
    venue, costs = np.arange(600) % 2, random.choice([11, 14], 600)
    draws = [
        players.tournament_nets(random, calibration.entry(9, roi, 10, 1), 600)
        for roi in (-0.5, 0.3)
    ]
    nets = np.choose(venue, draws)
    event = {"kind": "tournament", "field_size": 9, "date": day(0)}
    save(
        log,
        (
            event
            | {"venue": "AB"[at], "buy_in": 100 * cost, "cash_out": round(100 * cost * (1 + net))}
            for at, cost, net in zip(venue, costs.tolist(), nets, strict=True)
        ),
    )
    spreads = evidence.tournament_spreads(np.full(600, 9))
    [calibrated] = leaks.find(nets, np.ones(600), [leaks.Grouping(venue)], spreads).leaks
    [leak] = site.get("/reports/").context["findings"].leaks.found

    assert (leak.value, leak.score) == ("A", pytest.approx(calibrated.score, rel=1e-3))
    assert leak.rate == pytest.approx(nets[venue == 0].mean(), rel=1e-3)
