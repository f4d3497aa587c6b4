import html
import json
import os
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from searchui.search.sets.expiry import delete_expired
from searchui.sources import kept_answers, registry
from searchui.sources.asking import ask_all
from searchui.sources.models import Tab
from searchui.studies.design.forms import NewSearchForm

OWLS = {"results": [{"title": f"Owl {n}", "url": f"https://example.org/{n}"} for n in range(60)]}
SOME_OWLS = OWLS | {"unresponsive_engines": [["broken", "timeout"]]}


def ask(source, query="owls", limit=50, **options):
    return ask_all([source], query, limit, **options)[0]


def files():
    return list(kept_answers.folder().glob("*"))


def test_the_same_search_costs_one_request_and_reads_the_same(serve, recorded):
    server = serve(recorded("europepmc/search-core.json"))
    source = server.source("europepmc", "papers")
    first = ask(source, limit=25)
    assert (ask(source, limit=25), len(first.hits), len(server.requests)) == (first, 25, 1)
    ask(source, "bats", limit=25)
    assert len(server.requests) == 2


def test_a_larger_answer_serves_a_smaller_limit_but_not_the_reverse(serve):
    server = serve(OWLS)
    source = server.source("mwmbl", "web")
    counts = [(len(ask(source, limit=limit).hits), len(server.requests)) for limit in (20, 10, 50, 20)]
    assert counts == [(20, 1), (10, 1), (50, 2), (20, 2)]


@pytest.mark.parametrize(("trouble", "status"), [((500, b""), "failed"), (SOME_OWLS, "partial")])
def test_a_failure_or_a_partial_answer_is_not_given_again(serve, trouble, status):
    source = serve(trouble, OWLS).source("searxng", "web")
    assert [ask(source).outcome.status for _ in range(2)] == [status, "ok"]


@pytest.mark.parametrize("body", [OWLS, SOME_OWLS])
def test_people_who_ask_at_the_same_moment_share_one_request(serve, body):
    def slowly(socket):
        time.sleep(0.3)
        socket.write(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(body).encode())

    server = serve(slowly)
    source = server.source("searxng", "web")
    with ThreadPoolExecutor(5) as people:
        assert [len(reply.hits) for reply in people.map(ask, [source] * 5)] == [50] * 5
    assert (len(server.requests), len(files())) == (1, 1)


def test_those_who_waited_for_a_failure_then_ask_side_by_side(serve):
    both_asking = threading.Barrier(2)

    def fail(socket):
        time.sleep(0.3)

    def answer(socket):
        both_asking.wait(5)
        socket.write(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(OWLS).encode())

    source = serve(fail, answer).source("mwmbl", "web")
    with ThreadPoolExecutor(3) as people:
        assert sorted(reply.outcome.status for reply in people.map(ask, [source] * 3)) == [
            "failed",
            "ok",
            "ok",
        ]


def test_asking_anew_replaces_the_kept_answer_even_if_it_fails(serve):
    server = serve(OWLS, (500, b""), {"results": []})
    source = server.source("mwmbl", "web")
    replies = [ask(source), ask(source, anew=True), ask(source), ask(source)]
    assert [(reply.outcome.status, len(reply.hits)) for reply in replies] == [
        ("ok", 50),
        ("failed", 0),
        ("ok", 0),
        ("ok", 0),
    ]
    assert len(server.requests) == 3


@pytest.mark.parametrize("live", ["", "&live=1"])
def test_try_again_asks_every_source_anew_and_the_box_only_the_one_that_failed(sample, serve, client, live):
    good, shaky = serve(OWLS, OWLS), serve((500, b""), OWLS, OWLS)
    good.source("mwmbl", "good"), shaky.source("mwmbl", "shaky")
    page = client.get("/search?q=owls&source=good&source=shaky", follow=True).text
    link = html.unescape(re.search(r'href="([^"]*)" data-search>Try again', page)[1])
    for url, requests in [(link.replace("&anew=1", ""), (1, 2)), (link, (2, 3))]:
        shown = client.get(url + live, follow=True)
        while "progress" in shown.context:
            time.sleep(0.02)
            shown = client.get(shown.wsgi_request.get_full_path(), follow=True)
        assert "could not be searched" not in shown.text
        assert (len(good.requests), len(shaky.requests)) == requests


