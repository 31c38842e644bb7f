import doctest
from pathlib import Path


def test_the_example_in_the_manual_runs():
    page = Path(__file__).parents[2] / "docs" / "maths.md"
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")

    assert (outcome.attempted, outcome.failed) == (3, 0)
