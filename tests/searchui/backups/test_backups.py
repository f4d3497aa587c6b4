import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from zipfile import ZipFile

import pytest
import requests

from searchui.backups import writing
from searchui.documents.index import Index
from tests.releases import RELEASES, assert_whole
from tests.support.databases import sql
from tests.support.people import Person, remove_services
from tests.support.running import serving, sheaf

pytestmark = pytest.mark.database

RELEASE = RELEASES[-1]


@pytest.fixture
def folder(tmp_path_factory):
    return lambda: tmp_path_factory.mktemp("data")


def done(*arguments, **variables):
    ran = sheaf(*arguments, **variables)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


def everything(data, **variables):
    rows = json.loads(done(data, "dumpdata", **variables))
    files = {path.relative_to(data): path.read_bytes() for path in data.glob("indexes/*/*/*")}
    return sorted(rows, key=str), files, (data / "secret-key").read_text()


@pytest.mark.slow
def test_every_row_index_and_key_comes_back_and_can_move_to_sqlite(folder, tmp_path):
    first, second = folder(), folder()
    done(first, "restore", RELEASE)
    done(first, "backup", tmp_path / "all.zip")
    done(second, "restore", tmp_path / "all.zip", SHEAF_DATABASE_URL="")
    rows, files, key = everything(first)
    assert {"studies.event", "search.upload", "api.token"} <= {row["model"] for row in rows}
    assert {path.parts[1] for path in files} == {"notes", "sample"}
    assert everything(second, SHEAF_DATABASE_URL="") == (rows, files, key)
    assert (tmp_path / "all.zip").stat().st_mode & 0o077 == 0


def keep_saving(server, saved, stop, count=lambda: None):
    """Notes each search whose saving the server acknowledged."""
    person = Person(server)
    with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
        while not stop.is_set() and len(saved) < 95:  # within one visitor's quota
            path = person.search("jaguar")
            person.post(f"{path}/mark", kept=3, follow=False)
            saved.append((person, path))
            count()


def assert_kept(saved, server):
    assert saved
    for person, path in saved:
        person.server = server
        assert "1 kept" in person.read(path)


@pytest.mark.slow
def test_a_backup_and_a_restore_work_while_the_server_is_in_use(folder, tmp_path):
    data, saved, stop, saves = folder(), [], threading.Event(), threading.Semaphore(0)
    done(data, "restore", RELEASE)
    with serving(data, first=False, SHEAF_RATE_FACTOR="100") as server, ThreadPoolExecutor() as pool:
        writer = pool.submit(keep_saving, server, saved, stop, saves.release)
        try:
            assert saves.acquire(timeout=120)
            before = list(saved)
            done(data, "backup", tmp_path / "live.zip")
        finally:
            stop.set()
        writer.result()

        (tmp_path / "other.csv").write_text("title\nA mistake\n")
        done(data, "index", tmp_path / "other.csv", "--name", "notes")
        assert "--replace" in sheaf(data, "restore", tmp_path / "live.zip").stderr
        reader = Person(server, "reader")
        assert "A mistake" in reader.get("/search", q="mistake", source="notes").text

        done(data, "restore", tmp_path / "live.zip", "--replace")
        assert_whole(server, RELEASE)
        assert_kept(before, server)
        assert len(list(data.glob("indexes/notes/*"))) == 1

        [aside] = data.glob("before-restore-*.zip")
        done(data, "restore", aside, "--replace")
        assert "A mistake" in reader.get("/search", q="mistake", source="notes").text


@pytest.mark.slow
def test_a_kill_in_mid_write_loses_nothing_that_was_acknowledged(folder):
    data, saved, stop, saves = folder(), [], threading.Event(), threading.Semaphore(0)
    with serving(data, SHEAF_RATE_FACTOR="100") as server, ThreadPoolExecutor(6) as pool:
        remove_services(data)
        writers = [pool.submit(keep_saving, server, saved, stop, saves.release) for _ in range(6)]
        try:
            assert all(saves.acquire(timeout=120) for _ in range(20))
            assert not any(writer.done() for writer in writers)
        finally:
            server.kill()
    with serving(data) as again:
        assert_kept(saved, again)
    # A mark and its undo step are one transaction.
    assert sql(data, "SELECT count(*) FROM search_saved") == sql(data, "SELECT count(*) FROM search_undo")


