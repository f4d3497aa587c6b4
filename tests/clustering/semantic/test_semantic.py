"""What the default algorithm adds to the promises of test_cluster.py."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from clustering import Document, cluster, memo
from clustering.arrays import unit_rows
from clustering.evaluation import run_queries, score, score_run
from clustering.semantic.neighbours import find_neighbours
from searchui.documents.labelled.judgments import read_collection, read_sample
from searchui.documents.readers import read


def folders(titles, **options):
    found = cluster([Document(title) for title in titles.split(" | ")], **options)
    return {folder.label: folder.documents for folder in found.clusters}


@pytest.fixture(scope="module")
def jaguar():
    return next(labelled.documents for labelled in read_sample() if labelled.query == "jaguar")


def test_it_is_the_default():
    assert cluster([]).algorithm == "semantic-lingo"


def test_in_a_long_list_a_result_that_shares_no_word_stays_out_of_the_folders():
    codes = [f"w{number}x" for number in range(1_201)]
    documents = [Document(["red fox", "oak bark"][n % 2], f"{codes[n]} {codes[n + 1]}") for n in range(1_200)]
    found = cluster([*documents, Document("zither")])
    assert {folder.label: len(folder.documents) for folder in found.clusters} == {
        "Red Fox": 600,
        "Oak Bark": 600,
    }
    assert found.other == [1_200]


def test_chinese_is_cut_into_words():
    assert folders("北京天气预报 | 今天天气预报 | 上海地铁线路 | 广州地铁线路") == {
        "天气预报": [0, 1],
        "地铁线路": [2, 3],
    }


def test_japanese_is_cut_into_words():
    found = folders("東京のホテル予約 | 安いホテル予約の方法 | 回転寿司の歴史 | 人気の回転寿司")
    assert found == {"ホテル予約": [0, 1], "回転寿司": [2, 3]}


def test_a_result_joins_by_meaning_without_the_labels_word():
    found = folders("dog breeds | dog food | puppies for adoption | mortgage rates | mortgage broker")
    assert found == {"Dog": [0, 1, 2], "Mortgage": [3, 4]}


def test_a_group_without_a_good_label_goes_to_other_topics():
    assert set(folders("runs quickly | runs slowly | mortgage rates | mortgage broker")) == {"Mortgage"}


def test_a_site_name_is_no_label():
    titles = ["Violin bow", "Violin strings", "Volcano ash", "Volcano lava", "Pasta", "Tennis"]
    found = folders(" | ".join(f"{title} - Wikipedia, the free encyclopedia" for title in titles))
    assert set(found) == {"Violin", "Volcano"}


def test_a_large_folder_has_children_within_it(jaguar):
    largest = cluster(jaguar, query="jaguar").clusters[0]
    assert len(largest.children) >= 2
    for child in largest.children:
        assert set(child.documents) < set(largest.documents)
        assert child.label != largest.label


def test_a_word_that_all_results_hold_is_no_label_even_without_a_query(jaguar):
    assert not {"Jaguar", "Jaguars"} & {folder.label for folder in cluster(jaguar).clusters}


def test_the_papers_thresholds_turn_the_same_way(jaguar):
    def run(**options):
        return cluster(jaguar, query="jaguar", **options)

    assert len(run(candidate_label_threshold=0.6).clusters) < len(
        run(candidate_label_threshold=0.93).clusters
    )
    assert len(run(snippet_assignment_threshold=0.6).other) > len(run().other)
    assert len(run(term_frequency_threshold=15).clusters) < len(run().clusters)
    assert len(run(label_similarity_threshold=0).clusters) < len(run().clusters)


def test_every_result_of_a_long_list_is_filed():
    topics = ["violin concerto orchestra", "volcano lava eruption", "mortgage loan broker"]
    documents = [
        Document(f"{topics[n % 3].split()[0]} item{n}", f"{topics[n % 3]} note{n}") for n in range(3000)
    ]
    found = cluster(documents)
    assert sorted(folder.documents for folder in found.clusters) == [
        list(range(n, 3000, 3)) for n in range(3)
    ]


def test_threads_and_full_caches_change_nothing(jaguar, monkeypatch):
    expected = cluster(jaguar, query="jaguar")
    monkeypatch.setattr(memo, "MAX_ENTRIES", 50)
    monkeypatch.setattr(memo, "SLOTS", 64)
    cluster([Document("xyzzy, plugh quux")] * 2)  # New words empty the caches.
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: cluster(jaguar, query="jaguar"), range(8))) == [expected] * 8


@pytest.mark.parametrize(("name", "ari", "best_f1"), [("ambient", 0.69, 0.80), ("semeval-odd", 0.46, 0.71)])
def test_quality_on_the_labelled_collections(shared, name, ari, best_f1):
    queries = read_collection(shared / "data" / name)
    scores = score_run(queries, run_queries(queries, "semantic-lingo"))
    assert scores.ari >= ari
    assert scores.best_f1 >= best_f1
    assert scores.clusters <= 15
    assert scores.coverage >= 0.75
    assert scores.overlap <= 0.4


@pytest.mark.slow
def test_turkish_is_no_worse_than_with_lingo(shared, models):
    queries = read_collection(shared / "data" / "odp-tr30")
    ours, papers = (score_run(queries, run_queries(queries, name)) for name in ["semantic-lingo", "lingo"])
    assert ours.ari >= papers.ari
    assert ours.best_f1 >= papers.best_f1


def test_real_result_files_get_a_usable_tree(shared):
    paths = sorted((shared / "data" / "results").iterdir())
    assert paths
    for path in paths:
        documents = [Document(record.title, record.text) for record in read(path)]
        for query in ["", path.stem.removesuffix("-1000").replace("-", " ")]:
            found = cluster(documents, query=query).clusters
            assert 3 <= len(found) <= 25, path.name
            for folder in found:
                share = len(folder.documents) / len(documents)
                assert share <= 0.8, (path.name, folder.label)
                assert share <= 0.3 or folder.children, (path.name, folder.label)


def test_a_result_without_words_stays_in_other_topics_even_at_the_lowest_threshold():
    titles = ["żółw morski", "żółw lądowy", "łódź żaglowa", "łódź motorowa", "", "i oraz"]
    found = cluster([Document(title) for title in titles], snippet_assignment_threshold=0)
    assert found.other == [4, 5]


def test_no_folder_holds_all_the_results():
    found = folders("pdf reader for windows | firefox pdf add-on for windows | firefox uses too much memory")
    assert found.pop("Firefox") == [1, 2]
    assert found in ({"Windows": [0, 1]}, {"PDF": [0, 1]}, {"Pdf": [0, 1]})
    assert folders("tea pot | tea cup | tea spoon") == {}


def test_a_clause_is_named_as_a_headline_would():
    found = folders(
        "why was it that my parcel was delayed | the parcel is delayed again | our parcel has been delayed | "
        "how do I reset my password | please reset the password | I need to reset a password"
    )
    assert found == {"Parcel Delayed": [0, 1, 2], "Reset Password": [3, 4, 5]}


def test_a_dateline_is_no_subject():
    stories = [
        "violin concerto premiere",
        "violin soloist tour",
        "mortgage rates rise",
        "mortgage lender fails",
    ]
    found = cluster(
        [Document("", f"{town} - {story}") for town in ["Lisbon", "New York"] for story in stories]
    )
    assert sorted(folder.documents for folder in found.clusters) == [[0, 1, 4, 5], [2, 3, 6, 7]]


def test_many_copies_of_one_text_get_a_folder():
    found = folders(
        " | ".join(["password reset"] * 300 + ["oak bark beetle", "oak bark tea", "oak bark"] * 30)
    )
    assert {label: len(members) for label, members in found.items()} == {
        "Password Reset": 300,
        "Oak Bark": 90,
    }


def test_neighbours_by_cells_are_nearly_the_exact_ones():
    random = np.random.default_rng(0)
    points = (
        random.normal(size=(60, 32))[random.integers(60, size=6_000)] + random.normal(size=(6_000, 32)) * 0.6
    )
    points = unit_rows(points.astype(np.float32))
    found, _ = find_neighbours(points, 10)
    exact = np.argsort(-points[:300] @ points.T, axis=1)[:, 1:11]
    assert np.mean([len({*a} & {*b}) for a, b in zip(found, exact, strict=False)]) > 9.5


@pytest.mark.slow
def test_a_long_list_gets_its_many_subjects_and_holds_still(shared):
    (tickets,) = read_collection(shared / "data" / "tickets-10000")
    size = len(tickets.documents)
    whole = cluster(tickets.documents).clusters
    leaves = [leaf.documents for folder in whole for leaf in folder.children or [folder]]
    assert score(leaves, tickets.subtopics, size).ari >= 0.33

    kept = [position for position in range(size) if position % 50]
    less = cluster([tickets.documents[position] for position in kept]).clusters
    first = {position: folder.label for folder in reversed(whole) for position in folder.documents}
    before = {number: first.get(position, "") for number, position in enumerate(kept)}
    assert score([folder.documents for folder in less], before, len(kept)).ari >= 0.85
    assert len({folder.label for folder in whole[:10]} & {folder.label for folder in less[:10]}) >= 8


def test_the_words_of_a_dominant_text_are_its_label_and_no_query():
    found = folders(" | ".join(["reset my password"] * 50 + ["cancel my order"] * 4 + ["refund please"] * 4))
    sizes = {label: len(members) for label, members in found.items()}
    assert sizes == {"Reset Password": 50, "Cancel Order": 4, "Refund": 4}
