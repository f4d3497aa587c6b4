"""Renaming, merging and moving."""

import csv
import io
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from searchui.search.models import Saved, Undo
from searchui.search.sets import storage_limit
from searchui.search.sets.own_folders import changing
from tests.support.organising import (
    CARS,
    CATS,
    GAMES,
    edit,
    folder,
    folders,
    results,
    shared_link,
    sorted_into,
    tree_at,
)
from tests.support.visiting import act

HTMX = {"HX-Request": "true"}

pytestmark = pytest.mark.django_db


@pytest.fixture
def woods():
    return results(range(12))


@pytest.fixture
def url(woods):
    return sorted_into(woods, CATS, CARS, GAMES)


def download(client, url, name):
    return client.get(url.replace("?", f"/{name}?"))


def test_a_name_is_text_wherever_folders_show_and_only_for_its_giver(client, url):
    name = '=<b>Big</b> & "wild"; yes'
    edit(client, url, "rename", subject="1", name=f"  {name}\n")
    page = client.get(f"{url}&folder=1&view=map")
    assertContains(page, "<title>=&lt;b&gt;Big")
    assertContains(page, "Here for: cats")
    assertNotContains(page, "<b>Big")
    assert page.context["crumbs"][-1][0] == name
    assert client.get(f"{url}&find=wild").context["selection"].positions == CATS.documents
    assert name in "".join(ElementTree.fromstring(download(client, url, "map.svg").text).itertext())
    assert download(client, url, "export.json").json()["results"][0]["folders"] == [name, f"{name} > Prey"]
    assert f"'{name}" in [row[0] for row in csv.reader(io.StringIO(download(client, url, "table.csv").text))]
    assertNotContains(Client().get(url), "Big")
    assertContains(client.get("/saved"), "Delete it and your folders")


@pytest.mark.parametrize(
    ("name", "problem"),
    [(" \0", "Type a name"), ("x" * 101, "at most 100"), ("cars", "already"), ("Other topics", "already")],
)
def test_a_bad_name_is_refused_and_stays_in_the_form(client, url, name, problem):
    reply = edit(client, url, "rename", subject="1", name=name)
    assertContains(reply, problem, status_code=400)
    assert reply.context["name"] == name
    assert not Saved.objects.exists()


def test_merging_takes_the_subfolders_along_and_joins_those_of_one_name(client, url):
    edit(client, url, "merge", subject="2", to="1")
    assert folders(client, url) == {
        "Cats": list(range(9)),
        "Cats/Prey": [0, 1],
        "Cats/Range": [2, 3, 5, 6],
        "Cats/Dealers": [7, 8],
        "Games": [9, 10],
        "Other topics": [11],
    }
    for key, heir in {"2": "1", "2-1": "1-2", "2-2": "2-2", "3": "3"}.items():
        assert client.get(f"{url}&folder={key}").context["selection"].keys == [heir]
    assertContains(client.get(f"{url}&folder=1"), "Here for: cars")
    assertContains(client.get(url), "Merged “Cars” into “Cats”")
    assert edit(client, url, "merge", subject="1", to="2-2").status_code == 400


def test_a_moved_result_is_in_its_new_folder_alone(client, url):
    edit(client, url, "move", result=4, to="1-1")
    edit(client, url, "move", result=9, to="other")
    assert folders(client, url).items() >= {"Cats/Prey": [0, 1, 4], "Cars": [5, 6, 7, 8]}.items()
    assert folders(client, url)["Other topics"] == [9, 11]
    assertContains(client.get(f"{url}&folder=1"), "Moved here by hand", count=1)


