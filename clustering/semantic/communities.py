"""Parts of the neighbour graph with more links inside than chance would give them: modularity, two ways."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_matrix

from clustering.arrays import (
    Floats,
    Ints,
    Sparse,
    argmax_of_runs,
    indicator,
    runs,
    sizes_of,
    split_by,
    unit_rows,
)
from clustering.semantic.graph import FEW_NODES, Graph
from clustering.semantic.neighbours import nearest, nearest_among

TREE_NEIGHBOURS = 8
STEADYING_ROUNDS = 3
# Within groups a link this strong counts twice. Only two results that are each other's neighbours reach it.
STRONG_LINK = 1
WITHIN_RESOLUTION = 1.05
UNLINKED = -2  # below any cosine

Merges = list[list[int]]
"""The two parts that each merge joins. A merge's own number follows those of the leaves."""


def merge_tree(similarity: Floats) -> Floats:
    """Return scipy's table of average-linkage merges."""
    pairs = similarity[~np.tri(len(similarity), dtype=bool)]
    return linkage(np.maximum(1 - pairs, 0), "average")


def find_communities(graph: Graph, groups: list[Ints], resolutions: Sequence[float]) -> list[list[Ints]]:
    """Part each group of nodes, the largest part first. A higher resolution gives more parts.

    The groups are laid side by side with no links between them, so that one run serves all.
    """
    if not groups:
        return []
    nodes, sizes = np.concatenate(groups), sizes_of(groups)
    # On few nodes, Louvain splits what a merge tree keeps whole.
    method = louvain_within if graph.size > FEW_NODES else cut_merge_tree
    parts = runs(method(graph, nodes, np.arange(len(groups)).repeat(sizes), np.array(resolutions)), sizes)
    return [[group[each] for each in split_by(part)] for group, part in zip(groups, parts, strict=True)]


def louvain_within(graph: Graph, nodes: Ints, group: Ints, resolutions: Floats) -> Ints:
    """Return each node's community. A group's share of all weight is its share of the resolution."""
    links = graph.links[nodes][:, nodes]
    own = group.repeat(np.diff(links.indptr))
    weights = np.where(links.data >= STRONG_LINK, 2, 1) * links.data * (own == group[links.indices])
    links.data = weights * (resolutions / np.maximum(np.bincount(own, weights, len(resolutions)), 1e-9))[own]
    links.eliminate_zeros()
    return louvain(links, WITHIN_RESOLUTION * resolutions.sum())


def louvain(links: Sparse, resolution: float) -> Ints:
    """Return each node's community, by Blondel and others (2008)."""
    from sknetwork.clustering import Louvain  # It takes long to import, and short lists never need it.

    if not links.nnz:
        return np.arange(links.shape[0])
    method = Louvain(resolution, "newman", return_probs=False, return_aggregate=False)
    # With float32 weights, scikit-network counts the whole part of each twice, which favours strong links.
    communities: Ints = method.fit(csr_matrix(links)).labels_
    return communities


def steadied(graph: Graph, community: Ints, most: int) -> Ints:
    """Even out the chance in Louvain: nodes move to the nearest centre, then to their neighbours."""
    for _ in range(STEADYING_ROUNDS):
        centres = unit_rows(graph.means(split_by(community)[:most]))
        community = nearest_among(graph.blended, centres, 1)[0][:, 0]
    for _ in range(STEADYING_ROUNDS):
        pull = graph.links @ indicator(split_by(community), graph.size).T
        pull.sort_indices()  # A tie goes to the larger community.
        community = pull.indices[argmax_of_runs(pull.data, pull.indptr)]
    return np.unique(community, return_inverse=True)[1]


def cut_merge_tree(graph: Graph, nodes: Ints, group: Ints, resolutions: Floats) -> Ints:
    """Return each node's community: its group's merge tree is cut where modularity is highest."""
    size, blended = len(nodes), graph.blended[nodes]
    if size == len(resolutions):
        return group
    similarity = np.where(group == group[:, None], blended @ blended.T, np.float32(UNLINKED))
    merges = merge_tree(similarity)[:, :2].astype(int).tolist()
    np.fill_diagonal(similarity, -1)
    sizes = np.bincount(group)
    counts = np.minimum(TREE_NEIGHBOURS, 1 + sizes // 4) * (sizes > 1)
    neighbours, weights = nearest(similarity, counts.max())
    weights = np.maximum(weights, 1e-6) * (np.arange(counts.max()) < counts[group, None])
    weights /= np.maximum(np.bincount(group, weights.sum(axis=1)), 1e-9)[group, None]
    degree = ((weights.sum(axis=1) + np.bincount(neighbours.ravel(), weights.ravel(), size)) / 2).tolist()
    gained = np.bincount(joining_merges(merges, neighbours).ravel(), weights.ravel(), size).tolist()

    within = merges[: size - len(resolutions)]  # The last merges join the groups.
    inside, resolution, holds = [0.0] * size, resolutions[group].tolist(), []
    best = [-each * share**2 for each, share in zip(resolution, degree, strict=True)]
    for (left, right), gain in zip(within, gained, strict=False):
        inside.append(inside[left] + inside[right] + gain)
        degree.append(degree[left] + degree[right])
        resolution.append(resolution[left])
        whole, apart = inside[-1] - resolution[-1] * degree[-1] ** 2, best[left] + best[right]
        holds.append(whole > apart)
        best.append(max(whole, apart))
    return roots(within, holds, size)


def joining_merges(merges: Merges, neighbours: Ints) -> Ints:
    """Return for each node and each of its neighbours the merge that first joins them."""
    size = len(neighbours)
    members = [[node] for node in range(size)]
    for left, right in merges:
        members.append(members[left] + members[right])
    # In the order of the tree's leaves, a merge joins two runs that lie side by side.
    place = np.argsort(members[-1])
    starts, joined_at = place.tolist(), np.zeros((size, size), np.int32)
    for index, (left, right) in enumerate(merges):
        start, middle = starts[left], starts[right]
        joined_at[start:middle, middle : middle + len(members[right])] = index
        starts.append(start)
    ends = place[:, None], place[neighbours]
    return joined_at[np.minimum(*ends), np.maximum(*ends)]


def roots(merges: Merges, holds: Sequence[bool], size: int) -> Ints:
    """Return for each of `size` leaves the highest merge above it that holds, or else the leaf itself."""
    root = list(range(size + len(merges)))
    for merge, (left, right) in reversed(list(enumerate(merges, size))):
        if holds[merge - size] or root[merge] != merge:
            root[left] = root[right] = root[merge]
    return np.array(root[:size])
