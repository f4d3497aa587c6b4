"""What groups grow from: single results in a short list, and ever larger communities in a longer one."""

from dataclasses import dataclass

import numpy as np

from clustering.arrays import Floats, Ints, split_by
from clustering.semantic.communities import louvain, steadied
from clustering.semantic.graph import FEW_NODES, Graph, link_matrix
from clustering.semantic.neighbours import nearest

# Louvain's resolution falls to this at LONG_LIST nodes, from one that leaves most nodes alone.
RESOLUTION, LONG_LIST, FALL = 0.7, 1_000, 2.5
MAX_SEEDS = 2_000
BLENDED_AGAIN, PULL_AGAIN = 8, 0.5
# The similarity at this quantile is taken for what unrelated results have, and counts as 0.
UNRELATED_QUANTILE = 0.1


@dataclass(frozen=True)
class Seeds:
    seed: Ints
    """Each node's seed."""
    similarity: Floats
    """Shape (seeds, seeds), where unrelated ones have about 0."""


def find_seeds(graph: Graph) -> Seeds:
    seed: Ints = np.arange(graph.size)
    means = graph.blended
    if graph.size > FEW_NODES:
        resolution = RESOLUTION * max(LONG_LIST / graph.size, 1) ** FALL
        seed = steadied(graph, louvain(graph.links, resolution), MAX_SEEDS)
        means = graph.means(sorted(split_by(seed), key=lambda nodes: seed[nodes[0]]))
    return seeds_of(seed, means @ means.T)


def seeds_of(seed: Ints, similarity: Floats) -> Seeds:
    """Blend once more, with the neighbours that the first blend has brought out. Large seeds hardly move."""
    similarity = blend(similarity, BLENDED_AGAIN, PULL_AGAIN / np.bincount(seed)[:, None])
    step = 1 + len(similarity) // 100
    pairs = np.sort(similarity[::step, ::step], axis=None)
    unrelated = min(max(float(pairs[int(UNRELATED_QUANTILE * len(pairs))]), 0), 0.5)
    # A handful of results on one subject has no unrelated pair.
    unrelated *= min(len(similarity) / 30, 1)
    return Seeds(seed, (similarity - unrelated) / (1 - unrelated))


def blend(similarity: Floats, count: int, pull: Floats | float) -> Floats:
    """Return the similarities after each has moved towards its `count` nearest others."""
    size, own = len(similarity), similarity.diagonal().copy()
    others = np.where(np.eye(size, dtype=bool), -1, similarity)
    neighbours, nearness = nearest(others, min(count, 1 + size // 8))
    moves = link_matrix(neighbours, pull * np.maximum(nearness, 0) ** 2, size)
    similarity = similarity + moves @ similarity
    similarity += (moves @ similarity.T).T
    scale = np.sqrt(np.maximum(own, 0) / np.maximum(similarity.diagonal(), 1e-9))
    similarity *= np.outer(scale, scale)
    return similarity
