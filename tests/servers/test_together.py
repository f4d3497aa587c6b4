import re
from uuid import uuid4

import pytest
import requests

pytestmark = pytest.mark.slow

ALL = ("os", "solr", "searxng")


def outcomes(found):
    return [(source["status"], source["count"]) for source in found["sources"]]


def test_three_servers_give_one_list_that_credits_each(app):
    found = app.search("jaguar", *ALL)
    assert outcomes(found) == [("ok", 40), ("ok", 40), ("ok", 25)]
    held = {"os": range(40), "solr": range(20, 60), "searxng": range(30, 55)}
    numbers = [int(re.search(r"\d+", hit["url"])[0]) for hit in found["results"]]
    assert sorted(numbers) == list(range(60))
    for number, hit in zip(numbers, found["results"], strict=True):
        assert set(hit["sources"]) == {name for name in ALL if number in held[name]}
        assert "<em>" not in hit["snippet"]
    assert len(found["results"][0]["sources"]) == 3
    assert found["clusters"]


@pytest.mark.parametrize(
    "query", ["zzzz", 'zzzz" AND (title:[', "{!lucene}zzzz ${q}", "zzzz\\", "żółwzz 北京"]
)
def test_no_hits_and_stray_syntax_are_not_failures(app, query):
    assert outcomes(app.search(query, *ALL)) == [("ok", 0)] * 3


@pytest.mark.parametrize(("kind", "setting"), [("opensearch", "index"), ("solr", "collection")])
def test_a_missing_index_names_the_fix_and_spares_the_other_sources(app, kind, setting):
    assert "name of the index or collection" in app.add(f"no-{kind}", kind, **{setting: "missing"})
    assert outcomes(app.search("jaguar", f"no-{kind}", "os")) == [("failed", 0), ("ok", 40)]


def test_a_fixed_filter_holds_whatever_the_query(app):
    app.add("os-one", "opensearch", index=app.index, filter='url:"https://example.org/3"')
    app.add("solr-one", "solr", collection="docs", filter="id:3", **app.solr_fields)
    assert outcomes(app.search("jaguar", "os-one", "solr-one")) == [("ok", 1)] * 2
    assert outcomes(app.search("*", "os-one", "solr-one")) == [("ok", 1)] * 2


def test_loading_again_replaces_the_documents_and_a_failed_load_keeps_them(app, urls, documents):
    index = f"again-{uuid4().hex}"
    app.add("again", "opensearch", index=index)
    for count in (10, 4):
        assert app.load("again", documents[:count]).returncode == 0
    assert app.load("again", documents * 100, tail='{"title": "cut').returncode != 0
    assert outcomes(app.search("jaguar", "again")) == [("ok", 4)]
    assert len(requests.get(f"{urls['opensearch']}/{index}*/_alias").json()) == 1


def test_loading_never_replaces_an_index_that_sheaf_did_not_make(app, urls, documents):
    index = f"theirs-{uuid4().hex}"
    requests.post(f"{urls['opensearch']}/{index}/_doc?refresh=true", json=documents[0]).raise_for_status()
    assert "gave 1 hit" in app.add("theirs", "opensearch", index=index)
    assert "did not load" in app.load("theirs", documents).stderr
    assert outcomes(app.search("jaguar", "theirs")) == [("ok", 1)]
