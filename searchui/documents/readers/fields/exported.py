"""Reads a row of one of Sheaf's own exports, where a title such as "NaN" or "<b>" means what it says."""

from collections.abc import Mapping

from searchui.documents.markup import one_line
from searchui.documents.readers.base import Entry, Row
from searchui.documents.readers.fields.cells import as_written
from searchui.documents.record import Record
from searchui.documents.writers.columns import COLUMNS, items_in, own_name

OWN_PARTS = {"title": "title", "text": "snippet", "url": "url", "date": "date"}


def exported_entry(row: Row, parts: Mapping[str, str], date: str) -> Entry:
    """`parts` names the column of the title, the text, the URL and the date."""

    def text(name: str) -> str:
        return one_line(as_written(row.get(name)))

    def items(name: str) -> list[str]:
        cell = row.get(name)
        found = map(as_written, cell) if isinstance(cell, list) else items_in(as_written(cell))
        return list(filter(None, map(one_line, found)))

    taken = {*COLUMNS, *parts.values()} - (set(OWN_PARTS.values()) - set(parts.values()))
    columns = {own_name(name): as_written(cell) for name, cell in row.items() if name not in taken}
    record = Record(
        title=text(parts["title"]),
        text=text(parts["text"]),
        url=as_written(row.get(parts["url"])),
        date=date,
        identifiers={scheme: text(scheme) for scheme in ("doi", "pmid") if text(scheme)},
        sources=list(dict.fromkeys(items("sources"))),
        authors=items("authors"),
        venue=text("venue"),
        volume=text("volume"),
        issue=text("issue"),
        pages=text("pages"),
        type=text("type"),
        keywords=items("keywords"),
        columns={name: cell for name, cell in columns.items() if cell},
    )
    return Entry(record, row, text("mark").lower(), items("folders"))
