from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from searchui.documents.record import Record
from searchui.documents.writers import FORMATS
from searchui.documents.writers.base import Export, Group, Result
from searchui.search.models import ResultSet, Upload
from searchui.search.sets import uploads
from searchui.search.sets.expiry import delete_expired
from tests.support.visiting import delete_upload

TABLE = b"title,snippet,remark\nRed fox,den,hush\nOak bark,,hush\nFox cubs,play,hush\n,,hush\n"

pytestmark = pytest.mark.usefixtures("data")


def upload(client, content=TABLE, name="woods.csv", **more):
    return client.post("/upload", {"file": SimpleUploadedFile(name, content)}, follow=True, **more)


def test_an_upload_says_what_was_read_and_skipped(client):
    page = upload(client)
    for words in ("Read 3 records", "Skipped 1 with neither title nor text", "Text from “snippet”"):
        assertContains(page, words)
    assert [row.hit.text for row in page.context["rows"]] == ["den", "", "play"]


def test_no_page_of_an_upload_has_a_search_box(client):
    page = upload(client)
    question = client.get(page.context["base_url"].replace("?", "/move?result=0&", 1))
    assertContains(question, 'id="folder-name"')
    for each in (page, question):
        assertNotContains(each, 'id="search"')


def test_an_upload_is_its_owners_until_shared(client, admin_client):
    page = upload(client)
    url, actions = page.context["base_url"], f"/upload/{page.context['result_set'].pk}"
    here = {"clustering": page.context["clustering"].pk}
    assert client.cookies["sheaf_owner"]["max-age"] == 365 * 24 * 3600
    other = Client()
    for stranger in (other, admin_client):
        assertNotContains(stranger.get(url), "fox", status_code=410)
    client.post(f"{actions}/share", here | {"shared": "1"})
    assertContains(other.get(url), "den")
    assertNotContains(other.get(url), "remark")
    for action in ("columns", "share", "delete"):
        assert other.post(f"{actions}/{action}", here | {"title": "2"}).status_code == 404
    client.post(f"{actions}/share", here)
    assert other.get(url).status_code == 410
    delete_upload(client, page.context["result_set"].pk)
    assert not Upload.objects.exists()
    assert not ResultSet.objects.exists()


def test_useless_columns_get_a_message_and_lose_nothing(client):
    reply = client.post(f"/upload/{upload(client).context['result_set'].pk}/columns")
    assertContains(reply, "no record with a title or a text", status_code=400)
    assertContains(client.get(reply.context["back"], follow=True), "Read 3 records")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.png", b"x", "not a list of records"),
        ("a.csv", b"", "Cannot read a.csv"),
        ("a.csv", b"title,text\n" + b"fox,den\n" * 20_001, "20,000 documents"),
    ],
    ids=["format", "empty", "too many"],
)
def test_a_bad_file_gets_a_message_and_is_not_kept(client, name, content, message):
    assertContains(upload(client, content, name), message, status_code=400)
    assert not Upload.objects.exists()


def test_a_large_body_is_refused_unread_and_any_other_needs_the_forms_token():
    strict = Client(enforce_csrf_checks=True)
    assertContains(upload(strict, CONTENT_LENGTH="60000000"), "50 MB", status_code=413)
    assert upload(strict).status_code == 403


def test_an_expired_upload_says_so_and_its_file_goes(client):
    url = upload(client).context["base_url"]
    delete_expired()
    assert Upload.objects.exists()
    ResultSet.objects.update(created=timezone.now() - timedelta(hours=25))
    assertContains(client.get(url), "This upload is no longer kept", status_code=410)
    delete_expired()
    assert not Upload.objects.exists()


def test_columns_that_cannot_be_guessed_are_asked_for(client):
    page = upload(client, b"code,beast,home\nA1,fox,den\nA2,owl,oak\n")
    assertContains(page, "Choose the columns")
    address = f"/upload/{page.context['result_set'].pk}"
    assertNotContains(Client().get(address), "beast", status_code=410)
    assertContains(client.post(f"{address}/columns"), "Choose the columns", status_code=400)
    page = client.post(f"{address}/columns", {"title": 1, "text": 2}, follow=True)
    assert [(row.hit.title, row.hit.text) for row in page.context["rows"]] == [
        ("fox", "den"),
        ("owl", "oak"),
    ]


