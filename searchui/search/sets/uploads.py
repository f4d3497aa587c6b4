"""Makes one result set of a visitor's files."""

from collections.abc import Sequence
from io import BytesIO

from django.db import transaction

from searchui.config.locks import To
from searchui.documents.duplicates import find_works
from searchui.documents.duplicates.copies import is_reference
from searchui.documents.duplicates.keys import keys_of
from searchui.documents.pooling import credited, source_names
from searchui.documents.readers import FORMATS, ReadError
from searchui.documents.readers.uploads import (
    ADVICE,
    MAX_BYTES,
    MAX_CELLS,
    MAX_DOCUMENTS,
    characters_in,
    unzipped_bytes,
)
from searchui.documents.readers.uploads import Upload as Contents
from searchui.documents.record import DETAILS, Record
from searchui.documents.writers.ordering import column_order
from searchui.limits import clustering_slot
from searchui.search import presets
from searchui.search.models import (
    MAX_QUERY_LENGTH,
    NOTHING_MORE,
    FileReading,
    Reading,
    ResultSet,
    Upload,
    UploadedFile,
    Vectors,
)
from searchui.search.sets import locking, sharing, storage_limit
from searchui.search.sets.copies.decisions import about_files, positions_in
from searchui.search.sets.copies.keys import alike_files, keys_in
from searchui.search.sets.copies.marks import arriving, disputes
from searchui.search.sets.copies.merged import Merged
from searchui.search.sets.file_reading import Overruled, can_be_mended, read_file
from searchui.search.sets.making import FromFiles, store
from searchui.search.sets.marks import LETTERS, Marks
from searchui.search.sets.own_folders.importing import add_folders
from searchui.search.sets.owned import uploads_of
from searchui.search.sets.repeated_rows import sift
from searchui.search.sets.saving import QuotaError

MAX_FILES = 50  # in one upload
MAX_UPLOADS = 20
MAX_STORED_BYTES = 200_000_000
MAX_READINGS = 10  # of an upload of one file, each with other columns; each further file adds one
SIZE_LIMIT = f"the limit of {MAX_BYTES // 1_000_000} MB"
TOO_LARGE = f"This upload is larger than {SIZE_LIMIT}. {ADVICE}".replace("`", "")
TOO_MANY = f"An upload may have {MAX_FILES} files at most."
# For the form.
LIMITS = {
    "max_bytes": MAX_BYTES,
    "too_large": TOO_LARGE,
    "max_files": MAX_FILES,
    "too_many": TOO_MANY,
    "formats": FORMATS,
}

Chosen = Sequence[tuple[UploadedFile, Overruled]]


def first_reading(files: Sequence[UploadedFile], owner: str) -> ResultSet:
    """It has no hits if its owner must first choose columns or an encoding. An error stores nothing."""
    name = files[0].name if len(files) == 1 else f"{files[0].name[:200]} and {len(files) - 1} more"
    upload = Upload(name=name, size=sum(file.size for file in files))
    return result_set_of(upload, [(file, Overruled()) for file in files], owner)


def read_again(earlier: ResultSet, number: int, overruled: Overruled) -> ResultSet:
    """The same files, with another choice for one of them. It raises ReadError if that is of no use."""
    assert earlier.upload
    readings: list[FileReading] = earlier.reading["files"]
    files = earlier.upload.files.in_bulk([each["id"] for each in readings])
    chosen = [(files[each["id"]], Overruled.of(each)) for each in readings]
    chosen[number] = chosen[number][0], overruled
    return result_set_of(earlier.upload, chosen, earlier.owner, earlier)


def result_set_of(upload: Upload, chosen: Chosen, owner: str, earlier: ResultSet | None = None) -> ResultSet:
    """Read the files into a new set. Those of an `earlier` set come first, in its order."""
    storage_limit.check_keeping(owner, upload.size)
    check_quota(upload, owner, len(chosen))
    with clustering_slot(0, unpacked_size([file for file, _ in chosen])):
        contents, files = read_all(chosen, earlier.reading["files"] if earlier else [])
        check_use(files, earlier.reading["files"] if earlier else [])
        records = pooled(contents, files)
        reading = reading_of(upload.name, files, records)
        headers = [each.notes.own_columns for each in contents]  # they also have the empty columns
        reading["other_columns"] = column_order([*headers, reading["other_columns"]])
        decisions = about_files(earlier.decisions, alike_files(earlier.reading, reading)) if earlier else []
        merged = Merged.of(find_works(records), keys_in(reading), decisions)
    reading["other_columns"] = merged.with_columns(reading["other_columns"])
    if earlier is None or "marks" in earlier.reading:  # else its owner's own count
        add_marks(reading, [mark for found in contents for mark in found.marks], merged)
    if earlier is None or "folders" in earlier.reading:
        add_folders(reading, contents, merged.groups)
    queries = {each.notes.query[:MAX_QUERY_LENGTH] for each in contents if each.records}
    version = presets.default_preset().live
    with transaction.atomic():  # an upload without a set is swept away
        locking.visitor(owner)
        locking.upload(upload.pk, To.CHANGE)
        check_quota(upload, owner, len(chosen))  # again, as several may be on their way
        if upload.pk is None:
            upload.save()
        for (file, _), file_reading in zip(chosen, files, strict=True):
            if file.pk is None:
                file.upload = upload
                file.save()
                file_reading["id"] = file.pk
        if merged.copies:
            merged.copies.upload = upload
        shared = sharing.shared_of(earlier.pk) if earlier else None
        origin = FromFiles(
            upload, reading, owner, not shared, shared or NOTHING_MORE, earlier.pk if earlier else ""
        )
        result_set = store(merged, queries.pop() if len(queries) == 1 else "", version, origin)
        storage_limit.confirm_keeping(owner)
    return result_set


