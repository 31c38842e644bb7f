"""Turn bytes into text, in the encodings that spreadsheets save."""

import re
from typing import cast

import chardet
from django.utils.translation import gettext_lazy as _

from sessions_log.reading import limits

_WIDE = {
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "utf-32-le": "Unicode (UTF-32 LE)",
    "utf-32-be": "Unicode (UTF-32 BE)",
}
_LEGACY = {
    "cp1252": _("Western (Windows-1252)"),
    "mac_roman": _("Western (Mac)"),
    "cp850": _("Western (DOS)"),
    "cp1250": _("Central European (Windows-1250)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
}
ENCODINGS = {"utf-8": "Unicode (UTF-8)"} | cast(dict[str, str], _LEGACY) | _WIDE

_SAMPLE = 200_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_BEYOND_LATIN_1 = re.compile(rb"[\xc4-\xee]")  # first bytes in UTF-8
_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|[\[{]\s*[\"{])")
# Symbols alone tell chardet next to nothing, and it would read £50 as Ł50.
_HEAD_START = {"cp1252": 0.01}


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text and its encoding; a Refusal if it is binary, a PDF, RTF or JSON."""
    if len(data) > limits.CELLS:
        limits.check_cells(cells=max(map(data.count, b",;\t|\n")))
        # One emoji makes a string take four bytes for each character, and one euro sign two.
        width = 4 if b"\xf0" in data else 2 if _BEYOND_LATIN_1.search(data) else 1
        limits.check_unpacked(width * len(data), limits.BYTES)
    if encoding not in ENCODINGS:
        encoding = _wide_encoding(data[:_SAMPLE]) or _narrow_encoding(data)
    mark = "\ufeff".encode(encoding, "ignore")
    text = str(memoryview(data)[len(mark) if data.startswith(mark) else 0 :], encoding, "replace")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(4, len(sample) // 50) or _DOCUMENT.match(sample):
        raise limits.wrong_kind()
    return text, encoding


def _wide_encoding(start: bytes) -> str:
    if 0 not in start:
        return ""
    names = ["utf-16", "utf-32", *_WIDE]
    found = chardet.detect(start, include_encodings=names, no_match_encoding=None)
    name = (found["encoding"] or "").lower()
    if name in ("utf-16", "utf-32"):  # with a byte order mark
        name += "-le" if start.startswith(b"\xff") else "-be"
    return name


def _narrow_encoding(data: bytes) -> str:
    try:
        data.isascii() or data.decode()
    except UnicodeDecodeError as error:
        sample = data[max(0, error.start - _SAMPLE) : error.start + _SAMPLE]
    else:
        return "utf-8"
    as_utf8 = sample.decode(errors="replace")
    if sum(char > "\x7f" for char in as_utf8) > 3 * as_utf8.count("\ufffd"):
        return "utf-8"  # with a stray byte
    # A few accents are lost among a sheet's digits, so chardet gets only the cells that have one.
    cells = dict.fromkeys(re.split(rb"[,;|<>\x00-\x1f]", sample))
    accented = b" ".join(cell for cell in cells if not cell.isascii()) + b" "
    guesses = chardet.detect_all(
        accented, ignore_threshold=True, include_encodings=_LEGACY, compat_names=False
    )
    scores = {str(each["encoding"]).replace("-", "_"): each["confidence"] for each in guesses}
    return max(_LEGACY, key=lambda name: scores.get(name, -1) + _HEAD_START.get(name, 0))
