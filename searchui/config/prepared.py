"""Queries that every search or click makes. The ORM takes longer to write one than the database to answer it.

    @prepared
    def named(name: Blank) -> QuerySet[Source]:
        return Source.objects.filter(name=name)

    named("sample")  # a list

Only the SQL is kept, so each call reads the rows as they are by then. The values are strings and numbers.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)
Build = Callable[..., QuerySet[Any, Any]]
Value = str | int | float | None


class Place(NamedTuple):
    number: int  # among a call's values


class Blank(RawSQL):
    """Stands in a filter for a value that each call gives."""

    def __init__(self, number: int) -> None:
        super().__init__("%s", [Place(number)])


class Statement(NamedTuple):
    model: type[Any]
    sql: str
    parameters: Sequence[Any]

    def filled(self, values: Sequence[Value]) -> list[Any]:
        return [values[each.number] if isinstance(each, Place) else each for each in self.parameters]


@cache
def statement_of(build: Build, blanks: int) -> Statement:
    rows = build(*map(Blank, range(blanks)))
    return Statement(rows.model, *rows.query.sql_with_params())


def prepared(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """For a model's instances. `defer` and `only` work, but not `select_related`."""

    def read(*values: Value) -> list[M]:
        statement = statement_of(build, len(values))
        return list(statement.model.objects.raw(statement.sql, statement.filled(values)))

    return read


def prepared_values(build: Build) -> Callable[..., list[tuple[Any, ...]]]:
    """For a `values_list`. Its rows come as the database gives them, so JSON is still text."""

    def read(*values: Value) -> list[tuple[Any, ...]]:
        statement = statement_of(build, len(values))
        with connection.cursor() as cursor:
            cursor.execute(statement.sql, statement.filled(values))
            return list(cursor.fetchall())

    return read
