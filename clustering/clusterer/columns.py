"""Read new rows by the columns that the fitted ones were read by. A few rows are too few to guess from."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from clustering.inputs import Given
from clustering.model import Document

Names = tuple[Hashable, Hashable]
"""The title's column and the text's, or None."""


def read_first(data: Any, title: Hashable, text: Hashable) -> tuple[list[Document], Names]:
    """Also return the columns that were named or guessed."""
    documents, titles, texts = as_given(data).read(title, text)
    # Several are taken only for their names, and will be again.
    if title is None and text is None and len(titles) < 2 and len(texts) < 2:
        title, text = next(iter(titles), None), next(iter(texts), None)
    return documents, (title, text)


def read_later(data: Any, names: Names, *, named: bool) -> list[Document]:
    """Plain strings will do too, and so will other columns than those that were only guessed."""
    given = as_given(data)
    title, text = present = tuple(name if name in given.columns else None for name in names)
    # A dict may leave out what a frame would have as a missing value.
    if present == names or (given.items and present != (None, None)):
        return given.read(title, text).documents
    return given.read(*names if named and given.columns else (None, None)).documents


def as_given(data: Any) -> Given:
    # A pipeline's step that selects one column hands it on as a matrix.
    is_column = isinstance(data, np.ndarray) and data.shape[1:] == (1,)
    return Given.of(data[:, 0] if is_column else data)
