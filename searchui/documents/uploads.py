"""Reads an uploaded file whole, within the limits for uploads."""

import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from searchui.documents.readers import Notes, ReadError, read
from searchui.documents.record import Record

MAX_BYTES = 50_000_000
MAX_DOCUMENTS = 20_000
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
    with suppress(zipfile.BadZipFile, NotImplementedError, UnicodeError), zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise ReadError(f"Once unzipped, {name} is larger than {limit}. {ADVICE}")
    return path
