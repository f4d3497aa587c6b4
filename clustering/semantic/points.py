"""One vector for each result, which mixes its words, their meaning and, if deep, the whole text's."""

from dataclasses import dataclass
from hashlib import blake2s

import numpy as np
from scipy.sparse import csr_array

from clustering.arrays import Flags, Floats, Sparse, unit_rows
from clustering.meaning.choice import Meaning
from clustering.options import Options
from clustering.text.corpus import Corpus

WORD_DIMENSIONS = 512
PLACES = 3


@dataclass(frozen=True)
class Mix:
    meaning_share: float
    """Of words and their meaning, the latter's share."""
    text_share: float
    """The whole text's share, where it has a vector."""
    centring: float
    """How much of the list's mean is taken off each meaning."""
    text_centring: float


# In a search, the mean is the query's main sense, and names tell senses apart. In any other list it is the
# genre, which says nothing; and so it is in long texts, and with the multilingual vectors.
SEARCH = Mix(0.6, 0.4, 0.0, 0.4)
COLLECTION = Mix(0.8, 0.9, 0.8, 0.9)
FOREIGN = Mix(0.6, 0.5, 1.0, 1.0)
UNKNOWN_LANGUAGE_SHARE = 0.15
SHORT_TEXT, LONG_TEXT = 20, 50
LONG_MEANING_SHARE = 0.5
SHORT_LIST, LONG_LIST, LONG_LIST_CENTRING = 200, 1000, 0.7
MAX_IGNORED = 20


@dataclass(frozen=True)
class Points:
    vectors: Floats
    """A row for each document, of length 1 at most; all zero for one without words."""
    of_meaning: slice
    of_text: slice
    """The columns that hold the words' meaning, and the whole text's."""
    centring: float


def place_documents(
    corpus: Corpus, words: Floats, meanings: Floats, meaning: Meaning, options: Options
) -> Points:
    """`words` has the terms that several documents hold."""
    mix = mix_for(corpus, meaning)
    worded = np.asarray(meanings.any(axis=1))
    # Two results in different languages share no words, whatever they are about.
    languages = np.bincount(corpus.document_language[worded]) / worded.sum()
    same_language = float(languages @ languages) if meaning.is_multilingual else 1
    text_share = 0 if meaning.texts is None else 1 - (1 - mix.text_share) * same_language**2
    word_share = (1 - mix.meaning_share) * same_language**2
    parts = [
        centred(meanings, mix.centring, corpus, meaning) * ((1 - text_share) * (1 - word_share)) ** 0.5,
        less_mean(words, mix.centring, worded) * ((1 - text_share) * word_share) ** 0.5,
    ]
    if meaning.texts is not None:
        texts = without_ignored(meaning.texts * worded[:, None], corpus, meaning, options)
        parts.append(centred(texts, mix.text_centring, corpus, meaning) * text_share**0.5)
    first, second = parts[0].shape[1], parts[1].shape[1]
    return Points(np.hstack(parts, dtype=np.float32), slice(first), slice(first + second, None), mix.centring)


def mix_for(corpus: Corpus, meaning: Meaning) -> Mix:
    if meaning.is_multilingual:
        return FOREIGN
    if not meaning.knows_the_language:
        return Mix(UNKNOWN_LANGUAGE_SHARE, FOREIGN.text_share, 1, 1)
    usual = SEARCH if corpus.query_terms else COLLECTION
    long = float(np.interp(len(corpus.postings.term) / corpus.size, [SHORT_TEXT, LONG_TEXT], [0, 1]))
    many = float(np.interp(corpus.size, [SHORT_LIST, LONG_LIST], [0, LONG_LIST_CENTRING]))
    return Mix(
        (1 - long) * usual.meaning_share + long * LONG_MEANING_SHARE,
        usual.text_share,
        max(usual.centring, long, many),
        max(usual.text_centring, long),
    )


def centred(vectors: Floats, amount: float, corpus: Corpus, meaning: Meaning) -> Floats:
    """Return unit rows less their mean. In a mixed list each language has a mean of its own."""
    vectors = unit_rows(vectors)
    if not amount:
        return vectors
    worded = vectors.any(axis=1)
    kinds = corpus.document_language if meaning.is_multilingual else np.zeros(corpus.size, int)
    # Among a few results the mean is much of each one, and removing it would push them all apart.
    common = vectors.sum(axis=0) / (worded.sum() + 10)
    for kind in np.unique(kinds):
        own = worded & (kinds == kind)
        rest = vectors[own] - common
        vectors[own] -= amount * (common + rest.sum(axis=0) / (own.sum() + 5) * (own.sum() < worded.sum()))
    return unit_rows(vectors)


def less_mean(vectors: Floats, amount: float, worded: Flags) -> Floats:
    vectors[worded] -= amount * vectors.sum(axis=0) / (worded.sum() + 10)
    return vectors


def folded(words: Sparse, names: list[str]) -> Floats:
    """Where there are many terms, add them up into fewer dimensions, which keeps products about the same.

    A term's places and signs follow from its name, so a few results more or less change nothing for it.
    """
    if len(names) <= WORD_DIMENSIONS:
        return words.toarray()
    digests = b"".join(blake2s(name.lower().encode(), digest_size=2 * PLACES).digest() for name in names)
    places, signs = np.divmod(np.frombuffer(digests, "<u2") % (2 * WORD_DIMENSIONS), 2)
    values = (signs.astype(np.float32) * 2 - 1) / PLACES**0.5
    folding = csr_array((values, places, np.arange(len(names) + 1) * PLACES), (len(names), WORD_DIMENSIONS))
    dense: Floats = (words @ folding).toarray()
    return dense


def without_ignored(texts: Floats, corpus: Corpus, meaning: Meaning, options: Options) -> Floats:
    """An encoder reads the query and the user's stop words too, so their directions are taken out."""
    vocabulary = corpus.vocabulary
    query = " ".join(vocabulary.written(vocabulary.term_form[list(corpus.query_terms)]))
    ignored = ([query] if query else []) + list(options.stop_words[-MAX_IGNORED:])
    if not ignored or not meaning.encoder:
        return texts
    directions = np.linalg.qr(meaning.encoder.encode(ignored).T)[0]
    rest: Floats = texts - texts @ directions @ directions.T
    return rest
