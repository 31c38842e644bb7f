"""Which tests a run takes, shown on a small suite in a folder of its own."""

import os
import re
import subprocess
import sys

import pytest
from django.conf import settings

SUITE = """
import pytest

@pytest.fixture
def chromium(): ...
@pytest.fixture
def db(): ...
@pytest.fixture
def player(db): ...

def test_plain(): ...
def test_player(player): ...
def test_browser(chromium): ...
@pytest.mark.main_job
def test_main_job(chromium): ...
@pytest.mark.slow
def test_slow(db): ...
@pytest.mark.shared
def test_shared(): pytest.skip("no files")
"""
QUICK = {"plain", "player", "main_job"}


@pytest.fixture
def run(tmp_path):
    """Returns the names of the tests that passed, and of those that failed."""
    (root := tmp_path / "checkout").mkdir()
    (root / "pytest.ini").touch()
    (root / "test_it.py").write_text(SUITE)

    def run(*arguments, ci=""):
        env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
        env |= {"CI": ci, "PYTHONPATH": str(settings.BASE_DIR)}
        plugins = ["--disable-plugin-autoload", "-p", "xdist", "-p", "tests.selection"]
        command = [sys.executable, "-m", "pytest", "-rA", "--color=no", *plugins, *arguments]
        printed = subprocess.run(command, cwd=root, env=env, capture_output=True, text=True).stdout
        outcomes = ("PASSED", "FAILED")
        return [set(re.findall(rf"{each} test_it.py::test_(\w+)", printed)) for each in outcomes]

    return run


@pytest.mark.parametrize(
    ("arguments", "taken"),
    [
        ("", QUICK),
        ("--full", QUICK | {"browser", "slow"}),
        ("test_it.py::test_slow", {"slow"}),
        ("--full -m database", {"player", "slow"}),
    ],
)
def test_what_a_run_takes(run, arguments, taken):
    assert run(*arguments.split()) == [taken, set()]


def test_a_skip_of_shared_files_fails_only_in_ci_and_where_the_folder_is(run, tmp_path):
    assert run(ci="true") == [QUICK, set()]
    (tmp_path / "shared").mkdir()
    assert run() == [QUICK, set()]
    assert run(ci="true") == [QUICK, {"shared"}]
