import pytest

from clustering import ALGORITHMS, Document, cluster
from clustering.explanation import explain
from searchui.documents.labelled.judgments import read_sample
from tests.clustering.test_lingo import TITLES


def test_lingo_shows_the_papers_example_from_inside():
    documents = [Document(title) for title in TITLES]
    inside = explain(
        documents, algorithm="lingo", candidate_label_threshold=1, snippet_assignment_threshold=0.6
    )
    assert inside.curve.values == pytest.approx([0.620, 0.856, 0.959, 1], abs=0.001)
    assert inside.curve.chosen == 4
    assert [word for word, _ in inside.concepts[1].terms] == ["information", "retrieval"]
    assert [(c.candidates[0].label, c.candidates[0].verdict) for c in inside.concepts] == [
        ("Singular Value", "chosen"),
        ("Information Retrieval", "chosen"),
        ("Computations", "chosen"),
        ("Retrieval", "pruned: its cosine to “Information Retrieval” is 0.83"),
    ]
    assert inside.strengths["Information Retrieval"] == pytest.approx([1, 1, 0.56], abs=0.001)


@pytest.mark.parametrize("algorithm", ["lingo", "semantic-lingo", "small-world"])
def test_the_chosen_labels_are_the_folders(algorithm):
    for each in read_sample():
        inside = explain(each.documents, query=each.query, algorithm=algorithm)
        chosen = {c.label for concept in inside.concepts for c in concept.candidates if c.verdict == "chosen"}
        folders = cluster(each.documents, query=each.query, algorithm=algorithm).clusters
        assert chosen == {phrase for folder in folders for phrase in folder.label.split(", ")}, each.query


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("titles", [[], [""], ["the", "of"], ["same text"] * 3])
def test_degenerate_input_is_no_error(algorithm, titles):
    documents = [Document(title) for title in titles]
    folders = cluster(documents, algorithm=algorithm).clusters
    assert list(explain(documents, algorithm=algorithm).strengths) == [folder.label for folder in folders]
