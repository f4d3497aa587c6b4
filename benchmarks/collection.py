"""Indexes a million short documents with `sheaf index`, and times searches for 200 hits."""

import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np

from benchmarks.report import hardware, progress, table
from searchui.documents.index import Index

VOCABULARY = 100_000
HITS = 200
# By the words' ranks. The first word is in nearly every document.
QUERIES = {"The commonest word": "w0", "A common word": "w100", "A rare word": "w10000"}
QUERIES |= {"Two common words": "w10 w20", "A phrase of common words": '"w10 w20"'}


def write_documents(path: Path, count: int) -> None:
    """Titles of 6 words and texts of 30, drawn by Zipf's law."""
    random = np.random.default_rng(0)
    words = np.array([f"w{rank}" for rank in range(VOCABULARY)], dtype=object)
    weights = 1 / np.arange(1, VOCABULARY + 1)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["title", "text", "url"])
        for start in range(0, count, 10_000):
            rows = random.choice(words, (10_000, 36), p=weights / weights.sum()).tolist()
            for number, row in enumerate(rows, start):
                writer.writerow([" ".join(row[:6]), " ".join(row[6:]), f"https://example.org/{number}"])


def index_file(path: Path, data: Path) -> tuple[float, int]:
    """Return the command's seconds and peak bytes."""
    command = [
        sys.executable,
        "-c",
        "from searchui.cli import main; main()",
        "index",
        str(path),
        "--name=big",
    ]
    start = perf_counter()
    process = subprocess.Popen(command, env=os.environ | {"SHEAF_DATA_DIR": str(data)}, stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def search_row(build: Path, name: str, query: str) -> list[str]:
    times = []
    for _ in range(5):
        start = perf_counter()
        found = Index(build).search(query, HITS)  # opened anew, as after a pause
        times.append(1000 * (perf_counter() - start))
    return [name, f"{found.total:,}", str(len(found.records)), f"{median(times):.0f}", f"{max(times):.0f}"]


def run(quick: bool) -> str:
    count = 100_000 if quick else 1_000_000
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        progress(f"Indexing {count:,} documents")
        write_documents(folder / "documents.csv", count)
        seconds, peak = index_file(folder / "documents.csv", folder / "data")
        (build,) = folder.glob("data/indexes/big/build-*")
        size = sum(file.stat().st_size for file in build.iterdir())
        rows = [search_row(build, *each) for each in QUERIES.items()]
    return (
        f"{count:,} documents: indexed in {seconds:.0f} s with a peak of {peak / 1e6:.0f} MB, "
        f"{size / 1e6:.0f} MB on disk. {hardware()}.\n\n"
        + table(["Query", "Matches", "Hits", "Median ms", "Slowest ms"], rows)
    )
