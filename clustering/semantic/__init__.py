"""Semantic Lingo, the default algorithm. docs/algorithms.md says how it departs from the paper."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from clustering.arrays import Floats, Ints
from clustering.folders import Folder
from clustering.options import Options
from clustering.semantic.assignment import assign_documents
from clustering.semantic.candidates import find_candidates
from clustering.semantic.graph import build_graph
from clustering.semantic.labels import Labeller
from clustering.semantic.space import build_space
from clustering.semantic.tree import build_tree
from clustering.text.corpus import Corpus

MAX_NODES = 500
IMPLIED_QUERY_SHARE = 0.85
MIN_IMPLIED_QUERY_RESULTS = 10


ConceptSimilarity = Callable[[Corpus, Ints, Options], Floats]


def find_folders(corpus: Corpus, options: Options, measure: ConceptSimilarity | None = None) -> list[Folder]:
    """`measure`, if given, replaces the graph's similarity in finding concepts among some documents."""
    corpus = with_implied_query(corpus)
    if not (labeller := prepare(corpus, options)):
        return []
    graph = labeller.graph
    similarity = measure(corpus, graph.documents, options) if measure else graph.similarity
    topics = build_tree(similarity, labeller, options)
    return assign_documents(corpus, labeller, topics, options.snippet_assignment_threshold) if topics else []


def prepare(corpus: Corpus, options: Options) -> Labeller | None:
    """Build the graph and the label candidates, unless there is too little text for either."""
    sample = even_sample(corpus)
    if len(sample) < 2:
        return None
    graph = build_graph(build_space(corpus, sample, options), sample)
    candidates = find_candidates(corpus, graph, options)
    if len(graph.documents) < 2 or not len(candidates.fit):
        return None
    return Labeller(graph, candidates, options.label_similarity_threshold)


def even_sample(corpus: Corpus) -> Ints:
    """Choose the documents to find concepts on. They are sorted by content, so the choice never varies."""
    worded = np.flatnonzero(np.bincount(corpus.postings.document[corpus.is_topical[corpus.postings.term]]))
    count = min(len(worded), MAX_NODES)
    return worded[np.arange(count) * len(worded) // max(count, 1)]


def with_implied_query(corpus: Corpus) -> Corpus:
    """A word that nearly all results hold is what they were found by, whether or not we were told."""
    least = max(IMPLIED_QUERY_SHARE * corpus.size, MIN_IMPLIED_QUERY_RESULTS)
    implied = np.flatnonzero(corpus.is_topical[:-1] & (corpus.document_frequency >= least)).tolist()
    return replace(corpus, query_terms=(*corpus.query_terms, *implied)) if implied else corpus
