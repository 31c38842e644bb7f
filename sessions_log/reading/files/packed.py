"""Sheets as bytes that are quick to read again: gzipped lines of JSON, checked like any upload."""

import datetime as dt
import gzip
import io
import json
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter

from sessions_log.reading import limits
from sessions_log.reading.files.collector import Collector
from sessions_log.reading.files.delimited import SEPARATORS
from sessions_log.reading.files.sheet import Cell, Sheet

MAGIC = b"\x89PokerRoll sheets 1\n"

_ROWS_IN_LINE = 20
_PARSED = 30  # the most bytes of memory that a byte of JSON becomes


def _encode(value: Any) -> object:
    if isinstance(value, set):
        return sorted(value)
    if isinstance(value, dt.timedelta):
        return "timedelta", str(value // dt.timedelta.resolution)
    return type(value).__name__, value.isoformat()


@lru_cache(maxsize=1000)
def _decode(tagged: tuple[str, str]) -> Cell:
    kind, text = tagged
    if kind == "timedelta":
        return dt.timedelta(microseconds=int(text))
    if kind == "date":
        return dt.date.fromisoformat(text)
    if kind == "time":
        return dt.time.fromisoformat(text).replace(tzinfo=None)
    return dt.datetime.fromisoformat(text).replace(tzinfo=None)


_Tagged = Annotated[tuple[str, str], AfterValidator(_decode)]
_Cell = Annotated[str | float | _Tagged, Field(union_mode="left_to_right")]
_Row = Annotated[list[_Cell], Field(fail_fast=True)]
_ROWS: TypeAdapter[list[list[Any]]] = TypeAdapter(
    Annotated[list[_Row], Field(fail_fast=True, min_length=1)],
    config=ConfigDict(strict=True, allow_inf_nan=False),
)
_SHEET = TypeAdapter(Sheet)


def pack(sheets: list[Sheet]) -> bytes:
    """A line for each sheet, followed by lines of its rows."""
    encode = json.JSONEncoder(default=_encode, separators=(",", ":"), check_circular=False).encode
    packed = io.BytesIO()
    packed.write(MAGIC)
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=1, mtime=0) as file:
        for sheet in sheets:
            file.write(encode(asdict(replace(sheet, rows=[]))).encode() + b"\n")
            for at in range(0, len(sheet.rows), _ROWS_IN_LINE):
                file.write(encode(sheet.rows[at : at + _ROWS_IN_LINE]).encode() + b"\n")
    return packed.getvalue()


def unpack(data: bytes) -> list[Sheet]:
    collector, packed = Collector(), io.BytesIO(data)
    with limits.refusing_damage(), gzip.GzipFile(fileobj=packed, mode="rb") as file:
        if packed.read(len(MAGIC)) != MAGIC or len(data) == len(MAGIC):
            raise limits.damaged()
        while line := file.readline(limits.ROW_BYTES):
            limits.check_unpacked(file.tell(), limits.BYTES)
            if line.startswith(b"{"):
                collector.reserve(_PARSED * len(line))
                collector.start(replace(_SHEET.validate_json(line), rows=[]))
            else:
                collector.extend(collector.sheets[-1], _ROWS.validate_json(line))
    for sheet in collector.sheets:
        ragged = len(set(map(len, sheet.rows))) > 1
        if sheet.separator not in ("", *SEPARATORS) or (ragged and not sheet.is_text):
            raise limits.damaged()
    return collector.sheets
