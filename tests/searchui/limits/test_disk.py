"""A disk that is full, and what deleted text leaves on it."""

import errno
import os
import subprocess
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from searchui.limits import disk
from searchui.search.models import ResultSet, Upload
from searchui.search.sets import file_reading
from tests.support.visiting import delete_upload

pytestmark = pytest.mark.usefixtures("sample")

SECRET = "Quetzalcoatlus"


def upload(client):
    content = "title\n" + "".join(f"{SECRET} wings {number}\n" for number in range(500))
    return client.post("/upload", {"file": SimpleUploadedFile("a.csv", content.encode())}, follow=True)


def test_on_a_full_disk_only_what_is_new_is_refused(client, admin_client, monkeypatch):
    page = upload(client).request["PATH_INFO"]
    monkeypatch.setattr(disk, "free_bytes", lambda: 0)
    assert client.get("/health").json() == {"status": "disk full"}
    for refused in (upload(client), client.get("/search?q=jaguar"), client.get("/api/v1/search?q=jaguar")):
        assert refused.status_code == 503 and "disk is full" in refused.text
    assert SECRET in client.get(page).text
    assert SECRET in client.get(f"{page}/export.csv").text
    delete_upload(client, ResultSet.objects.get().pk)
    assert not Upload.objects.exists()
    assert admin_client.get("/admin/sources/source/").status_code == 200


def test_a_write_that_fills_the_disk_says_so(client, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(file_reading, "read_upload", fail)
    assert "disk is full" in upload(client).text


def test_most_of_the_spare_room_is_taken_though_another_writer_took_some_of_it(monkeypatch):
    def allocate(file, start, length):
        if start + length > 15_500_000:
            raise OSError(errno.ENOSPC, "No space left on device")
        os.ftruncate(file, start + length)

    disk.spare_file().unlink(missing_ok=True)
    monkeypatch.setattr(os, "posix_fallocate", allocate, raising=False)
    disk.keep_spare_room()
    assert disk.size_of(disk.spare_file()) == 15_000_000
    disk.spare_file().unlink()


def test_spare_room_comes_back_when_its_last_borrower_has_done(monkeypatch):
    monkeypatch.setattr(disk, "wanted_bytes", lambda: 10_000)
    monkeypatch.setattr(disk, "free_bytes", lambda: 10_000 - disk.size_of(disk.spare_file()))
    disk.keep_spare_room()
    with disk.spare_room():
        with disk.spare_room():
            assert disk.is_full()
        assert disk.free_bytes() == 10_000
    assert disk.free_bytes() == 0


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's files are its own")
def test_a_deleted_upload_is_in_none_of_the_databases_files(client):
    def on_disk():
        """Read by another process, since closing a file here would drop SQLite's locks on it."""
        files = Path(connection.settings_dict["NAME"]).parent.glob("test.sqlite3*")
        return subprocess.run(["grep", "-qi", SECRET, *files]).returncode == 0

    upload(client)
    assert on_disk()
    delete_upload(client, ResultSet.objects.get().pk)
    assert not on_disk()
