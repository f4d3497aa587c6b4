"""Reads a row of one of Sheaf's own exports, where a title such as "NaN" or "<b>" means what it says."""

from collections.abc import Collection, Mapping

from searchui.documents.markup import one_line
from searchui.documents.pooling import MARKS
from searchui.documents.readers.base import Allowance, Entry, Row
from searchui.documents.readers.fields.cells import as_written, key_of
from searchui.documents.readers.fields.identifiers import identifiers_in
from searchui.documents.readers.fields.names import USUAL_NAMES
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


def exported_entry(row: Row, parts: Mapping[str, str], date: str, whole_date: bool) -> Entry:
    """`parts` names the column of the title, the text, the URL and the date."""

    def text(name: str) -> str:
        return one_line(as_written(row.get(name)))

    def items(name: str) -> list[str]:
        cell = row.get(name)
        found = (
            map(as_written, cell)
            if isinstance(cell, list)
            else items_in(Allowance(";").spend(as_written(cell)))
        )
        return list(filter(None, map(one_line, found)))

    doi, mark = text("doi"), text("mark").lower()
    identifiers = identifiers_in(doi, text("pmid")) | ({"doi": doi} if DOI.match(doi) else {})
    # What someone typed where it does not fit stays, as a column of their own.
    fitting = {parts["date"]: whole_date, "mark": mark in MARKS} | {
        each: each in identifiers for each in ("doi", "pmid")
    }
    taken = {name for name in FIXED.union(parts.values()) if fitting.get(name, True)}
    cells = ((name, as_written(cell)) for name, cell in row.items() if name not in taken)
    record = Record(
        title=text(parts["title"]),
        text=text(parts["text"]),
        url=as_written(row.get(parts["url"])),
        date=date,
        identifiers=identifiers,
        sources=list(dict.fromkeys(items("sources"))),
        authors=items("authors"),
        venue=text("venue"),
        volume=text("volume"),
        issue=text("issue"),
        pages=text("pages"),
        type=text("type"),
        keywords=items("keywords"),
        columns={column_name(own_name(name)): cell for name, cell in cells if cell},
    )
    return Entry(record, row, mark if mark in MARKS else "", items("folders"))
