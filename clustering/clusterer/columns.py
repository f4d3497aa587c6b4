"""Read new rows by the columns that the fitted ones were read by. A few rows are too few to guess from."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from clustering.inputs import Columns, as_documents, cells_under, frame_or_items, obvious_columns, read_table
from clustering.model import Document

Names = tuple[Hashable, Hashable]
"""The title's column and the text's, or None."""


def read_first(data: Any, title: Hashable, text: Hashable) -> tuple[list[Document], Names]:
    """Also return the columns that were named or guessed."""
    items = taken(data)
    documents, columns = read(items, (title, text)), columns_of(items)
    if columns and title is None and text is None:
        titles, texts = obvious_columns(columns)
        if len(titles) < 2 and len(texts) < 2:  # Several are taken only for their names, and will be again.
            title, text = next(iter(titles), None), next(iter(texts), None)
    return documents, (title, text)


def read_later(data: Any, names: Names, *, named: bool) -> list[Document]:
    """Plain strings will do too, and so will other columns than those that were only guessed."""
    items = taken(data)
    columns, wanted = columns_of(items), [name for name in names if name is not None]
    # A dict may leave out what a frame would have as a missing value.
    there = [name for name in wanted if name in columns]
    if there and (there == wanted or not isinstance(items, Mapping)):
        return read(items, (names[0] if names[0] in there else None, names[1] if names[1] in there else None))
    return read(items, names if named and columns else (None, None))


def taken(data: Any) -> Columns | list[object]:
    # A pipeline's step that selects one column hands it on as a matrix.
    is_column = isinstance(data, np.ndarray) and data.shape[1:] == (1,)
    return frame_or_items(data[:, 0] if is_column else data)


def columns_of(items: Columns | list[object]) -> Columns:
    if isinstance(items, Mapping):
        return items
    rows = [item for item in items if isinstance(item, Mapping)]
    return {key: cells_under(key, rows) for key in dict.fromkeys(key for row in rows for key in row)}


def read(items: Any, names: Names) -> list[Document]:
    if isinstance(items, Mapping):
        return read_table(items, *names)
    return as_documents(items, title=names[0], text=names[1])
