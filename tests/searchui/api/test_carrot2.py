import json
import re
from pathlib import Path

import pytest
from django.test import Client

from clustering import Document, cluster
from clustering.text import languages
from searchui.api.carrot2.filters import Matcher
from searchui.api.carrot2.names import LANGUAGES
from searchui.api.carrot2.parameters import HONOURED, Filter
from searchui.documents.preset_files import Tuning
from searchui.search import presets

pytestmark = pytest.mark.usefixtures("data")


@pytest.fixture
def ask(jaguars):
    def post(parameters=None, query="", **fields):
        body = {"language": "English", "algorithm": "Lingo", "documents": jaguars} | fields
        body["parameters"] = {"queryHint": "jaguar"} | (parameters or {})
        return Client(enforce_csrf_checks=True).post(f"/service/cluster?{query}", body, "application/json")

    return post


def walk(clusters):
    return [each for top in clusters for each in (top, *walk(top["clusters"]))]


def labels(reply):
    return [each["labels"][0] for each in walk(reply.json()["clusters"])]


@pytest.mark.parametrize(("name", "ours"), [("Lingo", "semantic-lingo"), ("STC", "stc"), ("lingo", "lingo")])
def test_an_algorithms_name_runs_ours(ask, jaguars, name, ours):
    found = cluster([Document(**each) for each in jaguars], query="jaguar", algorithm=ours, language="en")
    reply = ask(algorithm=name)
    assert list(reply.json()) == ["clusters"] and "Warning" not in reply
    assert found.clusters and [
        (each["labels"], each["documents"], each["score"], len(each["clusters"]))
        for each in reply.json()["clusters"]
    ] == [([each.label], each.documents, each.score, len(each.children)) for each in found.clusters]


def test_every_field_is_clustered_and_no_phrase_spans_two_values(ask):
    documents = [{"tags": ["red", "fox"], "a": None}, {"x": "red", "y": "fox"}] * 2
    documents += [{"body": "oak bark"}] * 2 + [{"body": word} for word in ("elm", "ash", "yew", "fir")]
    found = labels(ask(documents=documents, algorithm="STC"))
    assert "Oak Bark" in found and "Red Fox" not in found and {"Red", "Fox"} & set(found)


def test_presets_are_templates_which_the_request_overrides(ask, client):
    presets.create("Few", Tuning("stc", {"max_clusters": 2, "language": "pt"}))
    listed = client.get("/service/list").json()
    assert listed["templates"]["Few"] == {"language": "Portuguese", "algorithm": "stc"}
    assert listed["templates"]["lingo"] == {"language": "English", "algorithm": "Lingo"}
    assert {"English", "Polish", "Norwegian"} <= set(listed["algorithms"]["Lingo"])
    assert len(labels(ask(query="template=Few", algorithm=None, language=None))) == 2
    assert len(labels(ask({"maxClusters": 4}, "template=Few", algorithm=None))) == 4


def test_every_language_has_a_name():
    assert set(LANGUAGES.values()) == {"", *languages.LANGUAGES}


def test_counts_sizes_and_order_are_honoured(ask):
    def sizes(parameters, **fields):
        return [len(each["documents"]) for each in ask(parameters, **fields).json()["clusters"]]

    assert len(sizes({"desiredClusterCount": 3})) == 3 < len(sizes({}))
    assert min(sizes({"preprocessing": {"documentAssigner": {"minClusterSize": 8}}})) >= 8 > min(sizes({}))
    by_size, by_score = (sizes({"scoreWeight": weight}, algorithm="lingo") for weight in (0, 1))
    assert by_size == sorted(by_score, reverse=True) != by_score
    usual = labels(ask())
    assert labels(ask({"preprocessing": {"wordDfThreshold": 1, "phraseDfThreshold": 1}})) == usual
    for name in ("wordDfThreshold", "phraseDfThreshold"):
        assert labels(ask({"preprocessing": {name: 12}})) != usual
    for boost in ({"boostFields": ["snippet"]}, {"boostedFieldWeight": 10}):
        assert labels(ask({"matrixBuilder": boost})) != usual


@pytest.mark.parametrize("kind", ["exact", "glob", "regexp"])
def test_a_filtered_label_gives_way_and_its_results_keep_a_folder(ask, kind):
    first = ask().json()["clusters"][0]
    label = first["labels"][0]
    entry = {"exact": label, "glob": f"* {label.lower()} *", "regexp": f"(?i).*{label}.*"}[kind]
    reply = ask({"dictionaries": {"labelFilters": [{kind: [entry]}]}})
    assert label not in labels(reply)
    placed = {number for each in reply.json()["clusters"] for number in each["documents"]}
    assert len(placed & set(first["documents"])) > len(first["documents"]) / 2


