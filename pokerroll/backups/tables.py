"""Copy every model's rows between SQLite and PostgreSQL, keeping their primary keys."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, models
from django.db.backends.base.base import BaseDatabaseWrapper as Database

Models = Sequence[type[models.Model]]
_SAME_IN_BOTH = (models.IntegerField, models.CharField, models.TextField, models.BooleanField)


def replace(tables: Models, source: Database, target: Database) -> None:
    """Call this in a transaction on the target, so that foreign keys are checked at the end."""
    names = [model._meta.db_table for model in tables]
    _run(target, target.ops.sql_flush(no_style(), names))
    for model in tables:
        try:
            _insert(model, _rows(model, source, target), target)
        except DatabaseError as error:
            raise CommandError(f"{model._meta.db_table} cannot be copied: {error}") from error
    _run(target, target.ops.sequence_reset_sql(no_style(), tables))


def _rows(model: type[models.Model], source: Database, target: Database) -> Iterator[list[Any]]:
    fields = model._meta.local_concrete_fields
    adapted = [
        (index, field.get_db_prep_save)
        for index, field in enumerate(fields)
        if not isinstance(getattr(field, "target_field", field), _SAME_IN_BOTH)
    ]
    every = model._base_manager.using(source.alias).order_by("pk")
    for values in every.values_list(*(field.attname for field in fields)).iterator(5000):
        row = list(values)
        for index, adapt in adapted:
            row[index] = adapt(row[index], target)
        yield row


def _insert(model: type[models.Model], rows: Iterable[list[Any]], target: Database) -> None:
    quote = target.ops.quote_name
    columns = [quote(str(field.column)) for field in model._meta.local_concrete_fields]
    table = f"{quote(model._meta.db_table)} ({', '.join(columns)})"
    with target.cursor() as cursor, target.wrap_database_errors:
        if target.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)  # type: ignore[arg-type]


def _run(database: Database, statements: Iterable[str]) -> None:
    with database.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
