"""Makes a result set of a visitor's file."""

from collections.abc import Mapping
from dataclasses import asdict

from django.db import transaction

from searchui.documents.readers import FORMATS
from searchui.documents.uploads import ADVICE, MAX_BYTES, read_upload
from searchui.search.forms import MAX_QUERY_LENGTH
from searchui.search.models import ResultSet, Upload

PARTS = {"title": "Title", "text": "Text", "url": "URL", "date": "Date"}
TOO_LARGE = f"This file is larger than the limit of {MAX_BYTES // 1_000_000} MB. {ADVICE}".replace("`", "")
LIMITS = {"max_bytes": MAX_BYTES, "too_large": TOO_LARGE, "formats": FORMATS}  # for the form


def result_set_of(upload: Upload, owner: str, columns: Mapping[str, str] | None = None) -> ResultSet:
    """Read the file into a new, private set. A file that raises ReadError is not stored."""
    read = read_upload(upload.name, [bytes(upload.content)], columns)
    notes = read.notes
    hits = [asdict(record) for record in read.records]
    reading = {
        "name": upload.name,
        "count": notes.read,
        "report": notes.report(),
        "columns": notes.columns,
        "parts": [
            {"name": name, "label": label, "column": notes.chosen.get(name, "")}
            for name, label in PARTS.items()
        ],
    }
    query = notes.query[:MAX_QUERY_LENGTH]
    with transaction.atomic():  # an upload without a set is swept away
        if upload.pk is None:
            upload.save()
        return upload.result_sets.create(query=query, hits=hits, reading=reading, owner=owner, private=True)
