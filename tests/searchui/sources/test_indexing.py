import os
import subprocess
import time
from urllib.parse import urljoin

import pytest
import requests

from searchui.documents import jobs
from searchui.documents.models import SILENCE, Job
from tests.support.running import SHEAF, environment, serving, sheaf


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="module")
def admin(server):
    """Posts a form as a signed-in admin."""
    code = "from django.contrib.auth.models import User; User.objects.create_superuser('a', password='b')"
    sheaf(server.data, "shell", "-c", code)
    session = requests.Session()

    def post(path, files=None, **data):
        url = urljoin(server.url, path)
        session.get(url)
        return session.post(url, data | {"csrfmiddlewaretoken": session.cookies["sheaf_csrf"]}, files=files)

    post("/sign-in", username="a", password="b")
    session.submit = post
    return session


def upload(admin, text, **fields):
    return admin.submit("/admin/documents/collectionupload/add/", {"file": ("a.csv", text)}, **fields)


def ending(admin, page):
    for _ in range(600):
        if "<h2>Running" not in (text := admin.get(page.url).text):
            return text
        time.sleep(0.1)
    pytest.fail("the job never ended")


def titles(server, name):
    found = requests.get(f"{server.url}/search", {"q": "fox", "source": name, "format": "json"}).json()
    return [result["title"] for result in found["results"]]


@pytest.mark.slow
@pytest.mark.database
def test_the_admin_makes_a_collection_that_failed_and_cancelled_jobs_leave_whole(server, admin):
    page = upload(admin, "title\nold fox\n", name="Den", access="public")
    assert "<progress" in page.text
    assert "Indexed 1 documents as den" in ending(admin, page)
    assert "Tick Replace" in upload(admin, "title\nnew fox\n", name="den").text
    assert "line 3" in ending(admin, upload(admin, 'title\nnew fox\n"cut\n', name="den", replace="on"))
    page = upload(admin, "title\n" + "new fox\n" * 1_000_000, name="den", replace="on")
    admin.submit(page.url)
    assert "It was cancelled" in ending(admin, page)
    assert titles(server, "den") == ["old fox"]
    assert not list((server.data / "jobs").iterdir())


@pytest.mark.slow
@pytest.mark.database
def test_a_killed_reindex_leaves_the_old_collection_whole(server, tmp_path):
    (tmp_path / "old.csv").write_text("title\nold fox\n")
    sheaf(server.data, "index", tmp_path / "old.csv", "--name=kept", "--public")
    os.mkfifo(tmp_path / "new.csv")  # holds the command in the middle of its file
    command = [*SHEAF, "index", tmp_path / "new.csv", "--name=kept", "--encoding=utf-8"]
    with subprocess.Popen(command, env=environment(server.data)) as process:
        with (tmp_path / "new.csv").open("wb", buffering=0) as pipe:
            pipe.write(b"title\n" + b"new fox\n" * 30_000)
            process.kill()
        assert len(list((server.data / "indexes/kept").iterdir())) == 2
    assert titles(server, "kept") == ["old fox"]
    (tmp_path / "old.csv").write_text("title\nlast fox\n")
    sheaf(server.data, "index", tmp_path / "old.csv", "--name=kept")
    assert titles(server, "kept") == ["last fox"]
    assert len(list((server.data / "indexes/kept").iterdir())) == 1


def test_only_a_job_without_a_heartbeat_counts_as_dead(data):
    alive = Job.objects.create()
    dead = Job.objects.create(heartbeat=alive.heartbeat - 2 * SILENCE)
    jobs.fail_dead_jobs()
    assert dict(Job.objects.values_list("pk", "status")) == {alive.pk: "running", dead.pk: "failed"}
