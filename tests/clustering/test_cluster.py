"""What every algorithm promises."""

import json
import os
import subprocess
import sys
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clustering import ALGORITHMS, DEFAULT_ALGORITHM, Clustering, ClusteringError, Document, cluster

FOXES = "red fox den | red fox cubs | oak bark beetle | oak bark tea"
SIX_TOPICS = (
    "violin strings | violin bow | volcano lava | volcano ash | mortgage rates | mortgage broker | "
    "tennis racket | tennis court | pasta sauce | pasta dough | python loops | python syntax"
)


@pytest.fixture(params=ALGORITHMS)
def run(request):
    def run(titles, **options):
        titles = titles.split(" | ") if isinstance(titles, str) else titles
        return cluster([Document(title, "") for title in titles], algorithm=request.param, **options)

    return run


def folders(found):
    return {folder.label: folder.documents for folder in found.clusters}


def listed(found):
    return {*found.other, *(position for folder in found.clusters for position in folder.documents)}


def test_input_order_never_matters(run):
    for titles in permutations(FOXES.split(" | ")):
        found = [(c.label, {titles[i] for i in c.documents}) for c in run(titles).clusters]
        assert found == [
            ("Oak Bark", {"oak bark beetle", "oak bark tea"}),
            ("Red Fox", {"red fox den", "red fox cubs"}),
        ]


def test_the_hash_seed_never_matters():
    program = (
        "import sys; from clustering import *\n"
        "documents = [Document(title) for title in sys.argv[1].split(' | ')]\n"
        "print([cluster(documents, algorithm=name) for name in ALGORITHMS])"
    )
    command = [sys.executable, "-c", program, f"{FOXES} | {SIX_TOPICS}"]
    outputs = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"}
    assert len(outputs) == 1
    assert b"Red Fox" in outputs.pop()


@pytest.mark.parametrize(
    "titles", [[], [""], ["", ""], ["the of", "and the"], ["same old text"] * 5, ["fox"]]
)
def test_degenerate_input_is_still_listed(run, titles):
    assert listed(run(titles)) == set(range(len(titles)))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(data=st.data())
def test_any_text_gives_sound_folders_in_any_order(algorithm, data):
    word = st.sampled_from(["fox", "Foxes", "den", "oak", "tea", "the", "of", "-", "7", ".", "寿司", "żółw"])
    text = st.lists(word | word | st.text(max_size=4), max_size=8).map(" ".join)
    documents = data.draw(st.lists(st.builds(Document, text, text), max_size=14))
    query = data.draw(word)

    def by_content(documents):
        found = cluster(documents, query=query, algorithm=algorithm)
        assert listed(found) == set(range(len(documents)))
        for folder in found.clusters:
            assert len(folder.documents) == len(folder.strengths) == len(folder.words)
            assert not set(folder.documents) & set(found.other)
            assert algorithm != DEFAULT_ALGORITHM or len(folder.documents) < len(documents)
            assert all(set(child.documents) <= set(folder.documents) for child in folder.children)
        return [(c.label, c.score, sorted(repr(documents[i]) for i in c.documents)) for c in found.clusters]

    assert by_content(documents) == by_content(data.draw(st.permutations(documents)))


@pytest.mark.parametrize("copies", [5, 8, 40])
def test_copies_of_a_document_stay_together(run, copies):
    found = run(["red fox den"] * copies + ["oak bark"])
    for positions in [found.other, *folders(found).values()]:
        assert len(set(positions) & set(range(copies))) in (0, copies)


def test_each_membership_has_a_strength_and_its_matching_words(run):
    found = run("bike lock review | best bike lock | tea pot | tea cup")
    assert folders(found) == {"Bike Lock": [0, 1], "Tea": [2, 3]}
    for folder in found.clusters:
        assert all(0 < strength <= 1 for strength in folder.strengths)
        assert all(set(folder.label.lower().split()) <= set(words) for words in folder.words)


def test_the_most_clusters_leaves_the_rest_in_other_topics(run):
    found = run(SIX_TOPICS, max_clusters=3)
    assert (len(found.clusters), len(found.other), len(listed(found))) == (3, 6, 12)


def test_the_least_size_drops_small_folders(run):
    assert folders(run(f"{FOXES} | red fox tail", min_cluster_size=3)) == {"Red Fox": [0, 1, 4]}


