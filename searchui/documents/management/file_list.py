"""Reads the files that a command is given into one list."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from searchui.documents.pooling import credited, source_names
from searchui.documents.readers import Notes, ReadError, read, read_entries
from searchui.documents.readers.encodings import guess_encoding
from searchui.documents.readers.fields import key_of
from searchui.documents.record import Record
from searchui.documents.writers.ordering import column_order


@dataclass
class FileList:
    records: list[Record] = field(default_factory=list)  # through the files in order
    marks: list[str] = field(default_factory=list)  # each record's, if it is from one of Sheaf's exports
    notes: dict[str, Notes] = field(default_factory=dict)  # by the file's name as a source

    @property
    def query(self) -> str:
        """The files' own, if they have the same."""
        queries = {notes.query for notes in self.notes.values()}
        return queries.pop() if len(queries) == 1 else ""

    @property
    def own_columns(self) -> list[str]:
        headers = [notes.own_columns for notes in self.notes.values()]  # they also have the empty columns
        return column_order([*headers, *(record.columns for record in self.records)])

    def report(self) -> Iterator[str]:
        for name, notes in self.notes.items():
            lines = [notes.describe_columns(), *notes.report()]
            if len(self.notes) == 1:
                yield from lines
            else:
                yield f"{name}: {counted(notes.read, 'record')}."
                yield from (f"  {line}" for line in lines)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def read_files(paths: Sequence[Path], columns: Mapping[str, str], encoding: str, most: int) -> FileList:
    """Any fault is a ReadError. Of several files, `columns` and `encoding` count for those that they fit."""
    found = FileList()
    encodings = [encoding if len(paths) == 1 or needs(path, encoding) else "" for path in paths]
    names = source_names(path.absolute().name for path in paths)
    for path, name, its_encoding, its_columns in zip(
        paths, names, encodings, fitting_columns(paths, encodings, columns), strict=True
    ):
        notes = found.notes[name] = Notes(encoding=its_encoding)
        for entry in islice(read_entries(path, notes, its_columns), most + 1 - len(found.records)):
            found.records.append(credited(entry.record, name))
            found.marks.append(entry.mark)
        if len(found.records) > most:
            holder = f"{path} holds" if len(paths) == 1 else "These files together hold"
            raise ReadError(f"{holder} more than the limit of {most:,} documents.")
    return found


def needs(path: Path, encoding: str) -> bool:
    """A code page that is meant for one file would garble another that is plainly Unicode."""
    if encoding:
        with suppress(OSError), path.open("rb") as file:  # the reader tells what is wrong
            guess = guess_encoding(file)
            return bool(guess.strays) or not guess.name.startswith("utf")
    return True


def fitting_columns(
    paths: Sequence[Path], encodings: Sequence[str], columns: Mapping[str, str]
) -> list[Mapping[str, str]]:
    """For each file, the columns that it has. One that no file has stays, for the reader to refuse."""
    if len(paths) == 1 or not any(columns.values()):
        return [columns] * len(paths)
    own = list(map(column_keys, paths, encodings))
    known = set[str]().union(*own)
    return [
        {part: name for part, name in columns.items() if not name or key_of(name) not in known - keys}
        for keys in own
    ]


def column_keys(path: Path, encoding: str) -> set[str]:
    notes = Notes(encoding=encoding)
    with suppress(ReadError):  # it may have no records until the right column is chosen
        next(read(path, notes))
    return set(map(key_of, notes.columns))
