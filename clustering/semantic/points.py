"""One vector for each result, which mixes its words, their meaning and, if deep, the whole text's."""

from dataclasses import dataclass
from hashlib import blake2s
from itertools import accumulate, pairwise, starmap

import numpy as np

from clustering.arrays import Entries, Flags, Floats, Ints, distinct, unit_rows
from clustering.meaning.choice import Meaning
from clustering.memo import PackedMemo
from clustering.options import Options
from clustering.text.corpus import Corpus

# A long list gets fewer, for time and memory. Its results have more neighbours to make up for it.
WORD_DIMENSIONS, WORD_DIMENSIONS_OF_MANY, MANY = 512, 256, 5_000
PLACES = 3
WORDS_AT_ONCE = 50_000  # for memory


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
# genre, which says nothing; and so it is in long texts, in long lists, and with the multilingual vectors.
SEARCH = Mix(0.6, 0.4, 0.0, 0.4)
COLLECTION = Mix(0.8, 0.9, 0.8, 0.9)
FOREIGN = Mix(0.6, 0.5, 1.0, 1.0)
FOREIGN_SEARCH = Mix(0.4, 0.45, 1.0, 1.0)
UNKNOWN_LANGUAGE_SHARE = 0.15
SHORT_TEXT, LONG_TEXT = 20, 50
LONG_MEANING_SHARE = 0.5
SHORT_LIST, LONG_LIST, LONG_LIST_CENTRING = 200, 1000, 0.7
# Among a few results the mean is much of each one, and removing it would push them all apart.
PRIOR = 10
# The same for one language of several. Words' vectors show their language far more than the encoder's do.
WORDS_PRIOR, TEXTS_PRIOR = 5, 40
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
    corpus: Corpus, words: Entries, shared: list[str], meanings: Floats, meaning: Meaning, options: Options
) -> Points:
    """`shared` names the first columns of `words`: the terms that several documents hold."""
    mix = mix_for(corpus, meaning)
    worded = np.asarray(meanings.any(axis=1))
    # The documents are sorted, so copies follow one another. Each text counts once in a mean.
    counted = worded & np.append(True, (meanings[1:] != meanings[:-1]).any(axis=1))
    language = corpus.document_language if meaning.is_multilingual else np.zeros(corpus.size, int)
    text_share, word_share = shares(mix, language[worded], is_deep=meaning.texts is not None)

    # A long list's matrix is large, so its parts are made in their places.
    width = min(len(shared), WORD_DIMENSIONS if corpus.size < MANY else WORD_DIMENSIONS_OF_MANY)
    widths = [meanings.shape[1], width, 0 if meaning.texts is None else meaning.texts.shape[1]]
    of_meaning, of_words, of_text = starmap(slice, pairwise(accumulate(widths, initial=0)))
    vectors = np.zeros((corpus.size, sum(widths)), np.float32)
    meanings = centred(meanings, mix.centring, counted, language, WORDS_PRIOR)
    np.multiply(meanings, ((1 - text_share) * (1 - word_share)) ** 0.5, out=vectors[:, of_meaning])
    add_words(vectors, of_words, words, shared, ((1 - text_share) * word_share) ** 0.5)
    if mix.centring:
        take_off(vectors[:, of_words], mix.centring * mean_of(vectors[:, of_words], counted, PRIOR), worded)
    if meaning.texts is not None:
        texts = without_ignored(meaning.texts * worded[:, None], corpus, meaning, options)
        vectors[:, of_text] = centred(texts, mix.text_centring, counted, language, TEXTS_PRIOR)
        vectors[:, of_text] *= text_share**0.5
    return Points(vectors, of_meaning, of_text, mix.centring)


