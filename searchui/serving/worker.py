"""A gunicorn worker that speaks HTTP through waitress.

Waitress reads whole requests and sends replies from one loop, so a slow client holds no thread.
"""

import logging
import os
import resource
import select
import socket
import sys
import time
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.workers import base
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.utilities import Error, RequestEntityTooLarge

from searchui.documents import index
from searchui.limits import backlog, disk
from searchui.limits.bodies import LARGEST_BYTES
from searchui.serving.balance import Loads
from searchui.serving.hosts import allow_own_address

logger = logging.getLogger(__name__)

THREADS = 10  # Large jobs can hold six: see limits/slots.py.
MAX_CONNECTIONS = 1000
FILES_A_CONNECTION = 3  # its socket, a request's body and a reply
OTHER_FILES = 200
SILENT_SECONDS = 60
LATELY_SECONDS = 0.5
GIVE_WAY_SECONDS = 0.05  # the longest that a newcomer is left to a worker with less load
SETTINGS: dict[str, Any] = {
    "threads": THREADS,
    "ident": "Sheaf",
    "backlog": 2048,
    "connection_limit": sys.maxsize,  # at its limit waitress would keep newcomers out: see `hang_up`
    # A query of 1,000 characters can take 12,000 bytes in a URL, and the app should refuse a longer one.
    "max_request_header_size": 131_072,
    "max_request_body_size": LARGEST_BYTES + 1,
    "recv_bytes": 262_144,
    "inbuf_overflow": 131_072,  # what is larger waits on disk
    "outbuf_overflow": 262_144,
    "outbuf_high_watermark": 2**30,  # above which a thread would wait for its reader
    "clear_untrusted_proxy_headers": False,  # SHEAF_PROXIES says whose headers to believe
    "log_socket_errors": False,
}


class DiskFull(Error):  # type: ignore[misc]
    code, reason = 503, "Service Unavailable"


class Parser(HTTPRequestParser):  # type: ignore[misc]
    error: Error | None

    def received(self, data: bytes) -> int:
        try:
            consumed: int = super().received(data)
        except OSError as error:
            if not disk.means_full(error):
                raise
            self.error, self.completed = DiskFull(disk.MESSAGE), True
            self.body_rcv = None  # closing it would try to write again
            return len(data)
        if isinstance(self.error, RequestEntityTooLarge):
            # Passed on unread, for the app to refuse in its own words.
            length = max(self.content_length, self.body_bytes_received)
            self.headers |= {"CONTENT_LENGTH": str(length), "CONNECTION": "close"}
            self.close()
            self.error, self.body_rcv, self.expect_continue = None, None, False
            return len(data)
        return consumed


class Channel(HTTPChannel):  # type: ignore[misc]
    parser_class = Parser
    queued = 0.0
    is_sending = False

    def __repr__(self) -> str:
        return "a connection"  # for the log, which holds no visitor's address

    def handle_error(self) -> None:
        logger.exception("A request could not be read")  # waitress's own line could quote it
        self.handle_close()

    def service(self) -> None:
        backlog.waited.set(time.monotonic() - self.queued)
        super().service()

    def load(self) -> int:
        """A connection in use counts as one, or as THREADS if its request is a long one."""
        if self.requests:
            return THREADS if time.monotonic() > self.queued + LATELY_SECONDS else 1
        return int(time.time() < self.last_activity + LATELY_SECONDS)

    def send(self, data: bytes, do_close: bool = True) -> int:
        self.is_sending = True
        try:
            return int(super().send(data, do_close))
        finally:
            self.is_sending = False

    def writable(self) -> bool:
        """While a view's thread sends, the loop would only spin, and keep that thread waiting."""
        return not self.is_sending and bool(super().writable())

    def write_soon(self, data: bytes) -> int:
        overflows = len(self.outbufs[-1]) + len(data) >= self.adj.outbuf_overflow
        if overflows and disk.free_bytes() < len(data) + disk.MOST_BYTES:
            self.outbufs[-1].overflow = sys.maxsize  # an export must not need room on the disk
        return int(super().write_soon(data))


class Listener(TcpWSGIServer):  # type: ignore[misc]
    channel_class = Channel
    giving_way_since: float | None = None

    def __init__(
        self, application: WSGIApplication, listening: socket.socket, loads: Loads, number: int
    ) -> None:
        self.loads, self.number = loads, number
        self.channels: dict[int, Any] = {}
        about = (listening.family, listening.type, listening.proto, listening.getsockname())
        adjustments = Adjustments(**SETTINGS)
        super().__init__(
            application, self.channels, _sock=listening, adj=adjustments, bind_socket=False, sockinfo=about
        )

    def turn(self) -> None:
        """Accept, read and send whatever is ready."""
        self.loads.report(self.number, self.load())
        wasyncore.loop(0.002 if self.giving_way_since else 0.25, use_poll=True, map=self.channels, count=1)
        if self.giving_way_since:
            self.look_again()

    def load(self) -> int:
        return sum(channel.load() for channel in self.active_channels.values())

    def add_task(self, task: Any) -> None:
        task.queued = time.monotonic()
        super().add_task(task)

    def handle_accept(self) -> None:
        """Let a worker with less load go first, unless it takes too long."""
        now, gives_way = time.monotonic(), self.loads.has_lighter_than(self.load())
        self.giving_way_since = (self.giving_way_since or now) if gives_way else None
        if not self.giving_way_since or now > self.giving_way_since + GIVE_WAY_SECONDS:
            super().handle_accept()

    def readable(self) -> bool:
        """The newcomer to whom it gives way would wake the loop again and again."""
        return not self.giving_way_since and bool(super().readable())

    def look_again(self) -> None:
        if self.accepting and select.select([self.socket], [], [], 0)[0]:
            self.handle_accept()
        else:
            self.giving_way_since = None

    def set_socket_options(self, conn: socket.socket) -> None:
        super().set_socket_options(conn)
        allow_own_address(conn.getsockname()[0])

    def hang_up(self, most: int) -> None:
        """Close the silent connections, and while there are too many, the longest silent."""
        idle = [channel for channel in self.active_channels.values() if not channel.requests]
        for channel in sorted(idle, key=lambda channel: channel.last_activity):
            if len(self.active_channels) <= most and time.time() - channel.last_activity < SILENT_SECONDS:
                break
            channel.handle_close()

    def is_answering(self) -> bool:
        return any(each.requests or each.total_outbufs_len for each in self.active_channels.values())


class Worker(base.Worker):  # type: ignore[misc]
    loads = Loads()

    def run(self) -> None:
        most, tidied = connections_allowed(), 0.0
        listener = Listener(self.wsgi, self.sockets[0].sock, self.loads, self.age)
        while (self.alive or listener.is_answering()) and self.ppid == os.getppid():
            listener.accepting = self.alive
            listener.turn()
            if time.monotonic() > tidied + 1 or len(listener.active_channels) > most:
                tidied = time.monotonic()
                self.notify()
                listener.hang_up(most)
                index.close_old()
                disk.keep_spare_room()


def connections_allowed() -> int:
    """Raise this process's limit on open files as far as needed, or else keep within it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = OTHER_FILES + FILES_A_CONNECTION * MAX_CONNECTIONS
    files = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max((files - OTHER_FILES) // FILES_A_CONNECTION, THREADS)
