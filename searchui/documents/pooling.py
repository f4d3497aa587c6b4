"""Makes one list of several files, each of which is a source."""

from collections.abc import Collection, Iterable
from itertools import count

from searchui.documents.markup import one_line
from searchui.documents.record import Record

# The earlier wins, since a paper that is rejected by mistake is never looked at again.
MARKS = ("kept", "rejected")


def source_names(file_names: Iterable[str]) -> list[str]:
    """Each file's name as a source. A second "a.ris" becomes "a.ris (2)"."""
    names: list[str] = []
    for name in map(one_line, file_names):
        numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
        names.append(next(each for each in numbered if each not in names))
    return names


def credited(record: Record, source: str) -> Record:
    """The record with its file as its source, unless it is from an export that names its own."""
    return record if record.sources else record.found_by(source)


def mark_of_work(marks: Collection[str]) -> str:
    """From those of its copies."""
    return next((mark for mark in (*MARKS, *marks) if mark and mark in marks), "")
