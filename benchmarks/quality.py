"""Folder quality by the reference scorer, beside Carrot2's recorded runs."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import carrot2, tools
from benchmarks.inputs import DATA, SHARED
from benchmarks.report import progress, table
from clustering import ALGORITHMS
from clustering.evaluation import as_json_lines, run_queries
from searchui.documents.labelled.judgments import read_collection

COLLECTIONS = {"ambient": "AMBIENT", "semeval-odd": "SemEval-odd", "odp-tr30": "ODP-TR30"}
DECIMALS = {
    "ari": 3,
    "best_f1": 3,
    "click_f1": 3,
    "strict_click_f1": 3,
    "coverage": 2,
    "overlap": 2,
    "clusters": 1,
}


def run(quick: bool) -> str:
    """Scores do not vary between runs, so `quick` has nothing to leave out."""
    with TemporaryDirectory() as scratch:
        rows = [row for collection in COLLECTIONS for row in score(collection, Path(scratch))]
    return table(["Collection", "Algorithm", *(f"`{measure}`" for measure in DECIMALS)], rows)


def score(collection: str, scratch: Path) -> Iterator[list[str]]:
    progress(f"Scoring {COLLECTIONS[collection]}")
    queries = read_collection(DATA / collection)
    runs = {name: scratch / f"{name}.jsonl" for name in ALGORITHMS}
    for name, path in runs.items():
        path.write_text(as_json_lines(run_queries(queries, name)), encoding="utf-8")
    for algorithm, name in carrot2.ALGORITHMS.items():
        if (recorded := SHARED / "peer" / "runs" / f"{collection}-{algorithm}.jsonl").exists():
            runs[name] = recorded
    python, scorer = tools.scorer() / "bin" / "python", SHARED / "bench" / "score.py"
    output = subprocess.check_output([python, "-B", scorer, DATA / collection, *runs.values()])
    for name, scores in zip(runs, map(json.loads, output.splitlines()), strict=True):
        yield [COLLECTIONS[collection], name, *(f"{scores[key]:.{n}f}" for key, n in DECIMALS.items())]
