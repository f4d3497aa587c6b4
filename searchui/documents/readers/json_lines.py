"""JSON Lines: one object a line."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from searchui.documents.readers.base import Allowance, Notes, ReadError, Row, Start, open_text

TWO_OBJECTS = re.compile(r"\{.*\}[^\S\n]*\n\s*\{")


def recognises(start: Start) -> bool:
    """One object alone may be a record, or hold the list of them. Then the ending decides."""
    if start.ending in (".jsonl", ".ndjson"):
        return bool(re.match(r"\{[^\S\n]*\S", start.text))
    return start.ending != ".json" and bool(TWO_OBJECTS.match(start.text))


def rows(path: Path, notes: Notes | None = None) -> Iterator[Row]:
    with open_text(path, notes) as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            Allowance(",[{").spend(line)
            try:
                row = json.loads(line)
            except ValueError as error:
                raise ReadError(f"line {number} is not valid JSON") from error
            if not isinstance(row, dict):
                raise ReadError(f"line {number} is not a JSON object")
            yield row
