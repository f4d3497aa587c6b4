"""Grouping results by source, site or year."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

Hit = Mapping[str, Any]  # as stored: making a Record of each would slow every click

HOST = re.compile(r"https?://(?:[^/\\?#]*@)?(?:www\.)?(\[[^\]]*\]|[^/\\?#:\s]+)", re.IGNORECASE)
YEAR = re.compile(r"\d{4}(?!\d)")
UNKNOWN = "-"  # the value of a result that has none


def sources_of(hit: Hit) -> Sequence[str]:
    return hit["sources"] or [UNKNOWN]


def sites_of(hit: Hit) -> Sequence[str]:
    host = HOST.match(hit["url"])
    return [host[1].lower() if host else UNKNOWN]


def years_of(hit: Hit) -> Sequence[str]:
    year = YEAR.match(hit["date"])
    return [year[0] if year else UNKNOWN]


# By the URL's parameter. `source` is taken: it names the sources that were asked.
FACETS: dict[str, Callable[[Hit], Sequence[str]]] = {"via": sources_of, "site": sites_of, "year": years_of}
TITLES = {"via": "Sources", "site": "Sites", "year": "Years"}


def group(facet: str, hits: Sequence[Hit], positions: Iterable[int]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for position in positions:
        for value in FACETS[facet](hits[position]):
            groups[value].append(position)
    return dict(groups)


def divides(facet: str, hits: Sequence[Hit], positions: Iterable[int]) -> bool:
    """Whether the results differ in this facet, so that it has something to group."""
    values = (FACETS[facet](hits[position]) for position in positions)
    first = next(values, None)
    return any(other != first for other in values)


def label(facet: str, value: str, source_titles: Mapping[str, str]) -> str:
    if value == UNKNOWN:
        return {"via": "No source", "site": "No site", "year": "No date"}[facet]
    return source_titles.get(value, value) if facet == "via" else value
