"""Real players' files, which are other people's data and so live outside the repository."""

import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

LOGS = Path(__file__).resolve().parents[3] / "shared" / "logs"
EXPECTED = json.loads((LOGS / "expected.json").read_text()) if LOGS.is_dir() else {}

pytestmark = [
    pytest.mark.shared,
    pytest.mark.skipif(not EXPECTED, reason="no folder of players' files"),
]


@pytest.mark.parametrize("name", EXPECTED)
def test_file_gives_its_totals(name):
    expected = {k: v for k, v in EXPECTED[name].items() if k not in ("args", "note", "source")}
    out = StringIO()

    arguments = [LOGS / name, "--dry-run", "--json", *EXPECTED[name]["args"]]
    call_command("import_sessions", *arguments, stdout=out, stderr=StringIO())

    found = json.loads(out.getvalue())
    assert {key: found[key] for key in expected} == expected
    assert found["differences"] == []
    assert all(check["agrees"] for check in found["checks"])
