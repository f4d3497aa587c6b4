"""Makes the record of a row, and keeps whatever of the row the record does not hold."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import chain

from searchui.documents.markup import plain, plain_abstract
from searchui.documents.readers.base import Entry, Row
from searchui.documents.readers.dates import YEAR, day_comes_first, iso_date
from searchui.documents.readers.fields.cells import as_text, as_written
from searchui.documents.readers.fields.exported import exported_entry
from searchui.documents.readers.fields.identifiers import first_url, identifiers_in
from searchui.documents.readers.fields.layout import DETAIL_OF, REFERENCE_KEYS, Layout
from searchui.documents.readers.fields.lists import authors_in, family_comes_first, is_only_names, keywords_in
from searchui.documents.readers.fields.names import PARTS
from searchui.documents.record import Record
from searchui.documents.writers.columns import column_name, is_export, joined

# As ticket systems, blogs and Crossref store a body. Text that only mentions a tag stays as it is.
WHOLLY_HTML = re.compile(r"<(?:p|div|span|ul|ol|table|html)[ >]", re.IGNORECASE)
MAX_TAGS = 200_000  # a parsed tag takes hundreds of bytes
# PubMed's table has these only inside its citation: Nature. 2022 Apr;604(7907):684-688. doi: …
CITED = re.compile(r"\. \d{4}[^;.]*;(?P<volume>[^(:.]+)(?:\((?P<issue>[^)]+)\))?:(?P<pages>[^.]+)\.")
# pandas writes 12 as 12.0 in any column that has a gap.
NUMBERS = {"volume", "issue", "pages", "first_page", "last_page", "date", "year", "month", "day"}
Texts = defaultdict[str, str]  # by part


class Builder:
    def __init__(self, layout: Layout, head: list[Row]) -> None:
        self.layout = layout
        first = [layout.texts(layout.cells(row)) for row in head]
        self.day_first = day_comes_first(found["date"][1] for found in first if "date" in found)
        self.family_first = not layout.exact and family_comes_first(
            found["authors"][1] for found in first[:100] if "authors" in found
        )
        # A column of which the record holds only part in one row is kept in all, so as to have no holes.
        self.kept: set[str] = set()
        if not layout.exact:
            self.kept = {name for row in head for name in self.entry(row, words=False).record.columns}

    def entry(self, row: Row, *, words: bool = True) -> Entry:
        """Without `words`, the title and the text are left out, which is faster."""
        cells = self.layout.cells(row)
        found = self.layout.texts(cells)
        texts = defaultdict(str, {part: text for part, (_, text) in found.items()})
        for part in NUMBERS.intersection(texts):
            if texts[part].endswith(".0") and texts[part][:-2].isdigit():
                texts[part] = texts[part][:-2]
        date, whole = self.date(texts)
        if self.layout.exact and is_export(row):
            parts = {part: "".join(self.layout.fields[part]) for part in PARTS}
            return exported_entry(row, parts, date, whole)
        if not words:
            texts["title"] = texts["text"] = ""
        record = self.record(cells, texts, date)
        self.keep_the_rest(
            row, cells, record, [found[part][0] for part in ("title", "text") if part in found]
        )
        return Entry(record, row)

    def record(self, cells: Row, texts: Texts, date: str) -> Record:
        text = texts["text"]
        if text.endswith(">") and WHOLLY_HTML.match(text) and text.count("<") < MAX_TAGS:
            from searchui.documents.readers.web_page import from_html  # few files need its parser

            text = from_html(text)["text"]
        record = Record(
            title=plain(texts["title"]),
            text=plain_abstract(text, texts["title"]) if texts["doi"] or texts["venue"] else plain(text),
            url=first_url(texts["url"]),
            date=date,
            identifiers=identifiers_in(texts["doi"], texts["pmid"]),
        )
        has_details = self.layout.notes.details or "citation" in self.layout.present
        return self.with_details(record, cells, texts) if has_details else record

    def with_details(self, record: Record, cells: Row, texts: Texts) -> Record:
        def clean(part: str) -> str:
            return texts[part] and plain(texts[part])

        def filled(part: str) -> list[object]:
            return [cells[key] for key in self.layout.present.get(part, ()) if cells.get(key)]

        if cited := CITED.search(texts["citation"][:1000]):
            texts |= {part: text for part, text in cited.groupdict("").items() if not texts[part]}
        ends = dict.fromkeys(filter(None, [clean("first_page"), clean("last_page")]))
        authors = (authors_in(cell, self.family_first) for cell in filled("authors"))
        return replace(
            record,
            authors=next(filter(None, authors), []),
            venue=clean("venue"),
            volume=clean("volume"),
            issue=clean("issue"),
            pages=clean("pages") or "-".join(ends),
            type=clean("type"),
            keywords=list(dict.fromkeys(chain(*map(keywords_in, filled("keywords"))))),
        )

    def date(self, texts: Texts) -> tuple[str, bool]:
        """The date, and whether that is all that its cell says."""
        spelled = texts["date"][:60]
        date, whole = iso_date(spelled, self.day_first) if spelled else ("", True)
        if (year := YEAR.fullmatch(texts["year"])) and (date[:4] != year[0] or spelled == year[0]):
            return in_year(year[0], texts), whole  # a paper is cited by the year of its issue
        if not whole and "date" not in self.layout.notes.warnings:
            self.layout.notes.warnings["date"] = (
                f"Dates such as “{spelled}” are ambiguous or unknown, so at most their year is kept. "
                "Write them as 2024-01-31."
            )
        return date, whole

    def keep_the_rest(self, row: Row, cells: Row, record: Record, words: list[str]) -> None:
        """Give the record the cells that it does not hold as they are. `words` gave its title and text."""
        layout = self.layout
        for (name, cell), key in zip(row.items(), cells, strict=False):
            part = layout.parts.get(key)
            if key in words or (part and layout.exact and REFERENCE_KEYS[part] == key):
                continue
            column, text = column_name(name), as_written(cell)
            if text and (not part or column in self.kept or not holds(record, part, cell, text)):
                record.columns[column] = (
                    f"{record.columns[column]}\n{text}" if column in record.columns else text
                )


def in_year(year: str, texts: Texts) -> str:
    """The year, with the month and the day if other columns have them, as in "Mar" or "MAR 15"."""
    rest = f"{texts['month']} {texts['day']}" if YEAR.search(texts["date"]) else texts["date"]
    separator = "-" if rest.replace(" ", "").isdigit() else " "
    date, _ = iso_date(separator.join([year, *rest[:60].split()]))
    return date if date.startswith(year) else year


def holds(record: Record, part: str, cell: object, text: str) -> bool:
    """Whether an export's column for the part already says all that the cell does."""
    if part in ("title", "text"):  # a gap such as N/A, or a second column of that kind
        return False
    if part in ("doi", "pmid"):
        return text == record.identifiers.get(part)
    value = getattr(record, DETAIL_OF.get(part, part), None)
    match cell:
        case {"date-parts": [_], **others} if part == "date" and not others:
            return bool(value) and iso_date(as_text(cell)) == (value, True)
    if isinstance(cell, list) and isinstance(value, list):
        return is_only_names(cell) and len(cell) == len(value)
    return text == (joined(value) if isinstance(value, list) else value)