def test_a_private_sources_answer_reaches_nobody_else(sample, serve, client):
    server = serve(OWLS, {"results": []})
    assert ask(server.source("mwmbl", "private", public=False), limit=100).hits
    server.source("mwmbl", "twin")
    for name in ("private", "twin"):
        assert "example.org/1" not in client.get(f"/search?q=owls&source={name}&format=json").text
    assert len(server.requests) == 2


@pytest.mark.parametrize("change", ["save", "delete"])
def test_changing_or_deleting_a_source_deletes_its_answers_only(serve, change):
    server = serve(OWLS)
    source, other = server.source("mwmbl", "web"), server.source("mwmbl", "other")
    ask_all([source, other], "owls", 50)
    getattr(source, change)()
    assert files() == [kept_answers.file_for(other, "owls")]


@pytest.mark.parametrize(
    ("kind", "minutes", "requests"), [("opensearch", "", 2), ("opensearch", "5", 1), ("mwmbl", "0", 2)]
)
def test_ones_own_server_is_always_asked_unless_the_admin_says_otherwise(serve, kind, minutes, requests):
    server = serve(OWLS | {"hits": {"hits": []}})
    source = server.source(kind, "mine", keep_minutes=minutes)
    assert [ask(source).outcome.status for _ in range(2)] == ["ok", "ok"]
    assert len(server.requests) == requests


def test_no_answer_can_be_kept_for_more_than_a_day():
    assert not registry.problems("arxiv", {"keep_minutes": "1440"})
    assert "keep_minutes" in registry.problems("arxiv", {"keep_minutes": "1441"})


def test_an_expired_answer_is_not_used_and_the_sweep_deletes_it(serve):
    server = serve(OWLS)
    source = server.source("mwmbl", "web", keep_minutes="5")
    for requests in (1, 2):
        ask(source)
        [file] = files()
        assert len(server.requests) == requests
        assert 240 < file.stat().st_mtime - time.time() <= 300
        os.utime(file, (0, time.time()))
    delete_expired()
    assert not files()


def test_past_the_bound_the_oldest_answers_go(serve, monkeypatch):
    source = serve(OWLS).source("mwmbl", "web")
    ask(source, "a")
    monkeypatch.setattr(kept_answers, "MOST_BYTES", 2.5 * files()[0].stat().st_size)
    ask(source, "b"), ask(source, "c")
    assert set(files()) == {kept_answers.file_for(source, query) for query in "bc"}


def test_a_disk_that_is_nearly_full_gets_its_room_back(serve, monkeypatch):
    source = serve(OWLS).source("mwmbl", "web")
    ask(source)
    monkeypatch.setattr(kept_answers, "LEAST_FREE_BYTES", 2**60)
    assert (len(ask(source, "bats").hits), files()) == (50, [])


def test_a_damaged_answer_or_folder_only_costs_a_request(serve):
    source = serve(OWLS).source("mwmbl", "web")
    ask(source)
    [file] = files()
    file.write_bytes(file.read_bytes()[:40])
    os.utime(file, (0, time.time() + 60))
    assert len(ask(source).hits) == 50
    file.unlink()
    kept_answers.folder().rmdir()
    kept_answers.folder().touch()
    assert len(ask(source).hits) == 50


def test_a_studys_task_is_searched_anew(sample, serve, rf, admin_user):
    server = serve(OWLS)
    source = server.source("mwmbl", "mine")
    Tab.objects.create(name="mine", title="Mine").sources.add(source)
    ask(source)
    request = rf.get("/")
    request.user = admin_user
    form = NewSearchForm(request, {"q": "owls", "tab": "mine", "limit": 50})
    assert form.is_valid()
    assert (len(form.results().hits), len(server.requests)) == (50, 2)
