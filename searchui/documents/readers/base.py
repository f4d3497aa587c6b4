"""What every reader shares."""

import codecs
import io
import re
import sys
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

from searchui.documents.markup import one_line
from searchui.documents.readers.encodings import STRAYS, Guess, guess_encoding
from searchui.documents.readers.outline import Outline
from searchui.documents.record import Record

Row = Mapping[str, object]

MAX_VALUES = 1_000_000  # of one record
MAX_DEPTH = 100
START_BYTES = 1 << 16
CONTROL = re.compile(r"[\x00-\x08]")
MAX_NAMED = 5  # of the records skipped for one reason


class ReadError(ValueError):
    """A file cannot be read. The message is fit for users."""


class Placed(dict[str, object]):
    """A row that knows what a user would call it, such as "row 12", in case it is skipped."""

    __slots__ = ("place",)

    def __init__(self, place: str, cells: Row | Iterable[tuple[str, object]]) -> None:
        super().__init__(cells)
        self.place = place


class Entry(NamedTuple):
    """A record and the row that it was made from. Only Sheaf's own exports give a mark and folders."""

    record: Record
    row: Row
    mark: str = ""
    folders: Sequence[str] = ()  # such as "Cats" and "Cats > Habitat"


@dataclass(frozen=True)
class Start:
    """What a format is recognised by."""

    raw: bytes  # the file's first bytes
    text: str  # those as text, without the space before it, or nothing if they are not text
    members: frozenset[str]  # the names in it, if it is a ZIP file
    ending: str  # such as ".csv"

    @property
    def is_office_97(self) -> bool:
        return self.raw.startswith(b"\xd0\xcf\x11\xe0")


@dataclass
class Notes:
    """What a reader learns besides the records. Complete once they have all been read."""

    query: str = ""
    encoding: str = ""  # set it beforehand to overrule the guess
    max_memory: int = sys.maxsize  # set it beforehand to lower the cap on unpacking a spreadsheet
    columns: list[str] = field(default_factory=list)
    own_columns: list[str] = field(default_factory=list)  # those that give no part, even if they are empty
    chosen: dict[str, str] = field(default_factory=dict)  # each part's column, or "" for none
    details: dict[str, list[str]] = field(default_factory=dict)  # the columns that give each of DETAILS
    outline: Outline = field(default_factory=Outline)
    read: int = 0
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    named: dict[str, list[str]] = field(default_factory=dict)  # the first that were skipped, by reason
    warnings: dict[str, str] = field(default_factory=dict)  # the first of each kind
    progress: Callable[[], float] = field(default=lambda: 0.0, repr=False)  # from 0 to 1

    def skip(self, reason: str, name: str) -> None:
        """Count a record that is left out. `reason` follows "Skipped 3 with", and `name` helps to find it."""
        self.skipped[reason] += 1
        if len(names := self.named.setdefault(reason, [])) < MAX_NAMED:
            names.append(one_line(name[:100]))

    def report(self) -> list[str]:
        """Sentences on what was skipped or may be wrong."""
        return [*map(self.describe_skipped, self.skipped), *self.warnings.values()]

    def describe_skipped(self, reason: str) -> str:
        count, names = self.skipped[reason], self.named.get(reason, [])
        more = f" and {count - len(names):,} more" if count > len(names) else ""
        which = f": {', '.join(names)}{more}" if names else ""
        return f"Skipped {count:,} with {reason}{which}."

    def describe_columns(self) -> str:
        used = [f"{part} from “{column}”" for part, column in self.chosen.items() if column]
        if any(
            columns != [detail] for detail, columns in self.details.items()
        ):  # else it goes without saying
            used += [f"{detail} from “{'” and “'.join(columns)}”" for detail, columns in self.details.items()]
        return f"Columns: {', '.join(used)}."

    def follow(self, file: BinaryIO, path: Path) -> None:
        size = path.stat().st_size or 1
        self.progress = lambda: 1.0 if file.closed else file.tell() / size


class Allowance:
    """Refuses a record of too many values before it is parsed, when three bytes can take a hundred."""

    left: int
    uncounted: list[str]
    characters: int  # in those

    def __init__(self, signs: str) -> None:
        """One of `signs` comes with each value."""
        self.signs = signs
        self.renew()

    def spend(self, text: str) -> str:
        """The signs are counted only once there are enough characters to pass the limit."""
        self.uncounted.append(text)
        self.characters += len(text)
        if self.characters > self.left:
            self.left -= sum(map("".join(self.uncounted).count, self.signs))
            self.uncounted, self.characters = [], 0
            if self.left < 0:
                raise ReadError(f"one of its records has more than the limit of {MAX_VALUES:,} values")
        return text

    def renew(self) -> None:
        self.left, self.uncounted, self.characters = MAX_VALUES, [], 0


def start_of(path: Path, name: str, notes: Notes) -> Start:
    with path.open("rb") as file:
        raw = file.read(START_BYTES)
    members: list[str] = []
    if raw.startswith(b"PK\3\4"):
        with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(path) as archive:
            members = archive.namelist()
    text = "" if members else raw.decode(encoding_of(io.BytesIO(raw), notes.encoding).name, errors="replace")
    text = (
        ""
        if len(CONTROL.findall(text)) > 2 + len(text) / 50
        else text.lstrip("\ufeff").lstrip().replace("\r\n", "\n").replace("\r", "\n")
    )
    return Start(raw, text, frozenset(members), Path(name).suffix.lower())


@contextmanager
def open_text(path: Path, notes: Notes | None = None, declared: str = "") -> Iterator[TextIO]:
    """`declared` is the encoding that the file itself names. Only the user's word counts for more."""
    notes = notes or Notes()
    given = notes.encoding or declared
    with path.open("rb") as file:
        name, strays = encoding_of(file, given)
        if strays:
            notes.warnings["encoding"] = (
                f"Read as UTF-8, but {strays:,} of its bytes did not fit that, so a letter may be wrong."
            )
        elif not given and not name.startswith("utf"):
            notes.warnings["encoding"] = f"Read as {name}. If letters look wrong, save the file as UTF-8."
        file.seek(0)
        notes.follow(file, path)
        with io.TextIOWrapper(
            file, "utf-8-sig" if name == "utf-8" else name, STRAYS if strays else None
        ) as text:
            yield text


def encoding_of(file: BinaryIO, given: str) -> Guess:
    if not given:
        return guess_encoding(file)
    try:
        b" ".decode(given, "ignore")
    except (LookupError, ValueError) as error:
        raise ReadError(f"there is no encoding “{given}”") from error
    name = codecs.lookup(given).name
    if name == "utf-8" and (guess := guess_encoding(file)).name == name:
        return guess
    return Guess(name)
