"""Which columns of one file give which part of its records."""

import re
from collections.abc import Collection, Iterable, Mapping

from searchui.documents.readers.base import Notes, ReadError, Row
from searchui.documents.readers.fields.cells import as_text, key_of, keyed, keys_of
from searchui.documents.readers.fields.exported import own_parts
from searchui.documents.readers.fields.guessing import guess_fields
from searchui.documents.readers.fields.names import DETAIL_NAMES, PARTS
from searchui.documents.record import DETAILS
from searchui.documents.writers.columns import COLUMNS, column_name, is_export, own_name

# By part, the key under which the reader of a reference format gives it.
REFERENCE_KEYS = {part: part for part in (*PARTS, "doi", "pmid", *DETAILS)} | {"text": "abstract"}
DETAIL_OF = {detail: detail for detail in DETAILS} | {"first_page": "pages", "last_page": "pages"}
# pandas writes 12 as 12.0 in any column that has a gap.
NUMBERS = {"volume", "issue", "pages", "first_page", "last_page", "date", "year", "month", "day"}
NUMBERED = re.compile(r"Column \d+")
Texts = dict[str, str]  # by part
NO_TEXTS = dict.fromkeys([*REFERENCE_KEYS, *DETAIL_NAMES], "")


class Layout:
    def __init__(self, head: list[Row], notes: Notes, given: Mapping[str, str], *, references: bool) -> None:
        """Learn from the first rows. `given` overrules the guess for any of PARTS."""
        self.notes = notes
        exported = bool(head and is_export(head[0]))
        self.exact = references or exported  # whether a name must be spelled just so
        shapes = dict.fromkeys(map(tuple, head))
        named = dict.fromkeys(pair for names in shapes for pair in self.with_keys(names))
        self.keys = dict(named.keys())  # by name, in the file's order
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
            self.fields = guess_fields(list(map(keyed, head)), keys)
        self.part_of_key = {key: part for part, keys in reversed(self.fields.items()) for key in keys}
        self.spellings: dict[str, list[str]] = {key: [] for key in self.part_of_key}  # each key's names
        self.parts: dict[str, str] = {}  # by name
        self.present: dict[str, list[str]] = {}  # by part, the names of the columns that the file has for it
        self.note(named)
        if head and not references:  # a table's first row has them all, and in their order
            notes.own_columns = self.own_columns(head[0], exported=exported)
        for part in PARTS:
            used = (
                name for name in self.present.get(part, ()) if any(as_text(row.get(name)) for row in head)
            )
            notes.chosen[part] = (chosen.get(part) or next(used, "")).strip()

    def own_columns(self, row: Row, *, exported: bool) -> list[str]:
        """A separator at the end of each line makes a column that has only its number for a name."""
        names = [name for name in row if name not in self.parts and not NUMBERED.fullmatch(name)]
        if exported:
            names = [own_name(name) for name in names if name not in COLUMNS]
        return list(map(column_name, names))

    def column(self, name: str) -> str:
        """The file's spelling of a name that a user gave."""
        alike = (each for each in self.keys if key_of(each) == key_of(name))
        if found := name if name in self.keys else next(alike, ""):
            return found
        raise ReadError(f"it has no column “{name}”, only {', '.join(self.notes.columns[:50])}")

    def with_keys(self, names: Collection[str]) -> Iterable[tuple[str, str]]:
        return zip(names, names if self.exact else keys_of(*names), strict=False)

    def add_new_columns(self, row: Row) -> None:
        """Those that the first rows lacked."""
        if not row.keys() <= self.keys.keys():
            new = {name: key for name, key in self.with_keys(row) if name not in self.keys}
            self.keys |= new
            self.notes.columns += map(str.strip, new)
            self.note(new.items())

    def note(self, named: Iterable[tuple[str, str]]) -> None:
        for name, key in named:
            if part := self.part_of_key.get(key):
                self.parts[name] = part
                self.spellings[key].append(name)
                if part in DETAIL_OF:
                    self.notes.details.setdefault(DETAIL_OF[part], []).append(name.strip())
        for part, keys in self.fields.items():
            if names := [name for key in keys for name in self.spellings[key]]:
                self.present[part] = names

    def texts(self, row: Row, only: str = "") -> tuple[Texts, dict[str, str]]:
        """For each part that the row has, or `only` for one, its text and the column that gives it."""
        texts, columns = NO_TEXTS.copy(), {}
        for part, names in [(only, self.present.get(only, []))] if only else self.present.items():
            for name in names:
                if (cell := row.get(name, "")) == "":
                    continue
                # Crossref lists a book's series, or a journal's abbreviation, after the venue.
                if text := as_text(cell[:1] if part == "venue" and isinstance(cell, list) else cell):
                    is_float = part in NUMBERS and text.endswith(".0") and text[:-2].isdigit()
                    texts[part], columns[part] = text[:-2] if is_float else text, name
                    break
        return texts, columns
