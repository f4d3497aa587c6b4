"""Leaves out the rows of an added file that the upload already has, as this week's export has last week's."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from searchui.documents.readers.uploads import Upload as Contents
from searchui.documents.record import Record
from searchui.search.models import FileReading
from searchui.search.sets.copies.keys import rows_in


def repeats_in(records: Sequence[Record], earlier_files: Iterable[Sequence[Record]]) -> set[int]:
    """The positions of the records that are there already. An old record accounts for only one of them."""
    by_columns: dict[frozenset[str], list[Record]] = defaultdict(list)
    for file in earlier_files:
        by_columns[columns_of(file)] += file
    unmatched, own_columns = dict(enumerate(records)), columns_of(records)
    for columns, old in by_columns.items():
        for compared in comparisons(sorted(columns & own_columns), old, records):
            waiting = defaultdict(list)
            for record in old:
                waiting[fingerprint(record, compared)].append(record)
            for position, record in list(unmatched.items()):
                if twins := waiting.get(fingerprint(record, compared)):
                    twins.pop()
                    del unmatched[position]
            old = [record for twins in waiting.values() for record in twins]
    return set(range(len(records))).difference(unmatched)


def comparisons(shared: list[str], *lists: Sequence[Record]) -> Iterator[list[str]]:
    """All the columns that both have, then each that numbers the rows: a ticket's status may have changed."""

    def tells_apart(name: str, records: Sequence[Record]) -> bool:
        return len({record.columns.get(name) for record in records} - {None}) == len(records) > 1

    yield shared
    yield from ([name] for name in shared if all(tells_apart(name, records) for records in lists))


def columns_of(records: Iterable[Record]) -> frozenset[str]:
    return frozenset(name for record in records for name in record.columns)


def fingerprint(record: Record, columns: Sequence[str]) -> tuple[object, ...]:
    words = record.title, record.text, record.url, record.date, record.venue, *record.authors
    return words, frozenset(record.identifiers.items()), *map(record.columns.get, columns)


def without_repeats(
    contents: Contents, reading: FileReading, positions: Collection[int], runs: Iterable[Sequence[int]] = ()
) -> tuple[Contents, FileReading]:
    """The file as if these records' rows were blank, and the rows that an earlier reading left out."""
    rows = rows_in(reading)
    repeats = {rows[position] for position in positions}.union(*(range(*run) for run in runs))
    kept = [position for position, row in enumerate(rows) if row not in repeats]
    ends = [-1, *(rows[position] for position in kept), len(rows) + sum(n for _, n in reading["skips"])]
    skips = [(at, gap) for at in range(len(kept) + 1) if (gap := ends[at + 1] - ends[at] - 1)]
    rest = replace(
        contents,
        records=[contents.records[position] for position in kept],
        skips=skips,
        marks=[contents.marks[position] for position in kept],
        folders=contents.folders and [contents.folders[position] for position in kept],
    )
    return rest, reading | {"count": len(kept), "skips": skips, "repeats": runs_of(repeats)}


def runs_of(rows: Iterable[int]) -> list[tuple[int, int]]:
    runs = ([row for _, row in run] for _, run in groupby(enumerate(sorted(rows)), lambda at: at[1] - at[0]))
    return [(run[0], run[-1] + 1) for run in runs]