def test_all_that_folder_and_filters_select_can_move_to_a_new_folder_and_back(client, url):
    act(client, url, "mark", kept=1)
    act(client, url, "mark", kept=7)
    start = folders(client, url)
    edit(client, f"{url}&folder=1&show=left", "move", name="To read")
    edit(client, url, "move", result=11, name="to READ")
    assert list(folders(client, url).items())[:2] == [("To read", [0, 2, 3, 4, 11]), ("Cats", [1])]
    link = tree_at(client, url).top[0].url
    for _ in range(2):
        act(client, url, "undo")
    assert folders(client, url) == start
    assert len(client.get(url).context["marks"]) == 2
    assertContains(client.get(link), "It was undone")
    assert download(client, link, "export.csv").status_code == 302
    assert client.get(f"{url}&folder=9").status_code == 404


def test_going_back_to_sheafs_folders_keeps_the_marks_and_can_be_undone(client, url):
    start = folders(client, url)
    edit(client, url, "merge", subject="3", to="2-2")
    act(client, url, "mark", kept=0)
    changed = folders(client, url)
    act(client, url, "restore")
    assert (folders(client, url), len(client.get(url).context["marks"])) == (start, 1)
    act(client, url, "undo")
    assert folders(client, url) == changed != start


def test_another_clustering_keeps_the_changed_folders_and_sorts_the_rest(client, woods, url):
    edit(client, url, "move", result=11, to="3")
    edit(client, url, "move", result=0, to="other")
    here = folders(client, url)
    finer = sorted_into(woods, folder("Even", range(0, 12, 2)), folder("Games", [7, 9, 11]))
    assert folders(client, finer) == {
        "Games": [9, 10, 11],
        "Even": [2, 4, 6, 8],
        "Games (more)": [7],
        "Other topics": [0, 1, 3, 5],
    }
    edit(client, finer, "rename", subject=tree_at(client, finer).top[0].key, name="Play")
    assert folders(client, url) == {name.replace("Games", "Play"): held for name, held in here.items()}


def test_reclustering_an_own_folder_sorts_its_results_and_takes_none_out_of_it(client, woods, url):
    edit(client, f"{url}&folder=1", "move", name="Mine")
    part = sorted_into(woods, folder("Low", [0, 1]), folder("High", [2, 3, 4]), selection=CATS.documents)
    assert folders(client, part) == {"Low": [0, 1], "High": [2, 3, 4]}
    edit(client, part, "move", result=2, to="1")
    assert folders(client, part) == {"Low": [0, 1, 2], "High": [3, 4]}
    assert folders(client, url).items() >= {"Mine": CATS.documents, "Low": [0, 1, 2]}.items()


@pytest.mark.parametrize("headers", [None, HTMX])
def test_a_stale_page_changes_nothing_that_it_did_not_show(client, url, headers):
    games, cars = (client.get(f"{url}&folder={key}").context["selection"] for key in "32")
    edit(client, url, "merge", subject="3", to="2")
    stored = Saved.objects.values("folders", "marks").get()
    for reply in [
        edit(client, url, "rename", headers, subject="3", name="Play"),
        edit(client, url, "merge", headers, subject="1", to="3"),
        edit(client, url, "move", headers, result=0, to="3"),
        edit(client, cars.link(), "move", headers, to="1", seen=cars.results_digest),
        act(client, games.link(), "mark", headers, rejected="all", seen=games.folders_digest),
    ]:
        assertContains(reply, "changed since this page showed them", status_code=409)
    assert Saved.objects.values("folders", "marks").get() == stored


def test_a_link_shows_the_folders_but_no_marks_until_it_is_withdrawn(client, url):
    edit(client, url, "rename", subject="1", name="Felines")
    act(client, url, "mark", kept=0)
    link, reader = shared_link(client, url), Client()
    page = reader.get(link)
    assertContains(page, "Someone else arranged")
    assert not page.context["marks"]
    onward = [page.context["tree"].other.url, page.context["rows"][0].similar_url]
    assert all("Felines" in reader.get(each).text for each in onward)
    assertContains(page, link.replace("?", "/export.csv?").replace("&", "&amp;"))
    assertNotContains(client.get(link), "Someone else")
    act(client, url, "share-folders")
    assert shared_link(client, url) != link
    assertContains(reader.get(link), "no longer shared")
    assertNotContains(reader.get(link), "Felines")
    assert edit(reader, link, "rename", subject="1", name="Mine").status_code == 409


