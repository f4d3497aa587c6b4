import csv
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.template.loader import render_to_string

from clustering import OPTIONS
from clustering.related import Node, similar_documents
from searchui.documents.record import as_documents
from searchui.search.explore import similarity
from searchui.search.explore.selection import Selection
from searchui.search.page import explorer, graph
from searchui.search.page.graph_layout import lay_out


@pytest.fixture
def jaguar(client, sample):
    return client.get("/search?q=jaguar&source=sample", follow=True).context


def upload(client, rows):
    file = SimpleUploadedFile("rows.json", json.dumps(rows).encode())
    return client.post("/upload", {"file": file}, follow=True).context


def test_only_small_world_offers_its_choices_and_each_keeps_the_others(client, jaguar):
    assert jaguar["controls"].choices == []
    shown = first = client.get(
        f"{jaguar['base_url']}&regroup=adjust&algorithm=small-world", follow=True
    ).context

    def pick(title):
        urls = dict(each for _, choices in shown["controls"].choices for each in choices)
        return client.get(urls[title], follow=True).context

    shown = pick("Optimal tree")
    shown = pick("Node")
    assert shown["clustering"].options == {"topology": "optimal-tree", "distance": "node"}
    shown = pick("Basic graph")
    assert pick("Feature")["clustering"] == first["clustering"]
    refused = client.get(f"{first['base_url']}&regroup=adjust&paths=long")
    assert (refused.status_code, b"plain, weighted" in refused.content) == (400, True)


def test_similar_results_keep_their_ranks_and_can_be_marked_and_exported(client, jaguar):
    records = jaguar["result_set"].records
    nearest = [4, *similar_documents(as_documents(records), 4, query="jaguar")]
    assert nearest != sorted(nearest)
    shown = client.get(jaguar["rows"][4].similar_url).context
    assert [row.rank - 1 for row in shown["rows"]] == nearest
    path = jaguar["base_url"].partition("?")[0]
    client.post(f"{path}/mark?like=5", {"kept": "all"})
    assert set(client.get(jaguar["base_url"]).context["marks"]) == set(nearest)
    rows = list(csv.reader(io.StringIO(client.get(f"{path}/export.csv?like=5").content.decode())))[1:]
    assert all(records[position].title in row for position, row in zip(nearest, rows, strict=True))


@pytest.mark.parametrize(
    ("first", "second", "reader"),
    [("like=1", "like=2", "similarity.Neighbourhoods"), ("find=cars", "find=habitat", "finding.Texts")],
)
def test_a_list_is_read_once_for_several_clicks(client, jaguar, monkeypatch, first, second, reader):
    def shown(state):
        return client.get(f"{jaguar['base_url']}&{state}").context["selection"].positions

    before = shown(first)
    monkeypatch.setattr(f"searchui.search.explore.{reader}", None)
    assert shown(second) not in ([], before)


def test_similar_results_of_a_reclustered_folder_stay_within_it(client, jaguar):
    within = client.get(f"{jaguar['base_url']}&folder=2&regroup=within", follow=True).context
    found = client.get(within["rows"][-1].similar_url).context["selection"].positions
    assert found[0] == within["rows"][-1].position
    assert {found[0]} < set(found) <= set(within["clustering"].selection)


@pytest.mark.parametrize("state", ["like=0", "like=9999", "like=x", "view=graph&shape=ring"])
def test_an_unknown_result_or_topology_is_not_found(client, jaguar, state):
    assert client.get(f"{jaguar['base_url']}&{state}").status_code == 404


def test_related_terms_extend_the_query_and_the_next_click_does_not_pay_for_them(client, jaguar, monkeypatch):
    shown = client.get(jaguar["related_url"]).context
    term, url = shown["related"].terms[0]
    assert set(QueryDict(url.partition("?")[2])["q"].lower().split()) == {"jaguar", *term.lower().split()}
    monkeypatch.delattr(similarity, "remembered")
    assert client.get(shown["tree"].top[0].url).context["related"] is None


def test_related_terms_narrow_an_upload(client, jaguar):
    rows = [{"title": hit.title, "text": hit.text} for hit in jaguar["result_set"].records]
    terms = client.get(upload(client, rows)["related_url"]).context["related"].terms
    assert terms
    assert all(0 < len(client.get(url).context["selection"].positions) < len(rows) for _, url in terms)


@pytest.mark.parametrize("shape", OPTIONS["topology"].choices)
def test_the_graph_draws_each_result_once_and_links_to_its_page(client, jaguar, shape):
    rows = client.get(f"{jaguar['base_url']}&view=graph&shape={shape}").context["graph"].rows
    rows = sorted((row for row in rows if row.rank), key=lambda row: row.rank)
    assert [row.rank - 1 for row in rows] == jaguar["selection"].positions
    url, anchor = rows[-1].url.split("#")
    assert f'id="{anchor}"'.encode() in client.get(url).content


def test_a_large_selection_draws_its_top_and_says_so(client, jaguar, monkeypatch):
    monkeypatch.setattr(graph, "MOST_NODES", 7)
    shown = client.get(f"{jaguar['base_url']}&view=graph")
    assert {row.rank for row in shown.context["graph"].rows if row.rank} == set(range(1, 8))
    assert b"Only the top 7 of" in shown.content


@pytest.mark.parametrize("titles", [["<b>one</b>"], ["the", "of"], ["same words"] * 3])
def test_tiny_uploads_have_all_three(client, sample, titles):
    rows = [{"title": title, "url": f"https://example.org/{at}"} for at, title in enumerate(titles)]
    base = upload(client, rows)["base_url"]
    for shape in OPTIONS["topology"].choices:
        shown = client.get(f"{base}&view=graph&shape={shape}&like=1&related=1")
        assert 1 in [row.rank for row in shown.context["graph"].rows]
        assert b"<b>one" not in shown.content


def test_a_node_hangs_from_its_strongest_link():
    layout = lay_out([Node(0, [], []), Node(1, [], [(0, 0.5)]), Node(2, [], [(0, 0.1), (1, 0.9)])])
    assert layout.places[0][0] < layout.places[1][0] < layout.places[2][0]
    assert len(layout.cross_links) == 1


@pytest.mark.parametrize("controls", [True, False])
def test_a_page_without_controls_has_none_of_these(client, jaguar, controls):
    shown = client.get(f"{jaguar['base_url']}&regroup=adjust&algorithm=small-world", follow=True)
    selection = Selection(shown.context["clustering"], QueryDict("view=graph"))
    context = explorer.context_of(selection, controls=controls, related=True)
    html = render_to_string("search/_explorer.html", context, shown.wsgi_request)
    for sign in ("Similar results", "Related terms", "Graph of the results", "Distance"):
        assert (sign in html) == controls
