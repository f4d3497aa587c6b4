"""The neighbour graph: each result is blended with its nearest neighbours, which fills in what it omits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from clustering.arrays import (
    Floats,
    Ints,
    Sparse,
    flag,
    indicator,
    number_values,
    offsets,
    sizes_of,
    spans,
    sparse_rows,
    unit_rows,
)
from clustering.memo import once
from clustering.semantic.neighbours import find_neighbours
from clustering.semantic.space import Space
from clustering.text.suffixes import stable_order

# Only a list of more than a few nodes is parted by its links, and needs more than are blended.
FEW_NODES = 200
LINKS = 20
BLENDED = 7
PULL = 4.0


class Neighbourhood(NamedTuple):
    neighbours: Ints
    nearness: Floats
    """Shape (nodes, neighbours), the nearest first."""
    blended: Floats
    """A unit row for each node."""


@dataclass(frozen=True)
class Graph:
    """A node stands for a result with words, and for all its copies."""

    space: Space
    node: Ints
    """Each document's node, or -1."""
    documents: Ints
    """Each node's first document."""
    copies: Floats
    """Each node's number of documents."""

    @property
    def size(self) -> int:
        return len(self.documents)

    def points(self, columns: slice) -> Floats:
        """Return a copy of the nodes' points, or of one part of them."""
        return self.space.points.vectors[self.documents, columns]

    @once
    def neighbourhood(self) -> Neighbourhood:
        """It is found at first need, since related terms have none."""
        points = self.space.points.vectors
        if not np.array_equal(self.documents, np.arange(len(points))):
            points = points[self.documents]
        count = min(LINKS if self.size > FEW_NODES else BLENDED, 1 + self.size // 8)
        neighbours, nearness = find_neighbours(points, count)
        blended = link_matrix(neighbours[:, :BLENDED], PULL * nearness[:, :BLENDED] ** 2, self.size) @ points
        blended += points
        return Neighbourhood(neighbours, nearness, unit_rows(blended))

    @property
    def blended(self) -> Floats:
        return self.neighbourhood.blended

    @once
    def meanings(self) -> Floats:
        """A unit row for each node, of its words' meaning alone."""
        return unit_rows(self.points(self.space.points.of_meaning))

    @once
    def by_word(self) -> Sparse:
        """Shape (the space's columns, nodes): the words of each node's first document."""
        words = self.space.words
        own = np.flatnonzero(flag(self.documents, len(self.node))[words.rows])
        values, documents, columns = words.where(own[stable_order(words.columns[own])[0]])
        return sparse_rows(values, columns, self.node[documents], (len(self.space.terms), self.size))

    @once
    def links(self) -> Sparse:
        """Shape (nodes, nodes), and symmetric."""
        neighbours, nearness, _ = self.neighbourhood
        one_way = link_matrix(neighbours, nearness**2 + 1e-6, self.size)
        return csr_array(one_way + one_way.T)

    @once
    def has_copies(self) -> bool:
        return bool(self.copies.max() > 1)

    def count(self, nodes: Ints) -> int:
        """Return how many documents these nodes stand for."""
        return int(self.copies[nodes].sum()) if self.has_copies else len(nodes)

    def means(self, groups: Sequence[Ints]) -> Floats:
        """Return a row for each group. The product of two is their nodes' mean similarity."""
        sums: Floats = indicator(groups, self.size) @ self.blended
        return sums / sizes_of(groups).astype(np.float32)[:, None]

    def with_copies(self, nodes: Ints) -> tuple[Ints, Ints]:
        """Return for each document that these nodes stand for its place in `nodes`, and the document."""
        copies = self.copies.astype(int)
        by_node = self.node.argsort(kind="stable")[-copies.sum() :]
        places = np.arange(len(nodes)).repeat(copies[nodes])
        return places, by_node[spans(offsets(copies)[nodes], copies[nodes])]


def build_graph(space: Space, documents: Ints | None = None) -> Graph:
    """Join these documents, by default all that have words."""
    vectors = space.points.vectors
    worded = np.flatnonzero(vectors.any(axis=1)) if documents is None else documents
    first, numbers = number_values(fingerprints(vectors)[worded])
    node = np.full(len(vectors), -1)
    node[worded] = numbers
    return Graph(space, node, worded[first], np.bincount(numbers).astype(np.float32))


def fingerprints(vectors: Floats) -> Ints:
    """Hash each row by its first 14 binary places, since equal sums may differ in their last one."""
    coarse = np.multiply(vectors, 2**14, out=np.empty(vectors.shape, np.int16), casting="unsafe")
    return np.array([hash(row.tobytes()) for row in coarse])


def link_matrix(neighbours: Ints, weights: Floats, nodes: int) -> Sparse:
    """Return shape (rows, nodes), with each row's weights at its neighbours."""
    rows, count = neighbours.shape
    values = weights.astype(np.float32).ravel()
    return csr_array((values, neighbours.flatten(), np.arange(rows + 1) * count), (rows, nodes))
