"""The most memory that one process takes for the largest inputs that the limits allow. Linux only."""

import gzip
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import requests

from benchmarks.report import hardware, progress, table

TARGET_BYTES = 1_000_000_000
# The cap counts memory that is only reserved, such as threads' stacks, so it lies above the target.
CAP_BYTES = 2_000_000_000
FILE_BYTES = 49_000_000
AT_EXIT = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read()))"
SHEAF = [sys.executable, "-c", f"{AT_EXIT}; from searchui.cli import main; main()"]
CSRF = "x" * 32


def made_up(documents: int, size: int, vocabulary: int, skew: float, letters: int = 7) -> bytes:
    """A CSV file of about `size` bytes. A word's frequency falls with its rank, to the power of `skew`."""
    random = np.random.default_rng(0)
    words = random.integers(ord("a"), ord("z") + 1, (vocabulary, letters + 1), np.uint8)
    words[:, -1] = ord(" ")
    weights = np.arange(1, vocabulary + 1) ** -skew
    picks = random.choice(
        vocabulary, (documents, size // documents // (letters + 1)), p=weights / weights.sum()
    )
    rows = (b"%s,%s\n" % (words[row[:6]].tobytes(), words[row[6:]].tobytes()) for row in picks)
    return b"title,text\n" + b"".join(rows)


def in_cyrillic(content: bytes) -> bytes:
    header, _, rows = content.partition(b"\n")
    return header + b"\n" + rows.decode().translate({ord("a") + n: ord("а") + n for n in range(26)}).encode()


def repeated(start: bytes, piece: bytes, end: bytes) -> bytes:
    return start + piece * (FILE_BYTES // len(piece)) + end


# What the file holds, its ending, and its bytes
FILES: list[tuple[str, str, Callable[[], bytes]]] = [
    ("20,000 documents", "csv", lambda: made_up(20_000, FILE_BYTES, 200_000, 1.0)),
    ("millions of different words", "csv", lambda: made_up(20_000, FILE_BYTES, 8_000_000, 0.0)),
    ("Cyrillic words", "csv", lambda: in_cyrillic(made_up(20_000, FILE_BYTES * 8 // 15, 8_000_000, 0.0))),
    ("two-letter words", "csv", lambda: made_up(20_000, FILE_BYTES, 600, 0.5, letters=2)),
    ("one document", "csv", lambda: made_up(1, FILE_BYTES, 200_000, 1.0, letters=2)),
    ("one cell without a space", "csv", lambda: repeated(b"title\n", b"ab,", b"\n")),
    ("one list of empty objects", "json", lambda: repeated(b'[{"title":"a","b":[', b"{},", b"{}]}]")),
    ("one line of empty objects", "jsonl", lambda: repeated(b'{"title":"a","b":[', b"{},", b"{}]}")),
    ("empty elements", "xml", lambda: repeated(b"<searchresult>", b"<a/>", b"</searchresult>")),
    ("one record of short lines", "ris", lambda: repeated(b"TY  - JOUR\n", b"KW  - ab\n", b"ER  - ")),
]


def run(quick: bool) -> str:
    rows = []

    def add(way: str, what: str, measured: tuple[str, int]) -> None:
        outcome, peak = measured
        within = peak <= TARGET_BYTES and outcome != "Failed" and "500" not in outcome
        rows.append([way, what, outcome, f"{peak / 1e6:,.0f}", "yes" if within else "NO"])
        progress(" | ".join(rows[-1]))

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        file = folder / "lingo.csv"
        file.write_bytes(made_up(3000, 7_000_000, 100_000, 0.0))
        add("`lingo`", "7 MB, 3,000 documents, 100,000 words", command(file, "--algorithm", "lingo"))
        add("API", "10 gzipped bodies of 49 MB at once", served(folder, send_gzipped))
        for what, ending, make in FILES[:2] if quick else FILES:
            file = folder / f"large.{ending}"
            file.write_bytes(make())
            add("`sheaf cluster`", f"49 MB of {ending.upper()}, {what}", command(file))
            add("Upload", f"49 MB of {ending.upper()}, {what}", served(folder, uploader(file)))
    header = ["Way in", "Input", "Outcome", "Peak, MB", "Within 1 GB"]
    note = f"Resident memory of the command or the worker, under a cap of {CAP_BYTES / 1e9:g} GB."
    return f"{table(header, rows)}\n\n{note} {hardware()}."


def start(folder: Path, *arguments: str) -> "subprocess.Popen[str]":
    variables = {name: value for name, value in os.environ.items() if not name.startswith("SHEAF_")}
    process = subprocess.Popen(
        [*SHEAF, *arguments],
        env=variables | {"SHEAF_DATA_DIR": tempfile.mkdtemp(dir=folder), "HF_HUB_OFFLINE": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    return process


def command(file: Path, *flags: str) -> tuple[str, int]:
    """The process reports its own peak, as the one that `wait` gives counts this process's memory too."""
    with start(file.parent, "cluster", str(file), *flags) as process:
        output = process.communicate()[0]
    outcome = "Failed" if "Traceback" in output else "Refused" if process.returncode else "Sorted"
    return outcome, peak_in(output)


def served(folder: Path, ask: Callable[[str], list[int]]) -> tuple[str, int]:
    with start(folder, "serve", "--port", "0", "--workers", "1") as server:
        try:
            assert server.stdout
            url = next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.:]+", line)))
            requests.get(f"{url}/health", timeout=60)
            worker = Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().strip()
            statuses = sorted(set(ask(url)))
            status = Path(f"/proc/{worker}/status").read_text()
            return f"Status {', '.join(map(str, statuses))}", peak_in(status)
        finally:
            server.terminate()


def peak_in(status: str) -> int:
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[-1]) * 1024


def uploader(file: Path) -> Callable[[str], list[int]]:
    def upload(url: str) -> list[int]:
        """The redirects lead on to the page with the folders."""
        with requests.Session() as session, file.open("rb") as content:
            session.cookies["sheaf_csrf"] = CSRF
            form = {"csrfmiddlewaretoken": CSRF}
            return [session.post(f"{url}/upload", form, files={"file": content}, timeout=600).status_code]

    return upload


def send_gzipped(url: str) -> list[int]:
    documents = [
        {"title": f"Big cats {number}", "snippet": "Jaguars hunt. " * 170} for number in range(20_000)
    ]
    body = gzip.compress(json.dumps({"documents": documents}).encode())
    headers = {"Content-Type": "application/json", "Content-Encoding": "gzip"}

    def send(_: int) -> int:
        return requests.post(f"{url}/api/v1/cluster", body, headers=headers, timeout=600).status_code

    with ThreadPoolExecutor(10) as pool:
        return list(pool.map(send, range(10)))
