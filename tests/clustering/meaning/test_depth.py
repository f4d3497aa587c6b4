"""Meaning in other languages, the encoder, and the caller's own vectors."""

import logging
import re
import sys
from pathlib import Path

import numpy as np
import pytest

from clustering import ClusteringError, Document, ModelError, cluster, encode, model_for
from clustering.evaluation import run_queries, score_run
from clustering.meaning import multilingual
from clustering.meaning.models import MULTILINGUAL
from clustering.text import corpus
from searchui.documents.labelled.judgments import read_collection, read_sample

# The last shares no word with another.
GERMAN = [
    "Der Hund bellt im Garten",
    "Ein Hund braucht viel Auslauf",
    "Wie ein Hund mit der Katze auskommt",
    "Die Zinsen für den Kredit steigen",
    "Ein Kredit von der Bank",
    "Das Darlehen wird in Raten bezahlt",
]
MIXED = [
    "The football team won the match in the last minute",
    "Our football club has bought a new goalkeeper",
    "Die Fußballmannschaft hat das Spiel gewonnen",
    "El equipo de fútbol ganó el partido de ayer",
    "Футбольная команда выиграла этот матч",
    "The doctor treats the patient in the hospital",
    "A doctor has to know the symptoms of the disease",
    "Der Arzt behandelt den Patienten im Krankenhaus",
    "El médico atiende a los pacientes en el hospital",
    "Врач лечит пациента в нашей больнице",
]


def documents(titles):
    return [Document(title) for title in titles]


def members(found):
    return sorted(folder.documents for folder in found.clusters)


@pytest.fixture(scope="module")
def jaguar():
    return next(labelled.documents for labelled in read_sample() if labelled.query == "jaguar")


@pytest.mark.parametrize("depth", ["quick", "deep"])
def test_other_languages_are_grouped_by_meaning(models, depth):
    found = cluster(documents(GERMAN), depth=depth)
    assert {folder.label: folder.documents for folder in found.clusters} == {
        "Hund": [0, 1, 2],
        "Kredit": [3, 4, 5],
    }
    assert (found.depth, found.missing_models) == (depth, [])


@pytest.mark.parametrize("depth", ["quick", "deep"])
def test_one_subject_shares_a_folder_across_languages(models, depth):
    assert members(cluster(documents(MIXED), depth=depth)) == [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]]


def test_the_model_follows_the_language():
    assert model_for(documents(GERMAN)).name == model_for(documents(MIXED)).name == "multilingual"
    assert model_for(documents(MIXED[:2])).name == model_for([]).name == "english"


