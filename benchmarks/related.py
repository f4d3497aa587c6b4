"""Which measure best finds folders, similar results and related terms on the labelled collections."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np

from benchmarks.inputs import DATA
from benchmarks.quality import COLLECTIONS
from benchmarks.report import table
from clustering import Options, related
from clustering.arrays import Floats, unit_rows
from clustering.evaluation import LabelledQuery, run_queries, score_run
from clustering.semantic import read
from clustering.semantic.graph import build_graph
from clustering.semantic.space import build_space
from clustering.smallworld import DISTANCES, PATHS, TOPOLOGIES, build_topology, kernel, node_distances
from clustering.smallworld.folders import topical_units
from clustering.smallworld.kernels import averaging, unit_diagonal, word_similarity
from searchui.documents.labelled.judgments import read_collection

NEAREST = 5
MIN_HOLDERS = 3


def run(quick: bool) -> str:
    collections = [read_collection(DATA / name) for name in COLLECTIONS]
    means = defaultdict(list)
    for queries in collections:
        measured = defaultdict(list)
        for name, value in (pair for query in queries for pair in precisions(query)):
            measured[name].append(value)
        for name, values in measured.items():
            means[name].append(f"{np.nanmean(values):.3f}")
    header = list(COLLECTIONS.values())
    nearest = table(
        [f"Precision of the nearest {NEAREST}", *header], ([name, *row] for name, row in means.items())
    )

    rows = []
    for topology, paths, distance in product(TOPOLOGIES, PATHS[1:] if quick else PATHS, DISTANCES):
        options = {"topology": topology, "paths": paths, "distance": distance}
        scores = [
            score_run(queries, run_queries(queries, "small-world", **options)) for queries in collections
        ]
        rows.append([", ".join(options.values()), *(f"{s.ari:.3f} / {s.best_f1:.3f}" for s in scores)])
    return f"{nearest}\n\n{table(['`small-world`: `ari` / `best_f1`', *header], rows)}"


def precisions(query: LabelledQuery) -> Iterator[tuple[str, float]]:
    corpus, positions, meaning = read(query.documents, query.query, Options())
    graph = build_graph(build_space(corpus, Options(), meaning))
    subtopics = [query.subtopics.get(position, "") for position in positions[graph.documents].tolist()]
    units = topical_units(corpus, graph.documents)
    held = units.matrix.toarray()
    tf_idf = unit_rows(held * np.log(len(held) / held.sum(axis=0)))
    topology = build_topology(units, "basic-graph")
    yield "Results: plain cosine", precision(tf_idf @ tf_idf.T, subtopics)
    yield "Results: small-world kernel", precision(kernel(units, topology, "weighted", "feature"), subtopics)
    yield "Results: the default's graph", precision(graph.blended @ graph.blended.T, subtopics)
    yield "Results: **kernel + graph**", precision(related.result_similarity(corpus, graph), subtopics)

    terms = np.flatnonzero(held.sum(axis=0) >= MIN_HOLDERS)
    holders, points = held[:, terms].T, graph.points(slice(None))
    of_terms = [majority([subtopics[index] for index in np.flatnonzero(row)]) for row in holders]
    nodes_of = averaging(topology.words.T.tocsr()[terms])
    by_paths = word_similarity(nodes_of, node_distances(topology, "weighted"), slice(None))
    yield "Terms: plain cosine", precision(unit_diagonal(holders @ holders.T), of_terms)
    yield "Terms: small-world distance", precision(by_paths, of_terms)
    yield (
        "Terms: **the default's space**",
        precision(unit_diagonal(holders @ points @ points.T @ holders.T), of_terms),
    )


def majority(subtopics: list[str]) -> str:
    subtopic, count = Counter(subtopics).most_common(1)[0]
    return subtopic if 2 * count > len(subtopics) else ""


def precision(similarity: Floats, subtopics: list[str]) -> float:
    """The share of each judged item's nearest others that have its subtopic."""
    own = np.array(subtopics)
    nearest = np.argsort(np.where(np.eye(len(own)), np.inf, -similarity), axis=1, kind="stable")[:, :NEAREST]
    hits = (own[nearest] == own[:, None])[own != ""]
    return float(hits.mean()) if hits.size else float("nan")
