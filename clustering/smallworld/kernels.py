"""From a topology to the distances of nodes and words, and the similarity of documents (section 4)."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from clustering.arrays import Floats, Sparse
from clustering.smallworld.topologies import Topology
from clustering.smallworld.units import Units

WORDS_AT_ONCE = 512


def node_distances(topology: Topology, paths: str) -> Floats:
    """Return the shortest paths. A link's length is 1, or 1 - score if `paths` is "weighted".

    The paper leaves open the distance of unconnected nodes. We take the longest path plus 1.
    """
    # scipy would read a length of 0, between identical units, as no link.
    lengths = np.maximum(1 - topology.scores, 1e-12) if paths == "weighted" else np.ones(len(topology.scores))
    graph = csr_array((lengths, topology.links.T.astype(np.int32)), shape=(topology.size, topology.size))
    distances = shortest_path(graph, method="D", directed=False).astype(np.float32)
    apart = np.isinf(distances)
    distances[apart] = np.max(distances, where=~apart, initial=0) + 1
    return distances


def averaging(matrix: Sparse) -> Sparse:
    """Scale rows of ones so that each sums to 1."""
    counts = np.diff(matrix.indptr)
    shares = (1 / counts.repeat(counts)).astype(np.float32)
    return csr_array((shares, matrix.indices, matrix.indptr), shape=matrix.shape)


def word_similarity(nodes_of: Sparse, distances: Floats, words: slice) -> Floats:
    """Return these columns of S = 1 / (1 + M D Mᵀ), where M averages over the nodes that hold a word."""
    mean_distances = nodes_of @ (nodes_of[words] @ distances).T
    similarity: Floats = 1 / (1 + mean_distances)
    return similarity


def feature_kernel(units: Units, topology: Topology, distances: Floats) -> Floats:
    """Equation 2, x'Sz. S is too large to hold, so it is made a few columns at a time."""
    holders = topology.words.T.tocsr()
    placed = np.flatnonzero(np.diff(holders.indptr))  # A graph has no node for the stop words.
    nodes_of, documents = averaging(holders[placed]), units.documents()[:, placed]
    by_word = documents.T.tocsr()
    products = np.zeros((documents.shape[0], documents.shape[0]))
    for start in range(0, len(placed), WORDS_AT_ONCE):
        words = slice(start, start + WORDS_AT_ONCE)
        products += by_word[words].T @ (documents @ word_similarity(nodes_of, distances, words)).T
    return products


def node_kernel(units: Units, distances: Floats) -> Floats:
    """Compare documents by the mean distance of their nodes."""
    count, nodes_of = len(units.document), averaging(units.membership())
    similarity: Floats = 1 / (1 + nodes_of @ (nodes_of @ distances[:count, :count]).T)
    return similarity


def kernel(units: Units, topology: Topology, paths: str, distance: str) -> Floats:
    """Return shape (documents, documents), scaled to a unit diagonal so that length does not count."""
    distances = node_distances(topology, paths)
    is_feature = distance == "feature"
    return unit_diagonal(
        feature_kernel(units, topology, distances) if is_feature else node_kernel(units, distances)
    )


def unit_diagonal(products: Floats) -> Floats:
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-12))
    scaled: Floats = products / lengths / lengths[:, None]
    np.fill_diagonal(scaled, 1)
    return scaled