@pytest.mark.parametrize(
    ("german", "name", "read"),
    [(0, "english", 400), (199, "english", 1400), (201, "multilingual", 1400), (700, "multilingual", 400)],
)
def test_a_long_list_is_read_whole_only_if_its_model_is_in_doubt(monkeypatch, german, name, read):
    texts = [f"Die Katze und der Hund schlafen nicht {n}" for n in range(german)]
    texts += [f"The cat and the dog are not asleep {n}" for n in range(german, 1000)]
    sizes, tokenize = [], corpus.tokenize
    monkeypatch.setattr(
        corpus, "tokenize", lambda *given: sizes.append(len(given[0]) // 2) or tokenize(*given)
    )
    assert (model_for(texts).name, sum(sizes)) == (name, read)


def test_a_few_texts_among_many_empty_ones_decide_the_model():
    assert model_for([*documents(GERMAN)[:2], *[""] * 20_000]).name == "multilingual"


def test_english_at_quick_needs_no_model(no_models, jaguar, caplog):
    found = cluster(jaguar, query="jaguar")
    assert (found.depth, found.missing_models, caplog.text) == ("quick", [], "")
    assert not no_models.exists()


def test_without_a_model_it_falls_back_and_says_so_once(no_models, jaguar, caplog):
    with caplog.at_level(logging.WARNING):
        runs = [cluster(jaguar, query="jaguar", depth="deep") for _ in range(2)]
    assert [(found.depth, found.missing_models) for found in runs] == [("quick", ["english"])] * 2
    assert runs[0].clusters == cluster(jaguar, query="jaguar").clusters
    assert caplog.text.count("goes on without deep folders in English") == 1

    german = cluster(documents(GERMAN))
    assert german.missing_models == ["multilingual"]
    assert {"Hund", "Kredit"} == {folder.label for folder in german.clusters}
    with pytest.raises(ModelError, match="sheaf models fetch english"):
        encode(jaguar)


def test_an_encoding_gives_the_deep_folders_in_any_order_and_for_any_part(models, jaguar):
    told = []
    encoding = encode(jaguar, progress=lambda *counts: told.append(counts))
    assert told[-1] == (len(jaguar), len(jaguar))
    part = list(range(len(jaguar) - 1, 20, -1))
    chosen = [jaguar[position] for position in part]
    deep = cluster(chosen, query="jaguar", depth="deep")
    assert cluster(chosen, query="jaguar", embeddings=encoding.take(part)) == deep
    assert deep.clusters != cluster(chosen, query="jaguar").clusters


@pytest.mark.parametrize(
    "titles", [[""], ["the of", "and"], ["fox"], ["fox\ud800 den"] * 3, ["a " * 5000, "b"]]
)
def test_degenerate_input_is_no_error_at_deep(models, titles):
    found = cluster(documents(titles), depth="deep")
    assert sorted({*found.other, *(each for folder in found.clusters for each in folder.documents)}) == list(
        range(len(titles))
    )


def test_the_callers_vectors_decide_the_groups(no_models):
    titles = [
        f"{colour} {thing}" for colour in ["copper", "silver"] for thing in ["violin", "kettle", "roof"]
    ] * 3
    titles = [f"{title} {number}x{number}" for number, title in enumerate(titles)]
    for words in (["copper", "silver"], ["kettle", "roof", "violin"]):
        vectors = [[float(word in title) for word in words] for title in titles]
        found = cluster(documents(titles), embeddings=vectors)
        assert sorted(folder.label.lower() for folder in found.clusters) == words
        assert found.depth == "deep"


@pytest.mark.parametrize(
    ("vectors", "message"),
    [
        (np.ones((3, 4)), r"each of the 2 documents, not of shape \(3, 4\)"),
        ([1, 2], r"not of shape \(2,\)"),
        ([[1, 2], [3]], "matrix of numbers"),
        ([[1, 2], [3, np.nan]], "row 1 has a missing"),
    ],
)
def test_bad_vectors_get_a_clear_error(vectors, message):
    with pytest.raises(ClusteringError, match=message):
        cluster(documents(["red fox", "oak bark"]), embeddings=vectors)


def test_an_algorithm_that_has_no_use_for_vectors_refuses_them():
    with pytest.raises(ClusteringError, match="lingo does not use embeddings"):
        cluster(documents(["red fox", "oak bark"]), algorithm="lingo", embeddings=np.eye(2))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "depth", "ari"),
    [
        ("tickets", "quick", 0.63),
        ("tickets", "deep", 0.74),
        ("abstracts", "quick", 0.36),
        ("languages", "quick", 0.14),
        ("german-news", "quick", 0.35),
        ("german-news", "deep", 0.45),
    ],
)
def test_quality_beyond_english_web_results(shared, models, name, depth, ari):
    queries = read_collection(shared / "data" / name)
    scores = score_run(queries, run_queries(queries, "semantic-lingo", depth=depth))
    assert scores.ari >= ari
    assert scores.coverage >= 0.8


def test_translations_share_a_folder_though_they_share_no_word(models):
    titles = [MIXED[number] for number in (0, 2, 3, 4, 5, 7, 8, 9)]
    assert members(cluster(documents(titles), depth="deep")) == [[0, 1, 2, 3], [4, 5, 6, 7]]


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_many_words_leave_no_part_of_the_table_in_memory(models, monkeypatch):
    def resident():
        maps = Path("/proc/self/smaps").read_text()
        return sum(map(int, re.findall(r"pieces\.npy\n(?:.*\n)*?Rss: +(\d+)", maps)))

    words, table = " ".join(GERMAN).split(), multilingual.Table(MULTILINGUAL.folder)
    monkeypatch.setattr(table.encoder, "table", table.encoder.map_table())
    monkeypatch.setattr(multilingual, "MANY_FORMS", len(words))
    before = resident()
    vectors = table.vectors(words)
    assert resident() == before
    assert np.array_equal(table.vectors(words[1:]), vectors[1:])
    assert resident() > before
