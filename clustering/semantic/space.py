"""The space that results, phrases and concepts share: their words, and what those words mean."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from clustering.arrays import Floats, Ints, Sparse, sparse_rows, unit_rows, unit_sparse_rows
from clustering.options import Options
from clustering.semantic.boilerplate import Boilerplate, find_boilerplate
from clustering.meaning.english import word_vectors
from clustering.semantic.wordlists import PAGE_FURNITURE
from clustering.text.corpus import Corpus
from clustering.text.lexicon import CLASSES

MAX_TERMS = 30_000
# Past both of these, the words of just one document cost much and add little.
MANY_DOCUMENTS, ENOUGH_TERMS = 500, 1_000

# The share of the cosine that comes from meaning, the rest from shared words. The vectors are English.
MEANING_SHARE = 0.6
FOREIGN_MEANING_SHARE = 0.15

IDF_POWER = 0.5
LONE_WORD_WEIGHT = 0.4
SITE_NAME_WEIGHT = 0.5
STOCK_PASSAGE_WEIGHT = 0.15
QUERY_NEIGHBOUR_WEIGHT = 1.7
# Names and nouns say more about a subject than verbs and adjectives do.
CLASS_WEIGHTS = np.array([{"NNP": 1.15, "NN": 1}.get(tag.rstrip("S"), 0.6) for tag in CLASSES], np.float32)
FADE_START, FADE_END = 0.3, 0.7

# Long texts drift towards one average meaning. Between these numbers of terms, ever more of it is removed.
SHORT_TEXT, LONG_TEXT = 20, 50
MAX_CENTRING = 0.8
FOREIGN_CENTRING = 1.0


@dataclass(frozen=True)
class Space:
    column: Ints
    """Each term's column, or -1 for one that plays no part. One more entry serves the index -1."""
    vectors: Floats
    """Shape (columns, dimensions): unit word vectors."""
    telling: Floats
    """For each column, 0 for page furniture up to 1 for a word that says much."""
    idf: Floats
    words: Sparse
    """Shape (documents, columns): unit rows of term weights times idf."""
    meanings: Sparse
    """Shape (documents, columns): how much of each word vector a document takes."""
    centre: Floats
    meaning_share: float
    boilerplate: Boilerplate

    def embed(self, documents: Ints) -> tuple[Sparse, Floats]:
        """Return the documents' two unit vectors: of words, and of meaning."""
        everything = len(documents) == self.words.shape[0]
        words, weights = (rows if everything else rows[documents] for rows in (self.words, self.meanings))
        meanings = unit_rows(weights @ self.vectors)
        if self.centre.any():  # A document without words must stay at zero.
            meanings = unit_rows(meanings - self.centre * np.any(meanings, axis=1, keepdims=True))
        return words, meanings


@cache
def furniture_vectors() -> Floats:
    return unit_rows(word_vectors(PAGE_FURNITURE))


def build_space(corpus: Corpus, sample: Ints, options: Options) -> Space:
    """Leave out stop words and the query's words, which all results share whatever they are about."""
    frequency = corpus.document_frequency
    terms = np.flatnonzero(corpus.is_topical[:-1] & (frequency > 0))
    shared = terms[frequency[terms] > 1]
    if corpus.size > MANY_DOCUMENTS and len(shared) >= ENOUGH_TERMS:
        terms = shared
    terms = np.sort(terms[np.argsort(-frequency[terms], kind="stable")[:MAX_TERMS]])
    column = np.full(corpus.term_count + 1, -1, np.int32)
    column[terms] = np.arange(len(terms))

    english = corpus.languages[0] == "en"
    forms = corpus.vocabulary.term_form[terms]
    vectors = word_vectors(corpus.vocabulary.written(forms))
    length = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    vectors /= np.maximum(length, 1e-12)[:, None]
    furniture = (furniture_vectors() @ vectors.T).max(axis=0)
    fade = np.clip((FADE_END - furniture) / (FADE_END - FADE_START), 0.02, 1)
    class_weight = CLASS_WEIGHTS[corpus.vocabulary.word_classes(forms)]
    term_weight = fade * class_weight * np.where(frequency[terms] == 1, LONE_WORD_WEIGHT, 1)
    usual_length = np.sort(length)[len(length) * 7 // 10]
    length = np.sqrt(np.minimum(length / usual_length, 1)) if english else np.ones_like(length)
    idf = (np.log((corpus.size + 1) / frequency[terms]) ** IDF_POWER).astype(np.float32)

    columns = column[corpus.postings.term]
    kept = columns >= 0
    rows, columns = corpus.postings.document[kept], columns[kept]
    boilerplate = find_boilerplate(corpus)
    weights = (use_weights(corpus, boilerplate, options)[kept] * term_weight[columns]).astype(np.float32)
    shape = (corpus.size, len(terms))
    meanings = sparse_rows(weights * length[columns], rows, columns, shape)

    drift = (len(rows) / corpus.size - SHORT_TEXT) / (LONG_TEXT - SHORT_TEXT)
    centring = MAX_CENTRING * min(max(drift, 0), 1) if english else FOREIGN_CENTRING
    centre = np.zeros(vectors.shape[1], np.float32)
    if centring:
        # Among a few results the mean is much of each one, and removing it would push them all apart.
        centre = centring * unit_rows(meanings[sample] @ vectors).sum(axis=0) / (len(sample) + 10)
    return Space(
        column,
        vectors,
        fade * length,
        idf,
        unit_sparse_rows(weights * idf[columns], rows, columns, shape),
        meanings,
        centre,
        MEANING_SHARE if english else FOREIGN_MEANING_SHARE,
        boilerplate,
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
