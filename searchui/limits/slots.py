"""Lets only a few large jobs run at once on a machine, so that ordinary searches keep cores and threads.

A slot is a lock on a file, which all workers see and which a killed worker gives back.
"""

import os
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass

from django.conf import settings
from filelock import FileLock, Timeout

from clustering import Document
from searchui.limits import memory, workings
from searchui.limits.refusals import Busy

CHARACTERS_A_DOCUMENT = 1000  # long texts count as several documents
SHORT_ENCODING_SECONDS = 2
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Lane:
    above: int  # documents
    slots: int
    patience: float  # seconds to wait for a slot
    threads: threading.Semaphore  # of one worker, running or waiting
    running: threading.Semaphore  # of one worker, which bounds its memory


LARGE = Lane(4000, max(1, CORES // 2), 1, threading.Semaphore(2), threading.Semaphore(1))
MEDIUM = Lane(1000, CORES, 3, threading.Semaphore(4), threading.Semaphore(2))

held = ContextVar("held", default=0)


@contextmanager
def clustering_slot(documents: int, characters: int = 0) -> Iterator[None]:
    """Hold a slot for reading or clustering this much, or raise Busy. Small jobs need none. It nests."""
    size = max(documents, characters // CHARACTERS_A_DOCUMENT)
    lane = next((lane for lane in (LARGE, MEDIUM) if size > lane.above), None)
    with ExitStack() as stack:
        if lane and lane.above > held.get():
            if not lane.threads.acquire(blocking=False):
                raise busy()
            stack.callback(lane.threads.release)
            deadline = time.monotonic() + lane.patience
            if not lane.running.acquire(timeout=lane.patience):
                raise busy()
            stack.callback(lane.running.release)
            stack.callback(free_slot(lane, deadline).release)
            if lane is LARGE:
                workings.drop_all()
                memory.give_back()  # what the last job still held when its turn ended
                stack.callback(memory.give_back)
            stack.callback(held.reset, held.set(lane.above))
        yield


def slot_for(documents: Sequence[Document]) -> AbstractContextManager[None]:
    return clustering_slot(len(documents), sum(len(each.title) + len(each.snippet) for each in documents))


def encoding_slot(seconds: float) -> AbstractContextManager[None]:
    """The encoder takes every core, so even a few texts need a slot."""
    return clustering_slot((LARGE if seconds > SHORT_ENCODING_SECONDS else MEDIUM).above + 1)


def free_slot(lane: Lane, deadline: float) -> FileLock:
    stem = f"slot-{socket.gethostname()}-{lane.above}"  # machines may share the folder, but not their cores
    locks = [FileLock(settings.DATA_DIR / f"{stem}-{number}.lock") for number in range(lane.slots)]
    while time.monotonic() < deadline:
        for lock in locks:
            with suppress(Timeout):
                lock.acquire(blocking=False)
                return lock
        time.sleep(0.05)
    raise busy()


def busy() -> Busy:
    return Busy("The server is working on other large sets of results. Try again in a few seconds.", 10)
