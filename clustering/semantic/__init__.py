"""Semantic Lingo, the default algorithm. docs/algorithms.md says how it departs from the paper."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

import numpy as np

from clustering.arrays import Floats, Ints, flag
from clustering.folders import Folder
from clustering.meaning.choice import Meaning, choose_meaning
from clustering.model import Document
from clustering.options import Options
from clustering.semantic.assignment import Ties, assign_documents
from clustering.semantic.candidates import find_candidates
from clustering.semantic.graph import Graph, build_graph
from clustering.semantic.labels import Labeller
from clustering.semantic.seeds import Seeds, find_seeds
from clustering.semantic.space import build_space
from clustering.semantic.tree import build_tree
from clustering.text.corpus import Corpus, preprocess_sorted
from clustering.threads import meanwhile

IMPLIED_QUERY_SHARE = 0.85
MIN_IMPLIED_QUERY_RESULTS = 10
MIN_NODES_FOR_A_THREAD = 500
FIRM = Ties()

FindSeeds = Callable[[Graph, Options], Seeds]


def graph_seeds(graph: Graph, options: Options) -> Seeds:
    return find_seeds(graph)


def find_folders(
    corpus: Corpus, options: Options, meaning: Meaning, seeds: FindSeeds = graph_seeds, ties: Ties = FIRM
) -> list[Folder]:
    if not (labeller := prepare(corpus, options, meaning)):
        return []
    topics, _ = build_tree(seeds(labeller.graph, options), labeller, options)
    return assign_documents(labeller, topics, options.snippet_assignment_threshold, ties)


def prepare(corpus: Corpus, options: Options, meaning: Meaning, *, to_group: bool = True) -> Labeller | None:
    """Build the graph and the label candidates, unless there is too little text for either."""
    corpus = with_implied_query(corpus)
    if not has_words(corpus):
        return None
    graph = build_graph(build_space(corpus, options, meaning))
    is_worth_a_thread = to_group and graph.size >= MIN_NODES_FOR_A_THREAD
    with meanwhile(lambda: graph.neighbourhood) if is_worth_a_thread else nullcontext():
        candidates = find_candidates(corpus, graph, options)
    return Labeller(graph, candidates, options.label_similarity_threshold) if len(candidates.fit) else None


def has_words(corpus: Corpus) -> bool:
    return bool(corpus.is_topical[corpus.terms].any())


def with_implied_query(corpus: Corpus) -> Corpus:
    """A word that nearly all results hold is what they were found by, whether or not we were told."""
    least = min(max(IMPLIED_QUERY_SHARE * corpus.size, MIN_IMPLIED_QUERY_RESULTS), corpus.size)
    frequency = corpus.document_frequency * corpus.is_topical[:-1]
    # Where many results say nothing else, those words are their subject.
    has_more = flag(
        corpus.postings.document[((frequency > 0) & (frequency < least))[corpus.postings.term]], corpus.size
    )
    return corpus.with_query(
        np.flatnonzero(frequency >= (least if has_more.mean() > 0.5 else corpus.size)).tolist()
    )


def read(documents: Sequence[Document], query: str, options: Options) -> tuple[Corpus, Ints, Meaning]:
    """Return the corpus, its documents' positions, and the quick vectors that are at hand for it."""
    corpus, positions = preprocess_sorted(documents, query, options)
    return with_implied_query(corpus), positions, choose_meaning(corpus, documents, positions)


def similarities(documents: Sequence[Document], query: str = "") -> Floats:
    """Return the cosines of all pairs in this algorithm's space."""
    corpus, positions, meaning = read(documents, query, Options())
    if not has_words(corpus):
        return np.eye(len(documents))
    points = build_space(corpus, Options(), meaning).points.vectors[positions.argsort()]
    cosines: Floats = points @ points.T
    np.fill_diagonal(cosines, 1)
    return cosines
