"""Previewing a large workbook, beside openpyxl just reading it. `python -m benchmarks.reading`

Each run is a process of its own. Times are processor time and memory is the sum of the peaks, both
with the process that calamine runs in. Needs the `resource` module, so not Windows.
"""

import datetime as dt
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import django
import openpyxl

from .scorecard import Scorecard

ROWS = (5_000, 50_000, 200_000)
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


def used() -> tuple[float, float]:
    """Seconds and megabytes so far."""
    both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    peak = sum(each.ru_maxrss for each in both) / (2**20 if sys.platform == "darwin" else 2**10)
    return sum(each.ru_utime + each.ru_stime for each in both), peak


def run_here(reader: str, path: Path) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerroll.settings")
    django.setup()
    from sessions_log.reading import read
    from sessions_log.reading.as_json import summary

    read(b"Date,Profit\n2026-01-01,$5")  # loads the translations and the currencies
    before = used()[0]
    if reader == "ours":
        rows = summary(read(path.read_bytes()))["sessions"]
    else:
        book = openpyxl.load_workbook(path, read_only=True, data_only=True)
        rows = sum(1 for _row in book.active.iter_rows(min_row=2, values_only=True))
    print(json.dumps([used()[0] - before, used()[1], rows]))


def measure(reader: str, path: Path, rows: int) -> tuple[float, float]:
    command = [sys.executable, "-m", "benchmarks.reading", reader, str(path)]
    seconds, megabytes, found = json.loads(subprocess.check_output(command))
    assert found == rows
    return seconds, megabytes


def main() -> None:
    card = Scorecard()
    card.table("Rows", "Preview", "openpyxl", "Ratio", "Time a row", "Memory")
    each_before = None
    with tempfile.TemporaryDirectory() as folder:
        for rows in ROWS:
            write_log(path := Path(folder, "log.xlsx"), rows)
            runs = [
                (measure("ours", path, rows), measure("openpyxl", path, rows))
                for _ in range(3 if rows <= 50_000 else 1)
            ]
            ours, megabytes = min(run[0] for run in runs)
            theirs = min(run[1][0] for run in runs)
            each = ours / rows
            card.row(
                f"{rows:,}",
                *(f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}"),
                *(f"{each * 1e6:.0f} µs", f"{megabytes:.0f} MB"),
                met=(rows < 50_000 or ours <= theirs / 2)
                and each <= 1.2 * (each_before or each)
                and megabytes < 500,
            )
            each_before = each
    card.finish()


if __name__ == "__main__":
    run_here(sys.argv[1], Path(sys.argv[2])) if sys.argv[1:] else main()
