"""Groups of nodes: the senses of a query, and the facets of a sense."""

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from clustering.arrays import Floats, Ints
from clustering.semantic.graph import nearest

FACET_NEIGHBOURS = 8


def merge_tree(similarity: Floats) -> Floats:
    """Return scipy's table of average-linkage merges."""
    return linkage(np.maximum(1 - squareform(similarity, checks=False), 0), "average")


def find_senses(similarity: Floats, cut: float) -> list[Ints]:
    """Merge groups for as long as their mean similarity exceeds `cut`."""
    size = len(similarity)
    groups = {node: [node] for node in range(size)}
    for index, (left, right, distance, _) in enumerate(merge_tree(similarity).tolist(), size):
        if 1 - distance <= cut:
            break
        groups[index] = groups.pop(int(left)) + groups.pop(int(right))
    return largest_first(list(groups.values()))


def find_facets(similarity: Floats, nodes: Ints, resolution: float) -> list[Ints]:
    """Cut a group's merge tree where the modularity of its neighbour graph is highest, but at least once.

    A fixed cut cannot do this: everything in a sense is alike, by an amount that varies.
    """
    size = len(nodes)
    among = similarity[nodes].take(nodes, axis=1)
    merges = merge_tree(among)[:, :2].astype(int).tolist()
    np.fill_diagonal(among, -1)
    neighbours, weights = nearest(among, min(FACET_NEIGHBOURS, 1 + size // 4))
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
        best.append(whole if whole[0] > apart[0] and index < size - 2 else apart)
    return [nodes[group] for group in largest_first([members[part] for part in best[-1][1]])]


def largest_first(groups: list[list[int]]) -> list[Ints]:
    return [np.array(sorted(group)) for group in sorted(groups, key=lambda group: (-len(group), min(group)))]
