"""The design of the paper's Table 1, on any labelled documents."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from clustering.arrays import Floats
from clustering.model import ClusteringError, Document
from clustering.options import DISTANCES, PATHS
from clustering.semantic import similarities
from clustering.smallworld.alignment import alignment, centred_alignment, same_category
from clustering.smallworld.kernels import kernel, unit_diagonal
from clustering.smallworld.topologies import TOPOLOGIES, stop_word_tree
from clustering.smallworld.units import units_of


@dataclass(frozen=True)
class Row:
    method: str
    alignment: float
    std: float
    """The standard deviation of `alignment` over the samples."""
    centred: float


def run_experiment(
    documents: Sequence[Document],
    categories: Sequence[Collection[str]],
    *,
    samples: int = 10,
    size: int = 100,
    seed: int = 0,
) -> list[Row]:
    """Average over seeded samples. With fewer than `size` documents, each sample is all of them, shuffled."""
    if len({category for own in categories for category in own}) < 2:
        raise ClusteringError("Alignment needs documents of at least two categories.")
    random = np.random.default_rng(seed)
    measured = defaultdict(list)
    for _ in range(samples):
        chosen = random.permutation(len(documents))[:size].tolist()
        target = same_category([categories[index] for index in chosen])
        for method, matrix in kernels([documents[index] for index in chosen], random):
            measured[method].append((alignment(matrix, target), centred_alignment(matrix, target)))
    rows = []
    for method, pairs in measured.items():
        plain, centred = np.array(pairs).T
        deviation = plain.std(ddof=1) if samples > 1 else 0
        rows.append(Row(method, *(round(float(x), 4) for x in (plain.mean(), deviation, centred.mean()))))
    return rows


def kernels(documents: list[Document], random: np.random.Generator) -> Iterator[tuple[str, Floats]]:
    texts = [f"{document.title}\n\n{document.snippet}" for document in documents]
    units = units_of(texts)
    noise = np.triu(random.random((len(texts), len(texts))), 1)
    yield "random", noise + noise.T + np.eye(len(texts))
    yield "constant", np.ones_like(noise)
    yield "cosine", unit_diagonal((units.matrix @ units.matrix.T).toarray())
    for name, build in TOPOLOGIES.items():
        topology = build(units)
        for paths, distance in product(PATHS, DISTANCES):
            yield f"{name}, {paths} paths, {distance} distance", kernel(units, topology, paths, distance)
    paragraphs = units_of(texts, paragraphs=True)
    yield (
        "paragraphs: stop-word-tree, weighted paths, feature distance",
        kernel(paragraphs, stop_word_tree(paragraphs), "weighted", "feature"),
    )
    yield "semantic-lingo space", similarities(documents)
