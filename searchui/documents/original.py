"""The file that a record was read from, where a folder of files has one for each."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from searchui.documents.record import Record

PDF, HTML, TEXT = "application/pdf", "text/html", "text/plain"
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


@dataclass(frozen=True)
class Original:
    path: Path
    digest: str  # of the bytes that were read
    media_type: str
    decode: Callable[[Path], str] | None = None  # for a text file: how it was read
    page_starts: Sequence[int] = ()  # in the record's text


class RecordWithFile(NamedTuple):
    record: Record
    original: Original


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
