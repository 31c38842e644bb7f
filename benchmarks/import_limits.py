"""Refusing files that are past a limit. `python -m benchmarks.import_limits [WORDS]`

Each file is opened in a process of its own. Time and memory include the process that calamine runs
in. WORDS picks the files whose names contain them. The honest ones must be read.
Not for Windows.
"""

import gzip
import io
import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import django
import openpyxl

from .import_run import peak_megabytes, seconds_of
from .importing import Writer, write_as_excel_does, write_log
from .scorecard import Scorecard

MEGABYTES, SECONDS = 500, 30
SHEET = "xl/worksheets/sheet1.xml"
MAIN = b'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
CELL = b"<c><v>1</v></c>"
ODS_CELL = b'<table:table-cell office:value-type="float" office:value="1"%b/>'
ENTITIES = b'<!DOCTYPE a [<!ENTITY e0 "xxxxxxxxxx">%b]>' % b"".join(
    b'<!ENTITY e%d "%b">' % (n + 1, b"&e%d;" % n * 10) for n in range(9)
)

Pieces = Iterable[bytes]


def times(piece: bytes, count: int) -> Iterator[bytes]:
    for done in range(0, count, 1000):
        yield piece * min(1000, count - done)


def zipped(files: dict[str, Pieces]) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in files.items():
            with archive.open(name, "w") as file:
                file.writelines(pieces)
    return data.getvalue()


def xlsx(rows: Pieces = (), strings: Pieces = (), doctype: bytes = b"", sheets: int = 1) -> bytes:
    book = openpyxl.Workbook()
    for number in range(1, sheets):
        book.create_sheet(str(number))
    book.save(data := io.BytesIO())
    with ZipFile(data) as archive:
        files: dict[str, Pieces] = {name: [archive.read(name)] for name in archive.namelist()}
    start = doctype + b"<worksheet %b><sheetData>" % MAIN
    files[SHEET] = chain([start], rows, [b"</sheetData></worksheet>"])
    files["xl/sharedStrings.xml"] = chain([b"<sst %b>" % MAIN], strings, [b"</sst>"])
    return zipped(files)


def ods(cells: Pieces, row: bytes = b"", sheets: int = 1) -> bytes:
    kind = b"application/vnd.oasis.opendocument.spreadsheet"
    names = b" ".join(
        b'xmlns:%b="urn:oasis:names:tc:opendocument:xmlns:%b:1.0"' % (name, name)
        for name in (b"office", b"table", b"text")
    )
    start = b"<office:document-content %b><office:body><office:spreadsheet>" % names
    start += b"".join(b'<table:table table:name="%d"></table:table>' % n for n in range(1, sheets))
    start += b'<table:table table:name="Log"><table:table-row%b>' % row
    end = b"</table:table-row></table:table></office:spreadsheet></office:body>"
    content = chain([start], cells, [end, b"</office:document-content>"])
    return zipped({"mimetype": [kind], "META-INF/manifest.xml": [b"<a/>"], "content.xml": content})


def xls(last_row: int, last_column: int, sheets: int = 1) -> bytes:
    """Each sheet has a number in A1 and another in the cell given."""

    def record(kind: int, layout: str = "", *values: object) -> bytes:
        return struct.pack(f"<HH{layout}", kind, struct.calcsize(f"<{layout}"), *values)

    numbers = (record(0x203, "HHHd", *at, 0, 1) for at in ((0, 0), (last_row, last_column)))
    sheet = record(0x809, "HH12x", 0x600, 0x10) + b"".join(numbers) + record(0x0A)
    book = record(0x809, "HH12x", 0x600, 5)
    for n in range(sheets):
        book += record(0x85, "IHBB4s", 24 + 16 * sheets + n * len(sheet), 0, 4, 0, b"%04d" % n)
    book = (book + record(0x0A) + sheet * sheets).ljust(60 * 1024, b"\0")
    # A compound file: its header, then sectors for the allocation table, directory and workbook.
    end, size = -2, len(book) // 512
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x9i", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    table = struct.pack(f"<{size + 2}i", -3, end, *range(3, size + 2), end)
    entries = b"".join(
        struct.pack("<64sHBB3i36xiQ", name.encode("utf-16-le"), 2 * len(name) + 2, *rest)
        for name, *rest in [
            ("Root Entry", 5, 1, -1, -1, 1, end, 0),
            ("Workbook", 2, 1, -1, -1, -1, 2, len(book)),
        ]
    )
    return header.ljust(512, b"\xff") + table.ljust(512, b"\xff") + entries.ljust(512, b"\0") + book


