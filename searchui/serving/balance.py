"""Tells each worker how busy the others are. A connection stays with the worker that accepts it."""

import mmap
import time

PLACES = 64  # Workers that come to share one are only less evenly loaded.
STALE_SECONDS = 1  # after which a worker that has not reported is stuck or gone


class Loads:
    """Make it before the workers fork, so that they share its memory."""

    def __init__(self) -> None:
        self.counts, self.times = (memoryview(mmap.mmap(-1, 8 * PLACES)).cast("d") for _ in range(2))

    def report(self, worker: int, count: int) -> None:
        self.counts[worker % PLACES], self.times[worker % PLACES] = count, time.monotonic()

    def has_lighter_than(self, count: int) -> bool:
        lately = time.monotonic() - STALE_SECONDS
        return any(other < count for other, at in zip(self.counts, self.times, strict=True) if at > lately)