@pytest.mark.parametrize(
    ("one", "other"), [("IL-6", "IL-10"), ("C++", "C#"), ("B-52", "B-17"), ("Node.js", "Vue.js")]
)
def test_names_stay_whole_and_apart(run, one, other):
    found = run(f"{one} in sepsis | {one} blockade | {other} in colitis | {other} receptor")
    assert folders(found) == {one: [0, 1], other: [2, 3]}


def test_a_language_can_be_named_or_detected(run):
    titles = "hrady v Čechách | věže hradů | řeka pod mostem | mosty přes údolí"
    assert run(titles, language="cs").languages == run(titles).languages == ["cs"]
    assert [0, 1] in folders(run(titles, language="cs")).values()
    with pytest.raises(ClusteringError, match="Unknown language 'zz'"):
        run(titles, language="zz")


def test_the_query_alone_is_never_a_label(run):
    titles = "Big cat purrs | A big cat sleeps | Big cat spots | oak bark tea | oak bark beetle"
    assert set(folders(run(titles))) == {"Big Cat", "Oak Bark"}
    assert set(folders(run(titles, query="big cats"))) == {"Oak Bark"}


def test_labels_are_written_words_and_not_stems(run):
    found = run(
        "RUNNING SHOES sale | running shoes guide | running shoe size | iPhone repair | iPhone battery"
    )
    assert set(folders(found)) == {"Running Shoes", "iPhone"}


def test_capitals_stay_on_acronyms_and_not_on_headlines(run):
    found = run("living with AIDS | how AIDS spreads | COPPER PRICES FALL | WHY COPPER PRICES ROSE")
    assert set(folders(found)) == {"AIDS", "Copper Prices"}


def test_an_ampersand_joins_no_results(run):
    assert folders(run("violin & bow | lava & ash | pasta & sauce | tennis")) == {}


def test_no_label_crosses_a_sentence_boundary(run):
    found = run("We saw a fox. Dens are deep | That fox. Dens too | oak bark tea | oak bark beetle")
    assert "Fox Dens" not in folders(found)
    assert [0, 1] in folders(found).values()


def test_a_pinned_label_gets_the_first_folder(run):
    titles = "phone case warranty | laptop bag warranty | phone case red | laptop bag blue"
    found = run(titles, pinned_labels=["warranty"])
    assert next(iter(folders(found).items())) == ("Warranty", [0, 1])
    assert [folder.label for folder in found.clusters].count("Warranty") == 1


def test_stop_words_apply_in_any_inflection(run):
    assert set(folders(run(FOXES, stop_words=["Foxes", "red"]))) == {"Oak Bark"}


@pytest.mark.parametrize("entry", ["red foxes", "RED *", "* fox"])
def test_a_stop_label_never_shows(run, entry):
    labels = set(folders(run(FOXES, stop_labels=[entry])))
    assert "Oak Bark" in labels
    assert "Red Fox" not in labels


def test_synonyms_share_a_folder_under_the_first_name(run):
    titles = "heart attacks at night | myocardial infarction care | oak bark beetle | oak bark tea"
    found = run(titles, synonyms=["heart attack, myocardial infarction"])
    assert folders(found) == {"Heart Attack": [0, 1], "Oak Bark": [2, 3]}
    assert "myocardial infarction" in next(c for c in found.clusters if c.documents == [0, 1]).words[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"title_boost": 0}, "from 1 to 10"),
        ({"title_boost": float("nan")}, "from 1 to 10"),
        ({"max_clusters": 2.5}, "whole number"),
        ({"max_clusters": 10**400}, "whole number"),
        ({"stop_words": "fox"}, "list of texts"),
        ({"stop_labels": ["*a" * 100] * 11}, "at most 1,000 \\*"),
        ({"max_cluster": 3}, "Did you mean max_clusters"),
        ({"algorithm": "magic"}, "Unknown algorithm"),
    ],
)
def test_a_bad_option_gets_a_clear_error(options, message):
    with pytest.raises(ClusteringError, match=message):
        cluster([], **options)


def test_a_clustering_survives_json(run):
    found = run(FOXES)
    assert Clustering.from_dict(json.loads(json.dumps(found.as_dict()))) == found


def test_a_matching_word_is_given_once_however_often_the_document_has_it():
    found = cluster(["web host, web site", "web design, web site", "tea pot", "tea cup"], algorithm="stc")
    assert found.clusters[0].words == [["web", "site"]] * 2
