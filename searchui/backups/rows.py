"""Copies every row from one database to another, be they SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.db.models import Model

from searchui.backups import BackupError
from searchui.config import database, locks

LIVE, ARCHIVED = DEFAULT_DB_ALIAS, "archived"
ROWS_AT_ONCE = 20  # one row can be an upload of 50 MB
LOCK_TRIES = 40


@contextmanager
def archived(folder: Path) -> Iterator[None]:
    """Open the SQLite file in this folder as the database ARCHIVED."""
    settings: dict[str, Any] = database.sqlite(folder) | {"OPTIONS": {}}
    connections.settings[ARCHIVED] = connections.configure_settings({LIVE: settings})[LIVE]
    try:
        yield
    finally:
        connections[ARCHIVED].close()
        del connections[ARCHIVED], connections.settings[ARCHIVED]


def tables() -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def copy(source: str, target: str) -> None:
    """Replace all of the target's rows in one transaction."""
    into = connections[target]
    quote = into.ops.quote_name
    with transaction.atomic(target), into.cursor() as cursor:
        if into.vendor == "postgresql":
            stop_writers()
        for table, model in tables().items():
            fields = model._meta.local_fields
            columns = ", ".join(quote(str(field.column)) for field in fields)
            rows = model._base_manager.using(source).order_by("pk")
            cursor.execute(f"DELETE FROM {quote(table)}")
            # Not bulk_create, which would stamp the rows with the time of the copy.
            cursor.executemany(
                f"INSERT INTO {quote(table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})",
                (  # type: ignore[arg-type]
                    [field.get_db_prep_save(value, into) for field, value in zip(fields, row, strict=True)]
                    for row in rows.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_ONCE)
                ),
            )
        # A new source must not get a deleted one's id, which would open the old one's private results.
        reached = last_ids(target)
        for table, last in last_ids(source).items():
            if table in tables() and last > reached.get(table, 0):
                set_last_id(target, table, last)


def stop_writers() -> None:
    """Lock all live tables. A running server may go on reading.

    A writer may have one table and wait for another, so each try lets go before that counts as a deadlock.
    """
    live = connections[LIVE]
    names = ", ".join(map(live.ops.quote_name, tables()))
    locks.hold(locks.ADMIN)
    for _ in range(LOCK_TRIES):
        with suppress(OperationalError), transaction.atomic(), live.cursor() as cursor:
            cursor.execute("SET LOCAL statement_timeout = '500ms'")
            cursor.execute(f"LOCK {names} IN EXCLUSIVE MODE; SET LOCAL statement_timeout TO DEFAULT")
            return
    raise BackupError("The database stayed busy, so nothing was restored. Try again, or stop the servers.")


def last_ids(alias: str) -> dict[str, int]:
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            cursor.execute(
                "SELECT table_name, pg_sequence_last_value(pg_get_serial_sequence(table_name, column_name))"
                " FROM information_schema.columns WHERE is_identity = 'YES' AND table_schema = current_schema"
            )
        return {table: last or 0 for table, last in cursor.fetchall()}


def set_last_id(alias: str, table: str, last: int) -> None:
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
