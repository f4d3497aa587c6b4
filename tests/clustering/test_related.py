import pytest

from clustering import ClusteringError, Document, cluster, outline, related_terms, similar_documents

TITLES = [
    "Jaguar cars for sale at your dealer",
    "Jaguar habitat in the rainforest",
    "Used Jaguar cars from a local dealer",
    "Rainforest prey of the jaguar",
    "Jaguar cars with a diesel engine",
    "Jaguar diesel engine repair",
    "Jaguar prey and habitat loss",
    "Jaguar",
]
DOCUMENTS = [Document(title) for title in TITLES]


def test_similar_results_share_a_subject():
    assert set(similar_documents(DOCUMENTS, 1, query="jaguar", count=2)) == {3, 6}
    assert similar_documents(DOCUMENTS, 0, query="jaguar")[0] == 2
    assert similar_documents(DOCUMENTS, 7, query="jaguar") == []


def test_related_terms_narrow_the_selection():
    terms = " ".join(related_terms(DOCUMENTS, [1, 3, 6], query="jaguar"))
    assert all(word in terms for word in ["Rainforest", "Habitat", "Prey"])
    assert "Diesel" not in terms
    assert "Diesel" in " ".join(related_terms(DOCUMENTS, query="jaguar"))


def test_the_outline_has_a_node_for_each_result_with_the_words_it_adds():
    nodes = outline(DOCUMENTS, query="jaguar", topology="optimal-tree")
    by_position = {node.position: node for node in nodes}
    assert set(by_position) == {None, *range(len(DOCUMENTS))}
    assert sum(len(node.links) for node in nodes) == len(DOCUMENTS)
    repair = by_position[5]
    assert repair.words == ["repair"]
    assert nodes[repair.links[0][0]].position == 4


@pytest.mark.parametrize("titles", [[], [""], ["the", "of"], ["fox"], ["fox", "fox"], ["fox", "tea"]])
def test_degenerate_input_is_no_error(titles):
    documents = [Document(title) for title in titles]
    assert related_terms(documents) == []
    assert len(outline(documents, topology="basic-graph")) == len(titles)
    assert all(p not in similar_documents(documents, p) for p in range(len(titles)))


def test_an_unknown_topology_gets_a_clear_error():
    with pytest.raises(ClusteringError, match="topology must be one of basic-tree"):
        cluster(DOCUMENTS, algorithm="small-world", topology="ring")
