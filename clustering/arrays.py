"""Array types and the few array operations that several steps share."""

from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = "csr_array[Any, tuple[int, int]]"

T = TypeVar("T", bound=Hashable)


def number(items: Sequence[T]) -> tuple[list[T], Ints]:
    """Return the distinct items in order of first use, and each item's index among them."""
    distinct = list(dict.fromkeys(items))
    index = dict(zip(distinct, range(len(distinct)), strict=True))
    return distinct, np.fromiter(map(index.__getitem__, items), np.int32, len(items))


def offsets(sizes: Ints) -> Ints:
    """Return where each of these consecutive runs starts, and where the last one ends."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def spans(starts: Ints, sizes: Ints) -> Ints:
    """Return the ranges [start, start + size), one after another."""
    bounds = offsets(sizes)
    positions: Ints = np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1])
    return positions


def sparse_rows(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    """Build a matrix from entries whose rows ascend. Repeated entries add up in products."""
    return csr_array((values, columns, offsets(np.bincount(rows, minlength=shape[0]))), shape=shape)


def unit_sparse_rows(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    """Like `sparse_rows` for distinct entries, with each row scaled to length 1."""
    lengths = np.sqrt(np.bincount(rows, values * values, shape[0])).astype(values.dtype)
    return sparse_rows(values / np.maximum(lengths, 1e-12)[rows], rows, columns, shape)


def unit_rows(matrix: Floats) -> Floats:
    """Scale each row to length 1. Rows of zeros stay as they are."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    scaled: Floats = matrix / np.maximum(lengths, 1e-12)[:, None]
    return scaled
