"""Makes a result set of a visitor's file."""

import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from django.db import transaction

from searchui.documents.readers import FORMATS, Notes, ReadError, read
from searchui.documents.readers.uploads import ADVICE, MAX_BYTES, read_upload, save
from searchui.documents.readers.uploads import Upload as Contents
from searchui.documents.record import DETAILS
from searchui.search import presets
from searchui.search.models import MAX_QUERY_LENGTH, NOTHING_MORE, Reading, ResultSet, Upload, Vectors
from searchui.search.sets import sharing, storage_limit
from searchui.search.sets.making import FromFile, store
from searchui.search.sets.marks import LETTERS, Marks
from searchui.search.sets.owned import uploads_of
from searchui.search.sets.saving import QuotaError

MAX_FILES = 20
MAX_STORED_BYTES = 200_000_000
MAX_READINGS = 10  # of one file, each with other columns
PARTS = {"title": "Title", "text": "Text", "url": "URL", "date": "Date"}
TOO_LARGE = f"This file is larger than the limit of {MAX_BYTES // 1_000_000} MB. {ADVICE}".replace("`", "")
LIMITS = {"max_bytes": MAX_BYTES, "too_large": TOO_LARGE, "formats": FORMATS}  # for the form


def result_set_of(
    upload: Upload, owner: str, columns: Mapping[str, str] | None = None, earlier: ResultSet | None = None
) -> ResultSet:
    """Read the file into a new set. It has no hits if its owner must first choose the columns.

    A file that raises ReadError or QuotaError is not stored.
    """
    check_quota(upload, owner)
    try:
        whole = read_upload(upload.name, [bytes(upload.content)], columns)
    except ReadError:
        if columns or not (unguessed := notes_if_unguessed(upload)):
            raise
        whole = Contents([], unguessed, [], [])
    notes = whole.notes
    reading: Reading = {
        "name": upload.name,
        "count": notes.read,
        "report": notes.report(),
        "columns": notes.columns,
        "parts": [
            {"name": name, "label": label, "column": notes.chosen.get(name, "")}
            for name, label in PARTS.items()
        ],
        "skips": whole.skips,
        "details": [name for name in DETAILS if any(getattr(record, name) for record in whole.records)],
        "other_columns": list({name: None for record in whole.records for name in record.columns}),
    }
    letters = "".join(LETTERS.get(mark, LETTERS["left"]) for mark in whole.marks)
    if Marks(letters) and (earlier is None or "marks" in earlier.reading):  # else its owner's own count
        reading["marks"] = letters
    query = notes.query[:MAX_QUERY_LENGTH]
    version = presets.default_preset().live
    with transaction.atomic():  # an upload without a set is swept away
        check_quota(upload, owner)  # again, as several files may be on their way
        if upload.pk is None:
            upload.save()
        shared = sharing.shared_of(upload.pk)
        origin = FromFile(
            upload, reading, owner, not shared, shared or NOTHING_MORE, earlier.pk if earlier else ""
        )
        return store(whole.records, query, version, origin)


def notes_if_unguessed(upload: Upload) -> Notes | None:
    """The notes on a file that has rows and columns, but none that was taken for a title or a text."""
    notes = Notes()
    with tempfile.TemporaryDirectory() as folder, suppress(ReadError):
        next(read(save(upload.name, [bytes(upload.content)], Path(folder)), notes, name=upload.name))
    return notes if notes.columns and notes.skipped and not notes.read else None


def check_quota(upload: Upload, owner: str) -> None:
    storage_limit.check_keeping(owner, upload.size)
    if upload.pk is not None:
        if upload.result_sets.count() >= MAX_READINGS:
            raise QuotaError(f"This file has reached the limit of {MAX_READINGS} readings. Upload it again.")
        return
    sizes = [upload.size, *uploads_of(owner).values_list("size", flat=True)]
    vectors = Vectors.objects.filter(result_set__owner=owner, result_set__upload__in=uploads_of(owner))
    if len(sizes) > MAX_FILES or sum([*sizes, *vectors.values_list("size", flat=True)]) > MAX_STORED_BYTES:
        raise QuotaError(
            f"This file would take you past the limit of {MAX_FILES} stored files or "
            f"{MAX_STORED_BYTES // 1_000_000} MB. Delete one, then upload it again."
        )
