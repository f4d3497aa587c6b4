"""Folder quality by the reference scorer, beside the recorded runs of Carrot2 and BERTopic."""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import carrot2, tools
from benchmarks.inputs import DATA, SHARED, english_files
from benchmarks.report import progress, table
from clustering import ALGORITHMS, DEFAULT_ALGORITHM, MODELS
from clustering.evaluation import LabelledQuery, as_json_lines, run_queries
from clustering.meaning.models import fetch
from clustering.options import DEPTHS
from searchui.documents.labelled.judgments import read_collection

COLLECTIONS = {"ambient": "AMBIENT", "semeval-odd": "SemEval-odd", "odp-tr30": "ODP-TR30"}
"""Search results, on which every algorithm is scored."""
# The `ari` that the default should reach at each depth.
TARGETS = {
    "ambient": (0.70, 0.72),
    "semeval-odd": (0.47, 0.47),
    "tickets": (0.63, 0.75),
    "abstracts": (0.36, 0.44),
    "languages": (0.14, 0.33),
    "german-news": (0.35, 0.45),
    "odp-tr30": (0.36, 0.37),
    "tickets-10000": (0.33, 0.55),
}
BY_LEAVES = "tickets-10000"
NOT_ENGLISH = ("languages", "german-news", "odp-tr30")
PEERS = carrot2.ALGORITHMS | {"bertopic": "BERTopic"}
ENGLISH_MEASURES = ("click_f1", "misnamed")
DECIMALS = {"ari": 3, "best_f1": 3, "click_f1": 3, "misnamed": 2, "coverage": 2, "overlap": 2, "clusters": 1}

Scores = dict[str, float]


def run(quick: bool) -> str:
    """`quick` leaves out the depth deep."""
    for model in MODELS.values():
        fetch(model)
    depths = DEPTHS[:1] if quick else DEPTHS
    with TemporaryDirectory() as scratch:
        scored = {name: score_collection(name, depths, Path(scratch)) for name in TARGETS}
        misnamed = [[depth, f"{misnamed_in_files(depth, Path(scratch)):.3f}"] for depth in depths]
    return "\n\n".join(
        [
            table(["Collection", "Run", *(f"`{measure}`" for measure in DECIMALS)], rows(scored)),
            table(["Collection", "Depth", "`ari`", "Target", "Met"], verdicts(scored, depths)),
            table(["Depth", "`misnamed` in unlabelled English files"], misnamed),
        ]
    )


def rows(scored: dict[str, dict[str, Scores]]) -> Iterator[list[str]]:
    for collection, runs in scored.items():
        for name, scores in runs.items():
            cells = {key: f"{scores[key]:.{places}f}" for key, places in DECIMALS.items()}
            cells |= dict.fromkeys(ENGLISH_MEASURES if collection in NOT_ENGLISH else (), "–")
            yield [collection + ", leaves" * (collection == BY_LEAVES), name, *cells.values()]


def verdicts(scored: dict[str, dict[str, Scores]], depths: Sequence[str]) -> Iterator[list[str]]:
    for collection, targets in TARGETS.items():
        for depth, target in zip(depths, targets, strict=False):
            ari = scored[collection][f"Sheaf, {depth}"]["ari"]
            yield [collection, depth, f"{ari:.3f}", f"{target:.2f}", "yes" if ari >= target else "**no**"]


def score_collection(collection: str, depths: Sequence[str], scratch: Path) -> dict[str, Scores]:
    progress(f"Scoring {collection}")
    queries = read_collection(DATA / collection)
    runs = {f"Sheaf, {depth}": write_run(queries, DEFAULT_ALGORITHM, depth, scratch) for depth in depths}
    if collection in COLLECTIONS:
        others = [name for name in ALGORITHMS if name != DEFAULT_ALGORITHM]
        runs |= {f"`{name}`": write_run(queries, name, "quick", scratch) for name in others}
    for peer, name in PEERS.items():
        if (recorded := SHARED / "peer" / "runs" / f"{collection}-{peer}.jsonl").exists():
            runs[name] = recorded
    flags = ["--leaves"] if collection == BY_LEAVES else []
    return dict(zip(runs, score(*flags, DATA / collection, *runs.values()), strict=True))


def misnamed_in_files(depth: str, scratch: Path) -> float:
    """The scorer reads only labelled collections, so each file gets a judgment that this measure ignores."""
    progress(f"Naming the folders of unlabelled files, {depth}")
    queries, tables = english_files(), dict[str, list[str]]()
    for each in queries:
        tables.setdefault("topics", []).append(f"{each.id}\t{each.query}")
        tables.setdefault("subTopics", []).append(f"{each.id}.1\tany")
        tables.setdefault("STRel", []).extend(f"{each.id}.1\t{each.id}.{number}" for number in range(2))
        for number, document in enumerate(each.documents):
            title, snippet = (" ".join(text.split()) for text in (document.title, document.snippet))
            tables.setdefault("results", []).append(f"{each.id}.{number}\t\t{title}\t{snippet}")
    for name, lines in tables.items():
        (scratch / f"{name}.txt").write_text("\n".join(["header", *lines]), encoding="utf-8")
    return score(scratch, write_run(queries, DEFAULT_ALGORITHM, depth, scratch))[0]["misnamed"]


def write_run(queries: Sequence[LabelledQuery], algorithm: str, depth: str, scratch: Path) -> Path:
    path = scratch / f"{algorithm}-{depth}.jsonl"
    path.write_text(as_json_lines(run_queries(queries, algorithm, depth=depth)), encoding="utf-8")
    return path


def score(*arguments: str | Path) -> list[Scores]:
    command = [tools.scorer() / "bin" / "python", "-B", SHARED / "bench" / "score.py", *arguments]
    output = subprocess.check_output(command, env=os.environ | {"ORT_DISABLE_TELEMETRY": "1"})
    return list(map(json.loads, output.splitlines()))
