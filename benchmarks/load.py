"""Searches a second, and memory over many mixed requests, on a real server over loopback."""

import gzip
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urlencode

from benchmarks.inputs import DATA
from benchmarks.report import hardware, progress, table
from searchui.documents.labelled.judgments import read_collection

CLIENTS = 8
WORKERS = 2
RESULTS = 100
SEARCHES = 1_200
MIXED_REQUESTS = 20_000
CHECKPOINTS = 5
SHEAF = [sys.executable, "-c", "from searchui.cli import main; main()"]


class Client:
    """A visitor with cookies. It is lighter than requests, as it shares the cores with the server."""

    def __init__(self, port: int, seed: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies = SimpleCookie()
        self.random = random.Random(seed)
        self.page = ""
        self.requests = self.errors = 0

    def send(self, path: str, body: str | None = None, **headers: str) -> tuple[bytes, str]:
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

    def search(self, query: str) -> float:
        """Return the seconds to the rendered page."""
        start = perf_counter()
        _, self.page = self.send(search_path(query))
        self.errors += b'data-folder="1"' not in self.send(self.page or "/")[0]
        return perf_counter() - start

    def act(self, queries: list[str]) -> None:
        """Do one thing that visitors do."""
        query, dice = self.random.choice(queries), self.random.random()
        if not self.page or dice < 0.15:
            self.search(query)
        elif dice < 0.70:
            self.send(f"{self.page}&folder={self.random.randint(1, 2)}", HX_Request="true")
        elif dice < 0.80:
            form = "application/x-www-form-urlencoded"
            mark, token = self.page.replace("?", "/mark?", 1), self.cookies["sheaf_csrf"].value
            self.send(mark, "kept=1", Content_Type=form, X_CSRFToken=token, HX_Request="true")
        elif dice < 0.88:
            self.send(f"{self.page}&view={self.random.choice(['map', 'graph'])}", HX_Request="true")
        elif dice < 0.92:
            self.send(search_path(query, format=self.random.choice(["json", "csv"])))
        else:
            self.send(self.random.choice(["/", "/health", "/static/sheaf/base.css", "/service/list"]))
        if self.random.random() < 0.01:  # A new visitor comes, before this one's quota of saves is full.
            self.cookies.clear()
            self.page = ""


def search_path(query: str, **more: str) -> str:
    return f"/search?{urlencode({'q': query, 'source': 'ambient', 'limit': RESULTS, **more})}"


@contextmanager
def server() -> Iterator[tuple[int, int]]:
    """Yield the port and process id of a new installation that has AMBIENT as a collection."""
    with tempfile.TemporaryDirectory() as data:
        # All clients share one address, and ask far more than people do.
        environment = os.environ | {"SHEAF_DATA_DIR": data, "SHEAF_RATE_FACTOR": "1000"}
        index = [*SHEAF, "index", str(DATA / "ambient"), "--name", "ambient", "--public"]
        subprocess.run(index, env=environment, check=True, capture_output=True)
        serve = [*SHEAF, "serve", "--port", "0", "--workers", str(WORKERS)]
        with subprocess.Popen(serve, env=environment, stdout=subprocess.PIPE, text=True) as process:
            try:
                address = process.stdout and re.search(r":(\d+)/", process.stdout.readline())
                if not address:
                    sys.exit("The server did not start.")
                yield int(address[1]), process.pid
            finally:
                process.terminate()


def memory(pid: int) -> float:
    """Return the server's and its workers' megabytes, with shared pages counted once. Linux only."""
    pids = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    sizes = (re.findall(r"^Pss:\s+(\d+)", Path(f"/proc/{p}/smaps_rollup").read_text(), re.M) for p in pids)
    return sum(int(size[0]) for size in sizes) / 1000


def together(clients: list[Client], work: Callable[[Client], list[float]]) -> list[float]:
    for client in clients:
        client.connection.close()  # The server may have dropped it while it lay idle.
    with ThreadPoolExecutor(len(clients)) as pool:
        return [value for values in pool.map(work, clients) for value in values]


def run(quick: bool) -> str:
    scale = 10 if quick else 1
    with server() as (port, pid):
        clients = [Client(port, seed) for seed in range(CLIENTS)]
        queries = [
            each.query
            for each in read_collection(DATA / "ambient")
            if len(json.loads(clients[0].send(search_path(each.query, format="json"))[0])["results"])
            == RESULTS
        ]
        progress("Searching")
        start, to_do = perf_counter(), iter(random.Random(0).choices(queries, k=SEARCHES // scale))
        times = together(clients, lambda client: [client.search(query) for query in to_do])
        rate = len(times) / (perf_counter() - start)

        def mixed(client: Client) -> list[float]:
            until = client.requests + MIXED_REQUESTS // CHECKPOINTS // CLIENTS // scale
            while client.requests < until:
                client.act(queries)
            return []

        before, sizes = sum(client.requests for client in clients), []
        for _ in range(CHECKPOINTS):
            progress("Mixed requests")
            together(clients, mixed)
            sizes.append(f"{memory(pid):.0f}")
    done = sum(client.requests for client in clients) - before
    rows = [
        ["Searches a second", f"{rate:.1f}", "at least 40"],
        ["Median time to the page", f"{1000 * median(times):.0f} ms", "–"],
        ["95th percentile", f"{1000 * quantiles(times, n=20)[-1]:.0f} ms", "under 400 ms"],
        [f"Errors, with {done:,} mixed requests", str(sum(client.errors for client in clients)), "0"],
        ["Memory after each fifth of those", f"{', '.join(sizes)} MB", "flat"],
    ]
    return (
        f"{hardware()}. {CLIENTS} clients and {WORKERS} workers share the cores. {len(times):,} searches of "
        f"the {len(queries)} AMBIENT queries that give {RESULTS} results; each is searched, clustered, "
        f"stored and rendered anew.\n\n{table(['Measure', 'Measured', 'Target'], rows)}"
    )
