"""Remember what is known about a word from one query to the next."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count, repeat
from operator import not_
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

MAX_ENTRIES = 200_000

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


def remembered(compute: Callable[[K], V]) -> Callable[[K], V]:
    """Keep a function's results in a Memo."""
    return Memo(compute).__getitem__


class PackedMemo:
    """Like a Memo of words, read as one array with no Python object for any field.

    `compute` takes all the new words at once, which spares each of them several calls.
    """

    def __init__(self, compute: Callable[[list[str]], Iterable[bytes]], dtype: DTypeLike) -> None:
        self.compute, self.dtype = compute, dtype
        self.known: dict[str, bytes] = {}

    def read(self, keys: Sequence[str]) -> NDArray[Any]:
        rows = list(map(self.known.get, keys, repeat(b"")))
        if places := list(compress(count(), map(not_, rows))):
            missing = list(map(keys.__getitem__, places))
            new = list(self.compute(missing))
            for place, row in zip(places, new, strict=True):
                rows[place] = row
            if len(self.known) + len(new) > MAX_ENTRIES:
                self.known.clear()
            self.known.update(zip(missing, new[:MAX_ENTRIES], strict=False))
        return np.frombuffer(b"".join(rows), self.dtype)
