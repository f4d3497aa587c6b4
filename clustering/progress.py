"""Shows a person that a long call is at work, and how far it is."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from time import monotonic
from typing import Any, TypeAlias

from clustering.model import ClusteringError

DELAY_SECONDS, TICK_SECONDS = 2.0, 0.25
NOTEBOOKS = ("ipykernel", "marimo")
COUNTING = "{desc}: {percentage:3.0f}%|{bar}| {n:,}/{total:,} [{elapsed}<{remaining}]"

Progress = Callable[[int, int], object]
"""Is told how many texts are done, and of how many. It may raise an error to stop the work."""
Watching: TypeAlias = Progress | bool | None
"""A function to tell, False for silence, or else a bar wherever a person would see it."""


@contextmanager
def watched(progress: Watching, task: str) -> Iterator[Progress]:
    """Yield the function that the encoder is to tell. Calls within the block should be given it too."""
    if callable(progress):
        yield progress
    elif not isinstance(progress, bool | None):
        raise ClusteringError(
            "progress must be True, False, or a function of the texts done and their total."
        )
    elif progress is False or not has_audience():
        yield lambda done, total: None
    else:
        bar = Bar(task)
        try:
            bar.start()
            yield bar.tell
        finally:
            bar.finish()


def has_audience() -> bool:
    """Other threads serve requests or share the work, and their bars would overwrite one another."""
    if threading.current_thread() is not threading.main_thread():
        return False
    try:
        return type(sys.stderr).__module__.startswith(NOTEBOOKS) or sys.stderr.isatty()
    except (AttributeError, ValueError):  # There is none, or it is closed.
        return False


class Bar(threading.Thread):
    """A thread draws it, since most stages are a few long array operations that cannot report."""

    def __init__(self, task: str) -> None:
        super().__init__(daemon=True)
        self.task, self.counts = task, (0, 0)
        self.began, self.finished = monotonic(), threading.Event()

    def tell(self, done: int, total: int) -> None:
        self.counts = done, total

    def finish(self) -> None:
        self.finished.set()
        if self.is_alive():
            self.join()

    def run(self) -> None:
        self.finished.wait(DELAY_SECONDS)
        while not self.finished.is_set():
            done, total = self.counts
            if done < total:
                self.count(done, total)
            else:
                self.wait()

    def count(self, done: int, total: int) -> None:
        with quiet_tqdm()(
            desc="Encoding", total=total, initial=done, bar_format=COUNTING, leave=False
        ) as bar:
            while not self.finished.wait(TICK_SECONDS) and self.counts[0] < self.counts[1]:
                bar.update(self.counts[0] - bar.n)

    def wait(self) -> None:
        def line() -> str:
            return f"{self.task} [{quiet_tqdm().format_interval(monotonic() - self.began)}]"

        with quiet_tqdm()(desc=line(), bar_format="{desc}", leave=False) as bar:
            while not self.finished.wait(TICK_SECONDS) and self.counts[0] >= self.counts[1]:
                bar.set_description_str(line())


@cache
def quiet_tqdm() -> Any:
    """tqdm itself leaves a thread behind, and its lock settles the start method of `multiprocessing`."""
    from tqdm import tqdm

    return type("QuietTqdm", (tqdm,), {"monitor_interval": 0, "_lock": threading.RLock()})
