"""Reads more files into an upload. Those that it has are not read again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.template.defaultfilters import pluralize

from searchui.documents.pooling import credited, source_names
from searchui.documents.readers.uploads import Upload as Contents
from searchui.documents.readers.uploads import characters_in
from searchui.documents.record import Record
from searchui.limits import clustering_slot
from searchui.search.models import FileReading, ResultSet, UploadedFile
from searchui.search.sets import uploads
from searchui.search.sets.copies.keys import keys_in
from searchui.search.sets.file_reading import Overruled, read_file
from searchui.search.sets.repeated_rows import repeats_in, without_repeats
from searchui.search.sets.updates.growing import Known, UpdateError, later_state


@dataclass(frozen=True)
class Addition:
    later: ResultSet
    files: list[UploadedFile]  # those that have new rows
    problems: list[str]  # of those that could not be read, for the owner alone


def with_files(earlier: ResultSet, sent: Sequence[UploadedFile]) -> Addition:
    """The later state is private, whoever may read the earlier one. Raises UpdateError if no row is new."""
    assert earlier.upload
    readings: list[FileReading] = list(earlier.reading["files"])
    stored = earlier.upload.files.filter(pk__in=[each["id"] for each in readings])
    if len(readings) + len(sent) > uploads.MAX_FILES:
        raise UpdateError(f"Nothing was added. {uploads.TOO_MANY}")
    with clustering_slot(len(earlier.hits), uploads.unpacked_size([*stored, *sent])):
        known = Known.of(earlier)
        by_file: dict[int, list[Record]] = defaultdict(list)
        for key in keys_in(earlier.reading):
            by_file[file_of(key)].append(known.records[key])
        added, marks, problems, repeats = [], [""] * len(known.records), [], 0
        characters = sum(map(characters_in, known.records.values()))
        for file in sent:
            contents, reading = read_like(file, readings)
            repeated = repeats_in(contents.records, by_file.values())
            contents, reading = without_repeats(contents, reading, repeated)
            repeats += len(repeated)
            if reading["problem"]:
                problems.append(reading["problem"])
            elif contents.records:
                by_file[len(readings)] = contents.records
                readings.append(reading)
                added.append(file)
                marks += contents.marks
                characters += sum(map(characters_in, contents.records))
                uploads.check_size(readings, characters)
        told = [f"{repeats:,} row{pluralize(repeats, ' was,s were')} there already."] if repeats else []
        if not added:
            raise UpdateError(" ".join(["Nothing was added.", *told, *problems]))
        records = [credited(each, readings[at]["name"]) for at in sorted(by_file) for each in by_file[at]]
        whole = uploads.reading_of(earlier.reading["name"], readings, records)
        arrivals = dict(zip(keys_in(whole), records, strict=True))
        known = replace(known, records={key: arrivals.pop(key) for key in known.records})
        merged = known.joined_by(arrivals)
    whole["other_columns"] = merged.with_columns(whole["other_columns"])
    uploads.add_marks(whole, marks, merged)
    whole.pop("disputes", None)
    if copies := len(arrivals) - (len(merged.hits) - len(earlier.hits)):
        told.append(f"{copies:,} record{pluralize(copies, ' was a copy,s were copies')}, now merged.")
    later = later_state(earlier, merged, told)
    later.reading, later.private, later.shared = whole, True, {}
    return Addition(later, added, problems)


def file_of(key: str) -> int:
    return int(key.partition(":")[0])


def read_like(file: UploadedFile, before: Sequence[FileReading]) -> tuple[Contents, FileReading]:
    """A table with the columns of an earlier file is read as that one was."""
    name = source_names([*(each["name"] for each in before), file.name])[-1]
    contents, reading = read_file(file, name, Overruled())
    for then in reversed(before):
        if then["count"] and then["columns"] and set(then["columns"]) <= set(reading["columns"]):
            if (then["parts"], then["encoding"]) == (reading["parts"], ""):
                break
            parts = {part["name"]: part["column"] for part in then["parts"]}
            encoding = then["encoding"] if reading["has_encoding"] else ""
            return read_file(
                file, name, Overruled(parts if then["parts"] != reading["parts"] else {}, encoding)
            )
    return contents, reading
