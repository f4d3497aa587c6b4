"""Others see only those columns of an upload that its owner chose."""

import re

import pytest
from django.test import Client
from pytest_django.asserts import assertContains

from searchui.documents.writers import FORMATS
from searchui.search.models import ResultSet
from searchui.search.page import share_form
from searchui.search.sets import json_cache
from searchui.studies.design import editing
from searchui.studies.models import Study
from searchui.tuning.editor import preview_sets
from tests.support.visiting import upload

TABLE = b"""title,abstract,date,authors,journal,budget,verdict
Red fox,den,quaoar,"Haumea, A.",Sedna Letters,makemake,orcus
Oak bark,rough,2020,"Haumea, A.",Sedna Letters,makemake,eris
"""
DETAILS, BUDGET, VERDICT = {"haumea", "sedna"}, {"budget", "makemake"}, {"verdict", "orcus"}
SECRETS = {"quaoar", *DETAILS, *BUDGET, *VERDICT}

pytestmark = pytest.mark.usefixtures("data", "no_models")


def share(client, page, *labels, **fields):
    result_set = ResultSet.objects.get(pk=page.context["result_set"].pk)
    ticked = [choice.value for choice in share_form.choices(result_set) if choice.label in labels]
    assert len(ticked) == len(labels)
    fields = {"clustering": page.context["clustering"].pk, "shared": "1", "show": ticked, **fields}
    return client.post(f"/upload/{result_set.pk}/share", fields)


def secrets_in(text):
    return {word for word in SECRETS if word in str(text).lower()}


def seen_by(visitor, page):
    """The secret words in all that the visitor can fetch, and in what the views were handed."""
    url = page.context["base_url"]
    whole = visitor.get(url)
    handed = whole.context["result_set"]
    replies = [whole, visitor.get(url, headers={"HX-Request": "true"})]
    replies += [visitor.get(url.replace("?", f"/export.{ending}?")) for ending in FORMATS]
    assert {reply.status_code for reply in replies} == {200}
    return secrets_in([list(handed.hits), handed.records, handed.reading, *(reply.text for reply in replies)])


@pytest.mark.parametrize("room", [json_cache.MAX_CHARACTERS, 1], ids=["small", "wide"])
def test_others_see_what_is_ticked_now_whoever_looked_before(client, monkeypatch, room):
    monkeypatch.setattr(json_cache, "MAX_CHARACTERS", room)
    page, stranger = upload(client, TABLE), Client()
    share(client, page)
    json_cache.cache.clear()
    json_cache.wide.clear()
    assert seen_by(stranger, page) == set()
    assert seen_by(client, page) == SECRETS
    assert seen_by(stranger, page) == set()
    share(client, page, "The paper’s details", "budget")
    assert seen_by(stranger, page) == DETAILS | BUDGET
    share(client, page, "verdict")
    assert seen_by(stranger, page) == VERDICT
    assertContains(client.get(page.context["base_url"]), "and “<bdi>verdict</bdi>”.")
    share(client, page, show="all")
    assert seen_by(stranger, page) == SECRETS


@pytest.mark.parametrize("state", ["find=haumea", "column.verdict=orcus", "venue=sedna+letters"])
def test_others_cannot_probe_for_what_is_hidden(client, state):
    page = upload(client, TABLE)
    share(client, page)
    url = f"{page.context['base_url']}&{state}"
    assert client.get(url).context["rows"]
    assert not Client().get(url).context["rows"]


def test_find_and_its_spellings_forget_a_column_that_is_no_longer_shared(client):
    page, stranger = upload(client, TABLE), Client()
    for labels in (["budget"], []):
        share(client, page, *labels)
        found, respelt = (
            stranger.get(f"{page.context['base_url']}&find={w}") for w in ("makemake", "makemace")
        )
        assert bool(found.context["rows"]) == ("makemake" in respelt.text) == bool(labels)


def test_the_choice_holds_for_other_readings_and_ends_with_the_sharing(client):
    first = upload(client, TABLE)
    share(client, first, "budget")
    second = client.post(f"/upload/{first.context['result_set'].pk}/columns", {"title": 0}, follow=True)
    assert seen_by(Client(), second) == BUDGET
    share(client, second, "budget", shared="")
    client.post(f"/upload/{first.context['result_set'].pk}/share", {"shared": "1"})
    assert seen_by(Client(), first) == set()


def test_staff_the_api_and_a_study_get_no_more_than_others(client, admin_client):
    page = upload(client, TABLE)
    share(client, page, "budget")
    set_id = page.context["result_set"].pk
    reply = admin_client.get(f"/api/v1/results/{set_id}")
    assertContains(reply, "Red fox")
    assert secrets_in(reply.text) <= BUDGET
    previewed = preview_sets.find(admin_client.get("/").wsgi_request, set_id)
    assert secrets_in([previewed.records, previewed.reading]) == BUDGET
    task = editing.add_task(Study.objects.create(kind=Study.Kind.TASKS), ResultSet.objects.get(pk=set_id))
    assert [hit["title"] for hit in task.result_set.hits] == ["Red fox", "Oak bark"]
    assert secrets_in(task.result_set.hits) == set()


def test_share_comes_back_to_the_folder_and_the_filters(client):
    page = upload(client, TABLE)
    url = page.context["base_url"] + "&folder=other&find=fox"
    state = re.search(r'name="state" value="(.*?)"', client.get(url).text)[1].replace("&amp;", "&")
    assert share(client, page, state=state).url == url


def test_an_uploads_page_has_no_search_box(client):
    assert 'id="search"' not in upload(client, TABLE).text
