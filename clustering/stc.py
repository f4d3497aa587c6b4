"""Suffix Tree Clustering, as in Zamir and Etzioni, "Web Document Clustering" (1998)."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse.csgraph import connected_components

from clustering.arrays import Floats, Ints, Sparse, sparse_rows
from clustering.folders import Folder, ranked
from clustering.meaning.choice import Meaning
from clustering.options import Options
from clustering.text.corpus import Corpus
from clustering.text.labels import may_be_labels, write_label
from clustering.text.phrases import Phrases, complete_phrases, find_phrases

MAX_PHRASE_WORDS = 6
MAX_BASE_CLUSTERS = 500
DEFAULT_MAX_CLUSTERS = 15
SINGLE_WORD_WEIGHT = 0.5
# As in the paper, a word in over 40% of the documents counts for nothing. In a short list that share
# is a topic, so we spare words in few documents. For the same reason we count rare words; it does not.
COMMON_SHARE = 0.4
NEVER_COMMON = 10


@dataclass(frozen=True)
class BaseClusters:
    """Phrases and the documents that share them, the best first."""

    phrases: Phrases
    chosen: Ints
    scores: Floats
    documents: Sparse
    """Shape (chosen, documents), 1 where the document holds the phrase."""


def find_folders(corpus: Corpus, options: Options, meaning: Meaning) -> list[Folder]:
    bases = find_base_clusters(corpus, options)
    if not len(bases.chosen):
        return []
    groups = join_overlapping(bases.documents)
    scores, sizes = score_groups(bases, groups)
    most = options.max_clusters or DEFAULT_MAX_CLUSTERS
    # Writing labels is the slow part, so only the groups that can reach the list get one.
    large = sizes >= options.min_cluster_size
    least = np.sort(scores[large])[-most:].min(initial=np.inf)
    folders = [
        make_folder(corpus, bases, np.flatnonzero(groups == group), float(scores[group]))
        for group in np.flatnonzero(large & (scores >= least))
    ]
    return ranked(folders, options)[:most]


def find_base_clusters(corpus: Corpus, options: Options) -> BaseClusters:
    """Score each phrase by its number of documents and its effective length, and keep the best."""
    phrases = find_phrases(corpus.terms, options.term_frequency_threshold, MAX_PHRASE_WORDS)
    # A suffix tree has a node for each right-complete phrase, whatever precedes it. We add single words.
    nodes = replace(phrases, left_complete=np.ones_like(phrases.left_complete))
    chosen = complete_phrases(nodes, corpus.terms, corpus.is_content)
    terms = phrases.terms(chosen, corpus.terms)
    common = corpus.document_frequency > max(COMMON_SHARE * corpus.size, NEVER_COMMON)
    length = (corpus.is_topical & ~np.append(common, False))[terms].sum(axis=1)
    allowed = (length > 0) & may_be_labels(corpus, terms, options)
    chosen, length = chosen[allowed], length[allowed]

    rows, positions = phrases.all_uses(chosen)
    shape = (len(chosen), corpus.size)
    documents = sparse_rows(np.ones(len(rows), np.float32), rows, corpus.token_document[positions], shape)
    documents.sum_duplicates()
    documents.data[:] = 1
    sizes = np.diff(documents.indptr)
    scores = sizes * np.where(length == 1, SINGLE_WORD_WEIGHT, length)
    best = np.lexsort((-phrases.length[chosen], -scores))
    best = best[sizes[best] >= min(options.term_frequency_threshold, 2)][:MAX_BASE_CLUSTERS]
    return BaseClusters(phrases, chosen[best], scores[best], documents[best])


def join_overlapping(documents: Sparse) -> Ints:
    """Number the groups of base clusters, linking two where each has over half its documents in the other."""
    shared = (documents @ documents.T).toarray()
    mostly_inside = 2 * shared > shared.diagonal()
    groups: Ints = connected_components(mostly_inside & mostly_inside.T, directed=False)[1]
    return groups


def score_groups(bases: BaseClusters, groups: Ints) -> tuple[Floats, Ints]:
    """Return each group's score, which its best phrase would get for all its documents, and its size."""
    # Nested phrases repeat one another, so a sum of scores would put every shared sentence on top.
    _, best = np.unique(groups, return_index=True)
    order = np.argsort(groups)
    membership = sparse_rows(np.ones(len(groups)), groups[order], order, (len(best), len(groups)))
    sizes = np.diff((membership @ bases.documents).indptr)
    return bases.scores[best] / np.diff(bases.documents.indptr)[best] * sizes, sizes


def make_folder(corpus: Corpus, bases: BaseClusters, group: Ints, score: float) -> Folder:
    """Unite base clusters. A member's strength is the score of its best phrase against the label's."""
    phrases, chosen, scores = bases.phrases, bases.chosen[group], bases.scores[group]
    rows, positions = phrases.all_uses(chosen)
    members, first = np.unique(corpus.token_document[positions], return_index=True)
    terms = phrases.terms(chosen, corpus.terms)
    telling_word = corpus.is_topical[terms].argmax(axis=1)
    length = phrases.length[chosen[0]]
    return Folder(
        write_label(corpus, phrases.uses(chosen[0]), length),
        tuple(terms[0, :length].tolist()),
        score,
        members,
        scores[rows[first]] / scores[0],
        nearest_tokens=positions[first] + telling_word[rows[first]],
    )
