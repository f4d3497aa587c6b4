import json
import re
import tomllib
from pathlib import Path

import pytest

from searchui.documents.record import Record
from searchui.sources import registry
from searchui.sources.backend import Answer, SourceError
from searchui.sources.services.mwmbl import Mwmbl

DOCS = (Path(__file__).parents[4] / "docs/sources.md").read_text()


def esearch(*ids):
    listed = "".join(f"<Id>{pmid}</Id>" for pmid in ids)
    return f"<eSearchResult><Count>{len(ids)}</Count><IdList>{listed}</IdList></eSearchResult>".encode()


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        ("wikipedia", "mediawiki/empty.json"),
        ("wikipedia", "mediawiki/empty-with-suggestion.json"),
        ("mwmbl", "searx/empty.json"),
        ("searxng", "searx/empty.json"),
        ("pubmed", "pubmed/esearch-empty.xml"),
        ("arxiv", "arxiv/empty.xml"),
        ("openalex", {"meta": {"count": 0}, "results": []}),
        ("europepmc", "europepmc/empty.json"),
        ("crossref", "crossref/empty.json"),
        ("opensearch", "opensearch/empty.json"),
        ("solr", {"response": {"numFound": 0, "docs": []}}),
    ],
)
def test_no_hits_is_an_answer_after_one_request(serve, recorded, kind, reply):
    server = serve(recorded(reply) if isinstance(reply, str) else reply)
    answer = server.search(kind)
    assert (answer.hits, answer.notice, len(server.requests)) == ([], "", 1)


@pytest.mark.parametrize(
    ("kind", "status", "file", "words"),
    [
        ("wikipedia", 200, "mediawiki/error-http200.json", "search is disabled"),
        ("searxng", 400, "searx/error-400.json", "No query"),
        ("searxng", 200, "searx/all-engines-failed.json", "did not answer: broken"),
        ("arxiv", 400, "arxiv/error-400.xml", "incorrect id format"),
        ("arxiv", 200, "arxiv/error-400.xml", "incorrect id format"),
        ("openalex", 400, "openalex/error-400.json", "not a valid select field"),
        ("openalex", 401, "openalex/error-401.json", "API key not found"),
        ("crossref", 400, "crossref/error-400.json", "Integer specified as things"),
        ("opensearch", 404, "opensearch/error-index-not-found.json", "no such index"),
        ("opensearch", 400, "opensearch/error-parsing.json", "Unknown key"),
        ("solr", 400, "solr/error-400.json", "undefined field"),
        ("solr", 200, "solr/error-400.json", "undefined field"),
        ("solr", 200, "solr/no-docs-rows0.json", "sent none"),
    ],
)
def test_an_error_gives_its_cause_and_a_fix(serve, recorded, kind, status, file, words):
    with pytest.raises(SourceError) as caught:
        serve((status, recorded(file))).search(kind)
    assert words in f"{caught.value} {caught.value.detail}"
    assert caught.value.fix


def test_wikipedia_hits_get_links_and_plain_snippets(serve, recorded):
    server = serve(recorded("mediawiki/search.json"))
    answer = server.search("wikipedia", path="/w/api.php")
    assert (len(answer.hits), answer.total, server.requests[1].params["sroffset"]) == (10, 6045, "10")
    assert answer.hits[0].url.endswith("/wiki/Python_(programming_language)")
    assert answer.hits[0].text.startswith("Python is a high-level, general-purpose programming language.")


def test_wikipedias_descriptions_lead_the_snippets_in_the_order_of_the_list(serve):
    rows = [
        {"title": "Jaguar", "snippet": 'The <span class="searchmatch">jaguar</span> &amp; its prey'},
        {"title": "Jaguar (band)", "snippet": "Formed in 1979"},
        {"title": "Jaguar (disambiguation)", "snippet": "Jaguar may be"},
    ]
    pages = {
        "1": {"title": "Jaguar (band)", "description": "English heavy metal band"},
        "2": {"title": "Jaguar (disambiguation)", "description": "Topics referred to by the same term"},
        "3": {"title": "Jaguar"},
    }
    server = serve({"query": {"searchinfo": {"suggestion": "jagger"}, "search": rows, "pages": pages}})
    answer = server.search("wikipedia")
    texts = ["The jaguar & its prey", "English heavy metal band. Formed in 1979", "Jaguar may be"]
    assert ([hit.text for hit in answer.hits], answer.suggestion) == (texts, "")
    [request] = server.requests
    assert request.params.items() >= {"prop": "description", "gsrsearch": "jaguar", "gsrlimit": "100"}.items()


