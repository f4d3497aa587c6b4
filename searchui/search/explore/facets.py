"""Grouping results by source, site or year."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

Hit = Mapping[str, Any]  # as stored: making a Record of each would slow every click

HOST = re.compile(r"https?://(?:[^/\\?#]*@)?(?:www\.)?(\[[^\]]*\]|[^/\\?#:\s]+)", re.IGNORECASE)
YEAR = re.compile(r"\d{4}(?!\d)")
UNKNOWN = "-"  # the value of a result that has none


def sources_in(names: Sequence[str]) -> Sequence[str]:
    return names or [UNKNOWN]


def site_in(url: str) -> Sequence[str]:
    host = HOST.match(url)
    return [host[1].lower() if host else UNKNOWN]


def year_in(date: str) -> Sequence[str]:
    year = YEAR.match(date)
    return [year[0] if year else UNKNOWN]


class Facet(NamedTuple):
    title: str
    unknown: str  # the label of the results that have no value
    field: str
    values_in: Callable[[Any], Sequence[str]]

    def group(self, hits: Sequence[Hit], positions: Iterable[int]) -> dict[str, list[int]]:
        groups = defaultdict(list)
        for position in positions:
            for value in self.values_in(hits[position][self.field]):
                groups[value].append(position)
        return dict(groups)

    def divides(self, hits: Sequence[Hit], positions: Iterable[int]) -> bool:
        """Whether the results differ in this facet, so that it has something to group."""
        field = self.field
        contents = (content for content, _ in groupby(hits[position][field] for position in positions))
        return any(one != other for one, other in pairwise(map(self.values_in, contents)))


# By the URL's parameter. `source` is taken: it names the sources that were asked.
FACETS = {
    "via": Facet("Sources", "No source", "sources", sources_in),
    "site": Facet("Sites", "No site", "url", site_in),
    "year": Facet("Years", "No date", "date", year_in),
}


def label(facet: str, value: str, source_titles: Mapping[str, str]) -> str:
    if value == UNKNOWN:
        return FACETS[facet].unknown
    return source_titles.get(value, value) if facet == "via" else value
