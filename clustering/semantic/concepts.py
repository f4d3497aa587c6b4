"""The top-level groups: the senses of a query, or the subjects of a collection."""

from typing import NamedTuple

import numpy as np

from clustering.arrays import Floats, Ints, distinct, split_by
from clustering.semantic.communities import merge_tree, roots
from clustering.semantic.graph import BLENDED, Graph
from clustering.semantic.seeds import Seeds

# The similarity at which the senses of a search part.
SEARCH_CUT = 0.44
# Centred vectors have a scale of their own in each list, so there the cut follows the neighbours' nearness.
NEARNESS, CUT_AT_NEARNESS = (0.2, 0.45), (0.09, 0.38)
FIRST_TWO = 0.65
EASE = 0.4
# An encoder finds more alike, also in small groups that are not.
DEEP_SCALE, DEEP_EASE = 1.1, 0.52
SETTLING_ROUNDS = 2


class Cut(NamedTuple):
    similarity: float
    ease: float
    """The share by which it is lower for a group of all results, since a main sense is a loose one."""


def choose_cut(graph: Graph) -> Cut:
    # The neighbours that a very short list lacks count as unrelated. Tiny subjects show in the first two.
    near = graph.neighbourhood.nearness
    of_all, of_two = (near[:, :count].sum() / (count * graph.size) for count in (BLENDED, 2))
    nearness = max(of_all, FIRST_TWO * of_two)
    own = np.interp(nearness, NEARNESS, CUT_AT_NEARNESS)
    centring = graph.space.points.centring
    cut = float((1 - centring) * SEARCH_CUT + centring * own)
    return Cut(cut, EASE) if graph.space.meaning.texts is None else Cut(cut * DEEP_SCALE, DEEP_EASE)


def find_concepts(seeds: Seeds, cut: Cut) -> list[Ints]:
    """Merge seeds by average linkage, as far as the cut allows. The largest group comes first."""
    size = len(seeds.similarity)
    if size < 2:
        return split_by(seeds.seed)
    merges = merge_tree(seeds.similarity)
    holds = 1 - merges[:, 2] > cut.similarity * (1 - cut.ease * merges[:, 3] / len(seeds.seed))
    root = roots(merges[:, :2].astype(int).tolist(), holds.tolist(), size)
    group = distinct(root).searchsorted(root)
    return split_by(settled(seeds.similarity, group, cut.similarity)[seeds.seed])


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
