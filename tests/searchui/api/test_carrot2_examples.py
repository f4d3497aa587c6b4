"""The kinds of request that Carrot2's manual shows, and what Carrot2 4.8 answers to them."""

import json

import pytest

from searchui.api.carrot2 import folders

pytestmark = pytest.mark.usefixtures("data")

TINY = [{"field": text} for text in ("tin kettle", "kettle", "spoon")]
FARM = [
    {"title": text}
    for text in ("Old tractors", "Fast tractors", "Oak bark", "Oak bark dye", "Elm", "Ash", "Yew")
]
LANGUAGES = """Arabic Armenian Brazilian Bulgarian Chinese-Simplified Chinese-Traditional Croatian Czech
    Danish Dutch English Estonian Finnish French Galician German Greek Hindi Hungarian Indonesian Irish
    Italian Japanese Korean Latvian Lithuanian Norwegian Polish Portuguese Romanian Russian Spanish
    Swedish Thai Turkish"""


@pytest.fixture
def post(client):
    def send(documents, query="", algorithm="Lingo", language="English", **parameters):
        body = {
            "language": language,
            "algorithm": algorithm,
            "parameters": parameters,
            "documents": documents,
        }
        return client.post(f"/service/cluster?{query}", json.dumps(body), "text/json")

    return send


def labels(reply):
    return {each["labels"][0] for each in reply.json()["clusters"]}


@pytest.mark.parametrize(
    "asked",
    [
        {"preprocessing": {"phraseDfThreshold": 1, "wordDfThreshold": 1}},
        {"algorithm": "STC", "minBaseClusterScore": 1},
        {"query": "indent&template=lingo", "algorithm": None, "language": None},
        {"desiredClusterCount": 20.0, "queryHint": None, "matrixBuilder": {"boostFields": []}},
    ],
)
def test_three_tiny_documents_give_one_cluster_in_carrot2s_shape(post, asked):
    [found] = post(TINY, **asked).json()["clusters"]
    assert found.pop("score") > 0
    assert found == {"labels": ["Kettle"], "documents": [0, 1], "clusters": []}


@pytest.mark.parametrize("documents", [[], [{}]])
def test_nothing_to_cluster_is_no_error(post, documents):
    assert post(documents).json() == {"clusters": []}


def test_every_language_of_carrot2_is_listed(client):
    listed = client.get("/service/list").json()["algorithms"]
    assert set(LANGUAGES.split()) <= set(listed["Lingo"]) & set(listed["STC"])


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("Croatian", ["stari traktor", "brzi traktor", "hrast"]),
        ("Galician", ["tractor vello", "tractor novo", "carballo"]),
        ("Latvian", ["vecs traktors", "jauns traktors", "ozols"]),
        ("Thai", ["โรงเรียนเก่า", "โรงเรียนดนตรี", "ต้นไม้"]),
    ],
)
def test_a_language_is_clustered_under_its_name(post, no_models, language, texts):
    reply = post([{"text": text} for text in texts], language=language)
    assert [each["documents"] for each in reply.json()["clusters"]] == [[0, 1]]


@pytest.mark.parametrize("regexp", ["ract", "(?).+actor.+", r"(?)^[S-U]\s*.*"])
def test_a_regexp_matches_any_part_of_a_label(post, regexp):
    assert labels(post(FARM)) == {"Oak Bark", "Tractors"}
    assert labels(post(FARM, dictionaries={"labelFilters": [{"regexp": [regexp]}]})) == {"Oak Bark"}


@pytest.mark.parametrize("glob", ["*", "? ?", "tract*", '"Oak'])
def test_an_illegal_glob_is_skipped_with_a_warning(post, glob):
    reply = post(FARM, dictionaries={"labelFilters": [{"glob": [glob]}]})
    assert labels(reply) == {"Oak Bark", "Tractors"}
    assert "illegal globs of dictionaries.labelFilters" in reply["Warning"]


@pytest.mark.parametrize("value", ["TRUE", "on", "enabled"])
def test_a_switch_has_all_its_spellings(post, value):
    assert "serviceInfo" in post(TINY, f"serviceInfo={value}").json()


@pytest.mark.parametrize("body", ["", "{", "[]", '{"algorithm": "STC"}', '{"documents": [{"year": 2020}]}'])
def test_a_body_that_cannot_be_used_is_a_bad_request(client, body):
    reply = client.post("/service/cluster", body, "text/json")
    assert (reply.status_code, list(reply.json())) == (400, ["type", "message"])


def test_a_fault_of_ours_is_logged_and_answered_in_json(post, monkeypatch, caplog):
    monkeypatch.setattr(folders, "find", lambda *given: 1 / 0)
    reply = post(TINY)
    assert (reply.status_code, reply.json()["type"]) == (500, "UNHANDLED_ERROR")
    assert "ZeroDivisionError" in caplog.text


def test_the_descriptor_is_at_carrot2s_address(client):
    assert "/service/cluster" in client.get("/service/openapi/dcs.yaml", follow=True).json()["paths"]
