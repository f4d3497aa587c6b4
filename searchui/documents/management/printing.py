"""What `sheaf cluster` prints."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from clustering import ALGORITHMS, Cluster, Clustering
from searchui.documents.duplicates import Works
from searchui.documents.management.file_list import FileList, counted
from searchui.documents.markup import one_line
from searchui.documents.pooling import mark_of_work
from searchui.documents.record import Record
from searchui.documents.writers import FORMATS
from searchui.documents.writers.base import OTHER, Export, Group, Result, cells_of

MOST_NAMED = 10  # doubtful pairs


@dataclass(frozen=True)
class Sorted:
    query: str
    works: Works
    merged: Sequence[Record]  # one for each work
    marks: Sequence[str]  # one for each of the works' records
    found: Clustering  # of `merged`
    columns: Sequence[str] = ()  # the files' own


def review_counts(read: FileList, works: Works) -> Iterator[str]:
    """Nothing for a single file that holds no references."""
    records, left = read.records, len(works.groups)
    has_references = left < len(records) or any(each.identifiers or each.authors for each in records)
    if len(read.notes) == 1 and not has_references:
        return
    source = next(iter(read.notes)) if len(read.notes) == 1 else f"{len(read.notes)} files"
    yield (
        f"{counted(len(records), 'record')} from {source}, "
        f"{counted(len(records) - left, 'duplicate')} removed, {counted(left, 'work')} left."
    )
    if works.doubtful:
        yield f"{counted(len(works.doubtful), 'doubtful pair')} stayed apart. The likeliest, by position:"
    for one, other in works.doubtful[:MOST_NAMED]:
        yield f"  {one} and {other}: {records[one].title[:80]}"


def as_text(done: Sorted) -> str:
    found = done.found
    how = ALGORITHMS[found.algorithm].title + (", deep" if found.depth == "deep" else "")
    lines = [
        f"{counted(len(done.merged), 'document')}, {how}",
        "",
        "   Size    Score  Folder",
        *outline(found.clusters),
    ]
    if found.other:
        lines.append(f"{len(found.other):7}{'':11}{OTHER}")
    return "".join(f"{line}\n" for line in lines)


def outline(clusters: Sequence[Cluster], depth: int = 0) -> Iterator[str]:
    for folder in clusters:
        yield f"{len(folder.documents):7}{folder.score:9.1f}  {'    ' * depth}{folder.label}"
        yield from outline(folder.children, depth + 1)


def as_json(done: Sorted) -> str:
    """Every record as it came, so that a position means the same in the files, the folders and `results`."""
    groups = done.works.groups
    found = replace(
        done.found,
        clusters=[with_copies(folder, groups) for folder in done.found.clusters],
        other=sorted(position for work in done.found.other for position in groups[work]),
    )
    export = export_of(done.query, done.works.records, done.marks, found)
    whole = found.as_dict() | {
        "duplicates": [group for group in groups if len(group) > 1],
        "doubtful": done.works.doubtful,
        "query": export.query,
        "results": list(map(cells_of, export.rows())),
    }
    return json.dumps(whole, ensure_ascii=False) + "\n"


def with_copies(folder: Cluster, groups: Sequence[Sequence[int]]) -> Cluster:
    """A folder of works as a folder of their copies' positions."""
    members = sorted((position, at) for at, work in enumerate(folder.documents) for position in groups[work])
    return replace(
        folder,
        documents=[position for position, _ in members],
        typical_documents=[groups[work][0] for work in folder.typical_documents],
        children=[with_copies(child, groups) for child in folder.children],
        strengths=[folder.strengths[at] for _, at in members],
        words=[folder.words[at] for _, at in members],
    )


def exporter(ending: str) -> Callable[[Sorted], str]:
    def write(done: Sorted) -> str:
        marks = [mark_of_work([done.marks[position] for position in group]) for group in done.works.groups]
        export = export_of(done.query, done.merged, marks, done.found)
        return FORMATS[ending].write(replace(export, columns=done.columns))

    return write


def export_of(query: str, records: Sequence[Record], marks: Sequence[str], found: Clustering) -> Export:
    results = [Result(rank, *each) for rank, each in enumerate(zip(records, marks, strict=True), 1)]
    return Export(one_line(query), results, as_groups(found.clusters), found.other)


def as_groups(clusters: Sequence[Cluster]) -> list[Group]:
    return [Group(each.label, each.score, each.documents, as_groups(each.children)) for each in clusters]


PRINTERS: dict[str, Callable[[Sorted], str]] = {
    "text": as_text,
    "json": as_json,
    "csv": exporter("csv"),
    "ris": exporter("ris"),
    "bibtex": exporter("bib"),
}
