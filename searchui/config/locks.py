"""Locks that hold on every machine. See "State and locks" in docs/architecture.md for their order.

SQLite runs its transactions one at a time, so there `hold` and `hold_rows` do nothing, and cost no query.
"""

import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from enum import StrEnum
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import QuerySet
from filelock import FileLock

ADMIN = "admin"  # guards users, sign-in links, sources and tabs
ALL_VISITORS = "all visitors"  # each shares it, and a delete that reaches into all their rows takes it alone
POLL_SECONDS = 0.02
# PostgreSQL would wait for hours before it took a turn back from a machine that has lost its power.
NOTICE_SILENCE = "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 6"


class To(StrEnum):
    """What a row is locked for. Any number of transactions can keep or copy it at once."""

    KEEP = "KEY SHARE"  # nobody deletes it
    COPY = "SHARE"  # nor changes it
    CHANGE = "NO KEY UPDATE"  # others can only keep it
    DELETE = "UPDATE"  # not even that, so no new row can refer to it


def are_needed() -> bool:
    return connection.vendor == "postgresql"


def scope() -> AbstractContextManager[None]:
    """A transaction that is there only to hold locks."""
    return transaction.atomic() if are_needed() else nullcontext()


def hold(name: str, *, shared: bool = False) -> None:
    """Lock what has no row, until the transaction ends. Read what it guards only afterwards."""
    if are_needed():
        assert connection.in_atomic_block
        advisory("pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock", name)


def hold_rows(rows: QuerySet[Any], purpose: To) -> None:
    """Lock those that still exist, likewise. `select_for_update` has no shared locks."""
    if are_needed():
        assert connection.in_atomic_block
        with connection.cursor() as cursor:
            sql, values = rows.order_by("pk").values("pk").query.sql_with_params()
            cursor.execute(f"{sql} FOR {purpose}", values)


def delete(rows: QuerySet[Any]) -> int:
    """Django first lists what goes with the rows, and would miss what is added to them meanwhile."""
    with scope():
        hold_rows(rows, To.DELETE)
        return rows.delete()[0]


@contextmanager
def turn(name: str, patience: float = math.inf) -> Iterator[None]:
    """For long work outside a transaction. A process that dies gives its turn back.

    Raises TimeoutError once it has waited for `patience` seconds.
    """
    if not are_needed():
        with FileLock(Path(settings.DATA_DIR, f"{name}.lock")).acquire(patience, POLL_SECONDS):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute(NOTICE_SILENCE)
    deadline = time.monotonic() + patience
    while not advisory("pg_try_advisory_lock", name):
        if time.monotonic() >= deadline:
            raise TimeoutError(name)
        time.sleep(POLL_SECONDS)
    try:
        yield
    finally:
        with suppress(Error):  # the lock went with the connection
            advisory("pg_advisory_unlock", name)


def advisory(function: str, name: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [name])
        return bool(cursor.fetchone()[0])


def means_busy(error: BaseException) -> bool:
    """Whether PostgreSQL gave up waiting for a lock, or broke a deadlock."""
    return getattr(error.__cause__, "sqlstate", None) in ("55P03", "40P01")


def means_gone(error: BaseException) -> bool:
    """Whether PostgreSQL refused a row, since one that it refers to is not there."""
    return getattr(error.__cause__, "sqlstate", None) == "23503"
