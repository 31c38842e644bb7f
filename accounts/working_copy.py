"""Run a long job on a private copy of one player's rows, and then write only the difference.

SQLite has one write lock for the whole site. The copy is a set of temporary tables with the real
ones' names, which hide them from one connection, so the job's code needs no change and takes no
lock. The difference is then written by a few statements a table, with no Python between rows.
"""

import random
import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from itertools import compress
from typing import Any, ParamSpec, TypeVar

from django.db import OperationalError, connection, connections, models, transaction

from accounts.models import Player

P = ParamSpec("P")
T = TypeVar("T")

ATTEMPTS = 3
_CACHE_KIB = 64_000
# How far past the site's last id a job's new rows start. Other players add rows meanwhile, and
# at random so that two jobs rarely choose the same ids.
_ID_GAP = range(2**20, 2**26)


class Overtaken(OperationalError):
    """The player's rows changed while a job worked on their copy. Nothing was written."""

    sqlite_errorcode = sqlite3.SQLITE_BUSY_SNAPSHOT  # so it is reported as a busy database


def starts_over(job: Callable[P, T]) -> Callable[P, T]:
    """Run a job again if it is overtaken, up to `ATTEMPTS` times in all."""

    @wraps(job)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        for _attempt in range(ATTEMPTS - 1):
            with suppress(Overtaken):
                return job(*args, **kwargs)
        return job(*args, **kwargs)

    return run


