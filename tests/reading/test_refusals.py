import contextlib
import json

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from sessions_log.reading import Options, Refusal, Role, as_json, limits, read
from sessions_log.reading.vocabulary import MEANINGS
from tests.reading.books import day, template, unzipped, workbook, zipped
from tests.reading.test_own_sheets import HOME_GAMES
from tests.reading.test_trackers import DAY_1, DAY_2, NEWER, PBT

CSV = b"Date,Profit\n2026-03-01,5\n"
BOOK = workbook(Log=[["Date", "Profit"], [day(1), 5]])


def with_cell(reference, content="><v>1</v></c>"):
    parts = unzipped(BOOK)
    row = f'<row r="{reference.lstrip("AXFD")}"><c r="{reference}"{content}</row></sheetData>'
    sheet = "xl/worksheets/sheet1.xml"
    return zipped(parts | {sheet: parts[sheet].replace(b"</sheetData>", row.encode())})


def locked():
    data = bytearray(zipped({"log.csv": CSV}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


REFUSED = {
    "empty": (b" \n", "empty"),
    "header only": (b"Date,Profit\n", "no sessions"),
    "prose": (b"Dear diary,\ntoday I folded.", "No table"),
    "halves": (b"Date,Type,Amount\n2026-03-01,Buy-in,5\n2026-03-01,Cash-out,9", "separate rows"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "kind of file"),
    "pdf": (b"%PDF-1.7\n1 0 obj", "kind of file"),
    "web page": (b"<!doctype html><table>", "kind of file"),
    "document": (zipped({"word/document.xml": "<w/>"}), "kind of file"),
    "cut short": (BOOK[:900], "damaged"),
    "bad sheet": (zipped(unzipped(BOOK) | {"xl/worksheets/sheet1.xml": "<worksheet><"}), "damaged"),
    "bad xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + b"\7" * 600, "damaged"),
    "locked zip": (locked(), "password"),
    "locked xlsx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    "far corner": (with_cell("XFD1048576"), "stray cell"),
    "just within calamine's own limit": (with_cell("FX500000"), "stray cell"),
    "far row": (with_cell("A1048576"), "stray cell"),
    "wide": (b"x," * limits.COLUMNS + b"x", "stray cell"),
    "long": (CSV + b"\n" * limits.ROWS, "stray cell"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


def test_formatting_far_from_the_table_is_no_cause():
    assert len(read(with_cell("XFD1048576", ' s="1"/>')).sessions) == 1


@pytest.mark.parametrize(
    ("limit", "data", "cause"),
    [("BYTES", CSV, "larger"), ("UNPACKED_BYTES", BOOK, "unpacks"), ("CELLS", BOOK, "cells")],
    ids=["bytes", "unpacked", "cells"],
)
def test_limits(monkeypatch, limit, data, cause):
    assert len(read(data).sessions) == 1
    monkeypatch.setattr(limits, limit, 3)

    with pytest.raises(Refusal, match=cause):
        read(data)


def test_a_refusal_is_in_the_players_language():
    with translation.override("pt-br"), pytest.raises(Refusal, match="vazio"):
        read(b"")


def read_through(data, options):
    """Read as a player would, taking the last choice at each question."""
    with contextlib.suppress(Refusal):
        for _ in range(20):
            found = read(data, options)
            json.dumps(as_json(found))
            for session in found.sessions:
                assert (session.result is None) != (session.buy_in is None)
                assert min(session.buy_in or 0, session.cash_out or 0, session.expenses) >= 0
                assert session.date.year in limits.YEARS
            if not (found.question and found.question.choices):
                return
            options = options.answered(found.question.option, found.question.choices[-1].value)
        pytest.fail("the questions never end")


CELLS = st.sampled_from(
    [
        *["", "", "-", "0", "1", "5", "-20", "1.500", "1,5", "9999999999", "1e999", "€5", "$5"],
        *["2026-03-01", "3/4/26", "29/2", "14 Mar", "22:00", "24:99", "2099-12-31T23:59Z", "²"],
        *["Total", "Deposit", "MTT", "Ana", "Bob", "yes", "#N/A", '"', "NL25", "1/2", "٣"],
    ]
) | st.text(max_size=6)
OPTIONS = st.builds(
    Options,
    time_zone=st.sampled_from(["", "Asia/Tokyo"]),
    columns=st.dictionaries(st.sampled_from("ABCDEFJ"), st.sampled_from(list(Role)), max_size=3),
)


@settings(max_examples=400)
@given(
    header=st.lists(st.sampled_from(["net", "buyin", "cashout"]) | st.sampled_from([*MEANINGS])),
    rows=st.lists(st.lists(CELLS, min_size=2, max_size=6), max_size=5),
    options=OPTIONS,
)
def test_no_table_raises_anything_but_a_refusal(header, rows, options):
    lines = [["date", *header], *(["2026-03-01"] * (n % 3 < 2) + row for n, row in enumerate(rows))]

    read_through("\n".join(map(";".join, lines)), options)


@settings(max_examples=400)
@given(
    text=st.sampled_from([PBT, NEWER, DAY_1 + DAY_2, *HOME_GAMES.values()]),
    edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), CELLS), max_size=4),
    options=OPTIONS,
)
def test_no_edited_export_raises_anything_but_a_refusal(text, edits, options):
    for where, length, cell in edits:
        at = int(where * len(text))
        text = text[:at] + cell + text[at + length :]

    read_through(text, options)


PARTS = unzipped(template())


@settings(max_examples=25)
@given(st.sampled_from([*PARTS]), st.floats(0, 1), st.binary(max_size=4))
def test_no_damaged_workbook_raises_anything_but_a_refusal(name, where, junk):
    at = int(where * len(PARTS[name]))
    damaged = PARTS[name][:at] + junk + PARTS[name][at + 2 :]

    read_through(zipped(PARTS | {name: damaged}), Options())


@given(st.sampled_from([b"", b"PK\3\4", b"\xff\xfe", CSV]), st.binary())
def test_no_bytes_raise_anything_but_a_refusal(start, rest):
    read_through(start + rest, Options())
