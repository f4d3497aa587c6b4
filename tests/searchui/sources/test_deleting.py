"""What the admin deletes is gone, and stays so."""

import pytest

from searchui.documents import jobs
from searchui.documents.models import Job
from searchui.search.presets.installation import ensure_tabs_and_presets
from searchui.sources.collections.builds import ensure_sample
from searchui.sources.models import Source, Tab

pytestmark = pytest.mark.usefixtures("sample")

UPLOADS = "/admin/documents/collectionupload/"
YES = {"post": "yes"}


@pytest.fixture
def upload(admin_client, monkeypatch, tmp_path):
    monkeypatch.setattr(jobs, "start", jobs.run)

    def post(title):
        (tmp_path / "a.csv").write_text(f"title\n{title}\n")
        with (tmp_path / "a.csv").open() as file:
            admin_client.post(
                f"{UPLOADS}add/", {"file": file, "name": "den", "access": "public", "replace": 1}
            )
        return Job.objects.first()

    return post


@pytest.mark.parametrize("from_the_list", [False, True])
@pytest.mark.parametrize("of_release", [False, True])
def test_deleting_a_row_deletes_its_collection_and_index(
    upload, admin_client, client, data, from_the_list, of_release
):
    job = upload("Red fox")
    if of_release:
        Job.objects.update(result={"source": "den"})
    results = client.get("/search?q=fox&source=den").url
    url, form = f"{UPLOADS}{job.pk}/delete/", {}
    if from_the_list:
        url, form = UPLOADS, {"action": "delete_selected", "_selected_action": job.pk}
    assert "Source: <a" in admin_client.post(url, form).text
    admin_client.post(url, form | YES)
    assert not Source.objects.filter(name="den").exists() and not Job.objects.exists()
    assert not list(data.glob("indexes/den/*"))
    assert "Red fox" not in client.get(results).text


def test_deleting_a_replaced_row_spares_what_replaced_it(upload, admin_client, client):
    old, _ = upload("Red fox"), upload("Grey fox")
    assert "since been replaced" in admin_client.get(f"{UPLOADS}{old.pk}/change/").text
    admin_client.post(f"{UPLOADS}{old.pk}/delete/", YES)
    assert "Grey" in client.get("/search?q=fox&source=den", follow=True).text


def test_a_row_cannot_be_deleted_while_its_collection_is_on_its_way(upload, admin_client, monkeypatch):
    monkeypatch.setattr(jobs, "start", lambda job: None)
    job = upload("Red fox")
    assert "Cancel that first" in admin_client.post(f"{UPLOADS}{job.pk}/delete/", YES).text
    assert Job.objects.exists()


def test_a_deleted_sample_comes_back_only_when_asked_for(admin_client, client, data):
    admin_client.post(f"/admin/sources/source/{Source.objects.get(name='sample').pk}/delete/", YES)
    ensure_sample()
    ensure_tabs_and_presets()
    assert not Source.objects.filter(name="sample").exists() and not list(data.glob("indexes/sample/*"))
    assert client.get("/").status_code == 200
    ensure_sample(even_if_deleted=True)
    assert not Tab.objects.get(name="sample").sources.get().public


def test_a_source_that_a_restart_would_bring_back_cannot_be_deleted(admin_client, settings):
    settings.SEARXNG_URL = "http://127.0.0.1:9"
    ensure_tabs_and_presets()
    url = f"/admin/sources/source/{Source.objects.get(name='searxng').pk}/delete/"
    assert "SHEAF_SEARXNG_URL" in admin_client.post(url, YES).text
    settings.SEARXNG_URL = ""
    admin_client.post(url, YES)
    assert not Source.objects.filter(name="searxng").exists()
