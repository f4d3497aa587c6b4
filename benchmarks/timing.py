"""Times one of our algorithms on one input, in a process that has seen only other queries."""

import json
import resource
import subprocess
import sys
from statistics import median
from time import perf_counter
from typing import NamedTuple

from benchmarks.inputs import CHECKOUT, DATA, queries_of_size
from clustering import Document, cluster
from clustering.evaluation import run_queries
from searchui.documents.labelled.judgments import read_collection


class Timing(NamedTuple):
    seconds: float
    peak_bytes: int | None = None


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
    times = []
    for each in queries:
        start = perf_counter()
        cluster(each.documents, query=each.query, algorithm=algorithm)
        times.append(perf_counter() - start)
    return Timing(median(times), peak_bytes())


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
