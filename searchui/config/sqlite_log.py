"""SQLite's log holds old copies of rows, so what is deleted stays readable there until it is emptied."""

from contextlib import suppress

from django.db import OperationalError, connection

from searchui.config.database import SQLITE_PATIENCE

PATIENCE_MS = 500  # writers wait meanwhile


def empty_log() -> None:
    """A long read, such as a backup, prevents it. The next sweep for expired results then tries again."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with suppress(OperationalError), connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout={PATIENCE_MS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={SQLITE_PATIENCE * 1000}")
