import shutil
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from clustering import ALGORITHMS
from searchui.documents.record import Record
from searchui.search.models import Clustering, HitBatch, ResultSet, Search
from searchui.search.page.marked_words import Marker
from searchui.search.sets.expiry import delete_expired


def search(client, query, **more):
    return client.get("/search", {"q": query, **more}, follow=True)


def test_json_lists_every_result_in_a_folder_or_in_other(client, sample):
    reply = search(client, "jaguar", format="json").json()
    placed = {position for folder in reply["clusters"] for position in folder["documents"]}
    assert placed
    assert sorted([*placed, *reply["other"]]) == list(range(len(reply["results"])))
    (source,) = reply["sources"]
    assert (source["name"], source["status"], source["count"]) == ("sample", "ok", len(reply["results"]))
    first = reply["results"][0]
    assert first["sources"] == ["sample"]
    assertContains(client.get(first["url"]), first["snippet"], html=True)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"q": "  ", "tab": "web"}, "Type something"),
        ({"q": "a" * 1001}, "1,000 characters"),
        ({"q": "a", "source": "nowhere"}, "no source named"),
        ({"q": "a", "tab": "nowhere"}, "no tab named"),
        ({"q": "a", "limit": "49"}, "50 to 1,000"),
        ({"q": "a", "limit": "1001"}, "50 to 1,000"),
        ({"q": "a", "algorithm": "magic"}, "The algorithms are"),
    ],
)
def test_a_bad_search_gets_a_message(client, sample, parameters, message):
    assertContains(client.get("/search", parameters), message, status_code=400)
    assert message in client.get("/search", parameters | {"format": "json"}).json()["error"]


def test_no_hits_in_the_sample_says_what_it_covers(client, sample):
    page = search(client, "zzzz")
    assertContains(page, "No results")
    assertContains(page, ">jaguar</a>")


def test_a_failed_source_is_not_shown_as_no_results(client, sample, data):
    shutil.rmtree(data / "indexes")
    page = search(client, "jaguar")
    assertContains(page, "Sample could not be searched")
    assertNotContains(page, "No results")
    assert search(client, "jaguar", format="json").status_code == 502


def test_stored_results_never_ask_the_source_again(client, sample, data):
    url = client.get("/search?q=jaguar").url
    shutil.rmtree(data / "indexes")
    page = client.get(url + "&page=2")
    assert page.context["rows"][0].rank == 21
    others = page.context["controls"].other_algorithms
    assert len(others) == len(ALGORITHMS) - 1
    for algorithm, link in others * 2:
        assert client.get(link, follow=True).context["controls"].algorithm == algorithm
    assert (ResultSet.objects.count(), Clustering.objects.count()) == (1, len(ALGORITHMS))
    assert client.get(url + "&folder=999").status_code == 404


def test_an_expired_search_offers_to_run_again(client, sample):
    url = client.get("/search?q=jaguar").url
    ResultSet.objects.update(created=timezone.now() - timedelta(hours=24, seconds=1))
    assert client.get(url).status_code == 410
    search(client, "apple")
    delete_expired()
    assert [stored.query for stored in ResultSet.objects.all()] == ["apple"]
    assertContains(client.get(url), "/search?q=jaguar&amp;source=sample", status_code=410)


def test_privacy_is_checked_on_every_read(admin_client, collect):
    source = collect(["fox secret"], name="diary")
    visitor = Client()
    url = visitor.get("/search?q=fox&source=diary").url
    urls = [url, url.split("?")[0].rpartition("/")[0], visitor.get(url).context["rows"][0].url]
    source.public = False
    source.save()
    for private in urls:
        assert visitor.get(private).url.startswith("/sign-in")
        assert b"secret" not in visitor.get(private, headers={"HX-Request": "true"}).content
        assertContains(admin_client.get(private, follow=True), "secret")
    assert search(visitor, "fox", source="diary", format="json").status_code == 400
    assertNotContains(visitor.get("/"), "diary")
    source.delete()
    collect(["fox"], name="diary")
    assertNotContains(visitor.get(url, follow=True), "secret", status_code=410)


def test_the_limit_holds_and_stays_chosen(client, collect):
    collect([f"fox {number}" for number in range(120)])
    page = search(client, "fox", source="notes", limit=50)
    assertContains(page, "50 of 120")
    assertContains(page, '<option value="50" selected>')
    assert len(search(client, "fox", source="notes", limit=1000, format="json").json()["results"]) == 120


def test_only_a_pick_on_the_page_changes_the_usual_tab(client, sample, collect):
    collect(["jaguar note"])

    def usual():
        return search(client, "jaguar").context["result_set"].source_names

    search(client, "jaguar", source="notes")
    client.get("/search?q=jaguar&tab=notes", headers={"Sec-Fetch-Site": "cross-site"})
    assert usual() == ["sample"]
    search(client, "jaguar", tab="notes")
    assert usual() == ["notes"]
    assert search(client, "jaguar", format="json").json()["sources"][0]["name"] == "sample"


def test_a_private_search_under_way_shows_nothing_to_others(client, admin_client, collect):
    source = collect(["fox secret"], public=False)
    due = timezone.now() + timedelta(hours=1)
    under_way = Search.objects.create(query="fox", source_ids=[source.pk, collect(["a"], "b").pk], due=due)
    outcome = {"title": "notes", "status": "ok", "count": 1}
    hits = [{"title": "fox secret", "sources": ["notes"]}]
    under_way.arrivals.create(source_id=source.pk, outcome=outcome, hits=hits)
    for headers in ({}, {"HX-Request": "true"}):
        assertContains(admin_client.get(f"/searching/{under_way.pk}", headers=headers), "secret")
        assert b"secret" not in client.get(f"/searching/{under_way.pk}", headers=headers).content


def test_a_sources_text_stays_text(client, collect):
    collect([Record("<script>fox</script>", "3 < 5", "javascript:alert(1)")])
    page = search(client, "fox", source="notes")
    assertContains(page, "3 &lt; 5")
    for shown in (page, client.get(page.context["rows"][0].url)):
        assertNotContains(shown, "<script>fox")
        assertNotContains(shown, 'href="javascript')
        assert "default-src 'self'" in shown["Content-Security-Policy"]
        assert shown["Referrer-Policy"] == "same-origin"


def test_label_words_are_marked_in_any_case():
    assert Marker(["Łódź", "tram"])("ŁÓDŹ tram map, 3 < 5") == "<mark>ŁÓDŹ tram</mark> map, 3 &lt; 5"


@pytest.mark.parametrize("ending", ["csv", "ris", "xml"])
def test_a_search_can_be_downloaded_at_once_unless_it_failed(client, sample, data, ending):
    reply = search(client, "jaguar", format=ending)
    assert reply["Content-Disposition"] == f'attachment; filename="jaguar.{ending}"'
    assertContains(reply, "Can jaguars swim?")
    shutil.rmtree(data / "indexes")
    assertContains(search(client, "jaguar", format=ending), "could not be searched", status_code=502)


@pytest.mark.parametrize("step", ["sets.clusterings.cluster", "models.Clustering.save"])
def test_a_search_that_breaks_says_so_and_stores_nothing(sample, monkeypatch, step):
    monkeypatch.setattr(f"searchui.search.{step}", None)
    reply = search(Client(raise_request_exception=False), "jaguar")
    assertContains(reply, "The fault is in the server", status_code=500)
    assert not ResultSet.objects.exists() and not HitBatch.objects.exists()
