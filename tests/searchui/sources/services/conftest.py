import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from searchui.sources.models import Source
from searchui.sources.registry import backend_for


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        url = urlsplit(self.path)
        params = dict(parse_qsl(url.query or body))
        request = SimpleNamespace(
            path=url.path, params=params, body=body, headers=self.headers, at=time.time()
        )
        replies, requests = self.server.replies, self.server.requests
        reply = replies[min(len(requests), len(replies) - 1)]
        requests.append(request)
        with suppress(OSError):
            if callable(reply):
                reply(self.wfile)
            else:
                self.answer(*(reply if isinstance(reply, tuple) else (200, reply)))

    do_POST = do_GET

    def answer(self, status, body, headers=None):
        self.send_response(status)
        for header in (headers or {}).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def serve(data):
    """Start a server that gives the replies in turn, and then repeats the last.

    A reply is a body, a (status, body, headers) tuple, or a function that writes to the socket.
    """
    servers = []

    def start(*replies, tls=None):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.replies, server.requests = replies, []
        url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"

        usual = {"url": url, "pause": "0", "index": "docs", "collection": "docs"}

        def source(kind, name, public=True, **config):
            return Source.objects.create(
                name=name, title=name.title(), kind=kind, public=public, config=usual | config
            )

        def search(kind, query="jaguar", limit=100, seconds=20, path="", **config):
            backend = backend_for(Source(name=kind, kind=kind, config=usual | {"url": url + path} | config))
            return backend.search(query, limit, time.monotonic() + seconds)

        server.search, server.source = search, source
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def recorded(shared):
    return lambda name: (shared / "sources/replies" / name).read_bytes()
