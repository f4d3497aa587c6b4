"""The space that results, phrases and concepts share: their words, and what those words mean."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from clustering.arrays import Entries, Floats, Ints, sparse_rows, unit_entries, unit_rows
from clustering.meaning.choice import Meaning
from clustering.options import Options
from clustering.semantic.boilerplate import Boilerplate, find_boilerplate
from clustering.semantic.points import Points, place_documents
from clustering.semantic.wordlists import PAGE_FURNITURE
from clustering.text.corpus import Corpus
from clustering.text.lexicon import CLASSES

MAX_TERMS = 30_000
# Past both of these, the words of just one document cost much and add little.
MANY_DOCUMENTS, ENOUGH_TERMS = 2_000, 2_000

IDF_POWER = 0.6
LONE_WORD_WEIGHT = 0.4
SITE_NAME_WEIGHT = 0.5
STOCK_PASSAGE_WEIGHT = 0.15
QUERY_NEIGHBOUR_WEIGHT = 1.7
FADE_START, FADE_END = 0.3, 0.7
MAX_LENGTH = 2.0
# In a search, nouns and names tell the senses apart. Elsewhere a verb may be the very subject.
CLASS_WEIGHTS = np.array([1 if tag.startswith("NN") else 0.6 for tag in CLASSES], np.float32)


@dataclass(frozen=True)
class Space:
    corpus: Corpus
    terms: Ints
    """Each column's term."""
    column: Ints
    """Each term's column, or -1 for one that plays no part. One more entry serves the index -1."""
    vectors: Floats
    """Shape (columns, dimensions): unit word vectors."""
    telling: Floats
    """For each column, 0 for page furniture up to 1 for a word that says much."""
    idf: Floats
    words: Entries
    """A unit row for each document, of term weights times idf."""
    points: Points
    boilerplate: Boilerplate
    meaning: Meaning


class WeighedTerms(NamedTuple):
    """The terms that play a part, the most frequent first."""

    terms: Ints
    names: list[str]
    shared: int
    """How many terms several documents hold."""
    vectors: Floats
    length: Floats
    """How telling each term's vector says it is."""
    fade: Floats
    """Near 0 for page furniture."""
    weight: Floats
    idf: Floats


@cache
def furniture_vectors(word_vectors: Callable[[Sequence[str]], Floats]) -> Floats:
    return unit_rows(word_vectors(PAGE_FURNITURE))


def weigh_terms(corpus: Corpus, meaning: Meaning) -> WeighedTerms:
    """Leave out stop words and the query's words, which all results share whatever they are about."""
    frequency = corpus.document_frequency
    terms = np.flatnonzero(corpus.is_topical[:-1] & (frequency > 0))
    shared = terms[frequency[terms] > 1]
    if corpus.size > MANY_DOCUMENTS and len(shared) >= ENOUGH_TERMS:
        terms = shared
    terms = terms[np.argsort(-frequency[terms], kind="stable")[:MAX_TERMS]]

    forms = corpus.vocabulary.term_form[terms]
    names = corpus.vocabulary.written(forms)
    vectors = meaning.word_vectors(names)
    # A longer vector marks a more telling word, above all in the English table.
    length = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    length = np.minimum(length / max(np.sort(length)[len(length) * 7 // 10], 1e-6), MAX_LENGTH)
    length = length if meaning.is_english else np.sqrt(length)
    vectors = unit_rows(vectors)
    furniture = (furniture_vectors(meaning.word_vectors) @ vectors.T).max(axis=0)
    fade = np.clip((FADE_END - furniture) / (FADE_END - FADE_START), 0.02, 1)
    term_weight = fade * np.where(frequency[terms] == 1, LONE_WORD_WEIGHT, 1)
    if corpus.query_terms and meaning.is_english:
        term_weight *= CLASS_WEIGHTS[corpus.vocabulary.word_classes(forms)]
    idf = (np.log((corpus.size + 1) / frequency[terms]) ** IDF_POWER).astype(np.float32)
    return WeighedTerms(terms, names, len(shared), vectors, length, fade, term_weight, idf)


def build_space(corpus: Corpus, options: Options, meaning: Meaning) -> Space:
    terms, names, shared, vectors, length, fade, term_weight, idf = weigh_terms(corpus, meaning)
    column = np.full(corpus.term_count + 1, -1, np.int32)
    column[terms] = np.arange(len(terms))
    columns = column[corpus.postings.term]
    kept = columns >= 0
    rows, columns = corpus.postings.document[kept], columns[kept]
    boilerplate = find_boilerplate(corpus)
    weights = (use_weights(corpus, boilerplate, options)[kept] * term_weight[columns]).astype(np.float32)
    words = unit_entries(weights * idf[columns], rows, columns)
    meanings = sparse_rows(weights * length[columns], rows, columns, (corpus.size, len(terms))) @ vectors
    points = place_documents(corpus, words, names[:shared], meanings, meaning, options)
    return Space(
        corpus,
        terms,
        column,
        vectors,
        fade * np.sqrt(np.minimum(length, 1)),
        idf,
        words,
        points,
        boilerplate,
        meaning,
    )


def use_weights(corpus: Corpus, boilerplate: Boilerplate, options: Options) -> Floats:
    """Weigh each posting by how often and where its document uses the term."""
    postings = corpus.postings
    first = postings.first_token
    weights: Floats = 1 + np.log(postings.frequency, dtype=np.float32)
    weights[corpus.in_title[first]] *= options.title_boost
    weights[boilerplate.in_site_name[first]] *= SITE_NAME_WEIGHT
    weights[boilerplate.in_stock_passage[first]] *= STOCK_PASSAGE_WEIGHT
    # A word beside the query's often tells its sense: "Atari Jaguar", "Jaguar guitar".
    is_query = (corpus.is_content & ~corpus.is_topical)[corpus.terms]
    beside = np.add.outer(is_query.nonzero()[0], (-1, 1)).ravel()
    beside = beside[corpus.is_topical[corpus.terms[beside]]]
    keys = postings.document.astype(np.int64) * corpus.term_count + postings.term
    wanted = corpus.token_document[beside].astype(np.int64) * corpus.term_count + corpus.terms[beside]
    weights[np.searchsorted(keys, wanted)] *= QUERY_NEIGHBOUR_WEIGHT
    return weights
