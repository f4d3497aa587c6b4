"""Reads an uploaded file whole, within the limits for uploads."""

import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

from searchui.documents.readers import BLANK, Notes, ReadError, read_entries
from searchui.documents.record import Record

MAX_BYTES = 50_000_000
MAX_DOCUMENTS = 20_000
MAX_MEMORY = 1_000_000_000
CELL_BYTES = 40  # the least that a cell takes in memory
MAX_GROWTH = 3  # how many times the limit the records may take there
MAX_CELLS = 20_000_000  # also empty ones, which a CSV export spells out
SIZE_LIMIT = f"the limit of {MAX_BYTES // 1_000_000} MB"
ADVICE = "`sheaf index` takes larger files."


@dataclass(frozen=True)
class Upload:
    records: list[Record]
    notes: Notes  # .query, .columns, .chosen, .read, .skipped and .report()
    skips: list[tuple[int, int]]  # a position, and how many blank rows came just before it
    marks: list[str]  # each record's, if the file is one of Sheaf's exports
    folders: list[list[str]] = field(default_factory=list)  # likewise, such as "Cats > Habitat"


def read_upload(
    name: str, chunks: Iterable[bytes], columns: Mapping[str, str] | None = None, encoding: str = ""
) -> Upload:
    """Read the file called `name`, such as `file.name, file.chunks()`. Any fault is a ReadError.

    `columns` maps any of readers.PARTS to a column's name, or to "" for none. The other parts are guessed,
    and so is the `encoding` unless it is given.
    """
    with tempfile.TemporaryDirectory() as folder:
        path = save(name, chunks, Path(folder))
        notes = Notes(encoding=encoding, max_memory=MAX_MEMORY)
        records: list[Record] = []
        marks: list[str] = []
        folders: list[list[str]] = []
        blanks = [0]  # how many there had been at each record
        characters = 0
        for entry in read_entries(path, notes, columns, name=name):
            records.append(entry.record)
            marks.append(entry.mark)
            folders.append(list(entry.folders))
            blanks.append(notes.skipped.get(BLANK, 0))
            # A spreadsheet stores a repeated text once, so its size says little.
            characters += characters_in(entry.record)
            if len(records) > MAX_DOCUMENTS:
                raise ReadError(f"{name} holds more than the limit of {MAX_DOCUMENTS:,} documents. {ADVICE}")
            if characters > MAX_BYTES or len(records) * len(notes.columns) > MAX_CELLS:
                raise ReadError(
                    f"Once unpacked, {name} is larger than {SIZE_LIMIT}. Leave out some columns. {ADVICE}"
                )
    steps = enumerate(pairwise([*blanks, notes.skipped[BLANK]]))
    skips = [(at, now - before) for at, (before, now) in steps if now > before]
    return Upload(records, notes, skips, marks, folders)


def characters_in(record: Record) -> int:
    """What a record counts for against MAX_BYTES: its text or, if it has many small cells, their bulk."""
    text = sum(map(len, [record.title, record.text, record.url, *record.columns.values()]))
    details = [record.venue, record.volume, record.issue, record.pages, record.type]
    small = [*details, *record.authors, *record.keywords, *record.columns]  # each record repeats the names
    return max(text, (text + sum(map(len, small)) + CELL_BYTES * len(small)) // MAX_GROWTH)


def save(name: str, chunks: Iterable[bytes], folder: Path) -> Path:
    """Write an upload into a folder, unless it is too large."""
    path = folder / "upload"
    with path.open("wb") as file:
        for chunk in chunks:
            file.write(chunk)
            if file.tell() > MAX_BYTES:
                raise ReadError(f"{name} is larger than {SIZE_LIMIT}. {ADVICE}")
    if unzipped_bytes(path) > MAX_BYTES:
        raise ReadError(f"Once unzipped, {name} is larger than {SIZE_LIMIT}. {ADVICE}")
    return path


def unzipped_bytes(file: Path | BinaryIO) -> int:
    """0 if it is no ZIP file. If it is a damaged one, the reader says why."""
    unreadable = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
    with suppress(*unreadable), zipfile.ZipFile(file) as archive:
        return sum(member.file_size for member in archive.infolist())
    return 0
