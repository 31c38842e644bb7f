"""Read the sheets of an .xls or .ods workbook."""

import io
import pickle
import subprocess
import sys
from pathlib import Path

from sessions_log.reading import limits
from sessions_log.reading.files.sheet import Sheet

_SCRIPT = Path(__file__).with_name("calamine_process.py")
_SECONDS = 300
_MEMORY = 384 * limits.MEGABYTE
_TOO_LARGE = (b"limit exceeded", b"memory allocation", b"MemoryError")


def read_workbook(data: bytes) -> list[Sheet]:
    sizes = map(str, (_MEMORY, limits.ROWS, limits.COLUMNS, limits.CELLS))
    try:
        process = subprocess.run(
            [sys.executable, "-P", _SCRIPT, *sizes],
            input=data,
            capture_output=True,
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise limits.damaged() from None
    if b"PasswordError" in process.stderr:
        raise limits.encrypted()
    if process.returncode:
        too_large = any(sign in process.stderr for sign in _TOO_LARGE)
        raise limits.too_many_cells() if too_large else limits.damaged()
    output = io.BytesIO(process.stdout)
    sheets = [Sheet(name, [], hidden) for name, hidden in pickle.load(output)]
    limits.check_sheets(len(sheets))
    for sheet in sheets:
        while rows := pickle.load(output):
            sheet.rows += rows
    return sheets
