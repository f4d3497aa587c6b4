"""What a visitor is shown of a set that they may read.

Others see an upload's titles, texts, addresses, dates, DOIs and PMIDs, and what its owner chose besides.
The rest is taken out here, before any view has the set.
"""

from collections.abc import Iterable
from typing import cast

from django.http import HttpRequest

from searchui.documents.record import DETAILS, RecordFields
from searchui.search.models import NOTHING_MORE, Reading, ResultSet, Shared
from searchui.search.sets import json_cache, visitors

ALWAYS = ("title", "text", "url", "date", "sources")
IDENTIFIERS = ("doi", "pmid")


def fit_to(request: HttpRequest, result_set: ResultSet) -> ResultSet:
    """Give the set the hits that this visitor may see. Call it before anything reads them."""
    if not result_set.upload_id or visitors.owns(request, result_set.owner):
        json_cache.load(result_set, "hits")
        return result_set
    shared = result_set.limited_to = NOTHING_MORE | result_set.shared
    result_set.reading = outline(result_set.reading)
    json_cache.load(result_set, "hits", result_set.cache_key, lambda hits: narrowed(hits, shared))
    vars(result_set).pop("records", None)
    return result_set


def lasting_hits(result_set: ResultSet) -> list[RecordFields]:
    """For a copy that others will see, and that its owner's later choices cannot reach."""
    return narrowed(result_set.hits, NOTHING_MORE) if result_set.upload_id else list(result_set.hits)


def narrowed(hits: Iterable[RecordFields], shared: Shared) -> list[RecordFields]:
    names = {*ALWAYS, *(DETAILS if shared["details"] else ())}
    columns = set(shared["columns"])

    def part_of(hit: RecordFields) -> RecordFields:
        part = cast(RecordFields, {name: value for name, value in hit.items() if name in names})
        part["identifiers"] = {name: key for name, key in hit["identifiers"].items() if name in IDENTIFIERS}
        if columns and (
            cells := {name: cell for name, cell in hit.get("columns", {}).items() if name in columns}
        ):
            part["columns"] = cells
        return part

    return list(map(part_of, hits))


def outline(reading: Reading) -> Reading:
    """Without the columns' names, and without the report, which may quote cells."""
    return {
        "name": reading["name"],
        "count": reading["count"],
        "skips": reading.get("skips", []),
        "report": [],
        "columns": [],
        "parts": [],
    }
