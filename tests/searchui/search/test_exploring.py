"""Selecting, filtering and regrouping the results of one search."""

from dataclasses import asdict

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from clustering import ALGORITHMS, Cluster
from searchui.documents.record import Record
from searchui.search.explore import regrouping
from searchui.search.explore.folders import walk
from searchui.search.models import Clustering, ResultSet
from searchui.search.sets import allowances, links

RECORDS = [
    Record("Tram map", "Łódź lines", "https://a.example.org/1", "2021-03-04", sources=["a"]),
    Record("Tram fares", "", "http://WWW.A.example.org:8080/2", "2019", sources=["a", "b"]),
    Record("Night trams", "Fares by night", "https://user@example.net/1", "2021", sources=["b"]),
    Record("Bus fares", "word " * 200 + "ending", "javascript:alert(1)", sources=["b"]),
]
CLUSTERS = [
    Cluster("Streetcars", 2.0, [0, 1, 2], words=[["tram"], ["tram"], []]),
    Cluster("Fares", 1.0, [1, 3], words=[["fares"], ["fares"]], label_forms=["fares"]),
]


def stored(records, clusters):
    outcomes = [{"name": name, "title": name.upper(), "status": "ok", "count": 2} for name in "ab"]
    result_set = ResultSet.objects.create(query="city", hits=list(map(asdict, records)), outcomes=outcomes)
    folders = {"clusters": [each.as_dict() for each in clusters], "other": [], "languages": []}
    made = result_set.clusterings.create(algorithm="lingo", folders=folders | {"algorithm": "lingo"})
    return links.results_url(made)


@pytest.fixture
def url(db):
    return stored(RECORDS, CLUSTERS)


@pytest.fixture
def jaguar(client, sample):
    return client.get("/search?q=jaguar", follow=True)


def listed(page):
    sidebar = page.context["sidebar"]
    return [(folder.label, folder.count) for folder in [*sidebar.shown, *sidebar.last]]


def labels(page):
    return {folder.label for folder in page.context["tree"].by_key.values() if folder.cluster}


@pytest.mark.parametrize(
    ("state", "folders"),
    [
        ("by=site", [("a.example.org", 2), ("example.net", 1), ("No site", 1)]),
        ("by=site&site=example.net", [("a.example.org", 2), ("example.net", 1), ("No site", 1)]),
        ("by=site&folder=2", [("a.example.org", 1), ("No site", 1)]),
        ("by=year", [("2021", 2), ("2019", 1), ("No date", 1)]),
        ("by=via&year=2021", [("A", 1), ("B", 1)]),
        ("site=a.example.org", [("Streetcars", 2), ("Fares", 1)]),
        ("find=night", [("Streetcars", 1)]),
    ],
)
def test_each_tab_counts_what_the_others_let_through(client, url, state, folders):
    assert listed(client.get(f"{url}&{state}")) == folders


@pytest.mark.parametrize(
    ("state", "positions"),
    [
        ("folder=1&folder=2&folder=1", [0, 1, 2, 3]),
        ("folder=1&via=b&year=2021", [2]),
        ("site=-", [3]),
        ("find=ŁÓDŹ+map", [0]),
        ("find=streetcar", [0, 1, 2]),
        ("find=(&page=9", []),
        ("show=kept", []),
    ],
)
def test_folders_add_up_and_filters_narrow(client, url, state, positions):
    page = client.get(f"{url}&{state}")
    assert [row.position for row in page.context["rows"]] == positions
    assertContains(page, 'id="folder-all"')


def test_a_tab_with_nothing_to_group_is_hidden(client, db):
    page = client.get(stored([Record("a", date="2020", sources=["a"]), Record("b", sources=["a"])], []))
    assert [tab.title for tab in page.context["sidebar"].tabs] == ["Topics", "Years"]


def test_a_result_shows_its_folders_its_reason_and_its_full_text(client, url):
    page = client.get(f"{url}&folder=2")
    first, second = page.context["rows"]
    assert [folder.label for folder in first.folders] == ["Streetcars", "Fares"]
    assert (first.sources, first.reason) == ("A, B", "Here for: fares")
    assert "ending" not in second.excerpt
    assertContains(page, "Full text", count=1)
    assertContains(page, "ending")
    assert page.context["narrower_search"].url == "/search?q=city+Fares&source=a&source=b"


def test_typed_text_stays_text(client, url):
    assertNotContains(client.get(f'{url}&find="><i>&site=<i>'), "<i>")


@pytest.mark.parametrize("state", ["regroup=x", "regroup=adjust&step=5", "regroup=within&folder=2"])
def test_a_bad_regrouping_offers_the_way_back(client, url, state):
    assertContains(client.get(f"{url}&{state}"), "Back to the folders", status_code=400)


