"""Reads records from a file, one at a time."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from searchui.documents.readers.base import Entry, Notes, Placed, ReadError
from searchui.documents.readers.fields import PARTS, to_entries
from searchui.documents.readers.formats import FORMATS, reader_for
from searchui.documents.record import Record

__all__ = ["BLANK", "FORMATS", "PARTS", "Entry", "Notes", "ReadError", "read", "read_entries"]

BLANK = "neither title nor text"  # the one reason to skip a row that depends on the columns


def read(
    path: Path, notes: Notes | None = None, columns: Mapping[str, str] | None = None, *, name: str = ""
) -> Iterator[Record]:
    """Yield the records of a file or folder, and fill in `notes`. Any fault is a ReadError.

    `columns` overrules the guess for any of PARTS. `name` is the file's name, if the path does not tell it.
    """
    return (entry.record for entry in read_entries(path, notes, columns, name=name))


def read_entries(
    path: Path, notes: Notes | None = None, columns: Mapping[str, str] | None = None, *, name: str = ""
) -> Iterator[Entry]:
    """Like `read`, with each record's row and, from one of Sheaf's exports, its mark and folders."""
    notes = notes or Notes()
    name = name or str(path)
    try:
        reader = reader_for(path, name, notes)
        entries = to_entries(reader.rows(path, notes), notes, columns, references=reader.references)
        for number, entry in enumerate(entries, 1):
            if entry.record.title or entry.record.text:
                notes.read += 1
                yield entry
            else:
                notes.skip(BLANK, entry.row.place if isinstance(entry.row, Placed) else f"record {number}")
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
