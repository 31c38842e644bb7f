"""Fifty players logging and reading at once, with no pause, beside a bare Django page.

    python -m benchmarks.hosting.load [--players 50] [--seconds 60]

On PostgreSQL there are two processes, and each request goes to either at random.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from django.db import connection

from benchmarks.hosting.browsers import NO_ANSWER, Reply
from benchmarks.hosting.diaries import Diary
from benchmarks.hosting.sites import POSTGRESQL, conditions, new_site
from benchmarks.scorecard import Scorecard, milliseconds

HISTORY = 300
BARE_DJANGO = """
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path
from waitress.server import create_server
import logging

settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"])
urlpatterns = [path("", lambda request: HttpResponse("ok"))]
server = create_server(get_wsgi_application(), host="127.0.0.1", port=0, threads=8)
logging.getLogger("waitress.queue").setLevel("ERROR")
print(f"http://127.0.0.1:{server.effective_port}/", flush=True)
server.run()
"""
Step = tuple[str, Reply, bool]  # what was asked, the answer, and whether it was right
Visit = Callable[[Diary, Callable[[], int]], Iterator[Step]]


def bare_visit(diary: Diary, port: Callable[[], int]) -> Iterator[Step]:
    reply = diary.browser.get(port(), "/")
    yield "Bare Django page", reply, reply.status == 200


def players_visit(diary: Diary, port: Callable[[], int]) -> Iterator[Step]:
    entry = diary.new_entry()
    reply = diary.browser.get(port(), entry.path)
    yield "Open the form", reply, reply.status == 200
    taps = [port() for _ in range(2 if diary.random.random() < 0.1 else 1)]
    with ThreadPoolExecutor(2) as pool:  # one in ten is a double tap, sent at once
        replies = list(pool.map(diary.send, taps, [entry] * len(taps)))
    for reply in replies:
        yield "Save", reply, reply.status == 302
    reply = diary.browser.get(port(), "/sessions/")
    yield "Read the log", reply, reply.status == 200
    reply = diary.browser.get(port(), "/")
    expected = diary.opening + sum(each.change for each in diary.entries)
    yield "Read the dashboard", reply, reply.status == 200 and reply.cents("bankroll") == expected


def drive(
    visit: Visit, diaries: list[Diary], ports: list[int], span: int
) -> tuple[dict[str, list[float]], list[str], float]:
    """Returns each kind of request's times, the kinds of the wrong ones, and the time in all."""
    times: dict[str, list[float]] = defaultdict(list)
    errors: list[str] = []

    def play(diary: Diary) -> None:
        while time.monotonic() < start + span:
            try:
                for name, reply, right in visit(diary, lambda: diary.random.choice(ports)):
                    times[name].append(reply.seconds)
                    errors.extend([] if right else [name])
            except NO_ANSWER:
                errors.append("No answer")

    start = time.monotonic()
    with ThreadPoolExecutor(len(diaries)) as pool:
        list(pool.map(play, diaries))
    return times, errors, time.monotonic() - start


def run_load(
    card: Scorecard, visit: Visit, diaries: list[Diary], ports: list[int], span: int
) -> None:
    times, errors, took = drive(visit, diaries, ports, span)
    wrong = Counter(errors)
    if len(times) > 1:
        times["All of PokerRoll's"] = [each for name in times for each in times[name]]
    wrong[list(times)[-1]] = len(errors)
    for name, seconds in times.items():
        spread = map(milliseconds, np.percentile(seconds, [50, 95, 100]))
        counts = f"{len(seconds):,}", f"{len(seconds) / took:,.1f}"
        card.row(name, *counts, *spread, str(wrong[name]), met=not wrong[name])


def main(players: int, seconds: int) -> None:
    card, processes = Scorecard(), range(2 if POSTGRESQL else 1)
    with new_site() as site:
        diaries = [Diary(number, HISTORY) for number in range(players)]
        connection.close()
        ports = [site.serve().port for _ in processes]
        bare = [site.serve([sys.executable, "-c", BARE_DJANGO]).port for _ in processes]
        for number, diary in enumerate(diaries):
            diary.opening = diary.bankroll(ports[number % len(ports)])
        print(f"{players} players, {len(ports)} process(es). At the start: {conditions()}.")
        card.table("Request", "Count", "A second", "Median", "95th percentile", "Slowest", "Errors")
        run_load(card, bare_visit, diaries, bare, min(seconds, 10))
        run_load(card, players_visit, diaries, ports, seconds)
        print(f"\nAt the end: {conditions()}.")
        faults = Counter[str]()
        for diary in diaries:
            faults.update(diary.faults(ports[0]))
    card.table(f"Of {sum(len(diary.entries) for diary in diaries):,} entries", "Count")
    for name, count in faults.items():
        card.row(name.capitalize(), str(count), met=not count)
    card.finish()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=60)
    main(**vars(parser.parse_args()))