def test_reclustering_sorts_just_the_selection_and_leads_back(client, jaguar):
    base, (cars, cats, *_) = jaguar.context["base_url"], jaguar.context["tree"].top
    link = client.get(f"{base}&folder=1&folder=2").context["controls"].recluster_url
    inner = client.get(link, follow=True)
    tree = inner.context["tree"]
    placed = {position for folder in [*tree.top, tree.other] for position in folder.positions}
    assert placed == {*cars.positions, *cats.positions}
    assert client.get(link).url == inner.context["base_url"]

    deeper = client.get(f"{tree.top[0].url}&regroup=within", follow=True)
    assert tree.top[0].label not in labels(deeper)
    switched = client.get(deeper.context["controls"].other_algorithms[0][1], follow=True)
    assert switched.context["selection"].positions == tree.top[0].positions
    *way_back, (here, _) = switched.context["crumbs"]
    assert way_back == [("jaguar", base), (f"{cars.label} + {cats.label}", inner.context["base_url"])]
    assert here == tree.top[0].label


def test_other_topics_can_be_reclustered(client, jaguar):
    coarse = client.get(f"{jaguar.context['base_url']}&regroup=adjust&algorithm=stc&step=0", follow=True)
    other = coarse.context["tree"].other
    inner = client.get(f"{other.url}&regroup=within", follow=True)
    assert inner.context["selection"].positions == other.positions


def test_each_remix_avoids_every_earlier_label(client, jaguar):
    page, seen = jaguar, set()
    for _ in range(3):
        assert labels(page)
        assert not labels(page) & seen
        seen |= labels(page)
        page = client.get(page.context["controls"].remix_url, follow=True)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_steps_lead_from_fewer_to_more_folders(client, jaguar, algorithm):
    link = f"{jaguar.context['base_url']}&regroup=adjust&algorithm={algorithm}&step="
    pages = [client.get(f"{link}{step}", follow=True).context for step in (0, 2, 4)]
    fewest, usual, most = (len(page["tree"].top) for page in pages)
    assert fewest < usual < most
    assert pages[2]["controls"].steps[4] == ("Most", "")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("query", ["jaguar", "bank", "zamek"])
def test_no_step_goes_the_wrong_way(client, sample, query, algorithm):
    base = client.get(f"/search?q={query}&algorithm={algorithm}", follow=True).context["base_url"]
    pages = {step: client.get(f"{base}&regroup=adjust&step={step}", follow=True) for step in (4, 0, 2, 1, 3)}
    counts = [len(pages[step].context["tree"].top) for step in range(5)]
    assert counts == sorted(counts)


def test_a_step_that_would_go_the_wrong_way_keeps_the_folders_before_it(client, jaguar, monkeypatch):
    usual = client.get(f"{jaguar.context['base_url']}&regroup=adjust&algorithm=lingo", follow=True)
    monkeypatch.setattr(regrouping, "DETAIL", regrouping.DETAIL[::-1])
    for step in (0, 4):
        page = client.get(f"{usual.context['base_url']}&regroup=adjust&step={step}", follow=True)
        assert listed(page) == listed(usual) and page.context["controls"].steps[step][1] == ""


def test_a_label_of_several_phrases_is_barred_phrase_by_phrase(client, db):
    titles = ["Tram fares", "Night trams", "Bus fares", "Night buses", "Tram map", "Bus map", "Ferry pier"]
    url = stored(list(map(Record, titles)), [Cluster("Trams, Fares", 1, [*range(6)], words=[[]] * 6)])
    page = client.get(f"{url}&folder=1&related=1").context
    for link in (page["controls"].recluster_url, page["controls"].remix_url):
        assert client.get(link, follow=True).context["clustering"].options["stop_labels"] == [
            "trams",
            "fares",
        ]
    assert page["narrower_search"].query == "city Trams"


def test_related_terms_leave_out_the_folders_own_label(client, jaguar):
    offered = set()
    for folder in walk(jaguar.context["tree"].top):
        terms = {term for term, _ in client.get(f"{folder.url}&related=1").context["related"].terms}
        assert not terms & set(folder.phrases)
        offered |= terms
    assert offered


def test_each_reader_has_a_bounded_number_of_clusterings_and_none_uses_up_the_askers(
    client, admin_client, jaguar, monkeypatch
):
    monkeypatch.setattr(allowances, "MAX_CLUSTERINGS", 2)
    link = f"{jaguar.context['base_url']}&regroup=adjust&step="
    assert [Client().get(f"{link}{step}").status_code for step in (0, 1, 0, 2)] == [302, 400, 302, 302]
    assert Clustering.objects.count() == 2
    assert [client.get(f"{link}{step}").status_code for step in (1, 3, 4)] == [302, 302, 400]
    assert admin_client.get(f"{link}4").status_code == 302


def test_a_folder_click_takes_one_query_more_for_1000_results_than_for_4(client, url):
    clusters = [Cluster(f"Topic {n}", 1.0, list(range(n, 1000, 40)), words=[[]] * 25) for n in range(40)]
    counts = []
    for each in (url, stored(RECORDS * 250, clusters)):
        client.get(each)
        with CaptureQueriesContext(connection) as queries:
            assertContains(client.get(f"{each}&folder=1", headers={"HX-Request": "true"}), "Tram map")
        counts.append(len(queries))
    assert counts[0] + 1 == counts[1] <= 5
