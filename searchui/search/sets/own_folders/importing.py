"""Makes own folders of the paths in an uploaded export."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from searchui.documents.markup import one_line
from searchui.documents.readers.uploads import Upload as Contents
from searchui.documents.writers.base import OTHER
from searchui.documents.writers.folder_paths import labels_in
from searchui.search.models import Reading
from searchui.search.sets.copies.decisions import Groups
from searchui.search.sets.copies.keys import keys_in
from searchui.search.sets.own_folders.stored import (
    MAX_BYTES,
    MAX_FOLDERS,
    OwnFolder,
    OwnFolders,
    new_folder_id,
)

MAX_DEPTH, MAX_LENGTH = 5, 300  # more than Sheaf ever writes

Path = tuple[str, ...]


def add_folders(reading: Reading, contents: Sequence[Contents], groups: Groups) -> None:
    """Those that Sheaf's own exports hold. A merged work is in the folders of all its copies."""
    if not any(any(found.folders) for found in contents):
        return
    given: list[list[str]] = []
    for found in contents:
        unsorted = [OTHER] if any(found.folders) else []  # RIS and BibTeX do not name it
        given += [paths or unsorted for paths in found.folders]
    paths_of = dict(zip(keys_in(reading), given, strict=True))
    scores = {path: score for found in contents for path, score in found.notes.outline.scores.items()}
    if own := from_paths([[path for key in group for path in paths_of[key]] for group in groups], scores):
        reading["folders"] = own.as_text()


def from_paths(rows: Sequence[Iterable[str]], scores: Mapping[Path, float]) -> OwnFolders:
    """`rows` has each record's paths. One with none is left to Sheaf, as are all past the limits.

    `scores` has the folders that the files list, in their order.
    """
    trails = [list(dict.fromkeys(step for path in row for step in steps_to(path))) for row in rows]
    holders: dict[Path, set[int]] = defaultdict(set)
    for position, paths in enumerate(trails):
        for path in paths:
            holders[path].add(position)
    unsorted = holders.pop((OTHER,), set()).difference(*holders.values())
    if not holders or len(holders) > MAX_FOLDERS:
        return OwnFolders()
    ids = {path: new_folder_id() for path in holders}
    below: dict[Path, set[int]] = defaultdict(set)
    for path, positions in holders.items():
        below[path[:-1]] |= positions
    folders = {
        ids[path]: OwnFolder(
            path[-1],
            frozenset(holders[path] - below[path]),
            ids.get(path[:-1], ""),
            place,
            score=scores.get(path, 0),
        )
        for place, path in enumerate(in_order(holders, [list(scores), *trails]))
    }
    own = OwnFolders(folders, frozenset(unsorted))
    return own if len(own.as_text()) <= MAX_BYTES else OwnFolders()


def steps_to(path: str) -> list[Path]:
    """The folder and those above it. Other topics has no subfolders."""
    labels = [label[:MAX_LENGTH] for label in map(one_line, labels_in(path)) if label][:MAX_DEPTH]
    depth = 1 if labels[:1] == [OTHER] else len(labels)
    return [tuple(labels[:end]) for end in range(1, depth + 1)]


def in_order(holders: Mapping[Path, set[int]], trails: Iterable[Sequence[Path]]) -> list[Path]:
    """The order in which the records list their folders and, where they do not say, the largest first."""
    later: dict[Path, set[Path]] = defaultdict(set)
    for paths in trails:
        siblings = sorted((path for path in paths if path in holders), key=lambda path: path[:-1])
        for one, other in pairwise(siblings):
            if one[:-1] == other[:-1]:
                later[one].add(other)
    waiting = Counter(path for paths in later.values() for path in paths)
    queue = sorted((waiting[path], -len(holders[path]), path) for path in holders)
    order: dict[Path, None] = {}
    while queue:  # where edited rows contradict each other, the folder that waits for the fewest goes first
        if (path := heapq.heappop(queue)[-1]) not in order:
            order[path] = None
            for each in later[path]:
                waiting[each] -= 1
                heapq.heappush(queue, (waiting[each], -len(holders[each]), each))
    return list(order)
