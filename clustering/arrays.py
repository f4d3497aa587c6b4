"""Array types and the few array operations that several steps share."""

from collections import defaultdict
from collections.abc import Hashable, Sequence, Sized
from itertools import accumulate, count, pairwise
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = "csr_array[Any, tuple[int, int]]"

T = TypeVar("T", bound=Hashable)
Scalar = TypeVar("Scalar", bound=np.generic)


class Entries(NamedTuple):
    """The cells of a sparse matrix. Unlike the matrix, they take no time to set up."""

    values: Floats
    rows: Ints
    columns: Ints

    def where(self, chosen: Flags | Ints) -> "Entries":
        return Entries(self.values[chosen], self.rows[chosen], self.columns[chosen])


def number(items: Sequence[T]) -> tuple[list[T], Ints]:
    """Return the distinct items in order of first use, and each item's index among them."""
    index: dict[T, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(index.__getitem__, items), np.int32, len(items))
    return list(index), numbers


def number_values(values: Ints) -> tuple[Ints, Ints]:
    """Like `number` for an array: return where each distinct value is first, and each one's index."""
    order = np.argsort(values)
    ordered = values[order]
    is_new = starts_a_run(ordered)
    first = np.minimum.reduceat(order, is_new.nonzero()[0])
    is_first = flag(first, len(values))
    numbers = np.empty(len(values), np.int32)
    numbers[order] = (is_first.cumsum() - 1)[first][is_new.cumsum() - 1]
    return is_first.nonzero()[0], numbers


def starts_a_run(values: Ints) -> Flags:
    """Flag the values that differ from the one before."""
    flags = np.empty(len(values), bool)
    flags[:1] = True
    np.not_equal(values[1:], values[:-1], out=flags[1:])
    return flags


def flag(indexes: Sequence[int] | Ints, size: int) -> Flags:
    flags = np.zeros(size, bool)
    flags[np.asarray(indexes, int)] = True
    return flags


def is_among(values: Ints, ascending: Ints) -> Flags:
    return np.equal(ascending.take(ascending.searchsorted(values), mode="clip"), values)


def distinct(values: Ints) -> Ints:
    """Like np.unique, whose hashing takes several times as long on integers."""
    ordered = np.sort(values)
    return ordered[starts_a_run(ordered)]


def sizes_of(groups: Sequence[Sized]) -> Ints:
    return np.fromiter(map(len, groups), int, len(groups))


def offsets(sizes: Ints) -> Ints:
    """Return where each of these consecutive runs starts, and where the last one ends."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    sizes.cumsum(out=bounds[1:])
    return bounds


def spans(starts: Ints, sizes: Ints) -> Ints:
    """Return the ranges [start, start + size), one after another."""
    bounds = offsets(sizes)
    positions: Ints = (starts - bounds[:-1]).repeat(sizes) + np.arange(bounds[-1])
    return positions


def runs(values: NDArray[Scalar], sizes: Ints) -> list[NDArray[Scalar]]:
    """Cut values into consecutive runs of these sizes."""
    return [values[start:end] for start, end in pairwise(accumulate(sizes.tolist(), initial=0))]


def argmax_of_runs(values: Floats, bounds: Ints) -> Ints:
    """Return where each run first has its highest value. `bounds` are as from `offsets`; no run is empty."""
    starts = bounds[:-1]
    best: Ints = (values == np.maximum.reduceat(values, starts).repeat(bounds[1:] - starts)).nonzero()[0]
    return best.take(best.searchsorted(starts))


def shifted(values: NDArray[Scalar], steps: int) -> NDArray[Scalar]:
    """Like np.roll by a step or so, which takes ten times as long on a short text."""
    return np.concatenate((values[-steps:], values[:-steps]))


def split_by(labels: Ints) -> list[Ints]:
    """Return the ascending indexes that have each label, the largest group first."""
    order = labels.argsort(kind="stable")
    sizes = np.bincount(labels)
    groups = runs(order, sizes[sizes > 0])
    return sorted(groups, key=lambda group: (-len(group), group[0]))


def indicator(groups: Sequence[Ints], size: int, weights: Floats | None = None) -> Sparse:
    """Return shape (groups, size), with 1 or the column's weight where it is in a group."""
    columns = np.concatenate(groups)
    values = np.ones(len(columns), np.float32) if weights is None else weights[columns]
    return csr_array((values, columns, offsets(sizes_of(groups))), (len(groups), size))


def sparse_rows(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    """Build a matrix from entries whose rows ascend. Repeated entries add up in products."""
    bounds = offsets(np.bincount(rows, minlength=shape[0])).astype(np.int32)
    return csr_array((values, columns.astype(np.int32, copy=False), bounds), shape=shape)


def unit_entries(values: Floats, rows: Ints, columns: Ints) -> Entries:
    """Scale each row of distinct entries to length 1."""
    lengths = np.sqrt(np.bincount(rows, values * values)).astype(values.dtype)
    return Entries(values / np.maximum(lengths, 1e-12)[rows], rows, columns)


def unit_sparse_rows(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    return sparse_rows(*unit_entries(values, rows, columns), shape)


def unit_rows(matrix: Floats) -> Floats:
    """Scale each row to length 1, in place. Rows of zeros stay as they are."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    matrix /= np.maximum(lengths, 1e-12)[:, None]
    return matrix
