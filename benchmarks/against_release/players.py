"""The requests a second that each version's own server answers, as in `hosting.load`."""

from pathlib import Path

from benchmarks.against_release.versions import Version, both
from benchmarks.hosting.diaries import Diary
from benchmarks.hosting.load import HISTORY, drive, players_visit
from benchmarks.scorecard import Scorecard

PLAYERS, SPELLS, SECONDS = 50, 2, 12


class Crowd:
    def __init__(self, version: Version) -> None:
        self.site, self.port = version.site, version.serve().port
        self.site.connect()
        self.diaries = [Diary(number) for number in range(PLAYERS)]
        for diary in self.diaries:
            diary.opening = diary.bankroll(self.port)
        self.requests, self.seconds, self.errors = 0, 0.0, 0

    def play(self) -> None:
        times, errors, seconds = drive(players_visit, self.diaries, [self.port], SECONDS)
        self.requests += sum(map(len, times.values()))
        self.seconds += seconds
        self.errors += len(errors)

    def faults(self) -> int:
        """Wrong answers, and entries that were lost, doubled or half stored."""
        self.site.connect()
        return self.errors + sum(diary.faults(self.port).total() for diary in self.diaries)


def fifty(card: Scorecard, release: Path) -> None:
    """Fifty players at once, at twice the requests a second."""
    with both(release, PLAYERS, HISTORY) as versions:
        crowds = [Crowd(version) for version in versions]
        for crowd in crowds * SPELLS:
            crowd.play()
        faults = [crowd.faults() for crowd in crowds]
    old, new = (crowd.requests / crowd.seconds for crowd in crowds)
    card.table(f"{PLAYERS} players", "0.1.0", "Now", "Quicker", "Target")
    rates = f"{old:.1f}", f"{new:.1f}", f"{new / old:.2f}×"
    card.row("Requests a second", *rates, "2×", met=new >= 2 * old)
    card.row("Errors", *map(str, faults), "", "0", met=not any(faults))
