import contextlib
import datetime as dt
import gzip
import io
import shutil
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import import_limits as made
from sessions_log.reading import limits
from sessions_log.reading.files.delimited import SEPARATORS, split_all
from sessions_log.reading.files.opening import open_file
from sessions_log.reading.files.packed import MAGIC, pack, unpack
from sessions_log.reading.files.sheet import UNCACHED, Sheet
from sessions_log.reading.files.text import ENCODINGS
from sessions_log.reading.limits import Refusal
from tests.reading.books import unzipped, workbook, zipped

PLAIN = "Date,Venue,Net\n" + "2026-03-01,Club,150.50\n" * 12_000
POUNDS = b"Date,Profit\n2026-03-01,\xa350"


def split(text, separator=""):
    [sheet] = split_all([("", text)], separator)
    return sheet


def rows(data):
    [sheet] = open_file(data).sheets
    return sheet.rows


@pytest.mark.parametrize("before", ["Date,Venue,Net\n", PLAIN], ids=["short", "long"])
@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *[("Sessão em São Paulo", name) for name in ENCODINGS if name not in ("cp1250", "cp1251")],
        *[(words, "cp1252") for words in ("£50", "€5", "3,00 €", "¥500", "São João", "Prêmio")],
        ("Казино Сочи", "cp1251"),
    ],
)
def test_the_encoding_is_found_wherever_the_first_accent_is(before, words, encoding):
    text = f"{before}2026-03-02,{words},5\n"

    assert open_file(text.encode(encoding)) == ([], [("", text)], encoding)


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_is_dropped(codec):
    data = "\ufeffSaída,5".encode(codec)

    assert open_file(data) == ([], [("", "Saída,5")], codec[:6])
    assert open_file(data, codec).texts == [("", "Saída,5")]


def test_a_stray_byte_does_not_spoil_utf8_once_it_is_picked():
    found = open_file("Inscrição,São João\n".encode() + b"\x92,5", "utf-8")

    assert found.texts == [("", "Inscrição,São João\n\ufffd,5")]


def test_plain_ascii_is_called_utf8():
    assert open_file(PLAIN.encode()).encoding == "utf-8"


@pytest.mark.parametrize("data", [POUNDS, zipped({"a.csv": POUNDS})])
def test_the_player_can_pick_the_encoding(data):
    found = open_file(data, "cp1250")

    assert (found.texts[0][1], found.encoding) == ("Date,Profit\n2026-03-01,Ł50", "cp1250")
    assert open_file(data, "rot13").encoding == "cp1252"


def test_encodings_are_named_in_the_players_language():
    with translation.override("pt-br"):
        assert ENCODINGS["cp1252"] == "Ocidental (Windows-1252)"


@pytest.mark.parametrize("installed", [True, False], ids=["clevercsv", "without"])
@pytest.mark.parametrize(
    ("text", "separator", "last"),
    [
        ("Data;Lucro\n01/02/2025;150,50", "semicolon", ["01/02/2025", "150,50"]),
        ("01/02/2025\t150,50\r\n02/02/2025\t-20,00", "tab", ["02/02/2025", "-20,00"]),
        ("Date|Net\nMar 1, 2026|5", "bar", ["Mar 1, 2026", "5"]),
        ('Date,Notes\n2026-03-01, "a;b,\nc"', "comma", ["2026-03-01", "a;b,\nc"]),
        ("Net\n5\n6", "comma", ["6"]),
        ("sep=;\na,b,c;d\n1,2,3;4", "semicolon", ["1,2,3", "4"]),
    ],
)
def test_the_separator_is_found(monkeypatch, installed, text, separator, last):
    if not installed:
        monkeypatch.setitem(sys.modules, "clevercsv", None)

    sheet = split(text)

    assert (sheet.separator, sheet.rows[-1], sheet.is_text) == (separator, last, True)


def test_a_title_does_not_hide_the_separator():
    pytest.importorskip("clevercsv")

    assert split("Banca\r\rData;Lucro\r01/02/2025;150,50\r").rows[-1] == ["01/02/2025", "150,50"]


@pytest.mark.parametrize(("name", "mark"), SEPARATORS.items())
def test_the_player_can_pick_the_separator(name, mark):
    assert split("sep=;\na,b;c\td|e", name).rows == [[], "a,b;c\td|e".split(mark)]


def test_an_unclosed_quote_swallows_no_rows():
    sheet = split('Net,Notes\n5,"so close\n6,fine\n7,fine\n')

    assert [row[0] for row in sheet.rows] == ["Net", "5", "6", "7"]
    assert sheet.unclosed_quotes == [2]


def test_a_long_text_keeps_every_row_in_order():
    expected = [[str(n), "x" * 100] for n in range(25_000)]

    assert split("\r\n".join(map(",".join, expected))).rows == expected


