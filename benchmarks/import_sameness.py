"""Every file in release 0.1.0's tests, read by that release and by this code.

`python -m benchmarks.import_sameness`. It runs the release's tests, taken from git, with a reader
that records each call. Tests that garble files at random are left out. Not for Windows.
"""

import json
import os
import pickle
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import django

from sessions_log.reading import Options, Refusal, Role, as_json, read

from .importing import unpack_release

TESTS = "tests/reading", "tests/importing", "tests/exporting/test_reading_back.py"
LEFT_OUT = "not anything_but and not no_cell_crashes and not test_limits"
RECORDER = """
_read = read
def read(data, options=None):
    import dataclasses, json, os, pickle
    from sessions_log.reading.as_json import as_json
    given, found = json.dumps(dataclasses.asdict(options or Options())), None
    try:
        found = as_json(reading := _read(data, options))
        return reading
    finally:
        with open(f"{os.getpid()}.calls", "ab") as file:
            pickle.dump((data, given, json.dumps(found)), file)
"""
FIGURES = ("sessions", "net", "hours", "starting_bankroll", "movements")
OF_ROWS = ("date", "start", "buy_in", "cash_out", "result", "expenses", "fingerprint")


def recorded(release: Path) -> Iterator[tuple[Any, str, str]]:
    with (release / "sessions_log/reading/reader.py").open("a") as reader:
        reader.write(RECORDER)
    command = [sys.executable, "-m", "pytest", "-q", *TESTS, "-k", LEFT_OUT]
    subprocess.run(command, cwd=release, check=True, stdout=subprocess.DEVNULL)
    for path in release.glob("*.calls"):
        with path.open("rb") as file:
            while file.peek(1):
                yield pickle.load(file)


def verdict(old: Any, new: Any) -> str:
    if old is None or new is None:
        return "Refused by both" if old is new else "Refused by one"
    if old["question"]:
        return "Asked about by both" if new["question"] else "No longer asked about"
    if new["question"]:
        return "A new question"
    rows = [[[row[name] for name in OF_ROWS] for row in each["rows"]] for each in (old, new)]
    same = rows[0] == rows[1] and all(old[name] == new[name] for name in FIGURES)
    return "The same" if same else "Other figures"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        unpack_release(release := Path(folder, "release"))
        calls = {(data, given): old for data, given, old in recorded(release)}
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerroll.settings")
    django.setup()
    outcomes = defaultdict(list)
    for (data, given), old in calls.items():
        options = json.loads(given)
        options["columns"] = {label: Role(role) for label, role in options["columns"].items()}
        try:
            new = json.loads(json.dumps(as_json(read(data, Options(**options)))))
        except Refusal:
            new = None
        said = new["question"]["message"] if new and new["question"] else repr(data[:200])
        outcomes[verdict(json.loads(old), new)].append(said)
    for name, cases in sorted(outcomes.items()):
        print(f"{name}: {len(cases)}")
        for case in sorted(set(cases)) if "both" not in name and name != "The same" else ():
            print(f"    {case}")


if __name__ == "__main__":
    main()
