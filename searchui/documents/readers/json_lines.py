"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator
from pathlib import Path

from searchui.documents.readers.base import Notes, ReadError, open_text
from searchui.documents.readers.fields import Row, to_records
from searchui.documents.record import Record


def read(path: Path, notes: Notes) -> Iterator[Record]:
    return to_records(rows(path))


def rows(path: Path) -> Iterator[Row]:
    with open_text(path) as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            try:
                row = json.loads(line)
            except ValueError as error:
                raise ReadError(f"line {number} is not valid JSON") from error
            if not isinstance(row, dict):
                raise ReadError(f"line {number} is not a JSON object")
            yield row
