import logging
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError, connection, connections
from django.test import Client, RequestFactory
from pytest_django.asserts import assertContains

from searchui.limits import TooMany, backlog, rates, slots
from searchui.limits.models import Tally
from searchui.serving.logs import PrivateFormatter

SEARCH = "/search?q=jaguar"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stands still, so that no period ends in mid-test."""
    clock = SimpleNamespace(now=time.time())
    monkeypatch.setattr(rates, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
def strict(sample, settings):
    settings.RATE_FACTOR = 1 / 600  # one search a minute


def test_a_search_past_the_limit_is_told_when_to_come_back(strict, client, clock):
    assert client.get(SEARCH).status_code == 302
    page, as_json = client.get(SEARCH), client.get(f"{SEARCH}&format=json")
    assertContains(page, "Try again in", status_code=429)
    assert as_json.status_code == 429 and "searches a minute" in as_json.json()["error"]
    clock.now += int(page["Retry-After"])
    assert client.get(SEARCH).status_code == 302
    assert Tally.objects.count() == 2  # the same address, under keys that cannot be linked
    assert "127.0.0.1" not in str(list(Tally.objects.values()))


def test_other_addresses_and_accounts_have_their_own_limits(strict, client):
    client.get(SEARCH)
    assert client.get(SEARCH, HTTP_X_FORWARDED_FOR="192.0.2.9").status_code == 429
    assert client.get(SEARCH, REMOTE_ADDR="192.0.2.9").status_code == 302
    client.force_login(User.objects.create(username="user"))
    assert client.get(SEARCH).status_code == 302


@pytest.mark.parametrize("costly", ["regroup=remix", "view=graph", "like=1", "related=1"])
def test_costly_views_are_limited_and_folder_clicks_are_not(strict, client, costly):
    url = client.get(SEARCH).url
    assert [client.get(f"{url}&{costly}").status_code == 429 for _ in range(3)] == [False, False, True]
    assert client.get(f"{url}&folder=1").status_code == 200


def test_joining_a_study_is_limited_and_answering_is_not(strict, client):
    assert [client.post("/studies/none/").status_code for _ in range(2)] == [404, 429]
    assert {client.post(f"/studies/none/{path}").status_code for path in ["step", "events"] * 3} == {404}
    assert Tally.objects.count() == 1


def test_uploads_are_limited(strict, client):
    assert [client.post("/upload").status_code for _ in range(2)] == [400, 429]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "made up, 192.0.2.1", "192.0.2.1"),
        (2, "made up, 192.0.2.1, 192.0.2.2", "192.0.2.1"),
        (1, "192.0.2.1:5123", "192.0.2.1"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "2001:db8::1", "20010db800000000"),
        (1, "[2001:db8::2]:443", "20010db800000000"),
        (1, "[", "unknown"),
    ],
)
def test_only_configured_proxies_are_believed(settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    assert rates.address_of(RequestFactory().get("/", HTTP_X_FORWARDED_FOR=forwarded)) == address


def test_requests_sent_at_once_are_counted_exactly(data, settings):
    settings.RATE_FACTOR = 0.05

    def passes(_):
        try:
            return bool(rates.count("search", "someone"))
        except TooMany:
            return False
        finally:
            connections.close_all()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(passes, range(50))) == 30


def sign_in(password, path="/sign-in", name="admin", address="127.0.0.1"):
    return Client().post(path, {"username": name, "password": password}, REMOTE_ADDR=address).status_code


@pytest.mark.parametrize("path", ["/sign-in", "/admin/login/"])
def test_guessing_a_password_is_stopped_without_locking_others_out(data, path):
    for name in ("admin", "other"):
        User.objects.create_superuser(name, password="right")
    assert {sign_in("right", path) for _ in range(12)} == {302}
    assert {sign_in("wrong", path, " " * spaces + "admin") for spaces in range(10)} == {200}
    assert {sign_in("right", path) for _ in range(101)} == {429}
    assert sign_in("right", path, "other") == sign_in("right", path, address="192.0.2.1") == 302


def test_guesses_from_many_addresses_or_at_many_accounts_are_stopped(data, settings):
    settings.RATE_FACTOR = 0.02
    assert [sign_in("wrong", address=f"192.0.2.{n}") for n in range(3)] == [200, 200, 429]
    assert [sign_in("wrong", name=f"user{n}") for n in range(5)] == [200] * 4 + [429]


def test_a_search_that_queued_too_long_is_shed(sample, client):
    before = backlog.waited.set(backlog.LONGEST_WAIT + 1)
    search, home = client.get(SEARCH), client.get("/")
    backlog.waited.reset(before)
    assert (search.status_code, search["Retry-After"], home.status_code) == (503, "5", 200)


def test_a_sign_in_only_site_shows_visitors_nothing(sample, client, settings):
    url = client.get(SEARCH).url
    settings.SIGN_IN_ONLY = True
    for path in ("/", SEARCH, url, "/saved", "/upload", "/studies/any/", "/opensearch.xml"):
        assert client.get(path).url.startswith("/sign-in?next=")
    assert client.get(url, HTTP_HX_REQUEST="true")["HX-Redirect"] == url
    for path in (f"{SEARCH}&format=json", "/service/list"):
        assert client.get(path).status_code == 401
    assert client.get("/service/list", HTTP_AUTHORIZATION="Bearer made-up").status_code == 401
    for path in ("/sign-in", "/admin/login/", "/health"):
        assert client.get(path).status_code == 200
    client.force_login(User.objects.create(username="user"))
    assert client.get(url).status_code == 200


def test_health_follows_the_database(data, client):
    def gone(*_):
        raise OperationalError

    assert client.get("/health", HTTP_HOST="192.0.2.1").json() == {"status": "ok"}
    with connection.execute_wrapper(gone):
        assert client.get("/health").status_code == 503


def test_a_logged_error_says_where_but_quotes_nothing():
    secret = "hush"
    try:
        try:
            {}[secret]
        except KeyError as error:
            raise ValueError(secret) from error
    except ValueError:
        record = logging.makeLogRecord({"msg": f"Error: /results/{secret}/x", "exc_info": sys.exc_info()})
    text = PrivateFormatter().format(record)
    assert secret not in text
    assert all(part in text for part in ("/results/", "KeyError", "ValueError", "test_limits.py"))


def test_a_large_job_leaves_no_values_in_its_threads_connection(data):
    with slots.clustering_slot(slots.LARGE.above + 1):
        User.objects.create(username="user")
    assert connections["default"].connection is None
    assert User.objects.count() == 1
