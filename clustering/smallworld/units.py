"""The input of every topology: documents or paragraphs as sets of words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from clustering.arrays import Flags, Ints, Sparse, sparse_rows
from clustering.model import ClusteringError

# The distances of all pairs of units and of words are needed, so time grows with the square of each.
MAX_UNITS = 5_000
MAX_WORDS = 40_000

# The paper speaks of eight and lists seven. We add "a".
STOP_WORDS = frozenset(["a", "and", "an", "by", "from", "of", "the", "with"])
COMMON_SHARE = 0.8
WORD = re.compile(r"[^\W\d_]+")
PARAGRAPH_BREAK = re.compile(r"\n\s*\n")


@dataclass(frozen=True)
class Units:
    words: list[str]
    """In alphabetical order, so that the input's order leaves no trace."""
    matrix: Sparse
    """Shape (units, words), 1 where the unit has the word."""
    document: Ints
    """The document that each unit is, or is a paragraph of. They ascend, and each has a unit."""

    @classmethod
    def from_sets(cls, sets: Sequence[Iterable[str]], document: Ints | None = None) -> "Units":
        refuse_above(MAX_UNITS, len(sets), "documents or paragraphs")
        ordered = [sorted(set(words)) for words in sets]
        words = sorted({word for unit in ordered for word in unit})
        refuse_above(MAX_WORDS, len(words), "different words")
        index = {word: column for column, word in enumerate(words)}
        columns = np.array([index[word] for unit in ordered for word in unit], int)
        rows = np.arange(len(sets)).repeat([len(unit) for unit in ordered])
        matrix = sparse_rows(np.ones(len(rows), np.float32), rows, columns, (len(sets), len(words)))
        return cls(words, matrix, np.arange(len(sets)) if document is None else document)

    def words_of(self, unit: int) -> Ints:
        return self.matrix.indices[self.matrix.indptr[unit] : self.matrix.indptr[unit + 1]]

    def membership(self) -> Sparse:
        """Return shape (documents, units), 1 where the unit belongs to the document."""
        count = len(self.document)
        shape = (int(self.document[-1]) + 1, count)
        return sparse_rows(np.ones(count, np.float32), self.document, np.arange(count), shape)

    def documents(self) -> Sparse:
        """Return shape (documents, words), 1 where the document has the word."""
        return (self.membership() @ self.matrix).sign()

    def stop_words(self) -> Flags:
        """Flag the words of the stop-word node: the paper's, and those in over 80% of the documents."""
        documents = self.documents()
        common = np.bincount(documents.indices, minlength=len(self.words)) > COMMON_SHARE * documents.shape[0]
        return np.logical_or(common, [word in STOP_WORDS for word in self.words])


def refuse_above(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise ClusteringError(f"A small-world topology takes at most {limit:,} {what}, not {count:,}.")


def units_of(texts: Sequence[str], paragraphs: bool = False) -> Units:
    """Read texts as sets of lower-case words. A blank line parts paragraphs."""
    if not texts:
        raise ClusteringError("A small-world topology needs at least one document.")
    refuse_above(MAX_UNITS, len(texts), "documents")
    parts = [PARAGRAPH_BREAK.split(text.strip()) if paragraphs else [text] for text in texts]
    sets = [WORD.findall(part.lower()) for text in parts for part in text]
    return Units.from_sets(sets, np.arange(len(texts)).repeat([len(text) for text in parts]))
