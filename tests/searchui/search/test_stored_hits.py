from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier, Semaphore

import pytest
from django.test import Client

from searchui.documents.record import Record
from searchui.limits import slots
from searchui.search.models import HitBatch, ResultSet, StoredHits, Upload
from searchui.search.sets import json_cache

pytestmark = pytest.mark.django_db

HITS = [Record(f"Fox {at}", "One,\ntwo\u2028", columns={"team": "ab"[at % 2]}).fields() for at in range(253)]


def long_list(**fields):
    result_set = ResultSet.objects.create(hits=HITS, **fields)
    folder = {"label": "Foxes", "score": 1, "documents": [7, 252], "children": [], "words": [[], []]}
    other = [at for at in range(len(HITS)) if at not in folder["documents"]]
    found = {"clusters": [folder], "other": other, "algorithm": "lingo", "languages": ["en"]}
    return f"/results/{result_set.pk}/{result_set.clusterings.create(algorithm='lingo', folders=found).pk}?q="


def test_a_few_hits_or_all_come_back_as_they_were_stored():
    long_list()
    assert ResultSet.objects.get().hits.at([252, 0, 10, 9]) == [HITS[252], HITS[0], HITS[10], HITS[9]]
    assert list(ResultSet.objects.get().hits) == HITS


def test_a_click_in_another_worker_does_not_read_all_hits(client, monkeypatch):
    url = long_list()
    client.get(url)
    json_cache.cache.clear()
    monkeypatch.delattr(StoredHits, "read_all")
    page = client.get(f"{url}&folder=1", headers={"HX-Request": "true"}).text
    assert "Fox 252" in page
    assert "by=column.team" in page


def test_only_a_folder_click_on_a_large_set_needs_no_turn(client, monkeypatch):
    def status(state):
        return client.get(url + state, headers={"HX-Request": "true"}).status_code

    url, free = long_list(), slots.MEDIUM
    taken = replace(free, threads=Semaphore(0))
    monkeypatch.setattr(json_cache, "MAX_CHARACTERS", 1000)
    monkeypatch.setattr(slots, "MEDIUM", taken)
    assert status("&folder=1") == 503  # its tabs are not stored yet
    monkeypatch.setattr(slots, "MEDIUM", free)
    assert status("&folder=1") == 200
    monkeypatch.setattr(slots, "MEDIUM", taken)
    assert [status("&folder=other&page=2"), status("&find=fox")] == [200, 503]


def test_stored_tabs_and_single_hits_show_a_stranger_only_what_is_shared_now():
    reading = {"name": "a.csv", "count": len(HITS), "files": []}
    url = long_list(upload=Upload.objects.create(name="a.csv"), reading=reading) + "&folder=1"
    for columns in (["team"], [], ["team"]):
        ResultSet.objects.update(shared={"columns": columns})
        page = Client().get(url, headers={"HX-Request": "true"}).text
        assert ("by=column.team" in page, ">team</dt>" in page) == (bool(columns), bool(columns))


def test_hits_go_with_their_upload():
    long_list(upload=Upload.objects.create(name="a.csv"))
    Upload.objects.all().delete()
    assert not HitBatch.objects.exists()


def test_one_set_is_read_while_another_is(monkeypatch):
    both_reading = Barrier(2)
    monkeypatch.setattr(StoredHits, "read_all", lambda _: (both_reading.wait(5), HITS)[1])
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda each: len(each.records), [ResultSet(), ResultSet()])) == [len(HITS)] * 2
