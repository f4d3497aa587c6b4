"""Reads records from a file, one at a time. A format is one module and one line in READERS."""

from collections.abc import Callable, Iterator
from pathlib import Path

from searchui.documents.readers import ambient, carrot2_xml, json_array, json_lines
from searchui.documents.readers.base import Notes, ReadError
from searchui.documents.record import Record

__all__ = ["Notes", "ReadError", "read"]

Reader = Callable[[Path, Notes], Iterator[Record]]

READERS: dict[str, Reader] = {
    ".xml": carrot2_xml.read,
    ".json": json_array.read,
    ".jsonl": json_lines.read,
    ".ndjson": json_lines.read,
}


def read(path: Path, notes: Notes | None = None) -> Iterator[Record]:
    """Yield the records of a file or folder, and fill in `notes`. Any fault is a ReadError."""
    notes = notes or Notes()
    found = False
    try:
        for record in reader_for(path)(path, notes):
            if record.title or record.text:
                found = True
                yield record
            else:
                notes.empty += 1
        if not found:
            raise ReadError("it holds no record with a title or a text")
    except OSError as error:
        raise ReadError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise ReadError(f"Cannot read {path}: it is not UTF-8 text. Save it as UTF-8.") from error
    except RecursionError as error:
        raise ReadError(f"Cannot read {path}: its values are nested too deeply.") from error
    except ReadError as error:
        raise ReadError(f"Cannot read {path}: {error}.") from error


def reader_for(path: Path) -> Reader:
    if path.is_dir():
        return ambient.read
    if not path.exists():
        raise ReadError("there is no such file")
    if path.suffix.lower() not in READERS:
        raise ReadError(f"the formats are {', '.join(READERS)} and a folder in AMBIENT's layout")
    return READERS[path.suffix.lower()]
