"""Times `sheaf cluster` on 100 results from the start of its process to the end, beside the release."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import tools
from benchmarks.inputs import DATA
from benchmarks.report import against, hardware, time_against

FILE = DATA / "results" / "data-mining.xml"
RUNS, RUNS_IF_QUICK = 11, 3
TARGET = 0.5


def run(quick: bool) -> Iterator[str]:
    runs = RUNS_IF_QUICK if quick else RUNS
    yield f"{hardware()}. The median of {runs} runs.\n"
    released = tools.released_sheaf()
    with tempfile.TemporaryDirectory() as new, tempfile.TemporaryDirectory() as old:
        pairs = [(seconds(tools.SHEAF, new), seconds(released, old)) for _ in range(1 + runs)]
    # The first pair compiles the source, and brings the files into memory.
    ours, theirs = map(median, zip(*pairs[1:], strict=True))
    yield from against("Release", [time_against("`sheaf cluster`, 100 results", ours, theirs, TARGET)])


def seconds(sheaf: Path, data: str) -> float:
    # Both keep their compiled source, as an installed program does, whatever the shell says.
    variables = os.environ | {"SHEAF_DATA_DIR": data, "PYTHONDONTWRITEBYTECODE": ""}
    start = perf_counter()
    subprocess.run([sheaf, "cluster", FILE], env=variables, check=True, capture_output=True)
    return perf_counter() - start
