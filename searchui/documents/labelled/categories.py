"""Reads documents with their categories from a file in any of the formats."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from searchui.documents.markup import plain
from searchui.documents.readers import Notes, ReadError, read_with_rows
from searchui.documents.readers.fields import as_text, key_of, keyed
from searchui.documents.record import Record

CATEGORY_NAMES = "categories category topics topic subtopic labels label classes class tags tag".split()


@dataclass(frozen=True)
class Labelled:
    record: Record
    categories: list[str]
    paragraphs: list[str]


def read_labelled(
    path: Path, column: str = "", *, name: str = "", notes: Notes | None = None
) -> list[Labelled]:
    """Return the records that have a category. A cell may hold several: a list, or parted by ; or |."""
    notes = notes or Notes()
    found = []
    for row, record in read_with_rows(path, notes, name=name):
        cells, known = keyed(row), set(map(key_of, notes.columns))
        key = next((key for key in ([key_of(column)] if column else CATEGORY_NAMES) if key in known), None)
        if key is None:
            columns = ", ".join(notes.columns[:50])
            raise ReadError(f"{name or path} has no column “{column or 'category'}”, only {columns}.")
        if not (categories := categories_in(cells.get(key))):
            notes.skipped["no category"] += 1
            continue
        text_key = key_of(notes.chosen["text"])
        text = as_text(cells.get(text_key))
        if text_key == key:  # For want of a wordier column, the categories were taken for the text.
            record, text = replace(record, text=""), ""
        paragraphs = [plain(part) for part in re.split(r"\n\s*\n", text) if part.strip()]
        found.append(Labelled(record, categories, paragraphs))
    if not found:
        raise ReadError(f"No record of {name or path} has a category.")
    return found


def categories_in(cell: object) -> list[str]:
    parts = map(as_text, cell) if isinstance(cell, list) else re.split("[;|]", as_text(cell))
    return sorted({part.strip().casefold() for part in parts} - {""})
