import errno
import os
import shutil
import sqlite3
import threading

import pytest
from django.core.management import CommandError
from django.db import connection, connections

from accounts.models import Player
from pokerroll.backups import files, tables
from sessions_log import demo
from sessions_log.models import Session
from tests.logbook import Logbook
from tests.ops.sites import FROM_THE_FUTURE, every_row, run, sql, standing_in

COUNT = "SELECT count(*) FROM sessions_log_session"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "site.backup"


def test_a_restore_brings_back_every_row_and_keeps_what_it_replaced(on_either, ana, file, data):
    demo.fill(Player.objects.create_user("demo"), 30)
    before = every_row()
    run("backup", file)
    ana.session(result=100)
    Player.objects.create_user("latecomer")
    written = file.read_bytes()

    said = run("restore", file, "--no-input")

    assert "2 players and 33 sessions" in said
    assert every_row() == before
    [replaced] = (data / "backups").iterdir()
    assert str(replaced) in said
    assert sql(replaced, COUNT) == [(34,)]
    assert (os.listdir(file.parent), file.read_bytes()) == ([file.name], written)
    assert file.stat().st_mode & 0o077 == 0


def test_a_site_moves_from_sqlite_to_postgresql_and_back(postgresql, on_sqlite, ana, file):
    demo.fill(Player.objects.create_user("demo"), 30)
    ana.session(result=0, notes="Tabs\t, lines\n, \\N, \\. and ação ♠", venue="")
    before = every_row()
    run("backup", file)

    with standing_in(postgresql):
        run("restore", file, "--no-input")
        assert connection.vendor == "postgresql"
        assert every_row() == before
        ana.session(result=100)  # new keys follow the copied ones
        Logbook(Player.objects.create_user("bia")).session(result=1)
        after = every_row()
        run("backup", file)
    run("restore", file, "--no-input")

    assert every_row() == after
    assert ana.bankroll().total == 2471_50


def test_a_row_that_postgresql_refuses_leaves_its_site_as_it_was(postgresql, on_sqlite, ana, file):
    Session.objects.update(venue="x" * 201)
    run("backup", file)
    with standing_in(postgresql):
        run("migrate")
        Logbook(Player.objects.create_user("bia")).session(result=1)
        before = every_row()

        with pytest.raises(CommandError, match="sessions_log_session cannot be copied"):
            run("restore", file, "--no-input")
        assert every_row() == before


def test_a_backup_is_of_one_moment_while_others_write(on_either, ana, file):
    config, writing, stop = connection.settings_dict, threading.Event(), threading.Event()

    def write():
        with standing_in(config):
            while not stop.wait(0.002):
                ana.session(result=1, tags=["one each"])
                writing.set()

    writer = threading.Thread(target=write)
    writer.start()
    try:
        assert writing.wait(30)
        run("backup", file)
    finally:
        stop.set()
        writer.join()

    [(sessions,)] = sql(file, COUNT)
    assert sessions > 3
    assert sql(file, "SELECT count(*) FROM sessions_log_tagging") == [(sessions - 3,)]


def test_a_backup_that_fails_leaves_the_last_one(on_either, ana, file, monkeypatch):
    run("backup", file)
    last = file.read_bytes()

    def fail(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files, "snapshot", fail)
    monkeypatch.setattr(tables, "replace", fail)

    with pytest.raises(CommandError, match="No backup was made: the disk is full"):
        run("backup", file)
    assert (os.listdir(file.parent), file.read_bytes()) == ([file.name], last)


def test_a_backup_replaces_nothing_but_a_backup(on_sqlite, ana, file):
    file.write_text("My notes")
    sql(recipes := file.with_name("recipes.db"), "CREATE TABLE soups (name)")
    for target, refusal in [
        (file, "not a backup"),
        (recipes, "not a backup"),
        (file.parent, "is a folder"),
        (file.parent / "no" / "such", "no folder"),
        (on_sqlite, "own database"),
        (f"{on_sqlite}-wal", "own database"),
    ]:
        with pytest.raises(CommandError, match=refusal):
            run("backup", target)
    assert file.read_text() == "My notes"


