"""The lock that every write takes, and a quick way to write many rows."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from operator import itemgetter
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connections, models, transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from sessions_log.models import Row

_PASSED_AS_IS = (models.IntegerField, models.CharField, models.TextField, models.BooleanField)
CHUNK = 900  # values in one SQL list: old SQLite takes no more than 999


class Stale(ValidationError):
    """The row has changed since the caller read it."""

    def __init__(self) -> None:
        super().__init__(_("This was changed or deleted elsewhere. Reload the page."), "stale")


@contextmanager
def writing(owner: Player) -> Iterator[None]:
    """One transaction, in which nobody else writes to this player's log."""
    with transaction.atomic():
        locked = Player.objects.select_for_update(no_key=True).filter(pk=owner.pk)
        owner.currency = locked.values_list("currency", flat=True).get()
        yield


def chunks(values: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (values[start : start + CHUNK] for start in range(0, len(values), CHUNK))


def next_sequence(count: int = 1) -> range:
    """Places in the order of entry. Microseconds, since no row is written in less than one."""
    first = time.time_ns() // 1000
    return range(first, first + count)


def store(owner: Player, rows: Sequence[Row]) -> None:
    """Insert the new rows and update the others, all of one kind. Refuses if any is stale."""
    if not rows:
        return
    mine = type(rows[0]).with_deleted.filter(owner=owner)
    new, known = [row for row in rows if not row.pk], [row for row in rows if row.pk]
    for chunk in chunks(known):
        stored = mine.filter(uuid__in=[row.uuid for row in chunk]).values_list("pk", "version")
        if set(stored) != {(row.pk, row.version) for row in chunk}:
            raise Stale
    for row, sequence in zip(new, next_sequence(len(new)), strict=True):
        row.sequence = row.sequence or sequence
    for row in rows:
        row.version += 1
    update(known)
    insert(new)
    for chunk in chunks(new):
        ids = dict(mine.filter(uuid__in=[row.uuid for row in chunk]).values_list("uuid", "pk"))
        for row in chunk:
            row.pk, row._state.adding = ids[row.uuid], False


def insert(objects: Sequence[models.Model]) -> None:
    if objects:
        columns = Columns(type(objects[0]))
        columns.insert(map(columns.values, objects))


def update(objects: Sequence[models.Model]) -> None:
    if objects:
        columns = Columns(type(objects[0]))
        columns.update((*columns.values(each), each.pk) for each in objects)


class Columns:
    """One prepared statement. `bulk_create` compiles SQL for each value, several times slower.

    The links named in `late` are left out of `values`, for the caller to append once it has them.
    """

    def __init__(self, model: type[models.Model], late: Sequence[str] = ()) -> None:
        self.connection, meta = connections["default"], model._meta
        by_name = {field.name: field for field in meta.concrete_fields if not field.primary_key}
        last = [by_name.pop(name) for name in late]
        fields = list(by_name.values())
        self._get = itemgetter(*(field.attname for field in fields))
        self._adapted = [
            (index, self._adapter(field))
            for index, field in enumerate(fields)
            if not (isinstance(field, _PASSED_AS_IS) or field.is_relation)
        ]
        quote = self.connection.ops.quote_name
        self._table = quote(meta.db_table)
        self._names = ", ".join(quote(str(field.column)) for field in fields + last)
        self._marks = ", ".join(["%s"] * len(fields + last))

    def _adapter(self, field: "models.Field[Any, Any]") -> Callable[[Any], Any]:
        adapt = partial(field.get_db_prep_save, connection=self.connection)
        if isinstance(field, models.JSONField):
            empty = adapt({})
            return lambda value: empty if value == {} else adapt(value)
        return cache(adapt) if isinstance(field, models.DateField | models.TimeField) else adapt

    def values(self, each: models.Model) -> tuple[Any, ...]:
        row = list(self._get(each.__dict__))
        for index, adapt in self._adapted:
            row[index] = adapt(row[index])
        return tuple(row)

    def insert(self, rows: Iterable[tuple[Any, ...]]) -> None:
        self._run(f"INSERT INTO {self._table} ({self._names}) VALUES ({self._marks})", rows)

    def update(self, rows: Iterable[tuple[Any, ...]]) -> None:
        self._run(f"UPDATE {self._table} SET ({self._names}) = ({self._marks}) WHERE id = %s", rows)

    def _run(self, sql: str, rows: Iterable[tuple[Any, ...]]) -> None:
        remaining = iter(rows)
        with self.connection.cursor() as cursor:
            while chunk := list(islice(remaining, CHUNK)):
                cursor.executemany(sql, chunk)
