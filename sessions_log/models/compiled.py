"""Queries whose SQL is built once, since Django takes far longer to build one than to run it.

    @Compiled
    def _names(owner: Slot) -> QuerySet[Any]:
        return Wallet.objects.filter(owner=owner).values_list("name")

    _names.rows(owner.pk)

Only the SQL is kept. Every call asks the database.
"""

import datetime as dt
import inspect
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import Expression, Field, Model, QuerySet

M = TypeVar("M", bound=Model)
Argument = int | str | dt.date
Slot = Any  # what a query's function gets in place of each argument: use it as a filter's value


class _Slot(Expression):
    def __init__(self, index: int) -> None:
        super().__init__(Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Compiled(Generic[M]):
    def __init__(self, build: Callable[..., QuerySet[M, Any]]) -> None:
        self._build = build
        self._by_vendor: dict[str, tuple[type[M], str, tuple[Any, ...]]] = {}

    def rows(self, *arguments: Argument) -> list[tuple[Any, ...]]:
        """The rows of a `values_list`, as the driver gives them: UUIDs and JSON may be text."""
        _, sql, params = self._statement(arguments)
        with connections["default"].cursor() as cursor:
            cursor.execute(sql, params)
            return list(cursor.fetchall())

    def instances(self, *arguments: Argument) -> list[M]:
        """The rows as model instances. The query may use `only`, but not `select_related`."""
        model, sql, params = self._statement(arguments)
        return list(model._default_manager.raw(sql, params))

    def _statement(self, arguments: tuple[Argument, ...]) -> tuple[type[M], str, list[Any]]:
        vendor = connections["default"].vendor
        if vendor not in self._by_vendor:
            slots = map(_Slot, range(len(inspect.signature(self._build).parameters)))
            built = self._build(*slots)
            self._by_vendor[vendor] = built.model, *built.query.sql_with_params()
        model, sql, params = self._by_vendor[vendor]
        return model, sql, [arguments[p.index] if type(p) is _Slot else p for p in params]