def test_wikipedia_suggests_a_spelling_when_it_has_no_hits(serve, recorded):
    answer = serve(recorded("mediawiki/empty-with-suggestion.json")).search("wikipedia", "hallelulejah")
    assert answer.suggestion == "hallelujah"


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("mwmbl", {"results": [{"title": "Owls", "url": "www.example.org/owls"}]}),
        ("searxng", {"results": [{"title": "Owls", "url": " www.example.org/owls"}]}),
        ("opensearch", {"hits": {"hits": [{"_source": {"title": "Owls", "url": "www.example.org/owls"}}]}}),
        ("solr", {"response": {"numFound": 1, "docs": [{"title": "Owls", "url": ["www.example.org/owls"]}]}}),
    ],
)
def test_an_address_without_a_scheme_is_a_link_on_the_page(sample, serve, client, kind, body):
    serve(body).source(kind, "mine")
    page = client.get("/search?q=birds&source=mine", follow=True).text
    assert 'href="https://www.example.org/owls"' in page


def test_searxng_pages_to_the_end(serve, recorded):
    server = serve(*(recorded(f"searx/{name}.json") for name in ("page1", "page3-last", "empty")))
    assert len(server.search("searxng").hits) == 15


def test_searxng_names_a_failed_engine_beside_its_hits(serve, recorded):
    answer = serve(recorded("searx/one-engine-failed.json")).search("searxng")
    assert (len(answer.hits), answer.notice) == (10, "Some of its engines did not answer: broken.")


def test_a_403_from_searxng_says_to_enable_json(serve):
    with pytest.raises(SourceError) as caught:
        serve((403, b"<html>Forbidden")).search("searxng")
    assert "search.formats" in caught.value.fix


@pytest.mark.parametrize("name", ["book", "inline-markup", "mathml", "two-articles"])
def test_pubmed_records_come_whole_and_in_the_order_of_relevance(serve, recorded, name):
    body = recorded(f"pubmed/efetch-{name}.xml")
    ids = re.findall(r"<(?:MedlineCitation|BookDocument)[^>]*>\s*<PMID[^>]*>(\d+)", body.decode())[::-1]
    server = serve(esearch(*ids), body)
    hits = server.search("pubmed", "asthma[mh]").hits
    assert ids and [hit.identifiers["pmid"] for hit in hits] == ids
    assert all(hit.title and re.fullmatch(r"\d{4}(-\d\d){0,2}", hit.date) for hit in hits)
    assert server.requests[0].params.items() >= {"term": "asthma[mh]", "sort": "relevance"}.items()
    if name == "book":
        assert (hits[0].title, hits[0].identifiers) == ("CACNA1C-Related Disorders", {"pmid": "20301577"})
    if name == "mathml":
        assert "V.O2max" in hits[0].text


def test_pubmed_abstracts_keep_their_inner_text(serve):
    body = (
        b"<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article><Abstract>"
        b"<AbstractText>Growth of <i>E. coli</i> in CO<sub>2</sub>.</AbstractText>"
        b'<AbstractText Label="RESULTS">It slowed.</AbstractText>'
        b"</Abstract></Article></MedlineCitation></PubmedArticle></PubmedArticleSet>"
    )
    assert serve(esearch(1), body).search("pubmed").hits[0].text == "Growth of E. coli in CO2. It slowed."


def test_a_pubmed_failure_that_looks_like_no_hits_is_a_failure(serve):
    with pytest.raises(SourceError, match="could not run"):
        serve(b"<eSearchResult><Count>0</Count><ERROR>Down</ERROR></eSearchResult>").search("pubmed")


def test_arxiv_pages_and_retries_a_page_that_is_empty_by_mistake(serve, recorded):
    blank = recorded("arxiv/empty.xml").replace(b"totalResults>0", b"totalResults>99")
    server = serve(recorded("arxiv/search-page1.xml"), blank, recorded("arxiv/search-page2.xml"))
    answer = server.search("arxiv", "ti:testing", limit=20)
    assert (len(answer.hits), answer.total, answer.notice) == (20, 214881, "")
    assert [request.params["start"] for request in server.requests] == ["0", "10", "10"]
    assert server.requests[0].params["search_query"] == "ti:testing"
    assert (answer.hits[0].url, answer.hits[0].date) == ("https://arxiv.org/abs/2202.12139v1", "2022-02-24")


def test_openalex_abstracts_are_rebuilt(serve, recorded):
    work = {"id": "W1", "title": "CO<sub>2</sub>", "abstract_inverted_index": {"b": [1], "a": [0, 2]}}
    server = serve(recorded("openalex/works-trimmed.json"), {"meta": {"count": 0}, "results": [work]})
    answer = server.search("openalex", "why bio", limit=300)
    assert (answer.total, answer.hits[0].identifiers) == (422, {"doi": "10.1111/1468-2346.00131"})
    assert answer.hits[-1] == Record("CO2", "a b a", "W1")
    assert server.requests[1].params.items() >= {"search": "why bio", "per_page": "100", "page": "2"}.items()


