"""Remember what is known about a word from one query to the next."""

from collections.abc import Callable, Iterable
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


def packed_rows(memo: Memo[K, bytes], keys: Iterable[K], dtype: DTypeLike) -> NDArray[Any]:
    """Read the keys' packed values as one array, with no Python object for any field."""
    return np.frombuffer(b"".join(map(memo.__getitem__, keys)), dtype)
