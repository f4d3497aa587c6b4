"""Keeps the large JSON columns of recent rows decoded, which takes a third off a folder click.

Those columns never change. The row itself is still read on every request, so access is always checked.
"""

import threading
from collections.abc import Callable
from typing import Any

from cachetools import LRUCache, TTLCache

from searchui.search.models import Clustering, ResultSet

MAX_CHARACTERS = 8_000_000  # in each process; decoded, they take several times as many bytes
LEAST_CHARACTERS = 50_000  # what a small value counts for, which bounds the number of entries
# A file with many columns is far larger than its texts. It has room of its own, and only while in use.
WIDE_CHARACTERS = 100_000_000
WIDE_SECONDS = 300

Key = tuple[str, str]
Entry = tuple[Any, int]  # a value, and its size

cache: "LRUCache[Key, Entry]" = LRUCache(MAX_CHARACTERS, getsizeof=lambda entry: entry[1])
wide: "TTLCache[Key, Entry]" = TTLCache(WIDE_CHARACTERS, WIDE_SECONDS, getsizeof=lambda entry: entry[1])
lock = threading.Lock()


def load(
    row: ResultSet | Clustering, column: str, key: str = "", change: Callable[[Any], Any] | None = None
) -> None:
    """Fill in a deferred column. A value that `change` has made needs a `key` of its own."""
    size, name = max(row.size, LEAST_CHARACTERS), (key or row.pk, column)
    kept = cache if size <= MAX_CHARACTERS else wide
    with lock:
        entry = kept.get(name)
    if entry is None:
        entry = change(getattr(row, column)) if change else getattr(row, column), size
    if size <= kept.maxsize:
        with lock:
            kept[name] = entry  # also if it was there, which starts its time anew
    setattr(row, column, entry[0])


def drop_idle() -> None:
    with lock:
        wide.expire()
