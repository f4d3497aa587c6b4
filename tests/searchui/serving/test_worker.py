"""The worker's loop, turned by hand."""

import socket
from contextlib import ExitStack

import pytest
from waitress import wasyncore

from searchui.limits import backlog
from searchui.serving import balance, worker
from searchui.serving.balance import Loads


def app(environ, start_response):
    start_response("200 OK", [])
    return [b"waited" if backlog.waited.get() else b"untold"]


@pytest.fixture
def listener(settings):
    settings.ALLOWED_HOSTS = []
    listener = worker.Listener(app, socket.create_server(("127.0.0.1", 0)), Loads(), 1)
    yield listener
    listener.task_dispatcher.shutdown()
    wasyncore.close_all(listener.channels)


@pytest.fixture
def connect(listener):
    with ExitStack() as stack:

        def send(data):
            connection = stack.enter_context(socket.create_connection(listener.socket.getsockname(), 60))
            connection.sendall(data)
            for _ in ("accept", "read"):
                listener.turn()
            return connection

        yield send


def test_a_request_is_told_of_its_wait_and_its_address_is_allowed(connect, settings):
    reply, connection = b"", connect(b"GET / HTTP/1.1\r\n\r\n")
    while not reply.endswith((b"waited", b"untold")):
        reply += connection.recv(1000)
    assert reply.endswith(b"waited") and settings.ALLOWED_HOSTS == ["127.0.0.1"]


def test_the_longest_silent_make_way_for_newcomers_and_all_go_in_time(listener, connect, monkeypatch):
    oldest, *others = [connect(b"GET / HT") for _ in range(3)]
    listener.hang_up(most=2)
    assert oldest.recv(1) == b"" and len(listener.active_channels) == 2
    monkeypatch.setattr(worker, "SILENT_SECONDS", 0)
    listener.hang_up(most=2)
    assert [each.recv(1) for each in others] == [b"", b""]


def test_a_newcomer_is_left_to_a_worker_with_less_load_but_not_for_ever(listener, connect, monkeypatch):
    monkeypatch.setattr(worker, "LATELY_SECONDS", 60)
    monkeypatch.setattr(worker, "GIVE_WAY_SECONDS", 60)
    monkeypatch.setattr(balance, "STALE_SECONDS", 60)
    listener.loads.report(2, 0)
    connect(b"GET / HT")
    connect(b"GET / HT")
    assert len(listener.active_channels) == 1
    listener.loads.report(2, 1)
    listener.turn()
    assert len(listener.active_channels) == 2
    connect(b"GET / HT")
    assert len(listener.active_channels) == 2
    monkeypatch.setattr(worker, "GIVE_WAY_SECONDS", 0)
    listener.turn()
    assert len(listener.active_channels) == 3


def test_a_worker_that_has_stopped_reporting_is_not_waited_for(monkeypatch):
    loads = Loads()
    loads.report(1, 0)
    monkeypatch.setattr(balance, "STALE_SECONDS", 0)
    assert not loads.has_lighter_than(5)
