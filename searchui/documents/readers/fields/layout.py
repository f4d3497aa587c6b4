"""Which columns of one file give which part of its records."""

import re
from collections.abc import Mapping
from itertools import chain

from searchui.documents.readers.base import Notes, ReadError, Row
from searchui.documents.readers.fields.cells import as_text, key_of, keyed
from searchui.documents.readers.fields.exported import own_parts
from searchui.documents.readers.fields.guessing import guess_fields
from searchui.documents.readers.fields.names import PARTS
from searchui.documents.record import DETAILS
from searchui.documents.writers.columns import COLUMNS, column_name, is_export, own_name

# By part, the key under which the reader of a reference format gives it.
REFERENCE_KEYS = {part: part for part in (*PARTS, "doi", "pmid", *DETAILS)} | {"text": "abstract"}
DETAIL_OF = {detail: detail for detail in DETAILS} | {"first_page": "pages", "last_page": "pages"}
# pandas writes 12 as 12.0 in any column that has a gap.
NUMBERS = {"volume", "issue", "pages", "first_page", "last_page", "date", "year", "month", "day"}
NUMBERED = re.compile(r"Column \d+")


class Layout:
    def __init__(self, head: list[Row], notes: Notes, given: Mapping[str, str], *, references: bool) -> None:
        """Learn from the first rows. `given` overrules the guess for any of PARTS."""
        self.notes = notes
        exported = bool(head and is_export(head[0]))
        self.exact = references or exported  # whether a name must be spelled just so
        self.keys: dict[str, str] = {}  # by name, in the file's order
        first = head if self.exact else list(map(keyed, head))
        for row, cells in zip(head, first, strict=True):
            self.keys |= zip(row, cells, strict=False)
        notes.columns = [name.strip() for name in self.keys]
        chosen = {part: self.column(name) if name and head else "" for part, name in given.items()}
        # By part, its columns' keys. In each row, the first that is not empty counts.
        self.fields: dict[str, list[str]]
        if self.exact:
            parts = REFERENCE_KEYS | (own_parts(self.keys) if exported else {})
            parts |= {part: "" for part in PARTS if parts[part] in chosen.values()} | chosen
            self.fields = {part: [name] if name else [] for part, name in parts.items()}
        else:
            keys = {part: [self.keys[name]] if name else [] for part, name in chosen.items()}
            self.fields = guess_fields(first, keys)
        self.parts = {key: part for part, keys in reversed(self.fields.items()) for key in keys}
        self.present: dict[str, list[str]] = {}  # the fields, less the columns that the file does not have
        self.note(self.keys)
        if head and not references:  # a table's first row has them all, and in their order
            notes.own_columns = self.own_columns(head[0], exported=exported)
        names = {key: name for name, key in reversed(self.keys.items())}
        for part in PARTS:
            used = (
                key for key in self.present.get(part, ()) if any(as_text(cells.get(key)) for cells in first)
            )
            notes.chosen[part] = (chosen.get(part) or next(map(names.__getitem__, used), "")).strip()

    def own_columns(self, row: Row, *, exported: bool) -> list[str]:
        """A separator at the end of each line makes a column that has only its number for a name."""
        names = [name for name in row if self.keys[name] not in self.parts and not NUMBERED.fullmatch(name)]
        if exported:
            names = [own_name(name) for name in names if name not in COLUMNS]
        return list(map(column_name, names))

    def column(self, name: str) -> str:
        """The file's spelling of a name that a user gave."""
        alike = (each for each in self.keys if key_of(each) == key_of(name))
        if found := name if name in self.keys else next(alike, ""):
            return found
        raise ReadError(f"it has no column “{name}”, only {', '.join(self.notes.columns[:50])}")

    def cells(self, row: Row) -> Row:
        """The row by its columns' keys. A column that the first rows lacked is noted."""
        cells = row if self.exact else keyed(row)
        if not row.keys() <= self.keys.keys():
            new = {name: key for name, key in zip(row, cells, strict=False) if name not in self.keys}
            self.keys |= new
            self.notes.columns += map(str.strip, new)
            self.note(new)
        return cells

    def note(self, keys: Mapping[str, str]) -> None:
        """Take in columns that were not seen before."""
        known = {*chain(*self.present.values()), *keys.values()}
        fields = ((part, [key for key in usual if key in known]) for part, usual in self.fields.items())
        self.present = {part: found for part, found in fields if found}
        for name, key in keys.items():
            if detail := DETAIL_OF.get(self.parts.get(key, "")):
                self.notes.details.setdefault(detail, []).append(name.strip())

    def find(self, part: str, cells: Row) -> tuple[str, str]:
        """The key of the column that gives a part in this row, and its text. Both are empty if none does."""
        for key in self.present.get(part, ()):
            if (cell := cells.get(key, "")) == "":
                continue
            # Crossref lists a book's series, or a journal's abbreviation, after the venue.
            if text := as_text(cell[:1] if part == "venue" and isinstance(cell, list) else cell):
                is_float = part in NUMBERS and text.endswith(".0") and text[:-2].isdigit()
                return key, text[:-2] if is_float else text
        return "", ""
