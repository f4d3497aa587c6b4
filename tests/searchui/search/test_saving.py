from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from searchui.search.models import ResultSet, Saved
from searchui.search.page.export_menu import export_choices
from searchui.search.sets import saving
from searchui.search.sets.expiry import delete_expired
from searchui.sources.models import Source
from tests.support.visiting import act

TITLES = [
    f"woods {topic} {word}" for topic in ("red fox", "oak bark") for word in ("one", "two", "six", "ten")
]


@pytest.fixture
def url(client, collect):
    collect(TITLES)
    return search(client)


def search(client):
    return client.get("/search?q=woods&source=notes").url


def marks(client, url):
    return dict(client.get(url).context["marks"])


def a_day_passes():
    ResultSet.objects.update(created=timezone.now() - timedelta(hours=25))
    delete_expired()


def test_a_saved_search_stays_until_its_last_saver_deletes_it(client, url):
    other, unsaved = Client(), search(client)
    act(client, url, "save", name="<b>Mine</b>")
    act(other, url, "mark", kept=0)
    a_day_passes()
    assert client.get(unsaved).status_code == 410
    assertContains(client.get("/saved"), "&lt;b&gt;Mine")
    for visitor, status in [(client, 200), (other, 410)]:
        (row,) = visitor.get("/saved").context["searches"]
        assert row.url == url
        visitor.post(f"/saved/{row.saved.pk}/delete")
        assert visitor.get(url).status_code == status
    assert not ResultSet.objects.exists()


def test_visitors_neither_see_nor_change_each_others_saves(client, admin_client, url):
    act(client, url, "save", name="Hush")
    act(client, url, "mark", kept=0)
    mine = Saved.objects.get().pk
    for other in (Client(), admin_client):
        assertNotContains(other.get("/saved"), "Hush")
        assertNotContains(other.get(url), "Hush")
        act(other, url, "undo")
        act(other, url, "mark", rejected=1)
        assert other.post(f"/saved/{mine}/delete").status_code == 404
        assert marks(other, url) == {1: "rejected"}
    assert marks(client, url) == {0: "kept"}


def test_undoing_a_folder_restores_the_earlier_marks(client, url):
    first, *rest = client.get(f"{url}&folder=1").context["selection"].positions
    act(client, url, "mark", kept=first)
    assertContains(client.get(url), f"{len(rest)} left</small>")
    act(client, f"{url}&folder=1", "mark", rejected="all")
    assert marks(client, url) == dict.fromkeys([first, *rest], "rejected")
    assertContains(client.get(url), "replacing 1 earlier mark")
    for expected in ({first: "kept"}, {}, {}):
        act(client, url, "undo")
        assert marks(client, url) == expected


def test_marking_what_is_left_spares_the_earlier_marks(client, url):
    act(client, url, "mark", kept=2)
    act(client, f"{url}&show=left", "mark", rejected="all")
    assert marks(client, url) == dict.fromkeys(range(8), "rejected") | {2: "kept"}


def test_only_the_latest_changes_can_be_undone(client, url, monkeypatch):
    monkeypatch.setattr(saving, "UNDO_STEPS", 2)
    for position in (0, 1, 2, 2):  # a repeat is no change
        act(client, url, "mark", kept=position)
    for _ in range(3):
        act(client, url, "undo")
    assert marks(client, url) == {0: "kept"}
    assertNotContains(client.get(url), 'id="undo"')


@pytest.mark.parametrize("fields", [{}, {"kept": 8}, {"kept": -1}, {"kept": "9" * 5000}, {"loved": 1}])
def test_a_bad_mark_is_refused_and_saves_nothing(client, url, fields):
    assert act(client, url, "mark", **fields).status_code == 400
    assert not Saved.objects.exists()


def test_at_the_quota_a_new_save_gets_a_message_and_old_ones_still_work(client, url, monkeypatch):
    monkeypatch.setattr(saving, "MAX_SAVED", 1)
    act(client, url, "save")
    second = search(client)
    assertContains(act(client, second, "save"), "limit of 1 saved", status_code=409)
    assertContains(act(client, second, "mark", {"HX-Request": "true"}, kept=0), "limit of 1 saved")
    act(client, url, "mark", kept=0)
    assert (marks(client, url), marks(client, second)) == ({0: "kept"}, {})


def test_signing_in_moves_marks_to_the_account_and_loses_none(client, url, django_user_model):
    user = django_user_model.objects.create_user("reader", password="secret")
    elsewhere = Client()
    elsewhere.force_login(user)
    act(elsewhere, url, "mark", kept=0)
    act(client, url, "mark", rejected=1)
    act(client, search(client), "save")
    client.post("/sign-in", {"username": "reader", "password": "secret"})
    assert marks(elsewhere, url) == {0: "kept", 1: "rejected"}
    assert len(elsewhere.get("/saved").context["searches"]) == 2
    client.post("/sign-out")
    assert not client.get("/saved").context["searches"]
    user.delete()
    assert not Saved.objects.exists()


def test_a_save_gives_no_right_to_a_source_that_became_private(client, url):
    act(client, url, "save")
    Source.objects.update(public=False)
    assertContains(client.get("/saved"), "Its source is now private")
    assert client.get(url).url.startswith("/sign-in")
    assert act(client, url, "mark", kept=0).url.startswith("/sign-in")


def test_marking_an_expired_search_offers_it_again(client, url):
    a_day_passes()
    way = act(client, url, "mark", {"HX-Request": "true"}, kept=0)["HX-Redirect"]
    assertContains(client.get(way), "Search again", status_code=410)


def test_a_first_mark_among_reclustered_results_saves_the_whole_search(client, url):
    part = client.get(f"{url}&find=fox&regroup=within").url
    act(client, part, "mark", kept=client.get(part).context["selection"].positions[0])
    assert [row.url for row in client.get("/saved").context["searches"]] == [url]


def test_exports_of_all_and_of_kept_results_reach_beyond_a_reclustered_selection(client, url):
    act(client, url, "mark", kept="all")
    act(client, url, "mark", rejected=0)
    part = client.get(f"{url}&find=fox&regroup=within").url
    for address in (part, f"{part}&show=kept"):
        choices = {each.label: each for each in export_choices(client.get(address).context["selection"])}
        for label, count in [("“fox”", 4), ("All results", 8), ("Kept", 7)]:
            file = client.get(dict(choices[label].files)["JSON"]).json()
            assert len(file["results"]) == choices[label].count == count


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_undo_takes_back_only_the_change_that_it_names(client, url, headers):
    act(client, url, "mark", kept=0)
    shown = client.get(url).context["marks"].saved.last_undo
    act(client, url, "mark", rejected=1)
    for stale in (shown, ""):
        assertContains(act(client, url, "undo", headers, change=stale), "Nothing was undone", status_code=409)
    assert marks(client, url) == {0: "kept", 1: "rejected"}
    latest = client.get(url).context["marks"].saved.last_undo
    for _ in range(2):  # sent twice, it still undoes once
        act(client, url, "undo", headers, change=latest)
    assert marks(client, url) == {0: "kept"}
