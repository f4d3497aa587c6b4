"""Searches a second beside the release, and memory over many mixed requests, on real servers."""

import json
import random
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urlencode

from benchmarks import tools
from benchmarks.inputs import DATA
from benchmarks.report import against, duration, hardware, met, table_lines
from benchmarks.serving import WORKERS, Client, Server, server
from searchui.documents.labelled.judgments import read_collection

CLIENTS = 8
RESULTS = 100
ROUNDS = 3
SEARCHES_A_ROUND = 400
LEAST_GAIN = 2
MIXED_REQUESTS = 20_000
CHECKPOINTS = 5
COLLECTIONS = {"ambient": DATA / "ambient"}


class Visitor(Client):
    def __init__(self, port: int, seed: int) -> None:
        super().__init__(port)
        self.random = random.Random(seed)
        self.page = ""

    def search(self, query: str) -> float:
        """Return the seconds to the rendered page."""
        start = perf_counter()
        _, self.page = self.send(search_path(query))
        self.errors += b'data-folder="1"' not in self.send(self.page or "/")[0]
        return perf_counter() - start

    def has_enough(self, query: str) -> bool:
        return len(json.loads(self.send(search_path(query, format="json"))[0])["results"]) == RESULTS

    def act(self, queries: list[str]) -> None:
        """Do one thing that visitors do."""
        query, dice = self.random.choice(queries), self.random.random()
        if not self.page or dice < 0.15:
            self.search(query)
        elif dice < 0.70:
            self.send(f"{self.page}&folder={self.random.randint(1, 2)}", HX_Request="true")
        elif dice < 0.80:
            self.mark(self.page, "1")
        elif dice < 0.88:
            self.send(f"{self.page}&view={self.random.choice(['map', 'graph'])}", HX_Request="true")
        elif dice < 0.92:
            self.send(search_path(query, format=self.random.choice(["json", "csv"])))
        else:
            self.send(self.random.choice(["/", "/health", "/static/sheaf/base.css", "/service/list"]))
        if self.random.random() < 0.01:  # A new visitor comes, before this one's quota of saves is full.
            self.cookies.clear()
            self.page = ""


class Crowd:
    """The visitors of one server."""

    def __init__(self, served: Server) -> None:
        self.pid = served.pid
        self.visitors = [Visitor(served.port, seed) for seed in range(CLIENTS)]
        self.times: list[float] = []
        self.rates: list[float] = []

    @property
    def errors(self) -> int:
        return sum(visitor.errors for visitor in self.visitors)

    def together(self, work: Callable[[Visitor], object]) -> None:
        for visitor in self.visitors:
            visitor.reconnect()
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(work, self.visitors))

    def with_enough(self, queries: list[str]) -> set[str]:
        to_do, found = iter(queries), set[str]()
        self.together(lambda visitor: found.update([*filter(visitor.has_enough, to_do)]))
        return found

    def search(self, queries: list[str]) -> None:
        start, to_do = perf_counter(), iter(queries)
        self.together(lambda visitor: self.times.extend([*map(visitor.search, to_do)]))
        self.rates.append(len(queries) / (perf_counter() - start))
        if self.errors:
            sys.exit("A search failed.")

    def mix(self, queries: list[str], requests: int) -> None:
        def work(visitor: Visitor) -> None:
            until = visitor.requests + requests // CLIENTS
            while visitor.requests < until:
                visitor.act(queries)

        self.together(work)


def search_path(query: str, **more: str) -> str:
    return f"/search?{urlencode({'q': query, 'source': 'ambient', 'limit': RESULTS, **more})}"


def memory(pid: int) -> float:
    """Return the server's and its workers' megabytes, with shared pages counted once. Linux only."""
    pids = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    sizes = (re.findall(r"^Pss:\s+(\d+)", Path(f"/proc/{p}/smaps_rollup").read_text(), re.M) for p in pids)
    return sum(int(size[0]) for size in sizes) / 1000


def run(quick: bool) -> Iterator[str]:
    """`quick` makes a quarter of the searches, and no mixed requests."""
    searches = SEARCHES_A_ROUND // 4 if quick else SEARCHES_A_ROUND
    with server(tools.released_sheaf(), COLLECTIONS) as old, server(tools.SHEAF, COLLECTIONS) as new:
        ours, released = Crowd(new), Crowd(old)
        queries = [each.query for each in read_collection(DATA / "ambient")]
        queries = sorted(ours.with_enough(queries) & released.with_enough(queries))
        yield (
            f"{hardware()}. {CLIENTS} clients and {WORKERS} workers share the cores. {ROUNDS} rounds of "
            f"{searches} searches, of the {len(queries)} AMBIENT queries that give {RESULTS} results.\n"
        )
        for seed in range(ROUNDS):  # by turns, so that a busy moment of the machine hits both
            for crowd in (ours, released):
                crowd.search(random.Random(seed).choices(queries, k=searches))
        yield from against("Release", comparison(ours, released))
        if not quick:
            yield ""
            yield from table_lines(["Mixed requests", "Errors", "Memory, MB"], endurance(ours, queries))


def comparison(*crowds: Crowd) -> Iterator[list[str]]:
    ours, theirs = (median(crowd.rates) for crowd in crowds)
    verdict = [f"at least {LEAST_GAIN}", met(ours / theirs >= LEAST_GAIN)]
    yield ["Searches a second", f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}", *verdict]
    for name, twentieth in [("Median time to the page", 10), ("95th percentile", 19)]:
        ours, theirs = (quantiles(crowd.times, n=20)[twentieth - 1] for crowd in crowds)
        yield [name, duration(ours), duration(theirs), f"{ours / theirs:.2f}", "–", "–"]


def endurance(crowd: Crowd, queries: list[str]) -> Iterator[list[str]]:
    step = MIXED_REQUESTS // CHECKPOINTS
    for done in range(step, MIXED_REQUESTS + 1, step):
        crowd.mix(queries, step)
        yield [f"{done:,}", str(crowd.errors), f"{memory(crowd.pid):.0f}"]
