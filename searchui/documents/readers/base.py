"""What every reader shares."""

import codecs
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, TextIO, cast

import chardet

Row = Mapping[str, object]

# What Windows, Excel and Unix tools write. Rarer code pages would only invite wrong guesses.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += ["cp1250", "cp1251", "cp1252", "cp932", "cp949", "gb18030", "big5"]
SAMPLE_BYTES = 1 << 20
MAX_VALUES = 1_000_000  # of one record
MAX_DEPTH = 100


class ReadError(ValueError):
    """A file cannot be read. The message is fit for users."""


@dataclass
class Notes:
    """What a reader learns besides the records. Complete once they have all been read."""

    query: str = ""
    encoding: str = ""  # set it beforehand to overrule the guess
    max_memory: int = sys.maxsize  # set it beforehand to lower the cap on unpacking a spreadsheet
    columns: list[str] = field(default_factory=list)
    chosen: dict[str, str] = field(default_factory=dict)  # each part's column, or "" for none
    read: int = 0
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    warnings: dict[str, str] = field(default_factory=dict)  # the first of each kind
    progress: Callable[[], float] = field(default=lambda: 0.0, repr=False)  # from 0 to 1

    def report(self) -> list[str]:
        """Sentences on what was skipped or may be wrong."""
        skipped = [f"Skipped {count:,} with {reason}." for reason, count in self.skipped.items()]
        return [*skipped, *self.warnings.values()]

    def describe_columns(self) -> str:
        used = [f"{part} from “{column}”" for part, column in self.chosen.items() if column]
        return f"Columns: {', '.join(used)}."

    def follow(self, file: BinaryIO, path: Path) -> None:
        size = path.stat().st_size or 1
        self.progress = lambda: 1.0 if file.closed else file.tell() / size


class Allowance:
    """Refuses a record of too many values before it is parsed, when three bytes can take a hundred."""

    def __init__(self, signs: str) -> None:
        """One of `signs` comes with each value."""
        self.signs, self.left = signs, MAX_VALUES

    def spend(self, text: str) -> str:
        self.left -= sum(map(text.count, self.signs))
        if self.left < 0:
            raise ReadError(f"one of its records has more than the limit of {MAX_VALUES:,} values")
        return text

    def renew(self) -> None:
        self.left = MAX_VALUES


@contextmanager
def open_text(path: Path, notes: Notes | None = None) -> Iterator[TextIO]:
    notes = notes or Notes()
    encoding = notes.encoding or encoding_of(path)
    if not notes.encoding and not encoding.startswith("utf"):
        notes.warnings["encoding"] = f"Read as {encoding}. If letters look wrong, save the file as UTF-8."
    with path.open(encoding="utf-8-sig" if encoding == "utf-8" else encoding) as file:
        notes.follow(cast(BinaryIO, file.buffer), path)
        yield file


def encoding_of(path: Path) -> str:
    guess = chardet.detect(sample(path), max_bytes=2 * SAMPLE_BYTES, include_encodings=ENCODINGS)
    return codecs.lookup(guess["encoding"] or "utf-8").name


def sample(path: Path) -> bytes:
    """The first block that is not plain ASCII, since a file may be too large to hold."""
    with path.open("rb") as file:
        while block := file.read(SAMPLE_BYTES):
            if b"\0" in block:
                return block
            if not block.isascii():
                return block + file.readline(SAMPLE_BYTES)  # to end on a whole character
    return b""
