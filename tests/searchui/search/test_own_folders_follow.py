"""Own folders follow their records into derived sets and uploaded exports."""

import pytest
from django.test import Client
from pytest_django.asserts import assertContains

from searchui.documents.writers import FORMATS
from searchui.search.models import Saved
from searchui.search.sets import sharing
from searchui.search.sets.own_folders import importing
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
)
from tests.support.visiting import act, upload, upload_all

PAPERS = b"title,doi,remark\nRed fox,10.1000/fox,den\nOak bark,10.1000/oak,rough\nOwl,10.1000/owl,night\n"

pytestmark = pytest.mark.usefixtures("data", "no_models")


def test_a_derived_set_has_the_changes_and_a_folder_made_again_brings_its_new_results(client):
    woods = results(range(12))
    url = sorted_into(woods, CATS, CARS, GAMES)
    edit(client, url, "rename", subject="1-1", name="Food")
    edit(client, url, "merge", subject="3", to="2")
    edit(client, url, "move", result=11, name="Mine")
    later = results([20, *range(12), 21], earlier=woods)
    cats = folder("Felines", range(6), folder("Hunt", [0, 1, 2]), folder("Land", [3, 4]))
    again = sorted_into(later, folder("Play", [10, 11, 13]), cats, folder("Mixed", [6, 12]))
    assertContains(client.get(again), "Brought along your folders")
    assert folders(client, again) == {
        "Mine": [12],
        "Cars": [5, 6, 7, 8, 9, 10, 11, 13],
        "Cars/Range": [6, 7],
        "Cars/Dealers": [8, 9],
        "Cats": [0, 1, 2, 3, 4, 5],
        "Cats/Food": [0, 1, 2],
        "Cats/Range": [3, 4],
    }


def test_a_move_survives_a_try_that_lacks_its_result(client):
    woods = results(range(12))
    url = sorted_into(woods, CATS, CARS, GAMES)
    edit(client, f"{url}&folder=3", "move", name="Mine")
    short = results([9], earlier=woods)
    client.get(sorted_into(short))
    whole = sorted_into(results([10, 9, 8], earlier=short), folder("Some", [0, 1, 2]))
    assert folders(client, whole) == {"Mine": [0, 1], "Some": [2]}


def test_the_changes_survive_a_split_and_other_columns_and_the_link_follows_the_split(client):
    first = upload_all(client, [("one.csv", PAPERS), ("two.csv", b"title,doi\nRed fox,10.1000/fox\n")])
    url = first.context["base_url"]
    edit(client, url, "move", result=0, name="Foxes")
    edit(client, url, "move", result=2, name="Birds")
    sharing.share(first.context["result_set"].upload_id, shared=True)
    link = shared_link(client, url)
    split = client.post(url.replace("?", "/copies?"), {"split": 0}, follow=True)
    due = {"Foxes": [0, 1], "Birds": [3], "Other topics": [2]}
    assert folders(client, split.context["base_url"]) == due
    reader = Client()
    assert folders(reader, reader.get(link).url) == due
    again = client.post(
        f"/upload/{split.context['result_set'].pk}/columns", {"file": 0, "title": 2}, follow=True
    )
    names = [hit["identifiers"]["doi"][-3:] for hit in again.context["result_set"].hits]
    held = folders(client, again.context["base_url"])
    assert {name: [names[at] for at in positions] for name, positions in held.items()} == {
        "Foxes": ["fox", "fox"],
        "Birds": ["owl"],
        "Other topics": ["oak"],
    }


@pytest.mark.parametrize("ending", FORMATS)
def test_an_uploaded_export_opens_with_its_folders_for_its_owner_alone(client, ending):
    url = sorted_into(results(range(12)), GAMES, CARS, CATS)
    edit(client, url, "rename", subject="2", name='> a > b; "c" \\> {d}, 5% >')
    edit(client, url, "rename", subject="3-1", name="=Łódź;")
    page = upload(client, client.get(url.replace("?", f"/export.{ending}?")).content, f"woods.{ending}")
    again = page.context["base_url"]
    assertContains(page, "Brought along your folders from the file")
    assert folders(client, again) == folders(client, url)
    rows = [client.get(each.replace("?", "/export.json?")).json()["results"] for each in (url, again)]
    assert [row["folders"] for row in rows[0]] == [row["folders"] for row in rows[1]]
    sharing.share(page.context["result_set"].upload_id, shared=True)
    assert "Games" not in folders(Client(), again)
    act(client, again, "restore")
    assert "Games" not in folders(client, again)
    Saved.objects.all().delete()
    assert "Games" not in folders(client, again)


def test_rows_that_contradict_each_other_lose_no_folder_and_too_many_folders_give_none(monkeypatch):
    rows = [["A", "B"], ["B", "A > C"], ["Other topics", "A"], ["Other topics"], [" > "]]
    own = importing.from_paths(rows, {})
    assert {each.label: each.members for each in own.folders.values()} == {"A": {0, 2}, "B": {0, 1}, "C": {1}}
    assert own.moved == {3}
    monkeypatch.setattr(importing, "MAX_FOLDERS", 2)
    assert not importing.from_paths(rows, {})
