"""The algorithms by name, and the one function that runs them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from clustering import lingo, semantic, stc
from clustering.folders import Folder, Presenter, select
from clustering.model import Clustering, ClusteringError, Document
from clustering.options import Options
from clustering.smallworld import folders as small_world
from clustering.text.corpus import Corpus, preprocess_sorted

MAX_DOCUMENTS = 200_000

# Our matrices are small and a server runs several workers, so BLAS threads only get in each other's way.
threadpool_limits(1, "blas")


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    description: str
    max_documents: int
    find_folders: Callable[[Corpus, Options], list[Folder]]


ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in [
        Algorithm(
            "semantic-lingo",
            "Semantic Lingo",
            "Groups results by meaning, in two levels, and labels each group with one of its phrases.",
            MAX_DOCUMENTS,
            semantic.find_folders,
        ),
        Algorithm(
            "lingo",
            "Lingo",
            "The paper's algorithm: labels first, by SVD, then the results that match them.",
            3_000,
            lingo.find_folders,
        ),
        Algorithm(
            "small-world",
            "Small world",
            "Groups results by the paths between them in a tree or graph of shared words.",
            MAX_DOCUMENTS,
            small_world.find_folders,
        ),
        Algorithm(
            "stc",
            "STC",
            "Suffix Tree Clustering, the paper's baseline: results that share phrases.",
            MAX_DOCUMENTS,
            stc.find_folders,
        ),
    ]
}
DEFAULT_ALGORITHM = "semantic-lingo"


def cluster(
    documents: Iterable[Document], *, query: str = "", algorithm: str = DEFAULT_ALGORITHM, **options: object
) -> Clustering:
    """Group documents into labelled clusters. Their order never changes the outcome.

    `options` are the fields of `Options`. Raises ClusteringError for a bad option or too many documents.
    """
    given = list(documents)
    chosen = choose(algorithm, len(given))
    checked = Options.checked(options, algorithm)
    if not given:
        return Clustering([], [], algorithm, [])

    corpus, positions = preprocess_sorted(given, query, checked)
    folders = select(chosen.find_folders(corpus, checked), corpus, checked)

    presenter = Presenter(corpus, positions)
    clusters = [presenter.present(folder) for folder in folders]
    other = np.ones(len(given), bool)
    for found in clusters:
        other[found.documents] = False
    return Clustering(clusters, np.flatnonzero(other).tolist(), algorithm, corpus.languages)


def choose(name: str, documents: int) -> Algorithm:
    if name not in ALGORITHMS:
        raise ClusteringError(f"Unknown algorithm {name!r}. Use one of: {', '.join(ALGORITHMS)}.")
    algorithm = ALGORITHMS[name]
    if documents > algorithm.max_documents:
        able = [other.name for other in ALGORITHMS.values() if documents <= other.max_documents]
        advice = f"Use {able[0]}." if able else f"No algorithm takes more than {MAX_DOCUMENTS:,}."
        raise ClusteringError(
            f"{name} takes at most {algorithm.max_documents:,} documents, not {documents:,}. {advice}"
        )
    return algorithm
