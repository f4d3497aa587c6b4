"""Who can open a result set as its upload or its sources change, and what the page says of it."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from searchui.search.models import ResultSet, Saved, Upload
from searchui.search.sets import progress
from searchui.search.sets.making import Occasion
from searchui.sources.models import Source
from tests.support.visiting import act, delete_upload, marked, upload

TABLE = b"title,snippet,remark\nRed fox,den,shy\nOak bark,rough,old\n"
SEARCH = "/search?q=memo&source=notes"

pytestmark = pytest.mark.usefixtures("data", "no_models")


def share(client, page, shared="1"):
    fields = {"clustering": page.context["clustering"].pk, "shared": shared}
    client.post(f"/upload/{page.context['result_set'].pk}/share", fields)


def read_again(client, page):
    return client.post(f"/upload/{page.context['result_set'].pk}/columns", {"title": 2}, follow=True)


def test_sharing_belongs_to_the_upload_with_all_its_readings(client):
    first = upload(client, TABLE)
    share(client, first)
    second = read_again(client, first)
    assertContains(second, "Anyone with a link")
    for page, shared, status, words in [(second, "", 410, "Only you"), (first, "1", 200, "Anyone with")]:
        share(client, page, shared)
        for url in (first.context["base_url"], second.context["base_url"]):
            assert Client().get(url).status_code == status
            assertContains(client.get(url), words)


def test_a_search_of_a_private_collection_stays_private_when_a_public_copy_replaces_it(
    client, admin_client, collect
):
    collect(["memo zanzibar"], public=False)
    url = admin_client.get(SEARCH).url
    collect(["memo redacted"], public=True)
    assert client.get(url).url.startswith("/sign-in")
    assert client.get(f"/api/v1/results/{url.split('/')[2]}").status_code == 404
    assertContains(admin_client.get(url), "zanzibar")
    assertContains(client.get(SEARCH, follow=True), "redacted")


def test_so_does_one_that_was_still_under_way(client, collect, monkeypatch):
    monkeypatch.setattr(progress, "threading", SimpleNamespace(Thread=InThisThread))
    search = progress.start("memo", [collect(["memo zanzibar"], public=False)], 50, None, Occasion())
    collect(["memo redacted"], public=True)
    assertNotContains(client.get(f"/searching/{search.pk}", headers={"HX-Request": "true"}), "zanzibar", 286)
    progress.Progress(search).finish()
    assert client.get(f"/results/{ResultSet.objects.get().pk}").url.startswith("/sign-in")


class InThisThread:
    def __init__(self, target, daemon):
        self.start = target


def test_people_keep_what_they_saved_from_a_public_source_that_is_deleted(client, collect):
    collect(["memo one", "memo two"])
    url = client.get(SEARCH).url
    act(client, url, "mark", kept=0)
    Source.objects.all().delete()
    assert client.get("/saved").context["searches"][0].url == url
    act(client, url, "mark", rejected=1)
    assert sorted(marked(client.get(url)).values()) == ["kept", "rejected"]
    assertContains(client.get(url.replace("?", "/export.csv?")), "memo two")
    assertContains(Client().get(url), "These results are closed", status_code=410)


def test_a_source_that_is_deleted_while_private_closes_its_results_for_all(client, admin_client, collect):
    collect(["memo one"])
    url = client.get(SEARCH).url
    for saver in (client, admin_client):
        act(saver, url, "save")
    Source.objects.update(public=False)
    Source.objects.all().delete()
    for saver in (client, admin_client):
        assertContains(saver.get(url), "These results are closed", status_code=410)
        assertContains(saver.get("/saved"), "its source was deleted")


def test_a_private_or_deleted_upload_is_not_said_to_have_expired(client):
    page = upload(client, TABLE)
    url = page.context["base_url"]
    private = Client().get(url)
    delete_upload(client, page.context["result_set"].pk)
    for reply, words in [(private, "This upload is private"), (client.get(url), "Its owner deleted it")]:
        assertContains(reply, words, status_code=410)
        assert "expired" not in reply.text.lower()


def test_deleting_an_upload_asks_first_and_again_if_more_would_go(client):
    page = upload(client, TABLE)
    url, path = page.context["base_url"], f"/upload/{page.context['result_set'].pk}/delete"
    share(client, page)
    act(client, url, "mark", kept="all")
    question = client.post(path)
    assertContains(question, "your 2 marks")
    act(Client(), url, "mark", kept=0)
    question = client.post(path, {"confirmed": question.context["loss"].key})
    assertContains(question, "1 other person has saved it")
    assert Saved.objects.count() == 2
    client.post(path, {"confirmed": question.context["loss"].key})
    assert not Upload.objects.exists()


def test_an_upgrade_settles_the_access_to_older_sets(client, admin_client, collect):
    collect(["memo zanzibar"], public=False)
    collect(["memo open"], "open")
    hidden, shown = admin_client.get(SEARCH).url, client.get("/search?q=memo&source=open").url
    first = upload(client, TABLE)
    read_again(client, first)
    ResultSet.objects.update(restricted=False)
    ResultSet.objects.filter(pk=first.context["result_set"].pk).update(private=False)
    for step in import_module("searchui.search.migrations.0006_settle_access").Migration.operations:
        step.code(apps, SimpleNamespace(connection=connection))
    Source.objects.update(public=True)
    urls = (hidden, shown, first.context["base_url"])
    assert [Client().get(url).status_code for url in urls] == [302, 200, 410]
