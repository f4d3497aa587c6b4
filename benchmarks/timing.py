"""Times a peer, or one of our algorithms in a process that has seen only other queries."""

import json
import resource
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from benchmarks.inputs import CHECKOUT, DATA, queries_of_size
from clustering import DEFAULT_ALGORITHM, Document, cluster
from clustering.evaluation import LabelledQuery, run_queries
from searchui.documents.labelled.judgments import read_collection


class Timing(NamedTuple):
    seconds: float
    peak_bytes: int


def in_fresh_processes(algorithm: str, size: int, repeats: int) -> Timing:
    command = [sys.executable, "-m", "benchmarks.timing", algorithm, str(size)]
    runs = [json.loads(subprocess.check_output(command, cwd=CHECKOUT)) for _ in range(repeats)]
    return Timing(median(seconds for seconds, _ in runs), max(peak for _, peak in runs))


def measure(algorithm: str, size: int) -> Timing:
    queries = queries_of_size(size)
    others = read_collection(DATA / "semeval-odd")
    run_queries(others, algorithm)
    # A long list loads more code, and so does each language.
    cluster([document for each in others[:5] for document in each.documents], algorithm=algorithm)
    cluster([Document("北京天气预报")], algorithm=algorithm, fetch=False)
    return Timing(median(seconds_for(each, algorithm) for each in queries), peak_bytes())


def seconds_for(query: LabelledQuery, algorithm: str = DEFAULT_ALGORITHM, depth: str = "quick") -> float:
    start = perf_counter()
    cluster(query.documents, query=query.query, algorithm=algorithm, depth=depth, progress=False)
    return perf_counter() - start


def peer_times(runner: Sequence[str | Path], queries: Sequence[LabelledQuery]) -> list[float]:
    """Return each list's seconds, as a peer's runner reports them."""
    rows = (
        (str(number), each.query, document.title, document.snippet)
        for number, each in enumerate(queries)
        for document in each.documents
    )
    lines = "".join("\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in rows)
    output = subprocess.check_output(runner, input=lines.encode())
    return [json.loads(line)["ms"] / 1000 for line in output.splitlines()]


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