def test_a_link_gives_no_right_to_the_results_and_works_for_no_other_set(client, woods, url):
    edit(client, url, "rename", subject="1", name="Felines")
    link = shared_link(client, url)
    elsewhere = sorted_into(results(range(12)), CATS) + link.removeprefix(url)
    assertNotContains(Client().get(elsewhere), "Felines")
    woods.private = True
    woods.save()
    assertNotContains(Client().get(link), "Felines", status_code=410)


def test_editing_from_a_link_makes_a_copy_and_never_replaces_ones_own_unasked(client, url):
    edit(client, url, "rename", subject="1", name="Felines")
    link, reader = shared_link(client, url), Client()
    assert edit(reader, link, "rename", subject="2", name="Motors").url == url
    assert folders(reader, url).keys() >= {"Felines", "Motors"}
    assert "Motors" not in folders(client, url)
    assert edit(reader, link, "rename", subject="3", name="Play").status_code == 409
    act(reader, link, "copy-folders")
    assert folders(reader, url) == folders(client, url)
    act(reader, url, "undo")
    assert "Motors" in folders(reader, url)


def test_signing_in_joins_the_browsers_changes_with_the_accounts(client, url, django_user_model):
    elsewhere = Client()
    elsewhere.force_login(django_user_model.objects.create_user("reader", password="secret"))
    edit(elsewhere, url, "rename", subject="3", name="Play")
    edit(elsewhere, url, "move", result=9, to="other")
    edit(elsewhere, url, "move", result=0, name="Mine")
    edit(client, url, "move", result=11, to="3")
    edit(client, url, "rename", subject="1", name="Felines")
    client.post("/sign-in", {"username": "reader", "password": "secret"})
    due = {"Mine": [0], "Felines": [1, 2, 3, 4], "Play": [10, 11], "Other topics": [9]}
    assert folders(elsewhere, url).items() >= due.items()


def test_undo_stores_what_changed_and_it_counts_against_the_servers_limit(client):
    url = sorted_into(results(range(3000)), folder("All", range(3000)))
    edit(client, url, "rename", subject="1", name="Mine")
    edit(client, url, "move", result=7, name="Seven")
    assert max(len(each.folders + each.marks) for each in Undo.objects.all()) < 400
    with_folders = storage_limit.kept_bytes()
    Saved.objects.update(folders="")
    assert with_folders - storage_limit.kept_bytes() > 10_000


def test_past_the_limit_a_new_folder_is_refused(client, url, monkeypatch):
    monkeypatch.setattr(changing, "MAX_FOLDERS", 1)
    edit(client, url, "move", result=0, name="One")
    assertContains(edit(client, url, "move", HTMX, result=1, name="Two"), "at most 1 ", status_code=400)
    assert "Two" not in folders(client, url)


def test_a_click_costs_no_query_for_own_folders(client, url):
    def queries():
        client.get(url)
        with CaptureQueriesContext(connection) as made:
            client.get(f"{url}&folder=1", headers=HTMX)
        return len(made)

    act(client, url, "mark", kept=0)
    before = queries()
    edit(client, url, "rename", subject="1", name="Felines")
    assert queries() == before


def test_a_folder_says_how_many_are_left_only_once_it_has_a_mark(client, url):
    act(client, url, "mark", kept=9)
    assert [each.left for each in tree_at(client, url).top] == [None, None, 1]
    assertNotContains(client.get(f"{url}&show=kept"), "left</small>")


def test_similar_results_are_headed_so(client, url):
    assert client.get(f"{url}&like=1").context["crumbs"] == [("Similar results", "")]
