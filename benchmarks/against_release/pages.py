"""The processor time of single pages, and the dashboard's size."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks import demo_site
from benchmarks.against_release.versions import both
from benchmarks.hosting.browsers import cents_in
from benchmarks.hosting.sites import new_site
from benchmarks.pages import MOST_BYTES, files_sent
from benchmarks.scorecard import Scorecard, milliseconds

USUAL, LONG = 300, 100_000


class Page(NamedTuple):
    call: tuple[str, ...]
    shows: str  # a text that a right answer holds
    aim: int = 2


PAGES = {
    "Dashboard": Page(("get", "/"), 'id="bankroll"'),
    "Log": Page(("get", "/sessions/"), "Riverside Casino"),
    "Form": Page(("get", "/sessions/new/"), 'name="cash_out"', aim=3),
    "Save": Page(("save",), "net 11250", aim=3),
    "Reports": Page(("get", "/reports/"), "NL50"),
}
MORE_REPORTS = {
    "Risk": Page(("get", "/reports/risk/"), "NL50"),
    "Downswings": Page(("get", "/reports/downswings/"), "$"),
    "Calendar": Page(("get", "/reports/calendar/"), "$"),
    "Statement": Page(("get", "/reports/statement/"), "$"),
}


def usual(card: Scorecard, release: Path) -> None:
    """Five pages with 300 sessions, each at least twice as quick."""
    times = _measure(release, USUAL, PAGES, rounds=31)
    card.table(f"{USUAL} sessions", "0.1.0", "Now", "Quicker", "Target")
    for name, (old, new) in times.items():
        target = "2×" if PAGES[name].aim == 2 else f"2×, aiming at {PAGES[name].aim}×"
        card.row(name, *_cells(old, new), target, met=old >= 2 * new)


def long(card: Scorecard, release: Path) -> None:
    """Nine pages with 100,000 sessions, none slower."""
    times = _measure(release, LONG, PAGES | MORE_REPORTS, rounds=7)
    card.table(f"{LONG:,} sessions", "0.1.0", "Now", "Quicker", "Target")
    for name, (old, new) in times.items():
        card.row(name, *_cells(old, new), "1×", met=old >= new)


def size(card: Scorecard, release: Path) -> None:
    """The dashboard with all that it loads, under 150 KB."""
    with new_site():
        files = files_sent(demo_site.demo_player(USUAL), "/")
    card.table("The dashboard, as sent", "Files", "Size", "Target")
    kinds = {"Page": "/", "Style sheets": ".css", "Scripts": ".js", "Font": ".woff2"}
    for kind, ending in kinds.items():
        sizes = [sent for url, sent in files.items() if url.endswith(ending)]
        card.row(kind, str(len(sizes)), _kilobytes(sum(sizes)), "", met=bool(sizes))
    total, target = sum(files.values()), f"under {MOST_BYTES // 1000} KB"
    card.row("All, with images", str(len(files)), _kilobytes(total), target, met=total < MOST_BYTES)


def _measure(
    release: Path, sessions: int, pages: dict[str, Page], rounds: int
) -> dict[str, list[float]]:
    """Each page's median in the release, then here. They take turns, so they share any noise."""
    with both(release, 1, sessions) as (old, new), old.worker() as one, new.worker() as other:
        workers = one, other
        for call in workers:
            call("log_in")
        _, *runs = (  # the first round loads the code and the templates
            {name: [_seconds(call, page) for call in workers] for name, page in pages.items()}
            for _ in range(rounds + 1)
        )
        bankrolls = [cents_in(call("get", "/")[1], "bankroll") for call in workers]
        assert bankrolls[0] == bankrolls[1], f"the bankrolls differ: {bankrolls}"
    return {name: [median(run[name][at] for run in runs) for at in (0, 1)] for name in pages}


def _seconds(call: Callable[..., Any], page: Page) -> float:
    seconds, answer = call(*page.call)
    assert page.shows in answer, f"{page.call} does not show {page.shows}"
    return float(seconds)


def _cells(old: float, new: float) -> tuple[str, str, str]:
    return milliseconds(old), milliseconds(new), f"{old / new:.2f}×"


def _kilobytes(sent: int) -> str:
    return f"{sent / 1000:.0f} KB"
