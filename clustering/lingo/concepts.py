"""Abstract concept discovery: the SVD of the term-document matrix A, cut by the Frobenius rule."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components

from clustering.arrays import Floats, Sparse

TOLERANCE = 1e-9


@dataclass(frozen=True)
class Concepts:
    vectors: Floats
    """Shape (terms, k): the first k left singular vectors, the paper's U_k."""
    retained_norm: Floats
    """‖A_k‖ / ‖A‖ for k = 1 up to the rank of A."""


def find_concepts(documents: Sparse, threshold: float) -> Concepts:
    """Keep the fewest concepts that retain `threshold` of the norm (section 3.3, not lines 17-18)."""
    squares, right_vectors = decompose(documents)
    if not len(squares):
        return Concepts(np.zeros((documents.shape[1], 0)), squares)
    retained = np.sqrt(np.cumsum(squares) / squares.sum())
    last = min(int(np.searchsorted(retained, threshold - TOLERANCE)), len(squares) - 1)
    # Concepts of equal weight have no order, so a cut between them would be arbitrary.
    k = np.count_nonzero(squares >= squares[last] - TOLERANCE)
    return Concepts(documents.T @ (right_vectors[:, :k] / np.sqrt(squares[:k])), retained)


def decompose(documents: Sparse) -> tuple[Floats, Floats]:
    """Return A's squared singular values above 0, descending, and its right singular vectors.

    They are the eigenpairs of AᵀA, which is far smaller than A. Groups of documents that share no term
    are solved apart, as a solver may otherwise blend unrelated topics of equal weight.
    """
    gram = documents @ documents.T
    count, group_of = connected_components(gram, directed=False)
    dense = gram.toarray()
    squares, vectors = np.zeros(len(dense)), np.zeros_like(dense)
    for group in range(count):
        members = np.flatnonzero(group_of == group)
        block = np.ix_(members, members)
        squares[members], vectors[block] = np.linalg.eigh(dense[block])
    order = np.argsort(-squares.round(9), kind="stable")[: np.count_nonzero(squares > TOLERANCE)]
    return squares[order], vectors[:, order]
