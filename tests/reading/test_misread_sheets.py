"""Small sheets that are easy to misread. `sheets/expected.json` has their right totals."""

import json
from decimal import Decimal
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

SHEETS = Path(__file__).with_name("sheets")
EXPECTED = json.loads((SHEETS / "expected.json").read_text())
STATEMENTS = [name for name in EXPECTED if name.startswith("statement")]
ANSWERS = {
    "blank_cash_outs.csv": ["--blank-cash-out", "lost"],
    "bounties_grouped.csv": ["--column", "Bounties=bounties"],
    "players_side_by_side.csv": ["--column", "Total net=running_net"],
    "running_total_short.csv": ["--column", "Lucro=running_net"],
    "unknown_cost.csv": ["--column", "Outlay=buy_in"],
    "unknown_top_up.csv": ["--column", "Topped up=rebuy_cost"],
}


def dry_run(name, *more, out=None):
    out = out or StringIO()
    arguments = [SHEETS / name, "--dry-run", "--json", *EXPECTED[name]["args"], *more]
    call_command("import_sessions", *arguments, stdout=out, stderr=StringIO())
    return json.loads(out.getvalue())


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - STATEMENTS))
def test_a_sheet_gives_its_totals(name):
    expected, found = EXPECTED[name], dry_run(name, *ANSWERS.get(name, ()))

    assert (found["net"], found["sessions"]) == (expected["net"], expected["sessions"])
    assert found["first_date"] == expected.get("first_date", found["first_date"])
    assert Decimal(found["hours"]) == Decimal(expected.get("hours", found["hours"]))
    assert found["problems"] == []


@pytest.mark.parametrize("name", ANSWERS)
def test_a_doubtful_sheet_offers_the_right_answer_beside_its_net(name):
    flag, value = ANSWERS[name]

    with pytest.raises(CommandError, match=flag):
        dry_run(name, out=(out := StringIO()))

    [question] = json.loads(out.getvalue())["questions"]
    assert question["nets"][value] == EXPECTED[name]["net"]


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_statement_is_refused_by_name(name):
    with pytest.raises(CommandError, match="account statement"):
        dry_run(name)
