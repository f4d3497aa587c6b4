"""A folder in AMBIENT's layout. Its results.txt has an id, URL, title and snippet a line, parted by tabs."""

import re
from collections.abc import Iterator
from pathlib import Path

from searchui.documents.markup import plain
from searchui.documents.readers.base import Notes, ReadError, open_text
from searchui.documents.record import Record

RESULT_ID = re.compile(r"\d+\.\d+")


def read(path: Path, notes: Notes) -> Iterator[Record]:
    if not (path / "results.txt").is_file():
        raise ReadError("a folder must have AMBIENT's layout, and this one has no results.txt")
    started = False
    with open_text(path / "results.txt") as file:
        for number, line in enumerate(file, 1):
            result_id, url, title, snippet = [*line.split("\t", 3), "", "", ""][:4]
            if RESULT_ID.fullmatch(result_id.strip()):
                started = True
                yield Record(plain(title), plain(snippet), url.strip())
            elif started and line.strip():
                raise ReadError(f"line {number} of results.txt does not start with an id such as 1.1")
