from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from searchui.search.models import ResultSet, Upload
from searchui.search.service import delete_expired

TABLE = b"title,snippet,remark\nRed fox,den,hush\nOak bark,,hush\nFox cubs,play,hush\n,,hush\n"

pytestmark = pytest.mark.usefixtures("data")


def upload(client, content=TABLE, name="woods.csv", **more):
    return client.post("/upload", {"file": SimpleUploadedFile(name, content)}, follow=True, **more)


def test_an_upload_says_what_was_read_and_skipped(client):
    page = upload(client)
    for words in ("Read 3 records", "Skipped 1 with neither title nor text", "Text from “snippet”"):
        assertContains(page, words)
    assert [row["hit"].text for row in page.context["rows"]] == ["den", "", "play"]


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
    client.post(f"{actions}/delete")
    assert not Upload.objects.exists()
    assert not ResultSet.objects.exists()


def test_useless_columns_get_a_message_and_lose_nothing(client):
    reply = client.post(f"/upload/{upload(client).context['result_set'].pk}/columns")
    assertContains(reply, "no record with a title or a text", status_code=400)
    assertContains(client.get(reply.context["back"], follow=True), "Read 3 records")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.png", b"x", "the formats are"),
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
    assertContains(client.get(url), "This upload has expired", status_code=410)
    delete_expired()
    assert not Upload.objects.exists()
