"""Makes whole records from rows that have their own names for their cells."""

from collections.abc import Iterable, Iterator, Mapping

from searchui.documents.readers.base import Entry, Notes, Row
from searchui.documents.readers.fields.building import Builder
from searchui.documents.readers.fields.cells import as_text, key_of, keyed
from searchui.documents.readers.fields.layout import Layout
from searchui.documents.readers.fields.names import KNOWN, PARTS, USUAL_NAMES
from searchui.documents.record import Record

__all__ = ["KNOWN", "PARTS", "USUAL_NAMES", "as_text", "key_of", "keyed", "to_entries", "to_records"]

ROWS_TO_GUESS_FROM, VALUES_TO_GUESS_FROM = 1000, 500_000


def to_entries(
    rows: Iterable[Row], notes: Notes, columns: Mapping[str, str] | None = None, *, references: bool = False
) -> Iterator[Entry]:
    """An entry for every row, even an empty one. The rows of `references` leave nothing to guess."""
    rows = iter(rows)
    head = first_rows(rows)
    layout = Layout(head, notes, columns or {}, references=references)
    yield from Builder(layout, head).entries(rows)


def to_records(rows: Iterable[Row]) -> Iterator[Record]:
    return (entry.record for entry in to_entries(rows, Notes()))


def first_rows(rows: Iterator[Row]) -> list[Row]:
    head: list[Row] = []
    values = 0
    for row in rows:
        head.append(row)
        values += count_values(row)
        if len(head) == ROWS_TO_GUESS_FROM or values > VALUES_TO_GUESS_FROM:
            break
    return head


def count_values(value: object) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    count = 1
    for each in inner:
        count += 1 if isinstance(each, str) else count_values(each)
    return count
