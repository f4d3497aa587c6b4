"""What an export holds, whatever its format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypedDict
from urllib.parse import quote

from searchui.documents.markup import one_line
from searchui.documents.record import Record
from searchui.documents.writers.columns import LIST_SEPARATOR

OTHER = "Other topics"
NOT_IN_URL = re.compile(r"[^\S ]|[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Result:
    rank: int
    record: Record
    mark: str = ""


@dataclass(frozen=True)
class Group:
    label: str
    score: float
    documents: list[int]  # places in the export's results
    children: Sequence["Group"] = ()


class Row(TypedDict):
    """One result, under the names of COLUMNS."""

    rank: int
    title: str
    snippet: str
    url: str
    date: str
    doi: str
    pmid: str
    sources: list[str]
    folders: list[str]
    mark: str


@dataclass(frozen=True)
class Export:
    query: str
    results: Sequence[Result]
    groups: Sequence[Group] = ()
    other: Sequence[int] = ()

    def rows(self) -> Iterator[Row]:
        folders: list[list[str]] = [[] for _ in self.results]
        for path, group in paths([*self.groups, Group(OTHER, 0, [*self.other])]):
            for place in group.documents:
                folders[place].append(path)
        for result, labels in zip(self.results, folders, strict=True):
            record = result.record
            yield {
                "rank": result.rank,
                "title": one_line(record.title),
                "snippet": one_line(record.text),
                "url": NOT_IN_URL.sub(lambda found: quote(found[0], errors="replace"), record.url.strip()),
                "date": one_line(record.date),
                "doi": one_line(record.identifiers.get("doi", "")),
                "pmid": one_line(record.identifiers.get("pmid", "")),
                "sources": [one_line(name) for name in record.sources],
                "folders": labels,
                "mark": one_line(result.mark),
            }


def paths(groups: Sequence[Group], above: str = "") -> Iterator[tuple[str, Group]]:
    for group in groups:
        path = above + one_line(group.label)
        yield path, group
        yield from paths(group.children, f"{path} > ")


def flat(value: object) -> str:
    return LIST_SEPARATOR.join(value) if isinstance(value, list) else str(value)
