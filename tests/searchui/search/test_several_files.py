"""Several files make one list."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import BinaryField
from pytest_django.asserts import assertContains, assertNotContains

from searchui.documents.record import Record
from searchui.search.models import ResultSet, Upload, UploadedFile
from searchui.search.sets import uploads
from searchui.search.sets.file_reading import Overruled
from tests.support.visiting import act, delete_upload, marked, upload, upload_all

WOODS = b"title,snippet,remark\nRed fox,den,hush\nOak bark,rough,shush\n"
SEA = b'[{"name": "Grey seal", "body": "rocks"}]'
PICTURE = b"\x89PNG\r\n\x1a\n\0\0"

pytestmark = pytest.mark.usefixtures("data", "no_models")


def listed(page):
    return [(hit["title"], *hit["sources"]) for hit in page.context["result_set"].hits]


def change(client, page, **fields):
    return client.post(f"/upload/{page.context['result_set'].pk}/columns", fields, follow=True)


def test_each_file_is_a_source_even_with_the_same_name(client):
    page = upload_all(client, [("a.csv", WOODS), ("b.json", SEA), ("a.csv", WOODS[:38])])
    assert listed(page) == [
        ("Red fox", "a.csv"),
        ("Oak bark", "a.csv"),
        ("Grey seal", "b.json"),
        ("Red fox", "a.csv (2)"),
    ]
    assertContains(page, "Read 4 records from 3 files")
    for word in ("duplicate", "work", "doubtful", "copies"):
        assertNotContains(page, f" {word}")
    delete_upload(client, page.context["result_set"].pk)
    assert not UploadedFile.objects.exists()


def test_a_bad_file_is_named_and_the_others_are_read(client):
    page = upload_all(client, [("cat.png", PICTURE), ("a.csv", WOODS), ("empty.ris", b"")])
    assert listed(page) == [("Red fox", "a.csv"), ("Oak bark", "a.csv")]
    assertContains(page, "Cannot read cat.png: it is a picture")
    assertContains(page, "Cannot read empty.ris")
    assertContains(page, "from 1 of 3 files")
    assert listed(change(client, page, file=1, title=2)) == [("hush", "a.csv"), ("shush", "a.csv")]


def test_if_no_file_can_be_read_each_is_named_and_none_is_kept(client):
    page = upload_all(client, [("cat.png", PICTURE), ("empty.ris", b"")])
    for name in ("cat.png", "empty.ris"):
        assertContains(page, name, status_code=400)
    assert not Upload.objects.exists()


def test_each_files_choices_last_while_anothers_change(client):
    first = upload_all(client, [("a.csv", WOODS), ("codes.csv", b"code,beast\nA1,owl\n")])
    act(client, first.context["base_url"], "mark", kept=1)
    second = change(client, first, file=1, title=1)
    third = change(client, second, file=0, title=2)
    assert listed(third) == [("hush", "a.csv"), ("shush", "a.csv"), ("owl", "codes.csv")]
    assert marked(third) == {"shush": "kept"}
    assertContains(change(client, third, file=1), "Cannot read codes.csv", status_code=400)
    for wrong in ({"file": 2}, {"encoding": "rot13"}):
        assert change(client, third, **wrong).status_code == 400


def test_another_encoding_can_be_chosen_together_with_columns_whose_names_it_changes(client):
    page = upload(client, "title,κείμενο\nΓάτα,μικρή γάτα\n".encode("cp1253"))
    page = change(client, page, title=1, encoding="cp1253")
    assert listed(page) == [("μικρή γάτα",)]
    page = change(client, page, title=1, encoding="cp1251")
    assert listed(page) == [("μικρή γάτα".encode("cp1253").decode("cp1251"),)]


def test_a_file_that_the_guessed_encoding_cannot_read_is_asked_about(client, monkeypatch):
    monkeypatch.setattr("chardet.detect", lambda *_, **__: {"encoding": "cp1252"})
    page = upload(client, "title,text\nŁódź,miasto włókniarzy\n".encode("utf-16-be"))
    assertContains(page, "Choose the encoding")
    assertContains(change(client, page), "Choose the encoding", status_code=400)
    assert listed(change(client, page, encoding="utf-16-be")) == [("Łódź",)]


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_DOCUMENTS", 3, "together hold more"),
        ("MAX_BYTES", 100, "together are"),
        ("MAX_FILES", 1, "at most"),
    ],
)
def test_the_limits_count_all_files_together(client, monkeypatch, limit, value, message):
    monkeypatch.setattr(uploads, limit, value)
    assertContains(upload_all(client, [("a.csv", WOODS), ("b.csv", WOODS)]), message, status_code=400)
    assert not UploadedFile.objects.exists()


def test_more_files_than_django_will_parse_get_the_same_message(client):
    assertContains(upload_all(client, [("a.csv", WOODS)] * 101), "50 files at most", status_code=400)


def test_a_later_reading_can_have_more_files_than_an_earlier_one(client):
    first = upload_all(client, [("a.csv", WOODS), ("b.json", SEA)])
    act(client, first.context["base_url"], "mark", kept=2)
    earlier = ResultSet.objects.get()
    files = [*earlier.upload.files.order_by("pk"), UploadedFile(name="c.csv", content=b"title\nElk\n")]
    later = uploads.result_set_of(
        earlier.upload, [(file, Overruled()) for file in files], earlier.owner, earlier
    )
    assert marked(client.get(f"/upload/{later.pk}", follow=True)) == {"Grey seal": "kept"}
    assert len(listed(change(client, first, title=2))) == 3


def test_an_upload_of_the_first_release_opens_and_its_marks_reach_the_merged_works(client):
    content = b"title,doi\nRed fox dens,10.1000/fox\n,\nOak bark,10.1000/oak\nRed fox dens,10.1000/fox\n"
    page = upload(client, content)
    rows = [Record(title).fields() for title in ("Red fox dens", "Oak bark", "Red fox dens")]
    parts = [{"name": "title", "label": "Title", "column": "title"}]
    reading = {"name": "a.csv", "count": 3, "report": ["Noted."], "columns": ["title", "doi"], "parts": parts}
    old = ResultSet.objects.create(
        hits=rows, reading=reading, owner=page.context["result_set"].owner, upload=Upload.objects.get()
    )
    ResultSet.objects.exclude(pk=old.pk).delete()
    UploadedFile.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute(f"ALTER TABLE search_upload ADD content {BinaryField().db_type(connection)}")
        cursor.execute("UPDATE search_upload SET content = %s", [content])
        with connection.schema_editor() as editor:
            import_module("searchui.search.migrations.0010_move_files").move_files(apps, editor)
        cursor.execute("ALTER TABLE search_upload DROP content")
    page = client.get(f"/upload/{old.pk}", follow=True)
    for words in ("Read 3 records", "Noted.", "Title from “title”"):
        assertContains(page, words)
    act(client, page.context["base_url"], "mark", kept=0)
    act(client, page.context["base_url"], "mark", rejected=1)
    act(client, page.context["base_url"], "mark", rejected=2)
    merged = change(client, page, title=0)
    assert marked(merged) == {"Red fox dens": "kept", "Oak bark": "rejected"}
    assertContains(merged, "1 merged result was both kept and rejected")
