"""Turns what a caller holds into documents: strings, dicts, arrays, and frames or series of any library."""

import os
import re
import reprlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple, Protocol, Self, TypeAlias

import numpy as np

from clustering.model import ClusteringError, Document

# The usual names of columns: best first, and spelled as key_of() gives them.
TITLE_NAMES = (
    "title articletitle documenttitle itemtitle titleprimary primarytitle headline heading name subject"
    " tytuł titel titre"
).split()
TEXT_NAMES = "snippet text content abstract abstractnote body description summary question".split()

WHAT_TO_PASS = "Pass a list of strings, Documents or dicts, or a pandas or Polars frame or series."
CELLS_SAMPLED = 200
COLUMNS_LISTED = 20


class Frame(Protocol):
    @property
    def columns(self) -> Any: ...


Documents: TypeAlias = Iterable[str | Document | Mapping[Any, object] | None] | Frame
Columns: TypeAlias = Mapping[Hashable, Callable[[], Iterator[object]]]
"""A table's columns by name. Each is read only as far as it is needed."""


def as_documents(data: Documents, *, title: Hashable = None, text: Hashable = None) -> list[Document]:
    """Return a document for each item or row, in order. A missing value is empty text.

    `title` and `text` name columns of a frame, or keys of dicts. With neither, the obvious ones are taken.
    Raises ClusteringError for anything that is not text.
    """
    return Given.of(data).read(title, text).documents


class Read(NamedTuple):
    documents: list[Document]
    titles: list[Hashable]
    """The columns that gave the titles, the best first."""
    texts: list[Hashable]


class Given(NamedTuple):
    """What a caller passed, before any columns are chosen."""

    items: list[object]
    """Empty for a frame."""
    columns: Columns
    """Of a frame, or of the dicts among the items."""

    @classmethod
    def of(cls, data: Any) -> Self:
        items = frame_or_items(data)
        if isinstance(items, Mapping):
            return cls([], items)
        if not any(issubclass(kind, Mapping) for kind in set(map(type, items))):
            return cls(items, {})
        rows = [item if isinstance(item, Mapping) else {} for item in items]
        keys = dict.fromkeys(chain.from_iterable(rows))
        items = ["" if isinstance(item, Mapping) and not item else item for item in items]
        return cls(items, {key: cells_under(key, rows) for key in keys})

    def read(self, title: Hashable, text: Hashable) -> Read:
        if not self.columns:
            if self.items and (title is not None or text is not None):
                raise ClusteringError(
                    "title= and text= name columns, but these documents have none. Leave them out."
                )
            return Read([read_item(item, position) for position, item in enumerate(self.items)], [], [])
        table = read_table(self.columns, title, text)
        for position, item in enumerate(self.items):
            if not isinstance(item, Mapping):
                table.documents[position] = read_item(item, position)
        return table


def frame_or_items(data: Any) -> Columns | list[object]:
    if isinstance(data, str | bytes | bytearray | os.PathLike):
        one = (
            "one string" if isinstance(data, str) else "a path" if isinstance(data, os.PathLike) else "bytes"
        )
        raise ClusteringError(f"The documents are {one}. {WHAT_TO_PASS} Read a file first.")
    if isinstance(data, Mapping):
        raise ClusteringError(
            "The documents are one dict. Pass a list of dicts, a frame made of it, or its values()."
        )
    if not isinstance(data, list | tuple | Iterator | np.ndarray):
        import narwhals

        try:
            data = narwhals.from_native(data, allow_series=True, pass_through=True)
        except narwhals.exceptions.DuplicateError:
            raise ClusteringError("Two columns have one name. Pass only the title and the text.") from None
        if isinstance(data, narwhals.LazyFrame):
            data = data.collect()
        if isinstance(data, narwhals.DataFrame):
            return {column.name: column.__iter__ for column in data.iter_columns()}
        if isinstance(data, narwhals.Series):
            return data.to_list()
    if len(shape := getattr(data, "shape", (0,))) != 1:
        raise ClusteringError(
            f"The documents are an array of shape {shape}. {WHAT_TO_PASS} Vectors go in embeddings=."
        )
    if not isinstance(data, Iterable):
        raise ClusteringError(f"The documents are {described(data)}. {WHAT_TO_PASS}")
    return list(data)


def cells_under(key: Hashable, rows: Sequence[Mapping[Any, object]]) -> Callable[[], Iterator[object]]:
    return lambda: (row.get(key) for row in rows)


