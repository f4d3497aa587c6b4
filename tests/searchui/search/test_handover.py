"""Marks follow their records."""

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from searchui.documents.record import Record
from searchui.search.models import ResultSet, Saved
from searchui.search.sets import handover, saving, sharing
from searchui.search.sets.matching import match_records
from tests.support.visiting import act, marked, upload

TABLE = b"title,snippet,remark\n,,first\nRed fox,den,\nOak bark,rough,third\n,,\nOak bark,rough,fifth\n"

pytestmark = pytest.mark.usefixtures("data", "no_models")


def mark(client, page, **states):
    titles = [hit["title"] for hit in page.context["result_set"].hits]
    for state, title in states.items():
        act(client, page.context["base_url"], "mark", **{state: titles.index(title)})


def search(client):
    return client.get("/search?q=woods&source=notes", follow=True)


def again(client, page):
    return client.get(page.context["retry_url"], follow=True)


def read_again(client, page, **columns):
    return client.post(f"/upload/{page.context['result_set'].pk}/columns", columns, follow=True)


def test_try_again_brings_the_marks_and_says_which_stay_behind(client, collect):
    collect(["woods fox", "woods oak", "woods owl"])
    first = search(client)
    mark(client, first, kept="woods owl", rejected="woods oak")
    collect(["woods elk", "woods ash", "woods owl"])
    second = again(client, first)
    assert marked(second) == {"woods owl": "kept"}
    assertContains(second, "Brought along 1 mark from your earlier results. The earlier search has 1 mark")
    assert len(marked(client.get(first.context["base_url"]))) == 2
    assert not marked(again(Client(), first))


def test_marks_survive_tries_that_lack_their_results_and_a_removed_one_stays_removed(client, collect):
    collect(["woods fox", "woods oak"])
    first = search(client)
    mark(client, first, kept="woods fox", rejected="woods oak")
    collect(["woods oak"])
    second = again(client, first)
    mark(client, second, left="woods oak")
    collect(["nothing"])
    third = again(client, second)
    collect(["woods oak", "woods fox"])
    assert marked(again(client, third)) == {"woods fox": "kept"}


def test_another_query_from_the_same_page_starts_without_marks(client, collect):
    collect(["woods fox"])
    first = search(client)
    mark(client, first, kept="woods fox")
    assert not marked(client.get(first.context["retry_url"].replace("q=woods", "q=fox"), follow=True))


def test_marks_stay_with_their_rows_when_other_columns_skip_other_rows(client):
    first = upload(client, TABLE)
    for position, state in enumerate(["kept", "kept", "rejected"]):
        act(client, first.context["base_url"], "mark", **{state: position})
    second = read_again(client, first, title=2)
    assert marked(second) == {"third": "kept", "fifth": "rejected"}
    third = read_again(client, second, title=1)
    assert dict(third.context["marks"]) == {0: "kept", 1: "kept", 2: "rejected"}


def test_a_reading_that_does_not_list_its_skipped_rows_gives_no_mark_to_a_wrong_one(client):
    first = upload(client, TABLE)
    mark(client, first, kept="Red fox")
    reading = first.context["result_set"].reading
    ResultSet.objects.update(reading=reading | {"files": [reading["files"][0] | {"skips": []}]})
    second = read_again(client, first, title=2)
    assert not marked(second)
    assertContains(second, "The earlier search has 1 mark")


def test_a_page_is_shown_though_the_earlier_set_goes_while_its_marks_are_read(client, monkeypatch):
    first = upload(client, TABLE)
    mark(client, first, kept="Red fox")
    match = handover.match

    def match_too_late(earlier, later):
        ResultSet.objects.filter(pk=earlier.pk).delete()
        return match(earlier, later)

    monkeypatch.setattr(handover, "match", match_too_late)
    assertContains(read_again(client, first, title=2), "fifth")
    assert ResultSet.objects.count() == 1


def test_a_colleague_gets_their_own_marks_in_the_new_reading(client):
    first, colleague = upload(client, TABLE), Client()
    sharing.share(first.context["result_set"].upload_id, shared=True)
    mark(client, first, kept="Oak bark")
    mark(colleague, first, rejected="Oak bark")
    second = read_again(client, first, title=2)
    assert marked(colleague.get(second.context["base_url"])) == {"third": "rejected"}


@pytest.mark.parametrize("ending", ["csv", "json", "ris", "xml"])
def test_an_uploaded_export_has_its_marks_for_its_owner_alone(client, collect, ending):
    collect(["woods fox", "woods oak", "woods owl"])
    first = search(client)
    mark(client, first, kept="woods owl", rejected="woods oak")
    file = client.get(first.context["base_url"].replace("?", f"/export.{ending}?")).content
    second = upload(client, file, f"woods.{ending}")
    assert marked(second) == {"woods owl": "kept", "woods oak": "rejected"}
    assertContains(second, "Brought along 2 marks from the file")
    sharing.share(second.context["result_set"].upload_id, shared=True)
    assert not marked(Client().get(second.context["base_url"]))
    Saved.objects.all().delete()
    assert not marked(client.get(second.context["base_url"]))


def test_marks_that_were_brought_and_then_deleted_do_not_come_back(client):
    first = upload(client, TABLE)
    mark(client, first, kept="Oak bark")
    second = read_again(client, first, title=2)
    client.post(f"/saved/{second.context['marks'].saved.pk}/delete")
    assert not marked(client.get(second.context["base_url"]))


def test_at_the_quota_the_page_says_so_and_the_marks_come_once_there_is_room(client, monkeypatch):
    first = upload(client, TABLE)
    mark(client, first, kept="Oak bark")
    monkeypatch.setattr(saving, "MAX_SAVED", 1)
    second = read_again(client, first, title=2)
    assertContains(second, "could not be brought along")
    monkeypatch.setattr(saving, "MAX_SAVED", 2)
    second = client.get(second.context["base_url"])
    assertNotContains(second, "could not be brought along")
    assert marked(second) == {"third": "kept"}


def test_records_are_found_again_by_identifier_but_never_by_a_guess():
    def paper(title, url="", doi=""):
        return Record(title, url=url, identifiers={"doi": doi} if doi else {})

    shared, one = "https://example.org/all", "https://example.org/one"
    earlier = [paper("A", doi="10.1/a"), paper("B", "http://www.example.org/b/"), paper("C", shared)]
    later = [paper("b", "https://example.org/b"), paper("a", doi="10.1/A"), paper("E", shared)]
    earlier += [paper("D", shared), paper("F", one, "10.1/f")]
    later += [paper("G", one, "10.1/g")]
    assert match_records(earlier, later) == {0: 1, 1: 0}
