"""Importing a large workbook, beside openpyxl just reading it. `python -m benchmarks.importing`

Each run is a process of its own, on a new SQLite database, and makes the page's own requests.
Times are processor time, with the process that calamine runs in. Not for Windows.
"""

import datetime as dt
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import django
import openpyxl
from django.core.management import call_command
from django.test import Client

from .scorecard import Scorecard

ROWS, TARGET = [5_000, 50_000], 50_000
HEADER = "Date|Live / online|Venue|Game|Stakes|Big blind|Hours|Buy-in|Cash-out|Expenses|Net|Notes"


def write_log(path: Path, rows: int) -> None:
    draw = random.Random(1)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Sessions")
    sheet.append(HEADER.split("|"))
    for row in range(rows):
        blind = draw.choice([0.5, 1, 2, 5])
        buy_in, cash_out = blind * 100, round(draw.expovariate(1 / (blind * 100)), 2)
        expenses = draw.choice([0, 0, 5, 12])
        sheet.append(
            [
                dt.date(2010, 1, 1) + dt.timedelta(row * 5000 // rows),
                draw.choice(["Live", "Online"]),
                f"Room {draw.randrange(20)}",
                "Cash NLH",
                f"{blind / 2:g}/{blind:g}",
                *(blind, draw.randrange(2, 32) / 4, buy_in, cash_out, expenses or None),
                cash_out - buy_in - expenses,
                f"Hand {row} to review" if row % 10 == 0 else None,
            ]
        )
    book.save(path)


class Run(NamedTuple):
    preview: float = 0  # uploading the file and showing it
    saved: float = 0  # the preview, plus confirming the import
    again: float = 0  # previewing it once every row is in the log
    locked: float = 0  # wall-clock time for which the write lock was held
    megabytes: float = 0


def seconds() -> float:
    both = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(each.ru_utime + each.ru_stime for each in both)


def peak_megabytes(who: int = resource.RUSAGE_SELF) -> float:
    return resource.getrusage(who).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def run_openpyxl(path: Path, rows: int) -> Run:
    start = seconds()
    book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    assert sum(1 for _row in book.active.iter_rows(min_row=2, values_only=True)) == rows
    return Run(preview=seconds() - start)


def run_ours(path: Path, rows: int) -> Run:
    django.setup()
    from accounts.models import Player
    from sessions_log.models import Session
    from sessions_log.services import storage

    call_command("migrate", verbosity=0)
    client = Client(headers={"host": "localhost"})
    client.force_login(Player.objects.create_user("player"))

    def preview() -> tuple[str, float]:
        start = seconds()
        with path.open("rb") as file:
            page = client.post("/import/", {"file": file}, follow=True)
        assert f'id="sessions">{rows:,}<' in page.text
        return page.request["PATH_INFO"], seconds() - start

    client.post("/import/", {"rows": "Date,Profit\n2026-01-01,5"}, follow=True)  # warm-up
    at_rest = peak_megabytes()
    address, previewed = preview()
    # calamine's process has ended before this one starts to grow.
    both = at_rest + peak_megabytes(resource.RUSAGE_CHILDREN)
    writing, locks = storage.writing, []

    @contextmanager
    def timed_writing(owner: Player) -> Iterator[None]:
        start = time.perf_counter()
        with writing(owner):
            yield
        locks.append(time.perf_counter() - start)

    start = seconds()
    with mock.patch.object(storage, "writing", timed_writing):
        client.post(address, {"action": "import"})
    saved = previewed + seconds() - start
    assert Session.objects.count() == rows
    return Run(previewed, saved, preview()[1], max(locks), max(both, peak_megabytes()))


def measure(runner: str, path: Path, rows: int) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        settings = {"DJANGO_SETTINGS_MODULE": "pokerroll.settings", "POKERROLL_DATA_DIR": folder}
        command = [sys.executable, "-m", "benchmarks.importing", runner, str(path), str(rows)]
        output = subprocess.check_output(command, env=os.environ | settings | {"DATABASE_URL": ""})
    return Run(*json.loads(output))


def main(sizes: list[int]) -> None:
    card = Scorecard()
    card.table(
        *("Rows", "openpyxl", "Preview", "Preview, all known", "Preview and save"),
        *("Time a row", "Lock held", "Memory"),
    )
    each_before = None
    for rows in sizes:
        with tempfile.TemporaryDirectory() as folder:
            write_log(path := Path(folder, "log.xlsx"), rows)
            pairs = [
                (measure("ours", path, rows), measure("openpyxl", path, rows).preview)
                for _ in range(3 if rows <= TARGET else 1)
            ]
        best = Run(*map(min, zip(*(run for run, _theirs in pairs), strict=True)))
        theirs, each = min(pair[1] for pair in pairs), best.saved / rows
        quick = max(best.preview, best.again) <= theirs / 2 and best.saved <= 2 * theirs
        card.row(
            *(f"{rows:,}", f"{theirs:.2f} s"),
            *(f"{s:.2f} s ({s / theirs:.2f}×)" for s in (best.preview, best.again, best.saved)),
            *(f"{each * 1e6:.0f} µs", f"{best.locked:.1f} s", f"{best.megabytes:.0f} MB"),
            met=(quick or rows < TARGET)
            and each <= 1.2 * (each_before or each)
            and best.megabytes < 500,
        )
        each_before = each
    card.finish()


if __name__ == "__main__":
    match sys.argv[1:]:
        case ("ours" | "openpyxl") as runner, name, count:
            run = run_ours if runner == "ours" else run_openpyxl
            print(json.dumps(run(Path(name), int(count))))
        case given:
            main([int(each) for each in given] or ROWS)
