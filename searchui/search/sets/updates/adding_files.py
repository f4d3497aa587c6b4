"""Reads more files into an upload. The records that it has keep their words and places."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from django.template.defaultfilters import pluralize

from searchui.documents.pooling import credited, source_names
from searchui.documents.readers.uploads import Upload as Contents
from searchui.documents.readers.uploads import characters_in
from searchui.documents.record import Record
from searchui.limits import clustering_slot
from searchui.search.models import FileReading, ResultSet, UploadedFile
from searchui.search.sets import uploads
from searchui.search.sets.clusterings import VERSION
from searchui.search.sets.copies.keys import keys_in, rows_in
from searchui.search.sets.file_reading import Overruled, read_file
from searchui.search.sets.repeated_rows import Place, sift
from searchui.search.sets.updates.growing import Known, UpdateError, later_state


@dataclass
class Addition:
    """An upload's files, while more are read."""

    readings: list[FileReading]
    rows: list[list[Record]]  # of each file, to tell repeats by
    other_columns: list[str]  # the upload's, which have no part
    files: list[UploadedFile] = field(default_factory=list)  # the added ones that have new rows or cells
    contents: list[Contents] = field(default_factory=list)  # of those
    problems: list[str] = field(default_factory=list)  # of the files that could not be read
    repeats: int = 0
    changed: set[Place] = field(default_factory=set)  # those of `rows` that have taken other cells

    def read(self, file: UploadedFile) -> None:
        sifted = sift(*read_like(file, self.readings, self.other_columns), self.rows)
        contents, reading = sifted.contents, sifted.reading
        self.repeats += sifted.repeats
        for (number, position), record in sifted.changed.items():
            self.rows[number][position] = record
            self.changed.add((number, position))
        if reading["problem"]:
            self.problems.append(reading["problem"])
        elif contents.records or sifted.changed:
            self.readings.append(reading)
            self.rows.append(contents.records)
            self.files.append(file)
            self.contents.append(contents)
            uploads.check_size(self.readings, sum(map(characters_in, chain(*self.rows))))

    @property
    def notes(self) -> list[str]:
        rows = f"{self.repeats:,} row{pluralize(self.repeats, ' was,s were')}"
        changed = f", {len(self.changed):,} with changes that now show" if self.changed else ""
        return [f"{rows} there already{changed}."] if self.repeats else []


def with_files(earlier: ResultSet, sent: Sequence[UploadedFile]) -> tuple[ResultSet, Addition]:
    """The later state is private, whoever may read the earlier one. Raises UpdateError if nothing is new."""
    assert earlier.upload
    before: list[FileReading] = earlier.reading["files"]
    if len(before) + len(sent) > uploads.MAX_FILES:
        raise UpdateError(f"Nothing was added. {uploads.TOO_MANY}")
    stored = earlier.upload.files.in_bulk([each["id"] for each in before])
    with clustering_slot(len(earlier.hits), uploads.unpacked_size([*stored.values(), *sent])):
        known = Known.of(earlier)
        rows = [rows_of(stored[each["id"]], each, number, known) for number, each in enumerate(before)]
        addition = Addition(list(before), rows, earlier.reading.get("other_columns", []))
        for file in sent:
            addition.read(file)
        if not addition.files:
            raise UpdateError(" ".join(["Nothing was added.", *addition.notes, *addition.problems]))
        return later_with(earlier, known, addition), addition


def rows_of(file: UploadedFile, reading: FileReading, number: int, known: Known) -> list[Record]:
    """A first file is read again if another version of Sheaf read it, which may have made other records."""
    stored = [known.records[f"{number}:{row}"] for row in rows_in(reading)]
    if "repeats" in reading or reading.get("version") == VERSION:
        return stored
    read = read_file(file, reading["name"], Overruled.of(reading))[0].records
    if len(read) != len(stored):
        return stored
    # The stored cells may be those of a later file.
    return [with_cells(now, then) if then.columns else now for now, then in zip(read, stored, strict=True)]


def with_cells(record: Record, other: Record) -> Record:
    return replace(record, columns=other.columns, date=other.date)


def later_with(earlier: ResultSet, known: Known, addition: Addition) -> ResultSet:
    before = enumerate(earlier.reading["files"])
    places = [(number, position) for number, file in before for position in range(file["count"])]
    old = [known.records[key] for key in keys_in(earlier.reading)]
    for at, (number, position) in enumerate(places):
        if (number, position) in addition.changed:
            old[at] = with_cells(old[at], addition.rows[number][position])
    new = [record for each in addition.contents for record in each.records]
    reading = uploads.reading_of(earlier.reading["name"], addition.readings, [*old, *new])
    names = [file["name"] for file in addition.readings for _ in range(file["count"])]
    arrivals = dict(zip(keys_in(reading), map(credited, [*old, *new], names), strict=True))
    merged = replace(known, records={key: arrivals.pop(key) for key in known.records}).joined_by(arrivals)
    reading["other_columns"] = merged.with_columns([*addition.other_columns, *reading["other_columns"]])
    uploads.add_marks(
        reading, [""] * len(old) + [m for each in addition.contents for m in each.marks], merged
    )
    copies = len(new) - (len(merged.hits) - len(earlier.hits))
    told = [f"{copies:,} duplicate{pluralize(copies, ' was,s were')} removed."] if copies else []
    later = later_state(earlier, merged, [*addition.notes, *told])
    later.reading, later.private = reading, True
    return later


def read_like(
    file: UploadedFile, before: Sequence[FileReading], other_columns: Collection[str]
) -> tuple[Contents, FileReading]:
    """A table that has the columns of an earlier file is read as that one was, if it can be."""
    name = source_names([*(each["name"] for each in before), file.name])[-1]
    guessed = read_file(file, name, Overruled())
    now = guessed[1]
    alike = [each for each in before if each["count"] and set() < set(each["columns"]) <= set(now["columns"])]
    if not alike:
        return guessed
    then, parts = alike[-1], parts_of(alike[-1])
    if not then["overruled"]:  # a column that was empty then may have a part now
        spoken_for = {*parts.values(), *other_columns}
        parts |= {
            part: each
            for part, each in parts_of(now).items()
            if not parts.get(part) and each not in spoken_for
        }
    chosen = Overruled(
        {} if parts == parts_of(now) else parts, then["encoding"] if now["has_encoding"] else ""
    )
    if chosen == Overruled():
        return guessed
    as_before = read_file(file, name, chosen)
    return guessed if as_before[1]["problem"] else as_before


def parts_of(reading: FileReading) -> dict[str, str]:
    return {part["name"]: part["column"] for part in reading["parts"]}
