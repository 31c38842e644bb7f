"""How quick are whole pages for a long career? `python -m benchmarks.pages`

Every request opens a new database connection, so SQLite's own cache is empty too. The exit
status is 1 if a target is missed.
"""

import gzip
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from urllib.parse import urljoin

from django.db import connection
from django.test import Client

from . import demo_site
from .scorecard import Scorecard, best_seconds, milliseconds

SIZES = (1_000, 10_000, 100_000)
MOST_GROWTH = 12
MOST_BYTES = 150_000
ROUNDS = 3
_LOADS = re.compile(
    r'<(?:link|script|img|use)\b[^>]*\s(?:href|src)="(/[^"#]+)'  # in a page
    r'|(?:from|import) "(\.\.?/[^"]+)"'  # in a script
    r'|url\("?(?!data:)([\w./-]+)'  # in a style sheet
)


@dataclass(frozen=True)
class PageCost:
    seconds: float
    queries: int


def baseline(sessions: int) -> None:
    from sessions_log.models import Session

    connection.close()
    sum(each.home_net for each in Session.objects.filter(owner__username=str(sessions)))


def fetch(client: Client, url: str) -> bytes:
    connection.close()
    response = client.get(url)
    assert response.status_code == 200, url
    return response.getvalue()


def queries(client: Client, url: str) -> int:
    seen = []

    def count(execute: Callable[..., object], *statement: object) -> object:
        seen.append(statement)
        return execute(*statement)

    with connection.execute_wrapper(count):
        fetch(client, url)
    return len(seen)


def cases(sessions: int) -> dict[str, tuple[int, list[str]]]:
    """For each kind of page: the speed-up over the baseline that it must reach, and its URLs."""
    from sessions_log.queries.dimensions import DIMENSIONS
    from sessions_log.queries.log import SORTS

    sorts = [f"/sessions/?sort={sign}{key}" for key in SORTS for sign in ("", "-")]
    pages = (1, sessions)  # a page past the end is the last
    filters = ("q=example", "tag=tired&weekday=sat", "venue=Example+Poker&time=night")
    return {
        "Dashboard": (4, ["/"]),
        "Dashboard, filtered": (4, [f"/?{each}" for each in filters]),
        "Reports, each dimension": (4, [f"/reports/?by={key}" for key in DIMENSIONS]),
        **{
            name: (4, [f"/reports/{name.lower()}/"])
            for name in ("Calendar", "Risk", "Downswings", "Statement")
        },
        "Log": (10, ["/sessions/"]),
        "Log, each sort and end": (10, [f"{url}&page={at}" for url in sorts for at in pages]),
        "Log, filtered and sorted": (10, [f"/sessions/?{each}&sort=hourly" for each in filters]),
    }


def measure(client: Client, sessions: int) -> tuple[float, dict[str, PageCost]]:
    """The baseline's time, and each kind's slowest URL. Runs are interleaved, to share noise."""
    kinds = {name: urls for name, (_, urls) in cases(sessions).items()}
    works: dict[str, Callable[[], object]] = {"": partial(baseline, sessions)}
    works |= {url: partial(fetch, client, url) for urls in kinds.values() for url in urls}
    counts = {url: queries(client, url) for url in works if url}
    rounds = [{url: best_seconds(work, 1) for url, work in works.items()} for _ in range(ROUNDS)]
    best = {url: min(each[url] for each in rounds) for url in works}
    return best[""], {
        name: PageCost(max(best[url] for url in urls), max(counts[url] for url in urls))
        for name, urls in kinds.items()
    }


def files_sent(client: Client, url: str) -> dict[str, int]:
    """The bytes sent for an address, and for each file that it or one of those files loads."""
    sizes, waiting = {}, {url}
    while waiting:
        sent = fetch(client, url := waiting.pop())
        sizes[url] = len(sent)
        text = (gzip.decompress(sent) if sent[:2] == b"\x1f\x8b" else sent).decode(errors="ignore")
        waiting |= {urljoin(url, "".join(found)) for found in _LOADS.findall(text)} - sizes.keys()
    return sizes


def main() -> None:
    demo_site.start()
    clients = {size: demo_site.demo_player(size) for size in SIZES}
    baselines, costs = zip(*(measure(clients[size], size) for size in SIZES), strict=True)
    card = Scorecard()
    card.table("Page", *(f"{size:,}" for size in SIZES), "Quicker", "Target", "Growth", "Queries")
    card.row("Baseline", *map(milliseconds, baselines), "", "", "", "")
    for name, (target, _) in cases(SIZES[-1]).items():
        small, middle, large = row = [each[name] for each in costs]
        quicker = baselines[-1] / large.seconds
        growth = max(middle.seconds / small.seconds, large.seconds / middle.seconds)
        card.row(
            name,
            *(milliseconds(each.seconds) for each in row),
            *(f"{quicker:.1f}×", f"{target}×", f"{growth:.1f}×"),
            " / ".join(str(each.queries) for each in row),
            met=quicker >= target and growth <= MOST_GROWTH and large.queries <= small.queries,
        )
    card.table("Sessions", "Dashboard with its assets, compressed", "Target")
    for size, client in clients.items():
        sent = sum(files_sent(client, "/").values())
        target_text = f"under {MOST_BYTES // 1000} KB"
        card.row(f"{size:,}", f"{sent / 1000:.0f} KB", target_text, met=sent < MOST_BYTES)
    card.finish()


if __name__ == "__main__":
    main()
