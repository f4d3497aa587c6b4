"""What a visitor is shown of a set that they may read.

Others see an upload's titles, texts, addresses, dates, DOIs and PMIDs, and what its owner chose besides.
The rest is taken out here, before any view has the set.
"""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import cast

from django.http import HttpRequest

from searchui.documents.record import DETAILS, Record, RecordFields
from searchui.limits.slots import LARGE, clustering_slot
from searchui.search.models import (
    NOTHING_MORE,
    Clustering,
    Copies,
    Decision,
    FileReading,
    Reading,
    ResultSet,
    Shared,
    StoredHits,
)
from searchui.search.sets import json_cache, visitors

ALWAYS = ("title", "text", "url", "date", "sources")
IDENTIFIERS = ("doi", "pmid")


class ShownHits(StoredHits):
    """No more of each hit than the set is limited to. All of them, once read, stay decoded for a while."""

    def __init__(self, result_set: ResultSet) -> None:
        super().__init__(result_set.pk, result_set.length)
        self.shared, self.key, self.size = result_set.limited_to, result_set.cache_key, result_set.size

    def read_all(self) -> list[RecordFields]:
        read_all = super().read_all
        return json_cache.remembered(("hits", self.key), self.size, lambda: self.shown(read_all()))

    def read(self, positions: Sequence[int]) -> list[RecordFields]:
        return self.shown(super().read(positions))

    def shown(self, hits: list[RecordFields]) -> list[RecordFields]:
        return hits if self.shared is None else narrowed(hits, self.shared)


def slot_for_all_of(result_set: ResultSet) -> AbstractContextManager[None]:
    """Work on all the hits of a large set is a job, though never of the largest kind."""
    return clustering_slot(LARGE.above if result_set.size > json_cache.MAX_CHARACTERS else 0)


def keep_ready(made: Clustering) -> None:
    """Spare the page that a new search leads to from decoding what was just stored."""
    result_set = made.result_set
    json_cache.remembered(("hits", result_set.cache_key), result_set.size, lambda: result_set.hits.whole)
    json_cache.load_folders(made)


def fit_to(request: HttpRequest, result_set: ResultSet) -> ResultSet:
    """Give the set the hits that this visitor may see. Call it before anything reads them."""
    result_set.decisions = [with_marks_of(visitors.owner(request), each) for each in result_set.decisions]
    if not result_set.upload_id or visitors.owns(request, result_set.owner):
        result_set.show(ShownHits(result_set))
        return result_set
    shared = result_set.limited_to = NOTHING_MORE | result_set.shared
    result_set.reading = outline(result_set.reading)
    if not shared["copies"]:
        result_set.copies, result_set.copy_counts, result_set.doubtful, result_set.decisions = None, [], 0, []
    result_set.show(ShownHits(result_set))
    return result_set


def with_marks_of(owner: str, decision: Decision) -> Decision:
    if owner in decision.get("marks", {}):
        return decision
    return {"same": decision["same"], "sides": decision["sides"]}


def copied_records(result_set: ResultSet, copies: Copies) -> dict[str, Record]:
    """The records of the set's copies by their keys, with no more than its hits show."""
    keys, hits = [key for key, _ in copies.records], [hit for _, hit in copies.records]
    shown = hits if result_set.limited_to is None else narrowed(hits, result_set.limited_to)
    return {key: Record(**hit) for key, hit in zip(keys, shown, strict=True)}


def lasting_hits(result_set: ResultSet) -> list[RecordFields]:
    """For a copy that others will see, and that its owner's later choices cannot reach."""
    return narrowed(result_set.hits, NOTHING_MORE) if result_set.upload_id else list(result_set.hits)


def narrowed(hits: Iterable[RecordFields], shared: Shared) -> list[RecordFields]:
    names = {*ALWAYS, *(DETAILS if shared["details"] else ())}
    columns = set(shared["columns"])

    def part_of(hit: RecordFields) -> RecordFields:
        part = cast(RecordFields, {name: value for name, value in hit.items() if name in names})
        part["identifiers"] = {name: key for name, key in hit["identifiers"].items() if name in IDENTIFIERS}
        if cells := {name: cell for name, cell in hit.get("columns", {}).items() if name in columns}:
            part["columns"] = cells
        return part

    return list(map(part_of, hits))


def outline(reading: Reading) -> Reading:
    """Without the columns' names, and without the reports, which may quote cells."""

    def file_outline(file: FileReading) -> FileReading:
        return {
            "id": file["id"],
            "name": file["name"],
            "count": file["count"],
            "skips": file["skips"],
            "repeats": file.get("repeats", []),
            "problem": "",
            "report": [],
            "columns": [],
            "parts": [],
            "overruled": {},
            "has_encoding": False,
            "encoding": "",
        }

    return {
        "name": reading["name"],
        "count": reading["count"],
        "files": list(map(file_outline, reading["files"])),
        "references": reading.get("references", False),
    }
