import json
import pickle
from xml.etree.ElementTree import fromstring

import pandas as pd
import polars as pl
import pytest

from clustering import ALGORITHMS, Cluster, Clustering, ClusteringError, cluster
from searchui.documents import bundled_sample

MARKUP = '<b title="x">R&D</b>\x01'
OVERLAPPING = Clustering(
    [
        Cluster("Foxes", 2, [0, 1, 3], [Cluster("Cubs", 1, [0, 3], strengths=[1, 1])], [0.5, 0.7, 0.2]),
        Cluster("Oaks", 1, [1, 3], strengths=[0.7, 0.9]),
    ],
    [2],
    "lingo",
    ["en"],
)


@pytest.fixture(scope="module")
def texts():
    lines = (bundled_sample.FOLDER / "jaguar.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line)["snippet"] for line in lines]


def test_a_table_gives_each_document_its_strongest_folder():
    assert OVERLAPPING.table() == {
        "folder": ["Foxes", "Foxes", "Other topics", "Oaks"],
        "subfolder": ["Cubs", "", "", ""],
        "strength": [0.5, 0.7, 0, 0.9],
    }


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_table_goes_straight_into_a_frame(frame, texts):
    for given in ([], [None], texts):
        assert frame(cluster(given).table()).shape == (len(given), 3)


def test_a_result_prints_as_a_tree():
    assert str(OVERLAPPING).splitlines() == [
        "4 documents in 2 folders (lingo, quick)",
        "  3  Foxes",
        "  2    Cubs",
        "  2  Oaks",
        "  1  Other topics",
    ]
    assert repr(OVERLAPPING.clusters[0]) == "Foxes: 3 documents\n  2  Cubs"


def test_the_tree_stays_short_however_many_folders_there_are():
    parent = Cluster("Long " * 500, 1, [0], [Cluster("Long " * 500, 1, [0])] * 100)
    found = Clustering([parent] * 500, [1], "stc", [])
    assert "480 more folders" in repr(found) and "470 more folders" in found._repr_html_()
    for each in (found, parent):
        assert repr(each).count("\n") < 30 and len(repr(each)) < 2_500
        assert len(each._repr_html_()) < 100_000


def test_labels_and_words_stay_text_in_a_notebook_and_on_the_map():
    folder = Cluster(MARKUP, 1, [0], [Cluster(MARKUP, 1, [0])], distinctive_words=[MARKUP])
    found = Clustering([folder], [], "stc", [])
    for html in (found._repr_html_(), folder._repr_html_()):
        assert "<b title" not in html and "R&amp;D" in html
    titles = [each.text for each in fromstring(found.map_svg()).findall(".//{*}title")]
    assert f"{MARKUP[:-1]}: 1 document" in titles


def test_the_map_names_every_folder_and_shows_in_a_notebook():
    picture = OVERLAPPING.map_svg(400, 300)
    assert picture._repr_svg_() == picture and fromstring(picture).get("width") == "400"
    assert {"Oaks", "Cubs", "Other topics"} <= {each.text for each in fromstring(picture).iter()}
    assert not fromstring(cluster([]).map_svg()).findall(".//{*}g")
    with pytest.raises(ClusteringError, match="at least 100"):
        OVERLAPPING.map_svg(0)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_folder_knows_its_own_words_and_documents_that_are_no_copies(algorithm, texts):
    given = [*texts, *(f"{text} Read more." for text in texts)]
    found = cluster(given, query="jaguar", algorithm=algorithm)
    for folder in [*found.clusters, *(child for each in found.clusters for child in each.children)]:
        typical = folder.typical_documents
        assert typical and set(typical) <= set(folder.documents)
        assert len({position % len(texts) for position in typical}) == len(typical)
        assert not {"the", "and", "of", "jaguar"} & set(folder.distinctive_words)
        held = " ".join(given[position] for position in folder.documents).lower()
        assert folder.distinctive_words and all(word[:3] in held for word in folder.distinctive_words)
    assert any(len(folder.typical_documents) == 3 for folder in found.clusters)


def test_the_typical_document_is_the_one_that_is_all_about_the_subject():
    foxes = ["Red fox in a poem on winter, trains and debt", "Red fox cubs", "Red fox cubs leave their den"]
    found = cluster([*foxes, "Oak bark tea", "Oak bark beetle", "Tide tables"], algorithm="stc")
    folder = next(each for each in found.clusters if each.documents == [0, 1, 2])
    assert folder.typical_documents[0] == 1 and folder.distinctive_words == ["red", "fox", "cubs"]


def test_a_result_comes_back_equal_from_json_and_from_a_pickle(texts):
    found = cluster(texts)
    assert Clustering.from_dict(json.loads(json.dumps(found.as_dict()))) == found
    assert pickle.loads(pickle.dumps(found)) == found


def test_folders_that_were_stored_without_summaries_still_load():
    folder = {"label": "Foxes", "score": 1, "documents": [0], "children": []}
    found = Clustering.from_dict({"clusters": [folder], "other": [], "algorithm": "stc", "languages": []})
    assert found.table()["folder"] == ["Foxes"] and repr(found.clusters[0]) == "Foxes: 1 document"
