"""Times a folder click on a real server, beside one in the release on 1,000 web snippets."""

import json
import re
import sys
from collections.abc import Iterator
from statistics import median
from time import perf_counter

from urllib3 import encode_multipart_formdata

from benchmarks import tools
from benchmarks.inputs import DATA, long_texts
from benchmarks.report import against, hardware, time_against
from benchmarks.serving import Client, Server, server

SNIPPETS = DATA / "results" / "apache-1000.xml"
LONG_TEXTS, LENGTH = 20_000, 1_500
FOLDERS = 10
ROUNDS, ROUNDS_IF_QUICK = 20, 5


class Reader(Client):
    """Uploads a file, and clicks its first folders."""

    def __init__(self, served: Server, name: str, content: bytes) -> None:
        super().__init__(served.port)
        body, onward = self.post("/upload", *encode_multipart_formdata({"file": (name, content)}))
        page = ""
        while onward:
            page = onward
            body, onward = self.send(page)
        keys = re.findall(r'data-folder="(\d+)"', body.decode())[:FOLDERS]
        if not keys:
            sys.exit(f"The upload of {name} got no folders.")
        self.folders = [f"{page}&folder={key}" for key in keys]

    def click_each(self) -> list[float]:
        self.reconnect()
        self.send(self.folders[-1])  # the page that the clicks are made on, from the worker that gets them
        times = []
        for url in self.folders:
            start = perf_counter()
            self.send(url, HX_Request="true")
            times.append(perf_counter() - start)
        if self.errors:
            sys.exit("A folder click or a mark failed.")
        return times

    def mark_a_folder(self) -> None:
        self.reconnect()
        self.mark(self.folders[0], "all")


def run(quick: bool) -> Iterator[str]:
    yield f"{hardware()}. The median click. The release's is always on the 1,000 snippets.\n"
    yield from against("Release", rows(ROUNDS_IF_QUICK if quick else ROUNDS))


def rows(rounds: int) -> Iterator[list[str]]:
    snippets = SNIPPETS.name, SNIPPETS.read_bytes()
    texts = json.dumps(
        [{"title": each.title, "text": each.snippet} for each in long_texts(LONG_TEXTS, LENGTH)]
    )
    with server(tools.released_sheaf(), {}) as old, server(tools.SHEAF, {}) as new:
        released = Reader(old, *snippets)
        ours = {
            "1,000 snippets": Reader(new, *snippets),
            f"{LONG_TEXTS:,} texts of {LENGTH:,} characters": Reader(new, "texts.json", texts.encode()),
        }
        readers = [released, *ours.values()]
        for with_marks in (False, True):
            times: dict[Reader, list[float]] = {reader: [] for reader in readers}
            for reader in readers if with_marks else ():
                reader.mark_a_folder()
            for reader in readers * rounds:  # by turns, so that a busy moment of the machine hits all
                times[reader] += reader.click_each()
            for name, reader in ours.items():
                what = name + ", with marks" * with_marks
                yield time_against(what, median(times[reader]), median(times[released]), 1)
