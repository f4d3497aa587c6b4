"""Reads records from a file, one at a time. A format is one module and one line in READERS."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from searchui.documents.readers import (
    ambient,
    carrot2_xml,
    citations,
    delimited,
    folder,
    json_array,
    json_lines,
    spreadsheet,
)
from searchui.documents.readers.base import Notes, ReadError, Row
from searchui.documents.readers.fields import PARTS, to_records
from searchui.documents.record import Record

__all__ = ["BLANK", "FORMATS", "PARTS", "READERS", "Notes", "ReadError", "read", "read_with_rows"]

BLANK = "neither title nor text"  # the one reason to skip a row that depends on the columns

Reader = Callable[[Path, Notes], Iterator[Row]]


def text_rows(path: Path, notes: Notes) -> Iterator[Row]:
    """PubMed and Excel both save as .txt."""
    return (citations.rows if citations.holds_citations(path, notes) else delimited.rows)(path, notes)


READERS: dict[str, Reader] = {
    ".csv": delimited.rows,
    ".tsv": delimited.rows,
    ".txt": text_rows,
    ".xlsx": spreadsheet.rows,
    ".xls": spreadsheet.rows,
    ".ods": spreadsheet.rows,
    ".json": json_array.rows,
    ".jsonl": json_lines.rows,
    ".ndjson": json_lines.rows,
    ".xml": carrot2_xml.rows,
    ".ris": citations.rows,
    ".nbib": citations.rows,
}
FORMATS = "CSV, TSV, XLSX, ODS, JSON, JSON Lines, Carrot2 XML, RIS or NBIB"


def read(
    path: Path, notes: Notes | None = None, columns: Mapping[str, str] | None = None, *, name: str = ""
) -> Iterator[Record]:
    """Yield the records of a file or folder, and fill in `notes`. Any fault is a ReadError.

    `columns` overrules the guess for any of PARTS. `name` is the file's name, if the path does not tell it.
    """
    return (record for _, record in read_with_rows(path, notes, columns, name=name))


def read_with_rows(
    path: Path, notes: Notes | None = None, columns: Mapping[str, str] | None = None, *, name: str = ""
) -> Iterator[tuple[Row, Record]]:
    """Like `read`, with the row that each record was made from."""
    notes = notes or Notes()
    name = name or str(path)
    waiting: deque[Row] = deque()  # `tee` would hold on to dozens of rows, however large

    def remembered(row: Row) -> Row:
        waiting.append(row)
        return row

    try:
        for record in to_records(map(remembered, reader_for(path, name)(path, notes)), notes, columns):
            row = waiting.popleft()
            if record.title or record.text:
                notes.read += 1
                yield row, record
            else:
                notes.skipped[BLANK] += 1
        if not notes.read:
            found = f". Its columns are {', '.join(notes.columns[:50])}" if notes.columns else ""
            reasons = "".join(f". {line[:-1]}" for line in notes.report())
            raise ReadError(f"it holds no record with a title or a text{found}{reasons}")
    except OSError as error:
        raise ReadError(f"Cannot read {name}: {error.strerror}.") from error
    except UnicodeError as error:
        raise ReadError(f"Cannot read {name}: it is not text in one encoding. Save it as UTF-8.") from error
    except RecursionError as error:
        raise ReadError(f"Cannot read {name}: its values are nested too deeply.") from error
    except ReadError as error:
        raise ReadError(f"Cannot read {name}: {error}.") from error


def reader_for(path: Path, name: str) -> Reader:
    if path.is_dir():
        return ambient.folder_rows if ambient.has_layout(path) else folder.rows
    if not path.exists():
        raise ReadError("there is no such file")
    suffix = Path(name).suffix.lower()
    if suffix not in READERS:
        raise ReadError(f"the formats are {', '.join(READERS)}")
    return READERS[suffix]
