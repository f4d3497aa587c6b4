"""Databases' exports in plain text that Sheaf does not read, and that would pass for a text on each line."""

import re
from collections.abc import Iterator
from pathlib import Path

from searchui.documents.readers.base import Notes, ReadError, Row, Start

# How each one's first record opens.
OPENING = re.compile(
    r"^(?:<\d+>|Result <?\d+\.?>?)\s*\n(?:[A-Z]{2} +- |Unique Identifier|Accession Number|Title$)"  # Ovid
    r"|^RT [A-Z][a-z].*\n[A-Z][A-Z0-9] "  # RefWorks
    r"|\AScopus\s*\nEXPORT DATE:",
    re.MULTILINE,
)


def recognises(start: Start) -> bool:
    return bool(OPENING.search(start.text[:10_000]))


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    raise ReadError("it is the plain text of Ovid, RefWorks or Scopus. Export the records there as RIS")
