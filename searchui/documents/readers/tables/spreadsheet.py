"""XLSX, XLS and ODS."""

import pickle
import sys
from collections.abc import Iterator
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, Any, NamedTuple

from searchui.documents.readers.base import Notes, ReadError, Row, Start
from searchui.documents.readers.tables.header import HEAD_ROWS, named_rows, usual_names

SHEET_PROCESS = Path(__file__).with_name("sheet_process.py")
BASE_MEMORY = 400_000_000
MEMORY_PER_BYTE = 40


class Sheet(NamedTuple):
    name: str
    height: int
    head: list[list[Any]]


def recognises(start: Start) -> bool:
    return start.raw.startswith(b"PK\3\4") or start.is_office_97


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    memory = min(BASE_MEMORY + MEMORY_PER_BYTE * path.stat().st_size, notes.max_memory)
    command = [sys.executable, "-P", str(SHEET_PROCESS), str(path), str(memory), str(HEAD_ROWS)]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process:
        assert process.stdin and process.stdout
        try:
            yield from best_sheet(process.stdin, process.stdout, notes)
        except (EOFError, pickle.UnpicklingError) as error:
            raise ReadError(
                "it spans more cells than fit in memory, or is damaged. Delete stray cells"
            ) from error
        finally:
            process.kill()


def best_sheet(requests: IO[bytes], replies: IO[bytes], notes: Notes) -> Iterator[Row]:
    if isinstance(heads := pickle.load(replies), str):
        raise ReadError(f"it is damaged, locked by a password, or not a spreadsheet ({heads})")
    if not (sheets := [Sheet(*head) for head in heads]):
        return
    sheet = max(sheets, key=promise)
    if len(sheets) > 1:
        notes.warnings["sheets"] = f"Of {len(sheets)} sheets, only “{sheet.name}” was read."
    notes.progress = lambda: notes.read / sheet.height
    requests.write(b"%d\n" % sheets.index(sheet))
    requests.flush()
    yield from named_rows(iter(lambda: pickle.load(replies), None), notes)


def promise(sheet: Sheet) -> tuple[int, int]:
    """Prefer a table with the usual column names to a cover or a sheet of notes."""
    return min(2, max(map(usual_names, sheet.head))), sheet.height
