"""Which tests a run takes, and in how many processes."""

import os
from pathlib import Path

import pytest

# pytest-django refuses a query from a test with none of these and no django_db mark.
# `data` is the folder of a whole site, which the tests in ops also start as a process.
DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "data"}


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the slow tests too")


def names_a_file(config):
    return any(Path(argument.split("::")[0]).suffix == ".py" for argument in config.args)


def takes_slow_tests(config):
    return config.getoption("full") or names_a_file(config)


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """Workers take seconds to start and hide what is printed, so a file or -s gets none."""
    return 0 if names_a_file(config) or config.getoption("capture") == "no" else None


def mark(item):
    if item.get_closest_marker("django_db") or DATABASE_FIXTURES.intersection(item.fixturenames):
        item.add_marker("database")
        if getattr(item.function, "is_hypothesis_test", False):
            item.add_marker("slow")
    if "chromium" in item.fixturenames:
        item.add_marker("browser")
        if not item.get_closest_marker("main_job"):
            item.add_marker("slow")


@pytest.hookimpl(tryfirst=True)  # before -m reads the marks
def pytest_collection_modifyitems(config, items):
    for item in items:
        mark(item)
    if not takes_slow_tests(config):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Files that went missing from ../shared would otherwise leave CI green."""
    report = yield
    required = os.environ.get("CI") and (item.config.rootpath.parent / "shared").is_dir()
    if report.skipped and required and item.get_closest_marker("shared"):
        report.outcome = "failed"
        report.longrepr = f"../shared is there, so CI may not skip this: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter, config):
    if not takes_slow_tests(config):
        terminalreporter.write_line("Slow tests are left out. Add --full to run them too.")
