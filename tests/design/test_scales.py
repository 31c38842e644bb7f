"""The style sheets pick from the scales in tokens.css."""

import re

import pytest
from django.conf import settings

SHEETS = sorted((settings.BASE_DIR / "static" / "css").glob("*.css"))
ALLOWED = {
    "font-size": r"inherit|(min\()?var\(--text-\w+\)(, [\d.]+(vw|cqi|px)\))?",
    "font-weight": r"inherit|var\(--\w+\)",
    "(?:row-|column-)?gap": r"((0|var\(--(gap|space-\d)\)) ?)+",
}


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_sizes_weights_and_gaps_are_tokens(sheet):
    css = re.sub(r"@font-face \{.*?\}", "", sheet.read_text(encoding="utf-8"), flags=re.S)

    for name, allowed in ALLOWED.items():
        values = re.findall(rf"\s{name}: (.*?);", css)
        assert [value for value in values if not re.fullmatch(allowed, value)] == []


def test_there_are_two_breakpoints():
    queries = re.findall("@media.*", "".join(each.read_text(encoding="utf-8") for each in SHEETS))
    widths = {width for query in queries for width in re.findall(r"-width: ([\w.]+)", query)}

    assert {width.replace(".01", "") for width in widths} == {"30em", "54em"}


def test_every_token_that_is_used_is_defined():
    css = "".join(each.read_text(encoding="utf-8") for each in SHEETS)

    assert (
        set(re.findall(r"var\((--[\w-]+)\)", css)) - set(re.findall(r"(--[\w-]+):", css)) == set()
    )