def test_html_tables_are_read_with_their_tags_left_open():
    page = """<HTML><B>Audit<TABLE><TR><TH colspan=2><B>Details<TH>Sum
        <TR><TD rowspan=2>1 Mar<TD><div>Buy<br>in<TD>(5.00)&nbsp;
        <TR><TD>São &amp; Co<script>x()</script><TD>7</TABLE>
        <table></table><table><tr><td>a<table><tr><td>inner</table><td>b"""

    found = open_file(page.encode("cp1252"))

    assert found.sheets[0].rows == [
        ["Details", "", "Sum"],
        ["1 Mar", "Buy in", "(5.00)"],
        ["", "São & Co", "7"],
    ]
    assert [sheet.rows for sheet in found.sheets[1:]] == [[["inner"]], [["a", "b"]]]
    assert [(s.name, s.is_text) for s in found.sheets] == [("1", True), ("2", True), ("3", True)]
    assert (found.texts, found.encoding) == ([], "cp1252")


@pytest.mark.parametrize("row", ["<TR><td><div>5<td><font>6", "<tr><td><b>5</td><td>6</td></tr>"])
def test_open_tags_lose_no_rows_of_a_long_table(row):
    assert rows(b"<table>" + row.encode() * 20_000) == [["5", "6"]] * 20_000


def written(cells, **options):
    """One row of (value, number format), saved by a library that the reader does not use."""
    with xlsxwriter.Workbook(file := io.BytesIO(), options) as book:
        sheet = book.add_worksheet("Log")
        for column, (value, code) in enumerate(cells):
            sheet.write(0, column, value, book.add_format({"num_format": code}))
        book.add_worksheet("Draft").hide()
    return file.getvalue()


@pytest.mark.parametrize("date_1904", [False, True])
def test_a_workbooks_cells_are_typed(date_1904):
    cells = [
        (5, "[$R$-416] #,##0.00"),
        (dt.date(2026, 3, 1), "dd/mm/yyyy"),
        (dt.datetime.fromisoformat("2026-03-01 20:30"), "dd/mm/yyyy hh:mm"),
        (dt.time(20, 30), "hh:mm"),
        (dt.timedelta(hours=26), "[h]:mm"),
        (1e12, "dd/mm/yyyy"),
        ("two\rlines", "@"),
        (True, "General"),
    ]

    log, draft = open_file(written(cells, date_1904=date_1904)).sheets

    assert log.rows == [[*(value for value, _code in cells[:-1]), "True"]]
    assert type(log.rows[0][0]) is float
    assert (log.currencies, log.hidden, draft.hidden) == ({"A": {"BRL"}}, False, True)


def test_a_negative_time_wraps_past_midnight():
    assert open_file(written([(-0.75, "h:mm")])).sheets[0].rows == [[dt.time(6)]]


def test_formulas_and_errors_are_not_blanks():
    cells = b"""<row><c><f>1+1</f><v>2</v></c><c><f>A1</f><v/></c><c t="str"><f>A1</f></c>
        <c t="str"><f>""</f><v></v></c><c s="0"/><c t="e"><v>#REF!</v></c><c><f>A1</f></c></row>
        <row><c><f>A1</f></c></row>"""

    assert rows(made.xlsx([cells])) == [[2, UNCACHED, UNCACHED, "", "", "#REF!"]]


def test_a_sheets_declared_size_is_not_trusted():
    parts = unzipped(workbook(Log=[[1], [], [None, 2]]))
    assert b'"A1:B3"' in parts[made.SHEET]
    parts[made.SHEET] = parts[made.SHEET].replace(b'"A1:B3"', b'"A1"')

    assert rows(zipped(parts)) == [[1, ""], ["", ""], ["", 2]]


def test_strict_open_xml_is_read():
    parts = unzipped(written([("Net", "@")]))
    for kind in (b"spreadsheetml/", b"officeDocument/"):
        usual, strict = b"schemas.openxmlformats.org/%b2006/" % kind, b"purl.oclc.org/ooxml/" + kind
        parts = {name: xml.replace(usual, strict) for name, xml in parts.items()}

    assert open_file(zipped(parts)).sheets[0].rows == [["Net"]]


def test_an_ods_formula_with_no_value_is_not_blank():
    formula = b'<table:table-cell table:formula="of:=1" table:number-columns-repeated="2"/>'
    data = made.ods([formula, made.ODS_CELL % b""], b' table:number-rows-repeated="2"')

    assert rows(data) == [[UNCACHED, UNCACHED, 1]] * 2


def test_an_xls_is_read():
    assert rows(made.xls(1, 2)) == [[1, "", ""], ["", "", 1]]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_workbooks_as_libreoffice_saves_them(tmp_path, ending):
    (tmp_path / "a.xlsx").write_bytes(workbook(Log=[[dt.date(2026, 3, 1), "=1/0", '=""', "=2+3"]]))
    profile = f"-env:UserInstallation={(tmp_path.parent / 'office').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        ending,
        "--outdir",
        "out",
        "a.xlsx",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    [[date, error, _blank, number]] = rows((tmp_path / f"out/a.{ending}").read_bytes())

    assert (date, error, number) == (dt.date(2026, 3, 1), "#DIV/0!", 5)


CELLS = st.one_of(
    st.text(),
    st.floats(allow_nan=False, allow_infinity=False),
    *(st.dates(), st.datetimes(), st.times(), st.timedeltas()),
)


