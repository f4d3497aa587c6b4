"""Times asking four slow sources against asking one."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median

import django

from benchmarks.inputs import CHECKOUT
from benchmarks.report import hardware, table

DELAY = 0.3
HITS = 100


class SlowService(BaseHTTPRequestHandler):
    """Answers as OpenSearch does. Each index shares half its hits with the next, to be merged."""

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        first = int(self.path.split("/")[1]) * HITS // 2
        documents = [
            {"title": f"Page {number}", "text": "Some words. " * 15, "url": f"https://example.org/{number}"}
            for number in range(first, first + HITS)
        ]
        hits = [{"_id": each["url"], "_source": each} for each in documents]
        body = json.dumps({"hits": {"total": HITS, "hits": hits}}).encode()
        time.sleep(DELAY)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def run(quick: bool) -> str:
    repeats = 1 if quick else 15
    with ThreadingHTTPServer(("127.0.0.1", 0), SlowService) as server, tempfile.TemporaryDirectory() as data:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = [sys.executable, "-m", "benchmarks.sources", str(server.server_port), str(repeats)]
        scratch = {
            "SHEAF_DATA_DIR": data,
            "DJANGO_SETTINGS_MODULE": "searchui.config.settings",
            "no_proxy": "*",
        }
        one, four = json.loads(subprocess.check_output(command, cwd=CHECKOUT, env=os.environ | scratch))
        server.shutdown()
    row = [f"{one * 1000:.0f} ms", f"{four * 1000:.0f} ms", f"{four / one:.2f}", "under 1.3"]
    return (
        f"{table(['One source', 'Four sources', 'Ratio', 'Target'], [row])}\n\n"
        f"Asking, parsing and merging, without clustering. Each source is on loopback and gives {HITS} hits "
        f"after {DELAY * 1000:.0f} ms. Median of {repeats}. {hardware()}."
    )


def measure(port: int, repeats: int) -> list[float]:
    django.setup()
    from searchui.config.data_folder import migrate
    from searchui.sources.asking import ask_all
    from searchui.sources.merging import merge
    from searchui.sources.models import Source

    migrate()
    sources = [
        Source(name=index, kind="opensearch", config={"url": f"http://127.0.0.1:{port}", "index": index})
        for index in "0123"
    ]

    def seconds(count: int) -> float:
        start = time.perf_counter()
        replies = ask_all(sources[:count], "words", HITS)
        hits = merge(reply.ranking for reply in replies).merged()
        elapsed = time.perf_counter() - start
        if len(hits) != (count + 1) * HITS // 2:
            sys.exit(f"Hits are missing: {[reply.outcome for reply in replies]}")
        return elapsed

    seconds(1)  # loads the backends
    runs = [(seconds(1), seconds(4)) for _ in range(repeats)]
    return [median(times) for times in zip(*runs, strict=True)]


if __name__ == "__main__":
    print(json.dumps(measure(int(sys.argv[1]), int(sys.argv[2]))))