def shares(mix: Mix, languages: Ints, *, is_deep: bool) -> tuple[float, float]:
    """Return the whole text's share, and the words' share of the rest."""
    # Two results in different languages share no words, whatever they are about.
    same_language = float(np.square(np.bincount(languages) / len(languages)).sum())
    text_share = 1 - (1 - mix.text_share) * same_language**2 if is_deep else 0
    return text_share, (1 - mix.meaning_share) * same_language**2


def mix_for(corpus: Corpus, meaning: Meaning) -> Mix:
    if meaning.is_multilingual:
        return FOREIGN_SEARCH if corpus.query_terms else FOREIGN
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


def centred(vectors: Floats, amount: float, counted: Flags, language: Ints, language_prior: int) -> Floats:
    """Make unit rows less their mean, in place. In a mixed list each language has a mean of its own."""
    worded = np.asarray(unit_rows(vectors).any(axis=1))
    if not amount:
        return vectors
    common = mean_of(vectors, counted, PRIOR)
    for each in distinct(language[worded]):
        own, mean = worded & (language == each), common
        if own.sum() < worded.sum():  # The fewer its texts, the more a language's mean is the list's.
            weight = language_prior / np.float32((own & counted).sum() + language_prior)
            mean = mean_of(vectors, own & counted, language_prior) + weight * common
        take_off(vectors, amount * mean, own)
    return unit_rows(vectors)


def mean_of(vectors: Floats, rows: Flags, prior: int) -> Floats:
    mean: Floats = rows.astype(np.float32) @ vectors / np.float32(rows.sum() + prior)
    return mean


def take_off(vectors: Floats, vector: Floats, rows: Flags) -> None:
    np.subtract(vectors, vector, out=vectors, where=rows[:, None])


def digest(name: str) -> bytes:
    return blake2s(name.lower().encode(), digest_size=2 * PLACES).digest()


DIGESTS = PackedMemo(lambda names: map(digest, names), ("<u2", PLACES))


def add_words(vectors: Floats, part: slice, words: Entries, names: list[str], weight: float) -> None:
    """Add the words that `names` has to that part of the vectors' columns."""
    places, signs = folding(names, part.stop - part.start)
    chosen = np.flatnonzero(words.columns < len(names))
    for start in range(0, len(chosen), WORDS_AT_ONCE):
        values, rows, columns = words.where(chosen[start : start + WORDS_AT_ONCE])
        cells = rows[:, None] * np.int64(vectors.shape[1]) + part.start + places.take(columns, axis=0)
        added = signs.take(columns, axis=0) * values[:, None] * weight
        np.add.at(vectors.ravel(), cells.ravel(), added.ravel())


def folding(names: list[str], width: int) -> tuple[Ints, Floats]:
    """Return a row of places and one of signs for each term.

    Where there are many terms they add up in fewer dimensions, which keeps products about the same. A term's
    places and signs follow from its name, so a few results more or less change nothing for it.
    """
    if len(names) <= width:
        return np.arange(len(names))[:, None], np.ones((len(names), 1), np.float32)
    places, signs = np.divmod(DIGESTS.read(names).reshape(-1, PLACES) % (2 * width), 2)
    return places, (signs.astype(np.float32) * 2 - 1) / PLACES**0.5


def without_ignored(texts: Floats, corpus: Corpus, meaning: Meaning, options: Options) -> Floats:
    ignored = ignored_vectors(corpus, meaning, options)
    if ignored is None:
        return texts
    directions = np.linalg.qr(ignored.T)[0]
    rest: Floats = texts - texts @ directions @ directions.T
    return rest


def ignored_vectors(corpus: Corpus, meaning: Meaning, options: Options) -> Floats | None:
    """An encoder reads the query and the user's stop words too, so their directions are to be taken out."""
    vocabulary = corpus.vocabulary
    query = " ".join(vocabulary.written(vocabulary.term_form[list(corpus.query_terms)]))
    ignored = ([query] if query else []) + list(options.stop_words[-MAX_IGNORED:])
    return meaning.encoder.encode(ignored) if ignored and meaning.encoder else None
