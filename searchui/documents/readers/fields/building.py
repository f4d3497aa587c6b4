"""Makes the record of a row, and keeps whatever of the row the record does not hold."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from searchui.documents.markup import plain, plain_abstract
from searchui.documents.readers.base import Entry, Row
from searchui.documents.readers.dates import YEAR, day_comes_first, iso_date
from searchui.documents.readers.fields.cells import as_text, as_written
from searchui.documents.readers.fields.exported import Exported
from searchui.documents.readers.fields.identifiers import first_url, identifiers_in
from searchui.documents.readers.fields.layout import DETAIL_OF, REFERENCE_KEYS, Layout, Texts
from searchui.documents.readers.fields.lists import authors_in, family_comes_first, is_only_names, keywords_in
from searchui.documents.record import Record, RecordFields
from searchui.documents.writers.columns import column_name, is_export, joined

# As ticket systems, blogs and Crossref store a body. Text that only mentions a tag stays as it is.
WHOLLY_HTML = re.compile(r"<(?:p|div|span|ul|ol|table|html)[ >]", re.IGNORECASE)
MAX_TAGS = 200_000  # a parsed tag takes hundreds of bytes
MAX_ITEMS = 500_000  # of the drafts that wait together: an author takes many times its letters
# PubMed's table has these only inside its citation: Nature. 2022 Apr;604(7907):684-688. doi: …
CITED = re.compile(r"\. \d{4}[^;.]*;(?P<volume>[^(:.]+)(?:\((?P<issue>[^)]+)\))?:(?P<pages>[^.]+)\.")


class Draft(NamedTuple):
    """A record whose title and text are yet to be cleaned, and whose columns are yet to be chosen."""

    row: Row
    fields: RecordFields
    is_paper: bool
    others: list[tuple[str, str, bool]]  # each other cell's column and text, and whether the fields hold it


class Builder:
    def __init__(self, layout: Layout, head: list[Row]) -> None:
        self.layout, self.head = layout, head
        self.exported = Exported(layout.fields)
        self.day_first = day_comes_first(self.column("date", head))
        self.family_first = not layout.exact and family_comes_first(self.column("authors", head[:100]))

    def column(self, part: str, rows: list[Row]) -> list[str]:
        return [self.layout.texts(row, part)[0][part] for row in rows if part in self.layout.present]

    def entries(self, rest: Iterable[Row]) -> Iterator[Entry]:
        rows = chain(self.head, rest)
        first = deque(() if self.layout.exact else self.first_drafts(rows))
        # A column of which the record holds only part in one row is kept in all, so as to have no holes.
        kept = {column for draft in first for column, _, is_held in draft.others if not is_held}
        while first:
            yield finished(first.popleft(), kept)
        for row in rows:
            if self.layout.exact and is_export(row):
                self.layout.add_new_columns(row)
                yield self.exported.entry(row, *self.date(self.layout.texts(row, "date")[0]))
            else:
                yield finished(self.draft(row), kept)

    def first_drafts(self, rows: Iterator[Row]) -> Iterator[Draft]:
        items = 0
        for draft in map(self.draft, islice(rows, len(self.head))):
            yield draft
            items += len(draft.fields.get("authors", ())) + len(draft.fields.get("keywords", ()))
            if items > MAX_ITEMS:
                return

    def draft(self, row: Row) -> Draft:
        layout = self.layout
        layout.add_new_columns(row)
        texts, columns = layout.texts(row)
        fields: RecordFields = {
            "title": texts["title"],
            "text": texts["text"],
            "url": first_url(texts["url"]),
            "date": self.date(texts)[0],
            "identifiers": identifiers_in(texts["doi"], texts["pmid"]),
            "sources": [],
        }
        if layout.notes.details or "citation" in layout.present:
            self.add_details(fields, row, texts)
        words = columns.get("title"), columns.get("text")
        others = []
        for name, cell in row.items():
            if name in words or cell == "":
                continue
            part = layout.parts.get(name)
            if not (part and layout.exact and REFERENCE_KEYS[part] == name) and (text := as_written(cell)):
                others.append((column_name(name), text, bool(part and holds(fields, part, cell, text))))
        return Draft(row, fields, bool(texts["doi"] or texts["venue"]), others)

    def add_details(self, fields: RecordFields, row: Row, texts: Texts) -> None:
        def clean(part: str) -> str:
            return texts[part] and plain(texts[part])

        def filled(part: str) -> Iterator[object]:
            return filter(None, map(row.get, self.layout.present.get(part, ())))

        if cited := CITED.search(texts["citation"][:1000]):
            texts |= {part: text for part, text in cited.groupdict("").items() if not texts[part]}
        ends = dict.fromkeys(filter(None, [clean("first_page"), clean("last_page")]))
        authors = (authors_in(cell, self.family_first) for cell in filled("authors"))
        fields["authors"] = next(filter(None, authors), [])
        fields["venue"], fields["volume"], fields["issue"] = clean("venue"), clean("volume"), clean("issue")
        fields["pages"], fields["type"] = clean("pages") or "-".join(ends), clean("type")
        fields["keywords"] = list(dict.fromkeys(chain(*map(keywords_in, filled("keywords")))))

    def date(self, texts: Texts) -> tuple[str, bool]:
        """The date, and whether that is all that its cell says."""
        spelled, year = texts["date"][:60], texts["year"]
        date, whole = iso_date(spelled, self.day_first) if spelled else ("", True)
        if year and YEAR.fullmatch(year) and (date[:4] != year or spelled == year):
            return in_year(year, texts), whole  # a paper is cited by the year of its issue
        if not whole and "date" not in self.layout.notes.warnings:
            self.layout.notes.warnings["date"] = (
                f"Dates such as “{spelled}” are ambiguous or unknown, so at most their year is kept. "
                "Write them as 2024-01-31."
            )
        return date, whole


def finished(draft: Draft, kept: set[str]) -> Entry:
    """The record gets the cells that it does not hold as they are, and those of the `kept` columns."""
    row, fields, is_paper, others = draft
    title, text = fields["title"], fields["text"]
    if text.endswith(">") and WHOLLY_HTML.match(text) and text.count("<") < MAX_TAGS:
        from searchui.documents.readers.web_page import from_html  # few files need its parser

        text = from_html(text)["text"]
    fields["title"], fields["text"] = plain(title), plain_abstract(text, title) if is_paper else plain(text)
    columns = fields["columns"] = {}
    for column, written, is_held in others:
        if not is_held or column in kept:
            columns[column] = f"{columns[column]}\n{written}" if column in columns else written
    return Entry(Record(**fields), row)


def in_year(year: str, texts: Texts) -> str:
    """The year, with the month and the day if other columns have them, as in "Mar" or "MAR 15"."""
    rest = f"{texts['month']} {texts['day']}" if YEAR.search(texts["date"]) else texts["date"]
    separator = "-" if rest.replace(" ", "").isdigit() else " "
    date, _ = iso_date(separator.join([year, *rest[:60].split()]))
    return date if date.startswith(year) else year


def holds(fields: RecordFields, part: str, cell: object, text: str) -> bool:
    """Whether an export's column for the part already says all that the cell does."""
    if part in ("title", "text"):  # a gap such as N/A, or a second column of that kind
        return False
    if part in ("doi", "pmid"):
        return text == fields["identifiers"].get(part)
    value = fields.get(DETAIL_OF.get(part, part))
    match cell:
        case {"date-parts": [_], **others} if part == "date" and not others:
            return bool(value) and iso_date(as_text(cell)) == (value, True)
    if isinstance(cell, list) and isinstance(value, list):
        return is_only_names(cell) and len(cell) == len(value)
    return text == (joined(value) if isinstance(value, list) else value)