def read_item(item: object, position: int) -> Document:
    if isinstance(item, Document):
        if type(item.title) is str and type(item.snippet) is str:
            return item
        return Document(as_text(item.title, position), as_text(item.snippet, position))
    return Document("", as_text(item, position))


def as_text(value: object, position: int, column: Hashable = None) -> str:
    if isinstance(value, str):
        return str.__str__(value)  # numpy's strings and enums become plain ones
    if is_missing(value):
        return ""
    if isinstance(value, bytes):
        advice = "Decode it first."
    elif isinstance(value, list | tuple | np.ndarray):
        advice = (
            "Join words into one string, make a pair a Document(title, text), or pass vectors as embeddings=."
        )
    else:
        advice = WHAT_TO_PASS if column is None else "Make it a string, or name another column."
    where = "" if column is None else f" in the column {column!r}"
    raise ClusteringError(f"Document {position} has {described(value)}{where}, which is not text. {advice}")


def is_missing(value: object) -> bool:
    """NaN and NaT differ from themselves, and pandas's NA answers every comparison with itself."""
    differs: object = value != value
    return value is None or (bool(differs) if isinstance(differs, bool | np.bool_) else differs is value)


def described(value: object) -> str:
    return f"{reprlib.repr(value)} ({type(value).__name__})"


def key_of(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()) or name


def read_table(columns: Columns, title: Hashable, text: Hashable) -> Read:
    for name in (title, text):
        if name is not None and not (isinstance(name, str | int | tuple) and name in columns):
            raise ClusteringError(f"There is no column {reprlib.repr(name)}. {how_to_name(columns)}")
    if title is None and text is None:
        titles, texts = obvious_columns(columns)
    else:
        titles, texts = ([] if name is None else [name] for name in (title, text))
    cells = {
        name: [as_text(cell, position, name) for position, cell in enumerate(columns[name]())]
        for name in (*titles, *texts)
    }

    def first_filled(names: list[Hashable], position: int) -> str:
        return next(filter(None, (cells[name][position] for name in names)), "")

    size = max(map(len, cells.values()), default=0)
    documents = [Document(first_filled(titles, row), first_filled(texts, row)) for row in range(size)]
    return Read(documents, titles, texts)


def obvious_columns(columns: Columns) -> tuple[list[Hashable], list[Hashable]]:
    """Return the columns that give the title and those that give the text, the best first."""
    words = {name: typical_words(read()) for name, read in columns.items()}

    def named(usual: list[str]) -> list[Hashable]:
        return [name for key in usual for name in columns if key_of(str(name)) == key]

    titles, texts = ([name for name in named(usual) if words[name]] for usual in (TITLE_NAMES, TEXT_NAMES))
    if not titles:  # Beside a description, a summary is a heading, as in Jira.
        titles = [name for name in named(["summary"]) if name in texts[1:]]
        texts = [name for name in texts if name not in titles]
    if texts:
        return titles, texts
    # A column of longer texts than the titles must not be passed over in silence. Ids and tags may be.
    longest = max((words[name] for name in titles), default=1)
    others = [name for name in columns if words[name] > longest]
    if not titles and not others:
        others = [name for name in columns if words[name]] or named(TITLE_NAMES + TEXT_NAMES)[:1]
    if len(others) == 1 or (titles and not others):
        return titles, others
    if not any(list(islice(read(), 1)) for read in columns.values()):
        return [], []
    raise ClusteringError(f"It is not clear which column has the text. {how_to_name(columns)}")


def typical_words(cells: Iterable[object]) -> int:
    """Return the median length of a column's strings, or 0 if it has none. A Chinese character is a word."""
    filled = (cell for cell in cells if (cell.strip() if isinstance(cell, str) else not is_missing(cell)))
    strings = (cell for cell in islice(filled, CELLS_SAMPLED) if isinstance(cell, str))
    lengths = sorted(len(re.findall(r"[\u3040-\u9fff]|[^\s\u3040-\u9fff]+", cell[:1000])) for cell in strings)
    return lengths[len(lengths) // 2] if lengths else 0


def how_to_name(columns: Columns) -> str:
    names = ", ".join(map(repr, islice(columns, COLUMNS_LISTED))) + ", …" * (len(columns) > COLUMNS_LISTED)
    return f"Pass a column's name as text=, and another as title= if there is one. The columns are: {names}."
