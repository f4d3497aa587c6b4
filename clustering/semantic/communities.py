"""Parts of the neighbour graph with more links inside than chance would give them: modularity, two ways."""

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_matrix

from clustering.arrays import Floats, Ints, Sparse, argmax_of_runs, indicator, split_by, unit_rows
from clustering.semantic.graph import FEW_NODES, Graph
from clustering.semantic.neighbours import nearest, nearest_among

TREE_NEIGHBOURS = 8
STEADYING_ROUNDS = 3


def merge_tree(similarity: Floats) -> Floats:
    """Return scipy's table of average-linkage merges."""
    pairs = similarity[~np.tri(len(similarity), dtype=bool)]
    return linkage(np.maximum(1 - pairs, 0), "average")


def find_communities(graph: Graph, nodes: Ints, resolution: float) -> list[Ints]:
    """Part the nodes, the largest part first. A higher resolution gives more parts."""
    if graph.size > FEW_NODES:  # On few nodes, Louvain splits what a merge tree keeps whole.
        return [nodes[part] for part in split_by(louvain(graph.links[nodes][:, nodes], resolution))]
    blended = graph.blended[nodes]
    return [nodes[part] for part in cut_merge_tree(blended @ blended.T, resolution)]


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


def cut_merge_tree(similarity: Floats, resolution: float) -> list[Ints]:
    """Cut the merge tree where modularity is highest. It overwrites `similarity`."""
    size = len(similarity)
    if size < 2:
        return [np.arange(size)]
    merges = merge_tree(similarity)[:, :2].astype(int).tolist()
    np.fill_diagonal(similarity, -1)
    neighbours, weights = nearest(similarity, min(TREE_NEIGHBOURS, 1 + size // 4))
    weights = np.maximum(weights, 1e-6)
    weights /= weights.sum()
    degree = ((weights.sum(axis=1) + np.bincount(neighbours.ravel(), weights.ravel(), size)) / 2).tolist()

    # An edge lies inside a group from the merge that first joins its ends.
    joined_at = np.zeros((size, size), np.int32)
    members = [[node] for node in range(size)]
    for left, right in merges:
        members.append(members[left] + members[right])
    place = np.argsort(members[-1])
    starts = place.tolist()
    for index, (left, right) in enumerate(merges):
        start, middle = starts[left], starts[right]
        joined_at[start:middle, middle : middle + len(members[right])] = index
        starts.append(start)
    ends = place[:, None], place[neighbours]
    gained = np.bincount(
        joined_at[np.minimum(*ends), np.maximum(*ends)].ravel(), weights.ravel(), size
    ).tolist()

    inside = [0.0] * size
    best = [(-resolution * share**2, [node]) for node, share in enumerate(degree)]
    for index, (left, right) in enumerate(merges):
        inside.append(inside[left] + inside[right] + gained[index])
        degree.append(degree[left] + degree[right])
        whole = (inside[-1] - resolution * degree[-1] ** 2, [size + index])
        apart = (best[left][0] + best[right][0], best[left][1] + best[right][1])
        best.append(whole if whole[0] > apart[0] else apart)
    parts = [np.array(sorted(members[part])) for part in best[-1][1]]
    return sorted(parts, key=lambda part: (-len(part), part[0]))
