"""Keeps what was made of a list's texts, so that the next Find or Similar results need not read them.

It takes only memory that is spare: it goes when a large job starts, as does any other `spare_cache`.
"""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar, cast

from cachetools import TTLCache

MAX_BYTES = 200_000_000  # in each process
LEAST_BYTES = 5_000_000  # what a small list counts for, which bounds their number
IDLE_SECONDS = 300


class Working(Protocol):
    @property
    def bytes(self) -> int:
        """About the most that it will take."""


T = TypeVar("T", bound=Working)

caches: "list[TTLCache[Hashable, Any]]" = []
lock = threading.Lock()


def spare_cache(room: int, size_of: Callable[[Any], int]) -> "TTLCache[Hashable, Any]":
    """A cache that a large job empties. Hold `lock` to use it."""
    caches.append(TTLCache(room, IDLE_SECONDS, getsizeof=size_of))
    return caches[-1]


cache = spare_cache(MAX_BYTES, lambda working: max(working.bytes, LEAST_BYTES))


def kept(key: Hashable, make: Callable[[], T]) -> T:
    with lock:
        working = cache.get(key)
    working = working or make()
    if working.bytes <= MAX_BYTES:
        with lock:
            cache[key] = working  # also if it was there, which starts its time anew
    return cast(T, working)


def drop_idle() -> None:
    with lock:
        for each in caches:
            each.expire()


def drop_all() -> None:
    with lock:
        for each in caches:
            each.clear()