def test_opensearch_maps_fields_and_gives_no_lower_bound_as_the_total(serve, recorded):
    server = serve(recorded("opensearch/search-highlight.json"))
    answer = server.search("opensearch", url_field="links.url", date_field="dates.value", filter="a:b")
    assert (answer.hits[0].title, answer.hits[0].date, answer.total) == (
        "Data analytics and big data",
        "2018",
        None,
    )
    assert json.loads(server.requests[0].body)["query"]["bool"]["filter"] == {
        "query_string": {"query": "a:b"}
    }


@pytest.mark.parametrize("total", [2, {"value": 2, "relation": "eq"}])
def test_a_dotted_path_leads_through_lists_and_nulls(serve, monkeypatch, total):
    monkeypatch.setenv("SHEAF_TEST_KEY", "s3cret")
    hits = [{"_source": {"parts": parts}} for parts in ([{"t": "tidal"}, {"t": "power"}], None)]
    server = serve({"hits": {"total": total, "hits": hits}})
    answer = server.search("opensearch", text_field="parts.t", auth="basic", secret_variable="SHEAF_TEST_KEY")
    assert answer == Answer([Record(text="tidal … power"), Record()], 2, sent="jaguar")


def test_wrong_fields_are_named_instead_of_showing_blank_hits(serve, recorded):
    with pytest.raises(SourceError, match="no title or text"):
        serve(recorded("solr/select-highlight.json")).search("solr")


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("opensearch", {"timed_out": True, "hits": {"hits": [{"_source": {"title": "A"}}]}}),
        (
            "solr",
            {
                "responseHeader": {"partialResults": True},
                "response": {"numFound": 1, "docs": [{"title": "A"}]},
            },
        ),
    ],
)
def test_a_partial_index_gives_a_notice(serve, kind, body):
    assert "Only part" in serve(body).search(kind).notice


def test_solr_shows_the_highlight_or_else_the_start_of_the_body(serve, recorded):
    docs = [{"id": 1, "text": ["Long. A cat."]}, {"id": 2, "text": "Start " + "word " * 500}]
    body = {"response": {"numFound": 2, "docs": docs}, "highlighting": {"1": {"text": ["A <em>cat</em>."]}}}
    first, second = serve(body).search("solr").hits
    assert first.text == "A cat."
    assert second.text.startswith("Start word") and len(second.text) < 510
    answer = serve(recorded("solr/select-highlight.json")).search("solr", title_field="title_display")
    assert answer.hits[0].title.startswith("Persistence of Burkholderia thailandensis E264")


def test_the_documented_plug_in_works(serve, tmp_path, monkeypatch, request):
    code, toml = (re.search(f"```{kind}\n(.*?)```", DOCS, re.DOTALL)[1] for kind in ("python", "toml"))
    [(group, points)] = tomllib.loads(toml)["project"]["entry-points"].items()
    (tmp_path / "sheaf_library.py").write_text(code)
    (package := tmp_path / "sheaf_library-1.dist-info").mkdir()
    (package / "entry_points.txt").write_text(
        f"[{group}]\nbroken = missing:Kind\nlibrary = {points['library']}"
    )
    monkeypatch.syspath_prepend(tmp_path)
    registry.kinds.cache_clear()
    request.addfinalizer(registry.kinds.cache_clear)
    server = serve(
        {"total": 1, "books": [{"title": "Cats", "blurb": "Big ones", "link": "https://example.org/1"}]}
    )
    assert server.search("library") == Answer(
        [Record("Cats", "Big ones", "https://example.org/1")], 1, sent="jaguar"
    )


@pytest.mark.parametrize(
    ("written", "fix"),
    [
        ({"pause": 6.0}, "rate_limit"),
        ({"one_at_a_time": True}, "rate_limit"),
        ({"translate": lambda self, query: query}, "Translation"),
    ],
)
def test_a_plug_in_that_needs_updating_says_how_and_asks_nothing(serve, monkeypatch, written, fix):
    monkeypatch.setitem(registry.kinds(), "older", type("Older", (Mwmbl,), written))
    server = serve({"results": []})
    with pytest.raises(SourceError) as error:
        server.search("older")
    assert fix in error.value.fix and not server.requests


def test_a_question_that_finds_nothing_is_told_its_main_words(serve):
    nothing, one = serve({"results": []}), serve({"results": [{"title": "Cards"}]})
    question = "How do I reset my card?"
    assert nothing.search("mwmbl", question).caveat.endswith("Try just: reset card.")
    assert nothing.search("mwmbl", "reset card").caveat == one.search("mwmbl", question).caveat == ""


def test_every_setting_is_documented():
    services = registry.BUILT_IN.keys() - {"local"}
    names = {setting.name for kind in services for setting in registry.settings_of(kind)}
    assert names and not {name for name in names if f"`{name}`" not in DOCS}
