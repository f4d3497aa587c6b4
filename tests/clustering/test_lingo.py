"""Section 4 of the Lingo paper, and the promises of each step."""

import numpy as np
import pytest

from clustering import Document, Options, cluster
from clustering.lingo.concepts import find_concepts
from clustering.lingo.labels import find_candidates
from clustering.lingo.matrix import build_matrix
from clustering.text.corpus import preprocess

TITLES = [
    "Large Scale Singular Value Computations",
    "Software for the Sparse Singular Value Decomposition",
    "Introduction to Modern Information Retrieval",
    "Linear Algebra for Intelligent Information Retrieval",
    "Matrix Computations",
    "Singular Value Analysis of Cryptograms",
    "Automatic Information Organization",
]
TERMS = ["information", "singular", "value", "computations", "retrieval"]


def lingo(titles, **options):
    return cluster([Document(title, "") for title in titles], algorithm="lingo", **options)


def columns(corpus, words):
    known = list(map(corpus.vocabulary.word, corpus.vocabulary.term_form))
    return [known.index(word) for word in words]


@pytest.fixture
def corpus():
    return preprocess([(title, "") for title in TITLES], "", Options())


def test_the_papers_term_document_matrix(corpus):
    matrix = build_matrix(corpus, Options())
    assert sorted(np.flatnonzero(matrix.idf)) == sorted(columns(corpus, TERMS))
    expected = [
        [0, 0, 0.56, 0.56, 0, 0, 1],
        [0.49, 0.71, 0, 0, 0, 0.71, 0],
        [0.49, 0.71, 0, 0, 0, 0.71, 0],
        [0.72, 0, 0, 0, 1, 0, 0],
        [0, 0, 0.83, 0.83, 0, 0, 0],
    ]
    assert matrix.documents.toarray().T[columns(corpus, TERMS)] == pytest.approx(
        np.array(expected), abs=0.006
    )


def test_the_papers_singular_vectors_and_norm_ratios(corpus):
    concepts = find_concepts(build_matrix(corpus, Options()).documents, 1.0)
    assert concepts.retained_norm == pytest.approx([0.620, 0.856, 0.959, 1], abs=0.001)
    expected = [
        [0, 0.75, 0, 0.66],
        [0.65, 0, 0.28, 0],
        [0.65, 0, 0.28, 0],
        [0.39, 0, 0.92, 0],
        [0, 0.66, 0, 0.75],
    ]
    [vectors] = concepts.vectors()
    assert np.abs(vectors[columns(corpus, TERMS)]) == pytest.approx(np.array(expected), abs=0.006)


def test_the_papers_phrase_and_match_matrices(corpus):
    matrix = build_matrix(corpus, Options())
    candidates = find_candidates(corpus, matrix, Options())
    phrases = [tuple(row[row >= 0]) for row in candidates.phrases.terms(candidates.chosen, corpus.terms)]
    names = ["singular value", "information retrieval", *TERMS]
    assert len(phrases) == len(names)
    vectors = candidates.vectors.toarray()[[phrases.index(tuple(columns(corpus, n.split()))) for n in names]]

    expected = np.vstack([[0, 0.71, 0.71, 0, 0], [0.56, 0, 0, 0, 0.83], np.eye(5)])
    assert vectors[:, columns(corpus, TERMS)] == pytest.approx(expected, abs=0.006)
    cosines = np.abs(vectors @ next(find_concepts(matrix.documents, 0.85).vectors())).T
    expected = np.array([[0.92, 0, 0, 0.65, 0.65, 0.39, 0], [0, 0.97, 0.75, 0, 0, 0, 0.66]])
    assert cosines == pytest.approx(expected, abs=0.006)


def test_the_papers_clusters():
    found = lingo(TITLES, candidate_label_threshold=0.85)
    retrieval, singular = found.clusters
    assert (retrieval.label, retrieval.documents) == ("Information Retrieval", [2, 3, 6])
    assert (singular.label, singular.documents) == ("Singular Value", [0, 1, 5])
    assert [retrieval.score / 3, singular.score / 3] == pytest.approx([0.967, 0.920], abs=0.001)
    assert retrieval.strengths == [1, 1, 0.560]
    assert singular.strengths == [0.691, 1, 1]
    assert found.other == [4]


def test_a_higher_candidate_threshold_adds_an_overlapping_cluster():
    third = lingo(TITLES, candidate_label_threshold=0.9).clusters[2]
    assert (third.label, third.documents) == ("Computations", [0, 4])
    assert third.score / 2 == pytest.approx(0.92, abs=0.005)


def test_the_assignment_threshold_drops_weak_members():
    found = lingo(TITLES, candidate_label_threshold=0.85, snippet_assignment_threshold=0.6)
    assert found.other == [4, 6]


def test_the_frequency_threshold_drops_rare_terms():
    labels = [
        c.label for c in lingo(TITLES, term_frequency_threshold=3, candidate_label_threshold=1).clusters
    ]
    assert sorted(labels) == ["Information", "Singular Value"]


def test_of_similar_labels_the_best_stays():
    def labels(threshold):
        found = lingo(TITLES, candidate_label_threshold=1, label_similarity_threshold=threshold)
        return {c.label for c in found.clusters}

    assert labels(0.9) - labels(0.8) == {"Retrieval"}  # Its cosine to "Information Retrieval" is 0.83.


def test_the_title_boost_scales_terms_in_titles():
    documents = [("tea", "kettle"), ("tea", "kettle"), ("fox", "den")]
    corpus = preprocess(documents, "", Options())
    tea, kettle = build_matrix(corpus, Options(title_boost=3)).documents.toarray()[
        0, columns(corpus, ["tea", "kettle"])
    ]
    assert tea / kettle == pytest.approx(3)


def test_concepts_taken_one_at_a_time_give_the_same_clusters(monkeypatch):
    whole = lingo(TITLES, candidate_label_threshold=0.85)
    monkeypatch.setattr("clustering.lingo.concepts.BLOCK_CELLS", 1)
    assert lingo(TITLES, candidate_label_threshold=0.85) == whole
