"""Reads an uploaded file whole, within the limits for uploads."""

import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from searchui.documents.readers import Notes, ReadError, read
from searchui.documents.record import Record

MAX_BYTES = 50_000_000
MAX_DOCUMENTS = 20_000
MAX_CELLS = 10_000_000
ADVICE = "`sheaf index` takes larger files."


@dataclass(frozen=True)
class Upload:
    records: list[Record]
    notes: Notes  # .query, .columns, .chosen, .read, .skipped and .report()


def read_upload(name: str, chunks: Iterable[bytes], columns: Mapping[str, str] | None = None) -> Upload:
    """Read the file called `name`, such as `file.name, file.chunks()`. Any fault is a ReadError.

    `columns` maps any of readers.PARTS to a column's name, or to "" for none. The other parts are guessed.
    """
    with tempfile.TemporaryDirectory() as folder:
        path = save(name, chunks, Path(folder))
        notes = Notes()
        records = list(islice(read(path, notes, columns, name=name), MAX_DOCUMENTS + 1))
    if len(records) > MAX_DOCUMENTS:
        raise ReadError(f"{name} holds more than the limit of {MAX_DOCUMENTS:,} documents. {ADVICE}")
    return Upload(records, notes)


def save(name: str, chunks: Iterable[bytes], folder: Path) -> Path:
    """Write an upload into a folder, unless it is too large."""
    path = folder / "upload"
    limit = f"the limit of {MAX_BYTES // 1_000_000} MB"
    with path.open("wb") as file:
        for chunk in chunks:
            file.write(chunk)
            if file.tell() > MAX_BYTES:
                raise ReadError(f"{name} is larger than {limit}. {ADVICE}")
    unreadable = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError)  # the reader says why
    with suppress(*unreadable), zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise ReadError(f"Once unzipped, {name} is larger than {limit}. {ADVICE}")
        sheets = [member for member in archive.infolist() if "worksheets/" in member.filename]
        if sum(area(archive.open(sheet).read(MAX_BYTES)) for sheet in sheets) > MAX_CELLS:
            raise ReadError(f"{name} spans more than the limit of {MAX_CELLS:,} cells. Delete stray cells.")
    return path


def area(sheet: bytes) -> int:
    """The cells up to an XLSX sheet's farthest filled one. Each takes memory, even if it is empty."""
    rows = columns = 0
    for cell in re.finditer(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]{0,200}>', sheet):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(cell[1][::-1]))
        rows, columns = max(rows, int(cell[2])), max(columns, column)
    return rows * columns
