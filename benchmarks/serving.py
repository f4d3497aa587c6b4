"""A real server of any version on loopback, and its visitors."""

import gzip
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple

WORKERS = 2
CSRF = "x" * 32
FORM = "application/x-www-form-urlencoded"


class Server(NamedTuple):
    port: int
    pid: int


@contextmanager
def server(sheaf: Path, collections: Mapping[str, Path]) -> Iterator[Server]:
    """Run a new installation. It has no models, so that its folders are quick, like the release's."""
    with tempfile.TemporaryDirectory() as data:
        environment = os.environ | {
            "SHEAF_DATA_DIR": data,
            "SHEAF_MODELS_DIR": f"{data}/models",
            "HF_HUB_OFFLINE": "1",
            "SHEAF_RATE_FACTOR": "1000",  # All clients share one address, and ask far more than people do.
        }
        for name, path in collections.items():
            index: list[str | Path] = [sheaf, "index", path, "--name", name, "--public"]
            subprocess.run(index, env=environment, check=True, capture_output=True)
        serve: list[str | Path] = [sheaf, "serve", "--port", "0", "--workers", str(WORKERS)]
        with subprocess.Popen(serve, env=environment, stdout=subprocess.PIPE, text=True) as process:
            try:
                address = process.stdout and re.search(r":(\d+)/", process.stdout.readline())
                if not address:
                    sys.exit("The server did not start.")
                yield Server(int(address[1]), process.pid)
            finally:
                process.terminate()


class Client:
    """A visitor with cookies. It is lighter than requests, as it shares the cores with the server."""

    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=600)
        self.cookies = SimpleCookie({"sheaf_csrf": CSRF})
        self.requests = self.errors = 0

    def send(self, path: str, body: str | bytes | None = None, **headers: str) -> tuple[bytes, str]:
        """Return the reply's body, and where it redirects to."""
        cookie = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Accept-Encoding": "gzip", "Cookie": cookie}
        self.connection.request("GET" if body is None else "POST", path, body, headers)
        reply = self.connection.getresponse()
        content = reply.read()
        for line in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(line)
        self.requests += 1
        self.errors += reply.status >= 400
        zipped = reply.getheader("Content-Encoding") == "gzip"
        return gzip.decompress(content) if zipped else content, reply.getheader("Location", "")

    def post(self, path: str, body: str | bytes, kind: str = FORM, **headers: str) -> tuple[bytes, str]:
        token = self.cookies["sheaf_csrf"].value
        return self.send(path, body, Content_Type=kind, X_CSRFToken=token, **headers)

    def mark(self, page: str, which: str) -> None:
        self.post(page.replace("?", "/mark?", 1), f"kept={which}", HX_Request="true")

    def reconnect(self) -> None:
        """The server drops a connection that lies idle."""
        self.connection.close()
