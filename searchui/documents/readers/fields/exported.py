"""Reads a row of one of Sheaf's own exports, where a title such as "NaN" or "<b>" means what it says."""

from collections.abc import Collection

from searchui.documents.markup import one_line
from searchui.documents.pooling import MARKS
from searchui.documents.readers.base import Allowance, Entry, Row
from searchui.documents.readers.fields.cells import as_written, key_of
from searchui.documents.readers.fields.identifiers import identifiers_in
from searchui.documents.readers.fields.names import PARTS, USUAL_NAMES, FieldMap
from searchui.documents.record import Record
from searchui.documents.references.identifiers import DOI
from searchui.documents.writers.columns import COLUMNS, column_name, items_in, own_name

OWN_PARTS = {"title": "title", "text": "snippet", "url": "url", "date": "date"}
FIXED = frozenset(COLUMNS) - set(OWN_PARTS.values())


def own_parts(names: Collection[str]) -> dict[str, str]:
    """Each part's column. Someone may have renamed "snippet" to "Abstract"."""
    parts = dict(OWN_PARTS)
    for part in ("title", "text"):
        if parts[part] not in names:
            parts[part] = next((name for name in names if key_of(name) in USUAL_NAMES[part]), parts[part])
    return parts


class Exported:
    def __init__(self, fields: FieldMap) -> None:
        self.title, self.text, self.url, self.date = ("".join(fields[part]) for part in PARTS)
        self.taken = FIXED | {self.title, self.text, self.url, self.date}

    def entry(self, row: Row, date: str, whole_date: bool) -> Entry:
        cell = row.get
        doi, mark = line(cell("doi")), line(cell("mark")).lower()
        identifiers = {"doi": doi} if DOI.match(doi) else {}
        identifiers |= identifiers_in("" if identifiers else doi, line(cell("pmid")))
        # What someone typed where it does not fit stays, as a column of their own.
        fits = {self.date: whole_date, "mark": mark in MARKS}
        fits["doi"], fits["pmid"] = "doi" in identifiers, "pmid" in identifiers
        columns = {
            column_name(own_name(name)): written
            for name, value in row.items()
            if not fits.get(name, name in self.taken) and (written := as_written(value))
        }
        record = Record(
            title=line(cell(self.title)),
            text=line(cell(self.text)),
            url=as_written(cell(self.url)),
            date=date,
            identifiers=identifiers,
            sources=list(dict.fromkeys(items(cell("sources")))),
            authors=items(cell("authors")),
            venue=line(cell("venue")),
            volume=line(cell("volume")),
            issue=line(cell("issue")),
            pages=line(cell("pages")),
            type=line(cell("type")),
            keywords=items(cell("keywords")),
            columns=columns,
        )
        return Entry(record, row, mark if mark in MARKS else "", items(cell("folders")))


def line(cell: object) -> str:
    return one_line(cell if isinstance(cell, str) else as_written(cell))


def items(cell: object) -> list[str]:
    if cell in ("", None):
        return []
    found = cell if isinstance(cell, list) else items_in(Allowance(";").spend(as_written(cell)))
    return list(filter(None, map(line, found)))
