import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.reading.books import template


@pytest.fixture
def dry_run(tmp_path):
    """No test here asks for a database, so any query would fail it."""

    def run(content, *arguments):
        (tmp_path / "log").write_bytes(content)
        out, err = StringIO(), StringIO()
        arguments = [tmp_path / "log", "--dry-run", *arguments]
        call_command("import_sessions", *arguments, stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return run


def test_json(dry_run):
    found = json.loads(dry_run(template(), "--json", "--currency", "brl")[0])

    expected = {
        "format": "spreadsheet",
        "sessions": 3,
        "tournaments": 1,
        "transfers": 2,
        "duplicates": 0,
        "first_date": "2026-03-02",
        "last_date": "2026-03-09",
        "hours": "8.00",
        "net": {"BRL": "102.75"},
        "starting_bankroll": "1500.00",
        "problems": [],
    }
    assert {key: found[key] for key in expected} == expected
    assert [row["net"] for row in found["rows"]] == ["210.00", "-12.25", "-95.00"]


def test_problems_go_to_standard_error(dry_run):
    out, err = dry_run(b"Date,Profit\n2026-03-01,5\n2026-03-02,lots")

    assert "net: 5.00 USD" in out
    assert err.startswith("row 3, Profit: “lots” is not an amount.")


@pytest.mark.parametrize("answer", ["mdy", "MDY", "month-first"])
def test_a_question_names_the_flag_that_answers_it(dry_run, answer):
    content = b"Date,Profit\n03/04/2026,5"

    with pytest.raises(CommandError, match="--date-order mdy"):
        dry_run(content)
    assert "first date: 2026-03-04" in dry_run(content, "--date-order", answer)[0]


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (b"", [], "empty"),
        (b"Date,Profit\n2026-03-01,lots", [], "No row"),
        (b"x", ["--time-zone", "Mars"], "not a time zone"),
        (b"x", ["--currency", "12"], "not a currency"),
        (b"x", ["--column", "A=luck"], "--column"),
    ],
)
def test_failures_name_their_cause(dry_run, content, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        dry_run(content, *arguments)
