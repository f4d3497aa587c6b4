"""Keeps large JSON decoded: a clustering's folders, and all of a set's hits for filters and Find.

What is kept never changes. The rows themselves are still read on every request, so access is always checked.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from searchui.limits.workings import lock, spare_cache
from searchui.search.models import Clustering

MAX_CHARACTERS = 8_000_000  # in each process; decoded, they take several times as many bytes
LEAST_CHARACTERS = 50_000  # what a small value counts for, which bounds the number of entries
# A file with many columns is far larger than its texts. It has room of its own, while that is spare.
WIDE_CHARACTERS = 100_000_000

T = TypeVar("T")
Entry = tuple[Any, int]  # a value, and its size

cache: "LRUCache[Hashable, Entry]" = LRUCache(MAX_CHARACTERS, getsizeof=lambda entry: entry[1])
wide = spare_cache(WIDE_CHARACTERS, lambda entry: entry[1])


def remembered(key: Hashable, characters: int, make: Callable[[], T]) -> T:
    size = max(characters, LEAST_CHARACTERS)
    kept = cache if size <= MAX_CHARACTERS else wide
    with lock:
        entry = kept.get(key)
    entry = entry or (make(), size)
    if size <= kept.maxsize:
        with lock:
            kept[key] = entry  # also if it was there, which starts its time anew
    return cast(T, entry[0])


def load_folders(clustering: Clustering) -> None:
    """Fill in the deferred column, and the same folders in the library's shape."""
    clustering.folders, clustering.found = remembered(
        ("folders", clustering.pk), clustering.size, lambda: (clustering.folders, clustering.found)
    )