@contextmanager
def working_copy(player: Player, only: Collection[type[models.Model]] = ()) -> Iterator[None]:
    """One transaction over the player's rows, which locks the site only at its end.

    `only` narrows it to the tables that the job writes or relies on. On PostgreSQL, which locks
    rows, or inside another transaction, it is an ordinary one.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    tables = [_Table(*each) for each in _rows_of(player).items() if not only or each[0] in only]
    try:
        with _private_connection() as private:
            private.transaction_mode = "DEFERRED"
            # Links may lead out of the copy, so they are checked in the real tables.
            with private.constraint_checks_disabled(), transaction.atomic():
                for table in tables:
                    table.copy()
                yield
                writes = [sql for table in tables for sql in table.difference()]
            if writes:
                private.transaction_mode = "IMMEDIATE"
                _write(tables, writes)
    except Overtaken:
        with suppress(Player.DoesNotExist):
            player.refresh_from_db()  # the job may have changed its settings
        raise


def stored_on_the_site(model: type[models.Model], column: str, values: list[str]) -> set[str]:
    """Those of the values that anybody's row has, even while a working copy hides the others'."""
    table = f'{"main." * (connection.vendor == "sqlite")}"{model._meta.db_table}"'
    return {each for each in values if _run(f'SELECT 1 FROM {table} WHERE "{column}" = %s', each)}


@contextmanager
def _private_connection() -> Iterator[Any]:
    """Closing it discards the temporary tables."""
    usual = connections["default"]
    connections["default"] = private = connections.create_connection("default")
    try:
        for schema in ("main", "temp"):
            _run(f"PRAGMA {schema}.cache_size = -{_CACHE_KIB}")
        yield private
    finally:
        connections["default"] = usual
        private.close()


def _write(tables: list["_Table"], writes: list[str]) -> None:
    with transaction.atomic():
        if any(table.is_overtaken() for table in tables):
            raise Overtaken("The player's rows kept changing, so nothing was written.")
        for sql in writes:
            _run(sql)


def _rows_of(player: Player) -> dict[type[models.Model], str]:
    """An SQL condition for each table that loses rows when the player is deleted."""
    found: dict[type[models.Model], str] = {Player: f"id = {player.pk:d}"}
    parents = list(found)
    for parent in parents:
        meta = parent._meta
        keys = f'SELECT "{meta.pk.column}" FROM main."{meta.db_table}" WHERE {found[parent]}'
        for link in meta.get_fields(include_hidden=True):
            if not isinstance(link, models.ManyToOneRel) or link.on_delete is not models.CASCADE:
                continue
            if (child := link.field.model) not in found and not link.field.null:
                found[child] = f'"{link.field.column}" IN ({keys})'
                parents.append(child)
    return found


class _Table:
    def __init__(self, model: type[models.Model], condition: str) -> None:
        meta = model._meta
        self.name, self.condition, self.key = meta.db_table, condition, f'"{meta.pk.column}"'
        self.columns = [f'"{field.column}"' for field in meta.concrete_fields]
        unique = (each for each in meta.concrete_fields if each.unique and not each.primary_key)
        self.unique = [f'"{field.column}"' for field in unique]
        self.real, self.working = f'main."{self.name}"', f'temp."{self.name}"'
        self.before = f'temp."{self.name} before"'

    def copy(self) -> None:
        create, *indexes = (
            sql
            for (sql,) in _run(
                "SELECT sql FROM main.sqlite_master WHERE tbl_name = %s AND sql IS NOT NULL "
                "ORDER BY type = 'index'",
                self.name,
            )
        )
        _run(create.replace("CREATE TABLE", "CREATE TEMP TABLE", 1))
        _run(f"INSERT INTO {self.working} SELECT * FROM {self.real} WHERE {self.condition}")
        for index in indexes:
            _run(index)
        _run(f"CREATE TABLE {self.before} AS SELECT * FROM {self.working}")
        _run(f'CREATE UNIQUE INDEX temp."{self.name} key" ON "{self.name} before" ({self.key})')
        _run("DELETE FROM temp.sqlite_sequence WHERE name = %s", self.name)
        _run(
            "INSERT INTO temp.sqlite_sequence SELECT %s, %s + COALESCE(MAX(seq), 0) "
            "FROM main.sqlite_sequence WHERE name = %s",
            *(self.name, random.choice(_ID_GAP), self.name),
        )

    def difference(self) -> Iterator[str]:
        """The statements that make the real table match the working one."""
        key, real, working, before = self.key, self.real, self.working, self.before
        if gone := self._keep("gone", f"{before} EXCEPT SELECT {key} FROM {working}"):
            yield f"DELETE FROM {real} WHERE {key} IN {gone}"
        pairs = f"{before} AS a JOIN {working} AS b USING ({key})"
        differs = [f"a.{column} IS NOT b.{column}" for column in self.columns]
        if changed := self._keep("changed", f"{pairs} WHERE {' OR '.join(differs)}"):
            # Setting a column rewrites its indexes, even if its value is the same.
            [found] = _run(f"SELECT {', '.join(f'MAX({each})' for each in differs)} FROM {pairs}")
            columns = ", ".join(compress(self.columns, found))
            values = f"SELECT {columns} FROM {working} AS b WHERE b.{key} = a.{key}"
            yield f"UPDATE {real} AS a SET ({columns}) = ({values}) WHERE {key} IN {changed}"
        if new := self._keep("new", f"{working} EXCEPT SELECT {key} FROM {before}"):
            yield f"INSERT INTO {real} SELECT * FROM {working} WHERE {key} IN {new}"

    def _keep(self, name: str, rows: str) -> str:
        """Store these rows' keys in a table. Returns its name, or "" if there are none."""
        table = f'temp."{self.name} {name}"'
        _run(f"CREATE TABLE {table} AS SELECT {self.key} FROM {rows}")
        return table if _run(f"SELECT 1 FROM {table} LIMIT 1") else ""

    def is_overtaken(self) -> bool:
        """Whether the player's real rows differ from those copied, or a new row's id is taken."""
        key, real, before = self.key, self.real, self.before
        same = " AND ".join(f"a.{column} IS b.{column}" for column in self.columns)
        [(copied, unchanged, now, taken)] = _run(
            f"SELECT (SELECT COUNT(*) FROM {before}), "
            f"(SELECT COUNT(*) FROM {before} AS a JOIN {real} AS b USING ({key}) WHERE {same}), "
            f"(SELECT COUNT(*) FROM {real} WHERE {self.condition}), "
            f'(SELECT COUNT(*) FROM {real} WHERE {key} IN temp."{self.name} new")'
        )
        return bool(taken) or not copied == unchanged == now or any(map(self._clashes, self.unique))

    def _clashes(self, column: str) -> bool:
        """Whether another player's row has a new row's value, in a column unique on the site."""
        new = f'SELECT {column} FROM {self.working} WHERE {self.key} IN temp."{self.name} new"'
        others = f"{self.real} WHERE NOT ({self.condition}) AND {column} IN ({new})"
        return bool(_run(f"SELECT 1 FROM {others} LIMIT 1"))


def _run(sql: str, *values: str | int) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values or None)
        rows: list[Any] = cursor.fetchall()
    return rows