@pytest.mark.slow
def test_a_new_source_never_takes_the_id_of_one_deleted_before_the_backup(folder, tmp_path):
    first, second = folder(), folder()
    (tmp_path / "a.csv").write_text("title\nSecret\n")
    done(first, "index", tmp_path / "a.csv", "--name", "gone")
    [(gone,)] = sql(first, "DELETE FROM sources_source RETURNING id")
    done(first, "backup", tmp_path / "all.zip")
    done(second, "restore", tmp_path / "all.zip")
    done(second, "index", tmp_path / "a.csv", "--name", "new", "--public")
    assert sql(second, "SELECT id > ? FROM sources_source", [gone]) == [(True,)]


def test_a_collection_replaced_during_the_backup_is_in_it_whole(collect, tmp_path, monkeypatch):
    collect(["Old"])
    snapshot, replaced = writing.snapshot, []

    def then_replace(file):
        snapshot(file)
        if not replaced:
            replaced.append(collect(["New"]))

    monkeypatch.setattr(writing, "snapshot", then_replace)
    # Django's test case refuses a connection that it was not told of.
    monkeypatch.setattr("django.db.backends.sqlite3.base.DatabaseWrapper.ensure_connection", connect)
    assert writing.write(tmp_path / "all.zip") == []
    with ZipFile(tmp_path / "all.zip") as archive:
        assert f"indexes/notes/{replaced[0].config['build']}/meta.json" in archive.namelist()


def connect(database):
    if database.connection is None:
        database.connect()


def rewritten(tmp_path, change):
    with ZipFile(RELEASE) as archive:
        file = tmp_path / archive.extract("sheaf.sqlite3", tmp_path)
    change(file)
    with ZipFile(tmp_path / "new.zip", "w") as archive:
        archive.write(file, file.name)
        archive.writestr("secret-key", "key")
    return (tmp_path / "new.zip").read_bytes()


def from_the_future(file):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'search', '9999_later', '2100-01-01')")


@pytest.mark.slow
def test_a_bad_archive_is_refused_and_changes_nothing(folder, tmp_path):
    data, whole = folder(), RELEASE.read_bytes()
    done(data, "restore", RELEASE)
    before, middle = everything(data), len(whole) // 2
    for content, message in [
        (b"", "no backup"),
        (whole[:middle], "damaged"),
        (whole[:middle] + bytes(200) + whole[middle + 200 :], "damaged"),
        (rewritten(tmp_path, lambda file: file.write_text("no database")), "damaged"),
        (rewritten(tmp_path, from_the_future), "later release"),
    ]:
        (tmp_path / "bad.zip").write_bytes(content)
        refusal = sheaf(data, "restore", tmp_path / "bad.zip", "--replace")
        assert refusal.returncode == 1
        assert message in refusal.stderr
        assert "Traceback" not in refusal.stderr
    assert everything(data) == before


@pytest.mark.slow
def test_a_backup_overwrites_nothing_and_never_passes_off_an_empty_folder(folder, tmp_path):
    (tmp_path / "mine.zip").write_text("mine")
    assert "already exists" in sheaf(folder(), "backup", tmp_path / "mine.zip").stderr
    assert "no data" in sheaf(folder(), "backup", tmp_path / "new.zip").stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.slow
def test_backup_and_restore_mend_a_damaged_index_and_name_a_ruined_one(folder, tmp_path):
    first, second = folder(), folder()
    (tmp_path / "a.csv").write_text("title\nRed fox\n")
    for name, pattern in [("dented", "*.idx"), ("ruined", "*.*")]:
        done(first, "index", tmp_path / "a.csv", "--name", name)
        for path in first.glob(f"indexes/{name}/*/{pattern}"):
            path.write_text("noise")
    said = sheaf(first, "backup", tmp_path / "all.zip").stderr
    assert "dented was damaged, and has been made again" in said and "ruined is damaged beyond" in said
    said = sheaf(second, "restore", tmp_path / "all.zip").stderr
    assert "dented" not in said and "ruined is damaged beyond" in said
    assert Index(next(second.glob("indexes/dented/*"))).search("fox", 1).total == 1
