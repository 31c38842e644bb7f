"""The leak test as the reports page runs it: `python -m benchmarks.call_outs`

The demo player's sessions are read and split by the page's own code. Their results are then drawn
afresh for each simulated player. The exit status is 1 if a target is missed.
"""

import argparse
from functools import partial

import numpy as np
from numpy.random import Generator

from . import demo_site, players
from .calibration import entry, share, shortfall
from .scorecard import Scorecard

SESSIONS = 600


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    count, card = parser.parse_args().players, Scorecard()
    demo_site.start()
    demo_site.demo_player(SESSIONS)

    from accounts.models import Player
    from sessions_log.forms.filters import FilterForm
    from sessions_log.reports.findings import ReportFindings

    def leak_reported(findings: ReportFindings, planted: bool, random: Generator) -> bool:
        played, times = findings.career.played, findings.splits["time"]
        hours = played.seconds / 3600 * (played.big_blind > 0)
        blinds = players.WIN_RATE * hours + players.cash_luck(random, hours)
        if planted:
            late = times.in_any([times.values.index("night")], len(played)).astype(np.float64)
            blinds -= shortfall(late, hours, players.STD_DEV)
        played.own_result[:] = blinds * played.big_blind
        for at in np.flatnonzero(played.tournament):
            results = entry(int(played.field_size[at]) or 100, 0.2, 10, 1)
            nets = players.tournament_nets(random, results, played.entries[at])
            played.cash_out[at] = played.buy_in[at] * (1 + nets.mean())
        vars(findings).pop("leaks", None)
        return any(not planted or leak.value == "night" for leak in findings.leaks.found)

    card.table("Player", "No leak, told of one", "Late nights leak, found", "Targets")
    for name, query in {"Cash games": {"kind": "cash"}, "Cash games and tournaments": {}}.items():
        findings = ReportFindings(FilterForm(query, Player.objects.get()))
        (alarmed,), (found,) = (
            share(partial(leak_reported, findings, each), count) for each in (False, True)
        )
        rates = f"{alarmed:.1%}", f"{found:.1%}"
        card.row(name, *rates, "at most 6%, at least 70%", met=alarmed <= 0.06 and found >= 0.7)
    card.finish()


if __name__ == "__main__":
    main()
