"""A folder in AMBIENT's layout. Its results.txt has an id, URL, title and snippet a line, parted by tabs."""

from collections.abc import Iterator
from pathlib import Path

from searchui.documents.readers.base import Notes, ReadError, open_text
from searchui.documents.readers.fields import Row, to_records
from searchui.documents.record import Record


def read(path: Path, notes: Notes) -> Iterator[Record]:
    if not (path / "results.txt").is_file():
        raise ReadError("a folder must have AMBIENT's layout, and this one has no results.txt")
    return to_records(rows(path / "results.txt"))


def rows(path: Path) -> Iterator[Row]:
    header: list[str] = []
    with open_text(path) as file:
        for number, line in enumerate(file, 1):
            cells = [cell.strip() for cell in line.split("\t")]  # the layout has no quoting
            if not header:
                names = [cell.casefold() for cell in cells]
                header = names if {"title", "snippet"} <= set(names) else []
            elif any(cells):
                if len(cells) < len(header) - 1 or any(cells[len(header) :]):
                    raise ReadError(f"line {number} of results.txt does not have {len(header)} columns")
                yield dict(zip(header, cells, strict=False))
    if not header:
        raise ReadError("results.txt needs the header ID, url, title, snippet, parted by tabs and unquoted")
