"""The top-level groups: the senses of a query, or the subjects of a collection.

Groups grow from seeds. In a short list each result is a seed, and the longer the list, the larger the
communities that take their place.
"""

from dataclasses import dataclass

import numpy as np

from clustering.arrays import Floats, Ints, split_by
from clustering.semantic.communities import louvain, merge_tree, steadied
from clustering.semantic.graph import FEW_NODES, Graph, link_matrix
from clustering.semantic.neighbours import nearest

# Louvain's resolution falls to this at LONG_LIST nodes, from one that leaves nearly every node alone.
SEED_RESOLUTION, LONG_LIST, SEED_POWER = 0.7, 1000, 2.5
MAX_SEEDS = 2_000
BLENDED, PULL = 8, 0.5
# The similarity at this quantile is taken for what unrelated results have, and counts as 0.
UNRELATED_QUANTILE = 0.1

# The similarity at which senses part. Centred vectors have a scale of their own in each list.
SEARCH_CUT = 0.44
WEAK, STRONG = 0.2, 0.45
WEAK_CUT, STRONG_CUT = 0.09, 0.42
SETTLING_ROUNDS = 2
EASE = 0.4


@dataclass(frozen=True)
class Seeds:
    seed: Ints
    """Each node's seed."""
    similarity: Floats
    """Shape (seeds, seeds), where unrelated ones have about 0."""


def find_seeds(graph: Graph) -> Seeds:
    seed, means = np.arange(graph.size), graph.blended
    if graph.size > FEW_NODES:
        resolution = SEED_RESOLUTION * max(LONG_LIST / graph.size, 1) ** SEED_POWER
        seed = steadied(graph, louvain(graph, seed, resolution), MAX_SEEDS)
        means = graph.means(sorted(split_by(seed), key=lambda nodes: seed[nodes[0]]))
    # Large seeds hardly move.
    pull = PULL / np.bincount(seed)[:, None]
    return Seeds(seed, above_unrelated(blend_again(means @ means.T, BLENDED, pull)))


def blend_again(similarity: Floats, count: int, pull: Floats | float) -> Floats:
    """Blend each seed with its `count` nearest others, which the first blend has brought out."""
    size, own = len(similarity), similarity.diagonal().copy()
    others = np.where(np.eye(size, dtype=bool), -1, similarity)
    neighbours, nearness = nearest(others, min(count, 1 + size // 8))
    blend = link_matrix(neighbours, pull * np.maximum(nearness, 0) ** 2, size)
    similarity = similarity + blend @ similarity
    similarity += (blend @ similarity.T).T
    scale = np.sqrt(np.maximum(own, 0) / np.maximum(similarity.diagonal(), 1e-9))
    similarity *= np.outer(scale, scale)
    return similarity


def above_unrelated(similarity: Floats) -> Floats:
    step = 1 + len(similarity) // 100
    pairs = np.sort(similarity[::step, ::step], axis=None)
    unrelated = min(max(float(pairs[int(UNRELATED_QUANTILE * len(pairs))]), 0), 0.5)
    # A handful of results on one subject has no unrelated pair.
    unrelated *= min(len(similarity) / 30, 1)
    return (similarity - unrelated) / (1 - unrelated)


def usual_cut(graph: Graph) -> float:
    """Where results have no close neighbours, their subjects are broad, and hold together more loosely."""
    closeness = graph.nearness[:, :7].mean()
    centring = graph.space.points.centring
    return float(
        (1 - centring) * SEARCH_CUT + centring * np.interp(closeness, [WEAK, STRONG], [WEAK_CUT, STRONG_CUT])
    )


def find_concepts(seeds: Seeds, cut: float) -> list[Ints]:
    """Merge groups for as long as their mean similarity exceeds `cut`. The largest comes first."""
    if len(seeds.similarity) < 2:
        return split_by(seeds.seed)
    size = len(seeds.similarity)
    merges = merge_tree(seeds.similarity)
    # The main sense of a query has many facets, and is looser than the others.
    holds = 1 - merges[:, 2] > cut * (1 - EASE * merges[:, 3] / len(seeds.seed))
    group = np.arange(2 * size - 1)
    for index in reversed(range(size - 1)):
        if holds[index] or group[size + index] != size + index:
            group[merges[index, :2].astype(int)] = group[size + index]
    group = np.unique(group[:size], return_inverse=True)[1]
    return split_by(settled(seeds.similarity, group, cut)[seeds.seed])


def settled(similarity: Floats, group: Ints, cut: float) -> Ints:
    """A merge is never undone, so let each seed move to the group that it has the most in common with."""
    excess = similarity - cut
    np.fill_diagonal(excess, 0)
    for _ in range(SETTLING_ROUNDS):
        members = np.eye(group.max() + 1, dtype=excess.dtype)[group]
        others = members.sum(axis=0) - members
        gain = excess @ members / np.sqrt(np.maximum(others, 1))
        group = np.where(gain.max(axis=1) > 0, gain.argmax(axis=1), group)
    return group
