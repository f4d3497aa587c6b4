"""Time and memory of a small-world topology and its kernel, from raw Reuters stories."""

import json
import subprocess
import sys
from itertools import islice
from time import perf_counter

from benchmarks.inputs import CHECKOUT, DATA
from benchmarks.report import hardware, table
from benchmarks.speed import cell
from benchmarks.timing import Timing, peak_bytes
from clustering.smallworld import TOPOLOGIES, build_topology, kernel, units_of
from searchui.documents.readers import read

TARGETS = {100: "under 0.2 s", 1_000: "under 10 s and 2 GB"}


def run(quick: bool) -> str:
    rows = [
        [f"{size:,}", *(cell(in_fresh_process(name, size)) for name in TOPOLOGIES), target]
        for size, target in TARGETS.items()
    ]
    method = "Weighted paths and feature distance, one run in a fresh process, with its peak memory."
    return f"{hardware()}. {method}\n\n{table(['Stories', *TOPOLOGIES, 'Target'], rows)}"


def in_fresh_process(name: str, size: int) -> Timing:
    command = [sys.executable, "-m", "benchmarks.topologies", name, str(size)]
    return Timing(*json.loads(subprocess.check_output(command, cwd=CHECKOUT)))


def measure(name: str, size: int) -> Timing:
    texts = [f"{story.title} {story.text}" for story in islice(read(DATA / "reuters21578.jsonl"), size)]
    start = perf_counter()
    units = units_of(texts)
    kernel(units, build_topology(units, name), "weighted", "feature")
    return Timing(perf_counter() - start, peak_bytes())


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
