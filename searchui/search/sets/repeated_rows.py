"""Leaves out the rows of an added file that the upload already has, as this week's export has last week's.

The old rows take their cells, since a ticket's status may have changed.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from searchui.documents.readers.uploads import Upload as Contents
from searchui.documents.record import Record
from searchui.search.models import FileReading
from searchui.search.sets.copies.keys import rows_in

WORDS = ("title", "text", "url", "venue", "authors", "identifiers")
ID_NAME = re.compile(r"(?i:(?<![a-z])(?:id|key|number|no|nr)(?![a-z])|^(?:ticket|case)$)|[a-z]I[Dd]$|#")

Place = tuple[int, int]  # a file's number, and a position among its records


@dataclass(frozen=True)
class Sifted:
    """An added file without its repeats."""

    contents: Contents
    reading: FileReading
    repeats: int
    changed: dict[Place, Record]  # the old records that they give other cells


def sift(
    contents: Contents,
    reading: FileReading,
    earlier_files: Sequence[Sequence[Record]],
    runs: Iterable[Sequence[int]] = (),
) -> Sifted:
    """`runs` are the rows that an earlier reading left out. They stay out, whatever columns are read now."""
    rows, left_out = rows_in(reading), {row for run in runs for row in range(*run)}
    known = {position for position, row in enumerate(rows) if row in left_out}
    twins = twins_of(contents.records, earlier_files, known)
    header = set(contents.notes.own_columns)
    changed = {}
    for position, (number, at) in twins.items():
        old = earlier_files[number][at]
        others = {name: cell for name, cell in old.columns.items() if name not in header}
        new = contents.records[position]
        if (now := replace(old, columns=others | new.columns, date=new.date or old.date)) != old:
            changed[number, at] = now
    repeats = left_out.union(rows[position] for position in twins)
    return Sifted(*without_rows(contents, reading, repeats), len(twins), changed)


def twins_of(
    records: Sequence[Record], earlier_files: Sequence[Sequence[Record]], known: Collection[int]
) -> dict[int, Place]:
    """For each record that is there already, the old one. An old record accounts for only one of them.

    Those that are `known` to be there need not have the same words.
    """
    by_columns: dict[frozenset[str], dict[Place, Record]] = defaultdict(dict)
    for number, file in enumerate(earlier_files):
        by_columns[frozenset(columns_of(file))] |= {(number, at): record for at, record in enumerate(file)}
    twins: dict[int, Place] = {}
    own_columns = columns_of(records)
    for columns, old in by_columns.items():
        shared = [name for name in own_columns if name in columns]
        for compared, fields in comparisons(shared, list(old.values()), records):
            waiting = defaultdict(list)
            for place, record in reversed(old.items()):
                waiting[fingerprint(record, compared, fields)].append(place)
            for position in range(len(records)) if fields else known:
                places = waiting.get(fingerprint(records[position], compared, fields))
                if places and position not in twins:
                    twins[position] = places.pop()
                    del old[twins[position]]
    return twins


def comparisons(shared: list[str], *lists: Sequence[Record]) -> Iterator[tuple[list[str], Sequence[str]]]:
    """Yield columns and fields in which a row must agree with its twin, the strictest first."""

    def tells_apart(name: str, records: Sequence[Record]) -> bool:
        return len({record.columns.get(name) for record in records} - {None}) == len(records)

    yield shared, (*WORDS, "date")
    unique = [name for name in shared if all(tells_apart(name, records) for records in lists)]
    # A customer's name may tell the rows apart too, but the same customer can write in again.
    if named := next(filter(ID_NAME.search, unique), None):
        yield from (([named], fields) for fields in (WORDS, ()))
    elif max(map(len, lists)) > 1:
        yield from (([name], fields) for fields in ((*WORDS, "date"), ()) for name in unique)


def columns_of(records: Iterable[Record]) -> dict[str, None]:
    """The names, in the file's order."""
    return dict.fromkeys(name for record in records for name in record.columns)


def fingerprint(record: Record, columns: Sequence[str], fields: Sequence[str]) -> tuple[object, ...]:
    parts = vars(record) | {
        "authors": tuple(record.authors),
        "identifiers": frozenset(record.identifiers.items()),
    }
    return *map(record.columns.get, columns), *(parts[name] for name in fields)


def without_rows(contents: Contents, reading: FileReading, repeats: set[int]) -> tuple[Contents, FileReading]:
    """The file as if these rows were blank."""
    rows = rows_in(reading)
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
