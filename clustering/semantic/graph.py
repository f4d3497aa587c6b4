"""The neighbour graph: each result is blended with its nearest neighbours, which fills in what it omits."""

from dataclasses import dataclass

import numpy as np

from clustering.arrays import Floats, Ints, Sparse, sparse_rows
from clustering.semantic.space import Space

NEIGHBOURS = 7
PULL = 4
IDENTICAL = 0.9999
NEAR_DUPLICATE = 0.9
MAX_FAMILY = 3
# The similarity at this quantile is taken for what unrelated results have, and counts as 0.
UNRELATED_QUANTILE = 0.1
BATCH = 1_000


@dataclass(frozen=True)
class Graph:
    """The results that concepts are found on. A node is an index into `documents`."""

    space: Space
    documents: Ints
    words: Sparse
    meanings: Floats
    cosines: Floats
    """Shape (nodes, nodes), before blending."""
    blend: Sparse
    """Shape (nodes, nodes): each row mixes a node and its neighbours into a unit vector."""
    similarity: Floats
    """Shape (nodes, nodes), after blending."""
    unrelated: float

    def closeness(self, groups: Floats) -> tuple[Floats, Ints]:
        """Return every document's mean similarity to each group, and the node that it copies or -1.

        `groups` is (nodes, groups) with columns that sum to 1.
        """
        mixed = self.blend.T @ groups
        of_nodes = self.cosines @ mixed
        size = self.space.words.shape[0]
        closeness, twin = np.zeros((size, groups.shape[1]), np.float32), np.full(size, -1)
        closeness[self.documents], twin[self.documents] = (
            self.blend @ of_nodes,
            np.arange(len(self.documents)),
        )
        rest = np.flatnonzero(twin < 0)
        node_words = self.words.T.tocsr() if len(rest) else self.words
        for start in range(0, len(rest), BATCH):
            batch = rest[start : start + BATCH]
            words, meanings = self.space.embed(batch)
            cosines = mix(self.space, (words @ node_words).toarray(), meanings @ self.meanings.T)
            twin[batch] = np.where(cosines.max(axis=1) >= NEAR_DUPLICATE, cosines.argmax(axis=1), -1)
            own, neighbours, weights = blend_weights(cosines, self.cosines)
            closeness[batch] = own[:, None] * (cosines @ mixed)
            closeness[batch] += np.einsum("dn,dng->dg", weights, of_nodes[neighbours])
        return (closeness - self.unrelated) / (1 - self.unrelated), twin


def mix(space: Space, of_words: Floats, of_meanings: Floats) -> Floats:
    """Combine the two cosines, in place."""
    of_words *= 1 - space.meaning_share
    of_meanings *= space.meaning_share
    of_meanings += of_words
    return of_meanings


def build_graph(space: Space, sample: Ints) -> Graph:
    words, meanings = space.embed(sample)
    cosines = mix(space, (words @ words.T).toarray(), meanings @ meanings.T)
    # Mirrors of one page would otherwise make a large concept of their own.
    later, earlier = np.divmod(np.flatnonzero(cosines >= NEAR_DUPLICATE), len(sample))
    earlier_copies = np.bincount(later[later > earlier], minlength=len(sample))
    kept = np.flatnonzero(earlier_copies < MAX_FAMILY)
    if len(kept) < len(sample):
        words, meanings, cosines = words[kept], meanings[kept], cosines[kept].take(kept, axis=1)
    blend = blend_matrix(cosines)
    similarity = blend @ (blend @ cosines).T
    step = 1 + len(kept) // 100
    pairs = np.sort(similarity[::step, ::step], axis=None)
    unrelated = min(max(float(pairs[int(UNRELATED_QUANTILE * len(pairs))]), 0), 0.5)
    # A handful of results on one subject has no unrelated pair.
    unrelated *= min(len(kept) / 30, 1)
    similarity -= unrelated
    similarity /= 1 - unrelated
    return Graph(space, sample[kept], words, meanings, cosines, blend, similarity, unrelated)


def blend_matrix(cosines: Floats) -> Sparse:
    own, neighbours, weights = blend_weights(cosines, cosines)
    nodes = np.arange(len(cosines))
    values, columns = np.column_stack([own, weights]), np.column_stack([nodes, neighbours])
    return sparse_rows(
        values.ravel(), nodes.repeat(values.shape[1]), columns.ravel(), (len(nodes), len(nodes))
    )


def blend_weights(cosines: Floats, among_nodes: Floats) -> tuple[Floats, Ints, Floats]:
    """Return each row's own weight, its nearest nodes and their weights, which sum to a unit vector."""
    count = min(NEIGHBOURS, 1 + len(among_nodes) // 8)
    neighbours, nearness = nearest(np.where(cosines < IDENTICAL, cosines, -1), count)
    nearness = np.maximum(nearness, 0)
    weights = PULL * nearness**2
    between = among_nodes[neighbours[:, :, None], neighbours[:, None, :]]
    squares = 1 + 2 * (weights * nearness).sum(axis=1) + np.einsum("da,dab,db->d", weights, between, weights)
    own = 1 / np.sqrt(np.maximum(squares, 1))
    return own, neighbours, weights * own[:, None]


def nearest(scores: Floats, count: int) -> tuple[Ints, Floats]:
    """Return the columns and values of each row's highest scores. It overwrites those in `scores`."""
    # A few passes of argmax beat a partial sort, and ties go to the first column on every machine.
    rows = np.arange(len(scores))
    columns, values = np.zeros((len(rows), count), np.int64), np.zeros((len(rows), count), scores.dtype)
    for rank in range(count):
        columns[:, rank] = best = scores.argmax(axis=1)
        values[:, rank] = scores[rows, best]
        scores[rows, best] = -1
    return columns, values