@pytest.mark.parametrize(("limit", "value"), [("MAX_UPLOADS", 2), ("MAX_STORED_BYTES", 2 * len(TABLE))])
def test_at_the_quota_a_file_is_refused_until_one_is_deleted(client, no_models, monkeypatch, limit, value):
    monkeypatch.setattr(uploads, limit, value)
    assert [upload(client).status_code for _ in range(2)] == [200, 200]
    refusal = upload(client)
    assertContains(refusal, "Delete one", status_code=409)
    assert Upload.objects.count() == 2
    assert upload(Client()).status_code == 200
    delete_upload(client, refusal.context["files"][0].pk)
    assert upload(client).status_code == 200


def test_a_file_is_read_only_so_many_times(client, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_READINGS", 1)
    reply = client.post(f"/upload/{upload(client).context['result_set'].pk}/columns", {"title": 0})
    assertContains(reply, "limit of 1 readings", status_code=409)


def test_a_saved_upload_outlives_the_day_and_its_owner_can_still_delete_it(client):
    page = upload(client)
    url = page.context["base_url"]
    client.post(url.replace("?", "/mark?"), {"kept": 0})
    ResultSet.objects.update(created=timezone.now() - timedelta(hours=25))
    delete_expired()
    assertContains(client.get(url), "den")
    delete_upload(client, page.context["result_set"].pk)
    assertContains(client.get("/saved"), "Nothing is saved")


def test_an_empty_column_is_exported_in_its_place_and_only_to_its_owner(client):
    def header(visitor, page):
        found = page.context["clustering"]
        reply = visitor.get(reverse("export", args=[found.result_set_id, found.pk, "csv"]))
        return reply.content, reply.text.splitlines()[0]

    page = upload(client, b"title,Decision,type,remark,\nRed fox,,,a,\nFox cubs,,,b,\n")
    content, names = header(client, page)
    assert names.endswith('"keywords","Decision","type (file)","remark"')
    here = {"clustering": page.context["clustering"].pk, "shared": "1"}
    client.post(f"/upload/{page.context['result_set'].pk}/share", here)
    assert header(Client(), page)[1].endswith('"keywords"')
    assert header(client, upload(client, content))[1] == names


def test_mesh_terms_are_found_and_have_the_keywords_tab(client):
    terms = {"Fox den": "*Foxes", "Fox cubs": "Foxes", "Oak bark": "Quercus"}
    nbib = "".join(
        f"PMID- {at}\nTI  - {title}\nMH  - {terms[title]}\n\n" for at, title in enumerate(terms, 1)
    )
    url = upload(client, nbib.encode(), "a.nbib").context["base_url"]
    for state, count in (({"keyword": "foxes"}, 2), ({"find": "quercus"}, 1)):
        assert len(client.get(url, state).context["rows"]) == count


def test_the_columns_of_json_keep_an_order_that_only_a_later_record_tells(client):
    content = b'[{"title": "Red fox", "b": "1"}, {"title": "Fox cubs", "a": "2", "b": "3"}]'
    assert upload(client, content, "a.json").context["result_set"].reading["other_columns"] == ["a", "b"]


@pytest.mark.parametrize("ending", ["json", "xml"])
def test_an_export_comes_back_with_its_folders_order_and_scores(client, ending):
    results = [Result(rank, Record(f"Fox {rank}")) for rank in (1, 2, 3)]
    cubs = [Group("Play", 0.5, [2]), Group("Food", 0.25, [1])]
    text = FORMATS[ending].write(
        Export("", results, [Group("Dens", 2.5, [0]), Group("Cubs", 1.5, [1, 2], cubs)])
    )
    found = upload(client, text.encode(), "export").context["clustering"]
    assert client.get(reverse("export", args=[found.result_set_id, found.pk, ending])).text == text
