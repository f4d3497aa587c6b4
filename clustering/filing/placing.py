"""Place a document among those of a fitted list, by its words, their meaning and, if deep, its whole text."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from clustering.arrays import Flags, Floats, Ints, Sparse, distinct, sparse_rows, unit_rows, unit_sparse_rows
from clustering.filing.lexicon import Lexicon, Reading
from clustering.meaning.choice import WordVectors
from clustering.semantic.points import PRIOR, mean_of, take_off

MIN_OF_A_LANGUAGE = 5


class Places(NamedTuple):
    """A row for each document. Two documents' nearness is the sum of their products in the first two."""

    words: Sparse
    centred: Floats
    """The meaning of its words, and then that of its whole text, less what the whole list shares."""
    plain: Floats
    """The same as they came, in a unit row. They show the kind of text more than its subject."""

    @property
    def worded(self) -> Flags:
        return np.asarray(self.plain.any(axis=1))

    def take(self, rows: Ints) -> "Places":
        return Places(self.words[rows], self.centred[rows], self.plain[rows])


@dataclass(frozen=True, eq=False)
class Weights:
    """The arrays have an entry for each of the lexicon's terms, and a last one for any unknown word."""

    as_word: Floats
    as_meaning: Floats
    title_boost: float

    def apply(self, reading: Reading, lexicon: Lexicon, word_vectors: WordVectors) -> tuple[Sparse, Floats]:
        """Return unit rows of the documents' words, and of their meaning."""
        known = len(lexicon.terms)
        uses = 1 + np.log(reading.frequency, dtype=np.float32)
        uses[reading.in_title] *= self.title_boost
        rows, columns = reading.document, np.minimum(reading.term, known)
        # Unknown words match nothing, but they take their share of a row's length.
        words = unit_sparse_rows(uses * self.as_word[columns], rows, columns, (reading.size, known + 1))
        terms, places = np.unique(reading.term, return_inverse=True)
        names = [lexicon.terms[t] if t < known else reading.unknown[t - known] for t in terms.tolist()]
        weights = sparse_rows(uses * self.as_meaning[columns], rows, places, (reading.size, len(terms)))
        return words[:, :known], unit_rows(weights @ unit_rows(word_vectors(names)))


@dataclass(frozen=True, eq=False)
class Centring:
    """Takes out of a vector what does not tell the fitted list's subjects apart."""

    directions: Floats
    """Unit rows at right angles: those of the query, and those in which the list's languages differ."""
    mean: Floats
    share: float
    """How much of two documents' nearness is due to these vectors."""

    def apply(self, vectors: Floats, worded: Flags) -> Floats:
        rest = without(vectors, self.directions)
        take_off(rest, self.mean, worded)
        scaled: Floats = unit_rows(rest) * np.float32(self.share**0.5)
        return scaled


def without(vectors: Floats, directions: Floats) -> Floats:
    return unit_rows(vectors - vectors @ directions.T @ directions)


def learn_centring(
    vectors: Floats, worded: Flags, language: Ints, ignored: Floats | None, amount: float, share: float
) -> Centring:
    """One short text may not show its language, so the languages' own means cannot be taken off."""
    groups = [worded & (language == each) for each in distinct(language)]
    means = [mean_of(vectors, group, 0) for group in groups if group.sum() >= MIN_OF_A_LANGUAGE]
    unwanted = [mean - means[0] for mean in means[1:]] + ([] if ignored is None else list(ignored))
    width = vectors.shape[1]
    # The caller's own vectors may be so short that nothing would be left of them.
    directions = np.linalg.qr(np.array(unwanted[: width // 4], np.float32).reshape(-1, width).T)[0].T
    return Centring(directions, amount * mean_of(without(vectors, directions), worded, PRIOR), share)


def place(words: Sparse, meanings: Floats, texts: Floats | None, centrings: list[Centring]) -> Places:
    """As in `cluster()`, a document without words has no place, whatever its text's vector."""
    worded = np.asarray(meanings.any(axis=1))
    parts = [meanings] if texts is None else [meanings, texts * worded[:, None]]
    word_share = max(1 - sum(centring.share for centring in centrings), 0)
    return Places(
        words * np.float32(word_share**0.5),
        np.hstack([centring.apply(part, worded) for centring, part in zip(centrings, parts, strict=True)]),
        unit_rows(np.hstack(parts)),
    )
