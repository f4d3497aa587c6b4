"""Small examples worked out from the paper's definitions, and plain versions to compare with."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clustering import ClusteringError, Document, smallworld
from clustering.smallworld import TOPOLOGIES, Units, build_topology, kernel, kernels, node_distances, units_of
from clustering.smallworld.alignment import alignment, centred_alignment, same_category
from clustering.smallworld.experiment import run_experiment
from clustering.smallworld.topologies import basic_graph
from clustering.smallworld.units import STOP_WORDS

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
word_sets = st.lists(st.frozensets(st.sampled_from(["the", "of", *"pqrstuv"])), min_size=1, max_size=8)
TEXTS = ["the cat purrs", "the cat purrs loudly", "the dog barks", "dog barks loudly"]
TREES = ["basic-tree", "stop-word-tree", "optimal-tree"]


def node_words(units, topology):
    return [{units.words[word] for word in np.flatnonzero(row)} for row in topology.words.toarray()]


def links(topology):
    return {tuple(link): score for link, score in zip(topology.links.tolist(), topology.scores, strict=True)}


def test_the_basic_tree():
    units = units_of(TEXTS)
    tree = build_topology(units, "basic-tree")
    assert node_words(units, tree) == [{"the", "cat", "purrs"}, {"loudly"}, {"dog", "barks"}, {"loudly"}]
    assert links(tree) == pytest.approx({(1, 0): 3 / 4, (2, 0): 1 / 5, (3, 2): 2 / 6})
    assert node_distances(tree, "plain")[1].tolist() == [1, 0, 2, 3]
    assert node_distances(tree, "weighted")[1, 3] == pytest.approx(1 / 4 + 4 / 5 + 4 / 6)


def test_the_stop_word_node_keeps_topics_apart():
    units = units_of(TEXTS)
    tree = build_topology(units, "stop-word-tree")
    assert node_words(units, tree) == [{"cat", "purrs"}, {"loudly"}, {"dog", "barks"}, {"loudly"}, {"the"}]
    assert links(tree) == pytest.approx({(0, 4): 1 / 3, (1, 0): 3 / 4, (2, 4): 1 / 3, (3, 2): 2 / 4})


def test_words_in_over_80_percent_of_documents_are_stop_words():
    units = units_of(["said often x", "said often y", "said often z", "said often", "said by"])
    assert np.array(units.words)[units.stop_words()].tolist() == ["by", "said"]


def test_the_optimal_tree_places_the_best_fit_first():
    units = units_of(["the cat purrs loudly", "the cat", "fish"])
    assert links(build_topology(units, "optimal-tree")) == pytest.approx(
        {(1, 3): 1 / 2, (0, 1): 2 / 4, (2, 3): 0}
    )


def test_the_basic_graph():
    units = units_of(TEXTS)
    graph = basic_graph(units, threshold=0.3)
    assert node_words(units, graph) == [{"cat", "purrs"}, {"loudly"}, {"dog", "barks"}, set()]
    assert links(graph) == pytest.approx({(1, 0): 3 / 4, (3, 2): 2 / 4})
    assert node_distances(graph, "plain")[0].tolist() == [0, 1, 2, 2]  # apart: the longest path plus 1


def test_feature_and_node_distance():
    units = units_of(["p q", "q r"])
    tree = build_topology(units, "basic-tree")
    # p and q share a node and r is one link away, so x'Sx = 4, z'Sz = 3 and x'Sz = 3.
    assert kernel(units, tree, "plain", "feature")[0, 1] == pytest.approx(3 / 12**0.5)
    assert kernel(units, tree, "weighted", "node")[0, 1] == pytest.approx(1 / (1 + 2 / 3))


def test_paragraphs_are_the_nodes_and_documents_are_compared():
    units = units_of(["p q\n\nr s", "r s"], paragraphs=True)
    tree = build_topology(units, "basic-tree")
    assert list(links(tree)) == [(1, 0), (2, 1)]
    # The mean node distances are 1/2 within the first document and 3/2 between the two.
    assert kernel(units, tree, "plain", "node")[0, 1] == pytest.approx((1 / 2.5) / (1 / 1.5) ** 0.5)


def test_alignment():
    target = same_category([["a"], ["a", "b"], ["b"], ["c"]])
    assert target.tolist() == [[1, 1, 0, 0], [1, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 1]]
    assert [alignment(target, target), centred_alignment(target, target)] == pytest.approx([1, 1])
    assert alignment(np.ones((4, 4)), target) == pytest.approx(8 / (4 * 8**0.5))
    assert centred_alignment(np.ones((4, 4)), target) == 0


def jaccard(one, other):
    return len(one & other) / max(len(one | other), 1)


def plain_topology(sets, name, threshold=0.2):
    """Return each node's words and the links, by the paper's text."""
    every = set().union(*sets)
    stop = {w for w in every if w in STOP_WORDS or sum(w in unit for unit in sets) > 0.8 * len(sets)}
    if name == "basic-graph":
        words = [unit - stop - set().union(*sets[:i]) for i, unit in enumerate(sets)]
        scores = {(i, j): jaccard(unit, sets[j] | stop) for i, unit in enumerate(sets) for j in range(i)}
        return words, {link: score for link, score in scores.items() if score > threshold}
    words = {0: sets[0]} if name == "basic-tree" else {len(sets): stop}
    path, found = dict(words), {}
    pool = [unit for unit in range(len(sets)) if unit not in words]
    if name == "optimal-tree":
        pool.sort(key=lambda unit: sorted(sets[unit]))
    while pool:
        pairs = product(pool if name == "optimal-tree" else pool[:1], path)
        unit, parent = max(pairs, key=lambda pair: jaccard(sets[pair[0]], path[pair[1]]))
        found[unit, parent] = jaccard(sets[unit], path[parent])
        words[unit], path[unit] = sets[unit] - path[parent], sets[unit] | path[parent]
        pool.remove(unit)
    return [words[node] for node in sorted(words)], found


def plain_kernel(sets, words, found, paths, distance):
    far = np.where(np.eye(len(words)), 0, np.inf)
    for (i, j), score in found.items():
        far[i, j] = far[j, i] = 1 - score if paths == "weighted" else 1
    for via, i, j in product(range(len(words)), repeat=3):
        far[i, j] = min(far[i, j], far[i, via] + far[via, j])
    far[np.isinf(far)] = far[np.isfinite(far)].max() + 1
    if distance == "node":
        return 1 / (1 + far[: len(sets), : len(sets)])

    def similarity(one, other):
        pairs = [
            far[i, j] for i, a in enumerate(words) for j, b in enumerate(words) if one in a and other in b
        ]
        return 1 / (1 + sum(pairs) / len(pairs)) if pairs else 0

    raw = np.array([[sum(similarity(a, b) for a in x for b in z) for z in sets] for x in sets], float)
    lengths = np.sqrt(np.maximum(raw.diagonal(), 1e-12))
    return np.where(np.eye(len(sets)), 1, raw / np.outer(lengths, lengths))


@pytest.mark.parametrize("name", TOPOLOGIES)
@seeded
@given(
    sets=word_sets, paths=st.sampled_from(smallworld.PATHS), distance=st.sampled_from(smallworld.DISTANCES)
)
def test_the_fast_code_equals_the_plain_version(name, sets, paths, distance):
    units = Units.from_sets(sets)
    topology = basic_graph(units, 0.2) if name == "basic-graph" else build_topology(units, name)
    words, found = plain_topology(sets, name)
    assert node_words(units, topology) == words
    assert links(topology) == pytest.approx(found)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kernels, "WORDS_AT_ONCE", 4)
        fast = kernel(units, topology, paths, distance)
    assert fast == pytest.approx(plain_kernel(sets, words, found, paths, distance), abs=1e-5)


@pytest.mark.parametrize("name", TREES)
@seeded
@given(sets=word_sets)
def test_a_word_occurs_once_on_any_path_to_the_root(name, sets):
    units = Units.from_sets(sets)
    tree = build_topology(units, name)
    words, parent = node_words(units, tree), dict(tree.links.tolist())
    for node, unit in enumerate(sets):
        on_path = list(words[node])
        while node in parent:
            node = parent[node]
            on_path += words[node]
        assert len(on_path) == len(set(on_path))
        assert unit <= set(on_path)


@seeded
@given(sets=word_sets, data=st.data())
def test_the_optimal_tree_ignores_input_order(sets, data):
    def shape(sets):
        units = Units.from_sets(sets)
        tree = build_topology(units, "optimal-tree")
        names, words = [*map(sorted, sets), ["root"]], node_words(units, tree)
        return sorted((names[i], sorted(words[i]), names[j], score) for (i, j), score in links(tree).items())

    assert shape(sets) == shape(data.draw(st.permutations(sets)))


@pytest.mark.parametrize("threshold", [None, 0.4])
@seeded
@given(sets=word_sets)
def test_the_graph_is_the_same_however_many_units_are_compared_at_once(threshold, sets):
    units = Units.from_sets(sets)
    whole = links(basic_graph(units, threshold))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("clustering.smallworld.topologies.UNITS_AT_ONCE", 2)
        assert links(basic_graph(units, threshold)) == whole


def test_too_large_an_input_is_refused():
    with pytest.raises(ClusteringError, match="at most 5,000 documents, not 5,001"):
        units_of(["word"] * 5001)
    with pytest.raises(ClusteringError, match="at most 40,000 different words"):
        Units.from_sets([map(str, range(40_001))])


def test_the_experiment_has_every_row_and_repeats_itself():
    documents, categories = [Document(text) for text in TEXTS], [["cats"], ["cats"], ["dogs"], ["dogs"]]
    rows = run_experiment(documents, categories, samples=2)
    assert rows == run_experiment(documents, categories, samples=2)
    by_method = {row.method: row for row in rows}
    assert len(by_method) == 3 + 16 + 2
    assert (by_method["constant"].alignment, by_method["constant"].centred) == (round(0.5**0.5, 4), 0)
    assert by_method["cosine"].centred > 0.9
    with pytest.raises(ClusteringError, match="two categories"):
        run_experiment(documents, [["pets"]] * 4)
