"""Turn bytes into text, in the encodings that spreadsheets save."""

import codecs
import re

from sessions_log.reading import limits

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE = 65_536
_WESTERN = ("cp1252", "mac_roman", "cp850")  # Excel's on Windows, on an old Mac and for DOS
_LIKELY = re.compile(r"[áàâãäçéèêíìñóòôõöúùüß€£¥º\xa0]|(?<![a-z])[ÁÀÃÄÇÉÊÍÑÓÕÖÚÜ](?![\d,.])")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MARKUP = re.compile(r"\s*(?:%PDF|\{\\rtf|<[!?a-zA-Z]|[\[{]\s*[\"{])")


def decode(data: bytes) -> str:
    """The text of a file; a Refusal if it is no text, or is a web page, a PDF or JSON."""
    text = data.decode(_encoding_of(data), "replace")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(4, len(sample) // 50) or _MARKUP.match(sample):
        raise limits.wrong_kind()
    return text


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if sample[offset::2].count(0) > len(sample) // 4:
            return encoding
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return _legacy_encoding(data[max(0, error.start - _SAMPLE) : error.start + _SAMPLE])
    return "utf-8"


def _legacy_encoding(sample: bytes) -> str:
    as_utf8 = sample.decode(errors="replace")
    broken = as_utf8.count("\ufffd")
    if sum(char > "\x7f" for char in as_utf8) > 3 * broken:
        return "utf-8"  # with a stray byte
    if 2 * sum(map(len, re.findall(rb"[\xc0-\xff]{4,}", sample))) > broken:
        return "cp1251"  # whole words of high bytes are Cyrillic
    return max(_WESTERN, key=lambda name: len(_LIKELY.findall(sample.decode(name, "replace"))))
