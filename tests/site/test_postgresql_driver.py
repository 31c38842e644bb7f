"""On Windows on ARM, psycopg comes without libpq and cannot be imported until that is installed."""

import subprocess

import pytest

from tests.site.serving import MANAGE, serving


@pytest.fixture
def without_libpq(env, tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available.')")
    return env | {"PYTHONPATH": str(tmp_path)}


def test_postgresql_is_refused_with_what_to_install(without_libpq):
    env = without_libpq | {"DATABASE_URL": "postgres://ana:hunter2@127.0.0.1/poker"}
    run = subprocess.run([*MANAGE, "serve"], env=env, capture_output=True, text=True, timeout=60)

    assert run.returncode == 1
    assert run.stderr.startswith("PokerRoll cannot start: DATABASE_URL names PostgreSQL")
    assert "Install PostgreSQL's client" in run.stderr
    assert "hunter2" not in run.stderr


def test_sqlite_does_not_need_it(without_libpq):
    with serving(without_libpq) as server:
        assert server.stdout.readline().startswith("PokerRoll is at")
