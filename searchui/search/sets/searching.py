"""Makes a result set of a query."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from searchui.search.models import PresetVersion, ResultSet
from searchui.search.sets import json_cache
from searchui.sources.asking import Reply, ask_all
from searchui.sources.models import Source


def run_search(
    query: str, sources: Sequence[Source], limit: int, version: PresetVersion | None = None
) -> ResultSet:
    outcomes: dict[int, dict[str, Any]] = {}
    hits, _ = ask_all(sources, query, limit, lambda reply: outcomes.update({reply.source.pk: stored(reply)}))
    result_set = ResultSet.objects.create(
        query=query,
        limit=limit,
        preset_version=version,
        hits=[vars(hit) for hit in hits],
        outcomes=[outcomes[source.pk] for source in sources],
        source_ids=[source.pk for source in sources],
    )
    json_cache.remember(result_set, "hits")  # the page is asked for next
    return result_set


def stored(reply: Reply) -> dict[str, Any]:
    """A reply's outcome as it is kept. Only admins are shown `fix`."""
    return asdict(reply.outcome) | {"fix": reply.fix, "kind": reply.source.kind}
