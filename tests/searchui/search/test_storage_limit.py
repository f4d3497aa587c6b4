import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from searchui.limits.models import Tally
from searchui.search.models import ResultSet, Saved, Upload
from searchui.search.sets import expiry, storage_limit, uploads
from tests.support.databases import ON_POSTGRESQL

SEARCH = "/search?q=jaguar"


@pytest.fixture(autouse=True)
def uncounted(sample):
    cache.clear()
    yield
    cache.clear()


def save(client):
    url = client.get(SEARCH).url.partition("?")[0]
    return url, client.post(f"{url}/save", {"name": "Cats"})


def upload(client):
    return client.post("/upload", {"file": SimpleUploadedFile("a.csv", b"title\n" + b"Big cats\n" * 500)})


def signed_in():
    client = Client()
    client.force_login(User.objects.create(username="user"))
    return client


def ago(days):
    return timezone.now() - timedelta(days=days)


def test_a_full_server_refuses_visitors_and_keeps_what_it_has(client, settings):
    saved, _ = save(client)
    unsaved = client.get(SEARCH).url
    settings.ANONYMOUS_BYTES = storage_limit.all_bytes()
    cache.clear()
    for path in (SEARCH, f"{unsaved}&regroup=remix", "/api/v1/search?q=jaguar"):
        assertContains(client.get(path), "reached its limit", status_code=503)
    expiry.delete_expired()
    assert client.get(saved).status_code == client.get(unsaved).status_code == 200
    assert client.post(f"{saved}/mark", {"kept": "0"}).status_code == 302

    ResultSet.objects.update(created=ago(2))
    expiry.delete_expired()
    cache.clear()
    assert client.get(SEARCH).status_code == 302
    assert client.get(saved).status_code == 200


def test_new_cookies_give_no_more_room_and_leave_room_for_searching(settings):
    assert upload(Client()).status_code == 302
    settings.ANONYMOUS_BYTES = 2 * storage_limit.kept_bytes() + 1000
    assertContains(upload(Client()), "uploads and saved searches", status_code=503)
    assertContains(save(Client())[1], "uploads and saved searches", status_code=503)
    assert (Upload.objects.count(), Saved.objects.count()) == (1, 0)


@pytest.mark.skipif(not ON_POSTGRESQL, reason="SQLite stores one upload at a time")
@pytest.mark.django_db(transaction=True)
def test_only_one_of_two_visitors_gets_the_last_room(settings, monkeypatch):
    upload(Client())
    settings.ANONYMOUS_BYTES = 2 * 2.5 * storage_limit.kept_bytes()
    both_written, store = threading.Barrier(2), uploads.store

    def store_and_wait(*arguments):
        stored = store(*arguments)
        both_written.wait(30)
        return stored

    def visit(_):
        try:
            return upload(Client()).status_code
        finally:
            connections.close_all()

    monkeypatch.setattr(uploads, "store", store_and_wait)
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(visit, range(2))) == [302, 503]
    assert Upload.objects.count() == 2


def test_accounts_are_neither_counted_nor_held_back(settings):
    settings.ANONYMOUS_BYTES = 0
    client = signed_in()
    assert upload(client).status_code == save(client)[1].status_code == 302
    assert storage_limit.all_bytes() == 0


def test_a_save_goes_only_when_its_cookie_is_long_gone():
    returning = Client()
    kept = [save(returning)[0], save(signed_in())[0]]
    gone, _ = save(Client())
    ResultSet.objects.update(created=ago(900))
    Saved.objects.update(seen=ago(366))
    expiry.delete_expired()
    assert Saved.objects.count() == 3

    Saved.objects.update(seen=ago(400))
    cache.clear()
    returning.get(SEARCH, follow=True)
    expiry.delete_expired()
    assert [Client().get(url).status_code for url in [*kept, gone]] == [200, 200, 410]
    assert Saved.objects.count() == 2


def test_a_sweep_takes_all_that_has_expired_and_no_more():
    ResultSet.objects.bulk_create(ResultSet(hits=[], created=ago(days)) for days in [2] * 250 + [0])
    Tally.objects.bulk_create(Tally(f"key{days}", 1, int(ago(days).timestamp())) for days in (1, -1))
    expiry.delete_expired()
    assert ResultSet.objects.count() == 1
    assert Tally.objects.get().key == "key-1"
