"""A folder in AMBIENT's layout. Its results.txt has an id, URL, title and snippet a line, parted by tabs."""

from collections.abc import Iterator
from pathlib import Path

from searchui.documents.readers.base import Notes, ReadError, Row, open_text


def has_layout(folder: Path) -> bool:
    if not (folder / "results.txt").is_file():
        return False
    with (folder / "results.txt").open("rb") as file:
        return b"\tsnippet" in file.read(1000).replace(b"\0", b"").lower()


def folder_rows(folder: Path, notes: Notes) -> Iterator[Row]:
    return rows(folder / "results.txt", notes)


def rows(path: Path, notes: Notes | None = None) -> Iterator[Row]:
    header: list[str] = []
    with open_text(path, notes) as file:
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
