"""What only a real server can show. `.ci/with-servers` starts them."""

import os
import time
from uuid import uuid4

import pytest
import requests
from hypothesis import example, given, settings

from searchui.documents.query import parse
from searchui.documents.record import Record
from searchui.sources.backend import SourceError
from searchui.sources.collections.opensearch_loading import load_into
from searchui.sources.models import Source
from searchui.sources.registry import backend_for
from tests.support.queries import ANY_TEXT, DOCUMENTS, WELL_FORMED, matches

pytestmark = pytest.mark.slow

OTTER = Record("Otter", "A river otter & 3 < 5.", "https://example.org/otter/", "2019", {"doi": "10.1/a"})


def search(source, query, limit=100):
    return backend_for(source).search(query, limit, time.monotonic() + 60)


def live(kind, require, **config):
    url = require(os.environ.get(f"TEST_{kind.upper()}_URL"), "needs the servers of .ci/with-servers")
    return Source(name=kind, kind=kind, config={"url": url, **config})


@pytest.fixture
def opensearch(data, require):
    return live("opensearch", require, index=uuid4().hex, text_field="page.body")


@pytest.fixture
def solr(data, require):
    """Fields of its own keep these documents out of other tests' searches."""
    source = live("solr", require, collection="docs", title_field="head_t", text_field="body_t")
    update = f"{source.config['url']}/solr/docs/update?commit=true"
    source.add = lambda docs: requests.post(update, json=docs, timeout=60).raise_for_status()
    yield source
    source.add({"delete": {"query": "head_t:*"}})


def test_a_load_replaces_the_last_and_a_failed_one_changes_nothing(opensearch):
    def broken():
        yield from [Record("Otter cub")] * 6000
        raise OSError

    assert load_into(opensearch, [Record("Old otter")] * 6000) == 6000
    assert load_into(opensearch, [OTTER]) == 1
    for records in (broken(), []):
        with pytest.raises((OSError, SourceError)):
            load_into(opensearch, records)
    assert search(opensearch, "otter").hits == [OTTER]
    assert len(requests.get("{url}/{index}*".format(**opensearch.config), timeout=60).json()) == 1


def test_an_index_that_sheaf_did_not_load_is_left_alone(opensearch):
    requests.post(
        "{url}/{index}/_doc?refresh".format(**opensearch.config), json={"title": "Mine"}, timeout=60
    )
    with pytest.raises(SourceError, match="left alone"):
        load_into(opensearch, [OTTER])
    assert search(opensearch, "mine").total == 1


def test_very_long_documents_are_still_found(opensearch, solr):
    text = "An otter swims. " + "Water flows by. " * 14_000
    load_into(opensearch, [Record(f"Book {n}", text) for n in range(100)])
    solr.add([{"id": f"long{n}", "head_t": f"Book {n}", "body_t": text} for n in range(100)])
    for source in (opensearch, solr):
        for query in ("otter", "book"):
            hits = search(source, query).hits
            assert len(hits) == 100 and hits[0].text.startswith("An otter swims")
    load_into(opensearch, [Record("Tome", text * 5)])
    assert search(opensearch, "otter").hits[0].text.startswith("An otter swims")


def test_odd_queries_neither_fail_nor_pass_the_filter(opensearch, solr):
    load_into(opensearch, [Record("Open", "otter"), Record("Closed", "otter")])
    solr.add([{"id": title, "head_t": title, "body_t": "otter"} for title in ("Open", "Closed")])
    opensearch.config["filter"], solr.config["filter"] = "title:open", "head_t:open"
    for source in (opensearch, solr):
        assert [hit.title for hit in search(source, "otter").hits] == ["Open"]
        for query in ('"otter', "otter) OR (", "*:*", "{!lucene}*:*", "${fq}", "a/b\\", "AND", "水" * 300):
            assert {hit.title for hit in search(source, query).hits} <= {"Open"}


def fill(opensearch, solr, documents):
    """Give both servers these titles and texts."""
    load_into(opensearch, [Record(title, text) for title, text in documents])
    solr.add([{"id": title, "head_t": title, "body_t": text} for title, text in documents])


def test_a_query_finds_just_the_documents_that_it_means(opensearch, solr):
    # The owl is in the title, so that a match has to span fields. "deer red" is not the phrase.
    titles = [f"n{number} {'owl' * ('owl' in words)}".strip() for number, words in enumerate(DOCUMENTS)]
    texts = [" and ".join(["deer red", *sorted(words - {"owl"})]) for words in DOCUMENTS]
    fill(opensearch, solr, list(zip(titles, texts, strict=True)))

    @settings(derandomize=True, database=None, deadline=None, max_examples=150)
    @given(WELL_FORMED.filter(lambda typed: not matches(parse(typed), set())))
    def check(typed):
        meant = {
            title for title, words in zip(titles, DOCUMENTS, strict=True) if matches(parse(typed), words)
        }
        for source in (opensearch, solr):
            assert {hit.title for hit in search(source, typed).hits} == meant, source.kind

    check()


def test_no_text_is_refused(opensearch, solr):
    fill(opensearch, solr, [("Owl", "An owl")])

    @settings(derandomize=True, database=None, deadline=None, max_examples=200)
    @given(ANY_TEXT)
    @example("".join(map(chr, range(ord("一"), ord("一") + 1000))))  # each is a word
    def check(typed):
        for source in (opensearch, solr):
            answer = search(source, typed)
            assert not answer.notice and (answer.sent or answer.caveat)

    check()


def test_signs_find_their_documents_and_wildcards_work(opensearch, solr):
    signs = "What's IL-6? Star Wars: C++ std::map 10.1000/S01-6(20)3-5 東京大学 R&D --force [18F]FDG"
    fill(opensearch, solr, [("Signs", signs), ("Birds", "snowy arctic owls")])
    own = ["snow*", "snowi~1", '"snowy owls"~1', "ti:snowy", "owls[tiab] 2020[dp]", "(owls | elk) +snowy"]
    for source in (opensearch, solr):
        for title, queries in {"Signs": [signs, *signs.split()], "Birds": own}.items():
            for query in queries:
                assert [hit.title for hit in search(source, query).hits] == [title], (source.kind, query)
        # Solr's index also holds other tests' documents, which have no title in these fields.
        assert {hit.title for hit in search(source, "*").hits} - {""} == {"Signs", "Birds"}
