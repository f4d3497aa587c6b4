"""JSON: an array of objects, alone or inside an object as in Carrot2's format, or objects in a row."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import ijson

from searchui.documents.readers.base import Notes, ReadError, Row, open_text
from searchui.documents.readers.fields import USUAL_NAMES, key_of

LIST_NAMES = ("documents", "results", "items", "records", "hits", "docs", "data")
DOCUMENT_KEYS = {*USUAL_NAMES["title"], *USUAL_NAMES["text"]} - {"name"}  # authors and tags have names too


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
    found = elsewhere = ""
    with open_text(path, notes) as file:
        events = ijson.parse(Utf8(file), multiple_values=True)
        for prefix, event, value in events:
            if (prefix, event) == ("", "start_array"):
                return "item"
            if (prefix, event) == ("", "end_map"):
                # If more objects follow, each is a row, and a list inside it is only a field.
                return found or (elsewhere if next(events, None) is None else "")
            if (prefix, event) == ("query", "string"):
                notes.query = value
            elif event == "start_map" and not found:
                name, _, rest = prefix.partition(".")
                found = prefix if rest == "item" and name.casefold() in LIST_NAMES else ""
            elif event == "map_key" and not (found or elsewhere) and "item" in prefix.split(".")[1:]:
                elsewhere = prefix if key_of(value) in DOCUMENT_KEYS else ""
    return found
