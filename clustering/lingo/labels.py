"""Phrase matching and label pruning: the rest of the paper's step 3."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from clustering.arrays import Ints, Sparse, unit_sparse_rows
from clustering.lingo.concepts import Concepts
from clustering.lingo.matrix import TermMatrix
from clustering.options import Options
from clustering.text.corpus import Corpus
from clustering.text.labels import may_be_labels
from clustering.text.phrases import Phrases, complete_phrases, find_phrases

# The paper sets no limit. Longer phrases are sentences that mirrored pages share, not labels.
MAX_LABEL_WORDS = 6


@dataclass(frozen=True)
class Candidates:
    phrases: Phrases
    chosen: Ints
    """The phrases that may be labels, the most frequent first."""
    vectors: Sparse
    """Shape (chosen, terms): tf-idf rows of unit length, the paper's P transposed."""


class Label(NamedTuple):
    candidate: int
    score: float


def find_candidates(corpus: Corpus, matrix: TermMatrix, options: Options) -> Candidates:
    phrases = find_phrases(corpus.terms, options.term_frequency_threshold, MAX_LABEL_WORDS)
    chosen = complete_phrases(phrases, corpus.terms, corpus.is_content)
    chosen = chosen[may_be_labels(corpus, phrases.terms(chosen, corpus.terms), options)]
    chosen = chosen[np.lexsort((-phrases.length[chosen], -phrases.count[chosen]))]
    terms = phrases.terms(chosen, corpus.terms)
    content = corpus.is_content[terms]
    cells, counts = np.unique(np.nonzero(content)[0] * corpus.term_count + terms[content], return_counts=True)
    rows, columns = np.divmod(cells, corpus.term_count)
    shape = (len(chosen), corpus.term_count)
    return Candidates(phrases, chosen, unit_sparse_rows(counts * matrix.idf[columns], rows, columns, shape))


def match_labels(candidates: Candidates, concepts: Concepts) -> list[Label]:
    """Describe each concept by the candidate with the highest cosine to it: M = U_kᵀ P."""
    labels = []
    for vectors in concepts.vectors(len(candidates.chosen)):
        # A singular vector's sign is arbitrary, so compare magnitudes. Rounding lets frequency break ties.
        cosines = np.abs(candidates.vectors @ vectors).round(9)
        best = zip(cosines.argmax(axis=0).tolist(), cosines.max(axis=0).tolist(), strict=True)
        labels += [Label(candidate, score) for candidate, score in best if score > 0]
    return labels


def prune_labels(labels: list[Label], candidates: Candidates, threshold: float) -> list[Label]:
    """Of labels whose cosine exceeds `threshold`, keep the one with the highest score."""
    best_first = sorted(labels, key=lambda label: (-label.score, label.candidate))
    rows = np.array([label.candidate for label in best_first], int)
    vectors = candidates.vectors[rows]
    alike = ((vectors @ vectors.T).toarray().round(9) > threshold) | (rows[:, None] == rows)
    kept: list[int] = []
    for index in range(len(rows)):
        if not alike[index, kept].any():
            kept.append(index)
    return [best_first[index] for index in kept]
