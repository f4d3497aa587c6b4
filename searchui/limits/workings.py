"""Keeps what was made of a list's texts, so that the next Find or Similar results need not read them.

It takes only memory that is spare: all of it goes when a large job starts.
"""

import threading
from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar, cast

from cachetools import TTLCache

MAX_BYTES = 200_000_000  # in each process
LEAST_BYTES = 5_000_000  # what a small list counts for, which bounds their number
IDLE_SECONDS = 300


class Working(Protocol):
    @property
    def bytes(self) -> int:
        """About the most that it will take."""


T = TypeVar("T", bound=Working)

cache: "TTLCache[Hashable, Working]" = TTLCache(
    MAX_BYTES, IDLE_SECONDS, getsizeof=lambda each: max(each.bytes, LEAST_BYTES)
)
lock = threading.Lock()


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
        cache.expire()


def drop_all() -> None:
    with lock:
        cache.clear()
