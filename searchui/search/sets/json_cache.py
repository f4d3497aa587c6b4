"""Keeps the large JSON columns of recent rows decoded, which takes a third off a folder click.

Those columns never change. The row itself is still read on every request, so access is always checked.
"""

import threading
from typing import Any

from cachetools import LRUCache

from searchui.search.models import Clustering, ResultSet

MAX_CHARACTERS = 8_000_000  # in each process; decoded, they take several times as many bytes
LEAST_CHARACTERS = 50_000  # what a small value counts for, which bounds the number of entries

cache: "LRUCache[tuple[str, str], tuple[Any, int]]" = LRUCache(
    MAX_CHARACTERS, getsizeof=lambda entry: entry[1]
)
lock = threading.Lock()


def load(row: ResultSet | Clustering, column: str) -> None:
    """Fill in a deferred column."""
    with lock:
        entry = cache.get((row.pk, column))
    if entry:
        setattr(row, column, entry[0])
    elif (size := max(row.size, LEAST_CHARACTERS)) <= MAX_CHARACTERS:
        value = getattr(row, column)
        with lock:
            cache[row.pk, column] = value, size
