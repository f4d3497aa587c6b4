"""Labelled queries, and runs of an algorithm over them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from clustering.algorithms import cluster
from clustering.evaluation.measures import Scores, average, score
from clustering.model import Cluster, Document

Run: TypeAlias = dict[str, list[Cluster]]
"""The top-level clusters of each query, by its id."""


@dataclass(frozen=True)
class LabelledQuery:
    id: str
    query: str
    documents: Sequence[Document]
    subtopics: Mapping[int, str]
    """The subtopic of each judged document, by its position."""


def run_queries(queries: Sequence[LabelledQuery], algorithm: str, **options: Any) -> Run:
    return {
        each.id: cluster(each.documents, query=each.query, algorithm=algorithm, **options).clusters
        for each in queries
    }


def score_run(queries: Sequence[LabelledQuery], run: Run) -> Scores:
    return average(
        [
            score([found.documents for found in run[each.id]], each.subtopics, len(each.documents))
            for each in queries
        ]
    )


def as_json_lines(run: Run) -> str:
    """Write a run for an outside scorer. It is ASCII, so no label can hold a line separator."""

    def written(found: Cluster) -> dict[str, object]:
        return {
            "label": found.label,
            "documents": found.documents,
            "children": list(map(written, found.children)),
        }

    rows = ({"id": id, "clusters": list(map(written, clusters))} for id, clusters in run.items())
    return "".join(json.dumps(row) + "\n" for row in rows)
