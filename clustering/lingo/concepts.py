"""Abstract concept discovery: the SVD of the term-document matrix A, cut by the Frobenius rule."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components

from clustering.arrays import Floats, Sparse

TOLERANCE = 1e-9
BLOCK_CELLS = 4_000_000


@dataclass(frozen=True)
class Concepts:
    documents: Sparse
    mixtures: Floats
    """Shape (documents, k): V_k Σ_k⁻¹, which makes each concept a sum of documents."""
    retained_norm: Floats
    """‖A_k‖ / ‖A‖ for k = 1 up to the rank of A."""

    def vectors(self, other_rows: int = 0) -> Iterator[Floats]:
        """Yield the paper's U_k, shape (terms, k), some columns at a time: whole, it can take gigabytes.

        `other_rows` is the height of any matrix that the caller makes of those columns.
        """
        width = max(1, BLOCK_CELLS // max(self.documents.shape[1], other_rows))
        for start in range(0, self.mixtures.shape[1], width):
            yield self.documents.T @ self.mixtures[:, start : start + width]


def find_concepts(documents: Sparse, threshold: float) -> Concepts:
    """Keep the fewest concepts that retain `threshold` of the norm (section 3.3, not lines 17-18)."""
    squares, right_vectors = decompose(documents)
    if not len(squares):
        return Concepts(documents, np.zeros((documents.shape[0], 0)), squares)
    retained = np.sqrt(np.cumsum(squares) / squares.sum())
    last = min(int(np.searchsorted(retained, threshold - TOLERANCE)), len(squares) - 1)
    # Concepts of equal weight have no order, so a cut between them would be arbitrary.
    k = np.count_nonzero(squares >= squares[last] - TOLERANCE)
    return Concepts(documents, right_vectors[:, :k] / np.sqrt(squares[:k]), retained)


def decompose(documents: Sparse) -> tuple[Floats, Floats]:
    """Return A's squared singular values above 0, descending, and its right singular vectors.

    They are the eigenpairs of AᵀA, which is far smaller than A. Groups of documents that share no term
    are solved apart, as a solver may otherwise blend unrelated topics of equal weight.
    """
    gram = documents @ documents.T
    count, group_of = connected_components(gram, directed=False)
    dense = gram.toarray()
    del gram  # it is larger than the dense form when most documents share a term
    squares, vectors = np.zeros(len(dense)), np.zeros_like(dense)
    for group in range(count):
        members = np.flatnonzero(group_of == group)
        block = np.ix_(members, members)
        squares[members], vectors[block] = np.linalg.eigh(dense[block])
    order = np.argsort(-squares.round(9), kind="stable")[: np.count_nonzero(squares > TOLERANCE)]
    return squares[order], vectors[:, order]
