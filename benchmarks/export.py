"""Exporting a long career, and LibreOffice recalculating it.

python -m benchmarks.export [SESSIONS [FOLDER]]     # a folder keeps the accounts for next time
"""

import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.scorecard import Scorecard, best_seconds

ROOT = Path(__file__).parent.parent
MOST_MEGABYTES, MOST_GROWTH = 500, 12


class ProcessCost(NamedTuple):
    seconds: float  # of processor time
    megabytes: float


def run(folder: Path, *command: object) -> ProcessCost:
    environment = os.environ | {"POKERROLL_DATA_DIR": str(folder), "DATABASE_URL": ""}
    arguments = list(map(str, command))
    with subprocess.Popen(arguments, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL) as child:
        _pid, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(arguments)}")
    return ProcessCost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def export(folder: Path, rows: int, ending: str, step: str = "export") -> ProcessCost:
    """One export's cost. The time leaves out starting Python and Django; the memory does not."""
    file = folder / f"{rows}.{ending}"
    cost = run(folder, sys.executable, "-m", "benchmarks.export", step, file, f"p{rows}")
    return cost._replace(seconds=float(file.with_suffix(".seconds").read_text()))


def recalculate(folder: Path, rows: int) -> ProcessCost:
    """The cost for LibreOffice to recalculate every formula and save the summary as CSV."""
    run(folder, sys.executable, "-m", "benchmarks.export", "strip", folder / f"{rows}.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    summary = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,2"
    options = "--headless", "--convert-to", summary, "--outdir", folder
    cost = run(folder, "soffice", profile, *options, folder / f"{rows}.xlsx")
    shown = (folder / f"{rows}-Summary.csv").read_text().replace('"', "")
    if f"Sessions,{rows}," not in shown:
        sys.exit("LibreOffice did not count the sessions.")
    return cost


def main(folder: Path, rows: int) -> None:
    card, sizes = Scorecard(), (0, rows // 10, rows)
    for size in sizes:
        if not (made := folder / f"{size}.made").exists():
            run(
                folder, sys.executable, "manage.py", "demo", f"--user=p{size}", f"--sessions={size}"
            )
            made.touch()
    card.table("", *(f"{size:,} sessions" for size in sizes), "Growth", "Memory", "File")
    plain = export(folder, rows // 10, "xlsx", "plainly")
    card.row("Baseline: XlsxWriter's own calls", "", f"{plain.seconds:.1f} s", "", "", "", "")
    for ending in ("xlsx", "csv", "json"):
        costs = [export(folder, size, ending) for size in sizes]
        size_of_file = (folder / f"{rows}.{ending}").stat().st_size / 2**20
        report(card, f"Export .{ending}", costs, f"{size_of_file:.0f} MB", MOST_MEGABYTES)
    recalculate(folder, 0)  # creates LibreOffice's profile, outside the measurement
    report(card, "LibreOffice recalculates", [recalculate(folder, size) for size in sizes])
    card.finish()


def report(
    card: Scorecard, name: str, costs: list[ProcessCost], file: str = "", most: float = 1e9
) -> None:
    empty, tenth, whole = costs
    growth = (whole.seconds - empty.seconds) / (tenth.seconds - empty.seconds)
    seconds = (f"{cost.seconds:.1f} s" for cost in costs)
    met = growth <= MOST_GROWTH and whole.megabytes <= most
    card.row(name, *seconds, f"{growth:.1f}×", f"{whole.megabytes:,.0f} MB", file, met=met)


def timed_export(path: str, user: str, plainly: bool) -> None:
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "pokerroll.settings"
    django.setup()
    from accounts.models import Player
    from sessions_log.exporting import files
    from sessions_log.exporting.workbook.long_sheet import LongSheet

    if plainly:
        LongSheet.write_below_header = write_plainly  # type: ignore[method-assign, assignment]
    player, target = Player.objects.get(username=user), Path(path)
    with target.open("wb") as file:
        seconds = best_seconds(lambda: files.export(player, target.suffix[1:], file), repeats=1)
    target.with_suffix(".seconds").write_text(str(seconds))


def write_plainly(sheet: Any, columns: Sequence[Any], rows: Iterable[Any], count: int) -> None:
    """The same cells through the library's public calls, each formula written out in full."""
    for row, values in enumerate(rows, 1):
        for column, ((style, formula), value) in enumerate(zip(columns, values, strict=True)):
            if formula:  # left pointing at row 2, which spares the baseline some work
                sheet.write_formula(row, column, formula, style, "" if value is None else value)
            elif value not in (None, ""):
                sheet.write(row, column, value, style)


def strip(path: str) -> None:
    with zipfile.ZipFile(path) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name, xml in parts.items():
            target.writestr(name, re.sub(rb"(</f>|<f [^>]*/>)<v>[^<]*</v>", rb"\1", xml))


if __name__ == "__main__":
    match sys.argv[1:]:
        case [("export" | "plainly") as step, path, user]:
            timed_export(path, user, step == "plainly")
        case ["strip", path]:
            strip(path)
        case [rows, kept]:
            main(Path(kept), int(rows))
        case given:
            with TemporaryDirectory() as temporary:
                main(Path(temporary), int(given[0]) if given else 100_000)
