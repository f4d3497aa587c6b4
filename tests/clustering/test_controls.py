"""Pinning, merging and the number of folders do what they say, on lists of real size."""

from itertools import pairwise

import pytest

from clustering import Document, cluster
from searchui.documents.labelled.judgments import read_sample

SAMPLE = {each.query: each.documents for each in read_sample()}
QUERIES = ["jaguar", "mercury", "data mining"]


def run(query, **options):
    return cluster(SAMPLE[query], query=query, **options).clusters


@pytest.mark.parametrize("query", QUERIES)
def test_a_pinned_folder_keeps_its_results_and_comes_first(query):
    usual = run(query)
    for folder in [usual[1], usual[-1]]:
        first, *rest = run(query, pinned_labels=[folder.label])
        assert first == folder
        assert rest == [each for each in usual if each != folder]


def test_a_pinned_subfolder_moves_to_the_top():
    parent = run("jaguar")[0]
    child = parent.children[0]
    first, second, *_ = run("jaguar", pinned_labels=[child.label])
    assert (first.label, first.documents) == (child.label, child.documents)
    assert (second.documents, second.children) == (parent.documents, parent.children[1:])


@pytest.mark.parametrize("query", QUERIES)
@pytest.mark.parametrize("others", [[], ["price, cost", "guide, manual"]])
def test_two_labels_as_synonyms_leave_one_folder_with_both_sets_of_results(query, others):
    usual = run(query, synonyms=others)
    one, other = usual[2], usual[1]
    merged = run(query, synonyms=[*others, f"{one.label}, {other.label}"])
    expected = {each.label: each.documents for each in usual if each != other}
    expected[one.label] = sorted({*one.documents, *other.documents})
    assert {each.label: each.documents for each in merged} == expected


def test_two_subfolders_become_one_under_their_parent():
    parent = run("jaguar")[0]
    one, other = parent.children[:2]
    merged = run("jaguar", synonyms=[f"{one.label}, {other.label}"])[0]
    assert merged.documents == parent.documents
    assert len(merged.children) == len(parent.children) - 1
    assert merged.children[0].documents == sorted({*one.documents, *other.documents})


@pytest.mark.parametrize("query", QUERIES)
def test_a_higher_threshold_never_gives_fewer_folders(query):
    thresholds = [0.05, 0.4, 0.55, 0.67, 0.75, 0.8, 0.84, 0.88, 0.92, 0.95, 1]
    counts = [len(run(query, candidate_label_threshold=each)) for each in thresholds]
    assert all(fewer <= more for fewer, more in pairwise(counts)), counts
    assert counts[2] < counts[5] < counts[9]


def test_a_results_words_set_its_folder_apart_from_the_rest_of_the_list():
    titles = [f"card theft {how}" for how in ["by a thief", "and police", "or robbery", "and fraud"]]
    titles += [f"card artwork {how}" for how in ["and colours", "or design", "and painting", "in pastel"]]
    titles += ["mortgage rates rise", "mortgage broker fees", "mortgage repayment"]
    found = cluster([Document(title) for title in titles]).clusters
    assert {folder.label for folder in found} == {"Card Theft", "Card Artwork", "Mortgage"}
    words = {word for folder in found for each in folder.words for word in each}
    assert {"theft", "artwork", "mortgage"} <= words
    assert "card" not in words


def test_a_folder_can_be_pinned_from_beyond_the_most_clusters():
    usual = run("mercury")
    assert run("mercury", max_clusters=2, pinned_labels=[usual[-1].label]) == [usual[-1], usual[0]]


def test_a_label_that_was_merged_away_can_be_merged_again():
    titles = [
        "bread dough",
        "bread oven",
        "python loops",
        "python syntax",
        "flights east",
        "flights west",
        "tide",
    ]
    found = cluster([Document(title) for title in titles], synonyms=["Bread, Python", "Flights, Python"])
    assert {folder.label: folder.documents for folder in found.clusters} == {"Flights": [0, 1, 2, 3, 4, 5]}
