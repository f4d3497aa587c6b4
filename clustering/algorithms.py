"""The algorithms by name, and the one function that runs them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module

import numpy as np
from numpy.typing import ArrayLike

from clustering.arrays import Ints, flag
from clustering.folders import Folder, select
from clustering.inputs import Documents, as_documents
from clustering.meaning import models
from clustering.meaning.choice import (
    Encoding,
    Meaning,
    choose_meaning,
    encode_with,
    model_by_sample,
    model_of,
)
from clustering.meaning.models import Model
from clustering.model import Clustering, ClusteringError, Document, ModelError
from clustering.options import OPTIONS, Options
from clustering.presenting import present
from clustering.progress import Progress, Watching, watched
from clustering.same_as import with_synonyms
from clustering.text.corpus import Corpus, preprocess_sorted
from clustering.threads import one_blas_thread

MAX_DOCUMENTS = 200_000


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    description: str
    max_documents: int
    module: str
    """Has its `find_folders`, and is imported at the first use."""
    uses_meaning: bool = False

    def find_folders(self, corpus: Corpus, options: Options, meaning: Meaning) -> list[Folder]:
        folders: list[Folder] = import_module(self.module).find_folders(corpus, options, meaning)
        return folders

    def meaning(
        self,
        corpus: Corpus,
        documents: Sequence[Document],
        positions: Ints,
        options: Options,
        embeddings: Encoding | ArrayLike | None,
        fetch: bool,
        progress: Progress | None = None,
    ) -> Meaning:
        """Return the vectors that this algorithm has a use for."""
        if self.name in OPTIONS["depth"].algorithms:
            return choose_meaning(corpus, documents, positions, options.depth, embeddings, fetch, progress)
        if embeddings is not None and not isinstance(embeddings, Encoding):
            raise ClusteringError(f"{self.name} does not use embeddings. Use {DEFAULT_ALGORITHM}.")
        return choose_meaning(corpus, documents, positions, fetch=fetch) if self.uses_meaning else Meaning()


ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in [
        Algorithm(
            "semantic-lingo",
            "Semantic Lingo",
            "Groups results by meaning, in two levels, and labels each group with one of its phrases.",
            MAX_DOCUMENTS,
            "clustering.semantic",
            uses_meaning=True,
        ),
        Algorithm(
            "lingo",
            "Lingo",
            "The paper's algorithm: labels first, by SVD, then the results that match them.",
            3_000,
            "clustering.lingo",
        ),
        Algorithm(
            "small-world",
            "Small world",
            "Groups results by the paths between them in a tree or graph of shared words.",
            MAX_DOCUMENTS,
            "clustering.smallworld.folders",
            uses_meaning=True,
        ),
        Algorithm(
            "stc",
            "STC",
            "Suffix Tree Clustering, the paper's baseline: results that share phrases.",
            MAX_DOCUMENTS,
            "clustering.stc",
        ),
    ]
}
DEFAULT_ALGORITHM = "semantic-lingo"


@one_blas_thread()
def cluster(
    documents: Documents,
    *,
    title: Hashable = None,
    text: Hashable = None,
    query: str = "",
    algorithm: str = DEFAULT_ALGORITHM,
    embeddings: Encoding | ArrayLike | None = None,
    fetch: bool = True,
    progress: Watching = None,
    **options: object,
) -> Clustering:
    """Group documents into labelled clusters. Their order never changes the outcome.

    `documents` are strings, Documents or dicts, or a frame or series. `title` and `text` name their columns.
    `options` are the fields of `Options`. `embeddings` has a vector for each document, which takes the
    encoder's place. A model that is needed is fetched, unless `fetch` is False. A long run shows a bar,
    unless `progress` is False, or a function to tell how many texts are encoded, and of how many.
    Raises ClusteringError for bad input, a bad option or too many documents.
    """
    given = as_documents(documents, title=title, text=text)
    chosen = choose(algorithm, len(given))
    checked = Options.checked(options, algorithm)
    if not given:
        return Clustering([], [], algorithm, [])

    read = lru_cache(1)(lambda options: preprocess_sorted(given, query, options))
    meaning: Meaning | None = None

    def run(options: Options) -> Clustering:
        nonlocal meaning  # Synonyms may take several runs, which share the vectors.
        corpus, positions = read(options)
        meaning = meaning or chosen.meaning(corpus, given, positions, checked, embeddings, fetch, tell)
        folders = select(chosen.find_folders(corpus, options, meaning), corpus, options)
        clusters = present(folders, corpus, positions)
        other = np.flatnonzero(~flag([each for found in clusters for each in found.documents], len(given)))
        depth = "quick" if meaning.texts is None else "deep"
        missing, model = list(meaning.missing), model_of(corpus).name
        return Clustering(clusters, other.tolist(), algorithm, corpus.languages, depth, missing, model)

    with watched(progress, f"Sorting {len(given):,} documents") as tell:
        return with_synonyms(run, checked, given)


def encode(
    documents: Documents,
    *,
    title: Hashable = None,
    text: Hashable = None,
    language: str = "",
    model: Model | None = None,
    fetch: bool = True,
    progress: Watching = None,
) -> Encoding:
    """Encode documents as `depth="deep"` does, to cluster them often. Raises ModelError without a model.

    A caller who knows the `model` spares the reading that `model_for` takes.
    """
    given = as_documents(documents, title=title, text=text)
    if not isinstance(model, Model | None):
        raise ClusteringError(f"model must be one of MODELS, such as MODELS[{models.ENGLISH.name!r}].")
    with watched(progress, f"Reading {len(given):,} documents") as tell:
        model = model or model_for(given, language=language)
        if not (models.obtain(model) if fetch else model.is_ready):
            raise ModelError(
                f"Sheaf lacks the model for {model.purpose}. Run: sheaf models fetch {model.name}"
            )
        return encode_with(model, given, tell)


def model_for(
    documents: Documents, *, title: Hashable = None, text: Hashable = None, language: str = ""
) -> Model:
    """Return the model that suits the documents' languages."""
    given = as_documents(documents, title=title, text=text)
    options = Options.checked({"language": language}, DEFAULT_ALGORITHM)
    return model_by_sample(given, options)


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
