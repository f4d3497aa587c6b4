"""What the page says of a query, and what the folders make of it."""

import html
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from searchui.search.models import ResultSet
from searchui.sources.models import Source

pytestmark = pytest.mark.usefixtures("data")

TITLES = ["Owl nests", "Owl pellets", "Owl and <b> foxes"]


@pytest.fixture
def search(client):
    """Two web sources and an index with a filter. One reply serves as each one's."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response(200)
            self.end_headers()
            rows = [{"title": title, "url": f"https://example.org/{n}"} for n, title in enumerate(TITLES)]
            self.wfile.write(json.dumps({"results": rows, "hits": {"hits": []}}).encode())

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        config = {"url": f"http://127.0.0.1:{server.server_port}", "pause": "0", "index": "docs"}
        kinds = {"East": "mwmbl", "West": "mwmbl", "Index": "opensearch"}
        for title, kind in kinds.items():
            Source.objects.create(
                name=title.lower(),
                title=title,
                kind=kind,
                public=True,
                config=config | {"filter": "tier:gold"},
            )
        yield lambda query: client.get(
            "/search", {"q": query, "source": [*map(str.lower, kinds)]}, follow=True
        )
        server.shutdown()


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


def test_the_page_shows_what_was_sent_but_not_an_admins_filter(search):
    page = search('owl -fox -"<i>"')
    assert 'What was sent East, West owl Index owl -(fox | "<i>")' in words(page)
    assert "gold" not in page.text and "<i>" not in page.text


def test_a_caveat_shows_once_and_outside_the_disclosure(search):
    page = search("owl -fox")
    assert page.text.count("Exclusions were checked") == 1
    assert re.search(r"</details>\s*</div>\s*<p class=\"caveat\"><b>East, West:</b> Exclusions", page.text)
    assert [hit["title"] for hit in ResultSet.objects.get().hits] == TITLES[:2]


def test_a_query_of_only_exclusions_gets_a_sentence_and_no_results(search):
    page = words(search("-fox"))
    assert "East, West, Index: A search needs a word to look for" in page
    assert "No results" in page and "What was sent" not in page


def test_outcomes_from_before_these_notes_still_show(search, client):
    address = search("owl -fox").redirect_chain[-1][0]
    found = ResultSet.objects.get()
    new = {"sent", "caveat", "suggestion"}
    found.outcomes = [{key: each[key] for key in each.keys() - new} for each in found.outcomes]
    found.save()
    page = words(client.get(address))
    assert "East 2" in page and "What was sent" not in page


def test_did_you_mean_leads_to_the_same_sources(client, collect):
    collect(TITLES)
    page = client.get("/search?q=owl+pelets&source=notes", follow=True)
    link, spelling = re.search(r'Did you mean <a href="(.*?)".*?<bdi>(.*?)<', page.text).groups()
    assert spelling == "owl pellets" and "What was sent" not in page.text
    assert "notes 1" in words(client.get(html.unescape(link), follow=True))


def test_field_names_and_limits_do_not_keep_words_out_of_labels(client, collect):
    collect(["Pet title deeds", "Pet deeds and title", "Pet cat", "Cat as a pet", "Pet dog", "Dog as a pet"])

    def labels(query):
        found = client.get("/api/v1/search", {"q": query, "source": "notes"}).json()
        assert len(found["results"]) == 6
        return [each["label"] for each in found["clusters"]]

    assert labels('pet -"dog biscuit" -cat:x') == labels("title:pet") == labels("pet") != []
