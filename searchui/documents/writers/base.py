"""What an export holds, whatever its format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict
from urllib.parse import quote

from clustering.model import OTHER_TOPICS
from searchui.documents.markup import one_line
from searchui.documents.record import Record
from searchui.documents.writers.columns import column_name, exported_name, joined, storable
from searchui.documents.writers.folder_paths import path_of
from searchui.documents.writers.ordering import column_order

OTHER = OTHER_TOPICS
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
    """One result, under the names of COLUMNS, and its file's own columns."""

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
    authors: list[str]
    venue: str
    volume: str
    issue: str
    pages: str
    type: str
    keywords: list[str]
    columns: dict[str, str]  # a cell may have several lines


@dataclass(frozen=True)
class Export:
    query: str
    results: Sequence[Result]
    groups: Sequence[Group] = ()
    other: Sequence[int] = ()
    # The files' own columns, where they are known. A record lacks the empty ones, and may lose the order.
    columns: Sequence[str] = ()

    @cached_property
    def own_columns(self) -> list[str]:
        found = column_order(own_cells(result.record) for result in self.results)
        return list(dict.fromkeys([*map(column_name, self.columns), *found]))

    def rows(self) -> Iterator[Row]:
        folders: list[list[str]] = [[] for _ in self.results]
        for path, group in paths([*self.groups, Group(OTHER, 0, [*self.other])]):
            for place in group.documents:
                folders[place].append(path)
        order = {name: at for at, name in enumerate(self.own_columns)}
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
                "sources": lines(record.sources),
                "folders": labels,
                "mark": one_line(result.mark),
                "authors": lines(record.authors),
                "venue": one_line(record.venue),
                "volume": one_line(record.volume),
                "issue": one_line(record.issue),
                "pages": one_line(record.pages),
                "type": one_line(record.type),
                "keywords": lines(record.keywords),
                "columns": dict(sorted(own_cells(record).items(), key=lambda cell: order[cell[0]])),
            }


def own_cells(record: Record) -> dict[str, str]:
    return {column_name(name): text for name, cell in record.columns.items() if (text := storable(cell))}


def lines(texts: Sequence[str]) -> list[str]:
    return list(filter(None, map(one_line, texts)))


def cells_of(row: Row) -> dict[str, object]:
    """The row on one level, with the file's own columns last."""
    own = {exported_name(name): cell for name, cell in row["columns"].items()}
    return {name: cell for name, cell in row.items() if name != "columns"} | own


def paths(groups: Sequence[Group], above: Sequence[str] = ()) -> Iterator[tuple[str, Group]]:
    for group in groups:
        labels = [*above, one_line(group.label)]
        yield path_of(labels), group
        yield from paths(group.children, labels)


def flat(value: object) -> str:
    return joined(value) if isinstance(value, list) else str(value)
