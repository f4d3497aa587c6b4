"""What the sources made of the query."""

from dataclasses import dataclass

from searchui.search.models import ResultSet
from searchui.search.sets import links
from searchui.sources.models import LOCAL


@dataclass(frozen=True)
class QueryNotes:
    sent: list[tuple[str, str]]  # sources' titles and what they were sent, if the query left the machine
    caveats: list[tuple[str, str]]
    suggestions: list[tuple[str, str]]  # another spelling, and the address of its search


def notes_of(result_set: ResultSet) -> QueryNotes:
    def grouped(key: str) -> list[tuple[str, str]]:
        titles: dict[str, list[str]] = {}
        for outcome in result_set.outcomes:
            if text := outcome.get(key, "").strip():
                titles.setdefault(text, []).append(outcome["title"])
        return [(", ".join(names), text) for text, names in titles.items()]

    suggestions = [
        (spelling, links.search_url(spelling, result_set.source_names, result_set.limit))
        for _, spelling in grouped("suggestion")
    ]
    has_left = any(outcome.get("kind") != LOCAL for outcome in result_set.outcomes)
    return QueryNotes(grouped("sent") if has_left else [], grouped("caveat"), suggestions)
