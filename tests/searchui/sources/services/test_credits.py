import pytest

from searchui.search.page.credits import credits

PAGES = {"query": {"search": [{"title": "Owl", "snippet": "A bird"}]}}


def outcome(kind, count=1):
    return {"name": kind, "title": kind, "kind": kind, "count": count}


def test_a_credit_stands_above_the_results_once_whatever_its_sources_are_named(
    sample, serve, recorded, client
):
    server = serve(recorded("arxiv/search-page1.xml"))
    server.source("arxiv", "physics"), server.source("arxiv", "maths")
    page = client.get("/search?q=tea&source=physics&source=maths", follow=True).text
    assert page.count("Thank you to arXiv") == page.partition('id="hits"')[0].count("Thank you to arXiv") == 1
    assert "Thank you to arXiv" not in client.get("/search?q=jaguar&source=sample", follow=True).text


@pytest.mark.parametrize(
    ("kind", "link"), [("wikipedia", "/by-sa/4.0"), ("mwmbl", "/by-nc-sa/4.0"), ("pubmed", "/disclaimer")]
)
def test_hits_keep_their_credit_after_their_source_is_deleted(data, kind, link):
    [credit] = credits([outcome(kind), outcome("uninstalled"), outcome("arxiv", count=0)])
    assert link in credit.url


def test_ones_own_wiki_is_not_credited_to_wikipedia(serve):
    serve(PAGES).source("wikipedia", "handbook")
    assert credits([outcome("wikipedia") | {"name": "handbook"}]) == []
