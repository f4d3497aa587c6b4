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

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)
Build = Callable[..., QuerySet[Any, Any]]
Value = str | int | float | None
Row = tuple[Any, ...]


class Place(NamedTuple):
    number: int  # among a call's values


class Blank(RawSQL):
    """Stands in a filter for a value that each call gives."""

    def __init__(self, number: int) -> None:
        super().__init__("%s", [Place(number)])


class Statement:
    """What the ORM works out for a query, apart from its rows."""

    def __init__(self, query: QuerySet[Any, Any]) -> None:
        self.model, self.compiler = query.model, query.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        columns = [column for column, *_ in self.compiler.select]
        self.names = [column.target.attname for column in columns]
        self.converters = self.compiler.get_converters(columns)

    def rows(self, values: Sequence[Value]) -> list[Row]:
        filled = [values[each.number] if isinstance(each, Place) else each for each in self.parameters]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, filled)
            return list(map(tuple, self.compiler.apply_converters(cursor.fetchall(), self.converters)))


@cache
def statement_of(build: Build, blanks: int) -> Statement:
    return Statement(build(*map(Blank, range(blanks))))


def prepared(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """For a model's instances. `defer` and `only` work, but not `select_related` or `annotate`."""

    def read(*values: Value) -> list[M]:
        statement = statement_of(build, len(values))
        return [
            statement.model.from_db(DEFAULT_DB_ALIAS, statement.names, row) for row in statement.rows(values)
        ]

    return read


def prepared_values(build: Build) -> Callable[..., list[Row]]:
    """For a `values_list`."""
    return lambda *values: statement_of(build, len(values)).rows(values)
