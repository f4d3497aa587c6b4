"""JSON: an array of objects, alone or inside an object as in Carrot2's format, or objects in a row."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import ijson

from searchui.documents.readers.base import Notes, ReadError, Row, open_text

LIST_NAMES = ("documents", "results", "items", "records", "hits", "docs", "data")


class Utf8:
    """A text file as the UTF-8 bytes that ijson wants."""

    def __init__(self, file: TextIO) -> None:
        self.file = file

    def read(self, size: int) -> bytes:
        return self.file.read(size).encode()


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    try:
        prefix = find_rows(path, notes)
        with open_text(path, notes) as file:
            for number, row in enumerate(ijson.items(Utf8(file), prefix, multiple_values=True), 1):
                if not isinstance(row, dict | None):
                    raise ReadError(f"item {number} is not a JSON object")
                yield row or {}
    except ijson.JSONError as error:
        reason = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        raise ReadError(f"it is not valid JSON ({' '.join(reason.split()[:20])})") from error


def find_rows(path: Path, notes: Notes) -> str:
    """Return ijson's prefix for the rows, and note the query, which may stand before or after them."""
    found = ""
    with open_text(path, notes) as file:
        for prefix, event, value in ijson.parse(Utf8(file), multiple_values=True):
            if (prefix, event) == ("", "start_array"):
                return "item"
            if (prefix, event) == ("", "end_map"):
                break
            if (prefix, event) == ("query", "string"):
                notes.query = value
            elif event == "start_map" and not found:
                name, _, rest = prefix.partition(".")
                found = prefix if rest == "item" and name.casefold() in LIST_NAMES else ""
    return found