def unpacked_size(files: Sequence[UploadedFile]) -> int:
    sizes = [unzipped_bytes(BytesIO(file.content)) or file.size for file in files]
    total = sum(size for size in sizes if size <= MAX_BYTES)  # a larger one is refused on its own, unread
    if total > MAX_BYTES:
        raise ReadError(f"Once unzipped, these files together are larger than {SIZE_LIMIT}. {ADVICE}")
    return total


def read_all(chosen: Chosen, before: Sequence[FileReading]) -> tuple[list[Contents], list[FileReading]]:
    contents: list[Contents] = []
    readings, characters = [], 0
    left_out = {each["id"]: each["repeats"] for each in before if "repeats" in each}
    for (file, overruled), name in zip(chosen, source_names(file.name for file, _ in chosen), strict=True):
        found, reading = read_file(file, name, overruled)
        if file.pk in left_out:
            sifted = sift(found, reading, [each.records for each in contents], left_out[file.pk])
            found, reading = sifted.contents, sifted.reading
            for (number, position), record in sifted.changed.items():
                contents[number].records[position] = record
        contents.append(found)
        readings.append(reading)
        if len(chosen) > 1:  # each file was checked as it was read
            characters += sum(map(characters_in, found.records))
            check_size(readings, characters)
    return contents, readings


def check_size(readings: Sequence[FileReading], characters: int) -> None:
    if (records := sum(each["count"] for each in readings)) > MAX_DOCUMENTS:
        raise ReadError(
            f"These files together hold more than the limit of {MAX_DOCUMENTS:,} documents. {ADVICE}"
        )
    width = len({column for each in readings for column in each["columns"]})
    if characters > MAX_BYTES or width * records > MAX_CELLS:
        raise ReadError(f"Once unpacked, these files together are larger than {SIZE_LIMIT}. {ADVICE}")


def check_use(files: Sequence[FileReading], before: Sequence[FileReading]) -> None:
    """Refuse a reading that gives its owner nothing to go on with."""
    if not any(file["count"] or can_be_mended(file) for file in files):
        raise ReadError(" ".join(file["problem"] for file in files))
    if before and all(now["problem"] for now in files) and list(files) == list(before):
        raise ReadError(next(file["problem"] for file in files))
    for now, then in zip(files, before, strict=False):
        is_changed = Overruled.of(now) != Overruled.of(then)
        shows_columns = now["columns"] and now["columns"] != then["columns"]
        if now["problem"] and is_changed and (then["count"] or not shows_columns):
            raise ReadError(now["problem"])


def pooled(contents: Sequence[Contents], files: Sequence[FileReading]) -> list[Record]:
    if len(files) == 1:  # a sole file is named above the list
        return contents[0].records
    pairs = zip(contents, files, strict=True)
    return [credited(record, file["name"]) for found, file in pairs for record in found.records]


def reading_of(name: str, files: list[FileReading], records: Sequence[Record]) -> Reading:
    # Most tell without their keys, which take long to find.
    references = sum(is_reference(each, {}) or is_reference(each, keys_of(each)) for each in records)
    return {
        "name": name,
        "count": len(records),
        "files": files,
        "references": 2 * references > len(records),
        "details": [name for name in DETAILS if any(getattr(record, name) for record in records)],
        "other_columns": column_order(record.columns for record in records),
    }


def add_marks(reading: Reading, marks: Sequence[str], merged: Merged) -> None:
    """Those that Sheaf's own exports hold."""
    given = "".join(LETTERS.get(mark, LETTERS["left"]) for mark in marks)
    if Marks(given):
        position_of = positions_in(merged.groups)
        places = {number: position_of[key] for number, key in enumerate(keys_in(reading))}
        reading["marks"] = "".join(letter for _, letter in sorted(arriving(given, places).items()))
        reading["disputes"] = disputes(given, places)


def check_quota(upload: Upload, owner: str, files: int) -> None:
    if upload.pk is not None:
        if upload.result_sets.filter(decider="", growth={}).count() >= (most := MAX_READINGS + files - 1):
            raise QuotaError(f"This upload has reached the limit of {most} readings. Upload it again.")
        return
    check_stored(owner, "Delete one, then upload it again.", upload.size)


def check_stored(owner: str, advice: str, *unstored: int) -> None:
    """`unstored` are the sizes of uploads that are yet to be stored."""
    stored = dict(uploads_of(owner).values_list("pk", "size"))
    sizes = [*unstored, *stored.values()]
    sets = ResultSet.objects.filter(owner=owner, decider__in=["", owner], upload__in=stored)
    vectors = Vectors.objects.filter(result_set__in=sets.values("pk"))
    if len(sizes) > MAX_UPLOADS or sum([*sizes, *vectors.values_list("size", flat=True)]) > MAX_STORED_BYTES:
        raise QuotaError(
            f"This upload would take you past the limit of {MAX_UPLOADS} stored uploads or "
            f"{MAX_STORED_BYTES // 1_000_000} MB. {advice}"
        )
