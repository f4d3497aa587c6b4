"""Times Carrot2, the peer."""

import os
from collections.abc import Sequence
from functools import cache
from statistics import median

from benchmarks import tools
from benchmarks.inputs import SHARED, queries_of_size
from benchmarks.timing import peer_times
from clustering.evaluation import LabelledQuery

ALGORITHMS = {"lingo": "Carrot2 Lingo", "stc": "Carrot2 STC"}
JARS = [
    "modules/clustering/lib/carrot2-core-4.8.1.jar",
    "server/solr-webapp/webapp/WEB-INF/lib/hppc-0.10.0.jar",
]
WARM_UP_SECONDS = 10
# One pass of Lingo over this many takes most of a minute, so it is timed once and warmed on shorter lists.
LARGEST = 10_000
WARM_UP_SIZE, WARM_UP_PASSES = 1_000, 20


@cache
def seconds(algorithm: str, size: int, repeats: int) -> float:
    """Return the median time of a list of this size, in a JVM that has warmed up."""
    queries = queries_of_size(size)
    if size < LARGEST:
        return median(times(algorithm, queries * repeats, WARM_UP_SECONDS))
    return times(algorithm, queries_of_size(WARM_UP_SIZE) * WARM_UP_PASSES + queries, 0)[-1]


def times(algorithm: str, queries: Sequence[LabelledQuery], warm_up_seconds: int) -> list[float]:
    home = tools.solr()
    jars = os.pathsep.join(str(home / "libexec" / "apache-solr" / jar) for jar in JARS)
    runner = SHARED / "peer" / "Carrot2Run.java"
    return peer_times([home / "bin" / "java", "-cp", jars, runner, algorithm, str(warm_up_seconds)], queries)
