"""The bundled sample: one JSON Lines file for each query that it covers."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from searchui.documents import index
from searchui.documents.readers import read
from searchui.documents.record import Record

FOLDER = Path(__file__).parent / "sample"


def files() -> list[Path]:
    return sorted(FOLDER.glob("*.jsonl"))


@cache
def queries() -> list[str]:
    return [file.stem.replace("-", " ") for file in files()]


def records() -> Iterator[Record]:
    for file in files():
        yield from (replace(record, columns={}) for record in read(file))  # its topics are for scoring


def fingerprint() -> str:
    """Changes with the sample's files, and with the code that indexes them."""
    code = sorted(Path(index.__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, [*code, *files()]))).hexdigest()
