"""Grouping results by source, site or year."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from searchui.documents.record import RecordFields

HOST = re.compile(r"https?://(?:[^/\\?#]*@)?(?:www\.)?(\[[^\]]*\]|[^/\\?#:\s]+)", re.IGNORECASE)
YEAR = re.compile(r"\d{4}(?!\d)")
UNKNOWN = "-"  # the value of a result that has none


def sources_of(hit: RecordFields) -> Sequence[str]:
    return hit["sources"] or [UNKNOWN]


def site_of(hit: RecordFields) -> Sequence[str]:
    host = HOST.match(hit["url"])
    return [host[1].lower() if host else UNKNOWN]


def year_of(hit: RecordFields) -> Sequence[str]:
    year = YEAR.match(hit["date"])
    return [year[0] if year else UNKNOWN]


class Facet(NamedTuple):
    title: str
    unknown: str  # the label of the results that have no value
    values_of: Callable[[RecordFields], Sequence[str]]

    def group(self, hits: Sequence[RecordFields], positions: Iterable[int]) -> dict[str, list[int]]:
        groups = defaultdict(list)
        for position in positions:
            for value in self.values_of(hits[position]):
                groups[value].append(position)
        return dict(groups)

    def divides(self, hits: Sequence[RecordFields], positions: Iterable[int]) -> bool:
        """Whether the results differ in this facet, so that it has something to group."""
        values = (self.values_of(hits[position]) for position in positions)
        return any(one != other for one, other in pairwise(values))


# By the URL's parameter. `source` is taken: it names the sources that were asked.
FACETS = {
    "via": Facet("Sources", "No source", sources_of),
    "site": Facet("Sites", "No site", site_of),
    "year": Facet("Years", "No date", year_of),
}


def label(facet: str, value: str, source_titles: Mapping[str, str]) -> str:
    if value == UNKNOWN:
        return FACETS[facet].unknown
    return source_titles.get(value, value) if facet == "via" else value