def test_the_wrong_data_folder_makes_no_empty_backup(new_sqlite, file):
    with pytest.raises(CommandError, match="There is no site in"):
        run("backup", file)


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-4096])


def change_a_letter(file):
    file.write_bytes(file.read_bytes().replace(b"2026-01-10", b"2026-01-11"))


def unmarked(statement):
    return lambda file: (sql(file, "PRAGMA application_id=0"), sql(file, statement))


@pytest.mark.parametrize(
    ("spoil", "refusal"),
    [
        (os.unlink, "There is no file"),
        (lambda file: file.write_text(""), "not a PokerRoll backup"),
        (lambda file: file.write_text('{"sessions": []}'), "not a PokerRoll backup"),
        (lambda file: file.write_bytes(b"SQLite format 3\0" + bytes(5000)), "damaged"),
        (cut_short, "cut short or changed"),
        (change_a_letter, "cut short or changed"),
        (unmarked("DELETE FROM sessions_log_wallet"), "points to a missing row"),
        (unmarked("DROP TABLE django_migrations"), "not PokerRoll's"),
        (unmarked("DROP TABLE sessions_log_rebuy"), "no such table"),
        (unmarked(FROM_THE_FUTURE), "newer PokerRoll"),
    ],
)
def test_a_bad_file_changes_nothing(on_sqlite, ana, file, data, spoil, refusal):
    run("backup", file)
    ana.session(result=100)
    before = every_row()
    spoil(file)

    with pytest.raises(CommandError, match=refusal):
        run("restore", file, "--no-input")
    assert every_row() == before
    assert not os.listdir(data / "backups")


def test_an_older_backup_is_migrated(on_either, ana, file):
    run("migrate", "sessions", "zero")
    run("backup", file)
    assert not sql(file, "SELECT 1 FROM sqlite_master WHERE name = 'django_session'")

    run("restore", file, "--no-input")

    assert "django_session" in connection.introspection.table_names()
    assert ana.bankroll().total == 2371_50


def test_a_restore_is_refused_while_the_database_is_open_elsewhere(on_either, ana, file):
    run("backup", file)
    ana.session(result=100)
    server = connections["default"].copy()
    with server.cursor() as cursor:
        cursor.execute(COUNT)

    with pytest.raises(CommandError, match="Stop PokerRoll"):
        run("restore", file, "--no-input")
    server.close()
    assert Session.objects.count() == 4


@pytest.mark.parametrize(("answer", "sessions"), [("yes", 3), ("", 4), ("no", 4)])
def test_a_restore_asks_first(on_sqlite, ana, file, monkeypatch, answer, sessions):
    run("backup", file)
    ana.session(result=100)
    monkeypatch.setattr("builtins.input", lambda prompt: answer)

    try:
        run("restore", file)
    except CommandError as error:
        answer += str(error)

    assert Session.objects.count() == sessions
    assert ("Nothing was restored" in answer) == (sessions == 4)


@pytest.mark.parametrize("spared", [0, 20_480])
def test_a_damaged_site_is_restored_and_its_bytes_are_kept(on_sqlite, ana, file, data, spared):
    run("backup", file)
    connection.close()
    sound = on_sqlite.read_bytes()
    on_sqlite.write_bytes(wreck := sound[:spared].ljust(len(sound), b"\xff"))

    run("restore", file, "--no-input")

    assert ana.bankroll().total == 2371_50
    [kept] = (data / "backups").glob("damaged-*")
    assert kept.read_bytes() == wreck


def test_a_database_taken_from_a_dead_computer_keeps_the_entries_in_its_log(on_sqlite, ana, file):
    for end in ("", "-wal"):
        shutil.copy(f"{on_sqlite}{end}", f"{file}{end}")
    with sqlite3.connect(f"file:{file}?immutable=1", uri=True) as without_its_log:
        assert without_its_log.execute(COUNT).fetchone() == (0,)

    assert "3 sessions" in run("restore", file, "--no-input")
