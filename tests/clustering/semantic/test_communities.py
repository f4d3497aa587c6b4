"""Several groups are parted in one run, and none may notice the others."""

import numpy as np
import pytest

from clustering import Document, Options, semantic
from clustering.semantic.communities import find_communities
from clustering.semantic.graph import FEW_NODES, build_graph
from clustering.semantic.space import build_space
from searchui.documents.labelled.judgments import read_sample


def graph_of(documents):
    corpus, positions, meaning = semantic.read(documents, "", Options())
    return build_graph(build_space(corpus, Options(), meaning)), positions


def as_lists(parted):
    return [[part.tolist() for part in parts] for parts in parted]


@pytest.mark.parametrize("seed", range(3))
def test_groups_of_a_short_list_get_the_parts_that_each_would_get_alone(seed):
    graph, _ = graph_of(read_sample()[seed].documents)
    nodes = np.random.default_rng(seed).permutation(graph.size)
    groups = [np.sort(group) for group in (nodes[:1], nodes[1:3], nodes[3:14], nodes[10:])]
    resolutions = [1, 0.2, 0.5, 2]
    alone = [
        find_communities(graph, [group], [each])[0] for group, each in zip(groups, resolutions, strict=True)
    ]
    assert graph.size <= FEW_NODES
    assert len(alone[-1]) > 1
    assert as_lists(find_communities(graph, groups, resolutions)) == as_lists(alone)


def test_each_group_of_a_long_list_is_parted_at_its_own_resolution():
    subjects = ["red fox den", "oak tree bark", "jazz piano solo", "steel bridge span"]
    documents = [Document(subjects[n % 4], f"w{n}x w{n + 4}x") for n in range(400)]
    graph, positions = graph_of(documents)
    subject = positions[graph.documents] % 4
    groups = [np.flatnonzero(subject < 2), np.flatnonzero(subject >= 2), np.array([0])]
    coarse, fine, lone = find_communities(graph, groups, [0.05, 30, 1])
    assert graph.size > FEW_NODES
    assert sorted(set(subject[part]) for part in coarse) in ([{0}, {1}], [{1}, {0}])
    assert len(fine) > 10
    assert as_lists([lone]) == [[[0]]]
