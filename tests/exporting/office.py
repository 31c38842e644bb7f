"""Spreadsheets as a player handles them: exported, typed into, and recalculated by LibreOffice."""

import io
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import pytest
from django.http import QueryDict
from django.utils import translation
from python_calamine import CalamineWorkbook

from sessions_log.exporting import files
from sessions_log.forms.filters import FilterForm

_SAVED_VALUE = re.compile(rb"(</f>|<f [^>]*/>)<v>[^<]*</v>")


def exported(owner, ending="xlsx", language="en", query=""):
    file = io.BytesIO()
    with translation.override(language):
        files.export(owner, ending, file, FilterForm(QueryDict(query), owner))
    return file.getvalue()


def without_values(data):
    """So that every figure that comes back is LibreOffice's own."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w") as target:
        for name in source.namelist():
            target.writestr(name, _SAVED_VALUE.sub(rb"\1", source.read(name)))
    return file.getvalue()


def recalculated(*workbooks, to="xlsx"):
    """Several at once, as starting LibreOffice is most of the cost."""
    if not (soffice := shutil.which("soffice")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not installed")
    with TemporaryDirectory() as name:
        folder = Path(name)
        paths = [folder / f"{number}.xlsx" for number in range(len(workbooks))]
        for path, data in zip(paths, workbooks, strict=True):
            path.write_bytes(without_values(data))
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [soffice, profile, "--headless", "--convert-to", to, "--outdir", folder / "out"]
        subprocess.run([*command, *paths], check=True, capture_output=True, timeout=300)
        return [(folder / "out" / f"{path.stem}.{to}").read_bytes() for path in paths]


def typed_into(data, *rows, **summary_cells):
    """Each row is a dict by header, and goes in the first empty line. None leaves a gap."""
    book = openpyxl.load_workbook(io.BytesIO(data))
    sheet = book.worksheets[0]
    columns = {cell.value: cell.column for cell in sheet[1]}
    first = next(cell.row for cell in sheet["A"] if cell.value is None)
    for number, row in enumerate(rows, first):
        for header, value in (row or {}).items():
            if header not in columns:
                columns[header] = sheet.cell(1, len(columns) + 1, header).column
            sheet.cell(number, columns[header], value)
    for address, value in summary_cells.items():
        book.worksheets[1][address] = value
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def values(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {name: book.get_sheet_by_name(name).to_python(False) for name in book.sheet_names}


def column(data, header):
    headers, *rows = next(iter(values(data).values()))
    return [row[headers.index(header)] for row in rows]