def html(pieces: Pieces) -> bytes:
    return zipped({"audit.xls": chain([b"<html><table>"], pieces)})


def packed(pieces: Pieces) -> bytes:
    lines = b'{"name":"","rows":[]}\n' + b"".join(pieces)
    return b"\x89PokerRoll sheets 1\n" + gzip.compress(lines, 1)


def distinct_rows(count: int) -> Iterator[bytes]:
    for row in range(count):
        yield b"%x,%xa,%xb,%xc,%xd,%xe,%xf,%xg,%xh,%xi,%xj,%xk\n" % ((row,) * 12)


def in_row(cells: Pieces) -> Pieces:
    return chain([b"<row>"], cells, [b"</row>"])


FILES: dict[str, Callable[[], bytes]] = {
    "zip: one line of 49 million cells": lambda: zipped({"a.csv": times(b"ab,", 49_000_000)}),
    "zip: one line of 24 million cells": lambda: zipped({"a.csv": times(b"abcdefg,", 24_000_000)}),
    "zip: a line of 49 million cells and an emoji": lambda: zipped(
        {"a.csv": chain(["🂡".encode()], times(b"a,", 49_000_000))}
    ),
    "zip: 90 million rows": lambda: zipped({"a.csv": times(b"a\n", 90_000_000)}),
    "zip: 20 million rows and an emoji": lambda: zipped(
        {"a.csv": chain(["🂡".encode()], times(b"abcdefgh\n", 20_000_000))}
    ),
    "zip: 11 million rows and a euro sign": lambda: zipped(
        {"a.csv": chain(times(b"abcdefgh\n", 11_000_000), ["€".encode()])}
    ),
    "zip: 600,000 files": lambda: zipped({f"{n}.txt": [] for n in range(600_000)}),
    "CSV: 12 million different cells, then a stray one": lambda: b"".join(
        chain(distinct_rows(999_000), [b"," * 400 + b"x"])
    ),
    "CSV: 6 million different cells": lambda: b"".join(distinct_rows(500_000)),
    "CSV: 49 MB with an emoji": lambda: "\ufeff€🂡".encode() + b"abcdefgh\n" * 5_700_000,
    "CSV: one line of 16 million cells": lambda: b"ab," * 16_000_000,
    "CSV: 20 million rows": lambda: b"a\n" * 20_000_000,
    "xlsx: one row of 20 million cells": lambda: xlsx(in_row(times(CELL, 20_000_000))),
    "xlsx: one row of 7 million blanks": lambda: xlsx(in_row(times(b"<c/>", 7_000_000))),
    "xlsx: 26 million cells": lambda: xlsx(times(b"<row>%b</row>" % (CELL * 100), 260_000)),
    "xlsx: 1.1 million rows": lambda: xlsx(times(b"<row>%b</row>" % (CELL * 12), 1_100_000)),
    "xlsx: a far-away cell": lambda: xlsx([b'<row><c r="XFD1048576"><v>1</v></c></row>']),
    "xlsx: 50 million empty rows": lambda: xlsx(times(b"<row/>", 50_000_000)),
    "xlsx: 5 million empty rows": lambda: xlsx(times(b"<row/>", 5_000_000)),
    "xlsx: 5,000 sheets": lambda: xlsx(sheets=5000),
    "xlsx: 7 million shared strings": lambda: xlsx(strings=times(b"<si><t>ab</t></si>", 7_000_000)),
    "xlsx: a shared string of 100 MB": lambda: xlsx(
        strings=chain([b"<si><t>"], times(b"x" * 100, 1_000_000), [b"</t></si>"])
    ),
    "xlsx: a long string in every cell": lambda: xlsx(
        times(b'<row><c t="s"><v>0</v></c></row>', 900_000),
        [b"<si><t>%b</t></si>" % (b"x" * 32_000)],
    ),
    "xlsx: entity expansion": lambda: xlsx(in_row([b"<c><v>&e9;</v></c>"]), doctype=ENTITIES),
    "ods: one row of 10 million cells": lambda: ods(times(ODS_CELL % b"", 10_000_000)),
    "ods: a cell repeated 90 million times": lambda: ods(
        [ODS_CELL % b' table:number-columns-repeated="100"'],
        b' table:number-rows-repeated="900000"',
    ),
    "ods: 5,000 sheets": lambda: ods([ODS_CELL % b""], sheets=5000),
    "xls: a far-away cell": lambda: xls(65_535, 1000),
    "xls: 100 sheets filled to the corner": lambda: xls(65_535, 255, sheets=100),
    "xls: 500 sheets": lambda: xls(1, 1, sheets=500),
    "HTML: one row of 24 million cells": lambda: html(times(b"<td>abcd", 24_000_000)),
    "HTML: 10 million rows": lambda: html(times(b"<tr><td>a", 10_000_000)),
    "HTML: wide spans": lambda: html(times(b"<tr><td colspan=500>a", 900_000)),
    "HTML: 5 million nested tables": lambda: html(times(b"<td><table>", 5_000_000)),
    "HTML: a cell of 190 MB": lambda: html(chain([b"<td>"], times(b"ab " * 10, 6_500_000))),
    "HTML: a tag of 190 MB": lambda: html(chain([b'<td a="'], times(b"ab " * 10, 6_500_000))),
    "HTML: a cell of 45 MB": lambda: html(chain([b"<td>"], times(b"ab<br>", 7_800_000))),
    "HTML: 5 million rows": lambda: html(times(b"<tr><td>a", 5_000_000)),
    "HTML: 4 million nested tables": lambda: html(times(b"<td><table>", 4_000_000)),
    "packed: one row of 49 million cells": lambda: packed(chain([b"[["], times(b"1,", 49_000_000))),
    "packed: 20 million rows": lambda: packed(times(b"[%b[]]\n" % (b"[]," * 999), 20_000)),
}


