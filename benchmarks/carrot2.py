"""Times Carrot2, the peer."""

import json
import os
import subprocess
from collections.abc import Sequence
from statistics import median

from benchmarks import tools
from benchmarks.inputs import SHARED
from clustering.evaluation import LabelledQuery

ALGORITHMS = {"lingo": "Carrot2 Lingo", "stc": "Carrot2 STC"}
JARS = [
    "modules/clustering/lib/carrot2-core-4.8.1.jar",
    "server/solr-webapp/webapp/WEB-INF/lib/hppc-0.10.0.jar",
]
WARM_UP_SECONDS = 10


def seconds(algorithm: str, queries: Sequence[LabelledQuery], repeats: int) -> float:
    """Return the median time of a query, in a JVM that has warmed up on the same queries."""
    home = tools.solr()
    jars = os.pathsep.join(str(home / "libexec" / "apache-solr" / jar) for jar in JARS)
    runner = SHARED / "peer" / "Carrot2Run.java"
    lines = "".join(
        f"{repeat}-{each.id}\t{each.query}\t{document.title}\t{document.snippet}\n"
        for repeat in range(repeats)
        for each in queries
        for document in each.documents
    )
    output = subprocess.check_output(
        [home / "bin" / "java", "-cp", jars, runner, algorithm, str(WARM_UP_SECONDS)], input=lines.encode()
    )
    return median(float(json.loads(line)["ms"]) for line in output.splitlines()) / 1000
