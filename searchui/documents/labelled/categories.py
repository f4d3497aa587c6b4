"""Reads documents with their categories from a file in any of the formats."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from searchui.documents.markup import plain
from searchui.documents.readers import Notes, ReadError, read_entries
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
    for entry in read_entries(path, notes, name=name):
        record, cells = entry.record, keyed(entry.row)
        key = category_column(name or str(path), notes.columns, column)
        if not (categories := categories_in(cells.get(key))):
            notes.skip("no category", f"“{(record.title or record.text)[:40]}”")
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


def find_column(file: str, columns: Sequence[str], given: str, usual: Sequence[str], needed: str = "") -> str:
    """The key of the column that was given, or else of the first usual one that the file has, or "".

    A given column must exist, and so must one that is `needed`, which is its name in the message.
    """
    known = set(map(key_of, columns))
    key = next((key for key in ([key_of(given)] if given else usual) if key in known), "")
    if not key and (given or needed):
        raise ReadError(f"{file} has no column “{given or needed}”, only {', '.join(columns[:50])}.")
    return key


def category_column(file: str, columns: Sequence[str], given: str, taken: str = "") -> str:
    return find_column(file, columns, given, [key for key in CATEGORY_NAMES if key != taken], "category")


def categories_in(cell: object) -> list[str]:
    parts = map(as_text, cell) if isinstance(cell, list) else re.split("[;|]", as_text(cell))
    return sorted({part.strip().casefold() for part in parts} - {""})