@given(st.lists(st.lists(CELLS, max_size=4), max_size=45))
def test_packed_sheets_come_back_the_same(cells):
    sheets = [
        Sheet("Sessões", cells, True, True, [2], {"B": {"BRL", "$"}}, "tab"),
        Sheet("", [[1.0, "1.0"]]),
        Sheet("Empty", []),
    ]

    found = open_file(pack(sheets))

    assert found == (sheets, [], "")
    assert [[*map(type, row)] for row in found.sheets[0].rows] == [[*map(type, r)] for r in cells]


PACKED = pack([Sheet("Log", [[1.0, dt.date(2026, 3, 1)]])])
BAD_ROWS = ["[[null]]", "[[true]]", "[[NaN]]", "[[1e999]]", '[["\\ud800"]]', '[[["date","x"]]]']
BAD_ROWS += ["[[1],[1,2]]", "[1]", "", '{"name":"","rows":[],"separator":"x"}']


@pytest.mark.parametrize(
    "data",
    [
        *(b"", MAGIC, PACKED[:-1], PACKED + b"x", MAGIC + gzip.compress(b"[[1]]\n")),
        *(made.packed([line.encode() + b"\n"]) for line in BAD_ROWS),
    ],
    ids=range(5 + len(BAD_ROWS)),
)
def test_damaged_packed_sheets_are_refused(data):
    with pytest.raises(Refusal, match="damaged"):
        unpack(data)


def bzipped():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.csv", "a,b")
    return file.getvalue()


REFUSED = {
    "page with no table": (lambda: b"<html><p>Sign in", "kind of file"),
    "page among logs": (lambda: zipped({"a.csv": "<table><tr><td>5"}), "kind of file"),
    "rtf": (lambda: b"{\\rtf1 a}", "kind of file"),
    "json": (lambda: b'[{"net": 5}]', "kind of file"),
    "binary": (lambda: bytes(range(256)) * 4, "kind of file"),
    "bzip2": (bzipped, "Unzip"),
    "long line": (lambda: b"ab," * 1_000_000, "stray cell"),
    "row of many lines": (lambda: b'"\n",' * 1_100_000, "stray cell"),
    "html too wide": (lambda: b"<table><tr><td colspan=500><td>5", "stray cell"),
    "html tables": (lambda: b"<table><tr><td>5</table>" * 201, "200 sheets"),
    "html too deep": (lambda: b"<table><tr><td>" * 2000, "damaged"),
    "xlsx huge row": (lambda: made.xlsx(made.in_row([b" " * 5_000_000])), "stray cell"),
    "xlsx sheets": (lambda: made.xlsx(sheets=201), "200 sheets"),
    "xlsx entities": (lambda: made.xlsx(doctype=made.ENTITIES), "damaged"),
    "xlsx row twice": (lambda: made.xlsx([b'<row r="1">%b</row>' % made.CELL] * 2), "damaged"),
    "ods sheets": (lambda: made.ods([], sheets=201), "200 sheets"),
    "xls far cell": (lambda: made.xls(1, 600), "stray cell"),
    "packed too wide": (lambda: pack([Sheet("", [[0.0] * 501])]), "stray cell"),
}


@pytest.mark.parametrize(("make", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        split_all(open_file(make()).texts)


def test_the_limits_are_for_all_sheets_together(monkeypatch):
    data = workbook(A=[[1, 2], [3]], B=[[1, 2]])
    monkeypatch.setattr(limits, "CELLS", 6)
    assert len(open_file(data).sheets) == 2
    monkeypatch.setattr(limits, "CELLS", 5)

    with pytest.raises(Refusal, match="cells"):
        open_file(data)


def test_a_text_is_limited_by_the_memory_it_would_take(monkeypatch):
    monkeypatch.setattr(limits, "MEMORY", 200_000)
    assert split("1000,1000,1000\n" * 1000).rows

    with pytest.raises(Refusal, match="unpacks"):
        split("".join(f"{n}a,{n}b,{n}c\n" for n in range(1000)))


@pytest.mark.parametrize(
    "data", [b"a,b\n" * 9, zipped({"a.csv": "a,b\n" * 5, "b.csv": "c,d\n" * 5})]
)
def test_text_has_a_limit_of_its_own(monkeypatch, data):
    monkeypatch.setattr(limits, "TEXT_BYTES", 30)

    with pytest.raises(Refusal, match="Split it"):
        open_file(data)


PIECES = ["<table>", "<tr>", "<td colspan=2>", "<td rowspan=²>", "</table>", *"\"',;\t|\r\n\0\\é1"]


@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_no_text_raises_anything_but_a_refusal(pieces, encoding):
    with contextlib.suppress(Refusal):
        split_all(open_file("".join(pieces).encode(encoding)).texts)


def test_the_reader_can_be_imported_before_django_is_set_up(monkeypatch, settings):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    command = [sys.executable, "-c", "import sessions_log.reading"]

    assert subprocess.run(command, cwd=settings.BASE_DIR, check=False).returncode == 0
