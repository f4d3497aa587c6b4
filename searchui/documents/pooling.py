"""Makes one list of several files, each of which is a source, and says what a review has to report."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from searchui.documents.markup import one_line
from searchui.documents.record import Record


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


@dataclass(frozen=True)
class Tally:
    files: dict[str, int]  # the records from each, by its name as a source
    works: int
    doubtful: int = 0  # pairs

    @property
    def records(self) -> int:
        return sum(self.files.values())

    @property
    def duplicates(self) -> int:
        return self.records - self.works
