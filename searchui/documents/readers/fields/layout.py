"""Which columns of one file give which part of a record, and the record that a row then makes."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import chain
from urllib.parse import unquote

from searchui.documents.markup import one_line, plain
from searchui.documents.readers.base import Entry, Notes, ReadError, Row
from searchui.documents.readers.dates import day_comes_first, iso_date
from searchui.documents.readers.fields.cells import as_text, as_written, key_of, keyed, values_in
from searchui.documents.readers.fields.exported import OWN_PARTS, exported_entry
from searchui.documents.readers.fields.guessing import guess_fields
from searchui.documents.readers.fields.lists import authors_in, keywords_in
from searchui.documents.readers.fields.names import PARTS
from searchui.documents.readers.web_page import from_html
from searchui.documents.record import DETAILS, WEB_URL, Record
from searchui.documents.writers.columns import is_export, joined

# By part, the key under which the reader of a reference format gives it.
REFERENCE_KEYS = {part: part for part in (*PARTS, "doi", "pmid", *DETAILS)} | {"text": "abstract"}
DETAIL_OF = {detail: detail for detail in DETAILS} | {"first_page": "pages", "last_page": "pages"}
# As ticket systems, blogs and Crossref store a body. Text that only mentions a tag stays as it is.
WHOLLY_HTML = re.compile(r"<(?:p|div|span|ul|ol|h[1-6]|table|html|jats:\w+)[ >]", re.IGNORECASE)
MAX_TAGS = 200_000  # a parsed tag takes hundreds of bytes
DOI = re.compile(r"10\.\d{4,9}/\S+")
# One space alone may be part of an address.
AFTER_URL = re.compile(r"(?:[;|]|[;|,]? (?:… )?)https?://|[;,]?(?:\s\s|\n)", re.IGNORECASE)


class Layout:
    def __init__(self, head: list[Row], notes: Notes, given: Mapping[str, str], *, references: bool) -> None:
        """Learn from the first rows. `given` overrules the guess for any of PARTS."""
        self.notes = notes
        self.names = dict.fromkeys(chain(*head))  # in the file's order
        notes.columns = [name.strip() for name in self.names]
        chosen = {part: self.column(name) if name and head else "" for part, name in given.items()}
        self.own_parts = OWN_PARTS | ({"text": "abstract"} if references else {}) | chosen
        # By part, its columns' keys. For each row, the first that is not empty counts.
        self.fields: dict[str, list[str]]
        self.exact = references or bool(head and is_export(head[0]))
        if self.exact:
            parts = REFERENCE_KEYS | self.own_parts
            self.fields = {part: [name] if name else [] for part, name in parts.items()}
        else:
            keys = {part: [key_of(name)] if name else [] for part, name in chosen.items()}
            self.fields = guess_fields(list(map(keyed, head)), keys)
        self.parts = {key: part for part, keys in self.fields.items() for key in keys}
        first = list(map(self.cells, head))
        self.day_first = day_comes_first(self.value(cells, "date") for cells in first)
        for part in PARTS:
            used = (key for key in self.fields[part] if any(as_text(cells.get(key)) for cells in first))
            notes.chosen[part] = (chosen.get(part) or self.name_of(next(used, ""))).strip()
        self.note_details(self.names)
        # A column of which the record holds only part in one row is kept in all, so as to have no holes.
        self.kept: set[str] = set()
        if not self.exact:
            self.kept = {name for row in head for name in self.entry(row).record.columns}

    def column(self, name: str) -> str:
        """The file's spelling of a name that a user gave."""
        alike = (each for each in self.names if key_of(each) == key_of(name))
        if found := name if name in self.names else next(alike, ""):
            return found
        raise ReadError(f"it has no column “{name}”, only {', '.join(self.notes.columns[:50])}")

    def key(self, name: str) -> str:
        return name if self.exact else key_of(name)

    def name_of(self, key: str) -> str:
        return next((name for name in self.names if self.key(name) == key), "") if key else ""

    def cells(self, row: Row) -> Row:
        return row if self.exact else keyed(row)

    def note_details(self, names: Iterable[str]) -> None:
        for name in names:
            if detail := DETAIL_OF.get(self.parts.get(self.key(name), "")):
                self.notes.details.setdefault(detail, []).append(name.strip())

    def entry(self, row: Row) -> Entry:
        if new := [name for name in row if name not in self.names]:
            self.names |= dict.fromkeys(new)
            self.notes.columns += map(str.strip, new)
            self.note_details(new)
        cells = self.cells(row)
        if self.exact and is_export(row):
            return exported_entry(row, self.own_parts, self.date(cells))
        record = self.record(cells)
        return Entry(replace(record, columns=self.rest(row, cells, record)), row)

    def source(self, cells: Row, part: str) -> str:
        """The key of the column that gives a part in this row."""
        return next((key for key in self.fields.get(part, ()) if key in cells and as_text(cells[key])), "")

    def value(self, cells: Row, part: str) -> str:
        return as_text(cells[key]) if (key := self.source(cells, part)) else ""

    def record(self, cells: Row) -> Record:
        def detail(part: str) -> str:
            return plain(text) if (text := self.value(cells, part)) else ""

        identifiers, url, text = {}, self.value(cells, "url"), self.value(cells, "text")
        if doi := DOI.search(unquote(self.value(cells, "doi"))):
            identifiers["doi"] = one_line(doi[0])
        if pmid := re.search(r"[1-9]\d*", self.value(cells, "pmid")):
            identifiers["pmid"] = pmid[0]
        if text.endswith(">") and WHOLLY_HTML.match(text) and text.count("<") < MAX_TAGS:
            text = from_html(text.replace("jats:title", "h2").replace("jats:", ""))["text"]
        ends = dict.fromkeys(filter(None, [detail("first_page"), detail("last_page")]))
        keywords = (items(cells.get(key), keywords_in) for key in self.fields.get("keywords", ()))
        return Record(
            title=detail("title"),
            text=plain(text),
            url=AFTER_URL.split(url, 1)[0] if WEB_URL.match(url) else url,
            date=self.date(cells),
            identifiers=identifiers,
            authors=items(cells.get(self.source(cells, "authors")), authors_in),
            venue=detail("venue"),
            volume=detail("volume"),
            issue=detail("issue"),
            pages=detail("pages") or "-".join(ends),
            type=detail("type"),
            keywords=list(dict.fromkeys(chain(*keywords))),
        )

    def date(self, cells: Row) -> str:
        spelled = self.value(cells, "date")[:60]
        date, whole = iso_date(spelled, self.day_first) if spelled else ("", True)
        if not whole and "date" not in self.notes.warnings:
            self.notes.warnings["date"] = (
                f"Dates such as “{spelled}” are ambiguous or unknown, so at most their year is kept. "
                "Write them as 2024-01-31."
            )
        return date

    def rest(self, row: Row, cells: Row, record: Record) -> dict[str, str]:
        """The cells that the record does not hold as they are."""
        words = (self.source(cells, "title"), self.source(cells, "text"))
        columns = {}
        for name, cell in row.items():
            key = self.key(name)
            part = self.parts.get(key) if cell is cells[key] else None
            if part and (key in words or (self.exact and REFERENCE_KEYS.get(part) == name)):
                continue
            text = as_written(cell)
            if text and not (part and name not in self.kept and text == held(record, part)):
                columns[one_line(name)] = text
        return columns


def items(cell: object, split: Callable[[str], list[str]]) -> list[str]:
    """A reader that gives a list has already split it."""
    found = values_in(cell) if isinstance(cell, list) else split(as_text(cell)) if cell else ()
    return list(filter(None, map(plain, found)))


def held(record: Record, part: str) -> str:
    """A part of the record, as an export writes it."""
    if part in ("doi", "pmid"):
        return record.identifiers.get(part, "")
    value = getattr(record, DETAIL_OF.get(part, part))
    return joined(value) if isinstance(value, list) else str(value)
