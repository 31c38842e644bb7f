"""Tell what a file is from its content, never from its name."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from zipfile import ZipFile

from django.utils.translation import gettext as _

from sessions_log.reading import limits
from sessions_log.reading.files import lost_cells, number_formats
from sessions_log.reading.files.encodings import decode
from sessions_log.reading.files.sheet import Sheet
from sessions_log.reading.files.workbook import read_workbook

_ZIP = b"PK\x03\x04", b"PK\x05\x06"
_COMPOUND = b"\xd0\xcf\x11\xe0"  # an .xls, an encrypted .xlsx or another old Office file
_PACKED_LOGS = (".txt", ".csv", ".tsv")
_PACKED_WORKBOOKS = (".xlsx", ".xls", ".ods")


class Contents(NamedTuple):
    sheets: list[Sheet]
    texts: list[tuple[str, str]]  # each with its name inside the zip, if any


def open_file(data: bytes | str, inside_zip: bool = False) -> Contents:
    limits.check_bytes(len(data))
    if isinstance(data, str):
        return Contents([], [("", data.removeprefix("\ufeff").encode(errors="replace").decode())])
    if data.startswith(_ZIP):
        with _refusing_damage(), ZipFile(io.BytesIO(data)) as archive:
            return _open_zip(data, archive, inside_zip)
    if data.startswith(_COMPOUND):
        with _refusing_damage():
            return Contents(_open_xls(data), [])
    return Contents([], [("", decode(data))])


@contextmanager
def _refusing_damage() -> Iterator[None]:
    # zipfile, zlib, expat and xlrd each fail in ways of their own, and document few of them.
    try:
        yield
    except limits.Refusal:
        raise
    except Exception as error:
        raise limits.damaged() from error


def _open_xls(data: bytes) -> list[Sheet]:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise limits.encrypted()
    if "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        raise limits.wrong_kind()
    sheets = read_workbook(data, len(data))
    lost_cells.restore(sheets, lost_cells.in_xls(data))
    return sheets


def _open_zip(data: bytes, archive: ZipFile, inside_zip: bool) -> Contents:
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise limits.encrypted()
    if len(members) > limits.FILES_IN_ZIP:
        raise limits.Refusal(
            _("The zip holds more than %(limit)s files. Split it and import each part.")
            % {"limit": limits.FILES_IN_ZIP}
        )
    unpacked = sum(member.file_size for member in members)
    limits.check_unpacked(unpacked, limits.UNPACKED_BYTES)
    names = {member.filename.lower().replace("\\", "/") for member in members}
    is_ods = {"mimetype", "content.xml"} <= names and b"spreadsheet" in archive.read("mimetype")
    if is_ods or "xl/workbook.xml" in names:
        sheets = read_workbook(data, unpacked)
        lost_cells.restore(sheets, (lost_cells.in_ods if is_ods else lost_cells.in_xlsx)(archive))
        if not is_ods:
            shown = number_formats.by_column(archive, lost_cells.sheet_paths(archive))
            for sheet in sheets:
                sheet.currencies = shown.get(sheet.name, {})
        return Contents(sheets, [])
    files = [
        member
        for member in members
        if member.filename.lower().endswith(_PACKED_LOGS + _PACKED_WORKBOOKS + (".zip",))
        and not member.filename.rpartition("/")[2].startswith("._")  # a Mac's shadow files
    ]
    if inside_zip or not files:
        raise limits.wrong_kind()
    limits.check_unpacked(sum(member.file_size for member in files), limits.BYTES)
    if len(files) == 1 and files[0].filename.lower().endswith(_PACKED_WORKBOOKS):
        return open_file(archive.read(files[0]), inside_zip=True)
    if not all(member.filename.lower().endswith(_PACKED_LOGS) for member in files):
        raise limits.Refusal(_("Unzip this file, and import the files in it one at a time."))
    return Contents([], [(member.filename, decode(archive.read(member))) for member in files])
