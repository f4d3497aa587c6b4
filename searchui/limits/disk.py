"""Keeps reading and deleting possible on a full disk.

Both need a little room themselves, so the server holds some in a file, and lends it to them.
"""

import errno
import fcntl
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from searchui.config.sqlite_log import empty_log
from searchui.limits.refusals import Full

STEP_BYTES = 8_000_000
PIECE_BYTES = 1_000_000
MOST_BYTES = 256_000_000
LEAST_FREE_BYTES = 4_000_000
MESSAGE = (
    "The server's disk is full, so nothing new can be stored. "
    "You can still read, export and delete what is there."
)
# Any new row but those that reading, signing in and an admin's deleting write.
NEW_DATA = re.compile(r'INSERT (?!INTO "?(?:limits_tally|django_|auth_|accounts_))')


def spare_file() -> Path:
    return Path(settings.DATA_DIR, "spare-room")


def size_of(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def wanted_bytes() -> int:
    """Deleting overwrites its rows by way of SQLite's log, so it can need as much as the database has."""
    database = size_of(Path(connection.settings_dict["NAME"])) if connection.vendor == "sqlite" else 0
    return min((database // STEP_BYTES + 2) * STEP_BYTES, MOST_BYTES)


def is_full() -> bool:
    """The spare room does not count as free, lent or not."""
    return free_bytes() + size_of(spare_file()) < wanted_bytes() + LEAST_FREE_BYTES


def means_full(error: BaseException) -> bool:
    cause = error.__cause__  # Django wraps the database driver's errors
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(cause, "sqlstate", None) == "53100"
    )


def keep_spare_room() -> None:
    """Take as much of it as there is, unless it is lent."""
    if size_of(spare_file()) >= wanted_bytes():
        return
    with suppress(OSError), spare_file().open("ab", buffering=0) as file:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        held, wanted = size_of(spare_file()), wanted_bytes()
        # In pieces: if something else writes meanwhile, a request for more than is left gets nothing.
        while (more := min(wanted - held, free_bytes(), PIECE_BYTES)) > 0:
            if hasattr(os, "posix_fallocate"):
                os.posix_fallocate(file.fileno(), held, more)
            else:
                file.write(bytes(more))
            held += more


@contextmanager
def spare_room() -> Iterator[None]:
    """Lend it, if room is short. Any number of threads and processes can borrow at once."""
    with ExitStack() as stack:
        with suppress(OSError):  # no server has made it
            if free_bytes() < wanted_bytes() + LEAST_FREE_BYTES:
                stack.callback(keep_spare_room)
                file = stack.enter_context(spare_file().open("r+b"))
                fcntl.flock(file, fcntl.LOCK_SH)
                file.truncate(0)
        yield


@contextmanager
def guarded() -> Iterator[None]:
    """Around all work on the database. It refuses new data on a full disk, and sees a delete through."""
    full = is_full()
    with ExitStack() as stack:

        @cache
        def start_deleting() -> None:
            stack.enter_context(spare_room())
            stack.callback(empty_log)

        def watch(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            if sql.startswith("DELETE"):
                start_deleting()
            elif full and NEW_DATA.match(sql):
                raise Full(MESSAGE)
            return execute(sql, *rest)

        if full:
            stack.enter_context(spare_room())
        with connection.execute_wrapper(watch):
            yield
