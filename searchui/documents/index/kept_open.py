"""Keeps an index open from one search to the next, since opening takes about as long as searching."""

import os
import threading
from dataclasses import dataclass
from pathlib import Path

from cachetools import TTLCache

from searchui.documents.index.manifest import current_rules
from searchui.documents.index.searching import Index

MOST_INDEXES = 16
SECONDS = 10  # A deleted index takes room on the disk for as long as it is open.


@dataclass(frozen=True)
class Kept:
    index: Index
    state: object  # see `state_of`


kept: "TTLCache[Path, Kept]" = TTLCache(MOST_INDEXES, SECONDS)
lock = threading.Lock()


def opened(folder: Path) -> Index:
    """It is opened and checked anew once any of its files has changed or gone."""
    with lock:
        found = kept.get(folder)
    if found and found.state == state_of(found.index):
        return found.index
    index = Index(folder)
    if index.is_current:  # or else the next search tries again to make it so
        with lock:
            kept[folder] = Kept(index, state_of(index))
    return index


def state_of(index: Index) -> object:
    try:
        with os.scandir(index.live) as files:
            # Tantivy's lock files start with a dot, and change whenever a process opens the index.
            return current_rules(), {
                file.name: (file.stat().st_size, file.stat().st_ctime_ns)
                for file in files
                if not file.name.startswith(".")
            }
    except OSError:
        return object()  # equal to no other


def close_old() -> None:
    with lock:
        kept.expire()