def log(ending: str, write: Writer) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, f"log.{ending}"), 200_000)
        return path.read_bytes()


HONEST: dict[str, Callable[[], bytes]] = {
    "honest CSV: 1,000,000 short rows": lambda: b"".join(
        b"2026-03-%02d,Club,%d.50\n" % (n % 28 + 1, n) for n in range(1_000_000)
    ),
    "honest CSV: 200,000 rows of 12": lambda: log("csv", write_log),
    "honest xlsx: 200,000 rows of 12": lambda: log("xlsx", write_as_excel_does),
}


def open_one(path: Path) -> tuple[str, float, float]:
    django.setup()
    from sessions_log.reading.files.delimited import split_all
    from sessions_log.reading.files.opening import open_file
    from sessions_log.reading.limits import Refusal

    words: list[str] = []

    def work() -> None:
        try:
            split_all(open_file(path.read_bytes()).texts)
        except Refusal as refusal:
            words.extend(str(refusal).split()[:6])

    taken = seconds_of(work)
    return " ".join(words), taken, peak_megabytes() + peak_megabytes(resource.RUSAGE_CHILDREN)


def main(words: str) -> None:
    card = Scorecard()
    card.table("File", "Size", "Refusal", "Time", "Memory")
    for name in (name for name in FILES | HONEST if words in name):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "file")
            env = {"DJANGO_SETTINGS_MODULE": "pokerroll.settings", "POKERROLL_DATA_DIR": folder}
            # The file is made apart too, as a child starts with its parent's peak of memory.
            command = [sys.executable, "-m", "benchmarks.import_limits"]
            subprocess.run([*command, "--write", name, path], check=True)
            output = subprocess.check_output([*command, "--open", path], env=os.environ | env)
            size = path.stat().st_size
        outcome, taken, peak = json.loads(output)
        right = not outcome if name in HONEST else bool(outcome) and taken < SECONDS
        said = f"{outcome}…" if outcome else "none"
        card.row(
            *(name, f"{size / 1024:,.0f} KB", said, f"{taken:.1f} s", f"{peak:.0f} MB"),
            met=right and peak < MEGABYTES,
        )
    card.finish()


if __name__ == "__main__":
    match sys.argv[1:]:
        case "--write", name, path:
            Path(path).write_bytes((FILES | HONEST)[name]())
        case "--open", path:
            print(json.dumps(open_one(Path(path))))
        case given:
            main(" ".join(given))
