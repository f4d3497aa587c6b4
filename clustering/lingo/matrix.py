"""The term-document matrix of section 3.3. We store it transposed: a row is a document."""

from dataclasses import dataclass

import numpy as np

from clustering.arrays import Floats, Sparse, unit_sparse_rows
from clustering.options import Options
from clustering.text.corpus import Corpus


@dataclass(frozen=True)
class TermMatrix:
    documents: Sparse
    """Shape (documents, terms): tf-idf rows of unit length."""
    idf: Floats
    """ln(N / df), or 0 for a stop word or a term below the frequency threshold."""


def build_matrix(corpus: Corpus, options: Options) -> TermMatrix:
    postings = corpus.postings
    frequency = np.bincount(postings.term, postings.frequency, corpus.term_count)
    idf = np.log(corpus.size / np.maximum(corpus.document_frequency, 1))
    idf[frequency < options.term_frequency_threshold] = 0
    boost = np.where(corpus.in_title[postings.first_token], options.title_boost, 1)
    weights = (postings.frequency * idf[postings.term] * boost).astype(float)
    kept = weights > 0
    shape = (corpus.size, corpus.term_count)
    return TermMatrix(
        unit_sparse_rows(weights[kept], postings.document[kept], postings.term[kept], shape), idf
    )