@pytest.mark.parametrize("entry", [{"exact": ["cars"]}, {"glob": ["CARS"]}, {"regexp": ["ca[r]s?"]}])
def test_a_filtered_word_makes_no_folder(ask, entry):
    documents = [
        {"title": title} for title in ("Old cars", "Fast cars", "Oak bark", "Oak leaf", "Elm", "Ash")
    ]
    assert "Cars" in labels(ask(documents=documents, algorithm="STC"))
    assert labels(ask({"dictionaries": {"wordFilters": [entry]}}, documents=documents, algorithm="STC")) == [
        "Oak"
    ]


@pytest.mark.parametrize(
    ("glob", "matched", "spared"),
    [
        ("more *", "More", "Moreover"),
        ("* cat *", "Big Cat Rescue", "Big Cattle"),
        ("+ cat", "Very Big Cat", "Cat"),
        ("? cat", "Big Cat", "Very Big Cat"),
        ("'IT' *", "IT Jobs", "It Jobs"),
        ("c++ l'eau", "C++ L'eau", "CC L'eau"),
        (r"a\*", "A*", "Ab"),
    ],
)
def test_globs_match_whole_words(glob, matched, spared):
    matcher = Matcher([Filter(glob=[glob])])
    assert matcher.matches(matched) and not matcher.matches(spared)


def test_a_regexp_that_would_backtrack_for_ever_is_answered(ask):
    filters = {"wordFilters": [{"regexp": ["(a+)+b"]}]}
    assert ask({"dictionaries": filters}, documents=[{"title": "a" * 150}]).json() == {"clusters": []}


def test_real_parameters_without_effect_are_named_in_a_warning(ask):
    reply = ask(
        {
            "matrixReducer": {"factorizationFactory": {"@type": "KMeansMatrixFactorizationFactory"}},
            "preprocessing": {"labelFilters": {"minLengthLabelFilter": {"minLength": 4}}},
        }
    )
    assert reply.json() == ask().json()
    assert re.findall(r"\w+\.[\w.]+", reply["Warning"]) == [
        "matrixReducer.factorizationFactory",
        "preprocessing.labelFilters.minLengthLabelFilter.minLength",
    ]


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"language": "Klingon"}, "Klingon"),
        ({"language": None}, "language"),
        ({"algorithm": "Bisecting K-Means"}, "Lingo"),
        ({"query": "template=none"}, "template"),
        ({"parameters": {"preprocessing": {"wordDf": 1}}}, "preprocessing.wordDf is unknown"),
        ({"parameters": {"maxClusters": 5}}, "maxClusters"),
        ({"parameters": {"desiredClusterCount": "5"}}, "desiredClusterCount"),
        ({"parameters": {"desiredClusterCount": 5.5}}, "desiredClusterCount"),
        ({"parameters": {"queryHint": "a" * 1001}}, "1000"),
        ({"parameters": {"dictionaries": {"labelFilters": [{"regexp": ["(?=a)"]}]}}}, "RE2"),
        ({"parameters": {"dictionaries": {"labelFilters": [{"glob": ["{numeric}"]}]}}}, "{numeric}"),
    ],
)
def test_a_bad_request_gets_carrot2s_error(ask, request_, words):
    reply = ask(**request_)
    assert (reply.status_code, reply.json()["type"]) == (400, "BAD_REQUEST")
    assert words in reply.json()["message"]


def test_indent_and_service_info_are_switches(ask):
    reply = ask(query="indent&serviceInfo")
    assert list(reply.json()["serviceInfo"]) == ["clusteringTimeMillis", "requestHandlingTimeMillis"]
    assert "\n" in reply.text and "\n" not in ask(query="indent=false").text


def test_other_sites_may_cluster_but_not_search(client):
    for reply in (client.options("/service/cluster"), client.get("/service/list")):
        assert reply.status_code < 300 and reply["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in client.get("/api/v1/sources")


def test_the_manual_maps_each_honoured_parameter_and_its_examples_work(client):
    manual = (Path(__file__).parents[3] / "docs/api.md").read_text()
    assert [name for name in HONOURED if f"`{name}`" not in manual] == []
    examples = re.findall(r"curl localhost:8000(\S+) --json '(.*?)'", manual, re.DOTALL)
    assert len(examples) == 3
    for path, body in examples:
        assert len(client.post(path, json.loads(body), "application/json").json()["clusters"]) == 2
