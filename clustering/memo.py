"""Remember what is known about a word from one query to the next."""

from collections.abc import Callable, Iterable, Sequence
from threading import Lock
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

MAX_ENTRIES = 200_000
SLOTS = 2**19
WORDS_AT_ONCE = 1_000

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V], Generic[K, V]):
    """A function's results, which start afresh when there are too many. Threads may share it.

    Looking words up is bound by memory latency, and `lru_cache` touches several times as much.
    """

    def __init__(self, compute: Callable[[K], V]) -> None:
        self.compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= MAX_ENTRIES:
            self.clear()
        self[key] = value = self.compute(key)
        return value


class once(Generic[V]):
    """Like `cached_property`, which in Python 3.11 makes each instance wait while any other computes."""

    def __init__(self, compute: Callable[[Any], V]) -> None:
        self.compute = compute

    def __get__(self, instance: object, owner: type) -> V:
        if instance is None:  # Tools such as help() look at the class.
            raise AttributeError(self.compute.__name__)
        vars(instance)[self.compute.__name__] = value = self.compute(instance)
        return value


def remembered(compute: Callable[[K], V]) -> Callable[[K], V]:
    """Keep a function's results in a Memo."""
    return Memo(compute).__getitem__


def fingerprints(texts: Sequence[str]) -> NDArray[np.int64]:
    """Return 64 bits that stand for each text, within this process.

    Python hashes the bytes in which it keeps a text, and "no" has those of "潮". Their lengths differ.
    """
    hashes = np.fromiter(map(hash, texts), np.int64, len(texts))
    return hashes ^ np.fromiter(map(len, texts), np.int64, len(texts))


class PackedMemo:
    """Like a Memo of words whose results are rows of one `dtype`. Threads may share it.

    `compute` packs the rows of many new words at once. No Python object is kept, since a dict waits
    for memory several times a word. A word is forgotten when another takes its slot or, in turn, its row.
    """

    def __init__(self, compute: Callable[[list[str]], Iterable[bytes]], dtype: DTypeLike) -> None:
        self.compute, self.dtype = compute, np.dtype(dtype)
        self.slot_place = np.zeros(SLOTS, np.int32)
        self.prints = np.zeros(MAX_ENTRIES, np.int64)
        self.prints[0] = -1  # Unused slots lead here, and 0 is the empty text's.
        self.rows = np.zeros(MAX_ENTRIES, f"V{self.dtype.itemsize}")
        self.stored = 0
        self.lock = Lock()

    def read(self, words: Sequence[str]) -> NDArray[Any]:
        prints = fingerprints(words)
        with self.lock:
            places = self.slot_place.take(prints & (SLOTS - 1))
            rows, found = self.rows.take(places), self.prints.take(places)
        all_missing = (found != prints).nonzero()[0]
        at_once = min(WORDS_AT_ONCE, len(self.rows))
        for start in range(0, len(all_missing), at_once):
            missing = all_missing[start : start + at_once]
            packed = b"".join(self.compute([words[index] for index in missing.tolist()]))
            rows[missing] = new = np.frombuffer(packed, rows.dtype).reshape(len(missing))
            self.store(prints[missing], new)
        return np.frombuffer(rows, self.dtype)

    def store(self, prints: NDArray[np.int64], rows: NDArray[Any]) -> None:
        with self.lock:
            start = self.stored if self.stored + len(rows) <= len(self.rows) else 0
            self.stored = stop = start + len(rows)
            self.prints[start:stop], self.rows[start:stop] = prints, rows
            self.slot_place[prints & (SLOTS - 1)] = np.arange(start, stop)
